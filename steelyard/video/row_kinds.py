"""What a row under the question is: a sentence, a label, reasoning, a prompt or a suggestion."""

import re
from collections.abc import Sequence
from statistics import median

from steelyard.transforms import chat_labels
from steelyard.video import texts
from steelyard.video.lines import Look, Transcript
from steelyard.video.pages import Row
from steelyard.video.questions import Question

_BRACKET = re.compile(r"[{}\[\]()]{1,3}[;,]?")


def is_wordy(row: Row) -> bool:
    return texts.words(row.text) >= 5 or texts.is_sentence_end(row.text)


def is_bracket(row: Row) -> bool:
    """By itself, a brace is often read as something else of its shape."""
    is_like_one = row.text in ("1", "3", "J", "I") and 0.3 < row.look.width / row.look.height < 0.6
    return (is_like_one or bool(_BRACKET.fullmatch(row.text))) and row.look.reading.confidence > 0.4


def legible(rows: Sequence[Row]) -> list[Row]:
    """Text, and the brackets of code."""
    has_code = any(row.text.endswith(("{", "[")) for row in rows)
    return [
        row
        for row in rows
        if texts.is_text(row.look)
        or (is_bracket(row) and (has_code or _BRACKET.fullmatch(row.text)))
    ]


def is_label(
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
    is_amid = bool(said) and is_wordy(said[-1]) and not texts.is_sentence_end(said[-1].text)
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


def is_next_prompt(row: Row, question: Question, old: Sequence[Look]) -> bool:
    """In a terminal, the answer ends where the program asks again."""
    prompt = re.match(r"\S{0,30}?[>$❯›:：] ", question.text)
    is_in_line = abs(row.box.left - question.lines[0].box.left) < row.box.height / 2
    is_again = prompt is not None and is_in_line and f"{row.text} ".startswith(prompt[0])
    return is_again or (chat_labels.is_speaker(row.text) and _was_shown(row, old))


def _was_shown(row: Row, old: Sequence[Look]) -> bool:
    like = (look for look in old if abs(look.width - row.look.width) < 2 * row.look.height)
    return any(texts.are_alike(row.text, look.text) for look in like)


def is_suggestion(row: Row, end: Row) -> bool:
    """A further question that the app offers once the answer is whole."""
    is_bare = (
        texts.is_sentence_end(end.text)
        and not texts.is_sentence_end(row.text)
        and texts.words(row.text) < 12
    )
    return row.text.endswith(("?", "？")) or is_bare


def is_within_text(row: Row, rows: Sequence[Row]) -> bool:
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


def after_reasoning(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows after any reasoning, and those of which it cannot be told."""
    closing = [n for n, row in enumerate(rows) if chat_labels.ends_reasoning(row.text)]
    if closing:
        return rows[closing[-1] + 1 :], []
    heading = next((n for n, row in enumerate(rows[:6]) if _is_heading(row)), None)
    block = [
        row
        for row in rows[0 if heading is None else heading + 1 :]
        if is_wordy(row) or row.is_streamed
    ]
    is_musing = any(chat_labels.is_musing(row.text) for row in block[:3])
    if not block or (heading is None and not is_musing):
        return rows, []
    start = rows.index(block[0])
    for at in range(start + 1, len(rows)):
        if rows[at].born >= rows[at - 1].born and _stands_out(rows[at:], rows[start:at]):
            return rows[at:], []
    if heading is None:
        return rows, []
    return rows[heading + 1 :], block[:1] if is_musing else []


def _is_heading(row: Row) -> bool:
    return chat_labels.is_reasoning_heading(row.text)


def _stands_out(later: Sequence[Row], block: Sequence[Row]) -> bool:
    """Reasoning is indented, or fainter than the answer."""
    said = [row for row in later if row.is_streamed or is_wordy(row)]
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
