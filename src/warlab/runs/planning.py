"""Getting a run ready: its records, and everything that can be refused before play."""

from collections.abc import Sequence

from warlab.catalogue.plugins import File
from warlab.catalogue.variant import Variant
from warlab.engines.all_deals import AllDeals, chance_in
from warlab.errors import InputError
from warlab.game.cards import rank_plural
from warlab.limits import DEFAULT_MAX_DEALS, MAX_GAMES
from warlab.rulebook.advice import implied_rules
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.runs.record import RuleRecord, VariantRecord
from warlab.runs.settings import Settings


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
            )
            for use, rule in zip(variant.rules, book.rules, strict=True)
        ],
        sweep=dict(variant.sweep),
        engine="",
        engine_reason=None,
        seats=book.setup.seats,
        numbered=book.setup.numbered,
        paired=paired,
        deals=deals,
        fingerprint=fingerprint(book),
        notes=implied_rules(book),
    )


def check_ranks(books: Sequence[Rulebook], settings: Settings) -> None:
    for rank in settings.by:
        if not any(card.rank == rank for book in books for card in book.setup.cards):
            raise InputError(
                f"--by: no deck here has {rank_plural(rank)}. Name a rank that one has."
            )


def _count_deals(name: str, book: Rulebook, settings: Settings) -> int:
    every = AllDeals(book)
    count = f"{every.count:,}" if every.count < 10**18 else f"about 10^{_digits(every.count) - 1}"
    if chance := chance_in(book):
        raise InputError(
            f"--all-deals cannot give exact figures for {name} ({count} deals), because chance "
            f"is involved: {chance}. Leave out --all-deals to sample games instead."
        )
    cap = settings.games or DEFAULT_MAX_DEALS
    if every.count > cap:
        allow = f", or allow them with --games {every.count}" * (every.count <= MAX_GAMES)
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


def _digits(number: int) -> int:
    """How many digits it has. Python refuses to write out a very long number."""
    digits = int(number.bit_length() * 0.30103)
    return digits + bool(number >= 10**digits)
