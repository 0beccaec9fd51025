"""The judge stage: objective checks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from steelyard.records import Correction
from steelyard.tasks.policy import stage
from steelyard.warehouse.lake import Lake

if TYPE_CHECKING:
    from steelyard.checks.whole_run import Graded


def _key(lake: Lake, run_id: str, corrections: Sequence[Correction]) -> Any:
    return run_id, lake.batches(run_id, "trials", "import"), corrections


@stage("judge", version=1, key=_key)
def check_trials(lake: Lake, run_id: str, corrections: Sequence[Correction]) -> "Graded":
    """Apply each case's checks to its trials, and rate their steps."""
    from steelyard.checks.whole_run import grade_run

    return grade_run(lake, run_id, corrections)
