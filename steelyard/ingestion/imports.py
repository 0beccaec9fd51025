"""Outside evidence as a new run, or as more of an existing one."""

import os
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from steelyard.checks.loader import CheckLoader
from steelyard.datasets.curation import curate
from steelyard.datasets.importers.base import LITTER, Imported, Source, read_source, stem_of
from steelyard.datasets.importers.logs.atif import result_beside
from steelyard.datasets.importers.logs.folders import is_log
from steelyard.datasets.importers.recording_files import is_recording, listed_files
from steelyard.datasets.importers.spool import Spool
from steelyard.datasets.sources import benchmark_of, dataset_file
from steelyard.digests import digest, file_sha256
from steelyard.errors import InputError
from steelyard.ingestion.case_matching import CaseIndex, Member
from steelyard.ingestion.cases_and_runs import (
    write_cases_batch,
    write_findings,
)
from steelyard.ingestion.import_notes import import_notes
from steelyard.ingestion.masking import Masker
from steelyard.ingestion.merging import Entry, Merger
from steelyard.ingestion.versions import Gist, Origin, Stored
from steelyard.records import Case, Outcome, now, trial_id
from steelyard.run_options import ImportRequest
from steelyard.settings import Config, DatasetSettings
from steelyard.system.decoding import require_utf8
from steelyard.system.secrets.named import redactor_of
from steelyard.warehouse.lake import artifacts, evidence
from steelyard.warehouse.lake.arrow import release_memory
from steelyard.warehouse.lake.batches import Lake, batch_name, cases_batch
from steelyard.warehouse.lake.case_store import case_rows, load_cases
from steelyard.warehouse.lake.runs import Run, new_run_id, query_evidence
from steelyard.workspace import Workspace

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
        files = {path: _digest_of(Path(path), request, config.workspace) for path in request.paths}
        return cls(config, request, into, files)

    @property
    def settings(self) -> DatasetSettings:
        """A configured dataset lends its check and its rules for cases; flags come first."""
        request, lent = self.request, {"check", "target_pattern", "max_set_aside", "duplicates"}
        lent |= {"target_separator", "targets_count_from"}
        configured = self.config.settings.datasets.get(request.dataset or "")
        keys = configured.model_dump(include=lent) if configured else {}
        flagged = request.model_dump(include={*lent, "columns", "header"}, exclude_none=True)
        return DatasetSettings.model_validate({"path": ""} | keys | flagged)

    @cached_property
    def configured_cases(self) -> list[Case]:
        config, name = self.config, self.request.dataset or ""
        if name not in config.settings.datasets:
            return []
        path, named = dataset_file(config, name), config.settings.checks
        if path is None:
            raise InputError(
                f"{name} is a suite, which can only be played. Give another --dataset."
            )
        settings = config.settings.datasets[name].model_copy(update={"check": self.settings.check})
        return curate(path, settings, named, config.workspace.root).cases

    def key(self, lake: Lake) -> str:
        """The same files and options make the same run. Added to a run, they meet it as it is."""
        return digest(
            [(Path(path).name, sha256) for path, sha256 in self.files.items()],
            self.request.model_dump(include={"agent", "dataset", "label"}),
            self.settings.model_dump(exclude_defaults=True),
            self.config.settings.checks,
            any(map(os.path.isdir, self.files)) and case_rows("", self.configured_cases)[0],
            self.into and (self.into.run_id, lake.batches(self.into.run_id, "trials", "import")),
        )


