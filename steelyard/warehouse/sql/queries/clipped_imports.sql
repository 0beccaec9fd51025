select indicator, count(*) as "values"
from measurements
join indicator_scores using (agent, indicator)
where source = 'imported' and value not between least(worst, best) and greatest(worst, best)
group by indicator
order by indicator
