"""The turns of one trial on a screen: sending a question, waiting, and reading the answer."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from steelyard.devices.base import with_system
from steelyard.devices.screen import text as screen_text
from steelyard.devices.screen.recording_writer import Moments
from steelyard.devices.screen.settings import ScreenSettings, Spot
from steelyard.devices.screen.text import Block
from steelyard.devices.screen.watcher import Capture, Screen
from steelyard.records import Request, Step
from steelyard.replies import Fault, Reply
from steelyard.warehouse.lake.evidence_recorder import EvidenceRecorder, own_step

POLL_S, STILL_S = 0.3, 0.8


class ScreenChat(ABC):
    pressing = "tap"
    """What its steps call a press."""

    def __init__(
        self,
        settings: ScreenSettings,
        request: Request,
        recorder: EvidenceRecorder,
        screen: Screen,
        moments: Moments,
    ) -> None:
        self._shared, self.request, self.recorder = settings, request, recorder
        self.screen, self._moments = screen, moments
        self.is_answered, self._turn = False, 0
        self._steps = recorder.outcome.steps

    @abstractmethod
    async def _open(self, text: str) -> None:
        """Makes the app ready for its first question, and starts the recording."""

    @abstractmethod
    async def _send(self, text: str) -> None: ...

    @abstractmethod
    async def _find(self, spot: Spot) -> tuple[int, int] | None:
        """Waits for a template to show."""

    @abstractmethod
    async def _press(self, x: int, y: int) -> None: ...

    @abstractmethod
    async def _require_app(self) -> None:
        """Raises the Fault of an app that has crashed."""

    @abstractmethod
    async def _require_device(self) -> None:
        """Raises the Fault that would explain any other."""

    @abstractmethod
    async def _answer(self, question: str, before: Capture, sent: float) -> str:
        """What the screen now shows in reply."""

    async def ask(self, text: str, reply: Reply) -> None:
        reply.is_timed = self.is_answered = False
        try:
            if not self._turn:
                text = with_system(self.request, text)
                await self._open(text)
            self._steps = reply.steps
            before = await self.screen.capture()
            self.screen.opening = self.screen.opening or before
            await self._send(text)
            await self._read(text, before, self._note_sending(), reply)
        except Fault as fault:
            if fault.status != "agent_error":
                await self._require_device()
            raise
        self._turn, self.is_answered = self._turn + 1, True
        self.recorder.file(self.screen.picture, f"turn-{self._turn}.png", "screenshot")

    def _note_sending(self) -> float:
        self._moments.submit = self._moments.submit or time.time()
        return time.time()

    async def _press_each(self, key: str, spots: list[Spot]) -> None:
        for spot in spots:
            await self._press_at(key, spot)
            await self.screen.until_still(STILL_S, self._shared.action_timeout_s)

    async def _press_at(self, key: str, spot: Spot) -> tuple[int, int]:
        with self._action(self.pressing, **{key: spot}) as step:
            path = str(self.recorder.workspace.resolve(spot)) if isinstance(spot, str) else spot
            if (at := await self._find(path)) is None:
                cure = "Cut the template from a screenshot of this screen, or lower `threshold`."
                raise Fault("infra_error", f"`{key}` ({spot}) is not on the screen. {cure}")
            await self._press(*at)
            step.result = f"{at[0]}, {at[1]}"
        return at

    async def _read(self, question: str, before: Capture, sent: float, reply: Reply) -> None:
        settings, screen = self._shared, self.screen
        deadline, read_at, screen.changed = sent + settings.timeout_s, 0.0, time.time()
        while screen.changed <= deadline and time.time() <= deadline + settings.settle_s + 1:
            await asyncio.sleep(POLL_S)
            await screen.look()
            await self._require_app()
            is_still = time.time() - screen.changed >= settings.settle_s
            if is_still and read_at < screen.changed and not await self._is_busy():
                answer = await self._answer(question, before, sent)
                read_at = time.time()
                await screen.look()
                # Reading takes seconds, in which the agent may have gone on.
                if answer and screen.changed <= read_at:
                    return reply.add(answer, streamed=False)
                read_at = screen.changed if answer == "" and screen.changed <= read_at else 0
        reply.add(await self._answer(question, before, sent), streamed=False)
        raise Fault("timeout", f"No whole answer within timeout_s ({settings.timeout_s:g} s).")

    async def _is_busy(self) -> bool:
        if not (busy := self._shared.busy):
            return False
        template = self.recorder.workspace.resolve(busy)
        return (
            await asyncio.to_thread(self.screen.find, template, self._shared.threshold) is not None
        )

    def _text_of(self, blocks: list[Block], sent: float, answer_id: str | None = None) -> str:
        minutes = range(int(sent - 30) // 60, int(time.time() + 30) // 60 + 1)
        return screen_text.answer_in(blocks, answer_id, self._shared.ignore, minutes)

    @contextmanager
    def _action(self, name: str, **arguments: Any) -> Iterator[Step]:
        step = own_step(name, **arguments)
        self._steps.append(step)
        yield step
        step.ok = True
