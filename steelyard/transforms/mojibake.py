"""Recognise text that was saved in one encoding and read in another."""

import re

_WESTERN_BYTES = {
    ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)
}
_FOLLOWER = "[\x80-\xbf" + "".join(map(chr, _WESTERN_BYTES)) + "]"
_UTF8_SHAPE = re.compile(
    f"(?:[\xc2-\xdf]{_FOLLOWER}|[\xe0-\xef]{_FOLLOWER}{{2}}|\xf0{_FOLLOWER}{{3}})+"
)
# Correct text has these after an accented letter too: « café », „Fuß“, AMANHÃ”, 2×½.
_WORD_ENDINGS = frozenset("\xa0\xad»«›‹“”‘’…–—™®©°²³¹·†šžŠŽ")
_GBK_SHAPE = re.compile("(?:[\xa1-\xf7][\xa1-\xfe]){2,}")
_GBK_SYMBOLS = re.compile("[\xa1-\xbf×÷]")
_LETTERS = re.compile("[\xc0-\xd6\xd8-\xf6\xf8-\xff]")
_NOT_ASCII = re.compile("[^\x00-\x7f]{3,}")
# What is left of ’s, ’t and the like when GBK swallows the letter after the apostrophe.
_GBK_SIGNATURES = re.compile(
    "锟斤拷|鈥[檚檛檙檝檒檓檇?]|[A-Za-z ]鈥[\u4e00-\u9fff][A-Za-z]|烫烫烫烫|屯屯屯屯"
)


def misreading(text: str) -> str | None:
    """The mistake that would produce this text, such as "UTF-8 read as GBK", or None."""
    if any(_is_utf8_as_western(run[0]) for run in _UTF8_SHAPE.finditer(text)):
        return "UTF-8 read as Windows-1252"
    if any(_is_gbk_as_western(run[0]) for run in _GBK_SHAPE.finditer(text)):
        return "GBK read as Latin-1"
    if _GBK_SIGNATURES.search(text) or any(map(_is_utf8_as_gbk, _NOT_ASCII.findall(text))):
        return "UTF-8 read as GBK"
    return None


def _is_utf8_as_western(run: str) -> bool:
    try:
        meant = run.translate(_WESTERN_BYTES).encode("latin-1").decode()
    except UnicodeError:
        return False
    if run[0] in "ÂÃâð":
        return run not in ("Ã”", "Ã’", "Ã…")
    if run[0] == "×" and len(meant) == 1:
        return False
    return len(meant) > 1 or not _WORD_ENDINGS.issuperset(run[1:])


def _is_gbk_as_western(run: str) -> bool:
    try:
        meant = run.encode("latin-1").decode("gbk")
    except UnicodeError:
        return False
    common = sum(_is_common_hanzi(character) for character in meant)
    if len(set(run)) < 4 or common < max(2, 0.6 * len(meant)) or not _LETTERS.search(run):
        return False
    # Icelandic and Finnish reach four accented letters in a row, but in one case and no symbols.
    return bool(_GBK_SYMBOLS.search(run)) or not (run[1:].islower() or run.isupper())


def _is_utf8_as_gbk(run: str) -> bool:
    raw = b"\x80".join(part.encode("gb18030", "replace") for part in run[:60].split("€"))
    meant = raw.decode(errors="replace").removesuffix("\ufffd")
    if len(meant) < 2 or "\ufffd" in meant:
        return False
    # Short correct Chinese can be valid UTF-8 by chance, but it then spells nothing usual.
    usual = sum(map(_is_usual, meant)) >= 0.8 * len(meant)
    return usual and not all(map(_is_common_hanzi, run))


def _is_usual(character: str) -> bool:
    return (
        _is_common_hanzi(character)
        or "\u3000" <= character <= "\u30ff"
        or "\uff01" <= character <= "\uff5e"
        or character in "“”‘’…—"
    )


def _is_common_hanzi(character: str) -> bool:
    """Whether it is among the 3,755 everyday characters that GB 2312 lists first."""
    return b"\xb0" <= character.encode("gb2312", "ignore") < b"\xd8"
