"""A digest that changes whenever a variant's rules do."""

import contextlib
import hashlib
import inspect

from warlab.catalogue.names import is_built_in
from warlab.catalogue.plugins import File
from warlab.game.cards import Card, Suit
from warlab.game.hook import Stage
from warlab.hookspecs import HOOKS
from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook
from warlab.rulebook.inspection.places import bound
from warlab.rulebook.inspection.reach import reach_of
from warlab.rulebook.referee import NO_LIMIT, RoundRules
from warlab.rulebook.setup import Deck

# Saved runs hold the digest, so this order is fixed. Any other hook follows.
_TABLE_ORDER = "face_down battle joins_war claims_pot leaves_game out_of_cards pickup_key"
_SCALARS = (bool, int, float, str)


def fingerprint(book: Rulebook) -> str:
    """It covers the deck and the tables, and the code of the hooks that have no table."""
    return _digest(book, with_inner_code=True)


def _digest(book: Rulebook, with_inner_code: bool) -> str:
    setup = book.setup
    values = [card.value for deck in _distinct(setup.decks) for card in deck]
    facts = f"({setup.deal_key}, {values}, {_round_rules(book.first_round_rules)})"
    names = _hooks_that_count(book)
    tables = [_table(book, name) for name in names if name in book.tables]
    is_tabled = not book.live_rules and not any(book.is_asked_in_play(HOOKS[n]) for n in names)
    code = [
        (asker.rule, name, _code(book, asker, with_inner_code))
        for name, askers in book.calls.askers.items()
        for asker in askers
        if not is_tabled and name not in book.tables and asker.hook.stage is not Stage.DECK
    ]
    return hashlib.sha256(f"({facts}, {tables}, {code})".encode()).hexdigest()[:32]


def has_fingerprint(book: Rulebook, digest: str) -> bool:
    """Whether these are the rules that a saved run, or a job, was made with."""
    # Runs that were saved before inner code counted have the second.
    return digest in (_digest(book, with_inner_code) for with_inner_code in (True, False))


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


def _code(book: Rulebook, asker: Asker, with_inner_code: bool) -> object:
    origin = book.uses[asker.place].type.origin
    if is_built_in(origin) or asker.function.__module__ == Asker.__module__:
        return None
    if isinstance(origin, File):
        return origin.text.replace(b"\r\n", b"\n")
    if origin is not None and (module := inspect.getmodule(asker.function)):
        with contextlib.suppress(OSError, TypeError):
            return inspect.getsource(module)
    code = inspect.unwrap(asker.function).__code__
    values = [v for v in (*code.co_consts, *_named_values(asker)) if type(v) in _SCALARS]
    outer = code.co_code, code.co_names, values
    return (outer, _inner_code(asker)) if with_inner_code else outer


def _named_values(asker: Asker) -> list[object]:
    """The globals and the rule's attributes that a hook names, its defaults and its closure."""
    function = inspect.unwrap(getattr(asker.function, "__func__", asker.function))
    rule = getattr(asker.function, "__self__", None)
    slots = {slot: getattr(rule, slot, None) for slot in getattr(rule, "__slots__", ())}
    scopes = function.__globals__, vars(type(rule)), slots, getattr(rule, "__dict__", {})
    names = function.__code__.co_names
    values = [value for scope in scopes for name, value in [*scope.items()] if name in names]
    cells = [bound(cell, "cell_contents") for cell in function.__closure__ or ()]
    return [*values, *(function.__defaults__ or ()), *cells]


def _inner_code(asker: Asker) -> list[str]:
    """Its lambdas, inner functions and helpers, with the constants that they read."""
    reach = reach_of([asker.function])
    codes = [(c.co_code, c.co_names, _constant(c.co_consts)) for c in reach.codes]
    functions = [each for each in reach.objects.values() if inspect.isfunction(each)]
    defaults = [
        (f.__defaults__, *(f.__kwdefaults__ or {}).items())
        for f in functions
        if f.__code__ in reach.codes
    ]
    named = [
        (place.key, text)
        for place in reach.bindings
        if place.variable not in reach.assigned
        and (text := _constant(bound(place.holder, place.key)))
    ]
    return sorted({*map(repr, [*codes, *named, *map(_constant, defaults)])})


def _constant(value: object) -> str:
    """Text that is the same in every process, or none for what is no constant."""
    if type(value) is tuple:
        return repr([*map(_constant, value)])
    if type(value) is frozenset:
        return repr(sorted(map(_constant, value)))
    return repr(value) if type(value) in (*_SCALARS, Card, Suit) else ""
