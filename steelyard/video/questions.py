"""Finding the lines that may be questions, and the frame in which each was sent."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from statistics import median
from typing import Literal, get_args

from steelyard.transforms import chat_labels
from steelyard.video import texts
from steelyard.video.ink import Rect
from steelyard.video.lines import Line, Look, Transcript

ECHO_S = 30
"""Some apps empty the box at once, and show the question only with its answer."""
MOST_LINES = 12

Way = Literal["box", "suggestion", "in place", "unseen"]


@dataclass(frozen=True)
class Question:
    frame: int
    way: Way
    """It left an input box, or a suggestion was tapped, or it stayed where it was typed, as in a
    terminal, or it only appeared."""
    lines: tuple[Line, ...]
    """As the conversation shows it."""
    text: str
    box: Rect
    """Where its sending shows."""
    source: Line | None = None
    """What it was before it was sent."""
    evidence: float = 0
    """How much speaks for its having been sent, before any answer is looked for. From 0 to 7."""
    entered: tuple[Line, ...] = ()
    """All the lines of the input box."""
    placeholder: Line | None = None
    """What the box said once it was empty."""

    @property
    def begun(self) -> int:
        """When the turn before is over. In a terminal, that is as this one starts to be typed."""
        steps = self.lines[0].growth()
        return steps[min(1, len(steps) - 1)][0] if self.way == "in place" else self.frame


def candidates(seen: Transcript, known: Sequence[str] = ()) -> list[Question]:
    """All that may be questions, the likeliest first. `known` ones may have any wording."""
    found = list(filter(None, (_in_place(seen, line, known) for line in seen.lines)))
    copies = defaultdict(list)
    for question in _appearing(seen, known):
        (copies[question.source] if question.way == "box" else found).append(question)
    found += (min(its, key=partial(_rank_of_copy, seen, its[0].lines[0].born)) for its in copies.values())
    return sorted(found, key=lambda question: (-question.evidence, question.frame))


def _rank_of_copy(seen: Transcript, first: int, question: Question) -> tuple[int, ...]:
    """A question may also become the title of a tab above, or of a chat in a side bar."""
    assert question.source
    box, entered = question.lines[0].box, question.source.at(question.frame - 1).box
    is_late = seen.seconds(first, question.lines[0].born) > 0.5
    is_part = not texts.are_alike(question.text, seen.whole_look(question.source, question.frame - 1).text)
    return box.right < entered.left, is_late, is_part, question.lines[0].born if is_late else -box.top


def is_typed(seen: Transcript, line: Line, until: int | None = None) -> bool:
    """Whether it grew by about a character at a time. An answer may too."""
    steps = line.growth(until)
    if len(steps) < 3 or seen.seconds(steps[0][0], steps[-1][0]) < 0.1:
        return False
    gains = [b.right - a.right for (_, a), (_, b) in pairwise(steps)]
    # A slow recording shows several keys at once.
    frame_s = median(seen.seconds(frame - 1, frame) for frame, _ in steps[1:])
    if median(gains) > steps[-1][1].height * max(1.3, 16 * min(frame_s, 0.5)):
        return False
    # The pointer, passing by, also makes a line longer.
    first, last = (texts.key(look.text) for _, look in (steps[0], steps[-1]))
    return len(last) > len(first) + 1


def _appearing(seen: Transcript, known: Sequence[str]) -> Iterator[Question]:
    """Text that appeared all at once, and wherever the same words were just before."""
    taken: set[Line] = set()
    emptied = [line for line in seen.lines if line.gone and len(line.growth()) > 2]
    for line in seen.lines:
        if line.born == 0 or line in taken or not _came_whole(seen, line):
            continue
        lines = _passage(seen, line)
        taken.update(lines)
        if (len(lines) > MOST_LINES and not known) or not any(texts.is_text(_as_born(seen, each)) for each in lines):
            continue
        text, box = " ".join(_as_born(seen, each).text for each in lines), line.box
        is_known = any(texts.shows(text, each) for each in known)
        if _is_the_apps_own(text) and not is_known:
            continue
        lately = seen.alive_in(max(0, seen.after(line.born, -2) - 1), line.born - 1)
        since = seen.after(line.born, -ECHO_S)
        if len(texts.key(text)) > 5 or chat_labels.is_everyday(text):
            lately += (each for each in emptied if since < (each.gone or 0) < line.born and each not in lately)
        sources = [each for each in lately if _said_the_same(seen, each, lines, text)]
        found = [_from(seen, each, lines, text) for each in sources]
        if best := max(filter(None, found), key=lambda each: (each.evidence, each.frame), default=None):
            yield _after_last_showing(best, sources)
        elif is_known or not (sources or len(line.growth()) > 2 or chat_labels.is_step(text) or _is_busy(seen, lines)):
            yield Question(line.born, "unseen", lines, text, box, None, _by_wording(text))


def _is_the_apps_own(text: str) -> bool:
    is_stamp = chat_labels.is_notice(text) and not chat_labels.is_everyday(text)
    is_work = chat_labels.is_waiting(text) or chat_labels.is_reasoning_heading(text)
    return is_stamp or is_work or chat_labels.is_placeholder(text)


def _after_last_showing(question: Question, sources: list[Line]) -> Question:
    """The text may have stayed in its box as a line that was drawn anew."""
    echoed = question.lines[0].born
    for line in sorted(sources, key=lambda line: line.born) if question.way == "box" else ():
        if question.frame < echoed and abs(line.born - question.frame) <= 2 and line is not question.source:
            frame = min(line.gone or echoed, echoed)
            question = replace(question, frame=frame, entered=(*question.entered, line), box=line.at(frame - 1).box)
    return question


def _by_wording(text: str) -> float:
    return 1 if chat_labels.is_everyday(text) else 0


def _from(seen: Transcript, source: Line, lines: tuple[Line, ...], text: str) -> Question | None:
    """The question, if it came from this line and was not merely drawn again."""
    born, box = lines[0].born, lines[0].box
    left = min(source.gone or born, born)
    place = source.at(left - 1).box
    typed, was_box = is_typed(seen, source, left - 1), _was_empty_box(seen, source)
    placeholder, emptied = _placeholder_after(seen, source, born)
    is_in_line = abs(place.left - box.left) <= box.height
    is_twin = is_in_line and abs(place.width - box.width) <= 3 + box.width // 100
    is_near = is_in_line and abs(place.top - box.top) < 3 * box.height
    if not (typed or was_box) and (is_twin or is_near or _is_redrawn(seen, lines)) and not (emptied > 1 and not (is_near and is_twin) and not _is_busy(seen, lines)):
        return None
    # A box that grows as its text wraps moves the text, and sends nothing.
    if not emptied and abs(place.top - box.top) < 3 * box.height and runs_on(seen, lines[0], born):
        return None
    is_late = seen.seconds(left, born) > 1
    if is_late and not ((typed or was_box) and texts.is_within(seen.whole_look(source).text, text) and not _is_redrawn(seen, lines) and len(texts.key(text)) < 1.3 * len(texts.key(seen.whole_look(source).text)) + 40 * emptied):
        return None
    if is_near and not emptied and (len(lines) > 1 or not was_box and seen.seconds(source.growth()[-1][0], born) < 0.15):
        return None
    evidence = _by_wording(text) + 2.5 * typed + was_box + emptied - (seen.seconds(left, born) > 3)
    is_sure = typed or was_box or emptied > 1
    evidence -= 1.5 * (not is_sure and _is_busy(seen, lines))
    if is_sure or _was_pasted(seen, source, born):
        entered = _paragraph(seen, source, left - 1, lambda each: texts.is_text(seen.whole_look(each, left - 1)))
        written = " ".join(seen.whole_look(each, left - 1).text for each in entered)
        own = [n for n, each in enumerate(lines) if texts.is_within(_as_born(seen, each).text, written)]
        if own and len(own) < len(lines):
            # A name above it, or a sign of work under it, came with it.
            lines = lines[: own[-1] + 1]
            lines = lines[texts.words(_as_born(seen, lines[0]).text) < 3 and own[0] > 0 :]
            text = " ".join(_as_born(seen, each).text for each in lines)
        shown = place if left == source.gone else box
        return Question(left, "box", lines, text, shown, source, evidence + (0.5 if typed else 1.5), entered, placeholder)
    is_fresh = seen.seconds(source.born, left) < 0.3
    offered = seen.whole_look(source, left - 1).text
    is_same = texts.are_alike(offered, text) or texts.starts(offered, text) or texts.ends(offered, text)
    if is_fresh or not is_same or len(lines[0].growth()) > 2 or not (_by_wording(text) or texts.words(text) >= 2):
        return None
    has_gone = source.gone is not None and seen.seconds(born, source.gone) < 1.5
    return Question(born, "suggestion", lines, text, box, source, evidence + (_by_wording(text) + has_gone) / 2)


def _came_whole(seen: Transcript, line: Line) -> bool:
    box = line.box
    stays = line.gone is None or seen.seconds(line.born, line.gone) >= 0.2
    steps = line.growth(seen.after(line.born, 1))
    gained = steps[-1][1].right - steps[0][1].right
    return stays and box.width >= 0.8 * box.height and (gained < (2.5 * box.height if len(steps) > 2 else max(box.width, 2.5 * box.height)) or (len(steps) < 4 and seen.seconds(line.born, steps[-1][0]) < 0.09))


def _as_born(seen: Transcript, line: Line) -> Look:
    return seen.whole_look(line, seen.after(line.born, 1))


def _said_the_same(seen: Transcript, source: Line, echo: tuple[Line, ...], said: str) -> bool:
    """A box may show only part of a question, and the conversation may put a name before it."""
    born = echo[0].born
    until = min(source.gone or born, born) - 1
    _, place, last = source.at(until)
    if source in echo or not last or place.width < 0.8 * place.height:
        return False
    boxes = [line.box for line in echo]
    if not 0.25 < place.width / max(box.width for box in boxes) < 3 * len(echo) + 2:
        return False
    names = (said.partition(mark)[2] for mark in ":：>")
    versions = [said, *names, *(_as_born(seen, line).text for line in echo[1:2])]
    for look in dict.fromkeys((last, seen.whole_look(source, until))):
        size, whole = len(texts.key(look.text)), len(texts.key(said))
        if size >= 2 and any(texts.are_alike(look.text, each) for each in versions):
            return True
        if size >= 8 and size >= min(20, 0.3 * whole) and texts.is_within(look.text, said):
            return True
        if whole >= 2 and size <= whole + 6 and texts.is_within(said, look.text) and look.reading.confidence > 0.7:
            return True
    return False


def _words_before(seen: Transcript, source: Line) -> Look | None:
    """What stood in the line's place before it. An input method may have gone between."""
    box, start = source.box, seen.after(source.born, -5)
    for other in reversed(seen.alive_in(start, max(0, source.born - 1))):
        there = other.at(source.born).box
        is_there = abs(there.middle - box.middle) < 2.2 * there.height and abs(there.left - box.left) < 3 * there.height
        has_gone = other.born < source.born and other.at(source.born + 1).look is None
        if is_there and has_gone and len(other.growth()) < 3:
            look = seen.whole_look(other)
            if look.width > 2 * look.height and (other.born == 0 or seen.seconds(other.born, other.gone or source.born) > 0.3):
                return look
    return None


