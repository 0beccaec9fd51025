"""What a flow hands back to a front door."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Summary:
    run_id: str
    scoring_id: str
    report: Path
    stages: dict[str, str]
    metrics: dict[str, Any]
    """The content of the report's metrics.json."""

    @classmethod
    def read(cls, folder: Path, stages: dict[str, str]) -> "Summary":
        metrics = json.loads((folder / "metrics.json").read_bytes())
        return cls(metrics["run_id"], metrics["scoring_id"], folder / "index.html", stages, metrics)

    @property
    def infra_errors(self) -> int:
        return sum(row["lost_trials"] for row in self.metrics["leaderboard"])

    def document(self) -> dict[str, Any]:
        return {
            "run_id": self.run_id,
            "scoring_id": self.scoring_id,
            "trials": self.metrics["trials"],
            "infra_errors": self.infra_errors,
            "needs_review": sum(row["to_review"] for row in self.metrics["recordings"]),
            "report": str(self.report),
            "stages": self.stages,
        }
