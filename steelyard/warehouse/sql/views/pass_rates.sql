select stored.*
from lake.pass_rates as stored
semi join scorings using (run_id, scoring_id)
