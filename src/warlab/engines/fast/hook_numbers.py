"""The number of each question that the general kernel can ask.

A question's number finds its table or its trees. A variant that uses a hook which is not listed
here is played by the reference engine.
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
# Then tables that are worked out from those: see `packing`.
STAKE, OPENING, WAR_ORDER, TABLES = range(len(PLAY_HOOKS), len(PLAY_HOOKS) + 4)
# Then what only trees and Python answer: see `handlers`. Each `warlab_after_round` has a number
# from AFTER_ROUND on.
VALUE, COMPARE, ROUND_RULES, KEEP_SCRATCH, SAME_SCRATCH, AFTER_ROUND = range(TABLES, TABLES + 6)

# The hooks that go into those answers.
_OTHER_HOOKS: Final = (
    "warlab_value",
    "warlab_strength",
    "warlab_winnings",
    "warlab_limits",
    "warlab_after_round",
)


def unknown(hooks: Iterable[str]) -> list[str]:
    """Return those of these hooks that no kernel would ask."""
    return [name for name in hooks if name not in (*PLAY_HOOKS, *_OTHER_HOOKS)]
