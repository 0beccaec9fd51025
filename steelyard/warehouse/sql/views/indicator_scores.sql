select stored.*
from lake.indicator_scores as stored
semi join scorings using (run_id, scoring_id)
