"""The turns of one trial in a desktop program."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import cv2
import numpy as np

from steelyard.devices.desktop.display import Display
from steelyard.devices.desktop.screen import DesktopScreen
from steelyard.devices.desktop.settings import DesktopSettings
from steelyard.devices.screen import text as screen_text
from steelyard.devices.screen.chat import POLL_S, STILL_S, ScreenChat
from steelyard.devices.screen.recording_writer import Moments
from steelyard.devices.screen.settings import Spot
from steelyard.devices.screen.watcher import Capture
from steelyard.records import Request
from steelyard.replies import Fault, crash
from steelyard.warehouse.lake.evidence_recorder import EvidenceRecorder


@dataclass
class Chat(ScreenChat):
    pressing = "click"
    settings: DesktopSettings
    request: Request
    recorder: EvidenceRecorder
    display: Display
    screen: DesktopScreen
    moments: Moments
    ending: Callable[[], str | None]
    """How the program ended, once it has."""
    start_filming: Callable[[], Awaitable[None]]

    def __post_init__(self) -> None:
        super().__init__(self.settings, self.request, self.recorder, self.screen, self.moments)

    async def _open(self, text: str) -> None:
        screen, limit_s = self.screen, self.settings.action_timeout_s
        deadline = time.time() + limit_s
        await screen.look()
        while screen.is_blank:
            await self._require_app()
            if time.time() > deadline:
                raise Fault(
                    "infra_error",
                    f"The program showed no window within action_timeout_s ({limit_s:g} s).",
                )
            await asyncio.sleep(0.1)
            await screen.look()
        await screen.until_still(STILL_S, limit_s)
        await self._press_each("setup", self.settings.setup)
        await self.start_filming()

    async def _send(self, text: str) -> None:
        settings, screen = self.settings, self.screen
        left, top, width, height = await asyncio.to_thread(self._window)
        screen.text_at = left + width // 2, top + height // 3
        if settings.input is None:
            await self._press_at("input", screen.text_at)
        else:
            _, y = await self._press_at("input", settings.input)
            # A box at the top is no floor to the conversation.
            screen.box_y = screen.box_y or (y if y > top + height // 2 else None)
            if y > top + 0.8 * height:
                screen.floor_y = y
        await asyncio.sleep(POLL_S)
        with self._action("type", text=text):
            await self.display.write(" ".join(text.splitlines()) if settings.one_line else text)
        # The recording must show the question standing in its box.
        await asyncio.sleep(POLL_S)
        await self._require_app()
        if settings.submit is None:
            with self._action("press", key="Enter"):
                await self.display.key("Return")
        else:
            await self._press_at("submit", settings.submit)

    def _window(self) -> tuple[int, int, int, int]:
        """The part of the screen that is not Xvfb's black."""
        picture = np.asarray(cv2.imread(str(self.screen.picture), cv2.IMREAD_GRAYSCALE))
        left, top, width, height = cv2.boundingRect(picture)
        return left, top, max(2, width), max(3, height)

    async def _find(self, spot: Spot) -> tuple[int, int] | None:
        screen, deadline = self.screen, time.time() + self.settings.action_timeout_s
        if not isinstance(spot, str):
            width, height = screen.size if max(spot) < 1 else (1, 1)
            return round(spot[0] * width), round(spot[1] * height)
        template = self.recorder.workspace.resolve(spot)
        while True:
            await screen.look()
            at = await asyncio.to_thread(screen.find, template, self.settings.threshold)
            if at or time.time() > deadline:
                return at
            await self._require_app()
            await asyncio.sleep(POLL_S)

    async def _press(self, x: int, y: int) -> None:
        await self.display.click(x, y)

    async def _require_app(self) -> None:
        if (ending := self.ending()) is None:
            return
        # Programs die with their display.
        await self.display.require()
        if self.moments.submit is None:
            raise Fault("infra_error", f"Before it was asked anything, the program {ending}")
        raise crash(f"The program {ending}")

    async def _require_device(self) -> None:
        await self.display.require()
        await self._require_app()

    async def _answer(self, question: str, before: Capture, sent: float) -> str:
        screen = self.screen
        with self._action("read") as step:
            step.result = "ocr"
            blocks = await screen.below(question, await screen.blocks(), before)
            if blocks is None:
                cure = "Check `input`, `submit` and `one_line` against the screenshot."
                raise Fault("infra_error", f"The question does not show in the chat. {cure}")
        if self.settings.input is None:
            blocks = screen_text.before_prompt(blocks, await screen.blocks(screen.opening))
        return self._text_of(blocks, sent)
