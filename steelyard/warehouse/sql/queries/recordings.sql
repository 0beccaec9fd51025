-- Each trial's recording, with what is known to have been said in it.
with messages as (
    select
        trial_id,
        attempt,
        list(result order by step) filter (actor = 'user') as by_user,
        list(result order by step) filter (actor = 'agent') as by_agent
    from lake.steps
    where kind = 'message' and is_observed
    group by all
)

select
    run_id,
    trial_id,
    stored.name as file,
    stored.sha256,
    stored.hints::varchar as hints,
    -- A simulated user adds turns, each of which the agent answered.
    greatest(1 + coalesce(len(asked.turns), 0), coalesce(len(by_agent), 0)) as asked_turns,
    case
        when len(by_user) = asked_turns then by_user
        when asked.prompt <> '' then [asked.prompt] || coalesce(asked.turns, [])
        else []
    end as questions,
    case
        -- What was read of an answer that broke off need not be all that showed.
        when status <> 'ok' or asked.interrupt is not null then []
        when len(by_agent) = asked_turns then by_agent
        else list_resize(coalesce(by_agent, []), asked_turns - 1) || [output]
    end as answers
from lake.artifacts as stored
join trials using (run_id, trial_id, attempt)
join lake.cases as asked using (dataset, dataset_digest, case_id)
left join messages using (trial_id, attempt)
where stored.role = 'recording' and trials.is_latest
qualify row_number() over (partition by trial_id order by stored.name) = 1
order by file, trial_id
