"""The distinct terms of each text, weighted by rarity, and what two texts have in common."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from steelyard.transforms.word_codes import FIRST_FUNCTION_WORD, FIRST_WORD, word_codes

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

TERM_BITS = 21
TERM_MASK = (1 << TERM_BITS) - 1
_CHARACTER_PAIR_SLOTS = 786_433
# Arrays of this length stay in the processor's cache, which keeps the time per case constant.
_BATCH_TERMS = 1 << 15
# A small file says little about rarity, so it is weighed as if it held this many more cases.
_PRIOR_CASES = 100
_FUNCTION_WORD_WEIGHT = 0.5
_NUMBER_WEIGHT = 2.0


class Overlap(NamedTuple):
    """One value per pair of texts."""

    terms: Integers
    cosine: Floats
    # Minus the log of the chance that a case of this file holds all the shared terms.
    surprise: Floats


class TermIndex:
    """A term is a word stem, a number, a Chinese character or two such characters in a row."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.coded, numbers = word_codes(texts)
        self.lengths = np.fromiter(map(len, self.coded), np.int64, len(texts))
        last_word = FIRST_WORD
        spans = list(batches(self.lengths))
        for span in spans:
            last_word = max(last_word, int(_code_points(self.coded[span]).max(initial=0)))
        parts = [_distinct_terms(self.coded[s], self.lengths[s], last_word + 1) for s in spans]
        self.terms = np.concatenate([terms for terms, _ in parts])
        self.sizes = np.concatenate([sizes for _, sizes in parts])
        del parts
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.holders = np.zeros(int(self.terms.max(initial=last_word)) + 1, np.int64)
        np.add.at(self.holders, self.terms, 1)

        cases = len(texts)
        holders = np.maximum(self.holders, 1)
        self._surprise = np.log(cases / holders)
        share = np.maximum(holders - 2, 0) / max(cases - 2, 1)
        self.weights = np.log((cases + _PRIOR_CASES) / np.maximum(holders, 2)) * (1 - 0.9 * share)
        self.weights[FIRST_FUNCTION_WORD:FIRST_WORD] *= _FUNCTION_WORD_WEIGHT
        self.weights[numbers] *= _NUMBER_WEIGHT
        self._norms = np.sqrt(self._totals(self.weights)) + 1e-9
        self._chance = self._totals(self.weights * share) / self._norms**2

    def terms_of(self, texts: Integers) -> tuple[Integers, NDArray[np.int32]]:
        """Every term of the given texts, each with its text's position in `texts`."""
        sizes = self.sizes[texts]
        shift = np.repeat(self.starts[texts] - (np.cumsum(sizes) - sizes), sizes)
        return np.repeat(np.arange(len(texts)), sizes), self.terms[shift + np.arange(len(shift))]

    def overlap(self, first: Integers, second: Integers) -> Overlap:
        """What each pair shares. The cosine is 0 for what any two cases of the file share."""
        count = np.zeros(len(first), np.int64)
        weight, surprise = np.zeros((2, len(first)))
        for span in batches(self.sizes[first] + self.sizes[second]):
            sides = self.terms_of(first[span]), self.terms_of(second[span])
            keys = np.sort(np.concatenate([pair << TERM_BITS | term for pair, term in sides]))
            shared = keys[1:][keys[1:] == keys[:-1]]
            pair, term, size = shared >> TERM_BITS, shared & TERM_MASK, span.stop - span.start
            count[span] = np.bincount(pair, minlength=size)
            weight[span] = np.bincount(pair, self.weights[term], size)
            surprise[span] = np.bincount(pair, self._surprise[term], size)
        cosine = weight / (self._norms[first] * self._norms[second])
        chance = np.minimum((self._chance[first] + self._chance[second]) / 2, 0.99)
        return Overlap(count, (cosine - chance) / (1 - chance), surprise)

    def _totals(self, values: Floats) -> Floats:
        totals = np.zeros(len(self.sizes))
        for span in batches(self.sizes):
            text, term = self.terms_of(np.arange(span.start, span.stop))
            totals[span] = np.bincount(text, values[term], span.stop - span.start)
        return totals


def batches(sizes: Integers) -> Iterator[slice]:
    """Consecutive runs of items, each of about the same total size."""
    batch = np.cumsum(sizes + 1) // _BATCH_TERMS
    edges = [*np.flatnonzero(np.diff(batch, prepend=-1)).tolist(), len(sizes)]
    return (slice(start, stop) for start, stop in pairwise(edges))


def _code_points(coded: list[str]) -> Integers:
    return np.frombuffer("".join(coded).encode("utf-32-le"), "<u4").astype(np.int64)


def _distinct_terms(
    coded: list[str], lengths: Integers, first_free_term: int
) -> tuple[NDArray[np.int32], Integers]:
    codes = _code_points(coded)
    text = np.repeat(np.arange(len(coded)), lengths)
    unspaced = codes < FIRST_FUNCTION_WORD
    at = np.flatnonzero(unspaced[1:] & unspaced[:-1] & (text[1:] == text[:-1]))
    pairs = first_free_term + (codes[at] * 40_503 + codes[at + 1]) % _CHARACTER_PAIR_SLOTS
    keys = np.sort(np.concatenate([text << TERM_BITS | codes, text[at] << TERM_BITS | pairs]))
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return (keys & TERM_MASK).astype(np.int32), np.bincount(keys >> TERM_BITS, minlength=len(coded))
