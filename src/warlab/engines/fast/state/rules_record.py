"""A variant's rules as a kernel reads them: one record, and the tables that it points into.

`packing` fills the record before play. Kernels index without checks, so every size here is a limit
that the rulebook has already enforced.
"""

from typing import Annotated, Final

from warlab.engines.fast.constants import AXES, MAX_CARDS, MAX_RULES, MAX_SEATS
from warlab.engines.fast.hook_numbers import TABLES
from warlab.engines.fast.jit.compiling import inlined, signed
from warlab.engines.fast.jit.records import ArrayView, Word, declared_fields, record_type
from warlab.engines.fast.state.traits import READINGS


class RulesRecord:
    """All that a kernel knows of a variant, apart from the tables and trees in `answers`."""

    seats: int
    cards: int
    pool_size: int
    """How many cards are dealt at random, and not promised to a seat."""
    first_snapshot: int
    """The round from which to look for a cycle, or NO_LIMIT if there can be none."""
    single_war_cards: int
    """What each seat lays in a round that `kernel.single_war` can collect, or 0 if it never can."""

    # A round's limits and winnings. If `round_rules_vary`, the kernel rewrites them in each round.
    round_limit: int
    total_round_limit: int
    wars_limit: int
    seats_out_limit: int
    winnings: Annotated[ArrayView, "u1", MAX_SEATS]
    """Where each seat's pots go: WON, UNDER or SCORE. If one seat's is SCORE, so is every one's."""
    round_rules_vary: bool

    shuffles: Annotated[ArrayView, "u1", MAX_SEATS]
    """Whether a seat shuffles each pot that goes under its hand."""
    limits_rounds: bool
    limits_wars: bool
    has_fast_path: bool
    values_vary: bool
    """Whether a live rule sets the values of cards, so that `value` cannot be used."""
    can_repeat: bool
    """Whether a game may go back to its first deal, which must then be kept."""
    tracked: bool
    """Whether to track the course of each game."""
    by_strength: bool
    """Whether every battle goes to the card of greatest `strength`."""
    by_points: bool
    """Whether every battle goes to the play with the highest score."""

    # By the number of a question, from `hook_numbers`.
    asks: Annotated[ArrayView, "u1", TABLES]
    """Whether it needs asking at all."""
    has_table: Annotated[ArrayView, "u1", TABLES]
    card_axes: Annotated[ArrayView, "u1", TABLES]
    """How many of its first parts are cards."""
    offset: Annotated[ArrayView, "u4", TABLES]
    """Where its table starts in `answers`."""
    stride: Annotated[ArrayView, "u4", TABLES, AXES]
    """The step along each axis of its table. It is 0 for a part that no rule reads."""

    live_rules: int
    after_rounds: int
    """How many rules answer `warlab_after_round`."""
    python: int
    """The address of the function to call for an answer that no tree has."""
    stream_of_rule: Annotated[ArrayView, "i8", MAX_RULES]

    # By seat.
    size: Annotated[ArrayView, "i8", MAX_SEATS]
    """How many cards it is dealt."""
    wanted: Annotated[ArrayView, "i8", MAX_SEATS]
    """How many of those come from the pool."""
    open_cards: Annotated[ArrayView, "i8", MAX_SEATS]
    """Among how many cards it chooses, or 0 if that must be asked each time."""

    # The cards to deal at random, and those promised: as bit sets for a small deck, and as lists.
    pool_set: Word
    promised_set: Annotated[ArrayView, "u8", MAX_SEATS]
    pool: Annotated[ArrayView, "u2", MAX_CARDS]
    promised: Annotated[ArrayView, "u2", MAX_CARDS]

    # By card.
    kind: Annotated[ArrayView, "u2", MAX_CARDS]
    """Equal for copies of one card. It is the index on a table's axis of cards."""
    likeness: Annotated[ArrayView, "u2", MAX_CARDS]
    """Equal for cards that no rule tells apart."""
    strength: Annotated[ArrayView, "u2", MAX_CARDS]
    value: Annotated[ArrayView, "u2", MAX_SEATS, MAX_CARDS]
    """By seat and card. It keeps only the order of the values."""
    terms: Annotated[ArrayView, "u2", READINGS, MAX_SEATS, MAX_CARDS, 4]
    """What a card adds to the number that a tree's node reads: see `traits`.

    The last axis has room for four places, which is quicker to index than three.
    """


RULES_TYPE: Final = record_type([*declared_fields(RulesRecord)], {})


@inlined
def look_up(rules: RulesRecord, answers: ArrayView, table: int, place: tuple[int, ...]) -> int:
    """Read one answer from a table. Every axis counts from 0, including those of seats."""
    cell = signed(rules.offset[table])
    for axis in range(len(place)):
        cell += place[axis] * signed(rules.stride[table, axis])
    return signed(answers[cell])
