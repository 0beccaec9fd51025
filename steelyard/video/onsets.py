"""Tracing an answer's first and last characters back to the frames in which they first show."""

import re
from typing import NamedTuple

import cv2
import numpy as np

from steelyard.transforms import chat_labels
from steelyard.video import texts
from steelyard.video.ink import FAINTEST, Rect
from steelyard.video.lines import Line, Look, Transcript
from steelyard.video.pages import Row

_MARKDOWN = re.compile(r"[*#`]{1,4}|\d\.")
_MARKS = re.compile(r"[\s*`#_|▌▍▋█●•]")


class Onset(NamedTuple):
    frame: int
    box: Rect
    is_verified: bool
    """Whether the text reads as it should in this frame, and not in the one before."""


def first_output(seen: Transcript, row: Row, sent: int) -> Onset:
    line, text = row.line, row.text
    frame, is_read = _first_words(seen, line, text, sent)
    # An app may draw its first words anew, as when raw Markdown becomes bold.
    while frame == line.born and (earlier := _forerunner(seen, line, text, sent)):
        line = earlier
        frame, is_read = _first_words(seen, line, text, sent)
    _, box, look = line.at(frame)
    if look:
        start = Rect(look.x, look.y, min(look.right, look.x + look.height), look.y + look.height)
        frame = max(sent, frame - _fading_for(seen, line, frame, start))
    return Onset(frame, box._replace(right=min(box.right, box.left + 6 * box.height)), is_read)


def _first_words(seen: Transcript, line: Line, text: str, sent: int) -> tuple[int, bool]:
    """Passes over a name, an icon, dots or a cursor that held the line until the answer came."""
    looks = [(frame, look) for look, frame in line.looks().items()]
    grown = [frame for frame, _ in line.growth()]
    for number, (frame, look) in enumerate(looks[:40]):
        later = next((each for each in grown if each > frame), None)
        has_waited = later is not None and seen.seconds(frame, later) > 0.25
        if frame < sent or (
            frame <= sent + 1 and later and look.width < 8 * look.height and has_waited
        ):
            continue
        if has_waited and (chat_labels.is_speaker(look.text) or chat_labels.is_waiting(look.text)):
            text = text.removeprefix(look.text)
            continue
        if len(texts.key(look.text)) == 1 and later and seen.seconds(frame, later) > 0.7:
            continue
        is_sure = look.reading.confidence > 0.9 or texts.is_text(look)
        if _begins(look.text, text) and (is_sure or not has_waited):
            return frame, True
        if number and texts.is_text(look) and texts.is_within(look.text, text):
            return frame, True
        # It is the same strokes, too faint or too few to be read.
        if not has_waited and later and _has_same_start(look, line.at(later).look):
            return frame, True
    return max(sent, line.born), False


def _begins(start: str, text: str) -> bool:
    if _MARKDOWN.fullmatch(start.rstrip(" •●|.▌")) or (
        len(start) == 1 and start == text[:1] and start in '{["('
    ):
        return True
    start, text = texts.key(start), texts.key(text)
    is_start = text.startswith((start[:3], start[:-1] or start)) or texts.starts(start, text)
    return bool(start) and (is_start or (len(start) > 1 and start[:3] in text[:12]))


def _forerunner(seen: Transcript, line: Line, text: str, sent: int) -> Line | None:
    box = line.sightings[0].box
    for old in seen.alive_in(max(0, line.born - 2), line.born - 1):
        if not (sent <= old.born < line.born and old.gone and old.gone <= line.born + 1):
            continue
        there = old.at(line.born - 1).box
        if abs(there.left - box.left) > 4 * box.height:
            continue
        look = seen.whole_look(old)
        # An avatar reads as a character, and stands for long.
        if len(texts.key(look.text)) == 1 and seen.seconds(old.born, line.born) > 0.7:
            continue
        if chat_labels.is_waiting(look.text) or not _begins(look.text, text):
            continue
        start = texts.key(look.text)
        is_start = texts.are_alike(start, texts.key(text)[: len(start)])
        is_here = old is line.replaced or abs(there.middle - box.middle) < 2 * box.height
        if (is_here and (is_start or len(start) < 5)) or (
            is_start and len(start) >= 5 and len(old.growth()) > 1
        ):
            return old
    return None


