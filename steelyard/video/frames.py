"""Reading a recording's frames, upright and with their presentation timestamps."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

Gray = NDArray[np.uint8]


class Recording:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[str] = []

    def frames(self) -> Iterator[tuple[float, Gray]]:
        """Each frame's time and brightness. The arrays stay valid, and must not be written to."""
        with av.open(str(self.path)) as container:
            for frame in container.decode(video=0):
                yield frame.time, np.rot90(_luma(frame), round(frame.rotation / 90))


def _luma(frame: Any) -> Gray:
    if frame.format.name not in ("yuv420p", "yuvj420p", "yuv422p", "yuv444p", "nv12", "gray"):
        frame = frame.reformat(format="gray")
    plane = frame.planes[0]
    return np.frombuffer(plane, np.uint8).reshape(-1, plane.line_size)[: frame.height, : frame.width]
