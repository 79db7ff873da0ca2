"""Knowing, before any game, that two variants are the same game."""

import ast
import inspect
import textwrap
from collections.abc import Callable

from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook


def differ_only_in_watchers(one: Rulebook, other: Rulebook) -> bool:
    """Whether they have the same rules, apart from those that cannot answer."""
    return _acting_rules(one) == _acting_rules(other)


def _acting_rules(book: Rulebook) -> list[object]:
    acting = {asker.place for asker in book.askers if not _only_watches(asker)}
    return [
        (id(use.type.holder), dict(use.options), use.seat)
        for place, use in enumerate(book.uses)
        if place in acting
    ]


def _only_watches(asker: Asker) -> bool:
    # A live key sends the pot under the hand even if it never answers.
    return asker.live and asker.hook.name != "warlab_pickup_key" and not _can_answer(asker.function)


def _can_answer(hook: Callable[..., object]) -> bool:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(hook.__code__)))
    except (AttributeError, OSError, SyntaxError):
        return True
    return any(
        isinstance(node, ast.Lambda | ast.Yield | ast.YieldFrom)
        or (isinstance(node, ast.Return) and ast.unparse(node) not in ("return", "return None"))
        for node in ast.walk(tree)
    )
