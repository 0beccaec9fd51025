-- The compared agents in order, each with the one just below it.
with summed as (
    select agent, tidy(sum(in_total * score)) as score
    from estimates
    join weights using (indicator)
    join cohort using (agent)
    where is_compared and in_total > 0
    group by agent
)

select
    agent,
    score,
    rank() over (order by score desc) as rank,
    lead(agent) over (order by score desc, agent) as next_agent
from summed
