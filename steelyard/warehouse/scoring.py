"""Applying a protocol to a graded run, by running sql/scoring in order."""

import glob
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

import duckdb

from steelyard.digests import digest, to_json
from steelyard.errors import InputError
from steelyard.messages import say
from steelyard.protocol import Protocol
from steelyard.records import Correction, now
from steelyard.version import __version__
from steelyard.warehouse import database
from steelyard.warehouse.database import Connection, sql_file
from steelyard.warehouse.lake import Lake, batch_name
from steelyard.warehouse.recordings import timing_batch
from steelyard.warehouse.runs import EVIDENCE, latest_scoring

STEPS = (
    *("cohort", "scope", "samples", "scales", "case_scores", "estimates"),
    *("weights", "totals", "terms", "sums"),
)
OUTPUTS = ("measurements", "indicator_scores", "capability_scores", "leaderboard", "pass_rates")

_TABLES = ("agents", "cases", "trials", "steps", "artifacts", "model_calls", "imported_values")
_DERIVED = ("verdicts", "video_events", "video_turns")
_VIEWS = ("agents", "cases", "trials", "steps", "artifacts", "model_calls")
_QUERY = re.compile(r"(?:\s|--[^\n]*\n|/\*.*?\*/)*+(?:select|with|from)\b", re.I | re.S)


@dataclass(frozen=True)
class Grading:
    """A run's evidence at one moment, with the verdicts of its checks and its recordings' times."""

    run_id: str
    grading_id: str
    corrections: Sequence[Correction]
    timing_id: str | None = None

    @property
    def batches(self) -> list[str]:
        timed = [timing_batch(self.run_id, self.timing_id)] if self.timing_id else []
        return [batch_name(self.run_id, "grading", self.grading_id), *timed]


def scoring_id(lake: Lake, grading: Grading, protocol: Protocol) -> str:
    """The same evidence, verdicts, times, protocol and SQL are the same scoring."""
    method = [sql_file(f"scoring/{name}") for name in ("macros", *STEPS, *OUTPUTS)]
    evidence = lake.batches(grading.run_id, "trials", "import")
    return digest(grading.grading_id, grading.timing_id, evidence, protocol.digest, method)


def scores_batch(run_id: str, scoring: str) -> str:
    return batch_name(run_id, "scores", scoring)


def check_protocol(lake: Lake, protocol: Protocol) -> None:
    """Tries each expression on no rows, so that a typo is found before any agent is paid."""
    with _prepared(lake, [], protocol, {}):
        pass


def score(lake: Lake, grading: Grading, protocol: Protocol) -> str:
    from steelyard.warehouse.arrow import typed

    scoring = scoring_id(lake, grading, protocol)
    ids = {"run_id": grading.run_id, "scoring_id": scoring, "grading_id": grading.grading_id}
    ids |= {"timing_id": grading.timing_id} if grading.timing_id else {}
    batches = [*lake.batches(grading.run_id, *EVIDENCE), *grading.batches]
    with _prepared(lake, batches, protocol, ids) as connection:
        for step in STEPS:
            connection.execute(f"create table {step} as {sql_file(f'scoring/{step}')}")
        tables = {
            name: typed(name, connection.sql(sql_file(f"scoring/{name}")).to_arrow_table())
            for name in OUTPUTS
        }
    lake.write(scores_batch(grading.run_id, scoring), tables, uses=grading.batches)
    return scoring


def make_latest(lake: Lake, grading: Grading, protocol: Protocol, scoring: str) -> None:
    """Points the run's views at this scoring. Earlier ones stay in `history`."""
    from steelyard.warehouse.arrow import typed

    latest = latest_scoring(lake, grading.run_id)
    corrections = to_json(grading.corrections)
    if latest and (latest["scoring_id"], latest["corrections"]) == (scoring, corrections):
        return
    if latest and latest["protocol"] != protocol.name:
        say(f"{grading.run_id} was scored by {latest['protocol']}, and is now by {protocol.name}.")
    # A clock that was set back must not hide the new scoring behind the old.
    scored_at = max(now(), latest["scored_at"] + timedelta(microseconds=1)) if latest else now()
    row = {
        "run_id": grading.run_id,
        "scoring_id": scoring,
        "grading_id": grading.grading_id,
        "timing_id": grading.timing_id,
        "protocol": protocol.name,
        "protocol_version": protocol.version,
        "protocol_digest": protocol.digest,
        "rules": protocol.model_dump_json(),
        "corrections": corrections,
        "steelyard_version": __version__,
        "scored_at": scored_at,
    }
    batch = batch_name(grading.run_id, "scoring", digest(row))
    lake.write(batch, {"scorings": typed("scorings", [row])})


@contextmanager
def _prepared(
    lake: Lake, batches: Sequence[str], protocol: Protocol, ids: Mapping[str, str]
) -> Iterator[Connection]:
    """A database holding `results`, the protocol, and the value of each of its expressions."""
    with database.reading(lake, batches, (*_TABLES, *_DERIVED), _VIEWS) as connection:
        # Sums of floats depend on their order. One thread gives the same digits every time.
        connection.execute("set threads = 1")
        _load_protocol(connection, protocol, ids)
        for name in ("results", "video_events", "video_turns"):
            connection.execute(f"create table {name} as {sql_file(f'views/{name}')}")
        # A protocol may come from anyone, so its SQL sees the lake and no other file.
        folder = f"{lake.workspace.lake}/"
        connection.execute("set allowed_directories = [?, ?]", [folder, glob.escape(folder)])
        connection.execute("set enable_external_access = false; set lock_configuration = true")
        for name, indicator in protocol.indicators.items():
            if indicator.sql:
                _compute(connection, protocol, name, indicator.sql.strip().rstrip(";"))
        yield connection


def _load_protocol(connection: Connection, protocol: Protocol, ids: Mapping[str, str]) -> None:
    about = {"protocol": protocol.name, "protocol_version": protocol.version}
    variables = {
        "scoring": {**ids, **about, "tiers": protocol.tiers},
        "capabilities": [
            capability.model_dump() | {"capability": name}
            for name, capability in protocol.capabilities.items()
        ],
        "indicators": [
            indicator.model_dump()
            | dict(zip(("low", "high"), indicator.range or (), strict=False), indicator=name)
            for name, indicator in protocol.indicators.items()
        ],
    }
    for name, value in variables.items():
        connection.execute(f"set variable {name} = ?", [to_json(value)])
    connection.execute(sql_file("scoring/macros") + sql_file("scoring/inputs"))


def _compute(connection: Connection, protocol: Protocol, name: str, sql: str) -> None:
    place = f'The protocol "{protocol.name}", indicators.{name}.sql'
    query = sql if _QUERY.match(sql) else f"select trial_id, (\n{sql}\n) as value from results"
    insert = f"insert into computed select trial_id, $name, value::double from (\n{query}\n)"
    try:
        if len(connection.extract_statements(insert)) != 1:
            raise InputError(f"{place} holds several statements. Give one expression or SELECT.")
        connection.execute(insert, {"name": name})
    except duckdb.Error as error:
        cause = str(error).split("\n\nLINE")[0]
        raise InputError(
            f"{place}: {cause}\nGive a number or a condition over the columns of `results`, "
            "or a SELECT of trial_id and value."
        ) from None
    doubled = "select count(*) > count(distinct trial_id) from computed where indicator = ?"
    if connection.execute(doubled, [name]).fetchall()[0][0]:
        raise InputError(f"{place} gives several rows for one trial. Group by trial_id.")
