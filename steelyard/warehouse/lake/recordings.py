"""What the lake holds of a run's screen recordings."""

from steelyard.warehouse import database
from steelyard.warehouse.database import Row, sql_file
from steelyard.warehouse.lake import damage
from steelyard.warehouse.lake.batches import Lake, batch_name
from steelyard.warehouse.lake.runs import EVIDENCE

TIMINGS, CORRECTIONS = "timing", "retime"
"""The kinds of batch that hold what the video stage made, and what people said of it."""


def timing_batch(run_id: str, timing_id: str) -> str:
    return batch_name(run_id, TIMINGS, timing_id)


def recordings_of(lake: Lake, run_id: str) -> list[Row]:
    """A run's screen recordings. For a run with no files at all, it reads only the manifests."""
    batches = lake.batches(run_id, *EVIDENCE)
    if not any(file.table == "artifacts" for file in lake.files(batches)):
        return []
    with database.reading(
        lake, batches, ["trials", "artifacts", "cases", "steps"], ["trials"]
    ) as db:
        return database.rows(db, sql_file("queries/recordings"))


def query_timings(lake: Lake, run_id: str, query: str) -> list[Row]:
    """One of sql/queries over a run's timed turns and their corrections."""
    batches = lake.batches(run_id, *EVIDENCE, TIMINGS, CORRECTIONS, "scoring")
    tables = ["trials", "scorings", "video_turns", "video_corrections"]
    with database.reading(lake, batches, tables, ["scorings", "video_turns"]) as connection:
        return database.rows(connection, sql_file(f"queries/{query}"))


def screen_answers(lake: Lake, run_id: str) -> dict[str, str]:
    """The answers that were read from recordings. They stand in where a trial has no text."""
    if not (batches := lake.batches(run_id, TIMINGS)):
        return {}
    with database.reading(
        lake, damage.sound(lake, batches, ["video_events"]), ["video_events"]
    ) as connection:
        return dict(connection.execute(sql_file("queries/screen_answers")).fetchall())
