"""The cases of a run, and which of them an imported row is about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from steelyard.datasets.importers.base import ImportedTrial
from steelyard.errors import InputError
from steelyard.records import Case, digest_of_unknown_input
from steelyard.system.console import shorten
from steelyard.transforms.normalise import normalise


@dataclass(slots=True, eq=False)
class Member:
    """A case of the run. A new one has its `place` in a file, and no digest until it is stored."""

    dataset: str
    case: Case
    dataset_digest: str | None = None
    place: str | None = None


Members = tuple[Member, ...]
"""Nearly always of one, and then half the size of a list."""


class CaseIndex:
    def __init__(self, stored: Iterable[Member], dataset: str | None) -> None:
        """With a `dataset`, rows can be about its cases only."""
        self.members: list[Member] = []
        self.overruled: set[Member] = set()
        """Cases of the run for which the import gave another target or check."""
        self._dataset = dataset
        self._by_id: dict[str, Members] = defaultdict(tuple)
        self._by_digest: dict[str, Members] = defaultdict(tuple)
        self._by_text: dict[str, Members] = defaultdict(tuple)
        for member in stored:
            self._enrol(member)
            if dataset in (None, member.dataset) and member.case.input:
                self._by_text[normalise(member.case.input)] += (member,)

    def of_trial(self, trial: ImportedTrial, default_dataset: str) -> Member:
        case = trial.case
        if known := self._known(trial):
            if not case.set_aside and _disagree(case, known.case):
                if known.place:
                    raise InputError(
                        f'{trial.place}: "{shorten(case.input, 60)}" has another target or check '
                        f"at {known.place}. Make them agree."
                    )
                self.overruled.add(known)
            return known
        if case.set_aside:
            case = replace(case, case_id=f"set-aside-{case.input_digest[:12]}", target=None)
        dataset = self._dataset or trial.dataset or default_dataset
        if other := next((m for m in self._by_id[case.case_id] if m.dataset == dataset), None):
            raise InputError(
                f'{trial.place}: the case_id "{case.case_id}" names another input in '
                f"{other.place or 'the run'}. Correct it, or give another --dataset."
            )
        return self._enrol(Member(dataset, case, place=trial.place))

    def of_value(self, case_id: str, place: str) -> Member:
        """A case that is known only by its id has no input."""
        members = self._by_id[case_id]
        if len(members) > 1:
            raise InputError(f'{place}: several datasets have a case "{case_id}". Pass --dataset.')
        if members:
            return members[0]
        case = Case(case_id, input="", input_digest=digest_of_unknown_input(case_id))
        return self._enrol(Member(self._dataset or "measurements", case, place=place))

    def _known(self, trial: ImportedTrial) -> Member | None:
        case = trial.case
        members: Sequence[Member] | None = self._by_digest.get(case.input_digest)
        if not (case.input or case.set_aside):
            members = self._by_id.get(case.case_id)
        elif not members and self._by_text and not (case.files or case.turns):
            # A table of answers seldom repeats a case's options, files or turns.
            members = self._by_text.get(normalise(case.input))
        if members and trial.dataset and not self._dataset:
            members = [m for m in members if m.dataset == trial.dataset] or [
                m for m in members if m.place is None
            ]
        if members and len(members) > 1:
            members = [m for m in members if m.case.case_id == trial.case_id_as_written]
            if len(members) != 1:
                asked = shorten(case.input or case.case_id, 60)
                raise InputError(
                    f'{trial.place}: several cases of the run ask "{asked}". '
                    "Give the row a case_id, or pass --dataset."
                )
        return members[0] if members else None

    def _enrol(self, member: Member) -> Member:
        self.members.append(member)
        if self._dataset in (None, member.dataset):
            self._by_id[member.case.case_id] += (member,)
            self._by_digest[member.case.input_digest] += (member,)
        return member


def _disagree(new: Case, known: Case) -> bool:
    targets = {normalise(text) for text in (known.target, known.raw_target) if text}
    other_target = new.target is not None and normalise(new.target) not in targets
    return other_target or bool(new.checks and new.checks != known.checks)
