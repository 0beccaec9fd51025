"""Entering any text on a phone. Airtest's own way hands it to the phone's shell unquoted."""

import asyncio
import base64
from contextlib import suppress

from steelyard.devices.android.adb import Adb
from steelyard.replies import Fault

ADB_KEYBOARD = "com.android.adbkeyboard/.AdbIME"
YOSEMITE = "com.netease.nie.yosemite/.ime.ImeService"
# Old versions of adb take at most 4 KB for a command, and a character can need 8 bytes in one.
PIECE = 400


class Keyboard:
    def __init__(self, adb: Adb) -> None:
        self._adb = adb
        self._chosen: str | None = None
        self._previous = ""

    @property
    def is_usual(self) -> bool:
        """Whether text goes through the phone's own input method, as key presses."""
        return self._chosen is None

    async def prepare(self, *texts: str) -> None:
        """Switches to an input method that takes text as it is. Even plain keys are not safe
        without one, since a pinyin keyboard would make characters of them."""
        if self._chosen:
            return
        adb = self._adb
        installed = (await adb.shell("ime", "list", "-a", "-s")).split()
        chosen = next((name for name in (ADB_KEYBOARD, YOSEMITE) if name in installed), None)
        if chosen is None and all(map(_is_plain, texts)):
            return
        if chosen is None:
            raise Fault(
                "infra_error",
                "adb types only one line of ASCII. For other text, install ADBKeyBoard on the "
                "phone, or the Yosemite.apk that comes with Airtest.",
            )
        self._previous = await adb.shell("settings", "get", "secure", "default_input_method")
        self._chosen = chosen
        await adb.shell("ime", "enable", chosen)
        await adb.shell("ime", "set", chosen)
        await asyncio.sleep(0.5)

    async def write(self, text: str) -> None:
        await self.prepare(text)
        for piece in (text[start : start + PIECE] for start in range(0, len(text), PIECE)):
            if self._chosen is None:
                await self._adb.shell("input", "text", piece.replace(" ", "%s"))
                continue
            action = "ADB_INPUT_TEXT"
            if self._chosen == ADB_KEYBOARD:
                action, piece = "ADB_INPUT_B64", base64.b64encode(piece.encode()).decode()
            await self._adb.shell("am", "broadcast", "-a", action, "--es", "msg", piece)

    async def close(self) -> None:
        """Back closes a keyboard. With none open, it would leave the chat."""
        if "mInputShown=true" in await self._adb.shell("dumpsys", "input_method", may_fail=True):
            await self._adb.shell("input", "keyevent", "KEYCODE_BACK")
            await asyncio.sleep(0.5)

    async def restore(self) -> None:
        if self._chosen and "/" in self._previous and self._previous != self._chosen:
            with suppress(Fault):
                await self._adb.shell("ime", "set", self._previous)


def _is_plain(text: str) -> bool:
    """`input text` reads %s as a space, and has no way to escape it."""
    return text.isascii() and text.isprintable() and "%s" not in text
