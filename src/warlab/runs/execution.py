"""A comparison from start to finish, for the command line, Python and the lab alike.

It resolves the variants, plans the run (`planning`), plays it (`workers`) and saves it (`storage`).
"""

import contextlib
import copy
import itertools
import os
from collections.abc import Iterator, Sequence

import attrs

from warlab.catalogue.resolve import Resolver
from warlab.errors import InputError, WarlabError
from warlab.plumbing import files
from warlab.plumbing.caller import Caller
from warlab.rulebook.account.advice import ObservedEffects, warnings_after_play
from warlab.rulebook.book import Rulebook
from warlab.runs.planning.preparing import prepare
from warlab.runs.planning.request import Request
from warlab.runs.record import Run
from warlab.runs.storage import saved
from warlab.runs.storage.game_rows import GameRows, GamesInMemory
from warlab.runs.storage.games_csv import writing_games
from warlab.runs.workers import engine_choice
from warlab.runs.workers.driver import Driver
from warlab.runs.workers.guarded import StartAgainError
from warlab.runs.workers.pools import available_cores, local_pool


@attrs.frozen
class Finished:
    """A run that has been played, or stopped, with all else that came of playing it."""

    run: Run
    error: WarlabError | None
    """Why the run, or its games, could not be saved. Its figures can still be shown."""
    games: GamesInMemory | None
    """Every single game, if the request keeps them."""
    seen: list[ObservedEffects]
    """What each variant's rules were seen to do."""


def execute(request: Request, caller: Caller) -> Finished:
    """Play a comparison. If the caller cancels it, the run that comes back is not complete."""
    jobs = request.jobs or available_cores()
    resolver = request.resolver or Resolver(request.plugins)
    variants = resolver.many(request.variants)
    with caller.waiting(), _claiming_outputs(request, resolver):
        run, books = prepare(request, resolver, variants, caller.warn)
        from_the_start = run.played == 0
        finished = _play_until_done(request, run, books, jobs, caller)

    if finished.run.complete and from_the_start:
        late = map(warnings_after_play, books, finished.seen)
        for text in dict.fromkeys(itertools.chain.from_iterable(late)):
            caller.warn(text)
    return finished


def _play_until_done(
    request: Request, start: Run, books: Sequence[Rulebook], jobs: int, caller: Caller
) -> Finished:
    """Play the run, and start it again whenever a hook turns out to use state outside the game.

    The games so far may then have used wrong answers from a table or a tree. The next try calls
    that hook every time.
    """
    while True:
        run = copy.deepcopy(start)
        try:
            return _play(request, run, books, jobs, caller)
        except StartAgainError as stop:
            names = [variant.name for variant in run.variants]
            stop.tell(books[names.index(stop.name)])
            if run.played and request.games_csv is not None and files.is_stream(request.games_csv):
                raise InputError(
                    f"The run must start again, because {stop.reason}. But rows have already gone "
                    f"to {request.games_csv}. Give --games-csv a file."
                ) from None


def _play(
    request: Request, run: Run, books: Sequence[Rulebook], jobs: int, caller: Caller
) -> Finished:
    """Make one try at playing a run: start its workers, drive them to the end, and save it."""
    names = [variant.name for variant in run.variants]
    games = GamesInMemory(names) if request.keep_games else None
    with contextlib.ExitStack() as stack:
        if request.client is not None:
            from warlab.runs.workers import cluster

            client = stack.enter_context(cluster.connected(request.client))
        worker = engine_choice.make_worker(
            run,
            books,
            request.engine,
            request.needs_games,
            caller,
            jobs=jobs,
            may_skip_compile=True,
        )
        if request.client is None or worker.job.in_order:
            pool = stack.enter_context(local_pool(worker, jobs))
        else:
            pool = stack.enter_context(cluster.cluster_pool(client, worker.job))
        rows: list[GameRows] = [games] if games else []
        csv = None
        if request.games_csv is not None:
            csv = stack.enter_context(writing_games(request.games_csv, names, caller.warn))
            rows.append(csv)
        driver = Driver(run, worker, caller, request.checkpoint, rows)
        # Ctrl-C must not land in the middle of adding a chunk, or of saving and closing files.
        with caller.playing(), stack.pop_all():
            driver.drive(pool)
            error = _save(run, request.checkpoint, caller)
    return Finished(run, error or (csv.error if csv else None), games, driver.seen)


@contextlib.contextmanager
def _claiming_outputs(request: Request, resolver: Resolver) -> Iterator[None]:
    """Refuse outputs that would lose something, and keep other runs from writing to them."""
    if request.resume is not None and request.needs_games:
        keeping = "keep_games" if request.keep_games else "--games-csv"
        raise InputError(
            f"{keeping} cannot go with --resume, because a saved run keeps no single games. "
            "Start the run again with the same --seed."
        )
    inputs = resolver.files_read()
    reports = [request.games_csv, *request.other_outputs]
    outputs = [request.checkpoint, *reports]
    in_place = _resumes_in_place(request)
    if request.resume is not None and not in_place:
        inputs.append(request.resume)
    files.check_outputs(outputs, inputs)
    with files.locked(outputs):
        saved.refuse_to_lose(reports if in_place else outputs)
        yield


def _resumes_in_place(request: Request) -> bool:
    if request.resume is None:
        return False
    return os.path.realpath(request.resume) == os.path.realpath(request.save or request.resume)


def _save(run: Run, path: files.PathLike | None, caller: Caller) -> WarlabError | None:
    """Save the run if there is a path. Return any error, so that the figures are still shown."""
    if path is None:
        return None
    try:
        saved.save(run, path)
    except WarlabError as error:
        return error
    if not run.complete:
        caller.note(saved.resume_hint(run, path))
    return None
