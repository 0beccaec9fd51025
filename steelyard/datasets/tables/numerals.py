"""Numbers as people write them, with a decimal point or a decimal comma."""

import math
import re
from collections.abc import Iterable

from steelyard.transforms.normalise import fold_typography

# For the separator in a number like 1,234 or 1.234, the decimal mark to assume, if any is safe.
Notation = dict[str, str]

_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "null", "none", "nan", "-", "--", "–", "—"}
_TWO_WAYS = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_PLAIN = re.compile(r"-?[0-9]{1,99}(?:\.(?![0-9]{3}$)[0-9]+)?")
_FORMS = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)"
        rf"(?:\d*|[1-9]\d{{0,2}}([{group} '])\d{{3}}(?:\1\d{{3}})*|[1-9]\d?(?:,\d\d)+,\d{{3}})"
        rf"(?:[{mark}]\d*)?(?:e[+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


def column_notation(texts: Iterable[str], delimiter: str | None) -> Notation:
    """Settle 1,234 and 1.234 by the column's other numbers, or else by the file's delimiter."""
    seen = set()
    for text in texts:
        if "." in seen and _PLAIN.fullmatch(text):
            continue
        marks = _possible_marks(_tidy(text))
        if len(marks) == 1:
            seen.add(marks[0])
    if not seen:
        return {",": ","} if delimiter == ";" else {".": "."}
    if seen == {"."}:
        return {".": ".", ",": "."}
    if seen == {","}:
        # In a format with real numbers, 1.234 may be one, among text that has decimal commas.
        return {".": ",", ",": ","} if delimiter else {",": ","}
    return {}


def parse_number(text: str, notation: Notation) -> float | None:
    """The value, or None if missing. A ValueError's message goes on from "…, which"."""
    if _PLAIN.fullmatch(text):
        return float(text)
    text = _tidy(text)
    if text in _MISSING:
        return None
    marks = _possible_marks(text)
    if not marks:
        if "%" in text:
            raise ValueError(
                "is a percentage. Write it with no percent sign, on the scale that you mean: "
                "85 or 0.85."
            )
        raise ValueError(
            "is not a number. Write one such as 12.5, with no unit, or leave it blank."
        )
    mark = marks[0]
    if two_ways := _TWO_WAYS.fullmatch(text):
        separator = two_ways[1]
        if separator not in notation:
            raise ValueError(
                f"is ambiguous. Write {text.replace(separator, '')} for a whole number, or "
                f"{text.replace(separator, '.')}0 for a decimal."
            )
        mark = notation[separator]
    for grouping in " '" + ("," if mark == "." else "."):
        text = text.replace(grouping, "")
    value = float(text.replace(",", "."))
    if not math.isfinite(value):
        raise ValueError("is too large. Write a finite number, or leave it blank.")
    return value


def _tidy(text: str) -> str:
    if not text.isascii():
        text = re.sub(r"\s", " ", fold_typography(text))
        text = re.sub(r"^\s*[‐‑–](?=\d)", "-", text)
    return text.strip().lower()


def _possible_marks(text: str) -> list[str]:
    marks = [mark for mark, form in _FORMS.items() if form.fullmatch(text)]
    return [mark for mark in marks if text.count(mark) <= 1]
