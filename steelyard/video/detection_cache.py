"""Detections of stored recordings, each made once for a video, its hints and the detector."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from steelyard.digests import digest, to_json
from steelyard.llm.reasoning import split_reasoning
from steelyard.settings import Config
from steelyard.system import disk
from steelyard.system.console import count, say
from steelyard.system.secrets.named import redactor_of
from steelyard.video import DETECTOR_VERSION
from steelyard.video.events import EVENTS, Hints
from steelyard.video.timing import Job, Timing
from steelyard.video.workers import time_each
from steelyard.warehouse.database import Row
from steelyard.warehouse.lake import artifacts
from steelyard.workspace import Workspace

Detections = dict[str, list[Row]]
"""The turns of each detection, by its id."""


def detection_id(recording: Row) -> str:
    hints = json.loads(recording["hints"] or "{}"), recording["questions"], recording["answers"]
    return digest(recording["sha256"], *hints, DETECTOR_VERSION)


def detect(
    config: Config,
    recordings: Sequence[Row],
    stored: Mapping[str, list[Row]],
    at_once: int | None,
) -> Detections:
    """Decodes only what neither the run nor the workspace's cache has."""
    workspace, redactor = config.workspace, redactor_of(config)
    wanted = {detection_id(recording): recording for recording in recordings}
    found = {key: stored.get(key) or _cached(workspace, key) for key in wanted}
    jobs = {key: _job(workspace, wanted[key]) for key, turns in found.items() if not turns}
    if jobs:
        say(f"Timing {count(len(jobs), 'recording')}.")
    for key, timing in zip(jobs, time_each(list(jobs.values()), at_once), strict=True):
        # A screen may show a key.
        found[key] = redactor.value(
            _turns(timing, jobs[key].path, key if timing.is_lasting else None)
        )
        if timing.is_lasting:
            disk.write_text(_cache_file(workspace, key), to_json(found[key]))
    return found


def _cache_file(workspace: Workspace, key: str) -> Path:
    return workspace.cache / "video" / f"{key}.json"


def _cached(workspace: Workspace, key: str) -> list[Row]:
    with suppress(OSError, ValueError):
        return list(json.loads(_cache_file(workspace, key).read_bytes()))
    return []


def _job(workspace: Workspace, recording: Row) -> Job:
    hints = json.loads(recording["hints"] or "{}")
    region, template = hints.get("region"), hints.get("template")
    return Job(
        artifacts.intact(workspace, recording["sha256"], may_be_pruned=True),
        Hints(
            region and tuple(region),
            template and artifacts.intact(workspace, template),
            hints.get("submit_s"),
            tuple(recording["questions"]),
            tuple(split_reasoning(answer or "")[1] for answer in recording["answers"]),
        ),
    )


def _turns(timing: Timing, path: Path, key: str | None) -> list[Row]:
    document = timing.document(path.name)
    # An artifact's path says nothing to a reader, and changes when the workspace moves.
    error = timing.error and timing.error.replace(str(path), "The file").replace(
        path.name, "The file"
    )
    return [
        {f"detected_{event}": turn[event] for event in EVENTS}
        | {"turn": number, "confidence": turn["confidence"], "reason": error or turn["reason"]}
        | {"duration_s": document["duration_s"], "warnings": timing.warnings, "error": error}
        | {"detection_id": key, "screen_question": own.question}
        | {"screen_answer": own.answer if own.is_legible and not own.needs_review else None}
        for number, (turn, own) in enumerate(
            zip(document["turns"] or [document], timing.turns, strict=True), 1
        )
    ]
