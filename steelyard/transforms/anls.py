"""Average normalised Levenshtein similarity, as document question answering scores it."""

from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein


def anls(answer: str, accepted: Iterable[str], threshold: float = 0.5) -> float:
    """The best similarity to an accepted answer, or 0 from the threshold distance on."""
    given = _tidy(answer)
    distance = min(Levenshtein.normalized_distance(given, _tidy(gold)) for gold in accepted)
    return 1 - distance if distance < threshold else 0.0


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())
