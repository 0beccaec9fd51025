"""A phone's screen, through adb."""

import re
from pathlib import Path
from xml.etree import ElementTree

from steelyard.devices.android.adb import Adb, png_in
from steelyard.devices.android.phone import TEMPORARY
from steelyard.devices.android.settings import AndroidSettings
from steelyard.devices.screen.text import Block
from steelyard.devices.screen.watcher import Screen
from steelyard.devices.screen.worker import ScreenWorker
from steelyard.replies import Fault


class PhoneScreen(Screen):
    status_bar = 0.04

    def __init__(
        self, adb: Adb, worker: ScreenWorker, settings: AndroidSettings, folder: Path
    ) -> None:
        super().__init__(worker, folder, uses_ocr=settings.read == "ocr")
        self._adb, self._package = adb, settings.package

    async def screenshot(self) -> bytes:
        if content := png_in(await self._adb.call("exec-out", "screencap", "-p")):
            return content
        await self._adb.require_phone()
        raise Fault("infra_error", "The phone gives no screenshot. The app may forbid them.")

    async def hierarchy(self) -> list[Block]:
        file = f"{TEMPORARY}/screen.xml"
        # It fails on a screen that never rests, and leaves the file from the time before.
        await self._adb.shell("rm", "-f", file)
        await self._adb.shell("uiautomator", "dump", file, may_fail=True)
        return blocks_of(await self._adb.shell("cat", file, may_fail=True), self._package)

    async def scroll(self, *, back: bool) -> None:
        """Slowly, so that the list does not fly on."""
        (width, height), shares = self.size, (0.3, 0.55) if back else (0.55, 0.25)
        start, end = (int(share * height) for share in shares)
        await self._adb.shell("input", "swipe", width // 2, start, width // 2, end, 600)


def blocks_of(hierarchy: str, package: str) -> list[Block]:
    """The app's own text in a dump by uiautomator, from the top down."""
    try:
        root = ElementTree.fromstring(hierarchy[max(0, hierarchy.find("<hierarchy")) :])
    except ElementTree.ParseError:
        return []
    own = [node for node in root.iter() if node.get("package") == package]
    # Flutter describes its text, and leaves `text` empty.
    has_text = any(n.get("text") and not n.get("class", "").endswith("EditText") for n in own)
    blocks, queue = [], [(root, "", False)]
    while queue:
        node, inherited, is_in_control = queue.pop()
        kind, text = node.get("class", ""), node.get("text", "")
        if not (has_text or text or kind.endswith("ImageView")):
            text = node.get("content-desc", "")
        names = f"{inherited} {node.get('resource-id', '')}"
        is_control, is_box = is_in_control or kind.endswith("Button"), kind.endswith("EditText")
        bounds = list(map(int, re.findall(r"-?\d+", node.get("bounds", ""))))
        if node.get("package") == package and len(bounds) == 4 and (text.strip() or is_box):
            left, top, right, bottom = bounds
            blocks.append(Block(text, left, top, right, bottom, names, is_control, is_box))
        queue += ((child, names, is_control) for child in reversed(node))
    return sorted(blocks, key=lambda block: block.top)
