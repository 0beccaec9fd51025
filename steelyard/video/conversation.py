"""Choosing, of all that may be questions, those that began a turn."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import islice

from steelyard.video import questions, texts
from steelyard.video.answers import Answer, answers_to
from steelyard.video.ink import Rect
from steelyard.video.known_answers import find_given
from steelyard.video.events import Hints
from steelyard.video.lines import Transcript
from steelyard.video.questions import Question

HINT_S = 1.5
ENOUGH, SURE = 3.5, 4


@dataclass
class Exchange:
    question: Question
    end: int
    """The frame after its last."""
    answer: Answer | None
    doubts: list[str] = field(default_factory=list)


def find_exchanges(seen: Transcript, hints: Hints, near_s: float | None) -> list[Exchange]:
    """The turns, from the first or from the one that the hints name."""
    found, talk = questions.candidates(seen, hints.questions), _Conversation(seen)
    doubts = talk.take_given(found, hints, near_s)
    found = [each for each in found if each.evidence >= 1]
    for group in ([each for each in found if each.evidence >= SURE], [each for each in found if each.evidence < SURE]):
        for question in sorted(group, key=lambda each: -talk.worth(each)):
            talk.consider(question)
    exchanges = talk.exchanges(hints.answers)
    if exchanges:
        exchanges[0].doubts += doubts or talk.doubts_of_first(exchanges, found)
    return exchanges


class _Conversation:
    """Takes the likeliest questions first. Each further one must fit between them."""

    def __init__(self, seen: Transcript) -> None:
        self._seen = seen
        self._asked: list[Question] = []
        self._given: list[Question] = []
        self._answers: dict[tuple[Question, Question | None], Answer | None] = {}

    def take_given(self, found: list[Question], hints: Hints, near_s: float | None) -> list[str]:
        """Begins with the questions that the hints name. Returns what is amiss with those."""
        seen, doubts = self._seen, []
        for number, text in enumerate(hints.questions or [""] * (near_s is not None)):
            left = [each for each in found if all(self._is_after(each, last) for last in self._given)]
            if near_s is not None and not number:
                left = [each for each in left if -HINT_S <= seen.times[each.frame] - near_s <= 2 * HINT_S]
            named = [replace(each, text=text) for each in left if texts.shows(each.text, text)]
            # An app may show a spoken question in other words.
            timed = [each for each in left if near_s is not None and not number and each.evidence + self._by_reply(each, None) > 1]
            if not (named or timed):
                doubts += ["the question that was given was not seen being sent"] * (not number)
                break
            self._given.append(self._best(named or timed, is_repeated=hints.questions.count(text) > 1))
        self._asked = list(self._given)
        return doubts

    def _is_after(self, question: Question, last: Question) -> bool:
        return self._seen.seconds(last.frame, question.begun) > 0.5 and not _shares_a_line(question, last)

    def _best(self, found: list[Question], *, is_repeated: bool) -> Question:
        """The same words may show in a box, in a bubble, in a title and in the answer."""
        worth = {each: each.evidence + max(-3, self._by_reply(each, None)) for each in found}
        good = [each for each in found if worth[each] >= max(worth.values()) - (1.5 if is_repeated or len(found) < 3 else 0.5)]
        first = min(good, key=lambda each: each.frame)
        return max((each for each in good if not self._is_after(each, first)), key=worth.__getitem__)

    def doubts_of_first(self, exchanges: list[Exchange], found: list[Question]) -> list[str]:
        """A turn that was missed or made up would pass another off as the first."""
        seen, first = self._seen, exchanges[0]
        if self._given:
            return []
        sent, own = first.question.frame, {*first.question.lines, *first.question.entered}
        passed = [each for each in found if each.evidence >= 3 and self._is_after(first.question, each)]
        written = [
            line
            for line in seen.born_in(1, sent)
            if line not in own and len(line.growth(sent)) >= 4 and questions.runs_on(seen, line, line.growth(sent)[-1][0])
        ]
        if any(self._by_reply(each, first.question) > 0 for each in passed) or len(written) > 1:
            return ["text was written before it, so there may be an earlier turn"]
        is_weak = first.answer and first.question.evidence + self._by_answer(first.question, first.answer) < 4
        return ["little shows that a question was sent"] * bool(is_weak and first.question.way != "unseen")

    def worth(self, question: Question) -> float:
        """All that speaks for its beginning a turn, among those that are known so far."""
        if any(_shares_a_line(question, each) for each in self._asked):
            return 0
        at = sum(each.frame <= question.frame for each in self._asked)
        last, following = self._asked[at - 1] if at else None, next(iter(self._asked[at:]), None)
        if following in self._given:
            return 0
        if last and not self._comes_after(question, last):
            return 0
        is_odd = following is not None and not last and not _stand_alike(question, following)
        return question.evidence + self._by_reply(question, following) - 2 * is_odd

    def consider(self, question: Question) -> None:
        if self.worth(question) >= ENOUGH:
            insort(self._asked, question, key=lambda each: each.frame)

    def exchanges(self, given_answers: Sequence[str]) -> list[Exchange]:
        found = list[Exchange]()
        for question, following in zip(self._asked, [*self._asked[1:], None], strict=False):
            answer, is_given = self._answer(question, following), question in self._given
            reply = self._by_answer(question, answer) if answer else self._by_reply(question, following)
            if not (is_given or question.evidence + reply >= ENOUGH or (answer and question.evidence >= SURE)):
                continue
            doubts = ["the question was not seen being sent"] * (question.way == "unseen" and not is_given)
            if texts.key(text := "".join(given_answers[len(found) : len(found) + 1])):
                as_given = find_given(self._seen, question, following, text)
                doubts += ["the answer that was given was not found"] * (as_given is None)
                answer = as_given or answer
            found.append(Exchange(question, self._end(following), answer, doubts))
        return found

    def _end(self, following: Question | None) -> int:
        return following.begun if following else self._seen.last + 1

    def _answer(self, question: Question, following: Question | None) -> Answer | None:
        if (question, following) not in self._answers:
            self._answers[question, following] = [None, *answers_to(self._seen, question, following)][-1]
        return self._answers[question, following]

    def _comes_after(self, question: Question, last: Question) -> bool:
        """Whether it can be a new question, and no part of the turn before."""
        if self._seen.seconds(last.frame, question.begun) < 0.5:
            return False
        if question.evidence >= SURE:
            return True
        one = question.lines[0].box
        answer = self._answer(last, question) if _stand_alike(question, last) else None
        if answer is None or self._seen.seconds(answer.rows[-1].grown, question.begun) < 0.4:
            return False
        if question.way == "unseen" and not (answer.is_streamed or texts.is_sentence_end(answer.text)):
            return False
        # A line of the answer may be drawn anew, in another style.
        was = question.source and question.way != "in place" and question.source.at(question.frame - 1).box
        is_in_line = abs(answer.rows[0].box.left - one.left) < 4 * one.height
        if question.source and was and question.source.born > last.frame and is_in_line:
            return question.way == "box" and abs(was.top - one.top) > 2 * one.height
        return not (question.way == "unseen" and is_in_line)

    def _by_reply(self, question: Question, following: Question | None) -> float:
        """How much what followed speaks for a question. A page that opens has its text at once,
        and an answer takes its time."""
        seen, shown = self._seen, max(question.frame, question.lines[0].born)
        # The first thing to appear may yet be a sign of work.
        answers = list(islice(filter(None, answers_to(seen, question, following)), 3))
        if not answers:
            stayed = seen.seconds(shown, min(question.lines[0].gone or seen.last, self._end(following)))
            return -0.5 if stayed > 1.5 and question.way == "box" else -9
        return max(self._by_answer(question, answer) for answer in answers)

    def _by_answer(self, question: Question, answer: Answer) -> float:
        seen, shown = self._seen, max(question.frame, question.lines[0].born)
        first = answer.rows[0]
        is_later = seen.seconds(shown, first.born) >= 0.15
        if any(row.is_streamed and len(row.steps) > 2 for row in answer.rows):
            points = 2.5 if first.born > shown else 1.5
        elif questions.was_scrolling(seen, first.born) and question.way != "box" and seen.seconds(shown, first.born) < 1:
            points = 0
        elif is_later or question.frame < shown:
            is_said = answer.is_streamed or texts.words(answer.text) > 12 or any(texts.is_sentence_end(row.text) for row in answer.rows)
            points = 2 if is_said else 0.5
        else:
            points = -0.5
        asked = question.lines[0].at(shown).box
        points -= 3 * texts.are_alike(answer.text, question.text)
        before = (at.look for _, at in seen.shown(question.frame - 1) if at.look and abs(at.look.width - first.look.width) < 9)
        is_old = len(first.steps) < 3 and any(texts.are_alike(look.text, first.text) for look in before)
        points -= 2 * (is_old or first.line.replaced in question.lines)
        points += 0.5 * (asked.left > first.box.left + 2 * asked.height)
        points -= 2 * all(line.gone is not None and line.gone < first.born for line in question.lines)
        return points - 2 * _opened_a_page(seen, question, shown)


def _stand_alike(question: Question, other: Question) -> bool:
    """The questions of one chat share a left edge, or a right one."""
    one, two = (reduce(Rect.joined, (line.box for line in each.lines)) for each in (question, other))
    return min(abs(one.left - two.left), abs(one.right - two.right)) <= 2 * question.lines[0].box.height


def _shares_a_line(one: Question, other: Question) -> bool:
    return bool({*one.lines, *one.entered, one.source} & {*other.lines, *other.entered, other.source} - {None})


def _opened_a_page(seen: Transcript, question: Question, frame: int) -> bool:
    """Whether much else appeared under it at about the same moment."""
    asked = question.lines[-1].at(frame).box
    born = seen.born_in(frame, seen.after(frame, 0.4) + 1)
    boxes = (line.box for line in born if len(line.growth()) == 1 and line not in question.lines)
    return question.way != "in place" and sum(box.top > asked.top and box.width > 7 * box.height for box in boxes) > 4
