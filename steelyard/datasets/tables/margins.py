"""Rows of a sheet that are not data: units under the header, and a total at the foot."""

import re
from dataclasses import replace

from steelyard.datasets.tables.table import Cell, Table

_UNIT = re.compile(r"[(\[]?(?:[-%]|m?s|secs?|seconds|min|h|kg|usd|eur|tokens|points|秒|分)[)\]]?")
_BRACKETED = re.compile(r"\(\D{2,12}\)|\[\D{2,12}\]")
_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|summe|gesamt|average|mean|[合总共]计|平均)[:：]?")
_FIGURE = re.compile(r"[-+−]?[\d.,' ]*\d%?")


def without_margins(table: Table) -> Table:
    """Drop such a row only if it also leaves blank a column that the rows beside it fill."""
    rows = table.rows
    if len(rows) < 3:
        return table
    start, stop, notes = 0, len(rows), list(table.notes)
    usual = set(rows[1]).intersection(*rows[2:-1][:100])
    if usual - set(rows[0]) and _is_units(rows[0], rows[1]):
        start = 1
        notes.append(f"{table.place(0)}: this row of units was skipped.")
    label, *figures = (str(cell).strip().casefold() for cell in rows[-1].values())
    if _TOTAL.fullmatch(label) and figures and all(map(_FIGURE.fullmatch, figures)):
        if usual - set(rows[-1]):
            stop -= 1
            notes.append(f"{table.place(-1)}: this row of totals was skipped.")
        else:
            notes.append(f"{table.place(-1)}: this row was kept. Delete it if it is a total.")
    return replace(table, rows=rows[start:stop], numbers=table.numbers[start:stop], notes=notes)


def _is_units(row: dict[str, Cell], below: dict[str, Cell]) -> bool:
    texts = (str(cell).strip().casefold() for cell in row.values())
    over_figures = all(_FIGURE.fullmatch(str(below.get(key))) for key in row)
    return over_figures and all(_UNIT.fullmatch(t) or _BRACKETED.fullmatch(t) for t in texts)
