"""What the words around a numeral do to it: deny it, hedge it or make it an operand."""

import re

from steelyard.transforms.answers.numerals import CURRENCY, NUMERAL, WORDS, read, stands_alone

_REACH = 60
_DRESS = rf"""[\s*⟦⟧"'{CURRENCY}]"""
_UNIT = r"(?P<unit>[a-z°]{1,15}(?: [a-z]{1,15})??|[\u4e00-\u9fff]{1,3}?)??"
_DENIED = re.compile(
    rf"(?:\bnot|n't|\bcannot|\bnever|\brather than|\binstead of|\bneither|\bnor|≠|!=|不是|不等于|而非"
    rf"|并非|不为)(?: be| equal(?: to)?)?(?:{_DRESS}|-){{0,6}}$",
    re.IGNORECASE,
)
_OR = r"(?:or|或者?|还是|也可能是)"
_MAYBE = r"(?:maybe|perhaps|possibly|probably|alternatively|it (?:could|might|may) (?:also )?be)"
_ALTERNATIVE = re.compile(
    rf"{_DRESS}*+{_UNIT}(?:{_DRESS}|[,.(?])*+(?:{_OR},?(?: {_MAYBE})?|(?:but )?{_MAYBE})"
    rf"(?: it's| it is| even| else|(?: the)? answer is|是)?(?:{_DRESS}|-)*+",
    re.IGNORECASE,
)
_SERIES = re.compile(
    rf"[*⟧$ ]*+(?:,? ?and|,|;|to|-|~|、|和|到|至|±|\+/-)(?:{_DRESS}(?<!\n)|-)*+", re.IGNORECASE
)
_BETWEEN = re.compile(rf"\bbetween{_DRESS}+$", re.IGNORECASE)
_NEXT_WORD = re.compile(r"[*⟧$ ]*+([a-z°]+|[\u4e00-\u9fff]{1,3})?", re.IGNORECASE)
_OPERATOR_AFTER = re.compile(
    r" ?(?:[+×÷^√π\\]|!(?= ?=)|[-*/x] ?[$(]?[\d(]|/ ?[√π\\]|pi\b)|[xyzn]\b|\(\d|\) ?[-+*/×÷^]"
)
_OPERATOR_BEFORE = re.compile(r"(?:[√±]|\\[a-z]+ )[ (]{0,2}$|[π)]\)?/\(?$")
_BOUND = re.compile(r"(?:[<>≤≥]=?|(?:less|more|greater|fewer) than|大于|小于)[ $]*$")
_IDIOM_BEFORE = re.compile(
    r"(?:\b(?:this|that|no|the|which|any|each|every|some|another|a \w+) |[第统唯万同之周期])$", re.I
)
_ONE_AS_A_COUNT = re.compile(
    r"(?<=one)(?! (?:of|can|could|must|might|may|should|would|moment|way|thing|more|another)\b|['-])"
    r"|(?<=一)[个只本人天元次岁]?(?![\u4e00-\u9fff])",
    re.IGNORECASE,
)


def numerals(text: str, start: int, end: int, *, spelt: bool = False) -> list[re.Match[str]]:
    return list((WORDS if spelt else NUMERAL).finditer(text, start, end))


def is_asserted(numeral: re.Match[str]) -> bool:
    """False for "not 5", for the 2 of CO2, and for the "one" of "this one"."""
    before = _before(numeral, 20)
    if not stands_alone(numeral) or _DENIED.search(before):
        return False
    if numeral.re is not WORDS:
        return True
    if numeral[0].lower() in ("one", "一"):
        is_count = _ONE_AS_A_COUNT.match(numeral.string, numeral.end())
        return bool(is_count) and not _IDIOM_BEFORE.search(before)
    is_very = numeral.string.startswith("十分", numeral.start()) and "十分钟" not in _after(numeral)
    return not before.endswith(("第", "期", "周")) and not (is_very and numeral[0] == "十")


def is_operand(numeral: re.Match[str]) -> bool:
    """True in 2√3, 5π or "10 + x", whose value is not that of the numeral."""
    return bool(_OPERATOR_AFTER.match(numeral.string, numeral.end())) or is_under_operator(numeral)


def is_under_operator(numeral: re.Match[str]) -> bool:
    is_factor = numeral.string.startswith(("√", "π"), numeral.end())
    return is_factor or _OPERATOR_BEFORE.search(_before(numeral, 10)) is not None


def is_bound(numeral: re.Match[str]) -> bool:
    return _BOUND.search(_before(numeral, 16)) is not None


def is_hedged(numeral: re.Match[str], *, declared: bool) -> bool:
    """True in "5 or 6". A declared answer is also spoilt by a list or a range."""
    text, start, end = numeral.string, numeral.start(), numeral.end()
    earlier = numeral.re.finditer(text, max(0, start - _REACH), start)
    pairs = [(previous, numeral) for previous in list(earlier)[-1:]]
    if following := numeral.re.search(text, end, end + _REACH):
        pairs.append((numeral, following))
    return any(_are_rivals(first, second, declared) for first, second in pairs)


def _are_rivals(first: re.Match[str], second: re.Match[str], declared: bool) -> bool:
    text = first.string
    if alternative := _ALTERNATIVE.fullmatch(text, first.end(), second.start()):
        # "2 hours, or 120 minutes" says one thing twice.
        unit, other_unit = alternative["unit"], _word_after(second)
        if unit and other_unit and unit.split()[0].rstrip("s") != other_unit.rstrip("s"):
            return unit[0] == other_unit[0] and not unit.isascii()
    elif _SERIES.fullmatch(text, first.end(), second.start()):
        if not declared and not _BETWEEN.search(_before(first, 14)):
            return False
        # In "18, 9 for each day" and "是5, 5+3=8" the comma starts an explanation.
        is_clause = text[first.end() : second.start()].strip("*⟧$ ") in (",", ";")
        if is_clause and (_word_after(second) not in (None, "or", "and") or is_operand(second)):
            return False
    else:
        return False
    one, other = read(first), read(second)
    if one is None or other is None:
        return True
    shares = {number.value / (100 if number.percent else 1) for number in (one, other)}
    return len(shares) > 1


def _word_after(numeral: re.Match[str]) -> str | None:
    word = _NEXT_WORD.match(numeral.string, numeral.end())
    return word[1] if word else None


def _before(numeral: re.Match[str], length: int) -> str:
    return numeral.string[max(0, numeral.start() - length) : numeral.start()]


def _after(numeral: re.Match[str]) -> str:
    return numeral.string[numeral.start() : numeral.end() + 2]
