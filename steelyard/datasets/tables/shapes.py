"""Finding the rows in a JSON or YAML document."""

from collections.abc import Iterable, Iterator
from typing import Any

from steelyard.datasets.tables.records import Pairs
from steelyard.datasets.tables.source import Source
from steelyard.datasets.tables.table import column_key
from steelyard.errors import suggest

_WRAPPER_DEPTH = 4


def find_rows(source: Source, document: Any) -> list[Any] | None:
    """The document's rows, or None if it is itself one row."""
    if type(document) is list:
        return _under_header(source, document[0], document[1:]) if _is_grid(document) else document
    if type(document) is not Pairs:
        return None
    fields = dict(document)
    if len(fields) < len(document):
        names = [name for name, _ in document]
        twice = next(name for at, name in enumerate(names) if name in names[:at])
        raise source.fault(f"the outer key {twice!r} comes twice. Rename or delete one.")
    if type(fields.get("data")) is list and _is_grid([fields.get("columns"), *fields["data"]]):
        return _under_header(source, fields["columns"], fields["data"])
    own = _known(source, [document])
    if own and (rows := _from_columns(document)):
        return rows
    lists = dict(_lists(source, document, ""))
    if source.sheet is not None and lists:
        if source.sheet not in lists:
            raise source.fault(f'it has no list "{source.sheet}". {suggest(source.sheet, lists)}')
        return lists[source.sheet]
    known = {path: _known(source, rows) for path, rows in lists.items()}
    if not own and (rows := _from_keyed_rows(source, document, known.values())):
        return rows
    if own:
        known = {path: keys for path, keys in known.items() if not keys <= own}
    if not known:
        return None
    most = max(map(len, known.values()))
    best = [path for path, keys in known.items() if len(keys) == most]
    if most and len(best) > 1:
        raise source.fault(
            f"it has several lists of rows: {', '.join(map(repr, best[:10]))}. "
            "Name one as the sheet, or keep one in the file."
        )
    path = max(best, key=lambda path: len(lists[path]))
    if others := [name for name in fields if name != path.split(".")[0]]:
        source.note(f"The rows are under {path!r}. Ignored: {', '.join(map(repr, others[:10]))}.")
    return lists[path]


def _known(source: Source, rows: list[Any]) -> frozenset[str]:
    objects = (row for row in rows[:100] if type(row) is Pairs)
    return source.expect & {column_key(name) for row in objects for name, _ in row}


def _lists(
    source: Source, wrapper: Pairs, prefix: str, depth: int = 1
) -> Iterator[tuple[str, list[Any]]]:
    for name, value in wrapper:
        if column_key(name) in source.expect:
            continue
        if type(value) is list and (not value or any(type(item) is Pairs for item in value)):
            yield prefix + name, value
        elif type(value) is Pairs and depth < _WRAPPER_DEPTH:
            yield from _lists(source, value, f"{prefix}{name}.", depth + 1)


def _is_grid(rows: list[Any]) -> bool:
    all_lists = bool(rows) and all(type(row) is list for row in rows)
    return all_lists and all(type(name) is str for name in rows[0])


def _under_header(source: Source, names: list[str], rows: list[list[Any]]) -> list[Any]:
    for number, row in enumerate(rows, 1):
        if len(row) > len(names):
            raise source.fault(
                f"the row has {len(row)} cells, but the header has {len(names)}. "
                "Name the extra column.",
                f"item {number}",
            )
    return [Pairs(zip(names, row, strict=False)) for row in rows]


def _from_columns(document: Pairs) -> list[Any] | None:
    """Rows from one list per column, or one object per column as pandas writes by default."""
    names = [name for name, _ in document]
    columns = [column for _, column in document]
    if all(type(column) is Pairs for column in columns):
        labels = {tuple(label for label, _ in column) for column in columns}
        if len(labels) > 1 or (len(names) == 1 and not all(map(str.isdigit, labels.pop()))):
            return None
        columns = [[value for _, value in column] for column in columns]
    if not all(type(column) is list and len(column) == len(columns[0]) for column in columns):
        return None
    if all(type(value) is Pairs for value in columns[0]):
        return None
    return [Pairs(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def _from_keyed_rows(
    source: Source, document: Pairs, rivals: Iterable[frozenset[str]]
) -> list[Any] | None:
    """Rows from an object that holds each under its own name."""
    rows = [row for _, row in document]
    known = _known(source, rows)
    if not all(type(row) is Pairs for row in rows) or not known:
        return None
    if any(not keys <= known for keys in rivals):
        return None
    source.note('The name that each row is listed under was read as the column "row_key".')
    return [Pairs([("row_key", name), *row]) for name, row in document]
