"""Choosing, of all that may be questions, those that began a turn."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from steelyard.transforms import chat_labels
from steelyard.video import input_box, layout, texts
from steelyard.video.answers import Answer, answers_to
from steelyard.video.echoes import echoes
from steelyard.video.events import Hints
from steelyard.video.known_answers import find_given
from steelyard.video.lines import Transcript
from steelyard.video.questions import Question
from steelyard.video.sent_in_place import sent_in_place

HINT_S, HORIZON_S = 1.5, 20
ENOUGH, SURE = 3.5, 4
"""The evidence that makes a turn with that of its answer, and that makes one by itself."""


@dataclass
class Exchange:
    question: Question
    following: Question | None
    answer: Answer | None
    worth: float
    is_given: bool
    """Whether a hint named its question."""
    doubts: list[str] = field(default_factory=list)


def find_exchanges(seen: Transcript, hints: Hints, near_s: float | None) -> list[Exchange]:
    """The turns, from the first or from the one that the hints name."""
    found = [*echoes(seen, hints.questions), *sent_in_place(seen, hints.questions)]
    found.sort(key=lambda question: question.frame)
    talk = Conversation(seen, found)
    is_found = talk.take_given(found, hints.questions, near_s)
    for least, most in ((SURE, 99), (1, SURE), (0, 1)):
        group = [each for each in found if least <= each.evidence < most]
        for question in sorted(group, key=lambda each: -talk.worth(each)):
            talk.consider(question)
    exchanges = talk.exchanges(hints.answers)
    if exchanges and not is_found and near_s is not None:
        exchanges[0].doubts.append("no question was seen being sent at the time that was given")
    return exchanges


class Conversation:
    """Takes the likeliest questions first. Each further one must fit between them."""

    def __init__(self, seen: Transcript, found: Sequence[Question]) -> None:
        self._seen = seen
        self._likely = [each for each in found if each.evidence >= SURE]
        self._asked: list[Question] = []
        self._given: list[Question] = []
        self._answers: dict[tuple[Question, Question | None], Answer | None] = {}
        self._replies: dict[tuple[Question, Question | None], float] = {}

    def take_given(self, found: list[Question], given: Sequence[str], near_s: float | None) -> bool:
        """Begins with the questions that the hints name. False if the first is not to be seen."""
        for number, text in enumerate(given or [""] * (near_s is not None)):
            left = [
                each for each in found if all(self._is_after(each, last) for last in self._given)
            ]
            is_timed = near_s is not None and number == 0
            if near_s is not None and is_timed:
                left = [
                    each
                    for each in left
                    if -HINT_S <= self._seen.times[each.frame] - near_s <= 2 * HINT_S
                ]
            named = [replace(each, text=text) for each in left if texts.shows(each.text, text)]
            if is_timed and not named:
                # An app may show a spoken question in other words.
                named = [each for each in left if each.evidence + self._by_reply(each, None) > 1]
            if not named:
                return number > 0
            self._given.append(self._best(named, is_repeated=given.count(text) > 1))
            self._asked = list(self._given)
        return True

    def _is_after(self, question: Question, last: Question) -> bool:
        return self._seen.seconds(last.frame, question.begun) > 0.5 and not question.shares_a_line(
            last
        )

    def _best(self, found: list[Question], *, is_repeated: bool) -> Question:
        """The same words may show in a box, in a bubble, in a title and in the answer."""
        worth = {each: each.evidence + max(-3, self._by_reply(each, None)) for each in found}
        least = max(worth.values()) - (1.5 if is_repeated else 0.5)
        good = [each for each in found if worth[each] >= least]
        return max(
            (each for each in good if not self._is_after(each, good[0])), key=worth.__getitem__
        )

    def worth(self, question: Question) -> float:
        """All that speaks for its beginning a turn, among those that are known so far."""
        at = sum(each.frame <= question.frame for each in self._asked)
        last, following = self._asked[at - 1] if at else None, next(iter(self._asked[at:]), None)
        if following in self._given or any(map(question.shares_a_line, self._asked)):
            return 0
        if last and not self._comes_after(question, last):
            return 0
        points = question.evidence
        if following and not last:
            is_alike = question.stands_like(following)
            points += (
                self._is_above(question, following)
                if is_alike
                else -2 * (following.evidence >= SURE)
            )
        return points + self._by_reply(question, following) if points >= 0.5 else 0

    def _is_above(self, question: Question, following: Question) -> bool:
        """Whether it still showed in the same chat when the next was sent."""
        return question.lines[-1].at(following.frame - 1).look is not None

    def consider(self, question: Question) -> None:
        if self.worth(question) >= ENOUGH:
            insort(self._asked, question, key=lambda each: each.frame)

    def exchanges(self, given_answers: Sequence[str]) -> list[Exchange]:
        found = list[Exchange]()
        for question, following in zip(self._asked, [*self._asked[1:], None], strict=False):
            answer, is_given = self._answer(question, following), question in self._given
            # What was first taken for its answer may have come to nothing.
            reply = (
                self._by_answer(question, answer) if answer else self._by_reply(question, following)
            )
            exchange = Exchange(question, following, answer, question.evidence + reply, is_given)
            is_alike = (
                following
                and question.stands_like(following)
                and self._is_above(question, following)
            )
            if not (
                is_given
                or exchange.worth + bool(is_alike) >= ENOUGH
                or (answer and question.evidence > SURE + 0.5)
            ):
                continue
            if following and not (found or is_given) and self._is_stray(exchange, following):
                continue
            if texts.key(text := "".join(given_answers[len(found) : len(found) + 1])):
                as_given = find_given(self._seen, question, following, text)
                # A table may name a case and its answer in other words than the screen has.
                is_transcript = is_given or (answer and texts.starts(answer.text, text))
                if as_given is None and is_transcript:
                    exchange.doubts.append("the answer that was given was not found whole")
                exchange.answer = as_given or answer
            found.append(exchange)
        return found

    def _is_stray(self, first: Exchange, following: Question) -> bool:
        """Menus and settings before the chat can look a little like a turn."""
        if first.worth >= min(5, following.evidence + self._by_reply(following, None) - 0.5):
            return False
        is_streamed = first.answer is not None and first.answer.is_streamed
        is_everyday = chat_labels.is_everyday(first.question.text)
        is_same_chat = self._is_above(first.question, following) or (is_streamed and is_everyday)
        return not (first.question.stands_like(following) and is_same_chat)

    def _answer(self, question: Question, following: Question | None) -> Answer | None:
        if (question, following) not in self._answers:
            self._answers[question, following] = [
                None,
                *answers_to(self._seen, question, following),
            ][-1]
        return self._answers[question, following]

    def _horizon(self, question: Question) -> Question | None:
        """How far to follow a reply until the next turn is known. To follow each to the end of a
        long recording would take time by the square of its length."""
        frame = self._seen.after(question.frame, HORIZON_S)
        return next(islice((each for each in self._likely if each.begun > frame), 1, None), None)

    def _comes_after(self, question: Question, last: Question) -> bool:
        """Whether it can be a new question, and no part of the turn before."""
        seen, box = self._seen, question.lines[0].box
        if seen.seconds(last.frame, question.begun) < 0.5:
            return False
        if question.source and question.way != "in place" and question.source.born > last.frame:
            # When a page is laid out anew, the answer's own lines go and come.
            whole = self._answer(last, self._horizon(last))
            rows = [row.line for row in whole.rows if row.born < question.frame] if whole else []
            if (
                question.source in rows
                and not input_box.is_typed(seen, question.source)
                and question.source not in rows[1:][-1:]
            ):
                return False
        if question.evidence >= SURE:
            return True
        if question.way == "box" and question.evidence >= 3 and not self._answer(last, question):
            return True
        answer = self._answer(last, question) if question.stands_like(last) else None
        if answer is None or seen.seconds(answer.rows[-1].grown, question.begun) < 0.4:
            return False
        is_in_line = abs(answer.rows[0].box.left - box.left) < 4 * box.height
        if question.way == "unseen":
            return not is_in_line and (answer.is_streamed or texts.is_sentence_end(answer.text))
        if (
            question.way != "in place"
            and is_in_line
            and question.source
            and question.source.born > last.frame
        ):
            # A line of the answer may be drawn anew, in another style.
            was = question.source.at(question.frame - 1).box
            return question.way == "box" and abs(was.top - box.top) > 2 * box.height
        return True

    def _by_reply(self, question: Question, following: Question | None) -> float:
        """How much what followed speaks for a question."""
        limits = filter(None, (following, self._horizon(question)))
        following = min(limits, key=lambda each: each.frame, default=None)
        if (question, following) not in self._replies:
            seen = self._seen
            # The first thing to appear may yet be a sign of work.
            answers = islice(filter(None, answers_to(seen, question, following)), 3)
            points = next(
                (
                    p
                    for a in answers
                    if (p := self._by_answer(question, a)) >= 2
                    and question.lines[-1].at(a.rows[0].born).look
                ),
                None,
            )
            if points is None and (answer := self._answer(question, following)):
                points = self._by_answer(question, answer)
            if points is None:
                end = min(
                    question.lines[0].gone or seen.last, following.begun if following else seen.last
                )
                is_entered = question.way == "box" and (
                    question.evidence >= 5
                    or any(input_box.is_typed(seen, line) for line in question.entered)
                )
                points = -0.5 if is_entered and seen.seconds(question.shown, end) > 1.5 else -9
            self._replies[question, following] = points
        return self._replies[question, following]

    def _by_answer(self, question: Question, answer: Answer) -> float:
        """A page that opens has its text at once, and an answer takes its time."""
        seen, first, shown = self._seen, answer.rows[0], question.shown
        wait_s = seen.seconds(shown, first.born)
        if len(answer.rows) > 1 and max(texts.words(row.text) for row in answer.rows) < 1:
            points = -1.0
        elif any(row.is_streamed and len(row.steps) > 2 for row in answer.rows):
            points = 2.5 if first.born > shown or question.frame < shown else 1.5
        elif question.way != "box" and wait_s < 1 and layout.was_scrolling(seen, first.born):
            points = 0
        elif wait_s >= 0.15 or question.frame < shown:
            is_said = answer.is_streamed or texts.words(answer.text) > 12
            points = (
                2 if is_said or any(texts.is_sentence_end(row.text) for row in answer.rows) else 0.5
            )
        else:
            points = -0.5
        before = (
            at.look
            for _, at in seen.shown(question.frame - 1)
            if at.look and abs(at.look.width - first.look.width) < 0.1 * first.look.width
        )
        is_old = len(first.steps) < 3 and any(
            texts.are_alike(look.text, first.text) for look in before
        )
        is_itself = (
            first.line.replaced in question.lines
            or texts.likeness(answer.text, question.text) > 0.9
        )
        is_lost = all(line.gone is not None and line.gone <= first.born for line in question.lines)
        is_page = question.way != "in place" and layout.opens_a_page(seen, question.lines)
        asked = question.lines[0].at(shown).box
        points += 0.5 * (asked.left > first.box.left + 2 * asked.height)
        return points - 2 * sum(
            (is_old or is_itself, is_lost and not answer.page.shows_question, is_page)
        )
