select stored.*
from lake.leaderboard as stored
semi join scorings using (run_id, scoring_id)
order by run_id, scoring_id, rank nulls last, agent
