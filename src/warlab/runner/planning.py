"""Getting a run ready: rulebooks, engines, and everything that can be refused before play."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from warlab.cards import rank_plural
from warlab.engines.all_deals import AllDeals, chance_in
from warlab.errors import InputError, WarlabError, suggest
from warlab.limits import DEFAULT_MAX_DEALS, MAX_GAMES
from warlab.rulebook.advice import implied_rules
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.rules.plugins import File
from warlab.runner.player import Job, Player, Task
from warlab.runner.record import RuleRecord, Run, VariantRecord
from warlab.runner.settings import Settings
from warlab.variants.model import Variant

ENGINES = ("auto", "fast", "reference")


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


def make_player(
    run: Run, books: Sequence[Rulebook], engine: str, keep_games: bool, note: Callable[[str], None]
) -> Player:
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

    def player() -> Player:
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
        return Player(Job(run.settings, tuple(tasks), keep_games), books)

    fast = [record for record in run.variants if record.engine == "fast"]
    try:
        return _interruptibly(lambda: _warmed(player, note)) if fast else player()
    except WarlabError:
        raise
    except Exception as error:
        reason = f"Numba could not load ({type(error).__name__}: {error})".partition("\n")[0]
        if engine == "fast":
            raise WarlabError(f"{reason}. Reinstall Numba, or leave out --engine fast.") from None
        note(f"{reason}, so the slower reference engine plays the same games.")
        for record in fast:
            record.engine, record.engine_reason = "reference", reason
        return player()


def _warmed(make: Callable[[], Player], note: Callable[[str], None]) -> Player:
    from warlab.engines.fast.engine import on_first_compile

    notice = "Compiling the fast engine for this kind of game. It takes some seconds, this once."
    with on_first_compile(lambda: note(notice)):
        player = make()
        player.warm_up()
    return player


def _interruptibly(work: Callable[[], Player]) -> Player:
    """The compiler spends seconds at a time where Ctrl-C is not seen, so it gets its own thread."""
    future: Future[Player] = Future()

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
