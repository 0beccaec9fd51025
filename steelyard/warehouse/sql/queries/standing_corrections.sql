select *
from lake.video_corrections
qualify row_number() over (partition by trial_id, turn order by recorded_at desc) = 1
