"""Cheap signs that a case's text is damaged or out of place, and its language."""

import math
import re
from collections.abc import Sequence
from statistics import median

from steelyard.transforms.mojibake import misreading

_CONTROL = re.compile("[\\x00-\\x08\\x0b\\x0e-\\x1f\\x7f-\\x9f\\ud800-\\udfff]")
# After a word, a few question marks are only emphasis.
_LOST_CHARACTERS = re.compile(r"(?<![A-Za-z?\u00c0-\uffff])\?{4}|\?{4}\w|\?{8}")

_ASCII_LETTERS = bytes(byte if bytes([byte]).isalpha() else 32 for byte in range(256)).lower()
_HAN = re.compile("[\u3400-\u9fff]+")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7a3]")
_WORD = re.compile("[^\\W\\d_\u3400-\u9fff]+")
_ENGLISH_WORDS = """
    the of and to is are what how which who that this with for does it you from be many much if has
    have each by at on he she his her
"""
_FOREIGN_WORDS = """
    le la les des du et est une que qui quel quelle dans pour combien der das und ist ein eine
    nicht wie von zu mit el los las es una por para cuál qué um uma não qual il di che het een van
    wat de en yang dan apa
"""
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
_FOREIGN = frozenset(_FOREIGN_WORDS.split())
_LANGUAGE_SAMPLE = 300

# A Chinese character says about as much as three letters.
_HAN_LETTERS = 3
_OUTLIER_DEVIATIONS = 3.5
# However tight or wide the spread, an outlier starts between these multiples of the median.
_LEAST_RATIO = 8
_MOST_RATIO = 40
_MAD_TO_DEVIATION = 1.4826


def garbled(text: str) -> str | None:
    """Why the text looks damaged by a wrong encoding, or None."""
    if "\ufffd" in text:
        return "holds the replacement character U+FFFD"
    if "????" in text and _LOST_CHARACTERS.search(text):
        return "holds a run of question marks, as left by saving in the wrong encoding"
    if not text.isascii() and (mistake := misreading(text)):
        return f"looks like {mistake}"
    if not text.isprintable() and (control := _CONTROL.search(text)):
        return f"holds the unprintable character U+{ord(control[0]):04X}"
    return None


def length_outliers(texts: Sequence[str]) -> list[int]:
    """Indexes of texts far longer or shorter than the rest, by median and MAD of log length."""
    if len(texts) < 3:
        return []
    logs = [math.log(max(_length(text), 1)) for text in texts]
    centre = median(logs)
    distances = [abs(value - centre) for value in logs]
    spread = _MAD_TO_DEVIATION * median(distances)
    limit = min(max(_OUTLIER_DEVIATIONS * spread, math.log(_LEAST_RATIO)), math.log(_MOST_RATIO))
    return [index for index, distance in enumerate(distances) if distance > limit]


def language_of(text: str) -> str:
    """One of "en", "zh" and "other", by script and common words."""
    if len(text) > 2 * _LANGUAGE_SAMPLE:
        text = f"{text[:_LANGUAGE_SAMPLE]} {text[-_LANGUAGE_SAMPLE:]}"
    if text.isascii():
        words = text.encode().translate(_ASCII_LETTERS).decode().split()
        accented = 0
    else:
        words = _WORD.findall(text.lower())
        han = _han_count(text)
        if len(_KANA_OR_HANGUL.findall(text)) > han / 5:
            return "other"
        # Chinese questions quote code and English terms far more often than the reverse.
        if han and han >= sum(2 if word in _ENGLISH else 0.3 for word in words):
            return "zh"
        accented = sum(len(word) > 1 and not word.isascii() for word in words)
    english = len(_ENGLISH.intersection(words))
    foreign = len(_FOREIGN.intersection(words)) + accented / 2
    return "en" if words and english >= foreign else "other"


def _length(text: str) -> int:
    length = len(text.strip())
    return (
        length if text.isascii() or length == 1 else length + (_HAN_LETTERS - 1) * _han_count(text)
    )


def _han_count(text: str) -> int:
    return sum(map(len, _HAN.findall(text)))
