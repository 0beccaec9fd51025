"""What stood under a question, joined across scrolling into one page."""

from collections.abc import Collection, Iterator
from itertools import islice

from steelyard.transforms import chat_labels
from steelyard.video import texts
from steelyard.video.ink import Rect
from steelyard.video.lines import Line, Look, Transcript
from steelyard.video.pages import Page, Row, in_reading_order
from steelyard.video.questions import Question

QUIET_S = 0.8
LOOK_BACK = 600
"""How many lines back one that is drawn anew is looked for."""


class Reply:
    """Follows the screen from a question to the next, or to the end."""

    def __init__(self, seen: Transcript, question: Question, following: Question | None) -> None:
        self._seen, self._question = seen, question
        self._end = following.begun if following else seen.last + 1
        self._others = {
            *question.lines,
            *question.entered,
            *(following.entered if following else ()),
        }
        self._anchor = question.lines[-1]
        self._start = max(question.frame, self._anchor.born)
        self._asked = self._anchor.at(self._start).box
        source = question.source if question.way == "box" else None
        self._span = (
            self._asked.joined(source.at(question.frame - 1).box) if source else self._asked
        )
        self._pane = self._find_pane()
        self._footers = self._beside_the_box()
        self._is_footer: dict[Line, bool] = (
            {question.placeholder: True}
            if question.placeholder and question.placeholder.box.top > self._asked.bottom
            else {}
        )
        self._lines: list[Line] = []
        self._pieces: dict[Line, bool] = {}
        self._above: list[Line] = []
        self._every: dict[Line, None] = {}
        self._originals: dict[Line, Line | None] = {}
        self._prompt: Line | None = None
        self._is_joined, self._floor = True, seen.size[1]

    def _beside_the_box(self) -> set[Line]:
        """The input box is known by its buttons, wherever it goes."""
        question = self._question
        if question.way != "box" or not question.source:
            return set()
        box = question.source.at(question.frame - 1).box
        if box.top < self._asked.bottom + 3 * box.height:
            return set()
        left, right = self._pane
        beside = (
            line
            for line, at in self._seen.shown(question.frame - 1)
            if at.box.shares_row(box) and left <= at.box.left < right
        )
        # The pointer rests on the button that it has pressed, and then moves on.
        return {
            line
            for line in beside
            if self._seen.seconds(line.born, question.frame) > 1 or line.born == 0
        } - {question.source}

    def _find_pane(self) -> tuple[int, int]:
        columns = [each for frame, each in self._seen.dividers if frame <= self._start][-1]
        span, (width, height) = self._span, self._seen.size
        # On a phone, they are the edges of bubbles and pictures.
        columns = columns if width > 0.9 * height else []
        left = max((x for x in columns if x < span.left - 2), default=0)
        return left, min((x for x in columns if x > span.right + 2), default=self._seen.size[0])

    def pages(self) -> Iterator[Page]:
        """The page whenever it comes to rest, is about to lose its end, or is over."""
        seen, written, shown_at = self._seen, self._start, -1
        lines = seen.alive_in(self._start, self._end)
        frames = {at.frame for line in lines for at in line.sightings}
        for frame in sorted(f for f in {self._start, *frames} if self._start <= f < self._end):
            floor, before = self._floor, self._lines
            after, is_lost = self._lines_at(frame)
            wide = [line for line in before if line.at(frame - 1).box.is_wide]
            is_resting = seen.seconds(written, frame) >= QUIET_S
            if wide and shown_at < written and (is_resting or is_lost or wide[-1] not in after):
                shown_at = written
                yield self._page(frame - 1, floor)
            if is_lost and is_resting and sum(len(line.growth()) for line in wide) > 2:
                return
            self._is_joined &= not is_lost
            self._lines = after
            self._every |= dict.fromkeys(after[-60:])
            if any(
                _has_grown(line, frame) or line not in before
                for line in after[len(self._above) :]
                if line.at(frame).box.is_wide
            ):
                written = frame
        yield self._page(max(self._start, self._end - 1), self._floor)

    def last_screen(self) -> Page:
        """All that is new in the turn's last frame, wherever it stands."""
        frame = self._end - 1
        new = [
            line
            for line, _ in self._seen.shown(frame)
            if line.born > self._start and line not in self._others
        ]
        return Page(frame, [self._row(line, frame) for line in new], self._is_joined, self._floor)

    def _lines_at(self, frame: int) -> tuple[list[Line], bool]:
        """The page's lines, and whether nothing of the page before can be seen."""
        left, right = self._pane
        shown = [
            (line, at.box)
            for line, at in self._seen.shown(frame)
            if left - 4 <= at.box.left < right
        ]
        is_back = None if self._anchor.at(frame).look else self._shown_again(frame)
        self._anchor = is_back or self._anchor
        known = set(self._lines)
        kept = [(line, box) for line, box in shown if line in known and box.is_wide]
        asked = self._anchor.at(frame)
        top = asked.box.bottom - 2 if asked.look else kept[0][1].top if kept else 0
        is_lost = not (asked.look or kept)
        under = [(line, box) for line, box in shown if box.middle > top]
        tops = {
            line: box.top for line, box in under if self._ends_page(line, box, bool(asked.look))
        }
        typing = self._floor_while_typing(frame, tops)
        if self._prompt and self._prompt in tops:
            # What stood beside the box may have stayed where the box was.
            box = self._prompt.at(frame).box
            tops = {line: top for line, top in tops.items() if top > box.top - 4 * box.height}
        self._floor = min([*tops.values(), typing, *_keys(under)])
        lines = [
            line
            for line, box in under
            if box.middle < self._floor and line not in self._others
            if line.born >= self._question.frame or self._has_gained(line, frame)
            if not is_lost or line in known or line.born == frame
            if line in known or not self._is_a_piece(line)
        ]
        if asked.look and (
            is_back or asked.box.top > self._anchor.at(frame - 1).box.top + asked.box.height
        ):
            self._above = []
        showing = set(lines)
        here = {*showing, *self._above}
        self._above = [line for line in self._above if line not in showing]
        gone = [line for line in self._lines if line not in here]
        self._above += (
            line
            for line in gone
            if not line.at(frame).look and (is_lost or self._has_scrolled_away(line, frame, lines))
        )
        return [*self._above, *lines], is_lost

    def _has_scrolled_away(self, line: Line, frame: int, staying: list[Line]) -> bool:
        """It went from the top while the rest moved up. Other lines go where they stand."""
        box, before = line.at(frame - 1).box, max(0, min(frame - 2, self._seen.after(frame, -0.3)))
        old = [each for each in staying if each.born < frame and each.at(frame).box.is_wide]
        rises = (each.at(max(before, each.born)).box.top - each.at(frame).box.top for each in old)
        if max(rises, default=0) < 2:
            return not old and not self._anchor.at(frame).look
        asked = self._anchor.at(frame)
        is_under_question = (
            asked.look is not None
            and asked.box.top < self._asked.top - 2
            and self._anchor.at(before).box.top > asked.box.top
        )
        over = [each for each in old if each.at(frame - 1).box.bottom < box.top]
        return not is_under_question and not (
            over if asked.look else [e for e in over if len(e.growth()) > 2]
        )

    def _floor_while_typing(self, frame: int, footers: Collection[Line]) -> int:
        """The input box stays where it was when its own words give way to the next question's."""
        self._prompt = next((line for line in footers if self._is_footer.get(line)), self._prompt)
        if self._prompt and not (last := self._prompt.at(frame)).look:
            has_waited = self._seen.seconds(self._prompt.born, last.frame) > 0.5
            if has_waited and any(
                line.born < last.frame and line.box.is_wide for line in self._lines
            ):
                return last.box.top - 2
        return self._seen.size[1]

    def _is_a_piece(self, line: Line) -> bool:
        """The pointer cuts a line in two as it passes, and neither half is new."""
        if line not in self._pieces:
            before = (
                each for each in self._seen.shown(line.born - 1) if each[0].at(line.born).look
            )
            self._pieces[line] = len(line.growth()) < 3 and any(
                box.shares_row(line.box)
                and other.at(line.born).box.shares_row(box)
                and box.left - 2 <= line.box.left
                and line.box.right <= box.right + 2
                and box.width > line.box.width + 2 * box.height
                for other, (_, box, _) in before
            )
        return self._pieces[line]

    def _has_gained(self, line: Line, frame: int) -> bool:
        """An icon or the pointer was there first, and text has joined it."""
        old, new = line.at(self._question.frame - 1).box, line.at(frame).box
        return not old.is_wide and new.width > old.width + 2 * old.height

    def _shown_again(self, frame: int) -> Line | None:
        """The question, if it was drawn anew or has scrolled back."""
        old = self._seen.whole_look(self._question.lines[-1])
        for line in self._seen.born_in(frame, frame + 1):
            box = line.box
            is_like = abs(box.width - old.width) < 0.25 * old.width + old.height
            is_like &= box.left < self._asked.right and box.right > self._asked.left
            if (
                is_like
                and len(line.growth()) < 3
                and texts.are_alike(self._seen.whole_look(line).text, old.text)
            ):
                return line
        return None

    def _ends_page(self, line: Line, box: Rect, is_under_question: bool) -> bool:
        """Whether it is the input box, or something that was under the question from the start."""
        if line in self._footers:
            return True
        if line in self._question.lines or not box.is_wide:
            return False
        if line.born < self._question.frame and line not in self._is_footer:
            is_far = box.top > self._anchor.at(self._start).box.bottom + 5 * box.height
            is_in_column = box.left < self._span.right and box.right > self._span.left
            _, was, old = line.at(self._question.frame - 1)
            is_footer = is_under_question and is_far and is_in_column and was.is_wide
            is_footer = is_footer and old is not None and texts.is_text(old)
        else:
            if line not in self._is_footer:
                self._is_footer[line] = self._is_input(line)
            is_footer = self._is_footer[line]
        if is_footer:
            self._footers.add(line)
        return is_footer

    def _is_input(self, line: Line) -> bool:
        box = line.box
        if len(line.growth()) > 3 or box.width < 3 * box.height:
            return False
        text = self._seen.whole_look(line).text
        was = self._question.placeholder
        is_back = was is not None and texts.are_alike(self._seen.whole_look(was).text, text)
        return is_back or (chat_labels.is_placeholder(text) and not text.endswith(("!", "。", ":")))

    def _page(self, frame: int, floor: int) -> Page:
        rows = list({(row := self._row(line, frame)).line: row for line in self._lines}.values())
        return Page(
            frame,
            in_reading_order(rows),
            self._is_joined,
            floor,
            self._anchor.at(frame).look is not None,
        )

    def _row(self, line: Line, frame: int) -> Row:
        box, steps = line.at(frame).box, self._steps(line, frame)
        if not line.at(frame).look:
            look = self._seen.whole_look(line, frame)
            box = next(each.box for each in reversed(line.sightings) if each.look is look)
        while original := self._original(line):
            earlier = self._steps(original, frame)
            if (
                len(steps) > 1
                or self._seen.whole_look(line, frame).text[-1:]
                != self._seen.whole_look(original).text[-1:]
            ):
                return Row(line, self._seen.whole_look(line, frame), box, earlier + steps[1:])
            line, steps = original, earlier
        return Row(line, self._seen.whole_look(line, frame), box, steps)

    def _steps(self, line: Line, frame: int) -> list[tuple[int, Look]]:
        look = self._seen.whole_look(line, frame)
        steps = [
            step for step in line.growth(frame) if step[1].right <= look.right + 1.5 * look.height
        ]
        return steps or [(line.born, look)]

    def _original(self, line: Line) -> Line | None:
        """The line of this reply that it is again, drawn anew or scrolled back into view."""
        if line not in self._originals:
            self._originals[line], first = None, line.sightings[0].look
            new = self._seen.whole_look(line, self._seen.after(line.born, 0.2))
            recent = islice(reversed(self._every), LOOK_BACK)
            for old in recent if first and first.width > 3 * first.height else ():
                if old.gone is None or old.gone > line.born + 1 or old.born >= line.born:
                    continue
                look = self._seen.whole_look(old)
                is_recent = self._seen.seconds(old.gone, line.born) < 0.5
                is_whole = is_recent or len(line.growth()) == 1
                if is_whole and _read_the_same(look, new, is_recent=is_recent):
                    self._originals[line] = old
                    break
        return self._originals[line]


def _read_the_same(old: Look, new: Look, *, is_recent: bool) -> bool:
    """A line that comes back after some time must match more closely."""
    if abs(old.width - new.width) >= 0.2 * old.width:
        return False
    one, other = texts.key(old.text), texts.key(new.text)
    is_alike = texts.are_alike(one, other) and abs(len(one) - len(other)) <= len(one) // 20
    return is_alike and (is_recent or (one[-2:] == other[-2:] and len(one) > 12))


def _keys(shown: list[tuple[Line, Rect]]) -> Iterator[int]:
    """The top of an on-screen keyboard, with its row of suggestions."""
    keys = [box for _, box in shown if not box.is_wide and box.height > 7]
    for box in keys if len(keys) > 18 else ():
        row = [each for each in keys if each.shares_row(box)]
        if (
            len(row) >= 7
            and max(each.left for each in row) - min(each.left for each in row) > 14 * box.height
        ):
            yield box.top - 5 * box.height
            return


def _has_grown(line: Line, frame: int) -> bool:
    return line.at(frame).frame == frame and line.growth(frame)[-1][0] == frame
