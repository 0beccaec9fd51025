select *
from lake.video_corrections
