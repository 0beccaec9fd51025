"""Remove the sentences that many cases share, such as an instruction or worked examples."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from steelyard.transforms.normalise import fold_typography

# Fewer cases than this with a sentence in common are more likely copies of each other.
MANY_CASES = 5
_SENTENCE_ENDS = (". ", "? ", "! ", ": ")
_CHINESE_SENTENCE_ENDS = "。?!:;"


def without_boilerplate(texts: Sequence[str]) -> Sequence[str]:
    """Each text less its shared sentences. A text always keeps its rarest sentence."""
    many = max(3, min(MANY_CASES, len(texts)))
    hashes: list[int] = []
    sizes = np.empty(len(texts), np.int64)
    for index, text in enumerate(texts):
        sentences = _sentences(text)
        sizes[index] = len(sentences)
        hashes += map(hash, sentences)
    _, sentence, counts = np.unique(np.array(hashes), return_inverse=True, return_counts=True)
    del hashes
    holders = counts[sentence]
    ends = np.cumsum(sizes)
    starts = ends - sizes

    # Where a whole case recurs inside others, its sentences are a question, not an instruction.
    rarest = np.repeat(np.minimum.reduceat(holders, starts), sizes)
    is_content = counts < many
    is_content[sentence[(rarest >= many) & (holders <= 2 * rarest)]] = True
    keep = is_content[sentence]

    kept = list(texts)
    for index in np.flatnonzero(~np.logical_and.reduceat(keep, starts)).tolist():
        wanted = keep[starts[index] : ends[index]].tolist()
        kept[index] = " ".join(compress(_sentences(texts[index]), wanted))
    return kept


def _sentences(text: str) -> list[str]:
    if not text.isascii():
        text = fold_typography(text)
        for end in _CHINESE_SENTENCE_ENDS:
            text = text.replace(end, "\n")
    for end in _SENTENCE_ENDS:
        text = text.replace(end, "\n")
    pieces = dict.fromkeys([piece.strip(" \t\r.?!:") for piece in text.split("\n")])
    pieces.pop("", None)
    return list(pieces) or [""]
