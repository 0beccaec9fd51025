select stored.*
from lake.capability_scores as stored
semi join scorings using (run_id, scoring_id)
