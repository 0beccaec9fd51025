"""Choose a few pairs per text that are worth comparing, in place of all pairs."""

from collections.abc import Iterator
from zlib import crc32

import numpy as np

from steelyard.transforms.term_index import TERM_BITS, TERM_MASK, Integers, TermIndex, batches

_RARE_TERMS = 8
_PARTNERS = 3
_END_WORDS = 12
_MIX = 0x2545F4914F6CDD1D


def candidate_pairs(index: TermIndex) -> tuple[Integers, Integers]:
    """Pairs (earlier, later): for each text, the earlier ones it meets under the most keys."""
    cases = len(index.coded)
    bits = cases.bit_length()
    mask = (1 << bits) - 1
    entries = np.concatenate([(key * _MIX) << bits | text for key, text in _keys(index)])
    entries.sort()
    meetings = np.concatenate([np.empty(0, np.int64), *_meetings(entries, bits)])
    del entries
    meetings.sort()

    chosen = []
    edges = np.searchsorted(meetings, np.arange(1024, cases, 1024) << bits)
    for part in np.split(meetings, edges):
        pairs, votes = np.unique(part, return_counts=True)
        pairs = pairs[np.argsort((pairs >> bits << 16) - votes, kind="stable")]
        chosen.append(pairs[_places(pairs >> bits) < _PARTNERS])
    pairs = np.concatenate(chosen)
    return pairs & mask, pairs >> bits


def _keys(index: TermIndex) -> Iterator[tuple[Integers, Integers]]:
    """Keys, and the text of each: its rare terms alone and in twos, its start, end and whole."""
    rarity = np.where(index.holders > 1, 1024 - (index.weights * 32).astype(np.int64), 0)
    left, right = np.triu_indices(_RARE_TERMS, 1)
    left, right = np.append(left, [0, 1]), np.append(right, [0, 1])
    for span in batches(index.sizes):
        texts = np.arange(span.start, span.stop)
        row, term = index.terms_of(texts)
        rank = rarity[term]
        ranked = np.sort((row << 32 | rank << TERM_BITS | term)[rank > 0])
        place = _places(ranked >> 32)
        top = place < _RARE_TERMS
        rare = np.zeros((len(texts), _RARE_TERMS), np.int64)
        rare[ranked[top] >> 32, place[top]] = ranked[top] & TERM_MASK
        one, other = rare[:, left], rare[:, right]
        present = other > 0
        yield (one << TERM_BITS | other)[present], np.repeat(texts, present.sum(axis=1))

        # Word order tells texts apart where no term is rare.
        for part in (slice(_END_WORDS), slice(-_END_WORDS, None), slice(None)):
            sums = [crc32(coded[part].encode()) for coded in index.coded[span]]
            yield np.array(sums, np.int64), texts


def _meetings(entries: Integers, bits: int) -> Iterator[Integers]:
    """Under a key, a text meets only the first text and the one before it, however many follow."""
    mask = (1 << bits) - 1
    for start in range(0, len(entries), 1 << 16):
        part = entries[max(start - 1, 0) : start + (1 << 16)]
        text, place = part & mask, _places(part >> bits)
        second, third = np.flatnonzero(place > 0), np.flatnonzero(place > 1)
        later = text[np.concatenate([second, third])]
        earlier = text[np.concatenate([second - place[second], third - 1])]
        yield (later << bits | earlier)[later != earlier]


def _places(values: Integers) -> Integers:
    """Each value's position within its run of equal values."""
    position = np.arange(len(values))
    run_starts = position.copy()
    run_starts[1:] *= values[1:] != values[:-1]
    return position - np.maximum.accumulate(run_starts)
