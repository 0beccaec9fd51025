select *
from lake.model_calls
