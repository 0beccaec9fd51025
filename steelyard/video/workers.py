"""Timing several recordings side by side, in processes that a decoder's crash cannot get out of.

multiprocessing would either fork Prefect's threads or run the caller's script again.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from steelyard.video.timing import Job, Timing, time_recording

MAX_WORKERS = 8
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
"""Idle threads of these libraries spin, which costs CPU time and gains nothing here."""


def time_each(jobs: Sequence[Job]) -> Iterator[Timing]:
    """In the order of the jobs."""
    if len(jobs) < 2:
        yield from map(time_recording, jobs)
        return
    workers, pool = _Workers(), ThreadPoolExecutor(min(_cores(), MAX_WORKERS))
    try:
        yield from pool.map(workers.ask, jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        workers.stop()


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class _Workers:
    """One process for each thread that asks."""

    def __init__(self) -> None:
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._is_stopped = False

    def ask(self, job: Job) -> Timing:
        process = self._own()
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            timing: Timing = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            _end(process)
            error = f"{job.path} could not be timed: its process died. Check the free memory."
            return Timing.failed(error, is_lasting=False)
        return timing

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
        for process in self._processes.values():
            _end(process)

    def _own(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._is_stopped:
                raise InterruptedError
            process = self._processes.get(threading.get_ident())
            if process is None or process.poll() is not None:
                process = self._processes[threading.get_ident()] = subprocess.Popen(
                    [sys.executable, "-P", "-m", "steelyard.video.workers"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=ONE_THREAD | os.environ,
                    start_new_session=True,
                )
            return process


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _serve() -> None:
    # What a library prints must not get among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            pickle.dump(time_recording(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
