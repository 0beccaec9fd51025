"""From parsed objects, as JSON, YAML and Parquet hold them, to a table."""

import math
import re
from collections.abc import Iterable
from typing import Any

from steelyard.datasets.tables.source import MAX_DEPTH, MAX_ROWS, Source
from steelyard.datasets.tables.table import Cell, Table, column_key

_SURROGATE = re.compile("[\ud800-\udfff]")


class Pairs(list[tuple[str, Any]]):
    """An object whose keys are not yet known to differ."""

    __slots__ = ()


class Numeral(str):
    """A number as it was written. It stays text in a cell, and is a number inside one."""

    __slots__ = ()


def records_table(
    source: Source, kind: str, unit: str, records: Iterable[tuple[int, Any]]
) -> Table:
    """The table of numbered objects."""
    columns: dict[str, str] = {}
    keys: dict[str, str] = {}
    rows, numbers = [], []
    for number, record in records:
        place = f"{unit} {number}"
        if record is None:
            continue
        if type(record) is not Pairs:
            raise source.fault(
                'a row must be an object with named fields, such as {"input": "…"}.', place
            )
        row: dict[str, Cell] = {}
        has_blank = False
        for name, value in record:
            key = keys.get(name)
            if key is None:
                written = _text(source, name)
                key = keys[name] = column_key(written) or "unnamed"
                columns.setdefault(key, written)
            if key in row:
                raise _repeated(source, name, place)
            if isinstance(value, str):
                value = str(value) if value.isascii() else _text(source, value)
                if not value or value.isspace():
                    value = None
            elif isinstance(value, bool):
                value = "true" if value else "false"
            elif value is not None:
                value = _nested(source, value, place, 1)
            has_blank |= value is None
            row[key] = value
        if has_blank:
            row = {key: cell for key, cell in row.items() if cell is not None}
        if row:
            rows.append(row)
            numbers.append(number)
            if len(rows) > MAX_ROWS:
                raise source.too_large()
    return Table(source.path, kind, columns, rows, numbers, unit, source.notes)


def _nested(source: Source, value: Any, place: str, depth: int) -> Any:
    if isinstance(value, str):
        return _number(value) if type(value) is Numeral else _text(source, value)
    if not isinstance(value, list):
        return value
    if depth > MAX_DEPTH:
        raise source.too_deep(place)
    if type(value) is not Pairs:
        return [_nested(source, item, place, depth + 1) for item in value]
    fields = {}
    for name, item in value:
        if (key := _text(source, name)) in fields:
            raise _repeated(source, name, place)
        fields[key] = _nested(source, item, place, depth + 1)
    return fields


def _number(numeral: str) -> int | float | str:
    if not math.isfinite(value := float(numeral)):
        return str(numeral)
    return int(numeral) if numeral.lstrip("-").isdigit() else value


def _text(source: Source, text: str) -> str:
    if text.isascii() or not _SURROGATE.search(text):
        return str(text)
    source.note("Half of a character, such as a cut-off emoji, was replaced by \ufffd.")
    return _SURROGATE.sub("\ufffd", text)


def _repeated(source: Source, name: str, place: str) -> Exception:
    shown = _text(source, name)[:60]
    return source.fault(f'the key "{shown}" comes twice. Rename or delete one.', place)
