"""Which of the numerals in a declared statement is the answer."""

import re
from itertools import pairwise

from steelyard.transforms.answers import number_context as context
from steelyard.transforms.answers.declarations import Declaration, Kind, explanation_follows
from steelyard.transforms.answers.numerals import CURRENCY, DIGIT

_LOOKAHEAD_CHARS = 4000
_LEAD_IN = re.compile(
    rf"""(?:[\s*_⟦"'(\[~≈+,.{CURRENCY}-]|[a-z]\ ?=|约为?|大约|负|零下|百分之|人民币
      |(?:about|approximately|approx|around|roughly|exactly|just|simply|therefore|thus|then|indeed
        |actually|still|clearly|probably|likely|either|between|equal\ to|a\ total\ of|negative|minus
        |usd?|eur|gbp|rmb|cny|inr|rs)(?![a-z]))*+""",
    re.IGNORECASE | re.VERBOSE,
)
_ASIDE = re.compile(
    r"\b(?:because|since|which|given|assuming|as)\b|因为|其中|, ?比|(?<=[\u4e00-\u9fff])\("
    r"|(?<=[\w.%*$]) \((?![^()]*\) ?[-+*/×÷=])"
)
_CLAUSE_END = re.compile(r", |;|\b(?:and|so|but|for|if|when|with|from|after|by)\b|,(?!\d)|—|: ")
_EQUALS = re.compile(r"[=≈]|\bequals\b|等于")
_CIRCUMSTANCE = re.compile(
    r"\b(?:in|after|for|over|per|during|every|on|all|of|the|to [a-z]+) \$?$", re.IGNORECASE
)
_MORE_WORKING = re.compile(r"=|\b(?:so|therefore|thus|hence|total)\b|所以|因此|共", re.IGNORECASE)
_EMPHASIS = re.compile(r"\*\*[^*\n]{1,80}\*\*")
_OUTDATES = re.compile(r"[=:。]|\.\** |\b(?:so|is|are|leaves|leaving|gives|get)\b|, [^(]")
_YIELDS = re.compile(
    r"(?:\b(?:is|are|makes?|gives?|costs?|holds?|totals?|leaves|a total of)"
    r"|共有?|剩下?|需要?)[ *$]*$"
)
# A Chinese clause gives its conditions first: "2小时行驶120千米". 才, 比 and the like undo that.
_CHINESE_PREDICATE = re.compile(
    r"[ *]*+(?:(?![和与或及至即才比]|(?<![达得])到|每\d)"
    rf"[\u4e00-\u9fff]|(?<=[后内]), ?){{2,}}+[ *{CURRENCY}-]*"
)
_SO = re.compile(r", (?:so|therefore|thus)\b|所以")
_DIGITS_ON = re.compile(r"\d++")

_Numeral = re.Match[str]


def stated_numeral(text: str, declaration: Declaration) -> _Numeral | None:
    """The answer's numeral, or None if the statement turns out to declare no number."""
    kind, start, end = declaration
    # A statement cut at its length limit must not shorten a numeral.
    end = tail.end() if (tail := _DIGITS_ON.match(text, end)) else end
    found = _asserted(text, start, end)
    is_direct = bool(found) and opens(found[0], start)
    if not is_direct and (spelt := _asserted(text, start, end, spelt=True)):
        is_direct = opens(spelt[0], start)
        found = [spelt[0], *found] if is_direct else found or spelt
    if not found:
        return None
    first = found[0]
    remark = text[first.end() : end].strip()
    if kind is Kind.HASHES:
        is_heading = text.startswith(". ", end) or remark[:1].isupper()
        if not is_direct or (is_heading and DIGIT.search(text, end, end + _LOOKAHEAD_CHARS)):
            return None
    if is_direct and not remark:
        return first
    if aside := _ASIDE.search(text, first.end(), end):
        found = [numeral for numeral in found if numeral.start() < aside.start()]
    is_sentence = not is_direct or "=" in remark or len(remark.split()) > 3
    if is_sentence and kind in (Kind.LABEL, Kind.TURN) and _working_goes_on(text, end):
        return None
    if is_direct:
        return _result(found, is_label=kind is not Kind.VERB)
    if kind is Kind.VERB and not text.startswith(("that ", "*"), start):
        return None
    return emphasised(found) or _subject(found)


def opens(numeral: _Numeral, start: int) -> bool:
    """Whether nothing that matters lies between `start` and the numeral."""
    return _LEAD_IN.fullmatch(numeral.string, start, numeral.start()) is not None


def emphasised(found: list[_Numeral]) -> _Numeral | None:
    """The only numeral in bold, unless it is a heading's or a later sum outdates it."""
    text, last = found[0].string, found[-1]
    line_start = text.rfind("\n", 0, last.start()) + 1
    spans = list(_EMPHASIS.finditer(text, max(line_start, last.start() - 200), last.end() + 80))
    bold = [n for n in found[-9:] for span in spans if span.start() < n.start() < span.end()]
    if len(bold) != 1 or not any(opens(bold[0], span.start()) for span in spans):
        return None
    return None if _OUTDATES.search(text, bold[0].end(), last.start()) else bold[0]


def _asserted(text: str, start: int, end: int, *, spelt: bool = False) -> list[_Numeral]:
    return list(filter(context.is_asserted, context.numerals(text, start, end, spelt=spelt)))


def _working_goes_on(text: str, end: int) -> bool:
    rest = text[end : end + _LOOKAHEAD_CHARS]
    return bool(_MORE_WORKING.search(rest) and DIGIT.search(rest)) and not explanation_follows(
        rest, 0
    )


def _result(found: list[_Numeral], *, is_label: bool) -> _Numeral:
    """The first numeral or, where it starts a sum, what that sum comes to."""
    text, result = found[0].string, found[0]
    for previous, numeral in pairwise(found):
        gap = text[previous.end() : numeral.start()]
        if _CHINESE_PREDICATE.fullmatch(gap) and not context.is_part(previous):
            result = numeral
            continue
        if _CLAUSE_END.search(gap) and not (is_label and _SO.search(gap)):
            break
        if _EQUALS.search(gap) or (is_label and _YIELDS.search(gap)):
            # "1/3 ≈ 0.33" and "18 = 9 × 2" have given their answer already.
            is_settled = previous is result and not context.is_operand(result)
            if not (is_settled and ("≈" in gap or context.is_operand(numeral))):
                result = numeral
    return result


def _subject(found: list[_Numeral]) -> _Numeral:
    """The 18 of "she earns $18 in 2 days" and of "18 eggs are needed to fill 3 boxes"."""
    text = found[0].string
    if _EQUALS.search(text, found[0].end(), found[-1].start()):
        return found[-1]
    leads = [(numeral, text[max(0, numeral.start() - 20) : numeral.start()]) for numeral in found]
    results = [numeral for numeral, lead in leads if _YIELDS.search(lead)]
    subjects = [numeral for numeral, lead in leads if not _CIRCUMSTANCE.search(lead)]
    return (results or subjects or found[:1])[-1]
