"""Getting a run ready: its records, and everything that can be refused before play."""

import math
import os
from collections.abc import Sequence
from typing import Any

import attrs

from warlab.catalogue.plugins import File
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Variant
from warlab.engines.all_deals import AllDeals, chance_in
from warlab.errors import InputError
from warlab.game.cards import rank_plural
from warlab.limits import DEFAULT_MAX_DEALS, MAX_GAMES
from warlab.plumbing.words import shell_word
from warlab.rulebook.advice import implied_rules
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.runs.record import RuleRecord, Run, VariantRecord
from warlab.runs.request import Request
from warlab.runs.settings import Settings, make_settings


def given_settings(request: Request) -> dict[str, Any]:
    return {field.name: getattr(request, field.name) for field in attrs.fields(Settings)}


def new_run(
    request: Request, resolver: Resolver, variants: Sequence[Variant]
) -> tuple[Run, list[Rulebook]]:
    if not variants:
        raise InputError("Name at least one variant, as in: compare immediate-loss last-card-up")
    settings = make_settings(**given_settings(request))
    books = [Rulebook(variant.rules) for variant in variants]
    _check_ranks(books, settings)
    records = [
        describe_variant(variant, resolver.arguments(variant), book, books[0], settings)
        for variant, book in zip(variants, books, strict=True)
    ]
    return Run(settings=settings, variants=records, arguments=_arguments(request)), books


def _arguments(request: Request) -> str | None:
    words = [*request.variants, *(word for path in request.plugins for word in ("--plugin", path))]
    paths = [os.fspath(word) for word in words if isinstance(word, str | os.PathLike)]
    return " ".join(map(shell_word, paths)) if len(paths) == len(words) else None


def describe_variant(
    variant: Variant, arguments: str | None, book: Rulebook, baseline: Rulebook, settings: Settings
) -> VariantRecord:
    paired = book.setup.deal_key == baseline.setup.deal_key
    deals = _count_deals(variant.name, book, settings) if settings.all_deals else None
    if settings.all_deals and paired:
        paired = book.likeness == baseline.likeness
    return VariantRecord(
        name=variant.name,
        description=variant.description,
        arguments=arguments,
        rules=[
            RuleRecord(
                name=use.type.name,
                package=use.type.origin.package if use.type.origin else None,
                file=use.type.origin.path if isinstance(use.type.origin, File) else None,
                options=dict(use.options),
                label=rule.label,
                description=rule.description,
                source=rule.source,
                seat=use.seat,
            )
            for use, rule in zip(variant.rules, book.rules, strict=True)
        ],
        sweep=dict(variant.sweep),
        seats=book.setup.seats,
        numbered=book.setup.numbered,
        paired=paired,
        deals=deals,
        fingerprint=fingerprint(book),
        notes=implied_rules(book),
    )


def _check_ranks(books: Sequence[Rulebook], settings: Settings) -> None:
    for rank in settings.by:
        if not any(card.rank == rank for book in books for card in book.setup.cards):
            raise InputError(
                f"--by: no deck here has {rank_plural(rank)}. Name a rank that one has."
            )


def _count_deals(name: str, book: Rulebook, settings: Settings) -> int:
    every = AllDeals(book)
    count = (
        f"{every.count:,}" if every.count < 10**18 else f"about 10^{int(math.log10(every.count))}"
    )
    if chance := chance_in(book):
        raise InputError(
            f"--all-deals cannot give exact figures for {name} ({count} deals), because chance "
            f"is involved: {chance}. Leave out --all-deals to sample games instead."
        )
    cap = settings.games or DEFAULT_MAX_DEALS
    if every.count > cap:
        allow = f", or allow them with --games {every.count}" if every.count <= MAX_GAMES else ""
        raise InputError(
            f"{name} has too many deals for --all-deals: {count}, and the limit is {cap:,}. "
            f"Use a smaller deck{allow}."
        )
    cards = book.setup.cards
    for rank in settings.by:
        if any(len({cards[card].rank == rank for card in group}) > 1 for group in every.groups):
            raise InputError(
                f"--by: the rules of {name} do not tell {rank_plural(rank)} from another rank, "
                "so --all-deals counts them as one. Leave out one of the two options."
            )
    return every.count
