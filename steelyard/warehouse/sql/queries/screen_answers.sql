-- What the newest detector could read of each recording. A judge may since have helped it to.
select trial_id, max(screen_answer) as screen_answer
from (from lake.video_events qualify detector_version = max(detector_version) over (partition by trial_id))
where screen_answer is not null
group by trial_id
order by trial_id
