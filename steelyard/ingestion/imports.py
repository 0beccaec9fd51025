"""Outside evidence as a new run, or as more of an existing one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from steelyard.asks import ImportRequest
from steelyard.checks.book import CheckBook
from steelyard.datasets import flags
from steelyard.datasets.importers.base import Imported, Source, read_source
from steelyard.digests import digest, file_sha256
from steelyard.errors import InputError
from steelyard.ingestion.admission import admit, admit_cases, admit_findings
from steelyard.ingestion.merging import Entry, Member, Merger
from steelyard.messages import count
from steelyard.records import Outcome, now, trial_id
from steelyard.settings import Config, DatasetSettings
from steelyard.warehouse import evidence
from steelyard.warehouse.case_store import load_cases
from steelyard.warehouse.lake import Lake, batch_name, cases_batch
from steelyard.warehouse.runs import Run, new_run_id, query_evidence

_PLAIN = [part.name for part in fields(Outcome) if part.name not in evidence.PARTS]


@dataclass(frozen=True)
class Import:
    config: Config
    request: ImportRequest
    into: Run | None
    files: dict[str, str]
    """Each path, with the digest of its content."""

    @classmethod
    def of(cls, config: Config, request: ImportRequest, into: Run | None) -> "Import":
        return cls(config, request, into, {path: _digest_of(Path(path)) for path in request.paths})

    @property
    def settings(self) -> DatasetSettings:
        """A configured dataset lends its check and its rules for cases; flags come first."""
        request, lent = self.request, {"check", "target_pattern", "max_set_aside", "duplicates"}
        configured = self.config.settings.datasets.get(request.dataset or "")
        keys = configured.model_dump(include=lent) if configured else {}
        flagged = request.model_dump(include={*lent, "columns"}, exclude_none=True)
        return DatasetSettings.model_validate({"path": ""} | keys | flagged)

    @property
    def key(self) -> str:
        """The same files with the same options are the same import, whenever it is asked for."""
        return digest(
            [(Path(path).name, sha256) for path, sha256 in self.files.items()],
            self.request.model_dump(include={"agent", "dataset", "label"}),
            self.settings.model_dump(exclude_defaults=True),
            self.config.settings.checks,
            self.into and self.into.run_id,
        )


def ingest_import(lake: Lake, job: Import) -> tuple[str, list[str]]:
    """The batch that holds the import, whose name begins with its run's id, and any warnings."""
    key = job.key
    if done := [batch for batch in lake.batches(None, "import") if batch.endswith(key)]:
        return done[0], []
    root, started_at = lake.workspace.root, now()
    with CheckBook(root, job.config.settings.checks) as book:
        sources = [Source(Path(p), job.settings, book, root, job.request.agent) for p in job.files]
        read = [
            (each.path.name, each.stem, read_source(each, job.request.format)) for each in sources
        ]
    del sources

    merger = _merger_over(lake, job.into)
    known_agents = {entry.agent for entry in merger.entries}
    dataset = job.request.dataset or _default_dataset(merger, [stem for _, stem, _ in read])
    merger.add_trials(dataset, [trial for *_, each in read for trial in each.trials])
    merger.add_values(job.request.dataset, [value for *_, each in read for value in each.values])

    uses = _store_cases(lake, merger)
    uses += (admit_findings(lake, dataset, None, name, each.findings) for name, _, each in read)
    config = {"files": {Path(path).name: sha256 for path, sha256 in job.files.items()}}
    run = job.into or Run(
        new_run_id(started_at, key[:6]),
        "import",
        started_at,
        label=job.request.label,
        config=config,
    )
    rows = _rows(run, merger.entries, known_agents)
    batch = batch_name(run.run_id, "import", key)
    admit(lake, batch, rows, ", ".join(config["files"]), uses)
    return batch, _warnings([each for *_, each in read], merger, known_agents)


