"""The options of a multiple-choice case."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from string import ascii_uppercase
from typing import Any

OPTION_COLUMNS = ("options", "choices")


def options_of(metadata: Mapping[str, Any]) -> dict[str, str] | None:
    return next(filter(None, (lettered(metadata.get(name)) for name in OPTION_COLUMNS)), None)


def lettered(options: Any) -> dict[str, str] | None:
    """Option texts by letter, from a list, a mapping, JSON text, or text cut by lines or bars."""
    if isinstance(options, str):
        parts = re.split(r"\s*[|\n]\s*", options.strip())
        with suppress(ValueError, RecursionError):
            parts = json.loads(options)
        options = parts
    if isinstance(options, dict) and options.keys() == {"label", "text"}:
        with suppress(TypeError, ValueError):
            options = dict(zip(options["label"], options["text"], strict=True))
    if isinstance(options, dict):
        by_letter = {str(key).upper(): str(text) for key, text in options.items()}
        return by_letter if by_letter and set(by_letter) <= set(ascii_uppercase) else None
    if not isinstance(options, list) or not 2 <= len(options) <= len(ascii_uppercase):
        return None
    by_letter = dict(zip(ascii_uppercase, map(str, options), strict=False))
    labels = {key: re.match(rf"\(?{key}[.):、．] ?", text) for key, text in by_letter.items()}
    if all(labels.values()):
        return {key: by_letter[key][label.end() :] for key, label in labels.items() if label}
    return by_letter
