"""Why a variant is played on the reference engine, where the fast one would be the default.

The choice itself is made in `runs.workers.engine_choice`. Reports quote these reasons.
"""

from warlab.engines.fast import hook_numbers
from warlab.errors import listed
from warlab.game.hook import Stage
from warlab.rulebook.book import Rulebook

_BEFORE_PLAY = (Stage.CATALOGUE, Stage.SEATING, Stage.DECK)

SMALL_RUN = "so few games are over sooner than the fast engine is compiled"
"""The reason given for a run that only chooses the reference engine, and does not need it."""


def why_not_fast(book: Rulebook) -> str | None:
    """Why only the reference engine can play a rulebook, or None if the fast engine can."""
    used = dict.fromkeys(a.hook.name for a in book.impls if a.hook.stage not in _BEFORE_PLAY)
    if unsupported := hook_numbers.unsupported(used):
        return f"no kernel asks {listed(unsupported, 'or')} yet"
    return None
