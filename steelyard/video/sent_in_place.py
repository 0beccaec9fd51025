"""Questions that stay where they were typed: in a terminal, or in a box that never clears."""

from collections.abc import Iterator, Sequence

from steelyard.transforms import chat_labels
from steelyard.video import input_box, layout, texts
from steelyard.video.ink import Rect
from steelyard.video.lines import Line, Transcript
from steelyard.video.questions import Question

LONGEST_THOUGHT_S = 30
"""From the last key to the Enter."""


def sent_in_place(seen: Transcript, known: Sequence[str]) -> Iterator[Question]:
    for line in seen.lines:
        is_longer = line.replaced and line.replaced.box.width < line.box.width
        may_be_typed = len(line.growth()) > 1 or is_longer or known
        is_wide = line.growth()[-1][1].width > line.box.height
        if may_be_typed and is_wide and (question := _question(seen, line, known)):
            yield question


def _question(seen: Transcript, line: Line, known: Sequence[str]) -> Question | None:
    written = _last_key(seen, line)
    if layout.runs_on(seen, line, written):
        return None
    sent = _first_stir(seen, line, written)
    if not sent or (line.gone and seen.seconds(sent[0], line.gone) < 0.3):
        return None
    lines = layout.paragraph(
        seen,
        line,
        written,
        lambda each: (
            each.born < line.born and layout.runs_on(seen, each, each.growth(written)[-1][0])
        ),
    )
    if len(lines) > 4:
        return None
    text = " ".join(seen.whole_look(each).text for each in lines)
    is_known = line.born > 0 and any(texts.shows(text, each) for each in known)
    if not (is_known or (chat_labels.is_everyday(text) and not chat_labels.is_placeholder(text))):
        return None
    typed = any(input_box.is_typed(seen, each, written) for each in lines)
    prompted = _is_at_prompt(seen, lines[0]) or input_box.filled_a_box(seen, lines[0])
    look = seen.whole_look(line)
    is_short = 1 < len(line.growth()) <= 3 and look.width < 5 * look.height
    if not (typed or prompted or is_short or is_known):
        return None
    evidence = 1.5 + 1.5 * typed + prompted + text.endswith(("?", "？")) / 2
    return Question(sent[0], "in place", lines, text, sent[1], evidence, line)


def _last_key(seen: Transcript, line: Line) -> int:
    look = seen.whole_look(line)
    written = next(frame for each, frame in line.looks().items() if each.right >= look.right - 1)
    # The caret may stand in for the last character.
    for frame, each in line.growth():
        if each.right <= look.right + 1.5 * look.height and 0 < seen.seconds(written, frame) < 0.4:
            written = frame
    return written


def _is_at_prompt(seen: Transcript, line: Line) -> bool:
    """Whether a prompt had waited where it starts."""
    first, whole = line.growth()[0][1], seen.whole_look(line)
    waiting = [first] * (first is not whole) + (
        [seen.whole_look(line.replaced)] if line.replaced else []
    )
    return any(
        look.width < min(whole.width, 30 * look.height)
        and chat_labels.is_prompt(look.text)
        and chat_labels.is_prompt(whole.text[: len(look.text)])
        for look in waiting
    )


def _first_stir(seen: Transcript, line: Line, written: int) -> tuple[int, Rect] | None:
    """When the cursor went to the next row, or something else came or went just under the line."""
    for frame in range(
        written + 1, min(seen.after(written, LONGEST_THOUGHT_S), line.gone or seen.last) + 1
    ):
        before, box = line.at(frame - 1).box, line.at(frame).box
        size = box.height
        if max(box.top - before.top, box.bottom - before.bottom) < -size / 2:
            return frame, box
        under = Rect(
            box.left - 6 * size, box.bottom + 2, box.left + 4 * size, box.bottom + 4 * size
        )
        for other, (_, there, _) in (*seen.shown(frame - 1), *seen.shown(frame)):
            is_faint_label = frame in (other.born, other.gone) and there.width > 3 * size
            if (
                is_faint_label
                and there.meets(under.moved(size // 2))
                and texts.is_text(seen.whole_look(other))
            ):
                return frame, there
        for change in seen.changes.get(frame, ()):
            is_pointer = change.width < 3 * size and change.left > box.left + size
            if change.meets(under) and not is_pointer and change.bottom > box.bottom + size / 2:
                return frame, change
    return None
