"""Questions that appear in the conversation, and where their words were just before."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from steelyard.transforms import chat_labels
from steelyard.video import layout, texts
from steelyard.video.lines import Line, Transcript
from steelyard.video.passages import RESEMBLING, SAME, Passage, passages
from steelyard.video.questions import Question
from steelyard.video.sending import Sending


def echoes(seen: Transcript, known: Sequence[str]) -> list[Question]:
    """All that appeared and may be a question. `known` ones may have any wording."""
    found = list[Question]()
    copies: dict[Line | None, list[Question]] = defaultdict(list)
    for passage in passages(seen, known):
        if question := _question(passage, known):
            (copies[question.source] if question.way == "box" else found).append(question)
    return found + [
        min(its, key=partial(_rank_of_copy, seen, its[0].lines[0].born)) for its in copies.values()
    ]


def _rank_of_copy(seen: Transcript, first: int, question: Question) -> tuple[int, ...]:
    """A question may also become the title of a tab above, or of a chat in a side bar."""
    assert question.source
    line, entered = question.lines[0], question.source.at(question.frame - 1).box
    is_late = seen.seconds(first, line.born) > 0.5
    written = " ".join(seen.whole_look(each, question.frame - 1).text for each in question.entered)
    misfit = -round(8 * texts.likeness(question.text, written))
    return (
        line.box.right < entered.left,
        is_late,
        -round(question.evidence),
        misfit,
        line.born if is_late else -line.box.top,
    )


def _question(passage: Passage, known: Sequence[str]) -> Question | None:
    lines, near = passage.lines, list(passage.lately())
    is_odd = len(lines[0].growth()) > 2 or layout.is_busy(passage.seen, lines)
    # Reading is the costly part, and is spared wherever the pixels can tell.
    lately = [line for line in near if len(passage.around(line)) <= len(lines) + 4]
    if is_odd:
        lately = [line for line in lately if passage.may_be_a_box(line)]
    if (is_odd or not lines[0].extent.is_wide) and not (known or lately):
        return None
    is_known = any(texts.shows(passage.text, each) for each in known)
    is_read = any(texts.is_text(passage.look(line), least=1) for line in lines)
    if not is_known and (not is_read or _is_the_apps_own(passage.text)):
        return None
    sources = {line: like for line in lately if (like := passage.likeness(line)) >= RESEMBLING}
    found = (Sending(passage, line, likeness).question() for line, likeness in sources.items())
    if best := max(filter(None, found), key=lambda q: (q.evidence, q.frame), default=None):
        return _after_last_showing(passage, best, sources)
    is_odd |= chat_labels.is_step(passage.text) or len(texts.key(passage.text)) < 2
    is_odd |= min(passage.look(line).reading.confidence for line in lines) < 0.65
    twins = (passage.is_twin(line) and passage.likeness(line) >= SAME for line in near)
    if not is_known and (is_odd or any(twins)):
        return None
    return Question(passage.born, "unseen", lines, passage.text, lines[0].box, passage.wording)


def _after_last_showing(
    passage: Passage, question: Question, sources: dict[Line, float]
) -> Question:
    """The text may have stayed in its box as a line that was drawn anew."""
    for line, likeness in sources.items() if question.way == "box" else ():
        is_there = line.box.grown(0, line.box.height).meets(question.box)
        is_heir = is_there and abs(line.born - question.frame) <= 2 and line is not question.source
        if is_heir and question.frame < passage.born and likeness >= SAME:
            frame, entered = passage.left(line), (*question.entered, line)
            question = replace(question, frame=frame, entered=entered, box=line.at(frame - 1).box)
    return question


def _is_the_apps_own(text: str) -> bool:
    is_stamp = chat_labels.is_notice(text) and not chat_labels.is_everyday(text)
    is_work = chat_labels.is_waiting(text) or chat_labels.is_reasoning_heading(text)
    return is_stamp or is_work or chat_labels.is_placeholder(text)
