"""Comparing texts that OCR has read, and so may have a few characters wrong."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz import fuzz

from steelyard.video.lines import Look

_CHINESE = re.compile("[\u3040-\u9fff]")
_SENTENCE_END = re.compile(r"""[.!?。！？][\s"”’)）*]*\W?$""")


@lru_cache(maxsize=8192)
def key(text: str) -> str:
    """Its letters and digits."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def words(text: str) -> float:
    """A Chinese character is over half a word."""
    return len(re.findall(r"[^\W_]{2,}", _CHINESE.sub(" ", text))) + 0.6 * len(
        _CHINESE.findall(text)
    )


def is_chinese(text: str) -> bool:
    """Whether it has no letter or digit that would need a space after it."""
    return not any(character.isascii() for character in text)


def is_sentence_end(text: str) -> bool:
    return _SENTENCE_END.search(text) is not None and not text.endswith("..")


def is_text(look: Look, least: int = 2) -> bool:
    """Icons, the pointer and bits of pictures read as a few characters, and not surely."""
    if look.width < 0.4 * least * look.height:
        return False
    size = len(letters := key(look.text))
    if size > 5 and len(set(letters)) < min(9, 0.45 * size) and not letters.isdigit():
        return False
    return size >= least and look.reading.confidence >= (
        0.55 if size >= 10 else 0.7 if size >= 6 else 0.85 if size > 1 else 0.97
    )


def likeness(one: str, other: str) -> float:
    """From 0 to 1."""
    return fuzz.ratio(key(one), key(other)) / 100 if key(one) else 0


def are_alike(one: str, other: str) -> bool:
    return likeness(one, other) >= 0.8


def is_within(part: str, whole: str) -> bool:
    part, whole = key(part), key(whole)
    if len(part) < 5:
        return bool(part) and part in whole
    return len(part) <= 1.2 * len(whole) + 1 and fuzz.partial_ratio(part, whole) >= 84


def starts(line: str, text: str) -> bool:
    """Whether a line has the text's start, perhaps after a name or an icon."""
    line, text = key(line), key(text)
    size = min(len(line), len(text), 14)
    if size < 5:
        return size > 0 and (text.startswith(line) or (len(text) == size and line.endswith(text)))
    return fuzz.partial_ratio(text[:size], line[: size + 12]) >= 84


def ends(line: str, text: str) -> bool:
    line, text = key(line), key(text)
    size = min(len(line), len(text), 14)
    if size < 5:
        return size > 0 and text[-size:] in line[-size - 1 :]
    return fuzz.partial_ratio(text[-size:], line[-size - 2 :]) >= 84


def shows(read: str, known: str) -> bool:
    """Whether it is a known text, after a prompt perhaps, or a good part of a long one."""
    size, whole = len(key(read)), len(key(known))
    if are_alike(read, known) or (
        size <= whole + 14
        and is_within(known, read)
        and (whole >= 5 or (ends(read, known) and size <= whole + 4))
    ):
        return True
    return size >= max(8, min(24, whole / 2)) and is_within(read, known)
