"""Finding the lines of text in a picture, without reading them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np

from steelyard.video.frames import Gray

REACH = 48, 100
"""How far across and down from a pixel the picture bears on its ink."""
TALLEST = 44
FAINTEST, BIT = 14, 46

_STROKE = np.ones((7, 7), np.uint8)
_RULE = np.ones((1, 41), np.uint8)
_LETTER_GAP, _DASH_GAP = np.ones((1, 5), np.uint8), np.ones((7, 1), np.uint8)
_NEAR = np.ones((3, 3), np.uint8)


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def is_wide(self) -> bool:
        """Wider than an icon, a cursor or a single character."""
        return self.width > 1.5 * self.height

    @property
    def is_long(self) -> bool:
        """As wide as a few words."""
        return self.width > 5 * self.height

    def edge_gap(self, other: "Rect") -> int:
        """How far they are from sharing a left edge or a right one."""
        return min(abs(self.left - other.left), abs(self.right - other.right))

    def meets(self, other: "Rect") -> bool:
        is_level = self.top < other.bottom and other.top < self.bottom
        return is_level and self.left < other.right and other.left < self.right

    def shares_row(self, other: "Rect") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return 2 * shared > min(self.height, other.height)

    def grown(self, across: int, down: int) -> "Rect":
        return Rect(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def moved(self, down: int, across: int = 0) -> "Rect":
        return Rect(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def joined(self, other: "Rect") -> "Rect":
        return Rect(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def of(self, picture: Gray) -> Gray:
        return picture[max(0, self.top) : self.bottom, max(0, self.left) : self.right]


def ink_of(picture: Gray) -> Gray:
    """How far each pixel of a thin stroke stands out from its ground, be it lighter or darker.
    Bubbles, bars, borders and rules have no ink."""
    closed = cv2.morphologyEx(picture, cv2.MORPH_CLOSE, _STROKE)
    opened = cv2.morphologyEx(picture, cv2.MORPH_OPEN, _STROKE)
    # One of the two has wiped the text away, and is flat. The other has smeared it into blots.
    is_light = cv2.compare(_unevenness(opened), _unevenness(closed), cv2.CMP_LT)
    is_light = cv2.resize(is_light, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    ink = cv2.subtract(closed, picture)
    cv2.subtract(picture, opened, ink, is_light[: picture.shape[0], : picture.shape[1]])
    # A terminal draws its borders with characters, which leave gaps.
    borders = _long_strokes(cv2.dilate(ink, _DASH_GAP), every=5, length=19)
    rules = cv2.max(borders, _long_strokes(ink, every=2, length=17))
    return np.asarray(
        cv2.subtract(ink, cv2.max(rules, cv2.morphologyEx(ink, cv2.MORPH_OPEN, _RULE))), np.uint8
    )


def _long_strokes(ink: Any, *, every: int, length: int) -> Any:
    """Upright ones, looked for in every so many rows."""
    found = cv2.morphologyEx(ink[::every], cv2.MORPH_OPEN, np.ones((length, 1), np.uint8))
    return np.repeat(cv2.dilate(found, _NEAR[:, :1]), every, axis=0)[: len(ink)]


def _unevenness(picture: Any) -> Any:
    edges = cv2.morphologyEx(np.ascontiguousarray(picture[::2, ::2]), cv2.MORPH_GRADIENT, _NEAR)
    return cv2.boxFilter(edges, cv2.CV_16U, (17, 13), normalize=False)


def lettering(picture: Gray, ink: Gray) -> Gray:
    """One line's text for reading. Where its ground is plain, that keeps the dense characters whole
    which `ink_of` takes for a ground."""
    ground = float(np.median(picture[ink <= max(ink.min(), ink.mean() / 2)]))
    is_light = picture[ink >= ink.max() / 2].mean() > ground
    plain = np.clip((picture - np.float32(ground)) * (1 if is_light else -1), 0, 255).astype(
        np.uint8
    )
    return plain if 0.8 * ink.sum() < plain.sum() < 1.35 * ink.sum() else ink


def faintest_in(ink: Gray) -> int:
    """The least ink that stands out from a picture's noise."""
    return FAINTEST + min(20, 2 * int(np.median(ink[::7, ::7])))


