"""Telling the answer from the names, steps, reasoning and buttons around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from steelyard.transforms import chat_labels
from steelyard.video import texts
from steelyard.video.lines import Look, Transcript
from steelyard.video.questions import Question
from steelyard.video.replies import QUIET_S, Page, Reply, Row

_BRACKET = re.compile(r"[{}\[\]()]{1,3}[;,]?")
_LIST_ITEM = re.compile(r"[•●·*-]|\d{1,2}[.)、]")
PAUSE_S = 0.6


@dataclass(frozen=True)
class Answer:
    rows: list[Row]
    page: Page
    unexplained: list[Row] = field(default_factory=list)
    """Sentences under the question that were left out, and are of no known kind."""
    is_as_given: bool = False
    """Whether its first and last rows are those of the answer that a hint gave."""

    @property
    def text(self) -> str:
        """With the line breaks that the screen's edge made taken out."""
        text, edge = self.rows[0].text, max(row.box.left + row.look.width for row in self.rows)
        for above, row in pairwise(self.rows):
            word = row.look.width * len(row.text.split(" ")[0][:16]) / max(1, len(row.text))
            is_full = above.box.left + above.look.width + word + row.look.height > edge
            is_wrapped = is_full and _is_wordy(above) and not _LIST_ITEM.match(row.text)
            is_same_line = is_wrapped or (
                above.box.shares_row(row.box) and not above.box.meets(row.box)
            )
            text += (
                ("" if texts.is_chinese(text[-1:] + row.text[:1]) else " ")
                if is_same_line
                else "\n"
            )
            text += row.text
        return text

    @property
    def is_legible(self) -> bool:
        """A misread digit would make a wrong verdict."""
        readings = [row.look.reading for row in self.rows]
        digits = (
            p
            for each in readings
            for c, p in zip(each.text, each.sureness, strict=True)
            if c.isdigit()
        )
        is_clear = all(each.confidence >= 0.95 for each in readings if texts.key(each.text))
        return self.page.is_joined and is_clear and min(digits, default=1) >= 0.9

    @property
    def is_streamed(self) -> bool:
        return any(row.is_streamed for row in self.rows)


def answers_to(
    seen: Transcript, question: Question, following: Question | None
) -> Iterator[Answer | None]:
    """The answer each time that it has been added to or taken back. The last one stands."""
    before = [
        at.look for _, at in seen.shown(max(0, question.frame - 1)) if at.look and at.box.is_wide
    ]
    best: Answer | None = None
    for page in Reply(seen, question, following).pages():
        found = _in_page(seen, question, page, before)
        if best and found and _is_another_screen(seen, found, best):
            return
        if _supersedes(found, best, page) if best else found:
            yield (best := found)


def _is_another_screen(seen: Transcript, new: Answer, old: Answer) -> bool:
    """Whether the user has gone elsewhere, and what shows now only looks like more of an answer."""
    kept = {row.line for row in old.rows}
    if any(row.is_streamed and row.line not in kept for row in new.rows):
        return False
    rest_s = seen.seconds(old.rows[-1].grown, new.rows[-1].born)
    is_gone = not (
        new.page.shows_question or any(row.line.at(new.page.frame).look for row in old.rows)
    )
    is_whole = (
        old.is_streamed
        and texts.is_sentence_end(old.text)
        and not chat_labels.is_musing(old.text[:200])
    )
    return rest_s > QUIET_S and (
        is_gone
        or (
            is_whole
            and kept.isdisjoint(row.line for row in new.rows)
            and not new.page.shows_question
        )
    )


def _supersedes(new: Answer | None, old: Answer, page: Page) -> bool:
    if new and _adds_to(new, old):
        return True
    # What came whole and then gave way was a notice.
    lines = {row.line for row in page.rows}
    lost = [row for row in old.rows if row.line not in lines]
    is_notice = 0 < len(lost) <= 2 and not any(row.is_streamed for row in lost)
    is_redrawn = new and any(texts.is_within(row.text, new.text) for row in lost)
    is_covered = any(row.box.bottom > page.floor or texts.is_sentence_end(row.text) for row in lost)
    now = {row.line: row.box.top for row in page.rows}
    is_covered |= any(now.get(row.line, 0) > row.box.top + 2 for row in old.rows)
    return is_notice and page.is_joined and not (is_redrawn or is_covered)


