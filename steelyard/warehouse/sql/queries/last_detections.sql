select
    trial_id, detection_id, turn, detected_submit_s, detected_first_output_s, detected_complete_s,
    confidence, reason, duration_s, warnings, error, screen_question, screen_answer
from lake.video_turns
semi join scorings using (timing_id)
where detection_id is not null
order by trial_id, turn
