"""Reading the hints that a user gives."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

from steelyard.errors import InputError
from steelyard.video.events import Box, Hints

_REGION = re.compile(r"[\[(]?\s*" + r"[\s,;]+".join([r"([0-9]{1,5})"] * 4) + r"\s*[\])]?")


def parse_region(text: str) -> Box:
    """Reads a region of the screen from its text. Raises ValueError."""
    if match := _REGION.fullmatch(text.strip()):
        left, top, width, height = map(int, match.groups())
        if width and height:
            return left, top, width, height
    raise ValueError("is not X,Y,W,H. Give four whole numbers of pixels, such as 0,80,720,1100")


def given_hints(
    region: str | Sequence[int] | None,
    template: Path | None,
    submit_s: float | None,
    question: str | None = None,
    answer: str | None = None,
) -> Hints:
    written = region if isinstance(region, str | None) else ",".join(map(str, region))
    try:
        box = None if written is None else parse_region(written)
    except ValueError as error:
        raise InputError(f'The region "{written}" {error}.') from None
    if template and not template.is_file():
        raise InputError(f"The template {template} is not a file. Check the path.")
    if submit_s is not None and not (math.isfinite(submit_s) and submit_s >= 0):
        raise InputError(f"The submit time is {submit_s}. Give seconds of the recording, from 0.")
    return Hints(box, template, submit_s, *((text,) if text else () for text in (question, answer)))
