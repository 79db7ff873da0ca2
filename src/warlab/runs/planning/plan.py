"""Starting a new run: a rulebook and a record for each variant, and the checks before play."""

import math
import numbers
import os
from collections.abc import Sequence
from pathlib import Path

import attrs

from warlab.catalogue.plugins import File
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.rules import RuleUse
from warlab.catalogue.terms import split_terms, yaml_paths
from warlab.catalogue.variant import Variant
from warlab.engines.all_deals import AllDeals, chance_in
from warlab.errors import InputError
from warlab.game.cards import parse_rank, rank_plural
from warlab.limits import DEFAULT_MAX_DEALS, MAX_GAMES
from warlab.plumbing.words import shell_word
from warlab.rulebook.account.advice import implied_rules, reason
from warlab.rulebook.account.sentences import described
from warlab.rulebook.account.status import rule_statuses
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.rulebook.purity.same_game import differ_only_in_observers
from warlab.runs.planning.request import Request
from warlab.runs.record import RuleRecord, Run, SpeltOut, VariantRecord, sweep_of
from warlab.runs.settings import Settings
from warlab.runs.single import typed_deal
from warlab.runs.splits import VALUE, card_weights, value_bands


def new_run(
    request: Request, resolver: Resolver, variants: Sequence[Variant]
) -> tuple[Run, list[Rulebook]]:
    """Make a run with no games yet, and each variant's rulebook."""
    if not variants:
        raise InputError("Name at least one variant, as in: compare immediate-loss last-card-up")
    settings = request.settings()
    cards, spelt_out = settings.cards, _spelt_out(request, resolver, variants)
    sources = list(map(_term_sources, variants))
    if request.with_:
        variants = resolver.many(request.variants, request.with_)
    for variant in variants:
        typed_deal(variant.rules, settings.hands)
    books = [Rulebook(variant.rules, cards) for variant in variants]
    _check_ranks(books, settings)
    records = [
        describe_variant(variant, resolver.arguments(variant), book, books[0], settings)
        for variant, book in zip(variants, books, strict=True)
    ]
    for record, book, own_sources in zip(records, books, sources, strict=True):
        record.term_sources = own_sources
        record.same_game = record.fingerprint == records[0].fingerprint
        record.same_game |= differ_only_in_observers(book, books[0])
        if settings.hands and not settings.any_order and book.is_all_tables and not chance_in(book):
            record.notes.append(
                f"{record.name} leaves nothing to chance, so every game is the same."
            )
    records[0].notes += request.hands.notes if request.hands else []
    run = Run(
        settings=attrs.evolve(settings, sweep=sweep_of(records, request.contrasted)),
        variants=records,
        arguments=_arguments(request),
        added=added_names(request, resolver),
        spelt_out=spelt_out,
    )
    return run, books


def _term_sources(variant: Variant) -> dict[str, list[str]]:
    """For each term of a variant's name, text that identifies the rules which it stands for."""

    def source(use: RuleUse) -> str:
        origin = use.type.origin
        return f"{use} in {Path(origin.path)}" if isinstance(origin, File) else str(use)

    parts = variant.parts or {variant.name: variant.rules}
    return {term: list(map(source, rules)) for term, rules in parts.items()}


def added_names(request: Request, resolver: Resolver) -> list[str]:
    """What `--with` adds, as it was typed. A Python object goes by its rule's name."""
    return [
        os.fspath(each) if isinstance(each, str | os.PathLike) else resolver.one(each).name
        for each in request.with_
    ]


def _arguments(request: Request) -> str | None:
    """The variants as words of a command, or None if any of them is a Python object."""
    words = list(request.variants)
    for flag, values in (("--with", request.with_), ("--plugin", request.plugins)):
        words += (word for value in values for word in (flag, value))
    paths = [os.fspath(word) for word in words if isinstance(word, str | os.PathLike)]
    return " ".join(map(shell_word, paths)) if len(paths) == len(words) else None


