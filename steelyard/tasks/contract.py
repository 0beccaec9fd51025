"""What every stage takes and returns.

A stage is a Prefect task: `stage(job, shard, inputs)` returns an `Output` for each run of its
shard, which names batches of the lake. A derived batch is named by a digest of its inputs and of
Steelyard's code, so the lake is the only cache: if it has that name, the work is done. A result
that might be otherwise next time, such as a missing verdict, is named by its content instead.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec
from uuid import UUID

from prefect import Task, get_run_logger, task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State
from prefect.context import TaskRunContext
from prefect.states import Completed

from steelyard.digests import code_digest
from steelyard.errors import InputError
from steelyard.protocol import Protocol
from steelyard.records import Correction
from steelyard.settings import DECIDING, Config
from steelyard.system import console
from steelyard.warehouse.lake.batches import Lake, Snapshot
from steelyard.warehouse.scoring.scorings import Grading

P = ParamSpec("P")
RUNS_IN_A_SHARD = 32
"""A task costs more than a night's cached work, and planning SQL more than running it."""


@dataclass(frozen=True)
class Job:
    """What the stages of a flow share. It is read before any agent runs."""

    config: Config
    protocol: Protocol
    corrections: Mapping[str, Sequence[Correction]] = field(default_factory=dict)
    """By run."""
    code: str = field(default_factory=code_digest)

    @property
    def lake(self) -> Lake:
        return Lake(self.config.workspace)

    @property
    def judges(self) -> dict[str, dict[str, Any]]:
        """What of each judge's settings can change its verdicts."""
        return {n: j.model_dump(include=DECIDING) for n, j in self.config.settings.judges.items()}

    def snapshot(self) -> Lake:
        """The lake, listed once for work on many runs."""
        return Snapshot(self.config.workspace)

    def grading(self, run_id: str, inputs: Iterable["Output"]) -> Grading:
        """The run as the earlier stages have left it."""
        batches = (batch for each in inputs if each.run_id == run_id for batch in each.batches)
        return Grading.of_batches(run_id, batches, self.corrections[run_id])


@dataclass(frozen=True)
class Shard:
    """A task's share of a stage: some runs, or one of the parts of a run."""

    run_ids: Sequence[str] = ()
    part: int = 1
    parts: int = 1
    name: str = ""
    """The dataset, file or judge that it is for."""
    is_alone: bool = True
    """Whether the stage has no other shard to share the cores with."""

    def __str__(self) -> str:
        runs = " to ".join(dict.fromkeys([*self.run_ids[:1], *self.run_ids[-1:]]))
        part = f"{self.part}/{self.parts}" if self.parts > 1 else ""
        return " ".join(filter(None, [self.name, part, runs]))


@dataclass(frozen=True)
class Output:
    """What a task made of one run."""

    run_id: str | None
    batches: Sequence[str] = ()
    is_cached: bool = False
    notes: Sequence[str] = ()
    value: Any = None
    """What the next task needs besides, such as a shard's rows of a batch that is not whole yet."""
    stage: str = ""
    task_run_id: UUID | None = None


class Call:
    """A task's arguments. It is no dataclass, or Prefect and Dask would search it for futures."""

    def __init__(self, job: Job, shard: Shard, inputs: Sequence[Output], **more: Any) -> None:
        self.job, self.shard, self.more = job, shard, more
        self.inputs = [each for each in inputs if each.run_id in (None, *shard.run_ids)]


Stage = Task[..., Any]
Work = Callable[Concatenate[Job, Shard, Sequence[Output], P], Iterable[Output]]


def stage(name: str, task_name: str | None = None) -> Callable[[Work[P]], Stage]:
    """Makes a task of a stage. It is retried, logs what it says, and shows when it was cached."""

    def decorate(work: Work[P]) -> Stage:
        def run(call: Call) -> State[Any]:
            if call.job.code != code_digest():
                raise InputError("A Dask worker has another Steelyard. Install the same on each.")
            context, log = TaskRunContext.get(), get_run_logger().info
            assert context
            with console.copied_to(log):
                made = [
                    replace(each, stage=name, task_run_id=context.task_run.id)
                    for each in work(call.job, call.shard, call.inputs, **call.more)  # type: ignore[call-arg]
                ]
            told = [line for each in made for line in (*each.notes, *each.batches)]
            if told:
                log("\n".join(told))
            is_cached = all(each.is_cached for each in made)
            return Completed(name="Cached" if is_cached else "Completed", data=made)

        return task(
            name=task_name or name,
            description=work.__doc__,
            task_run_name=f"{task_name or name} {{call.shard}}",
            cache_policy=NO_CACHE,
            persist_result=False,
            retries=2,
            retry_delay_seconds=[1, 4],
            retry_condition_fn=_is_transient,
        )(run)

    return decorate


def _is_transient(_task: Any, _run: Any, state: State[Any]) -> bool:
    """The system's hiccups may pass. Bad input and a full disk are SteelyardErrors, and won't."""
    return isinstance(state.data, OSError)


def by_runs(run_ids: Sequence[str], size: int = RUNS_IN_A_SHARD) -> list[Shard]:
    return [Shard(run_ids[start : start + size]) for start in range(0, len(run_ids), size)]
