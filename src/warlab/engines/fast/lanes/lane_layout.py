"""The vector kernel's memory, and which variants it can play.

`FastEngine` asks `fits`, makes one record of the variant's rules with `new_record`, and gives each
batch a `working_copy` of that.
"""

from typing import Annotated, Final

import numpy as np

from warlab.engines.fast import hook_numbers
from warlab.engines.fast.constants import ROW_NAMES, ROWS, SMALL_DECK
from warlab.engines.fast.jit.compiling import Array
from warlab.engines.fast.jit.instructions import BLOCK
from warlab.engines.fast.jit.records import ArrayView, Word, declared_fields, record_type
from warlab.engines.fast.packing import Packed, as_bits, index_table
from warlab.engines.fast.state import layout
from warlab.engines.fast.state.course import COURSE_FIELDS
from warlab.engines.fast.state.layout import ACTION, FIRST_GAIN, GAIN_MASK, SECOND_GAIN

LANES: Final = 64

# A cell of `verdicts` is the winning seat, 0 or 1, or else this plus the cards to lay face down.
WAR: Final = 2
# Added to a cell whose losing card leaves the game.
LEAVES: Final = 1 << 14
# A lane's counts are added to its totals after this many rounds, before they can overflow: a seat
# lays at most 32 cards in a round.
MOST_ROUNDS_UNSYNCED: Final = 1000

_BitsPerSeat = Annotated[ArrayView, "u8", 2, LANES]
_ShortPerLane = Annotated[ArrayView, "i2", LANES]


class LanesRecord:
    """The state of 64 games, with a lane as the last index of each array, and their rules."""

    # A row for each field of `Totals`, under its own name and all together as `totals`.
    totals: ArrayView
    end: ArrayView
    rounds: ArrayView
    battles: ArrayView
    cards_laid: ArrayView
    replays: ArrayView
    first_out: ArrayView
    double_wars: ArrayView
    triple_wars: ArrayView
    # The same in 16 bits, for what steps have counted since the lane last played alone.
    new_totals: ArrayView
    new_rounds: ArrayView
    new_wars: ArrayView
    new_battles: ArrayView
    new_cards_laid: ArrayView
    new_double_wars: ArrayView
    new_triple_wars: ArrayView

    # By seat and lane. A pile is a bit set of cards.
    hand: _BitsPerSeat
    won: _BitsPerSeat
    stream: _BitsPerSeat
    choice: _BitsPerSeat
    """This step's random draw, and then the selector for the card that it picks."""
    shown: _BitsPerSeat
    """The card laid last, as a set of one."""
    wars_won: Annotated[ArrayView, "i8", 2, LANES]
    """Kept only if `wars_alone`."""
    held: Annotated[ArrayView, "i2", 2, LANES]
    """How many cards the seat can still play."""
    choices: Annotated[ArrayView, "u2", 2, LANES]
    """Among how many cards its next one is picked."""

    # By lane.
    pot: Annotated[ArrayView, "u8", LANES]
    key: Annotated[ArrayView, "u8", LANES]
    index: Annotated[ArrayView, "i8", LANES]
    """The column of the results that its game fills."""
    limit_round: Annotated[ArrayView, "i8", LANES]
    course: Annotated[ArrayView, "i8", COURSE_FIELDS, LANES]
    battle: _ShortPerLane
    """The cell of `verdicts` for this step."""
    face_down: _ShortPerLane
    """How many cards each seat has still to lay before the next battle."""
    pot_size: _ShortPerLane
    depth: _ShortPerLane
    pause: _ShortPerLane
    """The value of `new_rounds` at which the lane must next play alone."""
    spare: _ShortPerLane
    """Below 1 if the lane must play alone before the next step."""

    # For the lane that is playing alone: each seat's laid cards that would claim the pot, if the
    # war ended in this step, or in a later one.
    claiming_now: Annotated[ArrayView, "u8", 2]
    claiming_later: Annotated[ArrayView, "u8", 2]
    draws: Annotated[ArrayView, "u8", LANES + BLOCK]
    max_rounds: int

    # The rules.
    verdicts: Annotated[ArrayView, "u2", (LANES + 1) * LANES + 1]
    """By the two cards. An idle lane has no cards, and so reads one past the end of each axis."""
    claims: Annotated[ArrayView, "u8", 2, 2]
    """The set of cards that claim a pot, by whether they are face up and in the last step."""
    playable: Word
    """A mask for the won piles: every bit, or none if they are score piles."""
    wars_alone: int
    """Whether every war is played alone, because a rule looks at who wins it, or with what."""


