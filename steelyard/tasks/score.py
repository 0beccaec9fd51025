"""The score stage."""

from typing import TypedDict

from steelyard.protocol import Protocol
from steelyard.tasks.policy import stage
from steelyard.warehouse import scoring
from steelyard.warehouse.lake import Lake


class Scored(TypedDict):
    scoring_id: str
    batches: list[str]


@stage("score", version=1, key=scoring.scoring_id)
def score_run(lake: Lake, grading: scoring.Grading, protocol: Protocol) -> Scored:
    """Turn a graded run into measurements and scores, in SQL."""
    scoring_id = scoring.score(lake, grading, protocol)
    return Scored(scoring_id=scoring_id, batches=[scoring.scores_batch(grading.run_id, scoring_id)])
