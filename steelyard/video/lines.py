"""The lines of text that a recording showed, each with its looks and places over time."""

import zlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from steelyard.video.frames import Gray
from steelyard.video.ink import Rect
from steelyard.video.ocr import Reader, Reading

_PAGE = 32


class Look:
    """One appearance of a line. It is read only if its text is asked for."""

    __slots__ = ("_packed", "_reader", "_reading", "contrast", "height", "mass", "width", "x", "y")

    def __init__(self, ink: Gray, x: int, y: int, reader: Reader) -> None:
        """`x` and `y` place it against the line's other looks."""
        self.x, self.y, self._reader = x, y, reader
        self.height, self.width = len(ink), int(ink.shape[1])
        peaks = np.sort(ink.max(axis=0))
        self.contrast = max(1, int(peaks[len(peaks) * 9 // 10]))
        self.mass = int(ink.sum()) / self.contrast
        self._packed = zlib.compress((ink & 0xF8).tobytes(), 1)
        self._reading: Reading | None = None

    @property
    def ink(self) -> Gray:
        return np.frombuffer(zlib.decompress(self._packed), np.uint8).reshape(self.height, -1)

    @property
    def size_bytes(self) -> int:
        return len(self._packed) + 500

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def reading(self) -> Reading:
        if self._reading is None:
            self._reading = self._reader.read(self.ink)
        return self._reading

    @property
    def text(self) -> str:
        return self.reading.text


class Sighting(NamedTuple):
    """From this frame on, a line shows so. With no look, it does not show."""

    frame: int
    box: Rect
    look: Look | None


@dataclass(eq=False, slots=True)
class Line:
    sightings: list[Sighting]
    replaced: "Line | None" = None
    """The line that stood in its place until it was born."""
    _steps: list[tuple[int, Look]] | None = None

    @property
    def born(self) -> int:
        return self.sightings[0].frame

    @property
    def gone(self) -> int | None:
        last = self.sightings[-1]
        return None if last.look else last.frame

    def at(self, frame: int) -> Sighting:
        """Before its birth, it is where it will be, and has no look."""
        number = bisect_right(self.sightings, frame, key=lambda each: each.frame)
        return self.sightings[number - 1] if number else self.sightings[0]._replace(look=None)

    def looks(self, until: int | None = None) -> dict[Look, int]:
        """Each of its looks up to a frame, with the frame in which it first showed."""
        found: dict[Look, int] = {}
        for frame, _, look in self.sightings:
            if look and (until is None or frame <= until):
                found.setdefault(look, frame)
        return found

    def growth(self, until: int | None = None) -> list[tuple[int, Look]]:
        """The frames in which it was born or gained a character, with its look from each on."""
        if self._steps is None:
            self._steps = steps = list[tuple[int, Look]]()
            for look, frame in self.looks().items():
                last = steps[-1][1] if steps else look
                is_coming_in = (
                    look.contrast > 1.25 * last.contrast or look.height > 1.9 * last.height
                )
                if (
                    len(steps) == 1
                    and is_coming_in
                    and frame - self.born < 12
                    and last.width > last.height
                ):
                    steps[0] = self.born, look
                elif not steps or look.right - last.right > max(2, 0.3 * look.height):
                    steps.append((frame, look))
        return self._steps if until is None else [step for step in self._steps if step[0] <= until]

    @property
    def box(self) -> Rect:
        """Where it was once it had faded or slid in."""
        first = self.growth()[0][1]
        return next(each.box for each in self.sightings if each.look is first)

    @property
    def extent(self) -> Rect:
        """Where it was once it had come in, word by word perhaps."""
        last = self.growth(self.born + 30)[-1][1]
        return next(each.box for each in self.sightings if each.look is last)


@dataclass
class Transcript:
    """All that is kept of a recording. Frames are counted from 0."""

    times: list[float] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    """In the order of their births."""
    changes: dict[int, list[Rect]] = field(default_factory=dict)
    """Where a frame clearly differs from the one before, text or not."""
    dividers: list[tuple[int, list[int]]] = field(default_factory=list)
    """From each of these frames on, the columns that part the screen from top to bottom."""
    size: tuple[int, int] = (0, 0)
    _shown: dict[int, list[tuple[Line, Sighting]]] = field(default_factory=dict)

    @property
    def last(self) -> int:
        return len(self.times) - 1

    def seconds(self, start: int, end: int) -> float:
        return self.times[min(end, self.last)] - self.times[min(start, self.last)]

    def after(self, frame: int, seconds: float) -> int:
        """The frame that shows so much later, or earlier."""
        return max(0, bisect_right(self.times, self.times[frame] + seconds + 1e-6) - 1)

    def born_in(self, start: int, end: int) -> list[Line]:
        first, last = (
            bisect_left(self.lines, at, key=lambda each: each.born) for at in (start, end)
        )
        return self.lines[first:last]

    def shown(self, frame: int) -> list[tuple[Line, Sighting]]:
        """The lines of a frame, from the top down."""
        if frame not in self._shown:
            seen = ((line, line.at(frame)) for line in self._pages.get(frame // _PAGE, ()))
            self._shown = self._shown if len(self._shown) < 500 else {}
            self._shown[frame] = sorted(
                (n for n in seen if n[1].look), key=lambda n: n[1].box.middle
            )
        return self._shown[frame]

    def alive_in(self, start: int, end: int) -> list[Line]:
        pages = (self._pages.get(page, ()) for page in range(start // _PAGE, end // _PAGE + 1))
        near = dict.fromkeys(line for page in pages for line in page)
        return [line for line in near if line.born <= end and (line.gone or end + 1) > start]

    def spans(self, line: Line, until: int) -> Iterator[tuple[Look, int, float]]:
        """Each stretch for which a line has one look and place: its start, and its seconds."""
        ends = [*(each.frame for each in line.sightings[1:]), self.last + 1]
        for (frame, _, look), end in zip(line.sightings, ends, strict=True):
            if look and frame <= until:
                yield look, frame, max(0.01, self.seconds(frame, min(end, until + 1)))

    def whole_look(self, line: Line, until: int | None = None) -> Look:
        """The line at its fullest, without a cursor or a pointer that came and went."""
        if until is not None and until < (line.gone or self.last):
            return self._fullest(line, max(until, line.born))
        if line not in self._whole_looks:
            self._whole_looks[line] = self._fullest(line, self.last)
        return self._whole_looks[line]

    @cached_property
    def _whole_looks(self) -> dict[Line, Look]:
        return {}

    def _fullest(self, line: Line, until: int) -> Look:
        spans = list(self.spans(line, until))
        lasted: dict[Look, float] = defaultdict(float)
        for look, _, seconds in spans:
            lasted[look] += seconds
        # The last to have grown is whole, unless the pointer did that in passing.
        longest = max(lasted.values())
        steady = [look for look in lasted if lasted[look] >= min(0.3, longest)]
        widest = max([*steady, spans[-1][0]], key=lambda look: look.right)
        start = next(n for n, (look, _, _) in enumerate(spans) if look.right >= widest.right - 1)
        since: dict[Look, float] = defaultdict(float)
        for look, _, seconds in spans[start:]:
            if look.mass >= 0.7 * widest.mass and look.height >= 0.6 * widest.height:
                since[look] += seconds
        lasting = [look for look in since if since[look] >= 0.3 * max(since.values())]
        narrowest = min(look.right for look in lasting)
        return max((look for look in lasting if look.right <= narrowest + 1), key=since.__getitem__)

    @cached_property
    def _pages(self) -> dict[int, list[Line]]:
        pages = defaultdict(list)
        for line in self.lines:
            for page in range(line.born // _PAGE, (line.gone or self.last) // _PAGE + 1):
                pages[page].append(line)
        return pages
