-- One value for each trial and indicator, or the reason that there is none.
with imported as (
    select trial_id, indicator, value, explanation
    from lake.imported_values
    qualify row_number() over (
        partition by trial_id, indicator order by value is null, recorded_at desc
    ) = 1
),

candidates as (
    select
        results.trial_id, agent, results.dataset, case_id, status, error,
        check_note, rationality_note, latency_note,
        indicators.*,
        if(isfinite(computed.value), computed.value, null) as computed_value,
        not isfinite(computed.value) as is_not_finite,
        imported.value as imported_value,
        imported.explanation as imported_explanation,
        status in ('agent_error', 'timeout') as agent_failed,
        source in ('judge', 'ratings') as is_judged,
        -- If an agent's answers were never judged, its failures alone would make its score 0.
        if(
            bool_or(status = 'ok') over of_agent,
            count(imported.value) over of_agent,
            count(imported.value) over (partition by indicators.indicator)
        ) > 0 as was_judged,
        regexp_matches(sql, '\b(passed|check_score)\b') as reads_checks,
        regexp_matches(sql, '\b(first_token_s|total_s)\b') as reads_latency,
        case
            when regexp_matches(sql, '\btotal_s\b') then total_source
            when reads_latency then first_token_source
        end as latency_source
    from results
    join scope using (dataset)
    join indicators using (indicator)
    left join computed
        on computed.trial_id = results.trial_id and computed.indicator = indicators.indicator
    left join imported
        on imported.trial_id = results.trial_id and imported.indicator = indicators.indicator
    window of_agent as (partition by indicators.indicator, agent)
),

valued as (
    select
        *,
        case
            when status = 'infra_error' then null
            when is_judged and agent_failed then
                if(failures = 'worst' and was_judged, if(better = 'higher', low, high), null)
            when agent_failed and source = 'sql' then computed_value
            else coalesce(computed_value, imported_value)
        end as value
    from candidates
)

select
    trial_id,
    agent,
    dataset,
    case_id,
    indicator,
    if(computed_value is null and value = imported_value, 'imported', source) as source,
    value,
    case
        when value is not null then null
        when status = 'infra_error' then 'infra_error: ' || error
        when reads_checks and check_note is not null and not agent_failed then check_note
        when agent_failed then 'the trial ended in ' || status
        when reads_latency and latency_note is not null then latency_note
        when is_not_finite then 'the expression is not a finite number'
        when source = 'sql' then coalesce(missing, 'the expression is NULL')
        when source = 'judge' then 'no judge has scored it'
        when source = 'ratings' then 'nobody has rated it'
        else 'no value was imported'
    end as missing_reason,
    case
        when value is null then null
        when is_judged and agent_failed then 'the worst value, as the trial ended in ' || status
        when computed_value is null then imported_explanation
        when reads_checks then check_note
        when sql = 'rationality' then rationality_note
        when latency_source = 'video' then 'detected in the recording'
        when latency_source = 'person' then 'read from the recording by a person'
    end as explanation
from valued
