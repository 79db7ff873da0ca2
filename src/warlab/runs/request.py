"""What a comparison is asked to do, and the run and rulebooks that follow from that."""

import os
from collections.abc import Sequence
from typing import Any

import attrs

from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Variant
from warlab.errors import InputError
from warlab.plumbing import files
from warlab.plumbing.words import shell_word
from warlab.rulebook.book import Rulebook
from warlab.runs import planning, resuming
from warlab.runs.record import Run
from warlab.runs.settings import make_settings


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


def prepare(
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
