select 'schema' as kind, '' as parent, schema_name as name, 0 as size
from duckdb_schemas() where not internal and schema_name <> 'main'
union all
select 'table', schema_name, table_name, column_count from duckdb_tables() where not internal
union all
select 'view', schema_name, view_name, length(sql) from duckdb_views() where not internal
union all
select 'macro', schema_name, function_name, 0 from duckdb_functions() where not internal
union all
select 'sequence', schema_name, sequence_name, 0 from duckdb_sequences()
order by all
