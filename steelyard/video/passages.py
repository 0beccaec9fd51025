"""Lines that appeared together, and the earlier lines that their words may have come from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from steelyard.transforms import chat_labels
from steelyard.video import layout, texts
from steelyard.video.lines import Line, Look, Transcript

ECHO_S = 30
"""Some apps empty the box at once, and show the question only with its answer."""
MOST_LINES = 12
SAME, RESEMBLING = 0.8, 0.5


def passages(seen: Transcript, known: Sequence[str]) -> Iterator["Passage"]:
    taken: set[Line] = set()
    for line in seen.lines:
        if line.born == 0 or line in taken or not _came_at_once(seen, line):
            continue

        def came_with(other: Line, born: int = line.born) -> bool:
            return abs(seen.seconds(born, other.born)) <= 0.1 and _came_at_once(seen, other)

        frame = min(seen.after(line.born, 0.2), (line.gone or seen.last + 1) - 1)
        taken.update(lines := layout.paragraph(seen, line, frame, came_with))
        if known or len(lines) <= MOST_LINES:
            yield Passage(seen, lines)


def _came_at_once(seen: Transcript, line: Line) -> bool:
    """It may fade in word by word, but is not written out as an answer is."""
    steps = line.growth(seen.after(line.born, 1))
    stays = line.gone is None or seen.seconds(line.born, line.gone) >= 0.15
    if not line.extent.is_wide:
        # Much that is this small is the pointer. A question stays.
        stays = line.box.height > 5 and (
            line.gone is None or seen.seconds(line.born, line.gone) >= 1.2
        )
    if not stays or steps[-1][1].width < 0.5 * line.box.height:
        return False
    is_quick = len(steps) <= 4 and seen.seconds(line.born, steps[-1][0]) < 0.3
    return is_quick or _gain(steps) < (
        2.5 * line.box.height if len(steps) > 2 else max(line.box.width, 2.5 * line.box.height)
    )


def _gain(steps: Sequence[tuple[int, Look]]) -> int:
    return steps[-1][1].right - steps[0][1].right


@dataclass
class Passage:
    """Lines that came together."""

    seen: Transcript
    lines: tuple[Line, ...]

    @property
    def born(self) -> int:
        return self.lines[0].born

    def look(self, line: Line) -> Look:
        return self.seen.whole_look(line, self.seen.after(line.born, 1))

    @cached_property
    def text(self) -> str:
        return " ".join(self.look(line).text for line in self.lines)

    @cached_property
    def wording(self) -> float:
        return float(chat_labels.is_everyday(self.text))

    def may_be_a_box(self, source: Line) -> bool:
        """Amid scrolling or writing, only a line that goes at that moment, or was typed, counts."""
        box, own = source.at(self.left(source) - 1).box, self.lines[0].box
        has_gone = source.gone is not None and abs(self.seen.seconds(source.gone, self.born)) < 1.5
        is_apart = abs(box.top - own.top) > own.height and box.height > 6
        shown_s = self.seen.seconds(source.born, self.left(source))
        has_lasted = source.born == 0 or box.is_wide or shown_s > 0.3
        return is_apart and has_lasted and (has_gone or len(source.growth()) > 2)

    def around(self, source: Line) -> tuple[Line, ...]:
        return layout.paragraph(self.seen, source, self.left(source) - 1, lambda _: True)

    def lately(self) -> Iterator[Line]:
        """The lines of about its size that showed before it."""
        seen, widest = self.seen, max(self.look(line).width for line in self.lines)
        height = self.look(self.lines[0]).height
        recently = seen.after(self.born, -1)
        is_distinctive = widest > 3 * max(height, 10)
        since = seen.after(self.born, -ECHO_S) if is_distinctive else max(0, recently - 1)
        for line in seen.alive_in(since, self.born - 1):
            box = line.at(self.left(line) - 1).box
            if line in self.lines or box.width < 0.5 * box.height:
                continue
            if self.left(line) < recently and (
                box.width < 0.4 * widest or not self._stood_below(line)
            ):
                continue
            is_as_wide = 0.25 < box.width / widest < 3 * len(self.lines) + 2
            if is_as_wide and 0.35 < box.height / height < 3:
                yield line

    def _stood_below(self, source: Line) -> bool:
        """Of what went long ago, only an input box counts, and that stood still."""
        frame = self.left(source) - 1
        box, earlier = source.at(frame).box, source.at(self.seen.after(frame, -0.2)).box
        is_low = source.born > 0 or box.top > self.seen.size[1] / 3
        return (
            abs(earlier.top - box.top) < box.height and is_low and box.top > self.lines[0].box.top
        )

    def left(self, source: Line) -> int:
        return min(source.gone or self.born, self.born)

    def likeness(self, source: Line) -> float:
        """A box may show only part of a question, and the conversation may put a name before it."""
        until, said = self.left(source) - 1, texts.key(self.text)
        names = (self.text.partition(mark)[2] for mark in ":：>")
        versions = [self.text, *names, *(self.look(line).text for line in self.lines[1:2])]
        # Small text in a box may be past reading. It is still as wide as its copy.
        steps, width = source.growth(until), sum(self.look(line).width for line in self.lines)
        best = RESEMBLING * (len(steps) > 5 and 0.85 < steps[-1][1].width / width < 1.2)
        for look in filter(None, {source.at(until).look, self.seen.whole_look(source, until)}):
            size = len(texts.key(look.text))
            is_part = size >= max(8, min(20, 0.3 * len(said))) and texts.is_within(look.text, said)
            # A caret, an icon or a button may have been read with it.
            has_more = size <= len(said) + min(6, 2 * len(said)) and texts.is_within(
                said, look.text
            )
            if is_part or (has_more and look.reading.confidence > 0.7):
                return 1
            best = max(best, *(texts.likeness(look.text, each) for each in versions))
        return best

    def is_twin(self, source: Line) -> bool:
        """Whether it is the same line, which only moved and was lost on the way."""
        old, new = source.at(self.left(source) - 1).box, self.lines[0].box
        return (
            abs(old.left - new.left) <= new.height
            and abs(old.width - new.width) <= 3 + new.width // 100
        )
