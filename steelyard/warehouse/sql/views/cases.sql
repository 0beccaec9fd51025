select *
from lake.cases
