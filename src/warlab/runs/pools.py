"""Where chunks are played on this machine: threads for the kernels, processes for Python."""

import contextlib
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any

import attrs

from warlab.engines.batch import Stop
from warlab.runs.worker import Chunk, Worker


@attrs.frozen
class Pool:
    submit: Callable[[int, int], Future[Chunk | None]]
    workers: Callable[[], int]
    """How many there are now. It raises if the pool can no longer finish the work."""
    chunk_seconds: float = 0.2


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def local_pool(worker: Worker, jobs: int) -> contextlib.AbstractContextManager[Pool]:
    tasks = worker.job.tasks
    if all(task.engine == "fast" for task in tasks):
        return _threads(worker, jobs)
    # Only a forked worker can have an object that was made in a script or a notebook.
    has_objects = any(use.type.origin is None for task in tasks for use in task.rules)
    method = "fork" if sys.platform == "linux" or has_objects else "spawn"
    if jobs == 1 or method not in multiprocessing.get_all_start_methods():
        return _threads(worker, 1)
    return processes(worker, jobs, method)


@contextlib.contextmanager
def _threads(worker: Worker, jobs: int) -> Iterator[Pool]:
    stop, executor = Stop(), ThreadPoolExecutor(jobs)
    try:
        yield Pool(
            lambda start, size: executor.submit(worker.play, start, size, stop), lambda: jobs
        )
    finally:
        stop.set()
        executor.shutdown(wait=False, cancel_futures=True)


@contextlib.contextmanager
def processes(worker: Worker, jobs: int, method: str) -> Iterator[Pool]:
    context = multiprocessing.get_context(method)
    dismissal, dismiss = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, context, _start_worker, (worker, dismissal))
    try:
        yield Pool(lambda start, size: executor.submit(_play, start, size), lambda: jobs)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        dismiss.send_bytes(b"")


_worker: Worker


def _start_worker(worker: Worker, dismissal: Any) -> None:
    global _worker
    _worker = worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def leave_when_unwanted() -> None:
        # A worker must neither finish a long game after Ctrl-C, nor outlive a killed parent.
        multiprocessing.connection.wait([dismissal, parent.sentinel])
        os._exit(0)

    threading.Thread(target=leave_when_unwanted, daemon=True).start()


def _play(start: int, size: int) -> Chunk | None:
    return _worker.play(start, size, Stop())
