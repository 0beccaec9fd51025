"""Looking at a screen: whether it is still, and what it says."""

import asyncio
import math
import shutil
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from steelyard.devices.screen import text
from steelyard.devices.screen.ocr import read_picture
from steelyard.devices.screen.text import Block
from steelyard.devices.screen.worker import ScreenWorker
from steelyard.replies import Fault

MAX_SCROLLS = 30


@dataclass
class Capture:
    picture: Path
    hierarchy: list[Block]
    ocr: list[Block] | None = None
    """Read on first need."""


class Screen(ABC):
    status_bar = 0.0
    """The share of the height, from the top, that is not the app's."""
    watched_width = 360
    """Changes are looked for in a picture of this width, in which a caret is too thin to count."""

    def __init__(self, worker: ScreenWorker, folder: Path, *, uses_ocr: bool) -> None:
        self._worker = worker
        self.picture = folder / "screen.png"
        self.changed = time.time()
        self.uses_ocr = uses_ocr
        self.box_y: int | None = None
        """Where the input box is while no keyboard shows."""
        self.floor_y = math.inf
        """Under this is no conversation, whatever it says."""
        self.opening: Capture | None = None
        """The screen before the first question."""
        self.size = 0, 0
        self._small: NDArray[np.uint8] | None = None
        self._captures = 0

    @abstractmethod
    async def screenshot(self) -> bytes:
        """As PNG."""

    @abstractmethod
    async def scroll(self, *, back: bool) -> None:
        """By a quarter of the screen or so. Going on again must not fall short of going back."""

    async def hierarchy(self) -> list[Block]:
        return []

    async def look(self) -> None:
        """Takes a screenshot, and notes the time if more than a caret or the clock has changed."""
        small = await asyncio.to_thread(self._shrunk, await self.screenshot())
        if self._small is None or _differ(self._small, small):
            self.changed, self._small = time.time(), small

    def _shrunk(self, content: bytes) -> NDArray[np.uint8]:
        whole = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_GRAYSCALE)
        if whole is None:
            raise Fault("infra_error", "A screenshot cannot be read.", retry=True)
        self.picture.write_bytes(content)
        self.size = width, height = whole.shape[1], whole.shape[0]
        shape = self.watched_width, height * self.watched_width // width
        small = cv2.resize(whole, shape, interpolation=cv2.INTER_AREA)
        return np.asarray(small[int(self.status_bar * len(small)) :], np.uint8)

    @property
    def is_blank(self) -> bool:
        return self._small is None or self._small.min() == self._small.max()

    def find(self, template: Path, threshold: float) -> tuple[int, int] | None:
        """The middle of where it shows in the last screenshot."""
        whole, part = (cv2.imread(str(path)) for path in (self.picture, template))
        if whole is None or part is None or any(np.greater(part.shape, whole.shape)):
            return None
        _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(whole, part, cv2.TM_CCOEFF_NORMED))
        return (x + part.shape[1] // 2, y + part.shape[0] // 2) if score >= threshold else None

    async def until_still(self, quiet_s: float, limit_s: float) -> None:
        self.changed = start = time.time()
        while time.time() - self.changed < quiet_s and time.time() - start < limit_s:
            await asyncio.sleep(0.2)
            await self.look()

    async def capture(self) -> Capture:
        await self.look()
        self._captures += 1
        picture = self.picture.with_stem(f"screen-{self._captures}")
        shutil.copyfile(self.picture, picture)
        return Capture(picture, [] if self.uses_ocr else await self.hierarchy())

    async def blocks(self, capture: Capture | None = None) -> list[Block]:
        """The conversation that shows, now or in a capture."""
        found, height = await self.read(capture or await self.capture()), self.size[1]
        top = self.footer_top(height)
        footer = [block for block in await self.read(self.opening) if block.bottom > top]
        shown = [each for each in text.conversation(found, footer) if each.bottom <= self.floor_y]
        return text.in_rows(shown) if self.uses_ocr else shown

    def footer_top(self, height: int) -> float:
        return 0.85 * height if self.box_y is None else self.box_y - 0.04 * height

    async def read(self, capture: Capture | None) -> list[Block]:
        if capture is None or not self.uses_ocr:
            return capture.hierarchy if capture else []
        if capture.ocr is None:
            lines = await self._worker.do(read_picture, capture.picture)
            capture.ocr = [line for line in lines if line.bottom > self.status_bar * self.size[1]]
        return capture.ocr

    async def below(self, question: str, shown: list[Block], before: Capture) -> list[Block] | None:
        """What follows the question, scrolling back if need be."""
        whole, last, scrolls, old = shown, shown, 0, await self.blocks(before)
        while (after := text.after_question(whole, question, old)) is None:
            if not shown or scrolls == MAX_SCROLLS:
                break
            await self.scroll(back=True)
            scrolls, earlier = scrolls + 1, await self.blocks()
            if earlier == shown:
                break
            whole, shown = text.joined(earlier, whole), earlier
        for _ in range(scrolls):
            await self.scroll(back=False)
        if scrolls and not text.end_alike(await self.blocks(), last):
            # The agent went on meanwhile, which the scrolling has hidden.
            self.changed = time.time() + 1
        return after


def _differ(before: NDArray[np.uint8], after: NDArray[np.uint8]) -> bool:
    if before.shape != after.shape:
        return True
    return bool(np.count_nonzero((cv2.absdiff(before, after) > 24).any(axis=0)) > 4)
