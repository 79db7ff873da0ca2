"""A comparison from start to finish, for the command line and for Python alike."""

import contextlib
import os
from collections.abc import Callable

import attrs

from warlab.catalogue.resolve import Resolver
from warlab.errors import InputError, WarlabError
from warlab.plumbing import files
from warlab.rulebook.advice import idle_rules
from warlab.runs import engine_choice, saved
from warlab.runs.driver import Driver
from warlab.runs.games_csv import GamesCsv
from warlab.runs.pools import available_cores, local_pool
from warlab.runs.progress import Progress
from warlab.runs.record import Run
from warlab.runs.request import Request, prepare
from warlab.runs.settings import checked


@attrs.frozen
class Finished:
    run: Run
    error: WarlabError | None
    """Why the run could not be saved. Its figures can still be shown."""


def execute(request: Request, warn: Callable[[str], None]) -> Finished:
    """Play a comparison. After Ctrl-C, the run that comes back is not complete."""
    jobs = available_cores() if request.jobs is None else checked("--jobs", request.jobs, 1, 1024)
    resolver = Resolver(request.plugins)
    variants = resolver.many(request.variants)
    _check_files(request, resolver)
    run, books = prepare(request, resolver, variants)
    warnings = [] if request.resume else resolver.unused_plugins()
    for text in dict.fromkeys([*warnings, *(text for book in books for text in idle_rules(book))]):
        warn(text)

    progress, played_before = Progress(), run.played
    with contextlib.ExitStack() as stack:
        if request.client is not None:
            from warlab.runs import cluster

            client = stack.enter_context(cluster.connected(request.client))
        keep_games = request.games_csv is not None
        worker = engine_choice.make_worker(run, books, request.engine, keep_games, progress.note)
        worker.check_repeatable()
        rows = None
        if request.games_csv is not None:
            file = stack.enter_context(files.replacing(request.games_csv))
            rows = GamesCsv(file, request.games_csv, [variant.name for variant in run.variants])
        local = request.client is None
        pool = local_pool(worker, jobs) if local else cluster.cluster_pool(client, worker.job)
        driver = Driver(run, worker, progress, request.checkpoint, rows)
        driver.drive(stack.enter_context(pool))
        error = _save(run, request.checkpoint, progress)

    if run.complete and not played_before:
        late = zip(books, driver.deciders, strict=True)
        for text in dict.fromkeys(text for book, seen in late for text in idle_rules(book, seen)):
            warn(text)
    return Finished(run, error)


def _check_files(request: Request, resolver: Resolver) -> None:
    inputs, checkpoint = resolver.files_read(), request.checkpoint
    if request.resume is not None:
        if request.games_csv is not None:
            raise InputError(
                "--games-csv cannot go with --resume, because a saved run keeps no single games. "
                "Start the run again with the same --seed."
            )
        inputs.append(request.resume)
    in_place = checkpoint is not None and request.resume is not None
    in_place = in_place and os.path.realpath(str(checkpoint)) == os.path.realpath(inputs[-1])
    outputs = [checkpoint, request.games_csv, *request.other_outputs]
    files.check_outputs(outputs, inputs[:-1] if in_place else inputs)
    saved.refuse_to_lose(outputs[1:] if in_place else outputs)


def _save(run: Run, path: files.PathLike | None, progress: Progress) -> WarlabError | None:
    if path is None:
        return None
    try:
        saved.save(run, path)
    except WarlabError as error:
        return error
    if not run.complete:
        progress.note(saved.resume_hint(run, path))
    return None
