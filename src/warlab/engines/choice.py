"""Which engine can play a rulebook."""

from warlab.engines.fast import hook_numbers
from warlab.errors import listed
from warlab.game.hook import Stage
from warlab.rulebook.book import Rulebook

_BEFORE_PLAY = (Stage.CATALOGUE, Stage.SEATING, Stage.DECK)


def why_not_fast(book: Rulebook) -> str | None:
    """None if the fast engine can play it."""
    used = dict.fromkeys(a.hook.name for a in book.askers if a.hook.stage not in _BEFORE_PLAY)
    if unknown := hook_numbers.unknown(used):
        return f"no kernel asks {listed(unknown, 'or')} yet"
    return book.outside.reason
