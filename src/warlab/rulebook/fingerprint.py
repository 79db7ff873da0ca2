"""A digest of a variant's rules, which changes whenever they do.

A saved run keeps it, so that `--resume` can refuse rules that were edited meanwhile, and a worker
on another machine checks it. Two variants with one fingerprint are known to be the same game.

It covers what the rules answer where that is known before play: the deck, the cards' values and
the tables. So a pure rule can be reworded, or spelt in another way, and keep its fingerprint. For
a hook with no table it covers the code instead.
"""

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
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.purity.allowed import CONTAINERS
from warlab.rulebook.purity.locations import bound, contents
from warlab.rulebook.purity.reach import reach_of
from warlab.rulebook.referee import NO_LIMIT

_VALUES = (bool, int, float, str, bytes, range, Fraction, Card, CardSet, re.Pattern)


def fingerprint(book: Rulebook) -> str:
    """Return the digest of a variant's answers and code.

    A rule that was passed from Python has no file, so the data that it reads counts as its code.
    If the rules change any data, lists and dictionaries are left out: they may be logs.
    """
    _, tables, are_all = book.first_answers
    code = {
        (impl.place, repr(_code(book, impl))): impl.rule
        for impl in book.impls
        if impl.hook.stage is not Stage.DECK and not impl.is_placeholder
        if impl in book.outside.sharing_data or not (are_all or impl.hook.name in tables)
    }
    return _digest(digest_of_answers(book), [(rule, text) for (_, text), rule in code.items()])


def digest_of_answers(book: Rulebook) -> str:
    """Return the digest of just the deck, the values and the answers known before play."""
    round_rules, tables, _ = book.first_answers
    values = [[card.value for card in deck] for deck in book.setup.decks]
    answers = [
        (name, _axes(name, table.shape), table.cells) for name, table in sorted(tables.items())
    ]
    terms = attrs.asdict(round_rules, recurse=False) if round_rules else {}
    # Limits that are not set are left out, so that a new kind of limit changes no digest.
    terms = {name: term for name, term in terms.items() if term != NO_LIMIT}
    return _digest(book.setup.deal_key, values, terms, answers)


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def _axes(name: str, shape: Sequence[int]) -> list[tuple[str, int]]:
    """Return the axes that rules read, so that a hook's new argument changes no digest."""
    return [(part, size) for part, size in zip(HOOKS[name].parts, shape, strict=True) if size > 1]


def _code(book: Rulebook, impl: HookImpl) -> object:
    """Return what stands for a hook's code in a digest. A built-in rule's label is enough."""
    origin = book.uses[impl.place].type.origin
    if is_built_in(origin):
        return None
    if isinstance(origin, File):
        return origin.text.replace(b"\r\n", b"\n")
    if origin is not None and (module := inspect.getmodule(impl.function)):
        with contextlib.suppress(OSError, TypeError):
            return inspect.getsource(module)
    # Nothing watches whether a pure hook changes its data.
    return _reachable_code(impl, impl in book.play_only and not book.outside.changes)


def _reachable_code(impl: HookImpl, with_data: bool) -> list[str]:
    """The bytecode of a hook and of its helpers, with the values that they read."""
    reach = reach_of([impl.function])
    facts: list[object] = [(code.co_code, code.co_names, code.co_consts) for code in reach.codes]
    for each in reach.objects.values():
        if inspect.isfunction(each) and each.__code__ in reach.codes:
            facts.append((each.__defaults__, *(each.__kwdefaults__ or {}).items()))
    for location in reach.bindings:
        value = bound(location.holder, location.key)
        if location.variable not in reach.assigned and _text(value, with_data):
            facts.append((location.variable, value))
    return sorted({_text(fact, with_data) for fact in facts})


def _text(value: Any, with_data: bool, within: tuple[int, ...] = ()) -> str:
    """A value as text that is the same in every process. It is empty for what is not plain."""
    if type(value) in _VALUES:
        return repr(value)
    is_fixed = isinstance(value, tuple | frozenset | enum.Enum | type | functools.partial)
    if id(value) in within or not (with_data or is_fixed):
        return ""
    texts = [_text(part, with_data, (*within, id(value))) for part in _parts(value)]
    return repr(sorted(texts) if isinstance(value, set | frozenset) else texts) if texts else ""


def _parts(value: Any) -> Sequence[object]:
    """Return the values inside a container, an enum, a partial or a record, for `_text`."""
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
