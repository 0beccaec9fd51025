"""Bringing a run to its end: everything journalled is in the lake, and every trial has a record."""

from steelyard.devices.plan import write_off
from steelyard.ingestion.admission import record_state
from steelyard.ingestion.journals import discard
from steelyard.tasks.ingest import ingest_journal
from steelyard.tasks.ledger import Ledger
from steelyard.warehouse import journal
from steelyard.warehouse.lake import Lake
from steelyard.warehouse.runs import Run, query_evidence


def ingest(ledger: Ledger, lake: Lake, run: Run) -> None:
    segments = journal.segments(lake.workspace, run.run_id)
    ledger.run(ingest_journal, lake, run.run_id, segments)
    discard(segments)


def settle(ledger: Ledger, lake: Lake, run: Run) -> None:
    """The caller holds the run's lock."""
    ingest(ledger, lake, run)
    states = query_evidence(lake, run.run_id, "agent_states")
    recorded = sum(state["trials"] for state in states if state["agent"] in run.config["agents"])
    is_short = recorded < run.config["trials"]
    if is_short:
        write_off(lake, run)
        ingest(ledger, lake, run)
    has_losses = is_short or any(state["lost_trials"] for state in states)
    record_state(lake, run, "partial" if has_losses else "completed")
