"""Fitting imported trials and values into a run, beside those that it already holds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from steelyard.datasets.importers.base import ImportedTrial, ImportedValue
from steelyard.errors import InputError
from steelyard.ingestion.case_matching import CaseIndex, Member
from steelyard.ingestion.versions import Gist, Origin, Row, Stored, sort_rows
from steelyard.records import Outcome

OVERALL = "overall"
"""The case of a measurement that names none."""

_NO_FILE = Origin()


@dataclass(slots=True, eq=False)
class Entry:
    """A trial of the run. It is new if it has no `trial_id` yet."""

    agent: str
    member: Member
    repeat: int
    outcome: Outcome
    kind: str = "answer"
    trial_id: str | None = None
    source: ImportedTrial | None = None
    values: dict[str, ImportedValue] = field(default_factory=dict)
    origin: Origin = _NO_FILE
    stored: Stored | None = None
    replaces: Stored | None = None
    """The stored attempt that it corrects."""

    @property
    def gist(self) -> Gist:
        return self.stored.gist if self.stored else Gist.of(self.outcome)


class Merger:
    def __init__(self, case_index: CaseIndex, stored: Iterable[Entry]) -> None:
        self.case_index = case_index
        self.skipped = 0
        """Imported answers that the run has already."""
        self.known = self.scored_since = 0
        """Trials that it has by their ids, and those of them that now come with another score."""
        self.corrected: list[str] = []
        """The places of the rows that take the place of a stored answer."""
        self._waiting: list[Row] = []
        self._marked: dict[tuple[str, Member, str], Entry] = {}
        self._stored: dict[str, list[Stored]] = defaultdict(list)
        self._entries: dict[tuple[str, Member], dict[int, Entry]] = defaultdict(dict)
        for entry in stored:
            self._enter(entry, entry.gist)
            self._stored[entry.agent] += filter(None, [entry.stored])

    @property
    def entries(self) -> list[Entry]:
        return [entry for repeats in self._entries.values() for entry in repeats.values()]

    def add_trials(
        self, files: Mapping[Origin, Sequence[ImportedTrial]], default_dataset: str
    ) -> None:
        groups = self._rows(files, default_dataset)
        while groups:
            self._take(groups.pop(0))
        # Those that name their repeat, or have an id, take their places first.
        self._waiting.sort(
            key=lambda row: row.trial.repeat is None and not row.trial.outcome.source_id
        )
        self._waiting.reverse()
        while self._waiting:
            row = self._waiting.pop()
            self._add(row.trial, row.member, row.origin)

    def _rows(
        self, files: Mapping[Origin, Sequence[ImportedTrial]], default_dataset: str
    ) -> list[list[Row]]:
        """Each trial with its case of the run, by file and agent."""
        # Sound cases go first, so that a row with a blank target joins the case of its input.
        members: dict[Any, Member] = {}
        trials = (trial for its in files.values() for trial in its)
        for trial in sorted(trials, key=lambda trial: trial.case.set_aside is not None):
            if (key := (id(trial.case), trial.case_id_as_written)) not in members:
                members[key] = self.case_index.of_trial(trial, default_dataset)
        rows = defaultdict(list)
        for origin, its in files.items():
            for trial in its:
                member = members[id(trial.case), trial.case_id_as_written]
                rows[origin, trial.agent].append(Row(trial, member, origin))
        return list(rows.values())

    def add_values(self, values: Sequence[ImportedValue]) -> None:
        answered = {entry.agent for entry in self.entries if entry.kind == "answer"}
        groups = defaultdict(list)
        for value in values:
            groups[value.agent, value.case_id or OVERALL, value.indicator].append(value)
        for (agent, case_id, _), group in groups.items():
            member = self.case_index.of_value(case_id, group[0].place)
            if agent in answered and case_id != OVERALL and not self._entries[agent, member]:
                raise InputError(f'{group[0].place}: {agent} has no trial of "{case_id}". Fix it.')
            self._attach(agent, member, group)

    def _take(self, rows: list[Row]) -> None:
        """One file's rows of one agent."""
        agent, origin = rows[0].trial.agent, rows[0].origin
        sorting = sort_rows(rows, origin, self._stored[agent])
        for held, row in sorting.same:
            self._skip(self._entries[agent, held.member][held.repeat], row.trial)
        for held, row in sorting.corrected:
            entry = Entry(agent, held.member, held.repeat, row.trial.outcome, source=row.trial)
            entry.origin, entry.replaces = origin, held
            self._entries[agent, held.member][held.repeat] = entry
            self.corrected.append(row.trial.place)
        self._waiting += sorting.new

    def _skip(self, entry: Entry, trial: ImportedTrial) -> None:
        if not (source_id := trial.outcome.source_id):
            self.skipped += 1
            return
        self.known += 1
        is_new = trial.outcome.source_score not in (None, entry.outcome.source_score)
        self.scored_since += is_new and source_id != entry.trial_id

    def _add(self, trial: ImportedTrial, member: Member, origin: Origin) -> None:
        repeats, repeat = self._entries[trial.agent, member], trial.repeat
        gist = Gist.of(trial.outcome)
        # An answer can recur, but an id or a recording that does is one trial listed twice.
        mark = gist.source_id or (gist.recording if repeat is None else None)
        if mark and (entry := self._marked.get((trial.agent, member, mark))):
            self._skip(entry, trial)
            return
        if gist.source_id and repeat in repeats:
            # Each log numbers its repeats from the start.
            repeat = None
        if repeat is not None and (held := repeats.get(repeat)):
            rival = held.source
            is_twin = rival and rival.case_id_as_written != trial.case_id_as_written
            if is_twin or member.case.set_aside:
                repeat = None
            elif held.gist == gist:
                self.skipped += 1
                return
            else:
                raise InputError(
                    f"{trial.place}: {trial.agent} has another answer for repeat {repeat} of this "
                    f"case in {rival.place if rival else 'the run'}. Renumber one."
                )
        repeat = _next(repeats) if repeat is None else repeat
        entry = Entry(trial.agent, member, repeat, trial.outcome, source=trial, origin=origin)
        entry.values = {value.indicator: value for value in trial.values}
        self._enter(entry, gist)

    def _enter(self, entry: Entry, gist: Gist) -> None:
        self._entries[entry.agent, entry.member][entry.repeat] = entry
        for mark in filter(None, (gist.source_id, gist.recording, entry.trial_id)):
            self._marked[entry.agent, entry.member, mark] = entry

    def _attach(self, agent: str, member: Member, group: Sequence[ImportedValue]) -> None:
        """A value with no repeat stands for all of a case's trials; several go to one each."""
        repeats = self._entries[agent, member]
        is_answered = any(entry.kind == "answer" for entry in repeats.values())
        order = [*sorted(repeats), *range(_next(repeats), _next(repeats) + len(group))]
        for position, value in enumerate(group):
            numbers = [order[position] if value.repeat is None else value.repeat]
            if repeats and value.repeat is None and len(group) == 1:
                numbers = list(repeats)
            for repeat in numbers:
                if repeat not in repeats:
                    if is_answered:
                        raise InputError(f"{value.place}: the case has no repeat {repeat}. Fix it.")
                    repeats[repeat] = Entry(agent, member, repeat, Outcome(), "measurement")
                other = repeats[repeat].values.setdefault(value.indicator, value)
                if other.value != value.value:
                    raise InputError(f"{value.place} contradicts {other.place}. Remove one.")


def _next(repeats: dict[int, Entry]) -> int:
    repeat = len(repeats) + 1
    while repeat in repeats:
        repeat += 1
    return repeat
