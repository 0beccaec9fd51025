"""Finding the header among the first rows of a grid."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from steelyard.datasets.tables.table import column_key

SEARCHED_ROWS = 100
_LONGEST_NAME = 200
_NUMERIC = re.compile(r"[-+\d.,:/% ]+")


class Header(NamedTuple):
    known: int
    """How many expected columns it names."""
    width: int
    position: int


def find_header(rows: Sequence[Sequence[str]], expect: frozenset[str]) -> Header | None:
    """The row that names most expected columns, or else the first that is shaped like a header."""
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    ranked = []
    for at, cells in enumerate(filled):
        known = len({column_key(cell) for cell in cells if len(cell) < _LONGEST_NAME} & expect)
        if known > 1 or (known and not _is_inside_table(filled, at)):
            ranked.append((known, not _is_comment(cells), len(cells) > 1, -at))
    if ranked:
        known, _, _, back = max(ranked)
        return Header(known, len(filled[-back]), -back)
    present = [at for at, cells in enumerate(filled) if cells]
    content = [at for at in present if not _is_comment(filled[at])] or present
    if not content:
        return None
    at = _first_shaped_like_header(filled, content)
    return Header(0, len(filled[at]), at)


def _first_shaped_like_header(filled: list[list[str]], content: list[int]) -> int:
    widths = Counter(len(filled[at]) for at in content)
    usual = max(widths, key=lambda width: (widths[width], width))
    for at in content:
        cells = filled[at]
        one_word_each = all(len(cell.split(" ")) == 1 for cell in cells)
        if len(cells) > 1 and _are_names(cells) and (len(cells) >= usual or one_word_each):
            return at if usual > 1 or at == content[0] else content[0]
    return content[0]


def _is_inside_table(filled: list[list[str]], at: int) -> bool:
    """Whether the row goes on from rows as wide, so that its one known name is only a value."""
    width = max(2, len(filled[at]))
    top = at
    while top and len(filled[top - 1]) >= width and not _is_comment(filled[top - 1]):
        top -= 1
    names = filled[top]
    is_prose = any(cell.startswith(" ") or cell.endswith(":") for cell in names)
    return top < at and (at - top > 3 or (_are_names(names) and not is_prose))


def _are_names(cells: list[str]) -> bool:
    return not any(len(cell) > _LONGEST_NAME or _NUMERIC.fullmatch(cell) for cell in cells)


def _is_comment(cells: list[str]) -> bool:
    return cells[0].lstrip().startswith(("#", "//")) and (cells[0] != "#" or len(cells) == 1)