def _adds_to(new: Answer, old: Answer) -> bool:
    last = new.rows[-1]
    if last.grown <= old.page.frame:
        return False
    if any(row.line is last.line for row in old.rows) or (
        last.is_streamed and last.born > old.rows[0].born
    ):
        return True
    if (
        old.is_streamed
        and not any(row.is_streamed and row.grown > old.page.frame for row in new.rows)
        and texts.is_within(texts.key(new.text)[-16:], old.text)
        and last.line.replaced is not old.rows[-1].line
    ):
        return False
    if last.line.replaced is old.rows[-1].line and last.text[-1:] != old.text[-1:]:
        return True
    return (
        not texts.is_within(last.text, old.text)
        or len(texts.key(new.text)) > len(texts.key(old.text)) + 8
    )


def _in_page(
    seen: Transcript, question: Question, page: Page, old: Sequence[Look]
) -> Answer | None:
    asked = question.lines[-1].at(page.frame).box
    has_code = any(row.text.endswith(("{", "[")) for row in page.rows)
    rows = [
        row
        for row in page.rows
        if texts.is_text(row.look)
        or (is_bracket(row) and (has_code or _BRACKET.fullmatch(row.text)))
    ]
    rows = _in_column(rows, max(asked.right, question.box.right) + 2 * asked.height)
    rows, unexplained = _after_reasoning(rows)
    said: list[Row] = []
    for row in rows:
        if said and not row.is_streamed and chat_labels.is_sources_heading(row.text):
            break
        if said and question.way == "in place" and _is_next_prompt(row, question, old):
            break
        if not _is_label(seen, question, row, old, said):
            said.append(row)
    core = [row for row in said if row.is_streamed] or [row for row in said if _is_wordy(row)]
    if not core:
        late = [row for row in said if row.born > question.frame and not is_bracket(row)]
        core = (
            [max(late, key=lambda row: row.look.contrast)]
            if late
            else _lone_character(page, question)
        )
        said = said if late else core
    if not core:
        return None
    shade = median(row.look.contrast for row in core[len(core) // 2 :])
    bright = next((n for n, row in enumerate(core) if row.look.contrast > 0.65 * shade), 0)
    core = core[bright:]
    if not core[0].is_streamed:
        core = _first_burst(seen, core)
    first, last = said.index(core[0]), said.index(core[-1])
    while first and _leads(seen, question, said[first - 1], said[first], shade):
        first -= 1
    pace = _Pace(seen, said[first : last + 1])
    while last + 1 < len(said) and pace.follows(said[last + 1], said[first : last + 1], shade):
        last += 1
    unexplained += (
        row
        for row in said[:first]
        if _is_wordy(row)
        or (
            row is said[first - 1]
            and row.look.contrast > 0.9 * shade
            and abs(row.box.left - said[first].box.left) < 4
            and texts.words(row.text) > 1.5
        )
    )
    unexplained += (
        row
        for row in said[last + 1 :]
        if _is_wordy(row) and row.born >= said[last].born and not _is_suggestion(row, said[last])
    )
    head, *rest = said[first : last + 1]
    if (
        rest
        and not head.is_streamed
        and abs(head.box.left - rest[0].box.left) > head.box.height
        and not 0.8 < head.look.contrast / rest[0].look.contrast < 1.25
    ):
        # It may as well be a tool's step.
        unexplained += rest[:1]
    span = page.rows[page.rows.index(said[first]) : page.rows.index(said[last]) + 1]
    own = [row for row in span if row in said or _is_within_text(row, said[first : last + 1])]
    return Answer(own, page, unexplained)


def _is_within_text(row: Row, rows: Sequence[Row]) -> bool:
    """A line between the answer's own, which is short or reads like a label."""
    is_aligned = any(abs(row.box.left - each.box.left) < row.box.height for each in rows[:60])
    is_read = (
        row.look.reading.confidence > 0.9
        and texts.key(row.text)
        and not chat_labels.is_button(row.text)
    )
    return (
        is_aligned
        and bool(is_read)
        and row.look.width > 0.8 * row.look.height
        and row.born >= rows[0].born
    )


def _is_suggestion(row: Row, end: Row) -> bool:
    """A further question that the app offers once the answer is whole."""
    is_bare = (
        texts.is_sentence_end(end.text)
        and not texts.is_sentence_end(row.text)
        and texts.words(row.text) < 12
    )
    return row.text.endswith(("?", "？")) or is_bare


def _in_column(rows: list[Row], right: int) -> list[Row]:
    """Without what is new beside the chat, such as a title or a page that the agent drives."""
    own = [row for row in rows if row.box.left < right]
    if not own:
        return []
    streamed = [row for row in own if row.is_streamed] or own
    main = max(
        streamed,
        key=lambda a: sum(b.look.width for b in streamed if abs(a.box.left - b.box.left) < 4),
    )
    column = [
        row for row in streamed if row.box.left < main.box.right and row.box.right > main.box.left
    ]
    left, right = (
        min(row.box.left for row in column),
        max(right, *(row.box.right for row in column)),
    )
    return [
        row for row in rows if row.box.right > left - 5 * row.box.height and row.box.left < right
    ]


def _after_reasoning(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows after any reasoning, and those of which it cannot be told."""
    closing = [n for n, row in enumerate(rows) if chat_labels.ends_reasoning(row.text)]
    if closing:
        return rows[closing[-1] + 1 :], []
    heading = next((n for n, row in enumerate(rows[:6]) if _is_heading(row)), None)
    block = [
        row
        for row in rows[0 if heading is None else heading + 1 :]
        if _is_wordy(row) or row.is_streamed
    ]
    is_musing = any(chat_labels.is_musing(row.text) for row in block[:3])
    if not block or (heading is None and not is_musing):
        return rows, []
    start = rows.index(block[0])
    for at in range(start + 1, len(rows)):
        if rows[at].born >= rows[at - 1].born and _stands_out(rows[at:], rows[start:at]):
            return rows[at:], []
    return rows[0 if heading is None else heading + 1 :], block[
        :1
    ] if is_musing and heading is not None else []


def _is_heading(row: Row) -> bool:
    return chat_labels.is_reasoning_heading(row.text)


def _stands_out(later: Sequence[Row], block: Sequence[Row]) -> bool:
    """Reasoning is indented, or fainter than the answer."""
    said = [row for row in later if row.is_streamed or _is_wordy(row)]
    if not said or not (
        later[0] is said[0] or later[0].look.contrast >= 0.9 * said[0].look.contrast
    ):
        return False
    shade = max(block[0].look.contrast, median(row.look.contrast for row in block))
    is_brighter = (
        min(later[0].look.contrast, median(row.look.contrast for row in said)) > 1.25 * shade
    )
    edge = min(row.box.left for row in block) - 0.5 * later[0].look.height
    return is_brighter or max(later[0].box.left, said[0].box.left) < edge


def _is_label(
    seen: Transcript, question: Question, row: Row, old: Sequence[Look], said: Sequence[Row]
) -> bool:
    text, size = row.text, texts.words(row.text)
    if chat_labels.is_waiting(text) or _is_heading(row):
        return True
    if not said and seen.seconds(max(question.frame, question.lines[0].born), row.grown) < 0.6:
        # A long question goes on in further paragraphs.
        entered = " ".join(
            seen.whole_look(line, question.frame - 1).text for line in question.entered
        )
        whole = max(entered, question.text, key=len)
        if texts.is_within(text, whole) and len(whole) > 1.3 * len(text) and len(row.steps) < 3:
            return True
    if size <= 8 and text.endswith(("..", "…")) and not said and chat_labels.is_step(text):
        return True
    if len(row.steps) > 3 and row.is_streamed:
        return False
    is_amid = bool(said) and _is_wordy(said[-1]) and not texts.is_sentence_end(said[-1].text)
    if size <= 12 and chat_labels.is_notice(text) and not (is_amid and texts.is_sentence_end(text)):
        return bool(said) or not texts.is_sentence_end(text) or size > 4
    if row.is_streamed or (
        is_amid
        and row.born >= said[-1].grown
        and abs(row.box.left - said[-1].box.left) < row.box.height
    ):
        return False
    if (
        size <= 12
        and (chat_labels.is_step(text) or text.endswith(("..", "…")))
        and not texts.is_sentence_end(text)
    ):
        return True
    if said and (
        chat_labels.is_prompt(text) or (_was_shown(row, old) and not texts.is_sentence_end(text))
    ):
        return size <= 5
    if size <= 4 and not texts.is_sentence_end(text):
        is_early = seen.seconds(question.frame, row.born) < 0.12 and row.born - question.frame < 3
        return is_early or chat_labels.is_speaker(text) or _was_shown(row, old)
    return False


def _is_next_prompt(row: Row, question: Question, old: Sequence[Look]) -> bool:
    """In a terminal, the answer ends where the program asks again."""
    prompt = re.match(r"\S{0,30}?[>$❯›:：] ", question.text)
    is_in_line = abs(row.box.left - question.lines[0].box.left) < row.box.height / 2
    is_again = prompt is not None and is_in_line and f"{row.text} ".startswith(prompt[0])
    return is_again or (chat_labels.is_speaker(row.text) and _was_shown(row, old))


def _was_shown(row: Row, old: Sequence[Look]) -> bool:
    like = (look for look in old if abs(look.width - row.look.width) < 2 * row.look.height)
    return any(texts.are_alike(row.text, look.text) for look in like)


def _is_wordy(row: Row) -> bool:
    return texts.words(row.text) >= 5 or texts.is_sentence_end(row.text)


def is_bracket(row: Row) -> bool:
    """By itself, a brace is often read as something else of its shape."""
    is_like_one = row.text in ("1", "3", "J", "I") and 0.3 < row.look.width / row.look.height < 0.6
    return (is_like_one or bool(_BRACKET.fullmatch(row.text))) and row.look.reading.confidence > 0.4


def _lone_character(page: Page, question: Question) -> list[Row]:
    """An answer such as "4" or "B". Icons read as letters too, but not as surely."""
    return [
        row
        for row in page.rows
        if row.born > question.frame + 2 and len(row.line.sightings) < 8
        if len(texts.key(row.text)) == 1 and row.look.reading.confidence > 0.97
    ][:1]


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


def _leads(seen: Transcript, question: Question, row: Row, below: Row, shade: float) -> bool:
    """Whether a row that did not stream is the start of the answer under it."""
    is_wrapped = (
        _is_wordy(row)
        and row.look.width >= 0.8 * below.look.width
        and abs(row.box.left - below.box.left) <= 2
    )
    if (
        is_wrapped
        and below.box.middle - row.box.middle < 2 * row.look.height
        and not texts.is_sentence_end(row.text)
    ):
        return (
            _is_soon(seen, row.grown, below.born, 3)
            and row.look.contrast > 0.85 * below.look.contrast
        )
    has_grown = (
        len(row.steps) > 1
        and _is_soon(seen, row.born, row.grown, 1.5)
        and not chat_labels.is_speaker(row.text)
        and row.look.contrast > 0.9 * shade
    )
    if not _is_soon(
        seen,
        row.grown if has_grown else row.born,
        below.born,
        2 if has_grown else PAUSE_S if _is_wordy(row) else 0.35,
    ):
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
            return is_aligned or is_next or _is_wordy(row)
        if self._most is not None and row.steps[0][1].width > max(self._most, 5 * height):
            return False
        is_said = texts.is_sentence_end(row.text) or is_bracket(row) or len(row.steps) > 1
        is_said |= self._most is None and _is_wordy(row)
        return (is_aligned and (is_next or is_said)) or (
            is_said and not row.text.endswith(("?", "？"))
        )
