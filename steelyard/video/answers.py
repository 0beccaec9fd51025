"""Finding a turn's answer: the text that was born under the question and stayed there."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from steelyard.video.body import Reader
from steelyard.video.history import History
from steelyard.video.lines import Line, Placed, lines_of
from steelyard.video.marks import Mark
from steelyard.video.page import Page
from steelyard.video.submits import Submit


@dataclass(frozen=True)
class Answer:
    first: Mark
    last: Mark
    body: list[Line]
    passed_over: list[Line]
    """Lines that look like text, near the answer, but were not taken for part of it."""
    has_grown: bool
    size: int
    end: int
    """The last frame in which it could have gone on."""


def find_answer(
    history: History, submit: Submit, end: int, typed_next: Collection[Mark]
) -> Answer | None:
    echo, typed = submit.echo, submit.typed
    if echo is None:
        return None
    page, size = Page(history, submit, echo, end), echo.size
    reader = Reader(history, size, typed.contrast)
    # What comes with the question, such as an avatar or the rest of its bubble, is no answer.
    since = max(submit.frame, echo.born) + 1
    marks = [m for m in history.born_in(since, page.end) if not m.wanders and m not in typed_next]
    placed = [at for at in map(page.place, marks) if at.y > echo.height]
    left, right = min(typed.left, echo.left) - 3 * size, max(typed.right, echo.right)
    lines = [
        trimmed
        for line in lines_of(at for at in placed if page.keeps(at.mark))
        if (trimmed := _without_avatar(line, size))
        and history.seconds(since, trimmed.born) >= 0.08
        and trimmed.right > (left - 20 * size if trimmed.steps >= 3 else left)
        and trimmed.left < right + (20 * size if trimmed.steps >= 3 else 0)
    ]
    replaced = [at for at in placed if not page.keeps(at.mark)]
    lately = [at for at in replaced if history.seconds(at.mark.at(page.end).frame, page.end) < 0.6]
    lines = [line for line in lines if not _is_restless(line, lately, size)]
    body = reader.body(lines, has_names=_has_name(history, submit, echo))
    if not body:
        return None
    others = [line for line in lines if line not in body and reader.is_text(line)]
    return Answer(
        first=_first_mark(reader, body[0], replaced),
        last=_last_mark(body),
        body=body,
        passed_over=[line for line in others if reader.is_solid(line) and line.width > 2 * size],
        has_grown=any(map(reader.has_grown, body)),
        size=size,
        end=page.end,
    )


def _is_restless(line: Line, lately_gone: Sequence[Placed], size: int) -> bool:
    """A spinner or a row of dots is small, and parts of it keep coming and going to the end."""
    around = sum(
        line.left - size < x < line.right + size and line.top - size < y < line.bottom
        for _, x, y in lately_gone
    )
    flickers = max(mark.flickers for mark in line.marks)
    return line.width < 3 * size and (around >= 3 or flickers > 2)


def _has_name(history: History, submit: Submit, echo: Line) -> bool:
    """Whether a short line came with the question, just above it and flush with it."""
    return any(
        0 <= echo.top - line.bottom < 2 * echo.size
        and -2.5 * echo.size < line.left - echo.left < 2.5 * echo.size
        and 1.2 * echo.size < line.width < 14 * echo.size
        and line.width < max(0.9 * echo.width, 9 * echo.size)
        for line in history.new_lines(history.after(submit.frame, -0.1), submit.seen)
    )


def _without_avatar(line: Line, size: int) -> Line | None:
    """Drops what stands apart at a line's start and is older than the text after it."""
    parts = [part for part in line.parts if part.mark.height <= 2.2 * size]
    for index, (one, other) in enumerate(pairwise(parts)):
        if one.x + one.mark.width - parts[0].x > 2.2 * size:
            break
        is_apart = other.x - one.x - one.mark.width > 0.7 * size
        is_on_a_badge = abs(one.mark.background - line.background) > 24
        if is_apart and is_on_a_badge and one.mark.born < other.mark.born:
            parts = parts[index + 1 :]
            break
    return Line(parts) if parts and Line(parts).height >= 0.5 * size else None


def _first_mark(reader: Reader, line: Line, replaced: Sequence[Placed]) -> Mark:
    """Markdown is often shown raw and then redrawn, so the first characters may be gone. They grew
    where the line now is, while a waiting label stood there whole."""
    first, size = min(line.leading, key=lambda mark: mark.born), reader.size
    here = [
        part
        for part in replaced
        if line.top - size / 2 < part.y + part.mark.height / 2 < line.bottom + size / 2
        and line.left - 2 * size < part.x < line.right + 4 * size
    ]
    while True:
        drafts = lines_of(
            part
            for part in here
            if part.mark.born < first.born and abs(part.mark.track[-1].frame - first.born) <= 1
        )
        draft = max(drafts, key=lambda each: each.width, default=None)
        if not (draft and reader.is_solid(draft) and reader.is_text(draft)):
            return first
        if draft.height < 0.6 * size or not reader.has_grown(draft):
            return first
        first = min(draft.leading, key=lambda mark: mark.born)


def _last_mark(body: Sequence[Line]) -> Mark:
    """Text is written in reading order, so only the end of the last line counts: whatever changes
    further up afterwards is a redraw or a pointer."""
    lowest = max(body, key=lambda line: line.top + line.bottom)
    row = [line for line in body if line.bottom > lowest.top + lowest.height / 2]
    line = max(row, key=lambda each: each.right)
    ending = [p.mark for p in line.parts if p.x + p.mark.width >= line.right - 0.5 * line.height]
    return max(ending, key=lambda mark: mark.born)
