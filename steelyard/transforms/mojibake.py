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
_NOT_ASCII = re.compile("[^\x00-\x7f]{3,60}")
_GBK_SIGNATURES = re.compile(
    "锟斤拷"  # two replacement characters
    "|鈥[檚檛檙檝檒檓檇?]|[A-Za-z ]鈥[\u4e00-\u9fff][A-Za-z]"  # curly quotes and dashes
    "|[a-z][茅猫锚莽盲枚眉帽贸谩铆煤茫脽][a-z]|[a-z]{2}茅\\b"  # accented letters
)


def misreading(text: str) -> str | None:
    """The mistake that would produce this text, such as "UTF-8 read as GBK", or None."""
    if any(map(_is_gbk_as_western, _GBK_SHAPE.findall(text))):
        return "GBK read as Latin-1"
    if "ðŸ" in text or any(map(_is_utf8_as_western, _UTF8_SHAPE.findall(text))):
        return "UTF-8 read as Windows-1252"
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
    if len("".join(_UTF8_SHAPE.findall(run))) >= max(len(run) - 3, 0.5 * len(run)):
        return False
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
    raw = b"\x80".join(part.encode("gb18030", "replace") for part in run.split("€"))
    # Bytes that GBK has no character for are often lost, so the rest need not decode cleanly.
    meant = raw.decode(errors="ignore")
    if len(meant.encode()) < max(6, 0.6 * len(raw)) or all(map(_is_common_hanzi, run)):
        return False
    # Correct Chinese can be valid UTF-8 by chance, but it then spells nothing usual.
    usual = sum(map(_is_usual, meant))
    return usual >= 2 and 3 * usual >= (0.6 if usual > 2 else 0.75) * len(raw)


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
