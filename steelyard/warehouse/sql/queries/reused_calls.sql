select trial_id, purpose, model, sampling::varchar as sampling, calls.input_tokens, calls.output_tokens, ok
from lake.model_calls as calls
semi join chosen using (trial_id, attempt)
order by trial_id, call
