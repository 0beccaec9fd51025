"""Timing one recording, so that whatever goes wrong with it is a result and stops no other."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from steelyard.errors import SteelyardError
from steelyard.video.events import EVENTS, REVIEW_BELOW, Hints, KeyEvents, Turn


@dataclass(frozen=True)
class Job:
    path: Path
    hints: Hints
    sheet: Path | None = None


@dataclass(frozen=True)
class Timing:
    turns: list[Turn]
    duration_s: float | None = None
    warnings: list[str] = field(default_factory=list)
    sheet: Path | None = None
    error: str | None = None
    is_lasting: bool = True
    """Whether the same file would give the same again. A crash may not."""

    @classmethod
    def failed(cls, error: str, *, is_lasting: bool) -> "Timing":
        return cls([Turn(reason=error)], error=error, is_lasting=is_lasting)

    def document(self, file: str) -> dict[str, Any]:
        turns = [_described(turn) for turn in self.turns]
        return {
            "file": file,
            **turns[0],
            "turns": [] if self.error else turns,
            "duration_s": _rounded(self.duration_s),
            "warnings": self.warnings,
            "sheet": self.sheet and str(self.sheet),
            "error": self.error,
        }


def time_recording(job: Job) -> Timing:
    from steelyard.video.detection import find_key_events

    try:
        found = _doubted_if_broken(find_key_events(job.path, job.hints))
    except SteelyardError as error:
        return Timing.failed(str(error), is_lasting=job.path.is_file())
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:300]
        return Timing.failed(f"{job.path} could not be timed ({cause}).", is_lasting=False)
    timing = Timing(found.turns, found.duration_s, found.warnings)
    if job.sheet is None:
        return timing
    from steelyard.video.sheet import write_sheet

    try:
        write_sheet(job.path, found, job.sheet)
    except SteelyardError as error:
        return replace(timing, warnings=[*timing.warnings, f"there is no sheet: {error}"])
    return replace(timing, sheet=job.sheet)


def _doubted_if_broken(found: KeyEvents) -> KeyEvents:
    """However clear the pixels are, the true event may be in a frame that was lost."""
    from steelyard.video.frames import CUT_OFF, DAMAGED, UNTIMED

    turns = list(found.turns)
    for warning in (DAMAGED, UNTIMED, CUT_OFF):
        if warning in found.warnings:
            for index in range(len(turns) - 1 if warning == CUT_OFF else 0, len(turns)):
                if not turns[index].needs_review:
                    reason = "; ".join(filter(None, [turns[index].reason, warning]))
                    turns[index] = replace(turns[index], confidence=REVIEW_BELOW / 2, reason=reason)
    return replace(found, turns=turns)


def _described(turn: Turn) -> dict[str, Any]:
    return {
        **{event: _rounded(getattr(turn, event)) for event in EVENTS},
        "confidence": float(turn.confidence),
        "needs_review": bool(turn.needs_review),
        "reason": turn.reason,
        "question": turn.question,
        "answer": turn.answer,
    }


def _rounded(time_s: float | None) -> float | None:
    return None if time_s is None else round(float(time_s), 6)
