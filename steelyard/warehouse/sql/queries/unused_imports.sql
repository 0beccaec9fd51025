select distinct indicator
from lake.imported_values
anti join indicator_scores using (indicator)
order by indicator