def _digest_of(path: Path) -> str:
    try:
        if path.is_dir():
            inside = sorted(file for file in path.rglob("*") if file.is_file())
            return digest([(file.relative_to(path), file_sha256(file)) for file in inside])
        return file_sha256(path)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _merger_over(lake: Lake, run: Run | None) -> Merger:
    stored = query_evidence(lake, run.run_id, "trial_answers") if run else []
    members = {
        (dataset, case.case_id): Member(dataset, case, version)
        for dataset, version in sorted({(t["dataset"], t["dataset_digest"]) for t in stored})
        for case in load_cases(lake, dataset, version)
    }
    entries = (
        Entry(
            trial["agent"],
            members[trial["dataset"], trial["case_id"]],
            trial["repeat"],
            Outcome(trial["status"], output=trial["output"], elapsed_s=trial["elapsed_s"]),
            trial["kind"],
            trial["trial_id"],
        )
        for trial in stored
    )
    return Merger(members.values(), entries)


def _default_dataset(merger: Merger, stems: Sequence[str]) -> str:
    names = {entry.member.dataset for entry in merger.entries if entry.kind == "answer"}
    if len(names) == 1:
        return names.pop()
    return stems[0] if len(stems) == 1 else "imported"


def _store_cases(lake: Lake, merger: Merger) -> list[str]:
    new = defaultdict(list)
    for member in merger.members.values():
        if member.dataset_digest is None:
            new[member.dataset].append(member)
    batches = []
    for dataset, members in new.items():
        version = admit_cases(lake, dataset, [member.case for member in members])
        batches.append(cases_batch(dataset, version))
        for member in members:
            member.dataset_digest = version
    return batches


def _rows(run: Run, entries: Sequence[Entry], known_agents: set[str]) -> dict[str, Any]:
    recorded = {"run_id": run.run_id, "recorded_at": now()}
    trials: list[dict[str, Any]] = []
    values: list[dict[str, Any]] = []
    for entry in entries:
        member = entry.member
        its_id = entry.trial_id or trial_id(
            run.run_id, entry.agent, member.dataset, member.case.case_id, entry.repeat
        )
        values += (
            asdict(value) | recorded | {"trial_id": its_id} for value in entry.values.values()
        )
        if entry.trial_id is None:
            trial = {name: getattr(entry.outcome, name) for name in _PLAIN}
            for name in evidence.PARTS:
                if parts := getattr(entry.outcome, name):
                    trial[name] = [asdict(part) for part in parts]
            trial |= {"trial_id": its_id, "attempt": 1, "run_id": run.run_id, "kind": entry.kind}
            trial |= {"agent": entry.agent, "repeat": entry.repeat, "dataset": member.dataset}
            trial |= {"case_id": member.case.case_id, "dataset_digest": member.dataset_digest}
            trials.append(trial)
    agents = dict.fromkeys(entry.agent for entry in entries if entry.agent not in known_agents)
    has_losses = any(entry.outcome.status == "infra_error" for entry in entries)
    run = replace(run, status="partial" if has_losses else "completed", ended_at=now())
    imported = recorded | {"device": "imported", "config": "{}", "conditions": "{}"}
    return evidence.split(trials) | {
        "imported_values": values,
        "agents": [imported | {"agent": agent} for agent in agents],
        "runs": [run.row()],
    }


def _warnings(read: Sequence[Imported], merger: Merger, known_agents: set[str]) -> list[str]:
    notes = [note for each in read for note in each.notes]
    new = [entry for entry in merger.entries if entry.trial_id is None]
    answered = {entry.member for entry in new if entry.kind == "answer"}
    notes += filter(None, [flags.unchecked([m.case for m in answered if not m.case.set_aside])])
    if merger.overruled:
        notes.append(
            f"The run has its own target or check for {count(len(merger.overruled), 'case')}, and "
            "keeps it. Use `rescore --dataset` to correct them."
        )
    if known_agents and (added := sorted({entry.agent for entry in new} - known_agents)):
        notes.append(f"New to the run: {', '.join(added)}.")
    return notes
