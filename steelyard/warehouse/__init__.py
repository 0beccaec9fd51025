"""The lake of Parquet files, the DuckDB catalog over it, and the SQL that scores a run."""
