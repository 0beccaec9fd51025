"""Rows in, rows out: scoring hand-made trials with the real SQL."""

import tempfile
from pathlib import Path

from steelyard.protocol import Protocol
from steelyard.records import now
from steelyard.warehouse import database, scoring
from steelyard.warehouse.arrow import typed
from steelyard.warehouse.lake import Lake
from steelyard.workspace import Workspace

COMPLETION = {"capability": "c", "source": "sql", "sql": "passed", "range": [0, 1]}
LATENCY = {"capability": "c", "source": "sql", "sql": "total_s", "better": "lower"}
IMPORTED = {"capability": "c", "source": "imported", "range": [0, 100]}


def trial(agent, case, passed=None, *, status="ok", total_s=None, **values):
    """`values` are imported measurements, by indicator."""
    error = None if status == "ok" else "it broke"
    keys = {"agent": agent, "case_id": str(case), "status": status, "error": error}
    return keys | {"passed": passed, "elapsed_s": total_s, "values": values}


def trials(agent, *passes):
    return [trial(agent, case, bool(passed)) for case, passed in enumerate(passes)]


class Scores:
    def __init__(self, rows, capabilities=None, tiers=(80, 70), **indicators):
        protocol = Protocol.model_validate(
            {
                "name": "test",
                "tiers": tiers,
                "capabilities": capabilities or {"c": {}},
                "indicators": indicators or {"completion": COMPLETION},
            }
        )
        with tempfile.TemporaryDirectory() as folder:
            lake = Lake(Workspace(Path(folder)))
            _store(lake, rows)
            scoring.score(lake, scoring.Grading("r", "g", []), protocol)
            with database.reading(lake, lake.batches(), scoring.OUTPUTS) as connection:
                self.tables = {
                    name: database.rows(connection, f"from lake.{name}") for name in scoring.OUTPUTS
                }

    def total(self, agent):
        return self._one("leaderboard", agent=agent)

    def indicator(self, agent, name="completion"):
        return self._one("indicator_scores", agent=agent, indicator=name)

    def capability(self, agent, name):
        return self._one("capability_scores", agent=agent, capability=name)

    def _one(self, table, **keys):
        (row,) = [row for row in self.tables[table] if keys.items() <= row.items()]
        return row


def _store(lake, rows):
    ids = {"run_id": "r", "dataset": "d", "dataset_digest": "v", "attempt": 1, "grading_id": "g"}
    rows = [row | ids | {"trial_id": f"{n:07}", "kind": "answer"} for n, row in enumerate(rows)]
    evidence = {
        "trials": rows,
        "cases": [ids | {"case_id": case} for case in {row["case_id"] for row in rows}],
        "agents": [ids | {"agent": agent} for agent in {row["agent"] for row in rows}],
        "imported_values": [
            {"trial_id": row["trial_id"], "indicator": name, "value": value, "recorded_at": now()}
            for row in rows
            for name, value in row["values"].items()
        ],
    }
    lake.write("r.import.x", {name: typed(name, table) for name, table in evidence.items()})
    lake.write("r.grading.g", {"verdicts": typed("verdicts", rows)})
