"""An X display's picture, and its recording."""

import asyncio
import io
import os
import re
import subprocess
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import ffmpeg

from steelyard.devices.desktop.display import CALL_S, Display, started
from steelyard.devices.screen.recording_writer import Moments
from steelyard.devices.screen.watcher import Screen
from steelyard.devices.screen.worker import ScreenWorker
from steelyard.replies import Fault
from steelyard.system.supervision import Supervisor
from steelyard.warehouse.lake.evidence_recorder import EvidenceRecorder

FRAMES_PER_S = 30


class DesktopScreen(Screen):
    watched_width = 480

    def __init__(self, display: Display, worker: ScreenWorker, folder: Path) -> None:
        super().__init__(worker, folder, uses_ocr=True)
        self._display = display
        self.text_at = 0, 0
        """A point in the conversation, where the wheel scrolls it."""

    async def screenshot(self) -> bytes:
        try:
            return await self._worker.do(_grab, self._display.variables)
        except OSError as error:
            raise Fault(
                "infra_error", f"The display {self._display.name} is gone: {error}"
            ) from None

    async def scroll(self, *, back: bool) -> None:
        await self._display.scroll(*self.text_at, back=back)
        await asyncio.sleep(0.3)

    def footer_top(self, height: int) -> float:
        return height if self.box_y is None else self.box_y - 12


def _grab(variables: Mapping[str, str]) -> bytes:
    from PIL import ImageGrab

    # X libraries take the key's file from here alone.
    os.environ.update(variables)
    ImageGrab.grab(xdisplay=variables["DISPLAY"]).save(
        content := io.BytesIO(), "png", compress_level=1
    )
    return content.getvalue()


@asynccontextmanager
async def filming(
    display: Display,
    path: Path,
    moments: Moments,
    recorder: EvidenceRecorder,
    supervisor: Supervisor,
) -> AsyncIterator[None]:
    """Records for the length of the block. Each frame keeps the time at which it was grabbed."""
    width, height = (side // 2 * 2 for side in await display.require())
    grab = {"framerate": FRAMES_PER_S, "video_size": (width, height), "draw_mouse": 0}
    timing = {"fps_mode": "passthrough", "enc_time_base": "1/1000", "video_track_timescale": 1000}
    coding = {
        "vcodec": "libx264",
        "preset": "ultrafast",
        "crf": 20,
        "pix_fmt": "yuv420p",
        "threads": 1,
    }
    command = (
        ffmpeg.input(display.name, f="x11grab", probesize=32, **grab)
        .output(str(path), **timing, **coding)
        .global_args("-nostats", "-hide_banner")
        .compile()
    )
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    async with started(command, display.environment, supervisor, **pipes) as process:
        start = await _first_frame(process)
        try:
            yield
        finally:
            has_lasted = process.returncode is None
            with suppress(TimeoutError, OSError):
                await asyncio.wait_for(process.communicate(b"q"), CALL_S)
            if has_lasted and process.returncode == 0:
                await asyncio.to_thread(
                    recorder.file, path, path.name, "recording", moments.hints(start)
                )
            elif path.exists():
                # Its end would pass for the answer's.
                recorder.note("The recording is not timed: ffmpeg was not running throughout.")
                recorder.file(path, path.name, "log")


async def _first_frame(process: asyncio.subprocess.Process) -> float:
    """When it was grabbed, in seconds since the epoch."""
    assert process.stderr
    said = b""
    with suppress(TimeoutError):
        async with asyncio.timeout(CALL_S):
            while line := await process.stderr.readline():
                if found := re.search(rb"start: ([\d.]+)", said := line):
                    return float(found[1])
    cause = said.decode(errors="replace").strip()[-200:]
    raise Fault(
        "infra_error", f"ffmpeg cannot record the display. It needs x11grab and x264. {cause}"
    )