def completion(seen: Transcript, row: Row, first: int) -> Onset:
    line, look = row.line, row.look
    frame = _first_with_end(line, look)
    while frame > first and (earlier := _drawn_before(seen, line, look, frame, row.text)):
        line, look = earlier
        frame = _first_with_end(line, look)
    box = line.at(frame).box
    end = box._replace(left=max(box.left, box.right - 4 * box.height))
    frame -= _fading_for(seen, line, frame, _end_of(look))
    return Onset(max(frame, first), end, look.reading.confidence > 0.4)


def _end_of(look: Look) -> Rect:
    width = max(3, min(look.width, look.height // 2))
    return Rect(look.right - width, look.y, look.right, look.y + look.height)


def _fading_for(seen: Transcript, line: Line, frame: int, part: Rect) -> int:
    """For how many frames text that fades in had been too faint to be found, going by its rate."""
    shades = [
        (at, int(_cut(look, part).max()))
        for at, _, look in line.sightings
        if look and frame <= at <= seen.after(frame, 0.5)
    ]
    later = next(((at, shade) for at, shade in shades if shade > 1.3 * shades[0][1]), None)
    if later is None or shades[0][0] != frame or seen.seconds(frame, later[0]) > 0.2:
        return 0
    rate = (later[1] - shades[0][1]) / (later[0] - frame)
    frames = int((shades[0][1] - FAINTEST / 2) / rate)
    return max(0, min(frames, frame - seen.after(frame, -0.04), 2))


def _first_with_end(line: Line, whole: Look) -> int:
    end = _end_of(whole)
    return next(
        frame
        for look, frame in line.looks().items()
        if look is whole or (look.right >= whole.right - 1 and _likeness(look, whole, end) > 0.8)
    )


def _drawn_before(
    seen: Transcript, line: Line, look: Look, frame: int, text: str
) -> tuple[Line, Look] | None:
    """The same ending in the frame before, in another style or place."""
    if before := line.at(frame - 1).look:
        has_grown = before.right < look.right - 1 and _has_same_start(before, look)
        return (line, before) if not has_grown and _ends_alike(before.text, text) else None
    box = line.at(frame).box
    for old in seen.alive_in(max(0, frame - 2), frame - 1):
        if old.born < frame and old.gone and old.gone <= frame + 1 and old is not line:
            there = old.at(frame - 1).box
            is_near = old is line.replaced or (
                len(texts.key(text)) >= 5 and there.left < box.right + 40 * box.height
            )
            if (
                is_near
                and there.width > there.height
                and _ends_alike((whole := seen.whole_look(old, frame - 1)).text, text)
            ):
                return old, whole
    return None


def _ends_alike(one: str, other: str) -> bool:
    one, other = _MARKS.sub("", one), _MARKS.sub("", other)
    size = min(len(one), len(other), 8)
    return size >= min(4, len(other)) > 0 and one[-size:] == other[-size:]


def _has_same_start(look: Look, other: Look | None) -> bool:
    if other is None:
        return False
    right = min(look.right, other.right)
    start = Rect(look.x, look.y, max(look.x + 2, right - look.height // 2), look.y + look.height)
    return _likeness(other, look, start) > 0.8


def _likeness(one: Look, other: Look, part: Rect) -> float:
    """Of the same part of two looks of a line, whatever their shades."""
    template, area = _cut(other, part), _cut(one, part.grown(1, 1))
    if not (template.any() and area.any()):
        return 0.0
    return float(cv2.matchTemplate(area, template, cv2.TM_CCOEFF_NORMED).max())


def _cut(look: Look, part: Rect) -> np.ndarray:
    shift = np.array([[1, 0, look.x - part.left], [0, 1, look.y - part.top]], np.float32)
    return cv2.warpAffine(cv2.GaussianBlur(look.ink, (3, 3), 0.6), shift, (part.width, part.height))
