"""A reply as it stood at one frame, with what had scrolled out of view."""

from dataclasses import dataclass
from functools import cached_property

from steelyard.video.ink import Rect
from steelyard.video.lines import Line, Look


@dataclass(eq=False)
class Row:
    """A line of a page, as it was by the page's frame."""

    line: Line
    look: Look
    box: Rect
    steps: list[tuple[int, Look]]

    @property
    def born(self) -> int:
        return self.steps[0][0]

    @property
    def grown(self) -> int:
        return self.steps[-1][0]

    @property
    def text(self) -> str:
        return self.look.text

    @cached_property
    def is_streamed(self) -> bool:
        gained = self.steps[-1][1].right - self.steps[0][1].right
        slid = abs(self.line.at(self.grown).box.left - self.line.at(self.born).box.left)
        least = (2 if len(self.steps) > 2 else 4) * self.look.height
        return len(self.steps) > 1 and gained > least and slid <= gained / 2


@dataclass(frozen=True)
class Page:
    frame: int
    rows: list[Row]
    is_joined: bool
    """False if the screen once jumped so far that some of the reply may never have shown."""
    floor: int
    """Where the input box begins."""
    shows_question: bool = False


def in_reading_order(rows: list[Row]) -> list[Row]:
    """Pieces of one row go from left to right."""
    groups: list[list[Row]] = []
    for row in rows:
        last = groups[-1][-1] if groups else None
        if last and last.box.shares_row(row.box) and not last.box.meets(row.box):
            groups[-1].append(row)
        else:
            groups.append([row])
    return [row for group in groups for row in sorted(group, key=lambda row: row.box.left)]
