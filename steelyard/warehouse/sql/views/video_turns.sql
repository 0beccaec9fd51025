select scorings.run_id, scorings.scoring_id, stored.* exclude (run_id, timing_id)
from scorings
join lake.video_turns as stored using (timing_id)
