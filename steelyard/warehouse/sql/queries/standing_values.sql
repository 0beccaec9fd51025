select trial_id, indicator, arg_max(value, recorded_at) as value
from lake.imported_values
group by trial_id, indicator
