"""Choosing each variant's engine, and getting its kernels ready."""

from collections.abc import Sequence

from warlab.engines.batch import Stop, off_main_thread
from warlab.engines.choice import why_not_fast
from warlab.engines.fast.jit.obstacles import why_no_kernels
from warlab.errors import InputError, WarlabError, in_one_line
from warlab.plumbing.caller import Caller
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.runs.record import Run, VariantRecord
from warlab.runs.workers.guarded import StartAgainError, Task
from warlab.runs.workers.worker import Job, Worker


def make_worker(
    run: Run,
    books: Sequence[Rulebook],
    engine: str,
    keep_games: bool,
    caller: Caller,
    trial_games: int = 8,
) -> Worker:
    """Choose each variant's engine, get it ready, try the rules out, and record all that."""
    for record, book in zip(run.variants, books, strict=True):
        book.outside.restore()
        if book.outside.changes:
            # It now leaves out the rule's data, which will not be the same at a resume.
            record.fingerprint = fingerprint(book)
    _choose_engines(run, books, engine, caller)
    job = _job(run, books, keep_games)
    # The compiler spends seconds at a time where Ctrl-C is not seen.
    worker = off_main_thread(lambda: _warm_worker(job, books, caller), Stop())
    for record, interact in zip(run.variants, worker.try_out(trial_games), strict=True):
        if interact:
            _note_interaction(record, run)
    return worker


def _note_interaction(record: VariantRecord, run: Run) -> None:
    finding = f"The games of {record.name} affect each other: {record.outside_reason}."
    if run.played:
        raise InputError(
            f"{finding} What it remembers was not saved, so the run cannot be resumed. Keep that "
            "in game.scratch, and start a new run."
        )
    # No command could play one of its games alone.
    record.games_interact, record.arguments = True, None
    record.notes.append(
        f"The games of {record.name} affect each other, so its intervals cannot be trusted, and "
        "no game can be played again alone. Keep what it remembers in game.scratch, which starts "
        "empty in each game."
    )


def _choose_engines(run: Run, books: Sequence[Rulebook], engine: str, caller: Caller) -> None:
    for record, book in zip(run.variants, books, strict=True):
        reason, record.outside_reason = why_not_fast(book), book.outside.reason
        if reason and engine == "fast":
            raise InputError(
                f"{record.name} cannot run on the fast engine: {reason}. Leave out --engine fast."
            )
        record.engine = "reference" if reason or engine == "reference" else "fast"
        record.engine_reason = reason

    fast = [record for record in run.variants if record.engine == "fast"]
    obstacle = why_no_kernels() if fast else None
    if obstacle is None:
        return
    failure, fix = obstacle
    if engine == "fast":
        raise WarlabError(f"{failure}. {fix}, or leave out --engine fast.")
    caller.note(f"{failure}, so the slower reference engine plays the same games.")
    for record in fast:
        record.engine, record.engine_reason = "reference", failure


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
    if all(task.engine != "fast" for task in job.tasks):
        return Worker(job, books)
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
