select *
from lake.scorings
qualify row_number() over (partition by run_id order by scored_at desc) = 1
