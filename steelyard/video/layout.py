"""How a line stands among the others, and what they were doing when it came."""

from collections.abc import Callable, Sequence

from steelyard.video.lines import Line, Transcript


def paragraph(
    seen: Transcript, line: Line, frame: int, belongs: Callable[[Line], bool]
) -> tuple[Line, ...]:
    """The lines of its shade and column that stand close above and below it."""
    _, box, look = line.at(frame)
    if look is None:
        return (line,)
    near = []
    for each, (_, there, its) in seen.shown(frame):
        is_in_column = there.edge_gap(box) <= box.height
        is_alike = its is not None and 0.7 < its.contrast / look.contrast < 1.4
        is_close = (
            abs(there.middle - box.middle) < 40 * box.height and there.width >= 0.8 * there.height
        )
        if each is line or (is_in_column and is_alike and is_close):
            near.append((each, there.middle))
    first = last = [each for each, _ in near].index(line)
    pitch = 2.1 * max(box.height, 6)
    while first and near[first][1] - near[first - 1][1] < pitch and belongs(near[first - 1][0]):
        first -= 1
    while (
        near[last + 1 :]
        and near[last + 1][1] - near[last][1] < pitch
        and belongs(near[last + 1][0])
    ):
        last += 1
    return tuple(each for each, _ in near[first : last + 1])


def runs_on(seen: Transcript, line: Line, written: int) -> bool:
    """Whether the writing went on in the next row, with no pause."""
    box = line.at(written).box
    for other in seen.born_in(written, max(written + 1, seen.after(written, 0.35)) + 1):
        gap = other.box.middle - line.at(other.born).box.middle
        is_next = (
            0.6 * box.height < gap < 2.1 * box.height and other.box.left < box.left + 4 * box.height
        )
        if is_next and len(other.growth()) > 1 and box.width > 10 * box.height:
            return True
    return False


def was_scrolling(seen: Transcript, frame: int) -> bool:
    """What comes into view then was most likely there before."""
    before = max(0, min(frame - 2, seen.after(frame, -0.25)))
    moved = [
        line
        for line, (_, box, _) in seen.shown(frame - 1)
        if box.is_wide
        and line.born <= before
        and abs(line.at(before).box.middle - box.middle) > box.height / 2
    ]
    return len(moved) > 2


def is_busy(seen: Transcript, lines: Sequence[Line]) -> bool:
    """Whether the screen was scrolling, or being written on above them, as the lines came."""
    born, own = lines[0].born, lines[0].box
    since, fresh = seen.after(born, -0.3), 0
    for line, (_, box, _) in seen.shown(born):
        is_sentence = box.width > 12 * own.height and box.height > own.height / 2
        if is_sentence and box.middle < own.top and line not in lines:
            steps = line.growth(born)
            fresh += 2 if len(steps) > 2 and steps[-1][0] >= since else line.born == born
    return fresh > 1 or was_scrolling(seen, born)


def is_redrawn(seen: Transcript, lines: Sequence[Line]) -> bool:
    """Whether other lines, too, went and came back as these came."""
    born = lines[0].born
    gone = [at.box for line, at in seen.shown(born - 1) if line.gone == born]
    new = [line.box for line in seen.born_in(born, born + 1) if line not in lines]
    wide = (box for box in new if box.is_long)
    return (
        sum(any(abs(box.width - old.width) <= 2 + box.width // 80 for old in gone) for box in wide)
        > 1
    )


def opens_a_page(seen: Transcript, lines: Sequence[Line]) -> bool:
    """Whether much else appeared whole under them at about the same moment."""
    born = seen.born_in(lines[0].born, seen.after(lines[0].born, 0.4) + 1)
    boxes = (line.box for line in born if len(line.growth()) == 1 and line not in lines)
    return sum(box.top > lines[-1].box.top and box.width > 7 * box.height for box in boxes) > 4
