select stored.*
from lake.measurements as stored
semi join scorings using (run_id, scoring_id)
