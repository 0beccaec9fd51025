"""Trials with their steps, files and calls, to and from the lake's tables."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import fields

from steelyard.records import Artifact, ModelCall, Outcome, Step
from steelyard.warehouse import database
from steelyard.warehouse.database import Connection, Row, sql_file
from steelyard.warehouse.lake import damage
from steelyard.warehouse.lake.artifacts import is_sound
from steelyard.warehouse.lake.batches import Lake
from steelyard.warehouse.lake.damage import VOIDS
from steelyard.warehouse.lake.runs import EVIDENCE, WHOLE, Part

PARTS = {"steps": "step", "artifacts": None, "model_calls": "call"}
PART_BYTES, PAGE_BYTES = 16_000_000, 32_000_000
Origin = tuple[str, str, str]
"""A run, an agent and a dataset."""


def split(entries: Iterable[Row]) -> dict[str, list[Row]]:
    """Journal entries as the rows of `trials`, `steps`, `artifacts` and `model_calls`."""
    tables: dict[str, list[Row]] = {name: [] for name in ("trials", *PARTS)}
    for entry in entries:
        entry.setdefault("kind", "answer")
        tables["trials"].append(entry)
        key = {name: entry[name] for name in ("run_id", "trial_id", "attempt")}
        for table, counter in PARTS.items():
            tables[table] += (
                key | part | ({counter: number} if counter else {})
                for number, part in enumerate(entry.get(table, ()), 1)
            )
    return tables


def in_parts(entries: Iterable[Row]) -> Iterator[dict[str, list[Row]]]:
    """As `split`, but holding only some of the entries at a time."""
    held, size = [], 0
    for entry in entries:
        held.append(entry)
        steps = entry.get("steps", ())
        texts = [entry["output"], entry.get("reasoning")]
        texts += (step[name] for step in steps for name in ("arguments", "result"))
        texts += (call[n] for call in entry.get("model_calls", ()) for n in ("request", "response"))
        size += sum(len(text or "") + 200 for text in texts) + 2000
        if size > PART_BYTES:
            yield split(held)
            held, size = [], 0
    yield split(held)


def trials_to_check(lake: Lake, run_id: str, part: Part = WHOLE) -> Iterator[Row]:
    """The latest attempt at each trial of a part of a run, with lists of its steps and files."""
    batches, tables = lake.batches(run_id, *EVIDENCE), ["trials", "steps", "artifacts", "agents"]
    with database.reading(lake, batches, tables) as connection:
        # Answers and steps are most of a run, and DuckDB would hold them several times over.
        asked = f"create table asked as {sql_file('queries/cases_asked')}"
        connection.execute(asked, {"part": part[0], "parts": part[1]})
        listed = sql_file("queries/to_check")
        sizes = f"from ({sql_file('queries/trial_sizes')}) semi join listed using (trial_id)"
        connection.execute(f"create table listed as {listed}; create table sizes as {sizes}")
        for first, last in database.pages(connection, "sizes", "trial_id", PAGE_BYTES):
            page = f"create or replace table chosen as {sql_file('queries/page_to_check')}"
            connection.execute(page, {"first": first, "last": last})
            yield from database.stream(connection, sql_file("queries/evidence"))


def reusable(lake: Lake, reuse_keys: Collection[str]) -> dict[str, tuple[Origin, Outcome]]:
    """The most recent outcome that an agent really gave for each key, in any run."""
    tables = ["trials", "steps", "artifacts", "model_calls", "runs"]
    batches = damage.sound(lake, lake.batches(None, "trials", "state", VOIDS), [*tables, "voids"])
    with database.reading(lake, batches, tables, ["runs"]) as connection:
        wanted = "create table wanted as select unnest(string_split(?, ' ')) as reuse_key"
        connection.execute(wanted, [" ".join(reuse_keys)])
        trials = list(with_parts(connection, "to_reuse"))
        calls = defaultdict(list)
        for call in database.stream(connection, sql_file("queries/reused_calls")):
            calls[call.pop("trial_id")].append(ModelCall(**call, cost_usd=0.0, cache_hit=True))
    return {
        trial["reuse_key"]: (
            (trial["run_id"], trial["agent"], trial["dataset"]),
            Outcome(
                **{part.name: trial.get(part.name) for part in fields(Outcome)}  # type: ignore[arg-type]
                | {
                    "reused_from": trial["trial_id"],
                    "steps": [Step(**step) for step in trial["steps"]],
                    "artifacts": [Artifact(**artifact) for artifact in trial["artifacts"]],
                    "model_calls": calls[trial["trial_id"]],
                }
            ),
        )
        for trial in trials
        # One with a pruned or damaged file could not be timed or checked.
        if all(is_sound(lake.workspace, file["sha256"]) for file in trial["artifacts"])
    }


def with_parts(connection: Connection, chosen: str) -> Iterator[Row]:
    connection.execute(f"create table chosen as {sql_file(f'queries/{chosen}')}")
    return database.stream(connection, sql_file("queries/evidence"))
