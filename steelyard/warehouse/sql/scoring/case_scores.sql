-- Repeats of one case are not independent, so they are averaged before any interval is taken.
select
    agent,
    indicator,
    dataset,
    case_id,
    avg(value) as raw,
    avg(
        case
            when value is null or not gives_scores then null
            when best = worst then 100
            else clip(100 * ((value - worst) / (best - worst)), 0, 100)
        end
    ) as score,
    count(value) / count(*) as measured_share
from samples
join scales using (indicator)
group by agent, indicator, dataset, case_id
