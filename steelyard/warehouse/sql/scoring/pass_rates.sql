-- With c passes in n repeats, k drawn without replacement all pass with chance C(c, k) / C(n, k).
with tallies as (
    select agent, dataset, case_id, count(passed) as repeats, count(*) filter (passed) as passes
    from results
    group by agent, dataset, case_id
),

draws as (
    select *, unnest(generate_series(1, repeats)) as k
    from tallies
),

chances as (
    select
        agent,
        dataset,
        k,
        product(greatest(passes - k + 1, 0) / (repeats - k + 1)) over so_far as all_pass,
        product(greatest(repeats - passes - k + 1, 0) / (repeats - k + 1)) over so_far as all_fail
    from draws
    window so_far as (partition by agent, dataset, case_id order by k)
)

select
    run_id,
    scoring_id,
    agent,
    dataset,
    k,
    round(1 - avg(all_fail), 12) as pass_at_k,
    round(avg(all_pass), 12) as pass_hat_k,
    count(*) as n
from chances
cross join scorings
group by run_id, scoring_id, agent, dataset, k
order by agent, dataset, k
