"""Playing a few games, so that a rule sheet can say whether running out of cards still loses.

A rule that ends games is live: it looks at the game, so what it answers cannot be known before
play.
"""

import contextlib
from collections.abc import Container

from warlab.engines.reference.game import ReferenceGame
from warlab.errors import BadRuleError, RuleError
from warlab.game.outcomes import DRAW
from warlab.rulebook.book import Rulebook

_GAMES = 8
_MOST_ROUNDS = 1000


def running_out_loses(book: Rulebook, without: Container[int]) -> set[bool]:
    """Whether the seats with no cards left lost, in each of a few games that ended that way.

    So `{False}` means that they never lost, and an empty set that no such game was seen. The
    rules at the places in `without` are left out, since they might end every game before then.
    """
    found = set()
    # A rulebook of its own, so that the caller's has seen no game.
    trial = Rulebook([u for n, u in enumerate(book.uses) if n not in without], check_purity=False)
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
