"""The answer to a question, each time that the screen comes to rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from steelyard.transforms import chat_labels
from steelyard.video import answer_extent, row_kinds, texts
from steelyard.video.lines import Look, Transcript
from steelyard.video.pages import Page, Row
from steelyard.video.questions import Question
from steelyard.video.replies import QUIET_S, Reply
from steelyard.video.row_kinds import is_wordy

_LIST_ITEM = re.compile(r"[•●·*-]|\d{1,2}[.)、]")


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
            is_wrapped = is_full and is_wordy(above) and not _LIST_ITEM.match(row.text)
            is_same_line = is_wrapped or (
                above.box.shares_row(row.box) and not above.box.meets(row.box)
            )
            space = "" if texts.is_chinese(text[-1:] + row.text[:1]) else " "
            text += (space if is_same_line else "\n") + row.text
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
    is_other = is_whole and kept.isdisjoint(row.line for row in new.rows)
    return rest_s > QUIET_S and (is_gone or (is_other and not new.page.shows_question))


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
    right = max(asked.right, question.box.right) + 2 * asked.height
    rows, unexplained = row_kinds.after_reasoning(_in_column(row_kinds.legible(page.rows), right))
    said = _without_labels(seen, question, rows, old)
    if not (core := answer_extent.surest(said, question)):
        said = core = _lone_character(page, question)
    if not core:
        return None
    first, last = answer_extent.extent(seen, said, core)
    unexplained += _left_in_doubt(said, first, last, answer_extent.shade_of(core))
    span = page.rows[page.rows.index(said[first]) : page.rows.index(said[last]) + 1]
    within = said[first : last + 1]
    own = [row for row in span if row in said or row_kinds.is_within_text(row, within)]
    return Answer(own, page, unexplained)


def _without_labels(
    seen: Transcript, question: Question, rows: Sequence[Row], old: Sequence[Look]
) -> list[Row]:
    said: list[Row] = []
    for row in rows:
        if said and not row.is_streamed and chat_labels.is_sources_heading(row.text):
            break
        if said and question.way == "in place" and row_kinds.is_next_prompt(row, question, old):
            break
        if not row_kinds.is_label(seen, question, row, old, said):
            said.append(row)
    return said


def _left_in_doubt(said: Sequence[Row], first: int, last: int, shade: float) -> Iterator[Row]:
    """Rows that would move an event, if the answer's ends were not where they seem to be."""
    head, end = said[first], said[last]
    for row in said[:first]:
        is_alike = row.look.contrast > 0.9 * shade and abs(row.box.left - head.box.left) < 4
        if is_wordy(row) or (row is said[first - 1] and is_alike and texts.words(row.text) > 1.5):
            yield row
    for row in said[last + 1 :]:
        if is_wordy(row) and row.born >= end.born and not row_kinds.is_suggestion(row, end):
            yield row
    if last > first and not head.is_streamed:
        second = said[first + 1]
        is_indented = abs(head.box.left - second.box.left) > head.box.height
        if is_indented and not 0.8 < head.look.contrast / second.look.contrast < 1.25:
            # The first may as well be a tool's step.
            yield second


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


def _lone_character(page: Page, question: Question) -> list[Row]:
    """An answer such as "4" or "B". Icons read as letters too, but not as surely."""
    return [
        row
        for row in page.rows
        if row.born > question.frame + 2 and len(row.line.sightings) < 8
        if len(texts.key(row.text)) == 1 and row.look.reading.confidence > 0.97
    ][:1]
