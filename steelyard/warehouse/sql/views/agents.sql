select *
from lake.agents
qualify row_number() over (partition by run_id, agent order by recorded_at desc) = 1
