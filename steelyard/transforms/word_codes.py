"""Spell a text with one character per word, so that string and array routines work on words."""

import re
import sys
from collections.abc import Sequence

from steelyard.transforms.normalise import fold_typography

MAX_CHARACTERS = 4000

# A character of a script without spaces (Thai, kana, Han) stands for itself, below these codes.
FIRST_FUNCTION_WORD = 0x10000
FIRST_WORD = 0x10100
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    rf"([{_UNSPACED}]+)"
    r"|(\d+(?:,\d{3})*(?:\.\d+)?"
    rf"|(?:[^\W\d_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963])+"
    r"|[+*/=<>^×÷\u2200-\u22ff\u2600-\u27bf\U0001f300-\U0001faff]|(?<![a-z])-|-(?![a-z]))"
)
_CONTRACTION = re.compile(r"'(?:s|re|ve|ll|d|m)\b")
_SUFFIX = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|ly|(?<!s)s|e|y)$")
_STEM_LETTERS = 6
_FUNCTION_WORDS = """
    a about after all also an and any are as at be been but by can could did do does each for from
    had has have he her him his how i if in into is it its many me much my of on one or our please
    she should so than that the their them then there these they this those to was we were what
    when where which while who why will with would you your
"""
_NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(value) for value, word in enumerate(_NUMBER_WORDS.split(), start=2)}
_FUNCTION_CODES = {
    word: chr(code) for code, word in enumerate(_FUNCTION_WORDS.split(), start=FIRST_FUNCTION_WORD)
}
_MAX_REMEMBERED = 200_000


def word_codes(texts: Sequence[str]) -> tuple[list[str], list[int]]:
    """The texts in code, without case, punctuation or inflection; and the codes of numbers."""
    codebook = _Codebook()
    spell = codebook.__getitem__
    coded = ["".join(map(spell, _both_ends(text).lower().split())) for text in texts]
    return coded, [ord(code) for stem, code in codebook.stems.items() if stem[0].isdigit()]


def _both_ends(text: str) -> str:
    if len(text) <= MAX_CHARACTERS:
        return text
    return f"{text[: MAX_CHARACTERS // 2]} {text[-MAX_CHARACTERS // 2 :]}"


class _Codebook(dict[str, str]):
    """From a run of characters between spaces to the codes of its words."""

    def __init__(self) -> None:
        super().__init__(_FUNCTION_CODES)
        self.stems: dict[str, str] = {}

    def __missing__(self, run: str) -> str:
        if run.isascii() and run.isalpha():
            codes = self._code(run)
        else:
            tokens = _TOKEN.findall(_CONTRACTION.sub("", fold_typography(run)))
            codes = "".join([unspaced or self._code(word) for unspaced, word in tokens])
        if len(run) < 24 and len(self) < _MAX_REMEMBERED:
            self[run] = codes
        return codes

    def _code(self, word: str) -> str:
        if word in _FUNCTION_CODES:
            return _FUNCTION_CODES[word]
        word = _DIGITS.get(word, word)
        stem = word.replace(",", "") if word[0].isdigit() else _SUFFIX.sub("", word)[:_STEM_LETTERS]
        if stem not in self.stems:
            self.stems[stem] = chr(FIRST_WORD + len(self.stems) % (sys.maxunicode - FIRST_WORD))
        return self.stems[stem]
