"""What could not be verified of a turn. With any doubt, it goes to review."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from steelyard.transforms import chat_labels
from steelyard.video import input_box, layout, texts
from steelyard.video.answers import Answer
from steelyard.video.conversation import SURE, Exchange
from steelyard.video.lines import Line, Transcript
from steelyard.video.onsets import Onset
from steelyard.video.questions import Question

NEAR_S = 0.25
"""Text that came within this of an event cannot put it out by more."""
LONG_PAUSE_S = 2.5


def of_question(seen: Transcript, exchange: Exchange, *, is_first: bool) -> Iterator[str]:
    question = exchange.question
    if exchange.is_given:
        return
    if question.way == "unseen":
        yield "the question was not seen being sent"
    elif exchange.answer and exchange.worth < SURE:
        yield "little shows that a question was sent"
    if is_first and (line := _earlier_answer(seen, question)):
        text = seen.whole_look(line).text[:40]
        yield f'the text "{text}" came before it, and may be an earlier answer'


def _earlier_answer(seen: Transcript, question: Question) -> Line | None:
    """A turn that was missed would pass the second off as the first."""
    own, sent = {*question.lines, *question.entered}, question.begun
    above = [
        line
        for line, at in seen.shown(sent - 1)
        if line.born
        and line not in own
        and at.box.top < question.lines[0].box.top + seen.size[1] // 2
    ]
    for line in seen.born_in(1, sent):
        if (
            line in own
            or _is_under_box(line, question)
            or not _is_sentence(seen, line)
            or layout.was_scrolling(seen, line.born)
        ):
            continue
        if _was_seen_before(seen, line) or not chat_labels.is_everyday(seen.whole_look(line).text):
            continue
        if _is_streamed(line, sent):
            has_run_on = line in above and layout.runs_on(seen, line, line.growth(sent)[-1][0])
            is_answer = has_run_on or not input_box.is_typed(seen, line, sent)
        else:
            # It came by itself, some time after a line above it that stands as the question does.
            is_alone = line in above and not layout.opens_a_page(seen, [line])
            is_answer = is_alone and any(_may_have_asked(seen, n, line, question) for n in above)
        if is_answer:
            return line
    return None


def _may_have_asked(seen: Transcript, line: Line, reply: Line, question: Question) -> bool:
    _, there, look = line.at(reply.born)
    box, asked = line.box, question.lines[0].box
    is_alike = box.edge_gap(asked) < asked.height
    return (
        look is not None
        and there.top < reply.box.top
        and is_alike
        and abs(box.left - reply.box.left) > asked.height
        and seen.seconds(line.born, reply.born) > 0.2
        and texts.is_text(seen.whole_look(line), least=1)
    )


def _was_seen_before(seen: Transcript, line: Line) -> bool:
    look = seen.whole_look(line)
    old = (
        each
        for each in seen.born_in(0, line.born)
        if abs(each.extent.width - look.width) < 0.1 * look.width
    )
    return any(texts.are_alike(seen.whole_look(each).text, look.text) for each in old)


def _is_under_box(line: Line, question: Question | None) -> bool:
    """A keyboard's suggestions grow as a question is typed."""
    if not (question and question.way == "box" and question.source):
        return False
    return (
        line.born >= question.source.born - 2
        and line.box.top > question.source.at(line.born).box.top
    )


def _is_streamed(line: Line, until: int) -> bool:
    steps = line.growth(until)
    is_sliding = abs(line.at(steps[-1][0]).box.left - line.box.left) > line.box.height
    return (
        len(steps) >= 3
        and steps[-1][1].right - steps[0][1].right > 5 * line.box.height
        and not is_sliding
    )


def _is_sentence(seen: Transcript, line: Line) -> bool:
    look = seen.whole_look(line)
    if look.width < 6 * look.height or (line.gone and seen.seconds(line.born, line.gone) < 0.5):
        return False
    is_label = chat_labels.is_placeholder(look.text) or chat_labels.is_notice(look.text)
    return (
        texts.is_text(look)
        and texts.words(look.text) >= 3.5
        and len(set(look.text)) > 5
        and not is_label
    )


