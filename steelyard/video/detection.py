"""From a recording to its key events. docs/video-detection.md has the method."""

from collections.abc import Sequence
from pathlib import Path

from steelyard.video import doubts, onsets
from steelyard.video.answers import Answer
from steelyard.video.conversation import Exchange, find_exchanges
from steelyard.video.events import Hints, KeyEvents, Turn
from steelyard.video.lines import Transcript
from steelyard.video.onsets import Onset
from steelyard.video.watching import Watched, watch

SUREST, EACH_DOUBT = 0.97, 0.6


def find_key_events(path: Path, hints: Hints | None = None) -> KeyEvents:
    """Times each turn of a recording.

    >>> find_key_events(Path("chat.mp4"), Hints(questions=("Hi",))).turns[0].first_output_s
    """
    hints = hints or Hints()
    return key_events(watch(path, hints), hints)


def key_events(watched: Watched, hints: Hints) -> KeyEvents:
    seen, warnings = watched.transcript, list(watched.warnings)
    if hints.template and watched.template_s is None:
        warnings.append("The template never shows, so it was not used.")
    near_s = watched.template_s if hints.submit_s is None else hints.submit_s
    exchanges = find_exchanges(seen, hints, near_s)
    if hints.questions and exchanges and not exchanges[0].is_given:
        warnings.append("The question that was given never shows, so it was not used.")
    turns = [_turn(watched, each, is_first=not n) for n, each in enumerate(exchanges)]
    none = Turn(reason="no question was seen being sent; give its text or its time as a hint")
    return KeyEvents(turns or [none], seen.times[-1], watched.activity, warnings)


def _turn(watched: Watched, exchange: Exchange, *, is_first: bool) -> Turn:
    seen, question, answer = watched.transcript, exchange.question, exchange.answer
    reasons = [*exchange.doubts, *doubts.of_question(seen, exchange, is_first=is_first)]
    submit_s, sent = seen.times[question.frame], watched.box(question.box)
    if answer is None:
        reasons.insert(0, "no answer was seen")
        return Turn(submit_s, None, None, *_verdict(reasons), (sent, None, None), question.text)
    first, last = _ends(seen, answer, question.frame)
    reasons += doubts.of_answer(seen, exchange, answer, first, last)
    times = submit_s, seen.times[first.frame], seen.times[last.frame]
    boxes = sent, watched.box(first.box), watched.box(last.box)
    return Turn(*times, *_verdict(reasons), boxes, question.text, answer.text, answer.is_legible)


def _ends(seen: Transcript, answer: Answer, sent: int) -> tuple[Onset, Onset]:
    """A reply that was laid out anew may have its rows out of the order of their writing."""
    head, tail = answer.rows[0], answer.rows[-1]
    streamed = [row for row in answer.rows if row.is_streamed and len(row.steps) > 3]
    early = [
        row for row in (*answer.rows[1:3], *streamed) if row.born < head.born and len(row.steps) > 1
    ][:1]
    first = min(onsets.first_output(seen, row, sent) for row in (head, *early))
    late = [row for row in streamed if row.grown > tail.grown]
    return first, max(onsets.completion(seen, row, first.frame) for row in (tail, *late))


def _verdict(reasons: Sequence[str]) -> tuple[float, str | None]:
    return round(SUREST * EACH_DOUBT ** len(reasons), 2), "; ".join(reasons) or None
