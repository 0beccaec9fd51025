"""What is found in a recording, and what a user may say to narrow the search."""

from dataclasses import dataclass, field
from pathlib import Path

Box = tuple[int, int, int, int]
"""Left, top, width and height, in pixels of the upright picture."""

EVENTS = ("submit_s", "first_output_s", "complete_s")
REVIEW_BELOW = 0.7


@dataclass(frozen=True)
class Hints:
    region: Box | None = None
    """Only this part of the screen is looked at."""
    template: Path | None = None
    """A picture of something that shows once a question is sent, such as the stop button."""
    submit_s: float | None = None
    """When the device sent the first question, by the recording's clock."""
    questions: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    """What was said, turn by turn from the first. Either may be known without the other."""


@dataclass(frozen=True)
class Turn:
    """Times are presentation timestamps. One that is None has a `reason`."""

    submit_s: float | None = None
    first_output_s: float | None = None
    complete_s: float | None = None
    confidence: float = 0.0
    reason: str | None = None
    """Why a time is missing, or why the confidence is low."""
    boxes: tuple[Box | None, Box | None, Box | None] = (None, None, None)
    """Where each of the three events shows in its frame."""
    question: str | None = None
    answer: str | None = None
    """As they were read from the screen."""
    is_legible: bool = False
    """Whether the answer showed whole, and was read surely enough to be checked."""

    @property
    def needs_review(self) -> bool:
        return self.confidence < REVIEW_BELOW


@dataclass(frozen=True)
class KeyEvents:
    turns: list[Turn]
    """Never empty: a recording with no question has one turn, with a reason."""
    duration_s: float
    activity: list[tuple[float, float]] = field(default_factory=list)
    """Times with the share of the screen that changed, at most a few thousand of them."""
    warnings: list[str] = field(default_factory=list)