LANES_TYPE: Final = record_type(
    [
        *((name, "i8", (LANES,)) for name in ROW_NAMES),
        *((f"new_{name}", "i2", (LANES,)) for name in ROW_NAMES),
        *declared_fields(LanesRecord),
    ],
    {
        "totals": (ROW_NAMES[0], "i8", (ROWS, LANES)),
        "new_totals": (f"new_{ROW_NAMES[0]}", "i2", (ROWS, LANES)),
    },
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
_ACTIONS = [
    layout.BORROW,
    layout.LOSE,
    layout.TIE_GAME,
    layout.REDEAL,
    layout.LAY,
    layout.LAY_MATCHED,
]


def fits(packed: Packed) -> bool:
    """Whether the vector kernel can play this variant."""
    rules, actions = packed.rules, packed.table(hook_numbers.SHORTAGE) & ACTION
    return bool(
        rules["seats"] == 2
        and packed.uses_only(_HOOKS)
        and rules["winnings"][0] in (layout.WON, layout.SCORE)
        # A step keeps no count of a score pile.
        and not (rules["tracked"] and rules["winnings"][0] == layout.SCORE)
        and rules["cards"] <= SMALL_DECK
        and packed.table(hook_numbers.JOINS)[1].all()
        # Only an empty seat may stand: others could carry a pot over to the next round.
        and np.isin(actions[0], [*_ACTIONS, layout.STAND]).all()
        and np.isin(actions[1:], _ACTIONS).all()
    )


def working_copy(records: Array) -> Array:
    """Copy the memory from `new_record` for one batch, aligned for the widest vectors."""
    memory = np.empty(LANES_TYPE.itemsize + 64, np.uint8)
    memory = memory[-memory.ctypes.data % 64 :][: LANES_TYPE.itemsize]
    memory[:] = records.view(np.uint8)
    return memory.view(LANES_TYPE)


def new_record(packed: Packed) -> Array:
    """Make an array of one `LanesRecord`, with a variant's rules and no games."""
    records = np.zeros(1, LANES_TYPE)
    lanes, rules, openings = records[0], packed.rules, packed.tables[hook_numbers.OPENING]
    cards = rules["cards"]
    kinds, values = rules["kind"][:cards], rules["value"][:, :cards]
    highest = np.where(values[1, None, :] > values[0, :, None], kinds[None, :], kinds[:, None])
    wars = WAR + index_table(packed.tables[hook_numbers.FACE_DOWN], highest, 0)
    gains = [openings >> int(at) & int(GAIN_MASK) for at in (FIRST_GAIN, SECOND_GAIN)]
    battles = lanes["verdicts"][: LANES * LANES].reshape(LANES, LANES)[:cards, :cards]
    battles[:] = np.where(openings == 0, wars, (gains[1] > 0) + LEAVES * (sum(gains) == 1))
    for when in np.ndindex(2, 2):
        claiming = np.flatnonzero(index_table(packed.tables[hook_numbers.CLAIMS], kinds, *when))
        lanes["claims"][when] = as_bits(claiming.tolist())
    lanes["playable"] = as_bits(range(LANES)) if rules["winnings"][0] == layout.WON else 0
    lanes["wars_alone"] = rules["asks"][hook_numbers.CLAIMS] or rules["limits_wars"]
    return records
