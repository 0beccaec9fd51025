-- The datasets that each indicator is asked of. Values imported for one dataset say nothing of
-- another, and a table of measurements holds no answers to compute from.
with datasets as (
    select dataset, bool_or(kind = 'answer') as has_answers
    from lake.trials
    group by dataset
),

imported as (
    select distinct dataset, indicator
    from lake.imported_values
    join results using (trial_id)
),

pairs as (
    select
        indicators.indicator,
        datasets.dataset,
        imported.indicator is not null or (has_answers and source <> 'imported') as fits
    from indicators
    cross join datasets
    left join imported
        on imported.dataset = datasets.dataset and imported.indicator = indicators.indicator
)

select indicator, dataset
from pairs
-- An indicator that fits nothing is missing everywhere, rather than absent.
qualify fits or not bool_or(fits) over (partition by indicator)