def _spelt_out(
    request: Request, resolver: Resolver, variants: Sequence[Variant]
) -> SpeltOut | None:
    """The variants with their YAML files written out as terms, or None if no file was named."""
    if _arguments(request) is None or not any(map(yaml_paths, [*request.variants, *request.with_])):
        return None
    uses = [use for variant in variants for use in variant.rules]
    added = []
    for argument in request.with_:
        terms = split_terms(str(argument), Path())
        in_files = {term: resolver.one(term).rules for term in terms if yaml_paths(term)}
        uses += (use for rules in in_files.values() for use in rules)
        added.append(
            "+".join(resolver.spelt_out(in_files[t]) if t in in_files else t for t in terms)
        )
    paths = [use.type.origin.path for use in uses if isinstance(use.type.origin, File)]
    plugins = dict.fromkeys([*map(str, request.plugins), *paths])
    return SpeltOut(
        [resolver.terms(variant.rules) for variant in variants],
        [
            *(f"--with {shell_word(spec)}" for spec in added),
            *(f"--plugin {shell_word(path)}" for path in plugins),
        ],
    )


def describe_variant(
    variant: Variant, arguments: str | None, book: Rulebook, baseline: Rulebook, settings: Settings
) -> VariantRecord:
    """Make a variant's record, with an empty tally."""
    paired = book.setup.deal_key == baseline.setup.deal_key
    deals = _count_deals(variant.name, book, settings) if settings.all_deals else None
    if settings.all_deals and paired:
        paired = book.likeness == baseline.likeness
    return VariantRecord(
        name=variant.name,
        description=variant.description,
        arguments=arguments,
        rules=[_describe_rule(use, book, place) for place, use in enumerate(variant.rules)],
        sweep=dict(variant.sweep),
        seats=book.setup.seats,
        numbered=book.setup.numbered,
        paired=paired,
        deals=deals,
        fingerprint=fingerprint(book),
        notes=implied_rules(book),
        may_count=may_count(book),
        counters=[impl.rule for impl in book.dispatcher.impls["warlab_after_round"]],
        value_bands=value_bands(book.setup) if VALUE in settings.by else [],
        hand_sizes=list(book.setup.sizes),
    )


def _describe_rule(use: RuleUse, book: Rulebook, place: int) -> RuleRecord:
    rule, origin, status = book.rules[place], use.type.origin, rule_statuses(book)[place]
    return RuleRecord(
        name=use.type.name,
        package=origin.package if origin else None,
        file=origin.path if isinstance(origin, File) else None,
        options=dict(use.options),
        label=rule.label,
        description=described(book, place).description,
        source=rule.source,
        seat=use.seat,
        paces=_paces(use),
        no_effect="" if status.acts else reason(status),
    )


def _paces(use: RuleUse) -> dict[str, float]:
    """The value of each option that the rule declares to be the seconds for a round."""
    values = {
        name: getattr(use.instance(), option.field.name)
        for name, option in use.type.options.items()
        if option.field.metadata.get("from_goal") == "pace"
    }
    return {name: float(value) for name, value in values.items() if isinstance(value, numbers.Real)}


def may_count(book: Rulebook) -> bool:
    """Whether any rule has the one hook that may call `game.count`."""
    return bool(book.dispatcher.impls["warlab_after_round"])


def _check_ranks(books: Sequence[Rulebook], settings: Settings) -> None:
    for split in settings.by_deal:
        if split != VALUE and not any(any(card_weights(split, book.setup)) for book in books):
            missing = rank_plural(parse_rank(split))
            raise InputError(f"--by: no deck here has {missing}. Name a rank that one has.")


def _count_deals(name: str, book: Rulebook, settings: Settings) -> int:
    """Count a variant's distinct deals, and refuse it if `--all-deals` cannot play them."""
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
            f"Use {'fewer cards' if settings.hands else 'a smaller deck'}{allow}."
        )
    for split in settings.by_deal:
        weights = card_weights(split, book.setup)
        if any(len({weights[card] for card in group}) > 1 for group in every.groups):
            cards = "one value" if split == VALUE else rank_plural(parse_rank(split))
            raise InputError(
                f"--by: the rules of {name} do not tell {cards} from another rank, "
                "so --all-deals counts them as one. Leave out one of the two options."
            )
    return every.count
