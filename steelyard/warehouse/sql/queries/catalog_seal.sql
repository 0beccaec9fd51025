select coalesce(comment, 'none')
from duckdb_views()
where schema_name = 'lake' and view_name = 'runs'
