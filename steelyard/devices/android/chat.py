"""The turns of one trial in an app."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from steelyard.devices.android.adb import Adb
from steelyard.devices.android.airtest import Airtest
from steelyard.devices.android.keyboard import Keyboard
from steelyard.devices.android.phone import Phone
from steelyard.devices.android.screenrecord import Screenrecord
from steelyard.devices.android.settings import AndroidSettings
from steelyard.devices.screen import text as screen_text
from steelyard.devices.screen.chat import POLL_S, STILL_S, ScreenChat
from steelyard.devices.screen.settings import Spot
from steelyard.devices.screen.text import Block
from steelyard.devices.screen.watcher import Capture, Screen
from steelyard.records import Request, Speech
from steelyard.replies import Fault
from steelyard.warehouse.lake.evidence_recorder import EvidenceRecorder


@dataclass
class Chat(ScreenChat):
    settings: AndroidSettings
    request: Request
    recorder: EvidenceRecorder
    adb: Adb
    airtest: Airtest
    phone: Phone
    keyboard: Keyboard
    screen: Screen
    video: Screenrecord
    files: Sequence[Path]
    play: Callable[[Speech], Awaitable[float]]

    def __post_init__(self) -> None:
        super().__init__(
            self.settings, self.request, self.recorder, self.screen, self.video.moments
        )
        self._given: list[str] = []

    async def _open(self, text: str) -> None:
        settings = self.settings
        await self.airtest.connect()
        if not self.request.speech:
            await self.keyboard.prepare(text, *self.request.turns)
        await self.screen.until_still(STILL_S, settings.action_timeout_s)
        await self._press_each("setup", settings.setup)
        self._given = await self.phone.give(list(self.files))
        await self.phone.mark_time()
        await self._press_each("attach", settings.attach if self.files else [])
        if not settings.script:
            # Some apps open with the keyboard up, and `input` is where the box is without it.
            await self.keyboard.close()
        if settings.record:
            await self.video.start()

    async def _send(self, text: str) -> None:
        settings = self.settings
        if self.request.speech:
            if settings.microphone is not None:
                await self._press_at("microphone", settings.microphone)
                await asyncio.sleep(STILL_S)
            with self._action("speak"):
                self.video.moments.speech_ends.append(
                    await self.play(self.request.speech[self._turn])
                )
            if settings.microphone_off is not None:
                await self._press_at("microphone_off", settings.microphone_off)
        elif settings.script:
            given = {
                "QUESTION": text,
                "TURN": self._turn + 1,
                "FILES": [] if self._turn else self._given,
            }
            path = str(script_file(self.recorder.workspace.resolve(settings.script)))
            with self._action("script", text=text):
                await self.airtest.do("run", self._type, path=path, given=given)
        else:
            await self._type_and_submit(text)
        self._note_sending()
        # It would hide the answer's end.
        await self.keyboard.close()

    async def _type_and_submit(self, text: str) -> None:
        box, button = self.settings.input, self.settings.submit
        assert box is not None
        _, y = await self._press_at("input", box)
        self.screen.box_y = self.screen.box_y or y
        await asyncio.sleep(POLL_S)
        await self._type(text, button is None)
        if button is None:
            return
        at = None if isinstance(button, str) else await self._find(button)
        # A point far above the box was measured with the keyboard open.
        if at and at[1] > y - 0.15 * self.screen.size[1]:
            await self.keyboard.close()
        await self._press_at("submit", button)

    async def _type(self, text: str, enter: bool) -> None:
        with self._action("type", text=text):
            await self.keyboard.write(text)
        # The recording must show the question standing in its box.
        await asyncio.sleep(POLL_S)
        if enter:
            with self._action("press", key="Enter"):
                await self.adb.shell("input", "keyevent", "KEYCODE_ENTER")

    async def _find(self, spot: Spot) -> tuple[int, int] | None:
        at = await self.airtest.do("find", spot=spot)
        return (at[0], at[1]) if at else None

    async def _press(self, x: int, y: int) -> None:
        await self.airtest.do("touch", at=[x, y])

    async def _require_app(self) -> None:
        await self.phone.require_app()

    async def _require_device(self) -> None:
        await self.adb.require_phone()
        await self.phone.require_unlocked()
        await self.phone.require_app()

    async def _answer(self, question: str, before: Capture, sent: float) -> str:
        settings, screen = self.settings, self.screen
        with self._action("read") as step:
            blocks = await self._new_blocks(question, before)
            if blocks is None and settings.read == "auto" and not screen.uses_ocr:
                screen.uses_ocr = True
                blocks = await self._new_blocks(question, before)
                screen.uses_ocr = blocks is not None
            step.result = "ocr" if screen.uses_ocr else "hierarchy"
            if blocks is None:
                cure = "Check `input` and `submit` against the screenshot, or set `answer_id`."
                cure += (
                    " A pinyin keyboard swallows letters: install ADBKeyBoard."
                    * self.keyboard.is_usual
                )
                raise Fault("infra_error", f"The question does not show in the chat. {cure}")
        return self._text_of(blocks, sent, None if screen.uses_ocr else settings.answer_id)

    async def _new_blocks(self, question: str, before: Capture) -> list[Block] | None:
        shown = await self.screen.blocks()
        if not shown:
            return None
        if self.request.speech:
            # The app shows its own transcript, which need not be the case's words.
            new = screen_text.without(shown, await self.screen.blocks(before))
            after = screen_text.after_question(new, question)
            return new if after is None else after
        after = await self.screen.below(question, shown, before)
        if after is None and self.settings.answer_id and not self.screen.uses_ocr:
            return screen_text.without(shown, await self.screen.blocks(before))
        return after


def script_file(path: Path) -> Path:
    """AirtestIDE saves a script as NAME.air/NAME.py."""
    return path / f"{path.stem}.py" if path.is_dir() else path
