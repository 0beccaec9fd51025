select
    agent,
    count(*) as recordings,
    count(*) filter (needs_review) as to_review,
    count(*) filter (video.error is not null and source = 'video') as unreadable,
    count(*) filter (video.total_source = 'person') as retimed
from video_events as video
join results using (trial_id)
group by agent
order by agent
