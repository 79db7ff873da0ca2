"""The start of play: choosing each variant's engine, loading its kernels and trying its rules."""

from collections.abc import Callable, Sequence

from warlab.engines.batch import Stop, off_main_thread
from warlab.engines.choice import SMALL_RUN, why_not_fast
from warlab.engines.fast.jit.obstacles import why_no_kernels
from warlab.errors import InputError, WarlabError, in_one_line
from warlab.plumbing.caller import Caller
from warlab.plumbing.messages import Message
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.runs.record import Run
from warlab.runs.workers import small_runs
from warlab.runs.workers.guarded import StartAgainError, VariantJob
from warlab.runs.workers.worker import Job, Worker


class _NotWorthCompilingError(Exception):
    """Stops a compile before it starts."""


def make_worker(
    run: Run,
    books: Sequence[Rulebook],
    engine: str,
    keep_games: bool,
    caller: Caller,
    trial_games: int = 8,
    jobs: int = 1,
    may_skip_compile: bool = False,
) -> Worker:
    """Return a worker that is ready to play a run, and note its engines in the run's records.

    `engine` is what `--engine` says. With `may_skip_compile`, "auto" leaves a small run to the
    reference engine if its kernels would have to be compiled first. This raises `StartAgainError`
    if a trial game shows state outside the game, and refuses rules that a seed cannot repeat.
    """
    _record_outside_state(run, books)
    _choose_engines(run, books, engine, caller)

    def before_compiling() -> None:
        if may_skip_compile and engine == "auto" and small_runs.is_small(run, books):
            raise _NotWorthCompilingError
        caller.compiling()

    try:
        job = _job(run, books, keep_games)
        # The compiler spends seconds at a time where Ctrl-C is not seen.
        worker = off_main_thread(lambda: _warm_worker(job, books, jobs, before_compiling), Stop())
    except _NotWorthCompilingError:
        _fall_back(run, SMALL_RUN)
        worker = Worker(_job(run, books, keep_games), books)
    worker.try_out(trial_games)
    _try_set_order(run, books)
    return worker


def _record_outside_state(run: Run, books: Sequence[Rulebook]) -> None:
    """Undo any change that rules have made to their own data, and note in the run what is known."""
    for record, book in zip(run.variants, books, strict=True):
        book.outside.restore()
        if book.outside.changes and not record.changes_state:
            # The rule changes its own data, so take the fingerprint again without that data.
            record.changes_state, record.fingerprint = True, fingerprint(book)
        for reason in dict.fromkeys(book.outside.reasons.values()):
            note = f"{reason}. So its hook is called every time, which is slower."
            record.notes += [] if note in record.notes else [note]


def _try_set_order(run: Run, books: Sequence[Rulebook]) -> None:
    from warlab.runs.workers.set_trial import refuse_set_order

    notes = run.variants[0].notes
    notes += [note for note in refuse_set_order(books, run.settings.cards) if note not in notes]


def _choose_engines(run: Run, books: Sequence[Rulebook], engine: str, caller: Caller) -> None:
    for record, book in zip(run.variants, books, strict=True):
        reason = why_not_fast(book)
        if reason and engine == "fast":
            raise InputError(
                f"{record.name} cannot run on the fast engine: {reason}. Leave out --engine fast."
            )
        record.engine = "reference" if reason or engine == "reference" else "fast"
        record.engine_reason = reason

    needs_kernels = any(record.engine == "fast" for record in run.variants)
    if obstacle := needs_kernels and why_no_kernels():
        failure, fix = obstacle
        if engine == "fast":
            raise WarlabError(f"{failure}. {fix}, or leave out --engine fast.")
        detail = f"{failure}, so the slower reference engine plays the same games."
        caller.note(Message(detail=detail))
        _fall_back(run, failure)


def _fall_back(run: Run, reason: str) -> None:
    """Give the reference engine every variant that the fast engine was to play."""
    for record in run.variants:
        if record.engine == "fast":
            record.engine, record.engine_reason = "reference", reason


def _job(run: Run, books: Sequence[Rulebook], keep_games: bool) -> Job:
    variants = (
        VariantJob(
            name=record.name,
            rules=tuple(book.uses),
            engine=record.engine,
            paired=record.paired,
            arguments=record.arguments,
            fingerprint=record.fingerprint,
            is_all_tables=book.is_all_tables,
            findings=book.outside.findings,
        )
        for record, book in zip(run.variants, books, strict=True)
    )
    return Job(run.settings, tuple(variants), keep_games)


def _warm_worker(
    job: Job, books: Sequence[Rulebook], jobs: int, before_compiling: Callable[[], None]
) -> Worker:
    """Make a worker, and load or compile its kernels."""
    if all(variant.engine != "fast" for variant in job.variants):
        return Worker(job, books)
    try:
        worker = Worker(job, books)
        worker.warm_up(jobs, before_compiling)
    except (WarlabError, StartAgainError, _NotWorthCompilingError):
        raise
    except Exception as error:
        raise WarlabError(
            f"The fast engine could not be set up ({in_one_line(error)}). This is a fault in "
            "warlab. --engine reference plays the same games, slowly."
        ) from error
    return worker
