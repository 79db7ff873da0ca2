"""A digest that changes whenever a variant's rules do."""

import contextlib
import enum
import functools
import hashlib
import inspect
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import attrs

from warlab.catalogue.names import is_built_in
from warlab.catalogue.plugins import File
from warlab.game.card_sets import CardSet
from warlab.game.cards import Card
from warlab.game.hook import Stage
from warlab.hookspecs import HOOKS
from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook
from warlab.rulebook.inspection.allowed import CONTAINERS
from warlab.rulebook.inspection.places import bound, contents
from warlab.rulebook.inspection.reach import reach_of
from warlab.rulebook.referee import NO_LIMIT, RoundRules
from warlab.rulebook.setup import Deck

# Saved runs hold the digest, so this order is fixed. Any other hook follows.
_TABLE_ORDER = "face_down battle joins_war claims_pot leaves_game out_of_cards pickup_key"
_SCALARS = (bool, int, float, str)
_VALUES = (*_SCALARS, bytes, range, Fraction, Card, CardSet, re.Pattern)


class _Detail(enum.IntEnum):
    """How much counts of a rule that was passed from Python, and so has no file."""

    HOOK = enum.auto()
    """The hook's own code alone, as in runs that earlier versions saved."""
    CODE = enum.auto()
    """Also all other code that it can reach, and constants."""
    DATA = enum.auto()
    """Also lists, dictionaries, sets and records. If the rule changes any, they may be logs."""


def fingerprint(book: Rulebook) -> str:
    """It covers the deck and the tables, and the code of the hooks that have no table."""
    return _digest(book, _Detail.CODE if book.outside.changes else _Detail.DATA)


def _digest(book: Rulebook, detail: _Detail) -> str:
    setup = book.setup
    values = [card.value for deck in _distinct(setup.decks) for card in deck]
    facts = f"({setup.deal_key}, {values}, {_round_rules(book.first_round_rules)})"
    names = _hooks_that_count(book)
    tables = [_table(book, name) for name in names if name in book.tables]
    is_tabled = not book.live_rules and not any(book.is_asked_in_play(HOOKS[n]) for n in names)
    code = [
        (asker.rule, name, _code(book, asker, detail))
        for name, askers in book.calls.askers.items()
        for asker in askers
        if not is_tabled and name not in book.tables and asker.hook.stage is not Stage.DECK
    ]
    return hashlib.sha256(f"({facts}, {tables}, {code})".encode()).hexdigest()[:32]


def has_fingerprint(book: Rulebook, digest: str) -> bool:
    """Whether these are the rules that a saved run, or a job, was made with."""
    return digest in (_digest(book, detail) for detail in reversed(_Detail))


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


def _code(book: Rulebook, asker: Asker, detail: _Detail) -> object:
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
    if detail is _Detail.HOOK:
        return outer
    # Nothing watches whether a pure hook changes its data.
    return outer, _inner_code(asker, detail is _Detail.DATA and asker in book.unvetted)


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


def _inner_code(asker: Asker, with_data: bool) -> list[str]:
    """Its lambdas, inner functions and helpers, with the values that they read."""
    reach = reach_of([asker.function])
    facts: list[object] = [(code.co_code, code.co_names, code.co_consts) for code in reach.codes]
    for each in reach.objects.values():
        if inspect.isfunction(each) and each.__code__ in reach.codes:
            facts.append((each.__defaults__, *(each.__kwdefaults__ or {}).items()))
    for place in reach.bindings:
        value = bound(place.holder, place.key)
        if place.variable not in reach.assigned and _text(value, with_data):
            facts.append((place.key, value))
    return sorted({_text(fact, with_data) for fact in facts})


def _text(value: Any, with_data: bool, within: tuple[int, ...] = ()) -> str:
    """The same in every process. It is empty for what is not plain."""
    if type(value) in _VALUES:
        return repr(value)
    is_fixed = isinstance(value, tuple | frozenset | enum.Enum | type | functools.partial)
    if id(value) in within or not (with_data or is_fixed):
        return ""
    texts = [_text(part, with_data, (*within, id(value))) for part in _parts(value)]
    return repr(sorted(texts) if isinstance(value, set | frozenset) else texts) if texts else ""


def _parts(value: Any) -> Sequence[object]:
    if isinstance(value, CONTAINERS):
        return contents(value)
    if isinstance(value, enum.Enum):
        return value.name, value.value
    if isinstance(value, type) and issubclass(value, enum.Enum):
        return list(value)
    if isinstance(value, functools.partial):
        return *value.args, *value.keywords.items()
    if isinstance(value, type):
        return ()
    if attrs.has(type(value)):
        return attrs.astuple(value, recurse=False)
    return [bound(value, name) for name in getattr(type(value), "__dataclass_fields__", ())]
