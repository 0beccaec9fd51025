"""The video stage: shards of recordings are timed, and then each run's times are stored."""

from collections.abc import Iterator, Sequence
from math import ceil

from steelyard.digests import digest
from steelyard.tasks.contract import Job, Output, Shard, by_runs, stage
from steelyard.warehouse.lake.batches import Lake
from steelyard.warehouse.lake.recordings import CORRECTIONS, recordings_of, timing_batch

RECORDINGS_IN_A_SHARD = 16


def shards(job: Job, run_ids: Sequence[str], cores: int) -> list[Shard]:
    lake, done, found = job.snapshot(), [], list[Shard]()
    for run_id in run_ids:
        recordings = len(recordings_of(lake, run_id))
        if recordings and lake.is_whole(timing_batch(run_id, _name(job, lake, run_id))):
            done.append(run_id)
        elif recordings:
            parts = min(recordings, max(cores, ceil(recordings / RECORDINGS_IN_A_SHARD)))
            found += (Shard([run_id], part, parts) for part in range(1, parts + 1))
    return [*by_runs(done), *found]


def _name(job: Job, lake: Lake, run_id: str) -> str:
    return digest(lake.batches(run_id, "trials", "import", CORRECTIONS), job.judges, job.code)


@stage("video")
def time_recordings(job: Job, shard: Shard, _: Sequence[Output]) -> Iterator[Output]:
    """Read each recording, and time its turns."""
    lake = job.snapshot()
    for run_id in shard.run_ids:
        if lake.is_whole(batch := timing_batch(run_id, _name(job, lake, run_id))):
            yield Output(run_id, [batch], is_cached=True)
        else:
            from steelyard.video.runner import detect_share

            at_once = None if shard.is_alone else 1
            yield Output(
                run_id,
                value=detect_share(lake, job.config, run_id, shard.part, shard.parts, at_once),
            )


@stage("video", "store times")
def store_times(job: Job, shard: Shard, inputs: Sequence[Output]) -> Iterator[Output]:
    """Apply people's corrections to the shards' times, and store them."""
    from steelyard.video.runner import store

    lake = job.snapshot()
    for run_id in shard.run_ids:
        shares = [each.value for each in inputs if each.run_id == run_id]
        batch, notes = store(lake, job.config, run_id, shares, _name(job, lake, run_id))
        yield Output(run_id, [batch], notes=notes)
