"""The times that stand for a recording, and the latencies that may be taken from them."""

from collections.abc import Mapping, Sequence

from steelyard.video import DETECTOR_VERSION
from steelyard.video.events import EVENTS, REVIEW_BELOW
from steelyard.warehouse.database import Row

_UNDETECTED = dict.fromkeys(("confidence", "reason", "error", "screen_question", "screen_answer"))


def standing_turns(
    detected: Sequence[Row], corrections: Mapping[int, Row], speech_ends_s: Sequence[float] = ()
) -> list[Row]:
    """Each turn with its detection and, if a person gave them, the times that win over it."""
    by_number = {turn["turn"]: turn for turn in detected}
    spoken = dict(enumerate(speech_ends_s, 1))
    return [
        _standing(by_number.get(number) or _UNDETECTED | {"turn": number}, corrections.get(number))
        | {"speech_end_s": spoken.get(number)}
        for number in sorted({*by_number, *corrections})
    ]


def _standing(turn: Row, correction: Row | None) -> Row:
    if correction:
        given = {event: correction[event] for event in EVENTS}
        by = {"source": "person", "author": correction["author"], "needs_review": False}
        return turn | given | by
    detected = {event: turn[f"detected_{event}"] for event in EVENTS}
    known = [time_s for time_s in detected.values() if time_s is not None]
    is_doubtful = known != sorted(known) or (
        not turn["error"] and turn["confidence"] < REVIEW_BELOW
    )
    return turn | detected | {"source": "video", "author": None, "needs_review": is_doubtful}


def recording_row(turns: Sequence[Row], asked_turns: int) -> Row:
    """The first turn, with the trial's latencies. As with any device, `total_s` is summed over the
    turns of the case; whatever else the recording shows is no part of the trial."""
    asked = [turn for turn in turns if turn["turn"] <= asked_turns]
    waits = [_wait(turn, "complete_s") for turn in asked]
    if len(asked) < asked_turns:
        waits.append((None, f"the case has {asked_turns} turns, and the recording {len(asked)}"))
    first_token_s, first_gap = _wait(turns[0], "first_output_s")
    total_gap = next((gap for _, gap in waits if gap), None)
    is_corrected = any(turn["source"] == "person" for turn in asked)
    return turns[0] | {
        "turn_count": len(turns),
        "screen_answer": asked[-1].get("screen_answer") if len(asked) == asked_turns else None,
        "detector_version": DETECTOR_VERSION,
        "needs_review": any(turn["needs_review"] for turn in asked),
        "first_token_s": first_token_s,
        "total_s": None if total_gap else round(sum(wait or 0 for wait, _ in waits), 6),
        "total_source": "person" if is_corrected else "video",
        "latency_note": first_gap or total_gap,
    }


def _wait(turn: Row, event: str) -> tuple[float | None, str | None]:
    """Seconds from submit or the end of speech to the event, or else why they are unknown."""
    start_s, end_s, because = turn["speech_end_s"] or turn["submit_s"], turn[event], turn["reason"]
    if turn["needs_review"]:
        return None, "the recording needs review" + (f": {because}" if because else "")
    if start_s is not None and end_s is not None and end_s >= start_s:
        return round(end_s - start_s, 6), None
    if turn["source"] == "person":
        return None, f"{turn['author']} found no such event in the recording"
    if turn["error"]:
        return None, f"the recording cannot be read: {turn['error']}"
    return None, f"the recording gives no time: {because or 'its events are out of order'}"
