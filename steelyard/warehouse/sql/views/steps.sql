select stored.*
from lake.steps as stored
join trials using (run_id, trial_id, attempt)
where trials.is_latest
