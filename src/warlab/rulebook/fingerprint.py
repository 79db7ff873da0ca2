"""A digest that changes whenever a variant's rules do."""

import contextlib
import hashlib
import inspect

from warlab.catalogue.names import is_built_in
from warlab.catalogue.plugins import File
from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook
from warlab.rulebook.purity import values_in_reach
from warlab.rulebook.setup import DECK_HOOKS


def fingerprint(book: Rulebook) -> str:
    """It covers the deck and the tables, and the code of the hooks that have no table."""
    tables = [(hook, table.shape, table.cells) for hook, table in book.tables.items()]
    facts = (book.setup.deal_key, [card.value for card in book.setup.cards], book.terms)
    code = [
        (asker.rule, hook, _code(book, asker))
        for hook, askers in book.askers.items()
        for asker in askers
        if book.slow and hook not in (*book.tables, *DECK_HOOKS)
    ]
    return hashlib.sha256(repr((facts, tables, code)).encode()).hexdigest()[:32]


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
