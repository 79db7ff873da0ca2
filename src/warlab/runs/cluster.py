"""Playing chunks on a Dask cluster."""

import contextlib
import logging
import pickle
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

from warlab.engines.batch import Stop
from warlab.errors import InputError, WarlabError
from warlab.runs.pools import Pool
from warlab.runs.worker import Chunk, Job, Worker

CONNECT_SECONDS = 5
PATIENCE_SECONDS = 60
"""How long a cluster may have no workers."""


@contextlib.contextmanager
def connected(client: Any) -> Iterator[Any]:
    """The caller's own client, or for an address a new one that is closed afterwards."""
    if not isinstance(client, str):
        yield client
        return
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--cluster needs the cluster extra. In warlab\'s folder, run: pip install ".[cluster]"'
        ) from None
    # Every failure that matters is reported below, in one line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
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
def cluster_pool(client: Any, job: Job) -> Iterator[Pool]:
    import cloudpickle

    payload, executor = cloudpickle.dumps(job), client.get_executor(pure=False)
    census = _Census(client)

    def submit(start: int, size: int) -> Future[Chunk | None]:
        future: Future[Chunk | None] = executor.submit(_play, payload, start, size)
        return future

    try:
        yield Pool(submit, census.workers, chunk_seconds=0.5)
    finally:
        census.done.set()
        with contextlib.suppress(Exception):
            executor.shutdown(wait=False)


class _Census:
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
        if self._client.status != "running":
            raise WarlabError("The connection to the Dask scheduler was lost.")
        if time.monotonic() - self._last_seen > PATIENCE_SECONDS:
            raise WarlabError(
                f"The cluster has had no workers for {PATIENCE_SECONDS} seconds. Start some with "
                "`dask worker ADDRESS`."
            )
        return self._threads


_local = threading.local()


def _play(payload: bytes, start: int, size: int) -> Chunk | None:
    # A live rule's view of its game cannot be shared, so each thread has its own worker.
    if getattr(_local, "payload", None) != payload:
        _local.worker = Worker.rebuild(pickle.loads(payload), watchful=False)
        _local.payload = payload
    worker: Worker = _local.worker
    return worker.play(start, size, Stop())
