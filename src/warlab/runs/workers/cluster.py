"""A pool that plays chunks on a Dask cluster, for `--cluster`.

Each task carries the pickled `Job`. A cluster's thread builds a `Worker` from it once, and keeps
that for later chunks of the same job.
"""

import asyncio
import contextlib
import logging
import pickle
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from typing import Any

from warlab.engines.batch import Stop
from warlab.errors import InputError, WarlabError
from warlab.runs.workers.pools import Pool
from warlab.runs.workers.worker import Chunk, Job, Worker
from warlab.version import VERSION

CONNECT_SECONDS = 5
PATIENCE_SECONDS = 60
"""How long a cluster may have no workers."""
ATTEMPTS = 3
"""How often a chunk is submitted. Each time, Dask itself tries it on several workers."""


@contextlib.contextmanager
def connected(client: Any) -> Iterator[Any]:
    """Yield a Dask client: the one given, or for an address a new one that is closed afterwards."""
    if not isinstance(client, str):
        yield client
        return
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--cluster needs the cluster extra. In warlab\'s folder, run: pip install ".[cluster]"'
        ) from None
    # Every failure that matters is reported in one line. Dask gives the second its own level.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        made = distributed.Client(client, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {client} ({error}). Check the address, such as "
            "tcp://127.0.0.1:8786, and that `dask scheduler` is running there."
        ) from None
    try:
        yield made
    finally:
        with contextlib.suppress(Exception):
            made.close(timeout=0.3)


@contextlib.contextmanager
def cluster_pool(client: Any, job: Job) -> Iterator[Pool[Chunk]]:
    """Open a pool that plays a job's chunks through a Dask client."""
    import cloudpickle

    task, payload = _version_checked_task(VERSION), cloudpickle.dumps(job)
    counter = _ThreadCounter(client)
    submitted: weakref.WeakSet[Future[Chunk | None]] = weakref.WeakSet()

    def submit(start: int, size: int) -> Future[Chunk | None]:
        _check_connection(client)
        playing = _play_on_cluster(client, task, payload, start, size)
        future = asyncio.run_coroutine_threadsafe(playing, client.loop.asyncio_loop)
        submitted.add(future)
        return future

    try:
        yield Pool(submit, counter.workers, chunk_seconds=0.5)
    finally:
        counter.done.set()
        for future in list(submitted):
            future.cancel()


async def _play_on_cluster(client: Any, task: Callable[..., Any], *arguments: Any) -> Chunk | None:
    """Run one chunk's task, submitting it again if its workers die."""
    from distributed import KilledWorker

    for _ in range(ATTEMPTS):
        try:
            answer: Chunk | str | None = await client.submit(task, *arguments, pure=False)
        except (KilledWorker, CancelledError):
            _check_connection(client)
            continue
        except Exception:
            _check_connection(client)
            raise
        if isinstance(answer, str):
            raise WarlabError(answer)
        return answer
    raise WarlabError(
        f"Dask gave up on the same games {ATTEMPTS} times. Its workers may be running out of "
        "memory, being restarted, or being crashed by a rule."
    )


def _check_connection(client: Any) -> None:
    if client.status != "running":
        raise WarlabError("The connection to the Dask scheduler was lost. Start it again.")


class _ThreadCounter:
    """Counts the cluster's threads in the background, so that a dead scheduler blocks nothing."""

    def __init__(self, client: Any) -> None:
        self.done = threading.Event()
        self._client, self._threads, self._last_seen = client, 1, time.monotonic()
        threading.Thread(target=self._count, daemon=True).start()

    def _count(self) -> None:
        while not self.done.is_set():
            with contextlib.suppress(Exception):
                if threads := sum(self._client.nthreads().values()):
                    self._threads, self._last_seen = threads, time.monotonic()
            self.done.wait(1)

    def workers(self) -> int:
        _check_connection(self._client)
        if time.monotonic() - self._last_seen > PATIENCE_SECONDS:
            raise WarlabError(
                f"The cluster has had no workers for {PATIENCE_SECONDS} seconds. Start some with "
                "`dask worker ADDRESS`."
            )
        return self._threads


def _version_checked_task(ours: str) -> Callable[[bytes, int, int], Chunk | str | None]:
    """Return the function that a Dask worker runs. It answers with a chunk, or an error's text.

    A nested function is pickled whole, so it can report a missing or different warlab.
    """

    def task(payload: bytes, start: int, size: int) -> Chunk | str | None:
        try:
            from warlab.version import VERSION

            if ours != VERSION:
                return f"A Dask worker has warlab {VERSION}. Install warlab {ours} everywhere."
            from warlab.runs.workers.cluster import play_chunk
        except ImportError as error:
            return f"A Dask worker cannot load warlab ({error}). Install warlab {ours} everywhere."
        return play_chunk(payload, start, size)

    return task


_local = threading.local()


def play_chunk(payload: bytes, start: int, size: int) -> Chunk | None:
    """Play a chunk of a pickled job, on a Dask worker."""
    # A live rule's view of its game cannot be shared, so each thread has its own worker.
    if getattr(_local, "payload", None) != payload:
        worker = Worker.rebuild(pickle.loads(payload))
        # Compiling is no part of a chunk's time.
        worker.warm_up()
        _local.worker, _local.payload = worker, payload
    chunk: Chunk | None = _local.worker.play(start, size, Stop())
    return chunk