def _was_empty_box(seen: Transcript, source: Line) -> bool:
    """Whether the line took the place of an input box's own words."""
    was = _words_before(seen, source)
    if was is None or texts.are_alike(was.text, seen.whole_look(source).text):
        return False
    return chat_labels.is_placeholder(was.text)


def _placeholder_after(seen: Transcript, source: Line, echoed: int) -> tuple[Line | None, float]:
    """The box's own words that showed when the line went, and how surely they are that."""
    if source.gone is None or seen.seconds(echoed, source.gone) > 1.5:
        return None, 0
    _, box, own = source.at(source.gone - 1)
    was = _words_before(seen, source)
    best: tuple[Line | None, float] = None, 0
    for frame in sorted({source.gone, seen.after(source.gone, 0.4)}):
        for other, (_, there, look) in seen.shown(frame):
            is_under = abs(there.left - box.left) < 3 * box.height and there.is_wide
            if not (own and look and is_under and other.at(source.gone - 2).look is None and len(other.growth(frame)) < 3):
                continue
            is_back = was is not None and texts.are_alike(was.text, look.text)
            if is_back or chat_labels.is_placeholder(look.text):
                return other, 2
            if there.shares_row(box) and look.contrast < 0.72 * own.contrast and not chat_labels.is_waiting(look.text):
                best = other, 1.0
    return best


