"""Knowing before play that two variants are the same game, as when one only adds a count.

A report can then say that they do not differ, where it would otherwise ask for more games.
"""

from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.purity.bytecode import may_return_value


def differ_only_in_observers(one: Rulebook, other: Rulebook) -> bool:
    """Whether two variants have the same rules, apart from those that can never answer."""
    is_linked = any(book.outside.sharing.links_rules() for book in (one, other))
    return not is_linked and _acting_rules(one) == _acting_rules(other)


def _acting_rules(book: Rulebook) -> list[object]:
    acting = {impl.place for impl in book.impls if not _only_observes(impl)}
    return [
        (id(use.type.holder), dict(use.options), use.seat)
        for place, use in enumerate(book.uses)
        if place in acting
    ]


def _only_observes(impl: HookImpl) -> bool:
    """Whether a live hook can never answer, as one that only calls `game.count` cannot."""
    code = getattr(impl.function, "__code__", None)
    # A live key sends the pot under the hand even if it never answers.
    is_key = impl.hook.name == "warlab_pickup_key"
    return impl.live and not is_key and code is not None and not may_return_value(code)
