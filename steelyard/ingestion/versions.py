"""Telling a file that a run has met before, grown or corrected, from one of further repeats."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from steelyard.datasets.importers.base import ImportedTrial
from steelyard.errors import InputError
from steelyard.ingestion.case_matching import Member
from steelyard.records import Outcome

CORRECTED_SHARE = 0.1
"""With more of its answers changed, a file may as well hold another day's."""


class Origin(NamedTuple):
    """An imported file: its path from the workspace, and its digest."""

    path: str | None = None
    digest: str | None = None


class Gist(NamedTuple):
    """What makes two trials of one case the same. A log's own id says it all."""

    source_id: str | None
    status: str | None = None
    output_md5: str | None = None
    elapsed_s: float | None = None
    recording: str | None = None

    @property
    def is_unique(self) -> bool:
        """Another day's trial would not have the same id or recording, nor take the same time."""
        return bool(self.source_id or self.recording or self.elapsed_s)

    @classmethod
    def of(cls, outcome: Outcome) -> "Gist":
        if outcome.source_id:
            return cls(outcome.source_id)
        text = outcome.output
        md5 = (
            None if text is None else hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()
        )
        recording = next((f.sha256 for f in outcome.artifacts if f.role == "recording"), None)
        return cls(None, outcome.status, md5, outcome.elapsed_s, recording)


@dataclass(slots=True, eq=False)
class Stored:
    trial_id: str
    attempt: int
    member: Member
    repeat: int
    gist: Gist
    origin: Origin


@dataclass(slots=True, eq=False)
class Row:
    trial: ImportedTrial
    member: Member
    origin: Origin


@dataclass
class Sorting:
    new: list[Row]
    same: list[tuple[Stored, Row]] = field(default_factory=list)
    corrected: list[tuple[Stored, Row]] = field(default_factory=list)


def sort_rows(rows: list[Row], origin: Origin, stored: Iterable[Stored]) -> Sorting:
    """Tells which of a file's rows for one agent are new, known or corrections of stored trials."""
    members, versions = {row.member for row in rows}, defaultdict(list)
    for each in stored:
        if each.member in members:
            # Under another name, the same bare answers may be another day's. Only all of them
            # together are taken for the same file again.
            is_told_apart = each.origin.path == origin.path or each.gist.is_unique
            versions[each.origin if is_told_apart else None].append(each)
    sorting, of_this_path, agreeing = Sorting(rows), list[list[Stored]](), 0
    for its in sorted(versions, key=lambda its: (its is None, its and its.path != origin.path)):
        same, absent, rest = _paired(versions[its], sorting.new, by_gist=True)
        is_this_path = its is not None and its.path == origin.path
        is_this_path |= 2 * len(same) > len(versions[its]) and _have_own_times(same)
        if not absent and (its or not of_this_path):
            sorting.new, sorting.same = rest, sorting.same + same
            agreeing += len(same) * is_this_path
        elif is_this_path:
            of_this_path.append(versions[its])
    if of_this_path and sorting.new:
        tried = (_paired(held, sorting.new, by_gist=True) for held in reversed(of_this_path))
        same, absent, rest = max(tried, key=lambda each: len(each[0]))
        changed, _, added = _paired(absent, rest, by_gist=False)
        if _is_corrected(changed, same, agreeing + len(same), origin):
            return Sorting(added, sorting.same + same, changed)
    return sorting


def _have_own_times(same: list[tuple[Stored, Row]]) -> bool:
    """Whether rows agree in so many different times that, under any name, it is the same file."""
    return len({each.gist.elapsed_s for each, _ in same}) >= max(3, len(same) // 2)


def _paired(
    held: Sequence[Stored], rows: Sequence[Row], *, by_gist: bool
) -> tuple[list[tuple[Stored, Row]], list[Stored], list[Row]]:
    """The pairs, and what is left of each side. A row that names its repeat goes with no other."""
    waiting: dict[Hashable, list[Stored]] = defaultdict(list)
    for each in held:
        waiting[each.member, by_gist and each.gist].append(each)
    pairs, rest = [], []
    for row in rows:
        alike, outcome = (
            waiting[row.member, by_gist and Gist.of(row.trial.outcome)],
            row.trial.outcome,
        )
        repeat = None if outcome.source_id else row.trial.repeat
        if found := next((each for each in alike if repeat in (None, each.repeat)), None):
            alike.remove(found)
            pairs.append((found, row))
        else:
            rest.append(row)
    return pairs, [each for alike in waiting.values() for each in alike], rest


def _is_corrected(
    changed: list[tuple[Stored, Row]], same: list[tuple[Stored, Row]], agreeing: int, origin: Origin
) -> bool:
    """Raises InputError where nothing tells."""
    if not agreeing or agreeing < len(changed):
        return False
    if len(changed) <= max(1, CORRECTED_SHARE * (agreeing + len(changed))):
        return True
    if changed[0][0].gist.source_id:
        return False
    if _have_own_times(same):
        return True
    raise InputError(
        f"{changed[0][1].trial.place}: the run has {origin.path} already, and {len(changed):,} of "
        f"its {agreeing + len(changed):,} answers now differ. If these are new trials, give the "
        "file another name. If they are corrections, import your files as a new run."
    )
