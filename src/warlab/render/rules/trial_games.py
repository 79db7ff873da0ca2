"""Plays a few games to see whether a variant still ends as the classic game does.

A rule that ends games is live, so no survey can tell what it answers. The sheet needs to know one
thing about such rules: whether a seat that runs out of cards still loses.
"""

import contextlib

from warlab.engines.reference.game import ReferenceGame
from warlab.errors import BadRuleError, RuleError
from warlab.game.outcomes import DRAW
from warlab.rulebook.book import Rulebook

_GAMES = 8
_MOST_ROUNDS = 1000


def running_out_loses(book: Rulebook) -> set[bool]:
    """For the trial games that left just some seats with no cards: whether those seats lost."""
    found = set()
    # A rulebook of its own, so that the caller's has seen no game.
    trial = Rulebook(book.uses, check_purity=False)
    # A broken rule is for `check` and `play` to explain. Rules that do not go together are refused.
    with contextlib.suppress(BadRuleError, RuleError):
        for key in range(_GAMES):
            game = ReferenceGame(trial, key)
            end, seats = game.run(_MOST_ROUNDS), game.state.seats
            empty = [seat.number for seat in seats if not seat.holds]
            if end >= DRAW and 0 < len(empty) < len(seats):
                found.add(end != DRAW and end not in empty)
    trial.outside.restore()
    return found
