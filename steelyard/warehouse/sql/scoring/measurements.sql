select run_id, scoring_id, trial_id, agent, indicator, source, value, missing_reason, explanation
from samples
cross join scorings
order by indicator, agent, trial_id
