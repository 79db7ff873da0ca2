"""The vectorised kernel's memory, and which rulebooks it can play."""

from typing import Final

import numpy as np

from warlab.engines.fast import hook_numbers
from warlab.engines.fast.constants import ROW_NAMES, ROWS, SMALL_DECK
from warlab.engines.fast.jit.compiling import Array
from warlab.engines.fast.jit.instructions import BLOCK
from warlab.engines.fast.packing import Packed, as_bits, cells
from warlab.engines.fast.state import course, layout
from warlab.engines.fast.state.layout import ACTION, FIRST_GAIN, GAIN_MASK, SECOND_GAIN

LANES: Final = 64

# A battle's cell is the winning seat, 0 or 1, or else this plus the number of cards face down.
WAR: Final = 2
# Added to a cell whose losing card leaves the game.
LEAVES: Final = 1 << 14
# A lane's counts are added to its totals after this many rounds, before they can overflow: a seat
# lays at most 32 cards in a round.
MOST_ROUNDS_UNSYNCED: Final = 1000

LANES_TYPE = layout.record_type(
    [
        # For each seat of each lane. `shown` is the card laid last.
        *((name, "u8", (2, LANES)) for name in ("hand", "won", "stream", "choice", "shown")),
        ("wars_won", "i8", (2, LANES)),
        # For each lane.
        *((name, "u8", LANES) for name in ("pot", "key")),
        *((name, "i8", LANES) for name in ("index", "limit_round", *ROW_NAMES)),
        *((name, "i2", LANES) for name in ("battle", "face_down", "pot_size", "depth")),
        # Counted since the lane was last attended to. That is due again when `new_rounds` reaches
        # `pause`, or when a seat has no `spare` card to turn up.
        *((f"new_{name}", "i2", LANES) for name in ROW_NAMES),
        *((name, "i2", LANES) for name in ("pause", "spare")),
        # How many cards a seat can play, and among how many its next one is chosen.
        ("held", "i2", (2, LANES)),
        ("choices", "u2", (2, LANES)),
        # For the lane that is being attended to: its laid cards that would claim the pot.
        *((name, "u8", 2) for name in ("claiming_now", "claiming_later")),
        ("draws", "u8", LANES + BLOCK),
        ("max_rounds", "i8"),
        ("course", "i8", (course.FIELDS, LANES)),
        # The rules. An idle lane has no cards, and so reads `verdicts` one past each end.
        ("verdicts", "u2", (LANES + 1) * LANES + 1),
        ("claims", "u8", (2, 2)),  # The cards that claim, by face up and by last step
        ("playable", "u8"),  # Masks the won piles: all of them, or none if they are score piles
        ("wars_alone", "i8"),
    ],
    totals=(ROW_NAMES[0], "i8", (ROWS, LANES)),
    new_totals=(f"new_{ROW_NAMES[0]}", "i2", (ROWS, LANES)),
)


# What this kernel can play: these hooks, reading these parts, with these answers to a shortage.
_HOOKS = {
    hook_numbers.BATTLE: "card other seat other_seat",
    hook_numbers.LOWER_TIE: "depth",
    hook_numbers.FACE_DOWN: "card",
    hook_numbers.JOINS: "is_leader",
    hook_numbers.CLAIMS: "card face_up last_step",
    hook_numbers.SHORTAGE: "cards_left cards_needed seat",
    hook_numbers.LEAVES: "card beaten_by seat other_seat",
}
_ACTIONS = [layout.LOSE, layout.TIE_GAME, layout.REDEAL, layout.LAY, layout.LAY_MATCHED]


def fits(packed: Packed) -> bool:
    rules, actions = packed.books[0], packed.table(hook_numbers.SHORTAGE) & ACTION
    return bool(
        rules["seats"] == 2
        and packed.is_within(_HOOKS)
        and rules["winnings"][0] in (layout.WON, layout.SCORE)
        # A step keeps no count of a score pile.
        and not (rules["tracked"] and rules["winnings"][0] == layout.SCORE)
        and rules["cards"] <= SMALL_DECK
        and packed.table(hook_numbers.JOINS)[1].all()
        # Only an empty seat may stand: others could carry a pot over to the next round.
        and np.isin(actions[0], [*_ACTIONS, layout.STAND]).all()
        and np.isin(actions[1:], _ACTIONS).all()
    )


def working_copy(tables: Array) -> Array:
    """Aligned for the widest vectors."""
    memory = np.empty(LANES_TYPE.itemsize + 64, np.uint8)
    memory = memory[-memory.ctypes.data % 64 :][: LANES_TYPE.itemsize]
    memory[:] = tables.view(np.uint8)
    return memory.view(LANES_TYPE)


def new_table(packed: Packed) -> Array:
    tables = np.zeros(1, LANES_TYPE)
    table, rules, openings = tables[0], packed.books[0], packed.tables[hook_numbers.OPENING]
    cards = rules["cards"]
    kinds, values = rules["kind"][:cards], rules["value"][:, :cards]
    highest = np.where(values[1, None, :] > values[0, :, None], kinds[None, :], kinds[:, None])
    wars = WAR + cells(packed.tables[hook_numbers.FACE_DOWN], highest, 0)
    gains = [openings >> int(at) & int(GAIN_MASK) for at in (FIRST_GAIN, SECOND_GAIN)]
    battles = table["verdicts"][: LANES * LANES].reshape(LANES, LANES)[:cards, :cards]
    battles[:] = np.where(openings == 0, wars, (gains[1] > 0) + LEAVES * (sum(gains) == 1))
    for when in np.ndindex(2, 2):
        claiming = np.flatnonzero(cells(packed.tables[hook_numbers.CLAIMS], kinds, *when))
        table["claims"][when] = as_bits(claiming.tolist())
    table["playable"] = as_bits(range(LANES)) if rules["winnings"][0] == layout.WON else 0
    table["wars_alone"] = rules["asks"][hook_numbers.CLAIMS] or rules["limits_wars"]
    return tables