def line_boxes(ink: Gray, faintest: int = FAINTEST) -> list[Rect]:
    """The box of each line of text. Icons and bits of photographs get one too."""
    # Dithering is single pixels, and fades when it is blurred. A stroke does not.
    solid = cv2.min(cv2.blur(ink, (3, 3)), cv2.convertScaleAbs(ink, alpha=0.6))
    mask: Any = cv2.threshold(solid, faintest, 255, cv2.THRESH_BINARY)[1]
    words: Any = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _LETTER_GAP)
    found = _lines_in(Rect(0, 0, ink.shape[1], ink.shape[0]), words, ink)
    return [_whole(box, ink) for box in found if 4 <= box.height <= TALLEST and box.width >= 2]


def _whole(box: Rect, ink: Gray) -> Rect:
    """Small letters have their tips below the threshold."""
    left, top, right, bottom = box.grown(1, 1) if box.height < 11 and box.is_wide else box
    return Rect(max(0, left), max(0, top), min(ink.shape[1], right), min(len(ink), bottom))


def _lines_in(area: Rect, words: Gray, ink: Gray) -> Iterator[Rect]:
    outer, corners = cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    outlines = cv2.findContours(area.of(words), outer, corners, offset=area[:2])[0]
    kept = [
        (x, y, w, h)
        for x, y, w, h in map(cv2.boundingRect, outlines)
        if w + h > 3 and h <= 2 * TALLEST
        # The rounded corners of bubbles leave small, faint bits.
        if (w > 16 and w > 2 * h) or cv2.norm(ink[y : y + h, x : x + w], cv2.NORM_INF) >= BIT
    ]
    for box in _in_lines(kept):
        if cut := _gap_between_rows(box.of(words)):
            yield from _lines_in(box._replace(bottom=box.top + cut), words, ink)
            yield from _lines_in(box._replace(top=box.top + cut + 1), words, ink)
        else:
            yield _trimmed(box, box.of(words))


def _in_lines(words: list[tuple[int, int, int, int]]) -> list[Rect]:
    """Joins words from left to right. This runs on every frame that changes, so it uses no Rect."""
    lines: list[list[int]] = []
    by_row: dict[int, list[list[int]]] = defaultdict(list)
    for x, y, w, h in sorted(words):
        row = (2 * y + h) // 32
        for line in reversed(by_row[row]):
            left, top, right, bottom = line
            if (
                y < bottom
                and top < y + h
                and _continues(
                    right - left, bottom - top, w, h, x - right, min(bottom, y + h) - max(top, y)
                )
            ):
                line[1:] = min(top, y), max(right, x + w), max(bottom, y + h)
                break
        else:
            lines.append(line := [x, y, x + w, y + h])
            for near in (row - 1, row, row + 1):
                by_row[near].append(line)
    return [Rect(*line) for line in lines]


def _continues(width: int, height: int, w: int, h: int, gap: int, shared: int) -> bool:
    """Whether a word goes on a line, given the size of each and the rows that they share."""
    low, high, taller_width = (h, height, width) if height > h else (height, h, w)
    if gap > 1.25 * high or 2 * shared <= low:
        return False
    is_icon = taller_width < 1.4 * high and high > (1.35 if 2 * taller_width < high else 1.7) * low
    return not (is_icon and low >= 6) and (gap <= 1.6 * low or height > h)


def _trimmed(box: Rect, mask: Gray) -> Rect:
    """Without the height that an icon, the pointer or the end of a box adds in one place."""
    pieces = box.width // box.height
    if pieces < 3 or box.height < 14 or 4 * cv2.countNonZero(mask) > 1.7 * mask.size:
        return box
    inked = mask[:, : pieces * box.height].reshape(box.height, pieces, -1).any(axis=2)
    rows = np.flatnonzero(inked.sum(axis=1) > (1 if pieces < 6 else 2))
    if len(rows) < 4 or (height := int(rows[-1] - rows[0]) + 1) > 0.6 * box.height:
        return box
    top, spare = box.top + int(rows[0]), round(0.35 * height)
    return box._replace(top=max(box.top, top - spare), bottom=min(box.bottom, top + height + spare))


def _gap_between_rows(mask: Gray) -> int | None:
    """Where to part two lines that the pointer, an icon or their own tails have joined."""
    if len(mask) < 12 or mask.shape[1] < 2 * len(mask):
        return None
    rows = cv2.reduce(mask, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() // 255
    peaks = np.minimum(np.maximum.accumulate(rows), np.maximum.accumulate(rows[::-1])[::-1])
    third = max(5, len(mask) // 3)
    depth = (rows / np.maximum(peaks, 1))[third:-third]
    cut = third + int(depth.argmin())
    return cut if depth.min() < 0.2 and peaks[cut] > 14 else None
