select *
from lake.runs
qualify row_number() over (partition by run_id order by recorded_at desc) = 1
