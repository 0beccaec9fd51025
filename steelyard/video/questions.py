"""A question as a recording shows it."""

from dataclasses import dataclass
from functools import reduce
from typing import Literal

from steelyard.video.ink import Rect
from steelyard.video.lines import Line

Way = Literal["box", "suggestion", "in place", "unseen"]


@dataclass(frozen=True)
class Question:
    frame: int
    """In which it first shows as sent."""
    way: Way
    """It left an input box, or a suggestion was tapped, or it stayed where it was typed, as in a
    terminal, or it only appeared."""
    lines: tuple[Line, ...]
    """As the conversation shows it."""
    text: str
    box: Rect
    """Where its sending shows."""
    evidence: float
    """How much speaks for its having been sent, before any answer is looked for. Up to 7."""
    source: Line | None = None
    """What it was before it was sent."""
    entered: tuple[Line, ...] = ()
    """All the lines of the input box."""
    placeholder: Line | None = None
    """What the box said once it was empty."""

    @property
    def shown(self) -> int:
        return max(self.frame, self.lines[0].born)

    @property
    def begun(self) -> int:
        """When the turn before is over. In a terminal, that is as this one starts to be typed."""
        steps = self.lines[0].growth()
        return steps[min(1, len(steps) - 1)][0] if self.way == "in place" else self.frame

    def shares_a_line(self, other: "Question") -> bool:
        own, its = ({*each.lines, *each.entered, each.source} - {None} for each in (self, other))
        return bool(own & its) or self.placeholder in its or other.placeholder in own

    def stands_like(self, other: "Question") -> bool:
        """The questions of one chat share a left edge, or a right one."""
        one, two = (
            reduce(Rect.joined, (line.extent for line in its.lines)) for its in (self, other)
        )
        return one.edge_gap(two) <= 2 * self.lines[0].box.height
