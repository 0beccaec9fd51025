"""The option a reply settles on, and the option a target asks for."""

import re
from collections.abc import Mapping

from steelyard.transforms.answers.declarations import Declaration, Kind, declarations
from steelyard.transforms.answers.markup import plain_text
from steelyard.transforms.answers.mentions import Mention, mentions, normalised_options
from steelyard.transforms.answers.stances import (
    DRESS,
    OPTION,
    REJECTED_AFTER,
    THE_END,
    TURN,
    endorses_several,
    has_rival,
    is_claimed,
    is_endorsed,
    is_rejected,
    text_before,
)

MAX_UNDECLARED_CHARS = 20_000

_BARE = re.compile(rf"(?:{DRESS}|#|{OPTION})*+([a-z])(?:{DRESS}|[.。:!])*+", re.IGNORECASE)
_LEAD_IN = re.compile(
    rf"(?:{DRESS}|[\s,:#-]|{OPTION}|(?:the|therefore|thus|clearly|definitely|probably|most"
    r"|likely|actually|indeed|then|still|either|both)\b)*+",
    re.IGNORECASE,
)
_LINE_START = re.compile(rf"(?:^|\n)(?:{DRESS}|{OPTION}|[-#•]|\d\.)*+$", re.IGNORECASE)
_LABEL_END = re.compile(r"\**(?:[.):\]、,。]|\s*\n| -| because| since| as |$)")
_BOLD = re.compile(r"\*\*\(?(?:[Oo]ption )?\Z")
_SEVERAL = re.compile(
    rf"{DRESS}*+(?:[A-H]{{2,8}}|(?i:(?:none|neither)(?: of [a-z ]+)?|unknown))(?:{DRESS}|[.。])*+"
)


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
        is_alone = _LEAD_IN.fullmatch(text, 0, found[0].start) and not has_rival(text, found, 0)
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
            return True, None if has_rival(text, found, index) else found[index].letter
        if _SEVERAL.fullmatch(text, start, end) or _BARE.fullmatch(text, start, end):
            return True, None
    return False, None


def _is_plain_answer(text: str, declaration: Declaration) -> bool:
    kind, start, end = declaration
    if kind is Kind.HASHES:
        return (
            _BARE.fullmatch(text, start, end) is not None and THE_END.match(text, end) is not None
        )
    return "\nB:" not in text and "\n**B:" not in text


def _heads_a_review(text: str, mention: Mention) -> bool:
    """True where "Answer:" is followed by a walk through the options."""
    next_label = re.compile(r"\n[-* (]{0,6}B[.):]")
    starts_list = mention.letter == "A" and "\n" in text[max(0, mention.start - 6) : mention.start]
    return bool(
        REJECTED_AFTER.match(text, mention.end)
        or (starts_list and next_label.search(text, mention.end, mention.end + 600))
    )


def _favoured(text: str, options: Mapping[str, str]) -> str | None:
    found = mentions(text, max(0, len(text) - MAX_UNDECLARED_CHARS), len(text), options)
    standing = [index for index in range(len(found)) if not is_rejected(text, found, index)]
    letters = [index for index in standing if not found[index].by_text]
    labels = [index for index in letters if _is_label(text, found[index])]
    is_listing = len({found[index].letter for index in labels}) > 1
    # A rejected label counts too: where every label is bold, bold says nothing.
    candidates = range(len(found)) if is_listing else letters
    bold = [index for index in candidates if _is_bold(text, found[index])]
    claimed = [index for index in standing if is_claimed(text, found[index])]
    if endorsed := [index for index in standing if is_endorsed(text, found, index)]:
        chosen = endorsed[-1]
        if endorses_several(text, [found[index] for index in endorsed]):
            return None
    elif (
        letters
        and _leads(text, found[letters[0]])
        and (not is_listing or _stands_apart(text, found[labels[0]], found[labels[1]]))
    ):
        chosen = letters[0]
    elif len(bold) == 1 and bold[0] in letters:
        chosen = bold[0]
    elif claimed and not TURN.search(text, found[claimed[-1]].end, found[standing[-1]].start):
        chosen = claimed[-1]
    else:
        if is_listing:
            list_end = text.find("\n", found[labels[-1]].end)
            standing = [index for index in standing if 0 <= list_end < found[index].start]
        by_letter = [index for index in standing if not found[index].by_text]
        # Texts turn up in passing, so they count only where they all point one way.
        if not by_letter and len({found[index].letter for index in standing}) != 1:
            return None
        chosen = (by_letter or standing)[-1]
    return None if has_rival(text, found, chosen) else found[chosen].letter


def _leads(text: str, mention: Mention) -> bool:
    """True for a reply that opens with its choice, and does not turn away from it."""
    if not _LEAD_IN.fullmatch(text, 0, mention.start):
        return False
    is_claim = mention.letter != "A" and text.startswith(" is the ", mention.end)
    return _is_label(text, mention) or (is_claim and not TURN.search(text, mention.end))


def _stands_apart(text: str, first: Mention, second: Mention) -> bool:
    """True where the first label is an answer above the list, and not the list's first item."""
    return second.letter <= first.letter and text.count("\n", first.end, second.start) > 1


def _is_bold(text: str, mention: Mention) -> bool:
    before = text_before(text, mention)
    bold = None if mention.by_text else _BOLD.search(before)
    # Bold that opens a line is often the subject of a remark, so there it has to be a label.
    return bold is not None and (before.endswith(" ", 0, bold.start()) or _is_label(text, mention))


def _is_label(text: str, mention: Mention) -> bool:
    return bool(
        _LABEL_END.match(text, mention.end) and _LINE_START.search(text_before(text, mention))
    )
