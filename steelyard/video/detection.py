"""From a recording to its key events. docs/video-detection.md has the method."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from steelyard.video import onsets, texts
from steelyard.video.answers import Answer
from steelyard.video.conversation import Exchange, find_exchanges
from steelyard.video.events import Hints, KeyEvents, Turn
from steelyard.video.lines import Transcript
from steelyard.video.onsets import Onset
from steelyard.video.watching import Watched, watch

SUREST, EACH_DOUBT = 0.97, 0.6
NEAR_S, LONG_PAUSE_S = 0.25, 2.5


def find_key_events(path: Path, hints: Hints | None = None) -> KeyEvents:
    """Times each turn of a recording.

    >>> find_key_events(Path("chat.mp4"), Hints(questions=("Hi",))).turns[0].first_output_s  # doctest: +SKIP
    """
    hints = hints or Hints()
    return key_events(watch(path, hints), hints)


def key_events(watched: Watched, hints: Hints) -> KeyEvents:
    seen, warnings = watched.transcript, list(watched.warnings)
    if hints.template and watched.template_s is None:
        warnings.append("The template never shows, so it was not used.")
    near_s = watched.template_s if hints.submit_s is None else hints.submit_s
    turns = [_turn(watched, each) for each in find_exchanges(seen, hints, near_s)]
    none = Turn(reason="no question was seen being sent; give its text or its time as a hint")
    return KeyEvents(turns or [none], seen.times[-1], watched.activity, warnings)


def _turn(watched: Watched, exchange: Exchange) -> Turn:
    seen, question, answer = watched.transcript, exchange.question, exchange.answer
    submit_s, sent, doubts = seen.times[question.frame], watched.box(question.box), list(exchange.doubts)
    if answer is None:
        doubts.insert(0, "no answer was seen")
        return Turn(submit_s, None, None, _confidence(doubts), "; ".join(doubts), (sent, None, None), question.text)
    first = onsets.first_output(seen, answer.rows[0], question.frame)
    final = answer.rows[-1]
    late = [row for row in answer.rows if row.is_streamed and len(row.steps) > 3 and row.grown > final.grown]
    last = max(onsets.completion(seen, row, first.frame) for row in (*late, final))
    doubts += _doubts(seen, exchange, answer, first, last)
    return Turn(
        submit_s,
        seen.times[first.frame],
        seen.times[last.frame],
        _confidence(doubts),
        "; ".join(doubts) or None,
        (sent, watched.box(first.box), watched.box(last.box)),
        question.text,
        answer.text,
    )


def _confidence(doubts: Sequence[str]) -> float:
    return round(SUREST * EACH_DOUBT ** len(doubts), 2)


def _doubts(seen: Transcript, exchange: Exchange, answer: Answer, first: Onset, last: Onset) -> Iterator[str]:
    """What could not be verified."""
    if not first.is_verified:
        yield "the answer's first characters could not be read where they first show"
    if not last.is_verified:
        yield "the answer's last characters could not be read where they first show"
    if answer.is_as_given:
        return
    for row in answer.unexplained:
        if seen.seconds(row.born, first.frame) > NEAR_S or seen.seconds(last.frame, row.grown) > NEAR_S:
            yield f'the text "{row.text[:40]}" may be part of the answer'
            break
    frames = sorted({frame for row in answer.rows for frame, _ in row.steps if frame <= last.frame})
    if any(seen.seconds(*pair) > LONG_PAUSE_S for pair in pairwise(frames)):
        yield "the text paused for long, and may be more than one message"
    is_cut = seen.seconds(last.frame, exchange.end) < 0.5 and not texts.is_sentence_end(answer.text)
    if answer.is_streamed and is_cut:
        yield "the answer may have gone on after the recording or the turn ended"
    if first.frame == exchange.question.frame:
        yield "the answer showed together with the question"
