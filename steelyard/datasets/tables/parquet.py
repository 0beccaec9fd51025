"""Parquet."""

import datetime
import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from steelyard.datasets.tables.records import Numeral, Pairs, records_table
from steelyard.datasets.tables.source import MAX_BYTES, MAX_CELLS, MAX_ROWS, Source
from steelyard.datasets.tables.table import Table, column_key


def read_parquet(source: Source, data: bytes) -> Table:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        table = records_table(source, "parquet", "item", enumerate(_rows(source, file), 1))
    except (pa.ArrowException, OSError, ValueError, OverflowError, RecursionError):
        raise source.fault(
            "the Parquet file is cut off or damaged. Copy or export it again."
        ) from None
    if not table.columns:
        table.columns.update({column_key(name): name for name in file.schema_arrow.names})
    return table


def _rows(source: Source, file: Any) -> Iterator[Pairs]:
    groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
    chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
    sizes = [chunk.total_uncompressed_size for chunk in chunks]
    values = sum(chunk.num_values for chunk in chunks)
    if sum(sizes) > MAX_BYTES or values > MAX_CELLS or file.metadata.num_rows > MAX_ROWS:
        raise source.too_large()
    # One stored value may stand for every row's, so even the declared sizes bound only a batch.
    batch_rows = max(1, min(4096, MAX_BYTES // max([1, *sizes])))
    size = 0
    for batch in file.iter_batches(batch_rows, use_threads=False):
        size += batch.nbytes
        if size > MAX_BYTES:
            raise source.too_large()
        names = batch.schema.names
        columns = [_cells(source, *column) for column in zip(names, batch.columns, strict=True)]
        for row in zip(*columns, strict=True):
            yield Pairs(zip(names, row, strict=True))


def _cells(source: Source, name: str, column: Any) -> list[Any]:
    if pa.types.is_timestamp(column.type):
        # Arrow loads pandas to convert a time that has nanoseconds or a zone.
        times = column.cast(pa.timestamp("us"), safe=False).to_pylist()
        return [time and time.isoformat() + ("Z" if column.type.tz else "") for time in times]
    if pa.types.is_floating(column.type):
        # Arrow writes the shortest digits for the column's own precision.
        cells = column.cast(pa.string()).to_pylist()
        return [None if cell == "nan" else cell for cell in cells]
    values: list[Any] = column.to_pylist()
    if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
        return values
    try:
        return [_parsed(value) for value in values]
    except UnicodeDecodeError:
        raise source.fault(
            f'the column "{name}" holds binary data. Drop it, or save each value as a file and '
            "give its path."
        ) from None


def _parsed(value: Any) -> Any:
    """The value as the JSON parser would give it."""
    match value:
        case None | bool() | str():
            return value
        case float() if math.isnan(value):
            return None
        case int() | float():
            return Numeral(value)
        case Decimal():
            return Numeral(f"{value:f}")
        case bytes():
            return value.decode()
        case dict():
            # A struct has every field that any row has, so a null one was never written.
            return Pairs((key, _parsed(item)) for key, item in value.items() if item is not None)
        case [tuple(), *_]:
            return Pairs((str(key), _parsed(item)) for key, item in value)
        case list():
            return [_parsed(item) for item in value]
        case datetime.date() | datetime.time():
            return value.isoformat()
    return str(value)
