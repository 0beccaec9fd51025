select agent, status, error, count(*) as trials
from results
where status <> 'ok'
group by agent, status, error
qualify row_number() over (partition by agent order by count(*) desc, status, error) <= 3
order by agent, trials desc, status, error
