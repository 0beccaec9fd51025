"""The option a reply settles on, and the option a target asks for."""

import re
from collections.abc import Mapping

from steelyard.transforms.answers.declarations import Declaration, Kind, declarations
from steelyard.transforms.answers.markup import plain_text
from steelyard.transforms.answers.mentions import Mention, mentions, normalised_options

MAX_UNDECLARED_CHARS = 20_000

_DRESS = r"""[ *_$"'()\[\]【】「」⟦⟧<>]"""
_OPTION = r"(?:(?:option|choice|letter|answer)s?\b|选项|项)"
_BARE = re.compile(rf"(?:{_DRESS}|#|{_OPTION})*+([a-z])(?:{_DRESS}|[.。:!])*+", re.IGNORECASE)
_LEAD_IN = re.compile(
    rf"(?:{_DRESS}|[\s,:#-]|{_OPTION}|(?:the|therefore|thus|clearly|definitely|probably|most"
    r"|likely|actually|indeed|then|still|either|both)\b)*+",
    re.IGNORECASE,
)
_RIVAL = re.compile(
    rf"(?:{_DRESS}|,)*+(?:(?:[.:)] ?[^.,\n]{{1,40}}?,? |\w[^.,()\n]{{0,30}}\) )?or\b"
    r"(?: maybe| possibly| perhaps)?|and/or|and|maybe|possibly|perhaps|[/&、和与]|或者?是?|还是|(?<=,)|(?<=, ))"
    rf"(?:{_DRESS}|{_OPTION}| ?the answer is)*+",
    re.IGNORECASE,
)
_WRONG = r"(?:incorrect|wrong|false|not\b|ruled out|eliminated)"
_REJECTED_AFTER = re.compile(
    rf"(?:{_DRESS}|选项|项)*+(?:(?:is|are|was|would be|seems|[-—:]) (?:also |clearly )?\**{_WRONG}"
    r"|(?:is|does|can)(?:n't|'t|not| not)|是?错|不正确|不对|不符合|不是|[✗❌])",
    re.IGNORECASE,
)
_REJECTED_BEFORE = re.compile(
    r"(?:\b(?:not|cannot|unlike|neither|nor|than|instead of|eliminat\w+|rul\w+ out|except)|n't"
    rf"|不是|不选|排除|而非)(?: be| choose| pick)?(?:{_DRESS}|{_OPTION})*+$",
    re.IGNORECASE,
)
_ENDORSED_AFTER = re.compile(
    rf"(?:{_DRESS}|选项|项)*+(?:(?:is|must be|would be|seems) (?:the |my )?(?:only |most )?\**"
    r"(?:correct|right|best|answer|appropriate|accurate)\b(?!\?)|是?正确|是对的|符合题意)"
    r"|[^\n]{0,120}?(?:[-—:(.] ?\**(?:this is )?correct\b(?! answer)|[✓✔✅])",
    re.IGNORECASE,
)
_ENDORSED_BEFORE = re.compile(
    r"(?:\b(?:choose|pick|select|go(?:ing)? with|I'd say|leaves(?: us with)?"
    r"|(?:correct|right|best|my|final|appropriate) (?:option|choice|one|statement)(?: is| would be|:))"
    rf"|选择?|正确的?(?:选项)?[是为]|选项[是为])(?:{_DRESS}|{_OPTION}|[:\n])*+$",
    re.IGNORECASE,
)
_CONCLUDED = re.compile(
    rf"(?:\b(?:so|therefore|thus|hence|it's|it is)|所以|因此|故|^|\n)是?(?:{_DRESS}|{_OPTION}|,)*+$",
    re.IGNORECASE,
)
_THE_END = re.compile(rf"(?:{_DRESS}|[.。!])*+$")
_LINE_START = re.compile(rf"(?:^|\n)(?:{_DRESS}|{_OPTION}|[-#•]|\d\.)*+$", re.IGNORECASE)
_LABEL_END = re.compile(r"\**(?:[.):\]、,。]|\s*\n| -| because|$)")
_SEVERAL = re.compile(rf"{_DRESS}*+(?:[A-H]{{2,8}}|none|neither|unknown)(?:{_DRESS}|[.。])*+")


def final_choice(reply: str, options: Mapping[str, str] | None = None) -> str | None:
    """The last declared option, else the one the reply favours. None for a hedge or no option."""
    text, known = plain_text(reply), normalised_options(options)
    if letter := _whole(text, known):
        return letter
    is_declared, letter = _declared_choice(text, known)
    return letter if is_declared else _favoured(text, known)


def target_choice(target: str, options: Mapping[str, str] | None = None) -> str | None:
    """The target's letter, if it is a letter, a labelled option, an option's text or declared."""
    text, known = plain_text(target), normalised_options(options)
    if letter := _whole(text, known):
        return letter
    is_declared, letter = _declared_choice(text, known)
    if is_declared:
        return letter
    found = mentions(text, 0, MAX_UNDECLARED_CHARS, known)
    if found and not found[0].by_text and _is_label(text, found[0]):
        is_alone = _LEAD_IN.fullmatch(text, 0, found[0].start) and not _has_rival(text, found, 0)
        return found[0].letter if is_alone else None
    return None


