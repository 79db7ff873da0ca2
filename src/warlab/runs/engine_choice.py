"""Choosing each variant's engine, and getting its kernels ready."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from warlab.errors import InputError, WarlabError, suggest
from warlab.rulebook.book import Rulebook
from warlab.runs.record import Run
from warlab.runs.worker import Job, Task, Worker

ENGINES = ("auto", "fast", "reference")


def make_worker(
    run: Run, books: Sequence[Rulebook], engine: str, keep_games: bool, note: Callable[[str], None]
) -> Worker:
    """Choose each variant's engine, record the choice in the run, and get the kernels ready."""
    if engine not in ENGINES:
        raise InputError(f"There is no engine called {engine!r}. {suggest(engine, ENGINES)}")
    for record, book in zip(run.variants, books, strict=True):
        reason = "; ".join(book.slow.values()) or None
        if reason and engine == "fast":
            raise InputError(
                f"{record.name} cannot run on the fast engine: {reason}. Leave out --engine fast."
            )
        record.engine = "reference" if reason or engine == "reference" else "fast"
        record.engine_reason = reason

    def worker() -> Worker:
        tasks = (
            Task(
                rules=tuple(book.uses),
                engine=record.engine,
                paired=record.paired,
                arguments=record.arguments,
                fingerprint=record.fingerprint,
            )
            for record, book in zip(run.variants, books, strict=True)
        )
        return Worker(Job(run.settings, tuple(tasks), keep_games), books)

    fast = [record for record in run.variants if record.engine == "fast"]
    try:
        return _interruptibly(lambda: _warmed(worker, note)) if fast else worker()
    except WarlabError:
        raise
    except Exception as error:
        reason = f"Numba could not load ({type(error).__name__}: {error})".partition("\n")[0]
        if engine == "fast":
            raise WarlabError(f"{reason}. Reinstall Numba, or leave out --engine fast.") from None
        note(f"{reason}, so the slower reference engine plays the same games.")
        for record in fast:
            record.engine, record.engine_reason = "reference", reason
        return worker()


def _warmed(make: Callable[[], Worker], note: Callable[[str], None]) -> Worker:
    from warlab.engines.fast.engine import on_first_compile

    notice = "Compiling the fast engine for this kind of game. It takes some seconds, this once."
    with on_first_compile(lambda: note(notice)):
        worker = make()
        worker.warm_up()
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
