"""The text on a screen, and which of it answers a question."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from rapidfuzz import fuzz

from steelyard.transforms.chat_labels import is_button, is_prompt, is_waiting

_CLOCK = re.compile(r"(?:上午|下午)? ?\d{1,2}:(\d\d)(?: ?[AP]M)?", re.IGNORECASE)
_PROMPT = re.compile(r"^\W*(?:you|user|human|me|你|用户)\s*[:：>]", re.IGNORECASE)
_SPEAKER = re.compile(r"^\W*(?:assistant|bot|ai|agent|助手)\s*[:：>]\s*", re.IGNORECASE)
_RECEIPT = re.compile(
    r"delivered|sent|sending\W*|seen|just now|已读|已发送|已送达|刚刚", re.IGNORECASE
)


@dataclass(frozen=True)
class Block:
    text: str
    left: int
    top: int
    right: int
    bottom: int
    id: str = ""
    is_control: bool = False
    is_box: bool = False


def before_prompt(blocks: Sequence[Block], opening: Sequence[Block]) -> list[Block]:
    """Without the prompt at which a terminal waits again: the last line that it first showed."""
    if not (blocks and opening):
        return list(blocks)
    last, prompt = (each[-1].text.strip() for each in (blocks, opening))
    # Its cursor may be read as one more character.
    is_same = any(
        _key(one) == _key(other)
        for one in (last, last[:-1])
        for other in (prompt, prompt[:-1])
        if one and other
    )
    return list(
        blocks[:-1] if is_prompt(last) or (is_same and is_prompt(prompt[:-1] or prompt)) else blocks
    )


def in_rows(blocks: Sequence[Block]) -> list[Block]:
    """OCR can cut one line into several, whose tops differ by a pixel or two."""
    rows: list[list[Block]] = []
    for block in sorted(blocks, key=lambda block: block.top + block.bottom):
        if rows and (block.top + block.bottom) / 2 < rows[-1][0].bottom:
            rows[-1].append(block)
        else:
            rows.append([block])
    ordered = (sorted(row, key=lambda block: block.left) for row in rows)
    return [replace(row[0], text=" ".join(block.text for block in row)) for row in ordered]


def conversation(blocks: Sequence[Block], footer: Sequence[Block] = ()) -> list[Block]:
    """What is above the input box. Below it are only the keyboard and the app's own controls.
    Where no box is known as such, its prompt marks it: `footer` is what stood there at first."""
    boxes = [block.top for block in blocks if block.is_box]
    known = {key for block in footer if len(key := _key(block.text)) >= 2 and not key.isdigit()}
    prompts = [
        block.top
        for block in blocks
        if any(fuzz.ratio(_key(block.text), key) >= 88 for key in known)
    ]
    floor = max(boxes, default=min(prompts, default=10**6))
    return [block for block in blocks if not block.is_box and block.bottom <= floor + 2]


def after_question(
    blocks: Sequence[Block], question: str, before: Sequence[Block] = ()
) -> list[Block] | None:
    """The blocks below the question. None if the question does not show. An answer may quote it, so
    its first showing counts, unless that is a title, or `before` shows that it was asked earlier
    too."""
    found = list(_showings(blocks, question))
    if not found:
        return None
    top = max(score for score, _, _ in found)
    best = [(start, end) for score, start, end in found if score >= top - 3]
    is_old = any(score >= top - 3 for score, _, _ in _showings(before, question))
    is_title = len(best) > 1 and best[0][0] == 0 and best[1][0] <= best[0][1] + 2
    return list(blocks[best[-1 if is_old else is_title][1] + 1 :])


def _showings(blocks: Sequence[Block], question: str) -> Iterator[tuple[float, int, int]]:
    """How like the question each run of blocks is, with its first and last place."""
    wanted, taken = _key(question), (0.0, -1)
    for start in range(len(blocks)):
        best, best_end, seen = 0.0, start, ""
        for end in range(start, len(blocks)):
            seen += _key(
                blocks[end].text if _PROMPT.match(question) else _PROMPT.sub("", blocks[end].text)
            )
            if len(seen) > 1.3 * len(wanted) + 3 or not seen:
                break
            # A long question is folded, or has its start scrolled away.
            is_long = len(seen) >= 40 or (start == 0 and len(seen) >= 12)
            score = max(fuzz.ratio(seen, wanted), is_long * (fuzz.partial_ratio(seen, wanted) - 8))
            if score > best or (score == best and _key(blocks[end].text)):
                best, best_end = score, end
        if best >= 85 and (start > taken[1] or best > taken[0] + 3):
            taken = best, best_end
            yield best, start, best_end


def joined(earlier: Sequence[Block], later: Sequence[Block]) -> list[Block]:
    """Two screens of one scrolling list, as one. What they share at both ends is the app's own."""
    keys, later_keys = ([_key(block.text) for block in each] for each in (earlier, later))
    for size in range(min(len(keys), len(later_keys)), 0, -1):
        for start in range(len(later_keys) - size + 1):
            # A line that the screen's edge cuts is misread, so the last may not match.
            for cut in (0, 1):
                end = len(keys) - cut
                is_shared = (
                    end >= size and keys[end - size : end] == later_keys[start : start + size]
                )
                if is_shared and (size > 1 or len(later_keys[start]) > 8):
                    return [*earlier[:end], *later[start + size :]]
    fixed = sum(takewhile(bool, map(str.__eq__, keys, later_keys)))
    return [*earlier, *later[fixed:]]


def end_alike(one: Sequence[Block], other: Sequence[Block]) -> bool:
    ends = ("".join(_key(block.text) for block in blocks[-2:]) for blocks in (one, other))
    return fuzz.ratio(*ends) >= 97


def without(blocks: Sequence[Block], before: Sequence[Block]) -> list[Block]:
    """What is new. Each old text accounts for one block, so an answer may repeat an earlier one."""
    old, new = Counter(_key(block.text) for block in before), []
    for block in blocks:
        if old[_key(block.text)] > 0:
            old[_key(block.text)] -= 1
        else:
            new.append(block)
    return new


def answer_in(
    blocks: Sequence[Block], answer_id: str | None, ignored: Collection[str], minutes: range
) -> str:
    """The answer's text. `minutes` are those since the epoch in which the turn took place."""
    if answer_id:
        own = re.compile(rf"(?:^|[ /]){re.escape(answer_id)}(?: |$)")
        texts = [block.text for block in blocks if own.search(block.id) and not block.is_control]
    else:
        texts = [b.text for b in blocks if not (b.is_control or is_button(b.text))]
        texts = [text for text in map(str.strip, texts) if not _RECEIPT.fullmatch(text)]
        # An answer may itself be a time of day. A stamp tells the present time, in some zone.
        now = {minute % 30 for minute in minutes}
        times = [
            time[0]
            for time in map(_CLOCK.fullmatch, texts)
            if time and int(time[1]) % 30 not in now
        ]
        texts = [text for text in texts if not _CLOCK.fullmatch(text)] or times
    if not answer_id:
        texts[:1] = (_SPEAKER.sub("", text) for text in texts[:1])
    unwanted = set(map(_key, ignored))
    return "\n".join(t.strip() for t in texts if not is_waiting(t) and _key(t) not in unwanted)


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold())) or text.strip()
