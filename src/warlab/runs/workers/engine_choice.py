"""Choosing each variant's engine, and getting its kernels ready."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from warlab.engines.choice import why_not_fast
from warlab.engines.fast.jit.obstacles import why_no_kernels
from warlab.errors import InputError, WarlabError, in_one_line
from warlab.plumbing.caller import Caller
from warlab.rulebook.book import Rulebook
from warlab.runs.record import Run
from warlab.runs.workers.guarded import StartAgainError, Task
from warlab.runs.workers.worker import Job, Worker


def make_worker(
    run: Run, books: Sequence[Rulebook], engine: str, keep_games: bool, caller: Caller
) -> Worker:
    """Choose each variant's engine, record the choice in the run, and get the kernels ready."""
    for record, book in zip(run.variants, books, strict=True):
        reason, record.outside_reason = why_not_fast(book), book.outside.reason
        if reason and engine == "fast":
            raise InputError(
                f"{record.name} cannot run on the fast engine: {reason}. Leave out --engine fast."
            )
        record.engine = "reference" if reason or engine == "reference" else "fast"
        record.engine_reason = reason

    fast = [record for record in run.variants if record.engine == "fast"]
    if not fast:
        return Worker(_job(run, books, keep_games), books)
    obstacle = why_no_kernels()
    if obstacle is None:
        return _interruptibly(lambda: _warm_worker(_job(run, books, keep_games), books, caller))
    failure, fix = obstacle
    if engine == "fast":
        raise WarlabError(f"{failure}. {fix}, or leave out --engine fast.")
    caller.note(f"{failure}, so the slower reference engine plays the same games.")
    for record in fast:
        record.engine, record.engine_reason = "reference", failure
    return Worker(_job(run, books, keep_games), books)


def _job(run: Run, books: Sequence[Rulebook], keep_games: bool) -> Job:
    tasks = (
        Task(
            name=record.name,
            rules=tuple(book.uses),
            engine=record.engine,
            paired=record.paired,
            arguments=record.arguments,
            fingerprint=record.fingerprint,
            is_tabled=book.is_tabled,
            outside_reason=book.outside.reason,
        )
        for record, book in zip(run.variants, books, strict=True)
    )
    return Job(run.settings, tuple(tasks), keep_games)


def _warm_worker(job: Job, books: Sequence[Rulebook], caller: Caller) -> Worker:
    try:
        from warlab.engines.fast.jit.compiling import on_first_compile

        with on_first_compile(caller.compiling):
            worker = Worker(job, books)
            worker.warm_up()
    except (WarlabError, StartAgainError):
        raise
    except Exception as error:
        raise WarlabError(
            f"The fast engine could not be set up ({in_one_line(error)}). This is a fault in "
            "warlab. --engine reference plays the same games, slowly."
        ) from error
    return worker


def _interruptibly(work: Callable[[], Worker]) -> Worker:
    """The compiler spends seconds at a time where Ctrl-C is not seen, so it gets its own thread."""
    future: Future[Worker] = Future()

    def attempt() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)
    return future.result()
