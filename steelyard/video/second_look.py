"""Asking a judge that can see what was said in a doubtful recording.

It gives only the words. The pixels still give the times, and must bear the words out.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from steelyard.judges.plan import requests_for
from steelyard.judges.questions import Question, rubric_of
from steelyard.judges.runner import decide, store
from steelyard.judges.verdict_cache import VerdictCache
from steelyard.protocol import Indicator
from steelyard.settings import Config
from steelyard.video.detection_cache import detect, detection_id
from steelyard.video.events import REVIEW_BELOW
from steelyard.warehouse.database import Row
from steelyard.warehouse.lake.batches import Lake
from steelyard.warehouse.lake.blinded_trial import blinded_trials

_TASK = (
    "The pictures are frames of a chat app, in order. Find the first question that is sent during "
    "them, and the answer to it. Earlier history, names, reasoning, tool steps, buttons and "
    "suggestions are no part of either. Your reason must be only these three texts, copied from "
    "the screen letter for letter: QUESTION: the question FIRST: the answer's first eight words "
    "LAST: its last eight words"
)
_LEVELS = {"0": "The frames do not show both.", "1": "They show both."}
_READ = re.compile(r"QUESTION:(.+?)FIRST:(.+?)LAST:(.+)", re.DOTALL)
FRAMES = 6


def second_look(
    lake: Lake, config: Config, recordings: Sequence[Row], detected: Mapping[str, list[Row]]
) -> tuple[dict[str, list[Row]], bool]:
    """The turns of the trials that it settles, and whether the judge answered each time."""
    name = next((n for n, judge in config.settings.judges.items() if judge.max_images > 1), None)
    doubtful = {
        each["trial_id"]: each
        for each in recordings
        if each["asked_turns"] == 1 and not any(each["answers"])
        if (first := detected[each["trial_id"]][0])["confidence"] < REVIEW_BELOW
        and not first["error"]
    }
    if not (name and doubtful):
        return {}, True
    run_id, judges = recordings[0]["run_id"], {name: config.settings.judges[name]}
    rules = Indicator.model_validate(
        {"capability": "recording", "source": "judge", "range": (0, 1), "multimodal": True}
        | {"definition": _TASK, "levels": _LEVELS}
    )
    questions = [
        Question(
            rubric_of("what was said", rules),
            rules,
            replace(blinded, messages=[], guidance=None, given=[], delivered=[], screenshots=[]),
            _times_to_show(detected[blinded.trial_id][0]),
        )
        for blinded in blinded_trials(lake, run_id, doubtful)
        if blinded.playable
    ]
    with VerdictCache(lake.workspace) as cache:
        requests = requests_for(lake, run_id, [("recording", q) for q in questions], judges, cache)
        if (share := decide(lake, run_id, requests, judges, cache)).rows:
            store(lake, run_id, [share])
    told: list[Row] = [
        doubtful[trial_id] | {"questions": [said[1].strip()], "answers": [f"{said[2]} … {said[3]}"]}
        for request in requests
        if request.verdict
        and request.verdict.score
        and (said := _READ.search(request.verdict.reason or ""))
        for trial_id, _ in request.trials
    ]
    again = detect(config, told, {}, None)
    settled = {
        each["trial_id"]: turns
        for each in told
        if _settles(turns := again[detection_id(each)], detected[each["trial_id"]])
    }
    return settled, all(each.verdict and each.verdict.score is not None for each in requests)


def _times_to_show(turn: Row) -> tuple[float, ...]:
    """Around the events that were found, and otherwise evenly."""
    found = (turn[f"detected_{event}"] for event in ("submit_s", "complete_s"))
    times = [time_s + 0.2 for time_s in found if time_s is not None]
    evenly = FRAMES - 2 - len(times)
    times += (turn["duration_s"] * (n + 1) / (evenly + 1) for n in range(evenly))
    return tuple(sorted(round(time_s, 3) for time_s in times))


def _settles(turns: list[Row], before: list[Row]) -> bool:
    """A judge that names a later question has overlooked the first."""
    new, old = turns[0], before[0]
    is_borne_out = new["confidence"] >= REVIEW_BELOW and new["warnings"] == old["warnings"]
    passed_over = [
        turn
        for turn in before
        if turn["confidence"] >= REVIEW_BELOW
        and is_borne_out
        and turn["detected_submit_s"] < new["detected_submit_s"]
    ]
    return is_borne_out and not passed_over
