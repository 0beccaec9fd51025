select scorings.run_id, scorings.scoring_id, stored.* exclude (grading_id)
from scorings
join lake.check_results as stored using (grading_id)
