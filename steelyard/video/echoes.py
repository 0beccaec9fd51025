"""Questions that appear in the conversation, and where their words were just before."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from steelyard.transforms import chat_labels
from steelyard.video import input_box, layout, texts
from steelyard.video.lines import Line, Look, Transcript
from steelyard.video.questions import Question

ECHO_S = 30
"""Some apps empty the box at once, and show the question only with its answer."""
MOST_LINES = 12
SAME, RESEMBLING = 0.8, 0.5


def echoes(seen: Transcript, known: Sequence[str]) -> list[Question]:
    """All that appeared and may be a question. `known` ones may have any wording."""
    found = list[Question]()
    copies: dict[Line | None, list[Question]] = defaultdict(list)
    for passage in _passages(seen, known):
        if question := passage.question(known):
            (copies[question.source] if question.way == "box" else found).append(question)
    return found + [
        min(its, key=partial(_rank_of_copy, seen, its[0].lines[0].born)) for its in copies.values()
    ]


def _rank_of_copy(seen: Transcript, first: int, question: Question) -> tuple[int, ...]:
    """A question may also become the title of a tab above, or of a chat in a side bar."""
    assert question.source
    line, entered = question.lines[0], question.source.at(question.frame - 1).box
    is_late = seen.seconds(first, line.born) > 0.5
    written = " ".join(seen.whole_look(each, question.frame - 1).text for each in question.entered)
    misfit = -round(8 * texts.likeness(question.text, written))
    return (
        line.box.right < entered.left,
        is_late,
        -round(question.evidence),
        misfit,
        line.born if is_late else -line.box.top,
    )


def _passages(seen: Transcript, known: Sequence[str]) -> Iterator["_Passage"]:
    taken: set[Line] = set()
    for line in seen.lines:
        if line.born == 0 or line in taken or not _came_at_once(seen, line):
            continue

        def came_with(other: Line, born: int = line.born) -> bool:
            return abs(seen.seconds(born, other.born)) <= 0.1 and _came_at_once(seen, other)

        frame = min(seen.after(line.born, 0.2), (line.gone or seen.last + 1) - 1)
        taken.update(lines := layout.paragraph(seen, line, frame, came_with))
        if known or len(lines) <= MOST_LINES:
            yield _Passage(seen, lines)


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
class _Passage:
    """Lines that came together."""

    seen: Transcript
    lines: tuple[Line, ...]

    @property
    def born(self) -> int:
        return self.lines[0].born

    def _look(self, line: Line) -> Look:
        return self.seen.whole_look(line, self.seen.after(line.born, 1))

    @cached_property
    def text(self) -> str:
        return " ".join(self._look(line).text for line in self.lines)

    @cached_property
    def _wording(self) -> float:
        return float(chat_labels.is_everyday(self.text))

    def question(self, known: Sequence[str]) -> Question | None:
        seen, near = self.seen, list(self._lately())
        is_odd = len(self.lines[0].growth()) > 2 or layout.is_busy(seen, self.lines)
        # Reading is the costly part, and is spared wherever the pixels can tell.
        lately = [line for line in near if len(self._around(line)) <= len(self.lines) + 4]
        if is_odd:
            lately = [line for line in lately if self._may_be_a_box(line)]
        if (is_odd or not self.lines[0].extent.is_wide) and not (known or lately):
            return None
        is_known = any(texts.shows(self.text, each) for each in known)
        is_read = any(texts.is_text(self._look(line), least=1) for line in self.lines)
        if not is_known and (not is_read or _is_the_apps_own(self.text)):
            return None
        sources = {line: like for line in lately if (like := self._likeness(line)) >= RESEMBLING}
        found = (self._from(line, likeness) for line, likeness in sources.items())
        if best := max(filter(None, found), key=lambda q: (q.evidence, q.frame), default=None):
            return self._after_last_showing(best, sources)
        is_odd |= chat_labels.is_step(self.text) or len(texts.key(self.text)) < 2
        is_odd |= min(self._look(line).reading.confidence for line in self.lines) < 0.65
        if is_known or not (
            is_odd or any(self._is_twin(n) and self._likeness(n) >= SAME for n in near)
        ):
            return Question(
                self.born, "unseen", self.lines, self.text, self.lines[0].box, self._wording
            )
        return None

    def _may_be_a_box(self, source: Line) -> bool:
        """Amid scrolling or writing, only a line that goes at that moment, or was typed, counts."""
        box, own = source.at(self._left(source) - 1).box, self.lines[0].box
        has_gone = source.gone is not None and abs(self.seen.seconds(source.gone, self.born)) < 1.5
        is_apart = abs(box.top - own.top) > own.height and box.height > 6
        has_lasted = (
            source.born == 0
            or box.is_wide
            or self.seen.seconds(source.born, self._left(source)) > 0.3
        )
        return is_apart and has_lasted and (has_gone or len(source.growth()) > 2)

    def _around(self, source: Line) -> tuple[Line, ...]:
        return layout.paragraph(self.seen, source, self._left(source) - 1, lambda _: True)

    def _lately(self) -> Iterator[Line]:
        """The lines of about its size that showed before it."""
        seen, widest = self.seen, max(self._look(line).width for line in self.lines)
        height = self._look(self.lines[0]).height
        recently = seen.after(self.born, -1)
        is_distinctive = widest > 3 * max(height, 10)
        for line in seen.alive_in(
            seen.after(self.born, -ECHO_S) if is_distinctive else max(0, recently - 1),
            self.born - 1,
        ):
            box = line.at(self._left(line) - 1).box
            if line in self.lines or box.width < 0.5 * box.height:
                continue
            if self._left(line) < recently:
                if box.width < 0.4 * widest:
                    continue
                # Long ago, only an input box counts, and that stood still.
                is_still = (
                    abs(line.at(seen.after(self._left(line) - 1, -0.2)).box.top - box.top)
                    < box.height
                )
                if not (
                    is_still
                    and box.top > self.lines[0].box.top
                    and (line.born or box.top > seen.size[1] / 3)
                ):
                    continue
            if (
                0.25 < box.width / widest < 3 * len(self.lines) + 2
                and 0.35 < box.height / height < 3
            ):
                yield line

    def _left(self, source: Line) -> int:
        return min(source.gone or self.born, self.born)

    def _likeness(self, source: Line) -> float:
        """A box may show only part of a question, and the conversation may put a name before it."""
        until, said = self._left(source) - 1, texts.key(self.text)
        names = (self.text.partition(mark)[2] for mark in ":：>")
        versions = [self.text, *names, *(self._look(line).text for line in self.lines[1:2])]
        # Small text in a box may be past reading. It is still as wide as its copy.
        steps, width = source.growth(until), sum(self._look(line).width for line in self.lines)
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

    def _is_twin(self, source: Line) -> bool:
        """Whether it is the same line, which only moved and was lost on the way."""
        old, new = source.at(self._left(source) - 1).box, self.lines[0].box
        return (
            abs(old.left - new.left) <= new.height
            and abs(old.width - new.width) <= 3 + new.width // 100
        )

    def _from(self, source: Line, likeness: float) -> Question | None:
        """The question, if it came from this line."""
        seen, left, box = self.seen, self._left(source), self.lines[0].box
        place, wait_s = source.at(left - 1).box, seen.seconds(left, self.born)
        has_gone = source.gone is not None and seen.seconds(self.born, source.gone) < 1.5
        is_sudden = has_gone and abs(seen.seconds(source.gone or 0, self.born)) <= 0.3
        is_faint_likeness = likeness < SAME or len(texts.key(self.text)) < 2
        if is_faint_likeness and not (is_sudden and self._went_alone(source)):
            return None
        if chat_labels.is_placeholder(seen.whole_look(source, left - 1).text) and likeness < 1:
            return None
        typed, filled = (
            input_box.is_typed(seen, source, left - 1),
            input_box.filled_a_box(seen, source),
        )
        placeholder, emptied = input_box.placeholder_after(seen, source) if has_gone else (None, 0)
        pasted = has_gone and input_box.is_pasted(seen, source)
        is_level = abs(place.top - box.top) < 3 * box.height
        is_near = is_level and abs(place.left - box.left) <= box.height
        is_busy = not (typed or filled) and layout.is_busy(seen, self.lines)
        if not (
            typed
            or filled
            or (emptied == 2 and not is_busy and not (is_near and self._is_twin(source)))
        ):
            is_afar = place.top - box.top > 8 * box.height
            # Some boxes turn into the message where they stand.
            is_restyled = pasted and is_near and len(source.growth()) > 1 and self._wording
            is_sent = not is_busy and (
                is_restyled or (is_afar and has_gone and (pasted or not source.born))
            )
            if layout.is_redrawn(seen, self.lines) or (
                not is_sent and (is_near or self._is_twin(source))
            ):
                return None
        if not emptied and is_level:
            # A box moves its text as that wraps, and an answer's line may be drawn anew.
            is_growing = not filled and seen.seconds(source.growth(left)[-1][0], self.born) < 0.15
            if layout.runs_on(seen, self.lines[0], self.born) or (
                is_near and (len(self.lines) > 1 or is_growing)
            ):
                return None
        if wait_s > 1 and not self._is_late_echo(
            source, is_entered=typed or filled or pasted or emptied == 2
        ):
            return None
        evidence = (
            self._wording
            + 2.5 * typed
            + filled
            + emptied
            - 1.5 * is_busy
            - (wait_s > 3)
            - is_faint_likeness / 2
        )
        is_entered = typed or filled or pasted or emptied == 2
        # A box holds little more than the question.
        written = (
            sum(seen.whole_look(line, left - 1).width for line in self._entered(source))
            if is_entered
            else 0
        )
        if (
            written > 3 * sum(self._look(line).width for line in self.lines) + 10 * box.height
            and not emptied
        ):
            return None
        if is_entered:
            return self._from_box(source, placeholder, evidence + (0.5 if typed else 1.5))
        return (
            None
            if is_faint_likeness
            else self._from_suggestion(source, evidence + (self._wording + has_gone) / 2)
        )

    def _went_alone(self, source: Line) -> bool:
        frame = source.gone or self.born
        gone = [
            at.box
            for line, at in self.seen.shown(frame - 1)
            if line.gone == frame and at.box.width > 5 * at.box.height
        ]
        is_boxed = (
            source.at(frame - 1).box.width < 3 * source.box.height
            and input_box.placeholder_after(self.seen, source)[1] == 2
        )
        return (is_boxed or len(gone) <= 3) and source.at(frame - 1).box.top > self.lines[0].box.top

    def _is_late_echo(self, source: Line, *, is_entered: bool) -> bool:
        entered = self._entered(source)
        written = " ".join(self.seen.whole_look(line).text for line in entered)
        is_whole = texts.are_alike(written, self.text) or (
            len(texts.key(written)) > 16
            and texts.is_within(written, self.text)
            and texts.ends(written, self.text)
        )
        born = self.seen.born_in(self.born - 1, self.born + 2)
        others = [
            line
            for line in born
            if line.box.width > 5 * line.box.height and line.box.top < self.lines[0].box.top
        ]
        is_a_page = len(others) > 1 or (
            layout.opens_a_page(self.seen, self.lines) and not source.growth()[2:]
        )
        return is_entered and is_whole and not is_a_page

    def _entered(self, source: Line) -> tuple[Line, ...]:
        frame = self._left(source) - 1
        return layout.paragraph(
            self.seen,
            source,
            frame,
            lambda each: (
                texts.is_text(self.seen.whole_look(each, frame))
                and (each.born > 0 or source.born == 0)
            ),
        )

    def _from_box(self, source: Line, placeholder: Line | None, evidence: float) -> Question:
        left, lines, entered = self._left(source), self.lines, self._entered(source)
        written = " ".join(self.seen.whole_look(each, left - 1).text for each in entered)
        if own := [
            n for n, line in enumerate(lines) if texts.is_within(self._look(line).text, written)
        ]:
            # A name above it, or a sign of work under it, may have come with it.
            is_named = own[0] > 0 and texts.words(self._look(lines[0]).text) < 3
            lines = lines[is_named : own[-1] + 1]
        text = " ".join(self._look(line).text for line in lines)
        shown = source.at(left - 1).box if left == source.gone else lines[0].box
        return Question(left, "box", lines, text, shown, evidence, source, entered, placeholder)

    def _from_suggestion(self, source: Line, evidence: float) -> Question | None:
        seen, left = self.seen, self._left(source)
        offered = seen.whole_look(source, left - 1).text
        is_same = any(
            matches(offered, self.text) for matches in (texts.are_alike, texts.starts, texts.ends)
        )
        is_offered = seen.seconds(source.born, left) >= 0.3 or source.born == 0
        if not (is_same and is_offered and (self._wording or texts.words(self.text) >= 2)):
            return None
        # Its bubble may be empty for a moment.
        frame = left if seen.seconds(left, self.born) <= 0.15 else self.born
        return Question(
            frame, "suggestion", self.lines, self.text, self.lines[0].box, evidence, source
        )

    def _after_last_showing(self, question: Question, sources: dict[Line, float]) -> Question:
        """The text may have stayed in its box as a line that was drawn anew."""
        for line in sources if question.way == "box" else ():
            is_heir = abs(line.born - question.frame) <= 2 and line.box.grown(
                0, line.box.height
            ).meets(question.box)
            if (
                is_heir
                and question.frame < self.born
                and sources[line] >= SAME
                and line is not question.source
            ):
                frame = self._left(line)
                question = replace(
                    question,
                    frame=frame,
                    entered=(*question.entered, line),
                    box=line.at(frame - 1).box,
                )
        return question


def _is_the_apps_own(text: str) -> bool:
    is_stamp = chat_labels.is_notice(text) and not chat_labels.is_everyday(text)
    is_work = chat_labels.is_waiting(text) or chat_labels.is_reasoning_heading(text)
    return is_stamp or is_work or chat_labels.is_placeholder(text)