def _whole(text: str, options: Mapping[str, str]) -> str | None:
    """The option that the text is, with nothing else said."""
    if (bare := _BARE.fullmatch(text)) and (not options or bare[1].upper() in options):
        return bare[1].upper() if bare[1].isascii() else None
    said = " ".join(text.split()).strip("*").removesuffix(".") if options else ""
    for fold in (str, str.casefold):
        letters = [letter for letter, option in options.items() if fold(option) == fold(said)]
        if said and len(letters) == 1:
            return letters[0]
    return None


def _declared_choice(text: str, options: Mapping[str, str]) -> tuple[bool, str | None]:
    for declaration in declarations(text):
        kind, start, end = declaration
        if kind in (Kind.TURN, Kind.HASHES) and not _is_plain_answer(text, declaration):
            continue
        found = mentions(text, max(0, start - 40), end + 40, options, declared=True)
        index = next((i for i, mention in enumerate(found) if mention.start >= start), None)
        if index is not None and _LEAD_IN.fullmatch(text, start, found[index].start):
            if _heads_a_review(text, found[index]):
                continue
            return True, None if _has_rival(text, found, index) else found[index].letter
        if _SEVERAL.fullmatch(text, start, end) or _BARE.fullmatch(text, start, end):
            return True, None
    return False, None


def _is_plain_answer(text: str, declaration: Declaration) -> bool:
    kind, start, end = declaration
    if kind is Kind.HASHES:
        return (
            _BARE.fullmatch(text, start, end) is not None and _THE_END.match(text, end) is not None
        )
    return "\nB:" not in text and "\n**B:" not in text


def _heads_a_review(text: str, mention: Mention) -> bool:
    """True where "Answer:" is followed by a walk through the options."""
    next_label = re.compile(r"\n[-* (]{0,6}B[.):]")
    starts_list = mention.letter == "A" and "\n" in text[max(0, mention.start - 6) : mention.start]
    return bool(
        _REJECTED_AFTER.match(text, mention.end)
        or (starts_list and next_label.search(text, mention.end, mention.end + 600))
    )


def _favoured(text: str, options: Mapping[str, str]) -> str | None:
    found = mentions(text, max(0, len(text) - MAX_UNDECLARED_CHARS), len(text), options)
    standing = [index for index in range(len(found)) if not _is_rejected(text, found, index)]
    letters = [index for index in standing if not found[index].by_text]
    labels = [index for index in letters if _is_label(text, found[index])]
    is_listing = len({found[index].letter for index in labels}) > 1
    if endorsed := [index for index in standing if _is_endorsed(text, found, index)]:
        chosen = endorsed[-1]
    elif labels and not is_listing and _LEAD_IN.fullmatch(text, 0, found[labels[0]].start):
        chosen = labels[0]
    else:
        if is_listing:
            list_end = text.find("\n", found[labels[-1]].end)
            standing = [index for index in standing if 0 <= list_end < found[index].start]
        by_letter = [index for index in standing if not found[index].by_text]
        # Texts turn up in passing, so they count only where they all point one way.
        if not by_letter and len({found[index].letter for index in standing}) != 1:
            return None
        chosen = (by_letter or standing)[-1]
    return None if _has_rival(text, found, chosen) else found[chosen].letter


def _before(text: str, mention: Mention) -> str:
    return text[max(0, mention.start - 40) : mention.start]


def _is_label(text: str, mention: Mention) -> bool:
    return bool(_LABEL_END.match(text, mention.end) and _LINE_START.search(_before(text, mention)))


def _series(text: str, found: list[Mention], index: int) -> list[Mention]:
    """The mentions joined to this one, as in "A, B or C" and "B (Paris)"."""

    def joined(left: Mention, right: Mention) -> bool:
        if left.letter == right.letter:
            return right.start - left.end <= 4 and "\n" not in text[left.end : right.start]
        return _RIVAL.fullmatch(text, left.end, right.start) is not None

    first = last = index
    while first > max(0, index - 8) and joined(found[first - 1], found[first]):
        first -= 1
    while last < min(len(found) - 1, index + 8) and joined(found[last], found[last + 1]):
        last += 1
    return found[first : last + 1]


def _has_rival(text: str, found: list[Mention], index: int) -> bool:
    series = _series(text, found, index)
    if len({mention.letter for mention in series}) == 1:
        return False
    # In "B, A is wrong" the comma ends the answer.
    return not (series[0] is found[index] and _starts_rejection(text, series))


def _starts_rejection(text: str, series: list[Mention]) -> bool:
    return "," in text[series[0].end : series[1].start] and bool(
        _REJECTED_AFTER.match(text, series[-1].end)
    )


def _is_rejected(text: str, found: list[Mention], index: int) -> bool:
    series = _series(text, found, index)
    if len(series) > 1 and series[0] is found[index] and _is_endorsed(text, found, index):
        return False
    return bool(
        _REJECTED_AFTER.match(text, series[-1].end)
        or _REJECTED_BEFORE.search(_before(text, series[0]))
    )


def _is_endorsed(text: str, found: list[Mention], index: int) -> bool:
    mention = found[index]
    before = _before(text, mention)
    verdict = _ENDORSED_AFTER.match(text, mention.end)
    if verdict:
        later = (other for other in found[index + 1 : index + 4] if other.start < verdict.end())
        if all(other.letter == mention.letter for other in later):
            return True
    return bool(
        _ENDORSED_BEFORE.search(before)
        or (_THE_END.match(text, mention.end) and _CONCLUDED.search(before))
    )
