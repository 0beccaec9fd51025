"""Timing every recording of a run, and storing the times that stand."""

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from steelyard.digests import digest
from steelyard.settings import Config
from steelyard.video.detection_cache import Detections, detect, detection_id
from steelyard.video.latencies import recording_row, standing_turns
from steelyard.video.second_look import second_look
from steelyard.warehouse.database import Row
from steelyard.warehouse.lake.artifacts import path_of
from steelyard.warehouse.lake.batches import Lake
from steelyard.warehouse.lake.recordings import query_timings, recordings_of, timing_batch

MAX_FILES_NAMED = 8


def detect_share(
    lake: Lake, config: Config, run_id: str, part: int, parts: int, at_once: int | None
) -> Detections:
    """Detects the turns in one part of the run's recordings, or finds them detected."""
    every = recordings_of(lake, run_id)
    keys = set(sorted(set(map(detection_id, every)))[part - 1 :: parts])
    recordings = [recording for recording in every if detection_id(recording) in keys]
    stored: Detections = defaultdict(list)
    for turn in query_timings(lake, run_id, "stored_detections"):
        stored[turn["detection_id"]].append(turn)
    # A pruned recording keeps its last times, whatever detector made them.
    gone = {
        recording["trial_id"]: detection_id(recording)
        for recording in recordings
        if not path_of(lake.workspace, recording["sha256"]).exists()
    }
    last = query_timings(lake, run_id, "last_detections") if gone else []
    for trial_id, its_turns in groupby(last, key=lambda turn: turn["trial_id"]):
        if trial_id in gone and gone[trial_id] not in stored:
            stored[gone[trial_id]] = list(its_turns)
    return detect(config, recordings, stored, at_once)


def store(
    lake: Lake, config: Config, run_id: str, shares: Sequence[Detections], name: str
) -> tuple[str, list[str]]:
    """Stores the times that stand, and returns their batch and some notes. The batch takes `name`
    unless a recording met a fault that may pass."""
    detections = {key: turns for share in shares for key, turns in share.items()}
    corrections: dict[str, dict[int, Row]] = defaultdict(dict)
    for correction in query_timings(lake, run_id, "standing_corrections"):
        corrections[correction["trial_id"]][correction["turn"]] = correction
    recordings = recordings_of(lake, run_id)
    by_trial = {each["trial_id"]: detections[detection_id(each)] for each in recordings}
    open_ones = [each for each in recordings if each["trial_id"] not in corrections]
    settled, is_final = second_look(lake, config, open_ones, by_trial)
    turns: list[Row] = []
    events: list[Row] = []
    for recording in recordings:
        about = {key: recording[key] for key in ("run_id", "trial_id", "file", "sha256")}
        its = standing_turns(
            settled.get(about["trial_id"]) or by_trial[about["trial_id"]],
            corrections[about["trial_id"]],
            json.loads(recording["hints"] or "{}").get("speech_end_s", ()),
        )
        turns += (turn | about for turn in its)
        events.append(recording_row(its, recording["asked_turns"]) | about)

    is_final &= all(row["detection_id"] for row in events)
    timing_id = name if is_final else digest(turns, events)
    batch = timing_batch(run_id, timing_id)
    tables = {
        table: [row | {"timing_id": timing_id} for row in rows]
        for table, rows in (("video_turns", turns), ("video_events", events))
    }
    lake.write(batch, tables)
    notes = [
        f"{row['file']}: {trouble}"
        for row in events
        for trouble in filter(None, [row["error"], *row["warnings"]])
    ]
    if len(notes) > MAX_FILES_NAMED:
        notes[MAX_FILES_NAMED:] = ["… The view video_events has every error and warning."]
    return batch, notes
