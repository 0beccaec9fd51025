"""Reading one line of text, with the recogniser that comes inside the rapidocr package.

RapidOCR's own pipeline would first search the picture for text, which costs far more than reading.
"""

import os
from collections import deque
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from steelyard.video.frames import Gray

_HEIGHT, _TEXT_HEIGHT, _STEP, _PAD = 48, 29, 8, 10
_WIDEST = 4000


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    sureness: tuple[float, ...]
    """Of each character."""

    @property
    def confidence(self) -> float:
        return sum(self.sureness) / len(self.sureness) if self.sureness else 0.0


def read_line(ink: Gray) -> Reading:
    """Reads English and Chinese, and most languages in Latin letters."""
    reading = _read(ink, 1)
    # The model gives at most a character for each step, and drops some of those that are crowded.
    is_crowded = len(reading.text) > 0.65 * ink.shape[1] * _TEXT_HEIGHT / len(ink) / _STEP
    if ink.shape[1] > 5 * len(ink) > 25 and (is_crowded or reading.confidence < 0.95):
        return max(_read(ink, 1.45), reading, key=lambda each: sum(each.sureness))
    return reading


class Reader:
    """Reads a line once, however often a recording draws it again."""

    def __init__(self) -> None:
        self._known: deque[tuple[Any, Reading]] = deque(maxlen=200)

    def read(self, ink: Gray) -> Reading:
        if ink.shape[1] < 5 * len(ink):
            return read_line(ink)
        soft = cv2.blur(ink, (3, 3))
        for old, reading in self._known:
            if abs(old.shape[1] - soft.shape[1]) <= 1 and abs(len(old) - len(soft)) <= 1:
                part = np.s_[: min(len(old), len(soft)), : min(old.shape[1], soft.shape[1])]
                # One other digit makes a greater difference than this.
                if cv2.norm(old[part], soft[part], cv2.NORM_INF) < 0.25 * old.max():
                    return reading
        self._known.appendleft((soft, reading := read_line(ink)))
        return reading


def _read(ink: Gray, stretch: float) -> Reading:
    session, characters = _model()
    height = round(_TEXT_HEIGHT * min(stretch, 1.25))
    scale = min(stretch * _TEXT_HEIGHT / len(ink), _WIDEST / ink.shape[1])
    method = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    size = max(1, round(ink.shape[1] * scale)), height
    text = cv2.resize(ink, size, interpolation=method).astype(np.float32)
    page = np.ones((_HEIGHT, -(-(size[0] + 2 * _PAD) // _STEP) * _STEP), np.float32)
    top = (_HEIGHT - size[1]) // 2
    page[top : top + size[1], _PAD : _PAD + size[0]] -= 2 * text / max(1, text.max())
    ((odds,),) = session.run(None, {"x": np.tile(page, (1, 3, 1, 1))})
    best = odds.argmax(axis=1)
    # The model repeats a character for as long as it lasts, and gives 0 between two.
    steps = np.flatnonzero((best != 0) & (best != np.append(0, best[:-1]))).tolist()
    while steps and characters[best[steps[-1]]].isspace():
        steps.pop()
    while steps and characters[best[steps[0]]].isspace():
        steps.pop(0)
    return Reading(
        "".join(characters[best[step]][0] for step in steps),
        tuple(float(odds[step, best[step]]) for step in steps),
    )


@cache
def _model() -> tuple[Any, list[str]]:
    # ONNX Runtime reports its use to its makers unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    package = find_spec("rapidocr")
    assert package
    assert package.origin
    options = onnxruntime.SessionOptions()
    # Recordings are worked on side by side. The arena would keep memory for each width of line.
    options.intra_op_num_threads, options.enable_mem_pattern = 1, False
    path = max(Path(package.origin).with_name("models").glob("*_rec_*.onnx"))
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    listed = session.get_modelmeta().custom_metadata_map["character"]
    return session, ["", *listed.splitlines(), " "]
