"""Numbers spelt out in English or Chinese."""

import re
from fractions import Fraction

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6}
_PARTS |= {"seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10}
_COUNTS = {word: value for value, word in enumerate(_SMALL.split())}
_COUNTS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
_COUNTS |= {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "〇": 0}
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
SCALES |= {"trillion": 10**12, "十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}

_UNIT = "|".join(_SMALL.split()[1:10])
_UNDER_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_UNIT})\b)?|{_SMALL.replace(' ', '|')})"
_SCALE = "(?:hundred|thousand|million|billion|trillion)"
ENGLISH = (
    rf"(?:{_UNDER_100}|(?:half )?a(?= {_SCALE}))(?![a-z])"
    rf"(?:[ -]{_SCALE}\b(?:,? (?:and )?{_UNDER_100}\b)?){{0,8}}"
    rf"(?: point(?: (?:zero|{_UNIT})\b){{1,12}}| and a half|[ -](?:{'|'.join(_PARTS)})s?\b)?"
)
# 千克, 千米 and the like are units, and 百分 starts a percentage.
CHINESE_SCALE = "(?:[十万亿]|百(?!分[点比])|千(?![克米瓦卡焦帕赫]))"
_DIGIT = "[零〇一二两三四五六七八九]"
_WHOLE = rf"(?:{_DIGIT}|十)(?:{_DIGIT}|{CHINESE_SCALE}){{0,30}}"
CHINESE = rf"{_WHOLE}(?:点{_DIGIT}{{1,12}}[万亿]?)?"
_TOKEN = re.compile(r"[a-z]+|\d+(?:\.\d+)?|[^\s,-]")


def spelt_value(words: str) -> Fraction | None:
    """The value of a phrase such as "two hundred and five", 三点五 or 3万5千."""
    words = words.lower()
    if words.endswith(" and a half"):
        whole = spelt_value(words.removesuffix(" and a half"))
        return None if whole is None else whole + Fraction(1, 2)
    tokens = [token for token in _TOKEN.findall(words.replace("half a", "0.5")) if token != "and"]
    if parts := _PARTS.get(tokens[-1].removesuffix("s")):
        whole = _whole_value(tokens[:-1])
        is_ordinal = whole is not None and whole >= parts and not tokens[-1].endswith("s")
        return None if whole is None or is_ordinal else whole / parts
    point = next((at for at, token in enumerate(tokens) if token in ("point", "点")), len(tokens))
    whole = _whole_value(tokens[:point])
    if whole is None or point == len(tokens):
        return whole
    decimals = "".join(str(_COUNTS[token]) for token in tokens[point:] if token in _COUNTS)
    return (whole + Fraction(f"0.{decimals}")) * SCALES.get(tokens[-1], 1)


def _whole_value(tokens: list[str]) -> Fraction | None:
    terms: list[Fraction] = []
    previous = ""
    for token in tokens:
        if scale := SCALES.get(token):
            count = Fraction(0)
            while terms and (not count or terms[-1] < scale):
                count += terms.pop()
            terms.append(
                (count or 1) * Fraction(scale) if token != "十" or count < 10 else count + 10
            )
        elif not token.isascii() and _COUNTS.get(previous):
            return None  # 三四 is "three or four"
        else:
            terms.append(Fraction(_COUNTS.get(token, 1 if token == "a" else token)))
        previous = token
    # 三万五 is short for 三万五千.
    if len(tokens) > 2 and tokens[-2] in "百千万亿" and tokens[-1] not in SCALES and terms[-1] < 10:
        terms[-1] *= SCALES[tokens[-2]] // 10
    return sum(terms, Fraction(0))
