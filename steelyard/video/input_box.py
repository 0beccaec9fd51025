"""The signs that a line was in an input box."""

import re
from itertools import pairwise
from statistics import median

from steelyard.transforms import chat_labels
from steelyard.video import texts
from steelyard.video.lines import Line, Look, Transcript


def is_typed(seen: Transcript, line: Line, until: int | None = None) -> bool:
    """Whether it grew by about a character at a time. An answer may too."""
    steps = line.growth(until)
    if len(steps) < 3 or seen.seconds(steps[0][0], steps[-1][0]) < 0.1:
        return _was_composed(seen, line)
    gains = [b.right - a.right for (_, a), (_, b) in pairwise(steps)]
    # A slow recording shows several keys at once.
    frame_s = median(seen.seconds(frame - 1, frame) for frame, _ in steps[1:])
    if median(gains) > steps[-1][1].height * max(1.3, 16 * min(frame_s, 0.5)):
        return False
    if steps[-1][1].height > 1.5 * steps[len(steps) // 2][1].height + 2:
        return False
    # The pointer, passing by, also makes a line longer, and so does zooming in.
    first, last = (texts.key(look.text) for _, look in (steps[0], steps[-1]))
    middle = texts.key(steps[len(steps) // 2][1].text)
    return len(last) > len(first) + 1 and (len(steps) > 6 or len(last) > len(middle))


def _was_composed(seen: Transcript, line: Line) -> bool:
    """An input method writes a line again and again, in letters and then in characters."""
    drafts, draft = list[Line](), line.replaced
    while draft and len(drafts) < 3 and seen.seconds(draft.born, line.born) < 3:
        drafts.append(draft)
        draft = draft.replaced
    own = [
        each
        for each in drafts
        if abs(each.box.left - line.box.left) <= 4 and each.box.shares_row(line.box)
    ]
    return (
        any(len(each.growth()) > 2 for each in own)
        and re.search("[一-鿿]", seen.whole_look(line).text) is not None
    )


def is_pasted(seen: Transcript, line: Line) -> bool:
    """Whether it came by itself, and stood still until it went."""
    if line.born == 0 or line.gone is None or seen.seconds(line.born, line.gone) < 0.2:
        return False
    is_still = abs(line.at(line.gone - 1).box.top - line.box.top) < 2 * line.box.height
    born = seen.born_in(line.born, line.born + 1)
    return is_still and sum(each.box.is_long for each in born) <= 3


def filled_a_box(seen: Transcript, line: Line) -> bool:
    """Whether it took the place of what an empty input box says."""
    was = _words_before(seen, line)
    if was is None or texts.are_alike(was.text, seen.whole_look(line).text):
        return False
    return chat_labels.is_placeholder(was.text)


def placeholder_after(seen: Transcript, line: Line) -> tuple[Line | None, int]:
    """The box's own words that showed when the line went, and how surely they are that: 2 by their
    wording or by their having stood there before, 1 by their being faint."""
    if line.gone is None:
        return None, 0
    _, box, own = line.at(line.gone - 1)
    was = _words_before(seen, line)
    best: tuple[Line | None, int] = None, 0
    for frame in sorted({line.gone, seen.after(line.gone, 0.4)}):
        for other, (_, there, look) in seen.shown(frame):
            is_in_line = abs(there.left - box.left) < 4 * box.height and there.is_wide
            is_new = other.at(line.gone - 2).look is None and len(other.growth(frame)) < 3
            if not (own and look and is_in_line and is_new):
                continue
            # When a page gives way to a chat, many lines go as the box's words come.
            is_its = (
                abs(there.middle - box.middle) < 4 * box.height
                or line.born == 0
                or len(line.growth()) > 1
                or is_pasted(seen, line)
            )
            if (is_its and chat_labels.is_placeholder(look.text)) or (
                was and texts.are_alike(was.text, look.text)
            ):
                return other, 2
            is_faint = look.contrast < 0.72 * own.contrast and not chat_labels.is_waiting(look.text)
            if is_faint and there.shares_row(box):
                best = other, 1
    return best


def _words_before(seen: Transcript, line: Line) -> Look | None:
    """What stood in the line's place before it. An input method may have gone between."""
    for other in reversed(seen.alive_in(seen.after(line.born, -5), max(0, line.born - 1))):
        there = other.at(line.born).box
        is_level = abs(there.middle - line.box.middle) < 2.2 * there.height
        is_there = is_level and abs(there.left - line.box.left) < 4 * there.height
        has_gone = other.born < line.born and other.at(line.born + 1).look is None
        has_lasted = other.born == 0 or seen.seconds(other.born, other.gone or line.born) > 0.3
        if is_there and has_gone and has_lasted and len(other.growth()) < 3:
            look = seen.whole_look(other)
            if look.width > 2 * look.height:
                return look
    return None
