select
    detection_id, turn, detected_submit_s, detected_first_output_s, detected_complete_s,
    confidence, reason, duration_s, warnings, error, screen_question, screen_answer
from lake.video_turns
where detection_id is not null
qualify row_number() over (partition by detection_id, turn order by timing_id, trial_id) = 1
order by detection_id, turn
