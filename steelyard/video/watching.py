"""One pass over a recording, which keeps its lines of text and none of its frames."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from steelyard.errors import InputError
from steelyard.video.events import Box, Hints
from steelyard.video.frames import Gray, Recording
from steelyard.video.ink import Rect
from steelyard.video.lines import Transcript
from steelyard.video.tracking import Tracker

# Text on a denser screen than this has strokes too wide to be told from shapes.
PORTRAIT_WIDTH, LANDSCAPE_HEIGHT = 820, 1250
MAX_ACTIVITY = 2000
TEMPLATE_MATCH = 0.9
MAX_KEPT_BYTES = 600_000_000


@dataclass(frozen=True)
class Watched:
    transcript: Transcript
    activity: list[tuple[float, float]]
    warnings: list[str]
    template_s: float | None
    origin: tuple[int, int]
    shrink: int

    def box(self, rect: Rect) -> Box:
        """In the recording's own pixels."""
        (x, y), times = self.origin, self.shrink
        return x + rect.left * times, y + rect.top * times, rect.width * times, rect.height * times


def watch(path: Path, hints: Hints) -> Watched:
    # Recordings are worked on side by side, and small pictures gain nothing from threads.
    cv2.setNumThreads(1)
    recording, tracker, shares = Recording(path), Tracker(), list[float]()
    left, top, width, height = hints.region or (0, 0, 10**6, 10**6)
    shrink, template, template_s = 0, None, None
    for time_s, whole in recording.frames():
        if not shrink:
            rows, columns = whole.shape
            shrink = -(
                -columns // PORTRAIT_WIDTH if rows > 1.3 * columns else -rows // LANDSCAPE_HEIGHT
            )
            template = _shrunk(_picture(hints.template), shrink) if hints.template else None
            if min(columns - left, rows - top, width, height) < 32 * shrink:
                raise InputError(
                    f"{path.name} is {columns}×{rows}, which leaves too little to look at. "
                    "Correct the region, or give a larger recording."
                )
        screen = _shrunk(whole[top : top + height, left : left + width], shrink)
        rects = tracker.see(time_s, screen)
        changed = sum(rect.width * rect.height for rect in rects) if shares else 0
        shares.append(min(1.0, changed / screen.size))
        if template is not None and template_s is None and _shows(template, screen, rects):
            template_s = time_s
        if tracker.size_bytes > MAX_KEPT_BYTES:
            raise InputError(
                f"{path.name} has changed too much by {time_s:.0f} s to be followed in "
                f"{MAX_KEPT_BYTES // 10**6} MB. Give the chat's region, or cut the file."
            )
    times, step = tracker.transcript.times, -(-len(shares) // MAX_ACTIVITY)
    activity = [(times[n], max(shares[n : n + step])) for n in range(0, len(shares), step)]
    return Watched(
        tracker.transcript, activity, recording.warnings, template_s, (left, top), shrink
    )


def _shrunk(picture: Gray, shrink: int) -> Gray:
    # OpenCV would copy a turned picture again for every call.
    if picture.strides[1] != 1 or picture.strides[0] < 0:
        picture = np.ascontiguousarray(picture)
    if shrink == 1:
        return picture
    rows, columns = (max(1, side // shrink) for side in picture.shape)
    even = picture[: rows * shrink, : columns * shrink]
    return np.asarray(cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA), np.uint8)


def _picture(path: Path) -> Gray:
    picture = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE) if path.is_file() else None
    if picture is None or picture.min() == picture.max():
        raise InputError(f"The template {path} is missing, blank or no picture. Give a PNG file.")
    return np.asarray(picture, np.uint8)


def _shows(template: Gray, screen: Gray, rects: list[Rect]) -> bool:
    height, width = template.shape
    for left, top, right, bottom in rects:
        near = screen[max(0, top - height) : bottom + height, max(0, left - width) : right + width]
        fits = near.shape[0] >= height and near.shape[1] >= width
        if fits and cv2.matchTemplate(near, template, cv2.TM_CCOEFF_NORMED).max() > TEMPLATE_MATCH:
            return True
    return False
