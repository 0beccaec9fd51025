select
    trial_id, attempt, agent, dataset, dataset_digest, case_id, kind, status, error,
    files_not_kept, links, source_passed, source_score, source_note, source_metrics,
    -- Words alone are no trace, unless the same agent is seen to trace its tools where it uses any.
    trace = 'whole' or trace = 'words' and agent in (
        select agent from lake.trials where observability in ('gray', 'white')
    )
    -- Steelyard made every request to such an agent, and so saw each call, whatever was stored here.
    or started_at is not null and agent in (select agent from lake.agents where device = 'openai')
        as is_traced
from lake.trials
semi join asked using (dataset, dataset_digest, case_id)
qualify attempt = max(attempt) over (partition by trial_id)