def ingest_import(lake: Lake, job: Import) -> tuple[str, list[str], list[str]]:
    """The run's id, the batches that hold the import, and any warnings."""
    key = job.key(lake)
    done = [batch for batch in lake.batches(None, "import") if batch.endswith(key)]
    if done := [batch for batch in done if lake.is_whole(batch)]:
        return done[0].partition(".")[0], done, []
    merger = _merger_over(lake, job.into, job.request.dataset)
    started_at, read = now(), _read(job, merger)
    known_agents = {entry.agent for entry in merger.entries}
    dataset = job.request.dataset or _default_dataset(merger, list(job.files))
    root = lake.workspace.root
    origins = {
        path: Origin(os.path.relpath(Path(path).resolve(), root), job.files[path][:16])
        for path in read
    }
    merger.add_trials({origins[path]: each.trials for path, each in read.items()}, dataset)
    merger.add_values([value for each in read.values() for value in each.values])
    notes = import_notes(read.values(), merger, known_agents)

    uses = _store_cases(lake, merger)
    files = {Path(path).name: sha256 for path, sha256 in job.files.items()}
    commit, is_dirty = lake.workspace.git_state()
    run = job.into or Run(
        new_run_id(started_at, key[:6]),
        "import",
        started_at,
        label=job.request.label,
        git_commit=commit,
        git_is_dirty=is_dirty,
        config={"files": files, "benchmark": benchmark_of(job.config, [job.request.dataset or ""])},
    )
    rows = _rows(lake, run, merger.entries, known_agents)
    # With no other holder, each entry is freed as soon as it is in a table. In the order of their
    # ids, a reader finds a range of trials in one part of each file.
    new = (entry for entry in merger.entries if not entry.trial_id)
    entries = deque(sorted(new, key=lambda entry: _id_of(entry, run)))
    del merger
    read = {path: replace(each, trials=[]) for path, each in read.items()}
    described = {name: facts for each in read.values() for name, facts in each.agents.items()}
    rows["agents"] = [row | described.get(row["agent"], {}) for row in rows["agents"]]
    if not (entries or rows["imported_values"]):
        return run.run_id, [], notes
    for path, each in read.items():
        for sha256, file in each.files.items():
            artifacts.store(lake.workspace, file, sha256)
        if each.findings:
            uses.append(write_findings(lake, dataset, None, Path(path).name, each.findings))
    batch = batch_name(run.run_id, "import", key)
    trials = (_trial(entries.popleft(), run) for _ in range(len(entries)))
    lake.write_parts(batch, chain([rows], evidence.in_parts(trials)), uses, ", ".join(files))
    return run.run_id, [batch], notes


def _read(job: Import, merger: Merger) -> dict[str, Imported]:
    root, request = job.config.workspace.root, job.request

    masker = Masker(job.config.workspace, redactor_of(job.config))

    @cache
    def known() -> dict[str, Case]:
        held = [m.case for m in merger.case_index.members if request.dataset in (None, m.dataset)]
        return {case.case_id: case for case in held or job.configured_cases}

    with CheckLoader(root, job.config.settings.checks) as book:
        paths = list(map(Path, job.files))
        shared = book, root, request.agent, known, paths, Spool(job.config.workspace.state)
        sources = (Source(path, job.settings, *shared) for path in paths)
        read = {str(source.path): read_source(source, request.format) for source in sources}
    for each in read.values():
        masker.mask(each, known().values() if known.cache_info().currsize else ())
    release_memory()
    return read


def _digest_of(path: Path, request: ImportRequest, workspace: Workspace) -> str:
    try:
        if path.is_dir():
            # A file manager adds litter to a folder that is only looked at.
            files = (f for f in path.rglob("*") if f.is_file() and not f.name.startswith(LITTER))
            inside = sorted(file for file in files if not workspace.has_written(file))
            require_utf8(inside)
            return digest([(file.relative_to(path), file_sha256(file)) for file in inside])
        if request.format in (None, "recordings") and not (is_recording(path) or is_log(path)):
            listed = listed_files(path, request.columns, is_certain=bool(request.format))
            if found := [file_sha256(file) for file in listed if file.is_file()]:
                return digest(file_sha256(path), found)
        beside = result_beside(path)
        return digest(file_sha256(path), file_sha256(beside)) if beside else file_sha256(path)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _merger_over(lake: Lake, run: Run | None, only: str | None) -> Merger:
    stored = query_evidence(lake, run.run_id, "trial_answers") if run else []
    members = {
        (dataset, case.case_id): Member(dataset, case, version)
        for dataset, version in sorted({(t["dataset"], t["dataset_digest"]) for t in stored})
        for case in load_cases(lake, dataset, version)
    }
    entries = (_stored(trial, members[trial["dataset"], trial["case_id"]]) for trial in stored)
    return Merger(CaseIndex(members.values(), only), entries)


