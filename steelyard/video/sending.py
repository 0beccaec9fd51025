"""Whether a passage was sent from one earlier line: an input box, or a suggestion."""

from functools import cached_property

from steelyard.transforms import chat_labels
from steelyard.video import input_box, layout, texts
from steelyard.video.lines import Line
from steelyard.video.passages import SAME, Passage
from steelyard.video.questions import Question


class Sending:
    def __init__(self, passage: Passage, source: Line, likeness: float) -> None:
        self._passage, self._source, self._likeness = passage, source, likeness
        self._seen, self._lines = passage.seen, passage.lines
        self._left = passage.left(source)
        self._was, self._now = source.at(self._left - 1).box, passage.lines[0].box
        self._has_gone = (
            source.gone is not None and self._seen.seconds(passage.born, source.gone) < 1.5
        )
        self._is_level = abs(self._was.top - self._now.top) < 3 * self._now.height
        self._is_near = self._is_level and abs(self._was.left - self._now.left) <= self._now.height

    def question(self) -> Question | None:
        seen, source, passage = self._seen, self._source, self._passage
        is_faint = self._likeness < SAME or len(texts.key(passage.text)) < 2
        if is_faint and not self._went_at_once_and_alone():
            return None
        if chat_labels.is_placeholder(self._offered) and self._likeness < 1:
            return None
        typed = input_box.is_typed(seen, source, self._left - 1)
        filled = input_box.filled_a_box(seen, source)
        placeholder, emptied = (
            input_box.placeholder_after(seen, source) if self._has_gone else (None, 0)
        )
        pasted = self._has_gone and input_box.is_pasted(seen, source)
        is_busy = not (typed or filled) and layout.is_busy(seen, self._lines)
        was_emptied = (
            emptied == 2 and not is_busy and not (self._is_near and passage.is_twin(source))
        )
        if not (typed or filled or was_emptied) and self._only_moved(
            pasted=pasted, is_busy=is_busy
        ):
            return None
        if not emptied and self._is_level and self._only_wrapped(filled=filled):
            return None
        is_entered, wait_s = (
            typed or filled or pasted or emptied == 2,
            seen.seconds(self._left, passage.born),
        )
        if wait_s > 1 and not (is_entered and self._is_late_echo()):
            return None
        evidence = passage.wording + 2.5 * typed + filled + emptied
        evidence -= 1.5 * is_busy + (wait_s > 3) + is_faint / 2
        if not is_entered:
            evidence += (passage.wording + self._has_gone) / 2
            return None if is_faint else self._from_suggestion(evidence)
        if not emptied and self._held_far_more():
            return None
        return self._from_box(placeholder, evidence + (0.5 if typed else 1.5))

    @property
    def _offered(self) -> str:
        return self._seen.whole_look(self._source, self._left - 1).text

    @cached_property
    def _entered(self) -> tuple[Line, ...]:
        """All the lines in the box."""
        seen, source, frame = self._seen, self._source, self._left - 1

        def belongs(line: Line) -> bool:
            return texts.is_text(seen.whole_look(line, frame)) and (
                line.born > 0 or not source.born
            )

        return layout.paragraph(seen, source, frame, belongs)

    def _went_at_once_and_alone(self) -> bool:
        seen, source, frame = self._seen, self._source, self._source.gone or 0
        if not self._has_gone or abs(seen.seconds(frame, self._passage.born)) > 0.3:
            return False
        boxes = (at.box for line, at in seen.shown(frame - 1) if line.gone == frame)
        gone, last = sum(box.is_long for box in boxes), source.at(frame - 1).box
        is_short = last.width < 3 * source.box.height
        is_boxed = is_short and input_box.placeholder_after(seen, source)[1] == 2
        return (is_boxed or gone <= 3) and last.top > self._now.top

    def _only_moved(self, *, pasted: bool, is_busy: bool) -> bool:
        source, passage = self._source, self._passage
        if layout.is_redrawn(self._seen, self._lines):
            return True
        is_afar = self._was.top - self._now.top > 8 * self._now.height
        has_leapt = is_afar and self._has_gone and (pasted or not source.born)
        # Some boxes turn into the message where they stand.
        is_restyled = pasted and self._is_near and len(source.growth()) > 1 and passage.wording > 0
        is_sent = not is_busy and (is_restyled or has_leapt)
        return not is_sent and (self._is_near or passage.is_twin(source))

    def _only_wrapped(self, *, filled: bool) -> bool:
        """A box moves its text as that wraps, and an answer's line may be drawn anew."""
        seen, born = self._seen, self._passage.born
        is_growing = (
            not filled and seen.seconds(self._source.growth(self._left)[-1][0], born) < 0.15
        )
        has_shifted = self._is_near and (len(self._lines) > 1 or is_growing)
        return has_shifted or layout.runs_on(seen, self._lines[0], born)

    def _is_late_echo(self) -> bool:
        seen, text, born = self._seen, self._passage.text, self._passage.born
        written = " ".join(seen.whole_look(line).text for line in self._entered)
        is_end = len(texts.key(written)) > 16 and texts.is_within(written, text)
        is_whole = texts.are_alike(written, text) or (is_end and texts.ends(written, text))
        boxes = (line.box for line in seen.born_in(born - 1, born + 2))
        above = sum(box.is_long and box.top < self._now.top for box in boxes)
        has_opened = layout.opens_a_page(seen, self._lines) and not self._source.growth()[2:]
        return is_whole and above <= 1 and not has_opened

    def _held_far_more(self) -> bool:
        """A box holds little more than the question."""
        written = sum(self._seen.whole_look(line, self._left - 1).width for line in self._entered)
        shown = sum(self._passage.look(line).width for line in self._lines)
        return written > 3 * shown + 10 * self._now.height

    def _from_box(self, placeholder: Line | None, evidence: float) -> Question:
        left, lines, source, entered = self._left, self._lines, self._source, self._entered
        written = " ".join(self._seen.whole_look(each, left - 1).text for each in entered)
        said = [self._passage.look(line).text for line in lines]
        if own := [n for n, text in enumerate(said) if texts.is_within(text, written)]:
            # A name above it, or a sign of work under it, may have come with it.
            part = slice(own[0] > 0 and texts.words(said[0]) < 3, own[-1] + 1)
            lines, said = lines[part], said[part]
        shown, text = self._was if left == source.gone else lines[0].box, " ".join(said)
        return Question(left, "box", lines, text, shown, evidence, source, entered, placeholder)

    def _from_suggestion(self, evidence: float) -> Question | None:
        seen, source, passage, left = self._seen, self._source, self._passage, self._left
        ways = texts.are_alike, texts.starts, texts.ends
        is_same = any(matches(self._offered, passage.text) for matches in ways)
        is_offered = seen.seconds(source.born, left) >= 0.3 or source.born == 0
        if not (is_same and is_offered and (passage.wording or texts.words(passage.text) >= 2)):
            return None
        # Its bubble may be empty for a moment.
        frame = left if seen.seconds(left, passage.born) <= 0.15 else passage.born
        return Question(frame, "suggestion", self._lines, passage.text, self._now, evidence, source)
