"""The number a reply settles on, the number a target asks for, and whether they agree."""

import re
from fractions import Fraction

from steelyard.transforms.answers import number_context as context
from steelyard.transforms.answers.declarations import (
    Declaration,
    Kind,
    declarations,
    explanation_follows,
)
from steelyard.transforms.answers.markup import plain_text
from steelyard.transforms.answers.numerals import CURRENCY, NUMERAL, Number, is_list, read

_DIGIT = re.compile(r"[\d¼-¾⅐-⅞]")
_LEAD_IN = re.compile(
    rf"""(?:[\s*_⟦"'(\[~≈+,.{CURRENCY}-]|[a-z]\ ?=|约为?|大约|负|零下|百分之|人民币
      |(?:about|approximately|approx|around|roughly|exactly|just|simply|therefore|thus|then|indeed
        |actually|still|clearly|probably|likely|either|between|equal\ to|a\ total\ of|negative|minus
        |usd?|eur|gbp|rmb|cny|inr|rs)(?![a-z]))*+""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_ANSWER = re.compile(
    r"\W*(?:unknown|undefined|none|n/a|impossible|not (?:possible|enough|known|determin)"
    r"|(?:it |i )?(?:cannot|can't|don't know)|no (?:solution|answer)|无法|不确定|无解)",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\b(?:because|since|which|given|assuming|as)\b|(?<=[\w.%*$]) \((?![^()]*\) ?[-+*/×÷=])|因为|其中"
)
_CLAUSE_END = re.compile(r", |;|\b(?:and|so|but|for|if|when|with|from|after|by)\b|,(?!\d)|—|: ")
_EQUALS = re.compile(r"[=≈]|\bequals\b|等于")
_CIRCUMSTANCE = re.compile(r"\b(?:in|after|for|over|per|during|every|on|all|of|the) \$?$", re.I)
_MORE_WORKING = re.compile(r"=|\b(?:so|therefore|thus|hence|total)\b|所以|因此|共", re.IGNORECASE)
_EMPHASIS = re.compile(r"\*\*[^*\n]{1,80}\*\*")
_UNITS = re.compile(r"""(?:[\s*_⟧"')\].。°$€£¥]|[^\W\d]|/(?=[^\W\d])|(?<=[a-z])\^-?\d)*+""")
_NOT_A_UNIT = re.compile(r"\b(?:or|and|to|is|are|was|not|the|plus|minus|times)\b|或|以上|以下")
_MAX_UNIT_WORDS = 4

_Numeral = re.Match[str]


def final_number(reply: str) -> Number | None:
    """The last boxed or declared number, else the last one. None for a hedge or no number."""
    text = plain_text(reply)
    is_declared, number = _declared_number(text)
    if is_declared:
        return number
    first_line = text.partition("\n")[0]
    if explanation_follows(text, len(first_line)) and (number := _lone_number(first_line)):
        return number
    numeral = _last_numeral(text)
    if numeral is None or context.is_under_operator(numeral):
        return None
    return None if context.is_hedged(numeral, declared=False) else read(numeral)


def target_number(target: str) -> Number | None:
    """The target's number, if it is one number alone or a solution that declares one."""
    text = plain_text(target)
    is_declared, number = _declared_number(text)
    return number if is_declared else _lone_number(text)


def same_number(
    found: Number, expected: Number, *, tolerance: float = 0.0, relative_tolerance: float = 0.0
) -> bool:
    """Whether they agree, with tolerances in the target's unit. 50% is both 50 and 0.5."""
    readings = [found.value]
    if found.percent != expected.percent:
        readings.append(found.value / 100 if found.percent else found.value * 100)
    if not tolerance and not relative_tolerance:
        return expected.value in readings
    # Through str, so that a tolerance of 0.3 is three tenths and not the float just below.
    margin = max(Fraction(str(tolerance)), Fraction(str(relative_tolerance)) * abs(expected.value))
    return any(abs(reading - expected.value) <= margin for reading in readings)


def _declared_number(text: str) -> tuple[bool, Number | None]:
    """Whether an answer is declared, and its number: a declared hedge must not fall back."""
    for declaration in declarations(text):
        kind, start, end = declaration
        if numeral := _stated_numeral(text, declaration):
            is_spoilt = (
                is_list(numeral)
                or context.is_operand(numeral)
                or context.is_bound(numeral)
                or context.is_hedged(numeral, declared=True)
            )
            return True, None if is_spoilt else read(numeral)
        is_placeholder = text[start:end].strip(" .…").lower() in ("", "answer", "number")
        if (kind is Kind.BOX and not is_placeholder) or _NO_ANSWER.match(text, start, end):
            return True, None
    return False, None


def _stated_numeral(text: str, declaration: Declaration) -> _Numeral | None:
    kind, start, end = declaration
    # The sentence may end inside a numeral only at the limit of its length.
    end = tail.end() if (tail := _DIGITS_ON.match(text, end)) else end
    found = _asserted(text, start, end)
    if not found or not _opens(found[0], start):
        spelt = _asserted(text, start, end, spelt=True)
        found = spelt if spelt and (not found or _opens(spelt[0], start)) else found
    if not found:
        return None
    if kind is Kind.HASHES:
        is_heading = text.startswith(". ", end) or text[found[0].end() : end].strip()[:1].isupper()
        if not _opens(found[0], start) or (is_heading and _DIGIT.search(text, end)):
            return None
    if aside := _ASIDE.search(text, found[0].end(), end):
        found = [numeral for numeral in found if numeral.start() < aside.start()]
    if _opens(found[0], start):
        return _result(found)
    if kind is Kind.VERB and not text.startswith(("that ", "*"), start):
        return None
    heads_working = kind in (Kind.LABEL, Kind.TURN) and _MORE_WORKING.search(text, end)
    if heads_working and _DIGIT.search(text, end) and not explanation_follows(text, end):
        return None
    return _emphasised(found) or _subject(found)


_DIGITS_ON = re.compile(r"\d++")


def _asserted(text: str, start: int, end: int, *, spelt: bool = False) -> list[_Numeral]:
    return list(filter(context.is_asserted, context.numerals(text, start, end, spelt=spelt)))


def _opens(numeral: _Numeral, start: int) -> bool:
    return _LEAD_IN.fullmatch(numeral.string, start, numeral.start()) is not None


def _result(found: list[_Numeral]) -> _Numeral:
    """The first numeral or, where it starts a sum, what that sum equals."""
    if len(found) == 1:
        return found[0]
    text, result = found[0].string, found[0]
    for previous, numeral in zip(found, found[1:], strict=False):
        gap = text[previous.end() : numeral.start()]
        if _CLAUSE_END.search(gap):
            break
        if not _EQUALS.search(gap):
            continue
        # "1/3 ≈ 0.33" and "18 = 9 × 2" have given their answer already.
        is_settled = previous is result and not context.is_operand(result)
        if not (is_settled and ("≈" in gap or context.is_operand(numeral))):
            result = numeral
    return result


def _subject(found: list[_Numeral]) -> _Numeral:
    """The 18 of "she earns $18 in 2 days"."""
    for numeral in reversed(found):
        if not _CIRCUMSTANCE.search(numeral.string, max(0, numeral.start() - 9), numeral.start()):
            return numeral
    return found[0]


def _emphasised(found: list[_Numeral]) -> _Numeral | None:
    """The only numeral in bold, unless it is a heading's or a later sum outdates it."""
    text, last = found[0].string, found[-1]
    line_start = text.rfind("\n", 0, last.start()) + 1
    spans = list(_EMPHASIS.finditer(text, max(line_start, last.start() - 200), last.end() + 80))
    bold = [n for n in found[-9:] for span in spans if span.start() < n.start() < span.end()]
    if len(bold) != 1 or not any(_opens(bold[0], span.start()) for span in spans):
        return None
    return None if _OUTDATES.search(text, bold[0].end(), last.start()) else bold[0]


_OUTDATES = re.compile(r"[=:。]|\.\** |\b(?:so|is|are|leaves|leaving|gives|get)\b|, [^(]")


def _last_numeral(text: str) -> _Numeral | None:
    spelt = _DIGIT.search(text) is None
    end = len(text)
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        found = context.numerals(text, start, end, spelt=spelt)
        while found and not context.is_asserted(found[-1]):
            found.pop()
        if found:
            return ("**" in text and _emphasised(found)) or found[-1]
        end = start - 1
    return None


def _lone_number(text: str) -> Number | None:
    numeral = NUMERAL.search(text) or next(iter(context.numerals(text, 0, 200, spelt=True)), None)
    if numeral is None or not _opens(numeral, 0) or is_list(numeral) or context.is_operand(numeral):
        return None
    units = text[numeral.end() :]
    if not _UNITS.fullmatch(units) or _NOT_A_UNIT.search(units):
        return None
    # A word that merely starts like a number, such as 三角形 or "One Direction", is no target.
    is_word = numeral.re is not NUMERAL and (len(units.strip(".。*")) > 1 and not units.islower())
    is_name = text[: numeral.start()].isalpha() and not context.is_asserted(numeral)
    return None if is_word or is_name or len(units.split()) > _MAX_UNIT_WORDS else read(numeral)
