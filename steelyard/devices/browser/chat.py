"""The turns of one trial on a page."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from playwright.async_api import Error

from steelyard.devices.base import with_system
from steelyard.devices.browser import send_question
from steelyard.devices.browser.chromium import first_line
from steelyard.devices.browser.progress import Progress, State
from steelyard.devices.browser.screencast import Screencast
from steelyard.devices.browser.traffic import Traffic
from steelyard.devices.browser.visit import Visit
from steelyard.devices.browser.wait_for_answer import POLL_S, AnswerWait
from steelyard.records import Interrupt, Request
from steelyard.replies import Fault, Reply, crash
from steelyard.transforms.chat_labels import is_waiting

DICTATION_S = 0.5


class Chat:
    def __init__(
        self,
        visit: Visit,
        traffic: Traffic,
        screencast: Screencast,
        request: Request,
        files: Sequence[Path],
        proven: set[str],
    ) -> None:
        self._visit, self._traffic, self._screencast = visit, traffic, screencast
        self._request, self._files, self._proven = request, files, proven
        self._is_open, self._turn = False, 0
        self.is_answered = False

    async def ask(self, text: str, reply: Reply) -> None:
        visit = self._visit
        reply.is_timed = self.is_answered = False
        try:
            if not self._is_open:
                await visit.open(is_spoken=bool(self._request.speech))
                if visit.settings.record:
                    await self._screencast.start(visit.page)
                self._is_open = True
            visit.steps = reply.steps
            await self._take_turn(text if self._turn else with_system(self._request, text), reply)
        except Error as error:
            visit.require_browser()
            raise Fault("infra_error", f"The browser failed: {first_line(error)}") from None
        finally:
            visit.on_state = None
        self._turn, self.is_answered = self._turn + 1, True
        await visit.screenshot(f"turn-{self._turn}.png")

    async def _take_turn(self, text: str, reply: Reply) -> None:
        visit, is_first = self._visit, not self._turn
        speech = self._request.speech[self._turn] if self._request.speech else None
        files, is_scripted = (
            self._files if is_first else [],
            self._visit.script.has("send") and not speech,
        )
        if not is_scripted:
            if files:
                await send_question.upload(visit, self._traffic, files)
            if not speech:
                async with self._own_box():
                    await send_question.write(visit, text)
        words = await visit.words()
        progress = Progress(await self._state())
        settling = AnswerWait(visit, self._traffic, progress, self._proven, text, words)
        self._traffic.begin_turn(text)
        async with self._following(progress):
            if speech:
                sent = await send_question.speak(visit, speech)
                self._screencast.moments.speech_ends.append(sent)
                shown = await self._send_dictation(settling, sent) or sent
            else:
                async with self._own_box():
                    sent = shown = await (
                        self._send(text, files) if is_scripted else send_question.submit(visit)
                    )
                if not is_scripted:
                    progress.leave_out_before(sent)
            settling.sent = shown
            if is_first:
                self._screencast.moments.submit = shown
            try:
                if is_first and self._request.interrupt:
                    await self._interrupt(self._request.interrupt, settling, sent)
                else:
                    await settling.until_whole(sent)
            finally:
                reply.add(progress.text, streamed=False)
                began = progress.began
                reply.first_token_s = None if began is None else max(0, round(began - sent, 4))
                reply.elapsed_s = round(time.time() - sent, 4)
        ended = progress.changed if progress.text else progress.stirred
        reply.elapsed_s = max(0, round(ended - sent, 4))

    @asynccontextmanager
    async def _own_box(self) -> AsyncIterator[None]:
        """A box and a button that took the first question are rightly named. If they take no
        other, the page is at fault."""
        try:
            yield
        except Fault as fault:
            self._visit.require_browser()
            if self._turn and fault.message.startswith("selectors."):
                raise crash(f"The page takes no further message: {fault}") from None
            raise

    async def _state(self) -> State:
        state = await self._visit.look()
        if state is None:
            raise Fault("timeout", "The page hung before the question was sent.")
        return state

    @asynccontextmanager
    async def _following(self, progress: Progress) -> AsyncIterator[None]:
        if not self._visit.script.has("read"):
            self._visit.on_state = progress.see
            yield
            return

        async def poll() -> None:
            while True:
                if state := await self._visit.look():
                    progress.see(state)
                await asyncio.sleep(POLL_S)

        try:
            async with asyncio.TaskGroup() as group:
                polling = group.create_task(poll())
                yield
                polling.cancel()
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    async def _send(self, text: str, files: Sequence[Path]) -> float:
        visit = self._visit
        visit.pressed.clear()
        async with visit.action("script", hook="send", text=text):
            await self._visit.script.call("send", visit.page, text, list(map(str, files)))
        return visit.pressed[-1] if visit.pressed else time.time()

    async def _send_dictation(self, settling: AnswerWait, ended: float) -> float | None:
        """Waits for an answer, or for a transcript in the box, which it then sends."""
        written, since, progress = "", ended, settling.progress
        while time.time() < ended + self._visit.settings.timeout_s:
            if progress.text or progress.is_done or progress.error is not None:
                break
            if (now := await send_question.dictated(self._visit)) != written:
                written, since = now, time.time()
            elif not is_waiting(written) and time.time() - since >= DICTATION_S:
                return await send_question.submit(self._visit)
            await settling.tick()
        return None

    async def _interrupt(self, interrupt: Interrupt, settling: AnswerWait, sent: float) -> None:
        visit = self._visit
        if interrupt.after_s is None:
            await settling.until_begun(sent)
        else:
            await asyncio.sleep(sent + interrupt.after_s - time.time())
        if settling.seems_whole:
            cure = "Lower interrupt.after_s, or ask for a longer answer."
            raise Fault("infra_error", f"The answer was whole before it was interrupted. {cure}")
        if interrupt.action == "stop":
            await visit.click("stop", timeout_s=2)
        elif interrupt.action == "reload":
            visit.on_state = None
            async with visit.action("reload"):
                await visit.page.reload()
                await visit.find_chat(needs_box=False)
            # What the page restores is no new answer, and is given time to come.
            await asyncio.sleep(visit.settings.settle_s)
            return
        else:
            async with visit.action("offline", for_s=interrupt.for_s):
                await visit.page.context.set_offline(True)
                await asyncio.sleep(interrupt.for_s)
                await visit.page.context.set_offline(False)
        await settling.until_whole(time.time(), may_be_empty=True)

    async def fetch_files(self) -> None:
        """Clicks what the answers offer for download. A link to another site is left alone."""
        visit, selectors = self._visit, self._visit.settings.selectors
        if not (selectors.download or selectors.answer):
            return
        links = visit.frame.locator(selectors.download or selectors.answer or "")
        links = (links if selectors.download else links.locator("a[download]")).filter(visible=True)
        is_own = "it => /^(blob|data):/.test(it.href) || it.origin === location.origin"
        with suppress(Error):
            for link in (await links.all())[:20]:
                if selectors.download or await link.evaluate(is_own):
                    before, deadline = self._traffic.download_count, time.monotonic() + 5
                    async with visit.action("download", text=await link.inner_text()):
                        await link.click()
                    while self._traffic.download_count == before and time.monotonic() < deadline:
                        await asyncio.sleep(POLL_S)
