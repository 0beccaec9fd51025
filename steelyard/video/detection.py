"""From a recording to its key events. docs/video-detection.md has the method."""

from math import prod
from pathlib import Path

from steelyard.video.answers import find_answer
from steelyard.video.doubts import doubts
from steelyard.video.events import REVIEW_BELOW, Box, Hints, KeyEvents, Turn
from steelyard.video.marks import Mark
from steelyard.video.submits import Submit, find_submits
from steelyard.video.watching import Watched, watch

SUREST = 0.97


def find_key_events(path: Path, hints: Hints | None = None) -> KeyEvents:
    hints = hints or Hints()
    watched = watch(path, hints)
    warnings = list(watched.warnings)
    if hints.template and watched.template_s is None:
        warnings.append("The template never shows, so it was not used.")
    near_s = watched.template_s if hints.submit_s is None else hints.submit_s
    return KeyEvents(
        turns_of(watched, near_s), watched.history.times[-1], watched.activity, warnings
    )


def turns_of(watched: Watched, near_s: float | None = None) -> list[Turn]:
    submits = find_submits(watched.history, near_s)
    if not submits:
        return [Turn(reason="no question was seen being sent; give its time as a hint")]
    following = [*submits[1:], None]
    return [_turn(watched, *pair) for pair in zip(submits, following, strict=True)]


def _turn(watched: Watched, submit: Submit, following: Submit | None) -> Turn:
    history, typed = watched.history, submit.typed
    answer = find_answer(history, submit, following)
    found = sorted(doubts(history, submit, answer))
    confidence = round(SUREST * prod(share for share, _ in found), 2)
    reasons = [why for _, why in found] if confidence < REVIEW_BELOW else []
    submit_s = history.times[submit.frame]
    sent = watched.box(typed.left, typed.top, typed.width, typed.height)
    if answer is None:
        reason = "; ".join(["no answer was seen", *reasons])
        return Turn(submit_s, None, None, confidence, reason, (sent, None, None))
    first, last = answer.first.born, max(answer.first.born, answer.last.born)
    return Turn(
        submit_s,
        history.times[first],
        history.times[last],
        confidence,
        "; ".join(reasons) or None,
        (sent, _box(watched, answer.first), _box(watched, answer.last)),
    )


def _box(watched: Watched, mark: Mark) -> Box:
    return watched.box(mark.track[0].x, mark.track[0].y, mark.width, mark.height)
