select dataset, dataset_digest, count(distinct case_id) as cases, count(*) as trials
from results
group by dataset, dataset_digest
order by dataset, dataset_digest
