select trial_id, attempt, agent, dataset, dataset_digest, case_id, kind, status, error, output
from trials
where is_latest
