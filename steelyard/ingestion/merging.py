"""Fitting imported trials and values into a run, beside what it already holds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from steelyard.datasets.importers.base import ImportedTrial, ImportedValue
from steelyard.digests import digest
from steelyard.errors import InputError
from steelyard.messages import shorten
from steelyard.records import Case, Outcome
from steelyard.transforms.normalise import normalise

OVERALL = "overall"
"""The case of a measurement that names none."""


@dataclass(slots=True, eq=False)
class Member:
    """A case of the run. `dataset_digest` is None until a new one is stored."""

    dataset: str
    case: Case
    dataset_digest: str | None = None
    place: str | None = None


@dataclass(slots=True, eq=False)
class Entry:
    """A trial of the run. It is new if it has no `trial_id` yet."""

    agent: str
    member: Member
    repeat: int
    outcome: Outcome
    kind: str = "answer"
    trial_id: str | None = None
    values: dict[str, ImportedValue] = field(default_factory=dict)


class Merger:
    def __init__(self, members: Iterable[Member], entries: Iterable[Entry]) -> None:
        self.members = {(member.dataset, member.case.case_id): member for member in members}
        self._by_input = {(m.dataset, m.case.input_digest): m for m in self.members.values()}
        self._entries: dict[tuple[str, Member], dict[int, Entry]] = defaultdict(dict)
        for entry in entries:
            self._entries[entry.agent, entry.member][entry.repeat] = entry
        self.overruled: set[Member] = set()
        """Cases of the run for which the import gave another target or check."""

    @property
    def entries(self) -> list[Entry]:
        return [entry for repeats in self._entries.values() for entry in repeats.values()]

    def add_trials(self, dataset: str, trials: Sequence[ImportedTrial]) -> None:
        # Sound cases go first, so that a row with a blank target joins the case of its input.
        members: dict[int, Member] = {}
        for trial in sorted(trials, key=lambda trial: trial.case.set_aside is not None):
            if id(trial.case) not in members:
                members[id(trial.case)] = self._member(dataset, trial)
        taken: dict[Entry, ImportedTrial] = {}
        for trial in sorted(trials, key=lambda trial: trial.repeat is None):
            member = members[id(trial.case)]
            repeats = self._entries[trial.agent, member]
            if self._is_held_already(trial, repeats, taken):
                continue
            is_free = trial.repeat is not None and trial.repeat not in repeats
            repeat = trial.repeat if trial.repeat is not None and is_free else _next(repeats)
            repeats[repeat] = Entry(trial.agent, member, repeat, trial.outcome)
            taken[repeats[repeat]] = trial

    def add_values(self, dataset: str | None, values: Sequence[ImportedValue]) -> None:
        by_id = defaultdict(list)
        for member in self.members.values():
            if dataset in (None, member.dataset):
                by_id[member.case.case_id].append(member)
        answered = {entry.agent for entry in self.entries if entry.kind == "answer"}
        groups = defaultdict(list)
        for value in values:
            groups[value.agent, value.case_id or OVERALL, value.indicator].append(value)
        for (agent, case_id, _), group in groups.items():
            place, members = group[0].place, by_id[case_id]
            if len(members) > 1:
                raise InputError(
                    f'{place}: several datasets have a case "{case_id}". Pass --dataset.'
                )
            has_trial = members and self._entries[agent, members[0]]
            if agent in answered and case_id != OVERALL and not has_trial:
                raise InputError(f'{place}: {agent} has no trial of "{case_id}". Correct the id.')
            if not members:
                case = Case(case_id, input="", input_digest=digest("measured", case_id))
                members.append(self._enrol(Member(dataset or "measurements", case, place=place)))
            self._attach(agent, members[0], group)

    def _member(self, dataset: str, trial: ImportedTrial) -> Member:
        case = trial.case
        if known := self._by_input.get((dataset, case.input_digest)):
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
        if other := self.members.get((dataset, case.case_id)):
            raise InputError(
                f'{trial.place}: the case_id "{case.case_id}" names another input in '
                f"{other.place or 'the run'}. Correct it, or give another --dataset."
            )
        return self._enrol(Member(dataset, case, place=trial.place))

    def _enrol(self, member: Member) -> Member:
        self.members[member.dataset, member.case.case_id] = member
        self._by_input[member.dataset, member.case.input_digest] = member
        return member

    def _is_held_already(
        self, trial: ImportedTrial, repeats: dict[int, Entry], taken: dict[Entry, ImportedTrial]
    ) -> bool:
        """A file that has grown since it was last imported adds only its new rows."""
        if trial.repeat is None:
            stored = (entry for entry in repeats.values() if entry.trial_id and entry not in taken)
            held = next((entry for entry in stored if _same(entry.outcome, trial.outcome)), None)
        else:
            held = repeats.get(trial.repeat)
            earlier = taken.get(held) if held else None
            if earlier and (
                earlier.case_id_as_written != trial.case_id_as_written or trial.case.set_aside
            ):
                return False
            if held and not _same(held.outcome, trial.outcome):
                raise InputError(
                    f"{trial.place}: {trial.agent} has another answer for repeat {trial.repeat} of "
                    f"this case in {earlier.place if earlier else 'the run'}. Renumber one."
                )
        if held:
            taken[held] = trial
        return held is not None

    def _attach(self, agent: str, member: Member, group: Sequence[ImportedValue]) -> None:
        """A value with no repeat stands for all of a case's trials; several go to one each."""
        repeats = self._entries[agent, member]
        is_answered = any(entry.kind == "answer" for entry in repeats.values())
        order = sorted(repeats)
        order += range(_next(repeats), _next(repeats) + len(group))
        for position, value in enumerate(group):
            numbers = [order[position] if value.repeat is None else value.repeat]
            if is_answered and value.repeat is None and len(group) == 1:
                numbers = list(repeats)
            for repeat in numbers:
                if is_answered and repeat not in repeats:
                    raise InputError(
                        f"{value.place}: this case has no repeat {repeat}. Remove the row."
                    )
                entry = repeats.setdefault(
                    repeat, Entry(agent, member, repeat, Outcome(), "measurement")
                )
                other = entry.values.setdefault(value.indicator, value)
                if other.value != value.value:
                    raise InputError(f"{value.place} contradicts {other.place}. Remove one.")


def _next(repeats: dict[int, Entry]) -> int:
    repeat = len(repeats) + 1
    while repeat in repeats:
        repeat += 1
    return repeat


def _same(one: Outcome, other: Outcome) -> bool:
    return (one.status, one.output, one.elapsed_s) == (other.status, other.output, other.elapsed_s)


def _disagree(new: Case, known: Case) -> bool:
    targets = {normalise(text) for text in (known.target, known.raw_target) if text}
    other_target = new.target is not None and normalise(new.target) not in targets
    return other_target or bool(new.checks and new.checks != known.checks)