def _was_pasted(seen: Transcript, source: Line, echoed: int) -> bool:
    """Whether it came by itself, and went as its copy came."""
    born = seen.born_in(source.born, source.born + 1)
    is_alone = sum(each.box.width > 5 * each.box.height for each in born) <= 3
    return source.born > 0 and is_alone and source.gone is not None and seen.seconds(source.born, source.gone) > 0.25 and abs(seen.seconds(source.gone, echoed)) < 1.5


def _is_busy(seen: Transcript, lines: tuple[Line, ...]) -> bool:
    """Whether the screen was scrolling, or being written on above them, as the lines came."""
    born, own = lines[0].born, lines[0].box
    since, fresh = seen.after(born, -0.3), 0
    for line, (_, box, _) in seen.shown(born):
        if box.middle < own.top and box.width > 12 * own.height and box.height > own.height / 2 and line not in lines:
            steps = line.growth(born)
            fresh += 2 if len(steps) > 2 and steps[-1][0] >= since else line.born == born
    return fresh > 1 or was_scrolling(seen, born)


def was_scrolling(seen: Transcript, frame: int) -> bool:
    """What comes into view then was most likely there before."""
    before = max(0, min(frame - 2, seen.after(frame, -0.25)))
    moved = (
        line
        for line, at in seen.shown(frame - 1)
        if at.box.is_wide and line.born <= before and abs(line.at(before).box.middle - at.box.middle) > at.box.height / 2
    )
    return len(list(moved)) > 2


