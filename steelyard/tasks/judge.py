"""The judge stage. Each judge is a shard, since its rate limits and its cost cap are its own."""

from collections.abc import Iterator, Sequence

from steelyard.digests import digest
from steelyard.tasks.contract import Job, Output, Shard, stage
from steelyard.warehouse.lake.batches import Lake, batch_name
from steelyard.warehouse.lake.stored_ratings import JUDGINGS
from steelyard.warehouse.scoring.scorings import Grading


def shards(job: Job, run_ids: Sequence[str]) -> list[Shard]:
    """One for each judge. With none configured, a run keeps the verdicts that it has."""
    if all(rules.source != "judge" for rules in job.protocol.indicators.values()):
        return []
    if judges := job.config.settings.judges:
        return [Shard(run_ids, name=name) for name in judges]
    lake = job.snapshot()
    judged = [run_id for run_id in run_ids if lake.batches(run_id, JUDGINGS)]
    return [Shard(judged)] if judged else []


def _name(job: Job, lake: Lake, grading: Grading) -> str:
    from steelyard.judges.questions import rubric_of

    rubrics = [
        (rubric_of(name, rules), rules.model_dump(exclude={"weight", "capability", "failures"}))
        for name, rules in job.protocol.subjective.items()
    ]
    evidence = lake.batches(grading.run_id, "trials", "import")
    return digest(grading.ids, evidence, rubrics, job.protocol.exclude, job.judges, job.code)


@stage("judge")
def judge(job: Job, shard: Shard, inputs: Sequence[Output]) -> Iterator[Output]:
    """Ask one judge about each answer, one indicator at a time."""
    from steelyard.judges.runner import judge_share

    lake, judges = job.snapshot(), job.config.settings.judges
    for run_id in shard.run_ids:
        grading = job.grading(run_id, inputs)
        name = _name(job, lake, grading)
        if lake.is_whole(batch := batch_name(run_id, JUDGINGS, name)):
            yield Output(run_id, [batch], is_cached=True)
        else:
            share = judge_share(lake, grading, job.protocol, judges, shard.name)
            yield Output(run_id, is_cached=not share.has_asked, value=(name, share))


@stage("judge", "store ratings")
def store_ratings(job: Job, shard: Shard, inputs: Sequence[Output]) -> Iterator[Output]:
    """Store what all the judges said of each run."""
    from steelyard.judges.runner import notes_on, store

    lake, has_judges = job.snapshot(), bool(job.config.settings.judges)
    for run_id in shard.run_ids:
        names, shares = zip(*(each.value for each in inputs if each.run_id == run_id), strict=True)
        is_due = has_judges or any(share.rows for share in shares)
        name = names[0] if has_judges and all(share.is_final for share in shares) else None
        batches = [store(lake, run_id, shares, name)] if is_due else []
        yield Output(run_id, batches, not any(s.has_asked for s in shares), notes_on(shares))
