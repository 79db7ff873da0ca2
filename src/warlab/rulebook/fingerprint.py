"""A digest that changes whenever a variant's rules do."""

import contextlib
import hashlib
import inspect

from warlab.catalogue.names import is_built_in
from warlab.catalogue.plugins import File
from warlab.game.hook import Stage
from warlab.hookspecs import HOOKS
from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook
from warlab.rulebook.inspection.purity import values_in_reach
from warlab.rulebook.referee import NO_LIMIT, RoundRules
from warlab.rulebook.setup import Deck

# Saved runs hold the digest, so this order is fixed. Any other hook follows.
_TABLE_ORDER = "face_down battle joins_war claims_pot leaves_game out_of_cards pickup_key"


def fingerprint(book: Rulebook) -> str:
    """It covers the deck and the tables, and the code of the hooks that have no table."""
    setup = book.setup
    values = [card.value for deck in _distinct(setup.decks) for card in deck]
    facts = f"({setup.deal_key}, {values}, {_round_rules(book.round_rules)})"
    names = _hooks_that_count(book)
    tables = [_table(book, name) for name in names if name in book.tables]
    is_tabled = not book.live_rules and not any(book.is_asked_in_play(HOOKS[n]) for n in names)
    code = [
        (asker.rule, name, _code(book, asker))
        for name, askers in book.calls.askers.items()
        for asker in askers
        if not is_tabled and name not in book.tables and asker.hook.stage is not Stage.DECK
    ]
    return hashlib.sha256(f"({facts}, {tables}, {code})".encode()).hexdigest()[:32]


def has_fingerprint(book: Rulebook, digest: str) -> bool:
    """Whether these are the rules that a saved run, or a job, was made with."""
    return fingerprint(book) == digest


def _hooks_that_count(book: Rulebook) -> list[str]:
    """A hook that no rule has a say in is left out, so that adding one changes no digest."""
    askers = book.calls.askers
    first = [f"warlab_{name}" for name in _TABLE_ORDER.split()]
    answered = [
        name for name, hook in HOOKS.items() if askers[name] or askers[hook.only_with or name]
    ]
    return list(dict.fromkeys([*first, *answered]))


def _distinct(decks: tuple[Deck, ...]) -> tuple[Deck, ...]:
    return decks[:1] if decks[0] is decks[-1] else decks


def _round_rules(rules: RoundRules | None) -> str:
    if rules is None:
        return "None"
    winnings = rules.winnings[0] if len(set(rules.winnings)) == 1 else rules.winnings
    seats_out = "" if rules.seats_out_limit == NO_LIMIT else f", {rules.seats_out_limit}"
    limits = f"round_limit={rules.round_limit}, wars_limit={rules.wars_limit}{seats_out}"
    return f"Terms(winnings={winnings}, {limits})"


def _table(book: Rulebook, name: str) -> object:
    hook, table = HOOKS[name], book.tables[name]
    original = len(hook.parts) - len(hook.added) - len(hook.hidden)
    unchanged = set(table.shape[original:]) <= {1}
    return name, table.shape[:original] if unchanged else table.shape, table.cells


def _code(book: Rulebook, asker: Asker) -> object:
    origin = book.uses[asker.place].type.origin
    if is_built_in(origin):
        return None
    if isinstance(origin, File):
        return origin.text.replace(b"\r\n", b"\n")
    if origin is not None and (module := inspect.getmodule(asker.function)):
        with contextlib.suppress(OSError, TypeError):
            return inspect.getsource(module)
    code = inspect.unwrap(asker.function).__code__
    values = [*code.co_consts, *values_in_reach(asker, named_only=True)]
    return code.co_code, code.co_names, [v for v in values if type(v) in (bool, int, float, str)]
