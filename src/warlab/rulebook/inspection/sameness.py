"""Knowing before play that two variants are the same game, as when one only adds a count.

A report can then say that they do not differ, where it would otherwise ask for more games.
"""

from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook
from warlab.rulebook.inspection.bytecode import can_answer


def differ_only_in_watchers(one: Rulebook, other: Rulebook) -> bool:
    """Whether two variants have the same rules, apart from those that can never answer."""
    is_linked = any(book.outside.sharing.links_rules() for book in (one, other))
    return not is_linked and _acting_rules(one) == _acting_rules(other)


def _acting_rules(book: Rulebook) -> list[object]:
    acting = {asker.place for asker in book.askers if not _only_watches(asker)}
    return [
        (id(use.type.holder), dict(use.options), use.seat)
        for place, use in enumerate(book.uses)
        if place in acting
    ]


def _only_watches(asker: Asker) -> bool:
    code = getattr(asker.function, "__code__", None)
    # A live key sends the pot under the hand even if it never answers.
    is_key = asker.hook.name == "warlab_pickup_key"
    return asker.live and not is_key and code is not None and not can_answer(code)
