"""Following one answer through the states of its page: what is new, and when it began and ended."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from steelyard.transforms.chat_labels import is_waiting

_CURSOR = re.compile(r"\s*[▌▍▋▊█●⬤]\s*$")
_OPENING = 8


@dataclass(frozen=True)
class State:
    """The page at one moment. `time` is in seconds since the epoch, as every time here."""

    time: float
    answers: Sequence[str] = ()
    errors: Sequence[str] = ()
    done: int = 0
    busy: bool = False
    says_busy: bool = False
    """Something on the page has aria-busy."""
    invalid: str | None = None
    """The name of a selector that is not CSS."""


class Progress:
    def __init__(self, before: State) -> None:
        self._recent: deque[State] = deque(maxlen=50)
        self._start(before)

    def _start(self, before: State) -> None:
        self._before = self.state = before
        self._fewest_done, self._fewest_errors = before.done, len(before.errors)
        self._was_rewritten = False
        self._openings: list[tuple[float, str]] = []
        self.text = ""
        self.changed = self.stirred = before.time
        """When the answer last changed, and when anything did."""
        self.was_busy = False

    def leave_out_before(self, sent: float) -> None:
        """What showed before the question went, as a late greeting, is no answer to it."""
        earlier = [state for state in self._recent if state.time < sent - 0.002]
        if earlier and earlier[-1].answers != self._before.answers:
            self._start_again(earlier[-1])

    def leave_out_first(self) -> None:
        """The first new message is the user's own."""
        count = len(self.state.answers) - len(self.messages) + 1
        first = next((s for s in self._recent if len(s.answers) >= count), self.state)
        answers = self.state.answers[:count]
        self._start_again(replace(self._before, time=first.time, answers=answers))

    def _start_again(self, before: State) -> None:
        later = [state for state in self._recent if state.time >= before.time]
        self._recent.clear()
        self._start(before)
        for state in later:
            self.see(state)

    @property
    def messages(self) -> Sequence[str]:
        return self._new(self.state.answers)

    @property
    def ends_in_waiting(self) -> bool:
        """As a name does, with dots under it."""
        return is_waiting(self.text.rpartition("\n")[2])

    def see(self, state: State) -> None:
        self._recent.append(state)
        old = self._before.answers
        if len(state.answers) == len(old) and state.answers[-1:] != old[-1:]:
            self._was_rewritten = True
        if state.busy != self.state.busy or state.done != self.state.done:
            self.stirred = state.time
        self.state, self.was_busy = state, self.was_busy or state.busy
        self._fewest_done = min(self._fewest_done, state.done)
        self._fewest_errors = min(self._fewest_errors, len(state.errors))
        messages = (_CURSOR.sub("", text) for text in self._new(state.answers))
        text = "\n\n".join(text for text in messages if not is_waiting(text))
        # A last render that only moves white space does not make the answer later.
        if "".join(text.split()) != "".join(self.text.split()):
            self.changed = self.stirred = state.time
            if text.count("\n") > 1 or not is_waiting(text.rpartition("\n")[2]):
                self._openings.append((state.time, _opening(text)))
        self.text = text

    def _new(self, answers: Sequence[str]) -> Sequence[str]:
        old = self._before.answers
        if len(answers) > len(old):
            return answers[len(old) :]
        if list(answers) == list(old[: len(answers)]):
            # A page with one place for its answer can write the same there again.
            return answers[-1:] if self._was_rewritten and len(answers) == len(old) else []
        # A long conversation drops its oldest messages.
        for kept in range(len(answers), 0, -1):
            if list(answers[:kept]) == list(old[-kept:]):
                return answers[kept:]
        return answers[-1:] if answers[-1:] != old[len(answers) - 1 :][:1] else []

    @property
    def began(self) -> float | None:
        """When the answer's start first showed. A status that stood in its place does not count."""
        final = _opening(self.text)
        starts = (time for time, seen in self._openings if seen and final.startswith(seen))
        return next(starts, None)

    @property
    def is_done(self) -> bool:
        """The signal has come anew. One left from the turn before does not count."""
        return self.state.done > self._fewest_done and (
            self.state.done > self._before.done or bool(self.text) or self._before.done == 1
        )

    @property
    def error(self) -> str | None:
        errors = self.state.errors
        is_new = len(errors) > self._fewest_errors and (
            len(errors) > len(self._before.errors) or not self._fewest_errors
        )
        return errors[-1] if is_new or (errors and errors[-1] not in self._before.errors) else None


def _opening(text: str) -> str:
    """Without the marks that Markdown shows for a moment and then takes away."""
    head = text[:400]
    return ("".join(filter(str.isalnum, head)) or "".join(head.split()))[:_OPENING]
