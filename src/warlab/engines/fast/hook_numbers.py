"""The number of each question that the general kernel can ask.

Most questions are those of one hook, and the rest are described below. A question's number finds
its table or its trees, and is all that a kernel passes when it calls Python. A variant that uses a
hook which is not listed here is played by the reference engine.
"""

from collections.abc import Iterable
from typing import Final

# The hooks that are asked within a round.
PLAY_HOOKS: Final = (
    "warlab_face_up",
    "warlab_open_cards",
    "warlab_choose",
    "warlab_score",
    "warlab_takes_battle",
    "warlab_battle",
    "warlab_lower_tie",
    "warlab_face_down",
    "warlab_joins_war",
    "warlab_claims_pot",
    "warlab_out_of_cards",
    "warlab_pickup_key",
    "warlab_leaves_game",
)
FACE_UP: Final = PLAY_HOOKS.index("warlab_face_up")
OPEN_CARDS: Final = PLAY_HOOKS.index("warlab_open_cards")
CHOOSE: Final = PLAY_HOOKS.index("warlab_choose")
PLAY_SCORE: Final = PLAY_HOOKS.index("warlab_score")
TAKES_BATTLE: Final = PLAY_HOOKS.index("warlab_takes_battle")
BATTLE: Final = PLAY_HOOKS.index("warlab_battle")
LOWER_TIE: Final = PLAY_HOOKS.index("warlab_lower_tie")
FACE_DOWN: Final = PLAY_HOOKS.index("warlab_face_down")
JOINS: Final = PLAY_HOOKS.index("warlab_joins_war")
CLAIMS: Final = PLAY_HOOKS.index("warlab_claims_pot")
SHORTAGE: Final = PLAY_HOOKS.index("warlab_out_of_cards")
PICKUP: Final = PLAY_HOOKS.index("warlab_pickup_key")
LEAVES: Final = PLAY_HOOKS.index("warlab_leaves_game")
# Then the tables that `packing` works out from those:
# - STAKE: where a war's stake is on the SHORTAGE table's axis of cards needed.
# - OPENING: the outcome of a two-seat round, by its first two cards.
# - WAR_ORDER: the pickup order of a single war's pot, for the fast path.
# TABLES is no question, but how many may have a table.
STAKE, OPENING, WAR_ORDER, TABLES = range(len(PLAY_HOOKS), len(PLAY_HOOKS) + 4)
# Then the questions that never have a table, which `trees.learner` answers:
# - VALUE: a card's value, where a live rule sets it. The answer is a number that stands for it.
# - COMPARE: which of two such numbers stands for the higher value.
# - ROUND_RULES: this round's limits, and where each seat's pots go.
# - SNAPSHOT_SCRATCH and SAME_SCRATCH: cycle detection, for a scratch that only Python can compare.
# - AFTER_ROUND, and a number after it for each further rule with `warlab_after_round`.
VALUE, COMPARE, ROUND_RULES, SNAPSHOT_SCRATCH, SAME_SCRATCH, AFTER_ROUND = range(TABLES, TABLES + 6)

# The hooks that a kernel asks only by way of another question.
_OTHER_HOOKS: Final = (
    "warlab_value",
    "warlab_strength",
    "warlab_winnings",
    "warlab_limits",
    "warlab_after_round",
)


def unsupported(hooks: Iterable[str]) -> list[str]:
    """Return those of these hooks that no kernel asks, and that so need the reference engine."""
    return [name for name in hooks if name not in (*PLAY_HOOKS, *_OTHER_HOOKS)]