def _stored(trial: dict[str, Any], member: Member) -> Entry:
    its_id, repeat = trial["trial_id"], trial["repeat"]
    figures = (trial[name] for name in Gist._fields[1:])
    gist = Gist(trial["source_id"]) if trial["source_id"] else Gist(None, *figures)
    origin = Origin(trial["source_file"], trial["source_digest"])
    outcome = Outcome(trial["status"], source_score=trial["source_score"])
    entry = Entry(trial["agent"], member, repeat, outcome, trial["kind"], its_id)
    entry.stored = Stored(its_id, trial["attempt"], member, repeat, gist, origin)
    return entry


def _default_dataset(merger: Merger, paths: Sequence[str]) -> str:
    names = {entry.member.dataset for entry in merger.entries if entry.kind == "answer"}
    if len(names) == 1:
        return names.pop()
    return stem_of(Path(paths[0])) if len(paths) == 1 else "imported"


def _store_cases(lake: Lake, merger: Merger) -> list[str]:
    new = defaultdict(list)
    for member in merger.case_index.members:
        if member.dataset_digest is None:
            new[member.dataset].append(member)
    batches = []
    for dataset, members in new.items():
        version = write_cases_batch(lake, dataset, [member.case for member in members])
        batches.append(cases_batch(dataset, version))
        for member in members:
            member.dataset_digest = version
    return batches


def _rows(lake: Lake, run: Run, entries: list[Entry], known_agents: set[str]) -> dict[str, Any]:
    recorded = {"run_id": run.run_id, "recorded_at": now()}
    values = [
        asdict(value) | recorded | {"trial_id": _id_of(entry, run)}
        for entry in entries
        for value in entry.values.values()
    ]
    standing = query_evidence(lake, run.run_id, "standing_values") if values else []
    held = {tuple(row.values()) for row in standing}
    values = [v for v in values if (v["trial_id"], v["indicator"], v["value"]) not in held]
    agents = dict.fromkeys(entry.agent for entry in entries if entry.agent not in known_agents)
    has_losses = any(entry.outcome.status == "infra_error" for entry in entries)
    run = replace(run, status="partial" if has_losses else "completed", ended_at=now())
    imported = recorded | {"device": "imported", "config": "{}", "conditions": "{}"}
    return {
        "imported_values": values,
        "agents": [imported | {"agent": agent} for agent in agents],
        "runs": [run.row()],
    }


def _id_of(entry: Entry, run: Run) -> str:
    place = entry.agent, entry.member.dataset, entry.member.case.case_id, entry.repeat
    return (
        entry.replaces.trial_id
        if entry.replaces
        else entry.trial_id or trial_id(run.run_id, *place)
    )


def _trial(entry: Entry, run: Run) -> dict[str, Any]:
    outcome = entry.source.whole() if entry.source and entry.source.whole else entry.outcome
    member, trial = entry.member, {name: getattr(outcome, name) for name in _PLAIN}
    for name in evidence.PARTS:
        if parts := getattr(outcome, name):
            trial[name] = [{key: getattr(part, key) for key in part.__slots__} for part in parts]
    attempt = entry.replaces.attempt + 1 if entry.replaces else 1
    trial |= {"trial_id": _id_of(entry, run), "attempt": attempt, "run_id": run.run_id}
    trial |= {"source_file": entry.origin.path, "source_digest": entry.origin.digest}
    trial |= {"kind": entry.kind, "agent": entry.agent, "repeat": entry.repeat}
    trial |= {"dataset": member.dataset, "dataset_digest": member.dataset_digest}
    trial["case_id"] = member.case.case_id
    return trial
