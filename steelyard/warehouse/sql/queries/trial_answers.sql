select trial_id, agent, dataset, dataset_digest, case_id, repeat, kind, status, output, elapsed_s
from trials
where is_latest
order by agent, dataset, case_id, repeat
