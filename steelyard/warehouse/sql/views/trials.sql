with latest as (
    select run_id, trial_id, max(attempt) as latest_attempt
    from lake.trials
    group by run_id, trial_id
)

select stored.*, stored.attempt = latest.latest_attempt as is_latest
from lake.trials as stored
join latest using (run_id, trial_id)
