-- Asking for an earlier scoring again makes it the latest, but does not make it two.
select *
from lake.scorings
qualify row_number() over (partition by run_id, scoring_id order by scored_at desc) = 1
