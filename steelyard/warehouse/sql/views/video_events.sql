select *
from lake.video_events
