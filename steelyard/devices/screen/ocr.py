"""Reading all the text in a screenshot. It blocks for a second, so it runs in a child process."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from steelyard.devices.screen.text import Block


def read_picture(picture: Path) -> list[Block]:
    import cv2

    found = _reader()(cv2.imread(str(picture)))
    return [
        Block(
            text,
            int(box[:, 0].min()),
            int(box[:, 1].min()),
            int(box[:, 0].max()),
            int(box[:, 1].max()),
        )
        for text, box in zip(found.txts or (), found.boxes if found.txts else (), strict=True)
    ]


@cache
def _reader() -> Any:
    # ONNX Runtime reports its use to its makers unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.use_cls": False, "Global.log_level": "error"})