def of_answer(
    seen: Transcript, exchange: Exchange, answer: Answer, first: Onset, last: Onset
) -> Iterator[str]:
    if not first.is_verified:
        yield "the answer's first characters could not be read where they first show"
    if not last.is_verified:
        yield "the answer's last characters could not be read where they first show"
    if answer.is_as_given:
        return
    end = exchange.following.begun if exchange.following else seen.last
    if text := _unexplained(seen, exchange, answer, first.frame, last.frame, end):
        yield f'the text "{text[:40]}" may be part of the answer'
    if _has_a_break(seen, answer, last.frame):
        yield "the text paused, and may be more than one message"
    if (
        answer.is_streamed
        and seen.seconds(last.frame, end) < 0.5
        and not texts.is_sentence_end(answer.text)
    ):
        yield "the answer may have gone on after the recording or the turn ended"
    if first.frame == exchange.question.frame:
        yield "the answer showed together with the question"


def _unexplained(
    seen: Transcript, exchange: Exchange, answer: Answer, first: int, last: int, end: int
) -> str | None:
    """New text that is of no known kind, and would move an event if it were the answer's."""
    for row in answer.unexplained:
        is_second = row in answer.rows and seen.seconds(first, row.born) > NEAR_S
        if is_second:
            return answer.rows[0].text
        if seen.seconds(row.born, first) > NEAR_S or seen.seconds(last, row.grown) > NEAR_S:
            return row.text
    question, following = exchange.question, exchange.following
    others = {
        *question.lines,
        *(row.line for row in answer.rows),
        *(following.entered if following else ()),
    }
    born = [
        line
        for line in seen.born_in(question.frame, end)
        if line not in others and not _is_under_box(line, following)
    ]
    written = [line for line in born if _is_streamed(line, end) and _is_sentence(seen, line)]
    early = [line for line in written if seen.seconds(line.born, first) > NEAR_S]
    if early:
        said = [
            seen.whole_look(line).text
            for line in born
            if line.born < first + 3 and line.box.is_wide
        ]
        is_reasoning = any(
            chat_labels.is_musing(text) or chat_labels.is_reasoning_heading(text) for text in said
        )
        steps = [line for line in early if not chat_labels.is_step(seen.whole_look(line).text)]
        if steps and not is_reasoning:
            return seen.whole_look(steps[0]).text
    for line in written:
        is_late = seen.seconds(last, line.growth(end)[-1][0]) > NEAR_S
        is_in_column = any(
            abs(line.box.left - row.box.left) < 3 * line.box.height for row in answer.rows
        )
        is_entered = (
            input_box.is_typed(seen, line)
            and seen.seconds(last, line.born) > 0.3
            and not layout.runs_on(seen, line, line.growth()[-1][0])
        )
        if (
            is_late
            and is_in_column
            and not is_entered
            and not input_box.filled_a_box(seen, line)
            and line.box.top < answer.page.floor - line.box.height
        ):
            return seen.whole_look(line).text
    return None


def _has_a_break(seen: Transcript, answer: Answer, last: int) -> bool:
    """A long pause, or a shorter one before a line that came whole, as a next question would."""
    frames = sorted({frame for row in answer.rows for frame, _ in row.steps if frame <= last})
    gaps = {later: seen.seconds(earlier, later) for earlier, later in pairwise(frames)}
    if max(gaps.values(), default=0) > LONG_PAUSE_S:
        return True
    usual = median([*gaps.values(), 0])
    for above, row in pairwise(answer.rows):
        is_apart = row.box.top - above.box.bottom > 2 * row.box.height or not row.is_streamed
        if (
            gaps.get(row.born, 0) > max(0.7, 5 * usual)
            and is_apart
            and texts.is_sentence_end(above.text)
        ):
            return True
    return False
