select *
from lake.findings
