"""A comparison from start to finish, for the command line and for Python alike."""

import contextlib
import os
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from warlab import files
from warlab.errors import InputError, WarlabError
from warlab.rulebook.advice import idle_rules
from warlab.rulebook.book import Rulebook
from warlab.runner import planning, resuming, saved
from warlab.runner.driver import Driver
from warlab.runner.games_csv import GamesCsv
from warlab.runner.pools import available_cores, local_pool
from warlab.runner.progress import Progress
from warlab.runner.record import Run
from warlab.runner.settings import checked, make_settings
from warlab.variants.model import Variant
from warlab.variants.resolve import Resolver
from warlab.words import shell_word


@attrs.frozen(kw_only=True)
class Request:
    variants: Sequence[object]
    plugins: Sequence[files.PathLike] = ()
    games: object = None
    seed: object = None
    max_rounds: object = None
    precision: object = None
    all_deals: bool = False
    by: tuple[int, ...] = ()
    jobs: object = None
    engine: str = "auto"
    client: Any = None
    save: files.PathLike | None = None
    resume: files.PathLike | None = None
    games_csv: files.PathLike | None = None
    other_outputs: Sequence[files.PathLike | None] = ()
    """Files that the caller will write, to be checked before play."""

    @property
    def checkpoint(self) -> files.PathLike | None:
        return self.resume if self.save is None else self.save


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
    run, books = _prepare(request, resolver, variants)
    warnings = [] if request.resume else resolver.unused_plugins()
    for text in dict.fromkeys([*warnings, *(text for book in books for text in idle_rules(book))]):
        warn(text)

    progress, played_before = Progress(), run.played
    with contextlib.ExitStack() as stack:
        if request.client is not None:
            from warlab.runner import cluster

            client = stack.enter_context(cluster.connected(request.client))
        keep_games = request.games_csv is not None
        player = planning.make_player(run, books, request.engine, keep_games, progress.note)
        player.check_repeatable()
        rows = None
        if request.games_csv is not None:
            file = stack.enter_context(files.replacing(request.games_csv))
            rows = GamesCsv(file, request.games_csv, [variant.name for variant in run.variants])
        local = request.client is None
        pool = local_pool(player, jobs) if local else cluster.cluster_pool(client, player.job)
        driver = Driver(run, player, progress, request.checkpoint, rows)
        driver.drive(stack.enter_context(pool))
        error = _save(run, request.checkpoint, progress)

    if run.complete and not played_before:
        late = zip(books, driver.deciders, strict=True)
        for text in dict.fromkeys(text for book, seen in late for text in idle_rules(book, seen)):
            warn(text)
    return Finished(run, error)


def _prepare(
    request: Request, resolver: Resolver, variants: Sequence[Variant]
) -> tuple[Run, list[Rulebook]]:
    names = ("games", "seed", "max_rounds", "precision", "all_deals", "by")
    given = {name: getattr(request, name) for name in names}
    if request.resume is not None:
        run = resuming.reopen(request.resume, given)
        return run, resuming.rebuild_books(run, request.resume, variants, resolver.catalogue)
    if not variants:
        raise InputError("Name at least one variant, as in: compare immediate-loss last-card-up")
    settings = make_settings(**given)
    books = [Rulebook(variant.rules) for variant in variants]
    planning.check_ranks(books, settings)
    records = [
        planning.describe_variant(variant, resolver.arguments(variant), book, books[0], settings)
        for variant, book in zip(variants, books, strict=True)
    ]
    return Run(settings=settings, variants=records, arguments=_arguments(request)), books


def _arguments(request: Request) -> str | None:
    words = [*request.variants, *(word for path in request.plugins for word in ("--plugin", path))]
    paths = [os.fspath(word) for word in words if isinstance(word, str | os.PathLike)]
    return " ".join(map(shell_word, paths)) if len(paths) == len(words) else None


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
