"""Turning hooks' answers into the numbers that kernels act on, as `state.layout` defines them.

`packing` does this for a table's answers, and `trees.handlers` for those given during play.
"""

from typing import Any

from warlab.engines.fast import hook_numbers
from warlab.engines.fast.state import layout
from warlab.game.answers import (
    SHUFFLED,
    WAR,
    Borrow,
    Draw,
    Lay,
    Lose,
    Redeal,
    ScorePile,
    Stand,
    UnderHand,
    WonPile,
)
from warlab.rulebook.referee import NO_LIMIT, RoundRules

WINNINGS = {WonPile(): layout.WON, UnderHand(): layout.UNDER, ScorePile(): layout.SCORE}

# Any count above the deck's size plays alike, and two of these still fit a cell.
_LARGEST = 2**30 - 1
_ACTIONS = {Lose: layout.LOSE, Draw: layout.TIE_GAME, Stand: layout.STAND, Borrow: layout.BORROW}


def round_rules_cells(rules: RoundRules) -> tuple[int, ...]:
    """Encode a round's limits and winnings, as `kernel.rounds` reads them. No limit is 0."""
    return (
        *divmod(rules.round_limit % NO_LIMIT, 1 << layout.HALF_BITS),
        *divmod(rules.wars_limit % NO_LIMIT, 1 << layout.HALF_BITS),
        *divmod(rules.total_round_limit % NO_LIMIT, 1 << layout.HALF_BITS),
        rules.seats_out_limit if rules.seats_out_limit < len(rules.winnings) else 0,
        *(WINNINGS[each] for each in rules.winnings),
    )


def code_of(question: int, answer: Any) -> int:
    """Encode a normalised answer to the question of this number.

    None becomes 0. It means no opinion, and also fills the cells that no game can ask about.
    """
    if answer is None:
        return 0
    if answer is WAR:
        return layout.ALL_TIE
    if answer is SHUFFLED:
        return -1
    if isinstance(answer, Lay):
        action = layout.LAY_MATCHED if answer.others_match else layout.LAY
        return action | int(answer.face_down) << layout.ACTION_BITS
    if isinstance(answer, Redeal):
        return layout.REDEAL_SAME if answer.same else layout.REDEAL
    if type(answer) in _ACTIONS:
        return _ACTIONS[type(answer)]
    # These are at least 1, and 0 must be safe for a halted kernel to act on.
    least = 1 if question in (hook_numbers.FACE_UP, hook_numbers.OPEN_CARDS) else 0
    return min(int(answer), _LARGEST) - least
