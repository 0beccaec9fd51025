"""Where an answer starts and ends. Its surest rows are found first, and their neighbours added."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from steelyard.transforms import chat_labels
from steelyard.video import texts
from steelyard.video.lines import Transcript
from steelyard.video.pages import Row
from steelyard.video.questions import Question
from steelyard.video.row_kinds import is_bracket, is_wordy

PAUSE_S = 0.6


def surest(said: Sequence[Row], question: Question) -> list[Row]:
    """The rows that streamed, or else the sentences, or else the boldest that came late."""
    if core := [row for row in said if row.is_streamed] or [row for row in said if is_wordy(row)]:
        return core
    late = [row for row in said if row.born > question.frame and not is_bracket(row)]
    return [max(late, key=lambda row: row.look.contrast)] if late else []


def shade_of(core: Sequence[Row]) -> float:
    return median(row.look.contrast for row in core[len(core) // 2 :])


def extent(seen: Transcript, said: list[Row], core: list[Row]) -> tuple[int, int]:
    """The places in `said` of the answer's first and last rows."""
    shade = shade_of(core)
    bright = next((n for n, row in enumerate(core) if row.look.contrast > 0.65 * shade), 0)
    core = core[bright:]
    if not core[0].is_streamed:
        core = _first_burst(seen, core)
    first, last = said.index(core[0]), said.index(core[-1])
    while first and _leads(seen, said[first - 1], said[first], shade):
        first -= 1
    pace = _Pace(seen, said[first : last + 1])
    while last + 1 < len(said) and pace.follows(said[last + 1], said[first : last + 1], shade):
        last += 1
    return first, last


def _first_burst(seen: Transcript, rows: list[Row]) -> list[Row]:
    """Of rows that came whole, the most text that came without a pause."""
    bursts = [[rows[0]]]
    for above, row in pairwise(rows):
        if not (above.born <= row.born and _is_soon(seen, above.born, row.born, PAUSE_S)):
            bursts.append([])
        bursts[-1].append(row)
    said = [burst for burst in bursts if not all(row.text.endswith(("?", "？")) for row in burst)]
    best = max([bursts[0], *said], key=lambda burst: sum(row.look.width for row in burst))
    return [row for row in best if row.born == best[0].born]


def _is_soon(seen: Transcript, earlier: int, later: int, seconds: float) -> bool:
    return later - earlier <= 1 or seen.seconds(earlier, later) <= seconds


def _leads(seen: Transcript, row: Row, below: Row, shade: float) -> bool:
    """Whether a row that did not stream is the start of the answer under it."""
    is_full = is_wordy(row) and row.look.width >= 0.8 * below.look.width
    is_close = below.box.middle - row.box.middle < 2 * row.look.height
    is_wrapped = is_full and is_close and abs(row.box.left - below.box.left) <= 2
    if is_wrapped and not texts.is_sentence_end(row.text):
        is_as_bold = row.look.contrast > 0.85 * below.look.contrast
        return is_as_bold and _is_soon(seen, row.grown, below.born, 3)
    has_grown = (
        len(row.steps) > 1
        and _is_soon(seen, row.born, row.grown, 1.5)
        and not chat_labels.is_speaker(row.text)
        and row.look.contrast > 0.9 * shade
    )
    since, pause_s = (row.grown, 2) if has_grown else (row.born, PAUSE_S if is_wordy(row) else 0.35)
    if not _is_soon(seen, since, below.born, pause_s):
        return False
    height = max(row.look.height, below.look.height)
    is_aligned = abs(row.box.left - below.box.left) < 4 * height or row.box.shares_row(below.box)
    return is_aligned and (is_bracket(row) or row.look.contrast > 0.65 * shade)


class _Pace:
    """How an answer has been coming so far."""

    def __init__(self, seen: Transcript, rows: Sequence[Row]) -> None:
        frames = sorted({frame for row in rows for frame, _ in row.steps})
        gaps = [seen.seconds(*pair) for pair in pairwise(frames)]
        gains = [b.right - a.right for row in rows for (_, a), (_, b) in pairwise(row.steps)]
        gains += (row.steps[0][1].width for row in rows if gains)
        self._seen = seen
        self._pause_s = max(PAUSE_S, 3 * median(gaps or [0]))
        self._most = 1.5 * max(gains) if gains else None

    def follows(self, row: Row, rows: Sequence[Row], shade: float) -> bool:
        """Whether a row that did not stream goes on from the rows above it."""
        above, height = rows[-1], rows[-1].look.height
        if row.born < above.born or not _is_soon(self._seen, above.grown, row.born, 3):
            return False
        is_beside = row.box.shares_row(above.box)
        is_aligned = any(abs(row.box.left - each.box.left) <= 0.35 * height for each in rows[-30:])
        is_next = is_beside or row.box.middle - above.box.middle < 2.3 * max(
            height, row.look.height
        )
        # A line that the screen's edge cuts reads badly.
        is_scrap = row.look.reading.confidence < 0.8 and row.look.height < 0.7 * height
        if row.born < above.grown or (is_scrap and row.born > above.grown):
            return False
        if (
            not texts.is_sentence_end(above.text)
            and is_next
            and (is_aligned or is_beside or is_bracket(row))
        ):
            return True
        if not _is_soon(self._seen, above.grown, row.born, self._pause_s):
            return False
        if row.look.contrast < 0.65 * shade and not is_bracket(row):
            return False
        if row.born == above.grown:
            return is_aligned or is_next or is_wordy(row)
        if self._most is not None and row.steps[0][1].width > max(self._most, 5 * height):
            return False
        is_said = texts.is_sentence_end(row.text) or is_bracket(row) or len(row.steps) > 1
        is_said |= self._most is None and is_wordy(row)
        return (is_aligned and (is_next or is_said)) or (
            is_said and not row.text.endswith(("?", "？"))
        )
