"""Pools of workers on this machine: threads for the kernels, and processes for Python.

A kernel releases the GIL, so threads can share one `Worker`. A rule that runs in Python during play
needs the GIL, so each process gets a copy.
"""

import contextlib
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any, Generic, Protocol, TypeVar

import attrs
import loky

from warlab.catalogue.rules import RuleUse
from warlab.engines.batch import Stop
from warlab.plumbing import stalls
from warlab.plumbing.signals import TERMINATIONS
from warlab.runs.workers.worker import Chunk, Job, Worker

_MOST_PROCESSES_ON_WINDOWS = 61


Result = TypeVar("Result", covariant=True)


class Work(Protocol[Result]):
    """What a pool can run: a `Worker`, or anything else that does its work in numbered chunks."""

    def warm_up(self) -> None: ...
    def play(self, start: int, size: int, stop: Stop, /) -> Result | None: ...


@attrs.frozen
class Pool(Generic[Result]):
    """Somewhere to play chunks, whether threads, processes or a cluster."""

    submit: Callable[[int, int], Future[Result | None]]
    """Starts a chunk, given its start and size. The result is None if it was stopped."""
    workers: Callable[[], int]
    """Counts the workers now. It raises if the pool can no longer finish the work."""
    chunk_seconds: float = 0.2
    """How long a chunk should take."""


def available_cores() -> int:
    """Count the cores that this process may use, within any container's quota."""
    return int(loky.cpu_count())


def local_pool(worker: Worker, jobs: int) -> contextlib.AbstractContextManager[Pool[Chunk]]:
    """Open the kind of pool that suits a worker's variants, with up to `jobs` workers."""
    job = worker.job
    if not _runs_python(job):
        return threads(worker, jobs)
    uses = [use for variant in job.variants for use in variant.rules]
    return python_pool(worker, 1 if job.in_order else jobs, uses)


def python_pool(
    work: Work[Result], jobs: int, uses: Iterable[RuleUse]
) -> contextlib.AbstractContextManager[Pool[Result]]:
    """Open a pool for work that runs these rules in Python: processes, or else one thread."""
    # Only a forked worker can have an object that was made in a script or a notebook.
    has_objects = any(use.type.origin is None for use in uses)
    method = "fork" if sys.platform == "linux" or has_objects else "spawn"
    if jobs <= 1 or method not in multiprocessing.get_all_start_methods():
        return threads(work, 1)
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_PROCESSES_ON_WINDOWS)
    return processes(work, jobs, method)


def _runs_python(job: Job) -> bool:
    """Return whether any variant runs Python code during play."""
    return any(variant.engine != "fast" or not variant.is_all_tables for variant in job.variants)


@contextlib.contextmanager
def threads(worker: Work[Result], jobs: int) -> Iterator[Pool[Result]]:
    """Open a pool of threads, which all share `worker`."""
    stop, executor = Stop(), ThreadPoolExecutor(jobs)
    try:
        yield Pool(
            lambda start, size: executor.submit(worker.play, start, size, stop), lambda: jobs
        )
    finally:
        stop.set()
        executor.shutdown(wait=False, cancel_futures=True)


@contextlib.contextmanager
def processes(worker: Work[Result], jobs: int, method: str) -> Iterator[Pool[Result]]:
    """Open a pool of processes. Each keeps its copy of `worker` from chunk to chunk."""
    context = multiprocessing.get_context(method)
    exit_reader, exit_writer = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, context, _start_worker, (worker, exit_reader))
    try:
        yield Pool(lambda start, size: executor.submit(_play, start, size), lambda: jobs)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        exit_writer.send_bytes(b"")


_worker: Work[Any]


def _start_worker(worker: Work[Any], exit_reader: Any) -> None:
    """Set up a pool's process, which exits as soon as anything arrives on `exit_reader`."""
    global _worker
    _worker = worker
    # These often go to the whole process group, and it is for the parent to act on them.
    for number in (signal.SIGINT, *TERMINATIONS):
        signal.signal(number, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def exit_when_told() -> None:
        # A worker must neither finish a long game after Ctrl-C, nor outlive a killed parent.
        with stalls.reported():
            multiprocessing.connection.wait([exit_reader, parent.sentinel])
        os._exit(0)

    threading.Thread(target=exit_when_told, daemon=True).start()
    worker.warm_up()


def _play(start: int, size: int) -> Any:
    return _worker.play(start, size, Stop())
