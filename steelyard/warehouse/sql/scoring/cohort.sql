-- An agent that lost more than half its trials is unranked, and not among the compared agents.
select
    agent,
    count(*) as trials,
    count(*) filter (status = 'infra_error') as lost_trials,
    2 * lost_trials <= count(*) as is_compared
from results
group by agent
