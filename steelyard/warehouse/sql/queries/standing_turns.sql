select trial_id, agent, file, sha256, turn, submit_s, first_output_s, complete_s, duration_s
from video_turns
join (select distinct trial_id, agent from lake.trials) using (trial_id)
order by trial_id, turn
