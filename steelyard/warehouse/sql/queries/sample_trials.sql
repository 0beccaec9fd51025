-- An equal share for each agent, with failures first, since those are what a reader looks for.
with sampled as (
    select trial_id
    from results
    where output is not null or status <> 'ok'
    qualify row_number() over (
        partition by agent order by passed nulls last, status = 'ok', case_id, repeat, trial_id
    ) <= greatest(1, $most // (select count(*) from agents))
)

select
    trial_id, agent, dataset, case_id, repeat, status, error, passed, check_note, rationality,
    rationality_note, total_s,
    left(input, $length + 1) as input,
    left(target, $length + 1) as target,
    left(output, $length + 1) as output
from results
semi join sampled using (trial_id)
order by agent, passed nulls last, status = 'ok', case_id, repeat
