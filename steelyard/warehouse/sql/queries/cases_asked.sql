-- One of the equal parts of a run's cases. A few are dealt out in turn. Many go by their hash,
-- which is nearly as even, and spares each part the sorting of them all.
with size as (select count(*) > 5000 as is_large from lake.trials)

select dataset, dataset_digest, case_id
from lake.trials, size
where not is_large or md5_number_lower(case_id) % $parts = $part - 1
group by dataset, dataset_digest, case_id, is_large
qualify is_large or row_number() over (order by dataset, dataset_digest, case_id) % $parts = $part - 1
