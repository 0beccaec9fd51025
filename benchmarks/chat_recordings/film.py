"""Encode screenshots as a screen recorder would."""

from fractions import Fraction
from pathlib import Path
from typing import Self, cast

import av
import cv2
import numpy as np

from benchmarks.chat_recordings.clips import Clip

# Whole ticks for a millisecond and for a frame at 20, 24, 25 or 30 a second.
TICK = Fraction(1, 90_000)
ENCODERS = {
    "h264": ("libx264", {"preset": "veryfast"}),
    "vp9": ("libvpx-vp9", {"deadline": "realtime", "cpu-used": "7", "b": "0"}),
}


class Film:
    def __init__(self, path: Path, clip: Clip) -> None:
        encoder, options = ENCODERS[clip.codec]
        width, height, scale = clip.screen
        self._clip = clip
        self._file = av.open(path, "w")
        stream = self._file.add_stream(encoder, clip.fps, options | {"crf": str(clip.quality)})
        self._stream = cast(av.VideoStream, stream)
        self._stream.width, self._stream.height = round(width * scale), round(height * scale)
        self._stream.pix_fmt = "yuv420p"
        self._stream.codec_context.time_base = TICK
        self._stream.codec_context.thread_count = 1
        self._stream.codec_context.gop_size = clip.fps * (2 + clip.quality % 4)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.mux(self._stream.encode(None))
        self._file.close()

    def show(self, png: bytes, time: float) -> None:
        pixels = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR), np.uint8)
        self._frame = av.VideoFrame.from_ndarray(pixels, "bgr24").reformat(format="yuv420p")
        self._write(time)

    def hold(self, time: float) -> None:
        """A variable-rate recorder writes nothing while the screen is still, until it stops."""
        if "vfr" not in self._clip.traits or time == self._clip.times[-1]:
            self._write(time)

    def _write(self, time: float) -> None:
        self._frame.pts, self._frame.time_base = round(time / TICK), TICK
        self._file.mux(self._stream.encode(self._frame))
