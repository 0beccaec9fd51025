"""Arrow tables typed by the data dictionary."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import pyarrow as pa

from steelyard.warehouse.dictionary import tables

_TYPES = {
    "VARCHAR": pa.large_string(),
    "JSON": pa.large_string(),
    "BOOLEAN": pa.bool_(),
    "INTEGER": pa.int32(),
    "BIGINT": pa.int64(),
    "DOUBLE": pa.float64(),
    "TIMESTAMP": pa.timestamp("us"),
    "VARCHAR[]": pa.list_(pa.large_string()),
    "INTEGER[]": pa.list_(pa.int32()),
}

Rows = Sequence[Mapping[str, Any]]


@cache
def schema(table: str) -> pa.Schema:
    return pa.schema([(column.name, _TYPES[column.type]) for column in tables()[table].columns])


def typed(table: str, rows: Rows | pa.Table) -> pa.Table:
    """Rows as the lake stores them. A column that they lack is NULL."""
    if isinstance(rows, pa.Table):
        return rows.select(schema(table).names).cast(schema(table))
    return pa.Table.from_pylist(rows, schema=schema(table))
