select trial_id, attempt, status
from trials
where is_latest
