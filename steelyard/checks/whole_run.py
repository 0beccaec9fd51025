"""Grading every trial of a run, and storing the verdicts."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from steelyard.checks.base import CHECKS, Check
from steelyard.checks.book import CheckBook
from steelyard.checks.corrections import criteria_of
from steelyard.checks.grading import Evidence, grade
from steelyard.digests import digest
from steelyard.errors import InputError
from steelyard.messages import count
from steelyard.records import Attachment, Case, Correction, Step
from steelyard.warehouse import artifacts, evidence
from steelyard.warehouse.arrow import typed
from steelyard.warehouse.database import Row
from steelyard.warehouse.lake import Lake, batch_name, cases_batch


class Graded(TypedDict):
    grading_id: str
    batches: list[str]
    volatile: bool
    """Whether code outside Steelyard took part, which may answer otherwise next time."""
    corrected: list[dict[str, int]]
    notes: list[str]


def grade_run(lake: Lake, run_id: str, corrections: Sequence[Correction]) -> Graded:
    criteria, corrected = criteria_of(lake, run_id, corrections)
    verdicts: list[Row] = []
    results: list[Row] = []
    with CheckBook(lake.workspace.root) as book:
        checks = {key: _built(book, key[0], each.case) for key, each in criteria.items()}
        for trial in evidence.trials_to_check(lake, run_id):
            key = (trial["dataset"], trial["dataset_digest"], trial["case_id"])
            verdict, its_results = grade(_evidence(lake, trial), criteria[key].case, checks[key])
            verdict["trial_id"], verdict["attempt"] = trial["trial_id"], trial["attempt"]
            verdict["criteria_digest"] = criteria[key].dataset_digest
            verdicts.append(verdict)
            results += (result | {"trial_id": trial["trial_id"]} for result in its_results)

    grading_id = digest(verdicts, results)
    for row in (*verdicts, *results):
        row["grading_id"] = grading_id
    batch = batch_name(run_id, "grading", grading_id)
    tables = {
        "verdicts": typed("verdicts", verdicts),
        "check_results": typed("check_results", results),
    }
    lake.write(batch, tables, [cases_batch(c["dataset"], c["dataset_digest"]) for c in corrections])
    types = {spec["type"] for each in criteria.values() for spec in each.case.checks}
    broken = Counter(result["explanation"] for result in results if result["passed"] is None)
    return Graded(
        grading_id=grading_id,
        batches=[batch],
        volatile=any(name not in CHECKS.built_in or CHECKS.get(name).runs_code for name in types),
        corrected=corrected,
        notes=[f"{count(n, 'check')} gave no verdict: {why}" for why, n in broken.most_common(3)],
    )


def _built(book: CheckBook, dataset: str, case: Case) -> list[Check]:
    try:
        return [book.build(spec) for spec in case.checks]
    except ValueError as error:
        raise InputError(
            f'The case "{case.case_id}" of {dataset} cannot be checked: {error}. '
            "Restore what it needs, or take today's checks with `rescore --dataset`."
        ) from None


def _evidence(lake: Lake, trial: Row) -> Evidence:
    return Evidence(
        status=trial["status"],
        output=trial["output"],
        steps=[Step(**step) for step in trial["steps"]],
        files=[
            Attachment(
                file["name"],
                file["media_type"],
                file["sha256"],
                str(artifacts.path_of(lake.workspace, file["sha256"])),
            )
            for file in trial["artifacts"]
            if file["role"] in ("delivered", "unchanged")
        ],
        has_delivered=any(file["role"] == "delivered" for file in trial["artifacts"]),
    )