def _is_redrawn(seen: Transcript, lines: tuple[Line, ...]) -> bool:
    """Whether other lines, too, went and came back at that moment."""
    born = lines[0].born
    gone = [each.at(born - 1).box for each in seen.alive_in(born - 1, born - 1) if each.gone == born]
    new = [each.box for each in seen.born_in(born, born + 1) if each not in lines]
    wide = (box for box in new if box.width > 5 * box.height)
    return sum(any(abs(box.width - old.width) <= 2 + box.width // 80 for old in gone) for box in wide) > 1


def _passage(seen: Transcript, line: Line) -> tuple[Line, ...]:
    """The lines that were born with this one, in its paragraph."""
    frame = min(seen.after(line.born, 0.2), (line.gone or seen.last + 1) - 1)
    return _paragraph(seen, line, frame, lambda each: abs(seen.seconds(line.born, each.born)) <= 0.1 and _came_whole(seen, each))


def _paragraph(seen: Transcript, line: Line, frame: int, belongs: Callable[[Line], bool]) -> tuple[Line, ...]:
    """Lines of its shade that stand close above each other."""
    _, box, look = line.at(frame)
    if look is None:
        return (line,)
    near = [
        (each, at.box.middle)
        for each, at in seen.shown(frame)
        if each is line
        or (
            at.look
            and at.box.width >= 0.8 * at.box.height
            and 0.7 < at.look.contrast / look.contrast < 1.4
            and min(abs(at.box.left - box.left), abs(at.box.right - box.right)) <= 0.6 * box.height
            and belongs(each)
        )
    ]
    first = last = [each for each, _ in near].index(line)
    pitch = 2.1 * max(box.height, 6)
    while first and near[first][1] - near[first - 1][1] < pitch:
        first -= 1
    while last + 1 < len(near) and near[last + 1][1] - near[last][1] < pitch:
        last += 1
    return tuple(each for each, _ in near[first : last + 1])


def _in_place(seen: Transcript, line: Line, known: Sequence[str]) -> Question | None:
    """Text that was typed, and stayed where it was while something began under it."""
    steps = line.growth()
    is_known = line.born > 0 and any(texts.shows(steps[-1][1].text, each) for each in known)
    if len(steps) < 2 and not (is_known or _is_at_prompt(seen, line)):
        return None
    look = seen.whole_look(line)
    written = next(frame for each, frame in line.looks().items() if each.right >= look.right - 1)
    # The caret may stand in for the last character.
    for frame, each in steps:
        if each.right <= look.right + 1.5 * look.height and 0 < seen.seconds(written, frame) < 0.4:
            written = frame
    sent = _first_stir(seen, line, written)
    if not sent or (line.gone and seen.seconds(sent[0], line.gone) < 0.3) or runs_on(seen, line, written):
        return None
    is_short = len(steps) <= 3 and look.width < 5 * look.height
    typed, prompted = is_typed(seen, line, written), _is_at_prompt(seen, line) or _was_empty_box(seen, line)
    if not (typed or is_short or prompted or is_known):
        return None
    lines = _paragraph(seen, line, written, lambda each: each.born < line.born and runs_on(seen, each, each.growth(written)[-1][0]))
    text = " ".join(seen.whole_look(each).text for each in lines)
    is_said = chat_labels.is_everyday(text) and not chat_labels.is_placeholder(text)
    if not (is_said or any(texts.shows(text, each) for each in known)):
        return None
    return Question(sent[0], "in place", lines, text, sent[1], line, 1.5 + 1.5 * typed + prompted + text.endswith(("?", "？")) / 2)


def _is_at_prompt(seen: Transcript, line: Line) -> bool:
    """Whether it was pasted where a prompt had waited."""
    steps = line.growth()
    prompt = steps[0][1] if len(steps) > 1 else line.replaced and seen.whole_look(line.replaced)
    if not prompt or len(steps) > 4 or prompt.width > 12 * prompt.height or line.box.width < prompt.width:
        return False
    return chat_labels.is_prompt(prompt.text) and chat_labels.is_prompt(steps[-1][1].text[: len(prompt.text)])


def runs_on(seen: Transcript, line: Line, written: int) -> bool:
    """Whether the writing went on in the next row, with no pause."""
    box = line.at(written).box
    for other in seen.born_in(written, max(written + 1, seen.after(written, 0.35)) + 1):
        there = other.at(other.born).box
        gap = there.middle - line.at(other.born).box.middle
        is_next = 0.6 * box.height < gap < 2.1 * box.height and there.left < box.left + 4 * box.height
        if is_next and len(other.growth()) > 1 and box.width > 10 * box.height:
            return True
    return False


def _first_stir(seen: Transcript, line: Line, written: int) -> tuple[int, Rect] | None:
    """When the cursor went to the next row, or something else came or went just under the line."""
    for frame in range(written + 1, min(seen.after(written, 30), line.gone or seen.last) + 1):
        before, box = line.at(frame - 1).box, line.at(frame).box
        if box.bottom < before.bottom - box.height / 2 and box.top < before.top - box.height / 2:
            return frame, box
        size = box.height
        under = Rect(box.left - 6 * size, box.bottom + 2, box.left + 4 * size, box.bottom + 4 * size)
        for change in seen.changes.get(frame, ()):
            is_pointer = change.width < 3 * size and change.left > box.left + size
            if change.meets(under) and not is_pointer and change.bottom > box.bottom + size / 2:
                return frame, change
    return None
