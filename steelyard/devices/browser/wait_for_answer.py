"""Waiting until an answer is whole, and saying whose fault it is if it never is."""

import asyncio
import math
import time
from dataclasses import dataclass
from typing import NoReturn

from steelyard.devices.browser.progress import Progress
from steelyard.devices.browser.send_question import dictated
from steelyard.devices.browser.traffic import Traffic
from steelyard.devices.browser.visit import Visit
from steelyard.replies import Fault, crash
from steelyard.transforms.chat_labels import is_waiting

POLL_S = 0.05
# The video stage trusts an answer's end only if the recording goes on after it.
TAIL_S = 0.7
# A call that is still open may be a stream in a pause, or one that never closes.
PATIENCE_WHILE_OPEN = 5
ECHO_S = 0.5


@dataclass
class AnswerWait:
    visit: Visit
    traffic: Traffic
    progress: Progress
    proven: set[str]
    """The selectors that have matched in any trial of this agent."""
    question: str
    words_before: str
    sent: float = math.inf
    _has_sought_echo: bool = False

    async def until_whole(self, sent: float, *, may_be_empty: bool = False) -> None:
        settings, progress = self.visit.settings, self.progress
        deadline = sent + settings.timeout_s
        while True:
            await self.tick()
            if (error := progress.error) is not None and not may_be_empty:
                self._require_service()
                raise crash(f"The page shows an error: {error}")
            if len(progress.text) > settings.max_output_bytes:
                return None
            quiet_s = self._quiet_needed_s(may_be_empty=may_be_empty)
            # Waiting to see that nothing more comes is not the agent's time.
            limit = deadline + (quiet_s or 0)
            if progress.changed > deadline:
                await self._give_up()
            since = max(progress.stirred, sent)
            # A hung page is as quiet as a finished one.
            is_quiet = quiet_s is not None and time.time() - since >= quiet_s
            if is_quiet and (state := await self.visit.look()):
                progress.see(state)
                if progress.stirred <= since:
                    return None if may_be_empty or progress.is_done else self._require_success()
            elif time.time() > limit:
                await self._give_up()

    async def until_begun(self, sent: float) -> None:
        while not self.progress.text:
            await self.tick()
            if (error := self.progress.error) is not None:
                raise crash(f"The page shows an error: {error}")
            if time.time() > sent + self.visit.settings.timeout_s:
                await self._give_up()

    async def tick(self) -> None:
        await asyncio.sleep(POLL_S)
        self.visit.require_browser()
        await self._leave_out_echo()
        if self.progress.text:
            self.proven.add("answer")
        if self.progress.is_done:
            self.proven.add("done")

    async def _leave_out_echo(self) -> None:
        """`answer` may match the user's messages too. A parrot's has the user's above it."""
        asked, messages = _squeezed(self.question), self.progress.messages
        if self._has_sought_echo or not messages or _squeezed(messages[0]) != asked:
            return
        self._has_sought_echo = True
        now, before = map(_squeezed, (await self.visit.words(), self.words_before))
        is_prompt = self.progress.changed - self.sent < ECHO_S
        if is_prompt and (len(messages) > 1 or now.count(asked) - before.count(asked) == 1):
            self.progress.leave_out_first()

    @property
    def seems_whole(self) -> bool:
        progress = self.progress
        if self.visit.settings.selectors.done:
            return progress.is_done
        is_working = progress.state.busy or progress.state.says_busy or self.traffic.open
        is_still = progress.was_busy or time.time() - progress.changed > 1
        return bool(progress.text) and is_still and not is_working

    def _quiet_needed_s(self, *, may_be_empty: bool) -> float | None:
        """For how long nothing must change. None while the answer is surely not whole."""
        settings, progress = self.visit.settings, self.progress
        if progress.state.busy:
            return None
        if may_be_empty:
            return settings.settle_s
        if settings.selectors.done:
            return (TAIL_S if progress.text else settings.settle_s) if progress.is_done else None
        if not (progress.text or progress.was_busy):
            return None
        # A sign of waiting may go before the answer starts, and between its steps.
        is_open = self.traffic.open or progress.state.says_busy or progress.ends_in_waiting
        return max(TAIL_S, settings.settle_s * (PATIENCE_WHILE_OPEN if is_open else 1))

    def _require_success(self) -> None:
        """A page may write its error where an answer would be."""
        if failure := self.traffic.failure:
            self._require_service()
            raise Fault("infra_error", f"The page's call with the question failed: {failure}.")

    def _require_service(self) -> None:
        if status := self.traffic.refusal:
            cure = "Lower the rate" if status == 429 else "Check the login and the quota"
            raise Fault("infra_error", f"The page's own call got HTTP {status}. {cure}.")

    async def _require_sent(self) -> None:
        is_idle = not (self.traffic.open or self.progress.messages or self.progress.was_busy)
        is_unproven = is_idle and "answer" not in self.proven
        if is_unproven and _squeezed(await dictated(self.visit)) == _squeezed(self.question):
            selector = self.visit.settings.selectors.submit or "none, so Enter"
            problem = "left the question in its box"
            raise Fault("infra_error", f"selectors.submit ({selector}) {problem}. Check it.")

    async def _give_up(self) -> NoReturn:
        visit, progress = self.visit, self.progress
        limit = f"within timeout_s ({visit.settings.timeout_s:g} s)"
        if not await visit.look():
            raise Fault("timeout", f"The page hung, with no whole answer {limit}.")
        if not progress.text:
            self._require_service()
            await self._require_sent()
        name = "done" if progress.text else "answer"
        selector = getattr(visit.settings.selectors, name)
        if not selector or name in self.proven:
            raise Fault("timeout", f"No whole answer {limit}.")
        # A selector that has never matched is the likelier culprit, if the page did answer.
        if progress.text:
            has_answered = time.time() - progress.changed > visit.settings.settle_s
            has_answered &= not self.traffic.open
        else:
            new = _lines(await visit.words()) - _lines(self.words_before)
            has_answered = not progress.messages and any(
                not is_waiting(line) and line not in self.question and self.question not in line
                for line in new
            )
        unmatched = f"selectors.{name} ({selector}) matched nothing new {limit}"
        if has_answered:
            raise Fault("infra_error", f"{unmatched}, though the page wrote something. Check it.")
        raise Fault("timeout", f"No whole answer: {unmatched}.")


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _lines(text: str) -> set[str]:
    return set(map(str.strip, text.splitlines()))
