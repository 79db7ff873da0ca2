"""Turning a rulebook into the memory that kernels play by, once for each variant.

The result is a `RulesRecord`, and the array `answers`, in which the rulebook's tables lie end to
end as numbers. A table has an axis for each *part* of its hook's question, such as `card` or
`depth`. An axis on which the answer does not depend has length 1 and a stride of 0, so a kernel can
pass every part without knowing which ones matter.

Packing also works out which shortcuts are safe, and derives the tables that they need, so that a
kernel only has to test a flag. Each shortcut lists what it allows, and is off for anything else. A
new hook therefore costs speed at worst, and never gives a wrong game.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs
import numpy as np

from warlab.engines.fast import hook_numbers
from warlab.engines.fast.codes import WINNINGS, code_of
from warlab.engines.fast.constants import AXES, FIRST, NO_LIMIT, SECOND, SMALL_DECK, TIE
from warlab.engines.fast.hook_numbers import (
    BATTLE,
    CLAIMS,
    FACE_DOWN,
    JOINS,
    LEAVES,
    LOWER_TIE,
    PICKUP,
    PLAY_HOOKS,
    SHORTAGE,
)
from warlab.engines.fast.jit.compiling import Array, Record
from warlab.engines.fast.jit.instructions import BLOCK
from warlab.engines.fast.state import layout
from warlab.engines.fast.state.rules_record import RULES_TYPE
from warlab.hookspecs import HOOKS
from warlab.rulebook.book import Rulebook
from warlab.rulebook.questions import SEATS
from warlab.rulebook.setup import Setup

_BLANK = np.zeros((1,) * AXES, np.int32)

# What `kernel.fast_path` can play: these hooks, reading these parts.
_FAST_PATH_HOOKS = {
    BATTLE: "card other seat other_seat depth",
    LOWER_TIE: "depth",
    FACE_DOWN: "card depth seat other_seat",
    JOINS: "is_leader seat",
    CLAIMS: "card face_up last_step seat",
    SHORTAGE: "cards_left cards_needed seat depth",
    PICKUP: "card seat winner position face_up",
    LEAVES: "card beaten_by seat other_seat",
}


@attrs.frozen(eq=False)
class Packed:
    """A variant as kernels read it."""

    rules_records: Array
    """An array of one `RulesRecord`, which is how a kernel is handed it."""
    answers: Array
    """Every table, end to end, and then the room for trees."""
    tables: dict[int, Array]
    """The same tables, by the number of their question, each in its own shape."""
    is_all_tables: bool
    """Whether the tables hold every answer, so that no tree is needed."""

    @property
    def rules(self) -> Any:
        """The `RulesRecord`, with its fields by name. A kernel sees any change to it."""
        return self.rules_records[0]

    @property
    def end_of_tables(self) -> int:
        return layout.FIRST_TABLE + sum(int(table.size) for table in self.tables.values())

    def table(self, question: int) -> Array:
        """Return the table of a question, or a single cell of 0 if it has none."""
        return self.tables.get(question, _BLANK)

    def uses_only(self, allowed: Mapping[int, str]) -> bool:
        """Whether a kernel that knows only the `allowed` tables can play any two of the seats.

        `allowed` lists, for each question, the parts that its answer may depend on, as words with
        spaces between. Every seat's pots must also go to the same kind of pile.
        """
        rules = self.rules
        if not self.is_all_tables or len(set(rules["winnings"][: rules["seats"]])) > 1:
            return False
        # Among more seats, one table must do for whichever two are left.
        barred = set(SEATS) if rules["seats"] > 2 else set()
        return all(
            question in allowed
            and _parts_read(question, table) <= set(allowed[question].split()) - barred
            for question, table in self.tables.items()
            if question < len(PLAY_HOOKS)
        )


def pack(rulebook: Rulebook, tree_cells: int, tracked: bool = False) -> Packed:
    """Pack a rulebook, with `tree_cells` of room for trees after its tables.

    If `tracked`, the kernels follow the course of each game.
    """
    rules_records = np.zeros(1, RULES_TYPE)
    rules, tables = rules_records[0], _tables(rulebook)
    packed = Packed(rules_records, np.zeros(0, np.int32), tables, rulebook.is_all_tables)
    _pack_cards(rules, rulebook.setup)
    _pack_rules(rules, rulebook, packed)
    kinds = np.array(rulebook.setup.kinds)
    if BATTLE in tables:
        _pack_strengths(rules, tables[BATTLE], kinds)
    rules["has_fast_path"], rules["tracked"] = packed.uses_only(_FAST_PATH_HOOKS), tracked
    if rules["has_fast_path"]:
        rules["single_war_cards"] = each = _single_war_cards(rules, packed)
        tables[hook_numbers.OPENING] = _openings(packed, kinds)
        tables[hook_numbers.WAR_ORDER] = _war_order(packed, kinds, each)

    offset = layout.FIRST_TABLE
    answers = np.zeros(packed.end_of_tables + tree_cells, np.int32)
    for number, table in tables.items():
        steps = np.cumprod([1, *table.shape[:0:-1]])[::-1]
        rules["has_table"][number], rules["offset"][number] = True, offset
        rules["stride"][number][: table.ndim] = steps * (np.array(table.shape) > 1)
        answers[offset : offset + table.size] = table.ravel()
        offset += table.size
    return attrs.evolve(packed, answers=answers)


def as_bits(cards: Iterable[int]) -> int:
    """Make a bit set of cards. Only a small deck is ever played from such sets."""
    return sum(1 << card for card in cards if card < SMALL_DECK)


def index_table(table: Array, *place: Any) -> Array:
    """Index a table as NumPy would, but with 0 for each axis of length 1 and each not given."""
    indices = zip([*place, *[0] * AXES], table.shape, strict=False)
    return np.asarray(table[tuple(index * (length > 1) for index, length in indices)])


def _parts_read(question: int, table: Array) -> set[str]:
    """Return the parts of a question that make a difference to some answer in its table."""
    return {
        part
        for axis, part in enumerate(HOOKS[PLAY_HOOKS[question]].parts)
        if table.shape[axis] > 1 and (table != table.take([0], axis)).any()
    }


def _tables(rulebook: Rulebook) -> dict[int, Array]:
    """Encode each table as an array, in which an axis that changes nothing has length 1."""

    def array(name: str, codes: Mapping[Any, int]) -> Array:
        hook, table = HOOKS[name], rulebook.tables[name]
        shape = table.shape + (1,) * (AXES - len(table.shape))
        found = np.array([codes[cell] for cell in table.cells], np.int32).reshape(shape)
        for axis, part in enumerate(hook.parts):
            first = found.take([0], axis)
            if part not in hook.always_read and (found == first).all():
                found = first
        return found

    tables = {}
    for number, name in enumerate(PLAY_HOOKS):
        if table := rulebook.tables.get(name):
            tables[number] = array(name, {cell: code_of(number, cell) for cell in set(table.cells)})
    if FACE_DOWN in tables:
        # For each face-down count, its place on the shortage table's axis of cards needed.
        places = {needed - 1: place for place, needed in enumerate(rulebook.stakes)}
        tables[hook_numbers.STAKE] = array("warlab_face_down", places)
    else:
        tables.pop(SHORTAGE, None)
    return tables


def _pack_cards(rules: Record, setup: Setup) -> None:
    """Fill in the record's deck and deal: who gets which cards, and their kinds and values."""
    cards = len(setup.cards)
    rules["seats"], rules["cards"], rules["pool_size"] = setup.seats, cards, len(setup.pool)
    rules["pool_set"], rules["pool"][: len(setup.pool)] = as_bits(setup.pool), setup.pool
    rules["promised"][: cards - len(setup.pool)] = [c for hand in setup.promised for c in hand]
    for seat, (size, promised) in enumerate(zip(setup.sizes, setup.promised, strict=True)):
        rules["size"][seat], rules["wanted"][seat] = size, size - len(promised)
        rules["promised_set"][seat] = as_bits(promised)
    rules["kind"][:cards] = setup.kinds
    every = [card for deck in setup.decks for card in deck]
    places = {value: place for place, value in enumerate(sorted({card.value for card in every}))}
    rules["value"][: setup.seats, :cards].flat = [places[card.value] for card in every]


def _pack_rules(rules: Record, rulebook: Rulebook, packed: Packed) -> None:
    """Fill in the record's limits, and the flags that say which questions need asking."""
    dispatcher, round_rules, seats = (
        rulebook.dispatcher,
        rulebook.round_rules,
        rulebook.setup.seats,
    )
    rules["likeness"][: rules["cards"]] = rulebook.likeness
    rules["round_rules_vary"] = round_rules is None
    rules["values_vary"] = dispatcher.varies("warlab_value")
    rules["round_limit"] = round_rules.round_limit if round_rules else NO_LIMIT
    rules["total_round_limit"] = round_rules.total_round_limit if round_rules else NO_LIMIT
    rules["wars_limit"] = round_rules.wars_limit if round_rules else NO_LIMIT
    rules["seats_out_limit"] = round_rules.seats_out_limit if round_rules else NO_LIMIT
    rules["limits_rounds"], rules["limits_wars"] = rulebook.limits_rounds, rulebook.limits_wars
    if round_rules:
        rules["winnings"][:seats] = [WINNINGS[each] for each in round_rules.winnings]
    judges = dispatcher.impls["warlab_battle"] + dispatcher.impls["warlab_strength"]
    rules["by_points"] = rulebook.has_several_up and not judges
    rules["live_rules"] = len(rulebook.live_rules)
    for rule in rulebook.live_rules:
        rules["stream_of_rule"][rule.number] = rule.stream
    rules["after_rounds"] = len(dispatcher.impls["warlab_after_round"])
    for number, name in enumerate(PLAY_HOOKS):
        rules["asks"][number] = rulebook.is_asked(HOOKS[name])
        rules["card_axes"][number] = len(HOOKS[name].laid_by)
    for number in (CLAIMS, LEAVES):
        never = number in packed.tables and not packed.tables[number].any()
        rules["asks"][number] = bool(dispatcher.impls[PLAY_HOOKS[number]]) and not never

    if hook_numbers.OPEN_CARDS in packed.tables:
        rules["open_cards"][:seats] = packed.tables[hook_numbers.OPEN_CARDS].ravel() + 1
    leaders_fight = JOINS in packed.tables and packed.tables[JOINS].ravel().tolist() == [0, 1]
    rules["asks"][JOINS] = not leaders_fight

    # SHUFFLED is the one negative code. The axis that is left is the winner's.
    rules["shuffles"][:seats] = (packed.table(PICKUP) < 0).any(axis=(0, 1, 3, 4, 5))
    in_order = (rules["winnings"] == layout.UNDER) & (rules["shuffles"] == 0)
    repeats = (packed.table(SHORTAGE) == layout.REDEAL_SAME).any()
    rules["can_repeat"] = repeats or SHORTAGE not in packed.tables
    can_cycle = in_order.any() or repeats or not rulebook.is_all_tables
    must_end = rules["total_round_limit"] != NO_LIMIT
    rules["first_snapshot"] = rules["cards"] if can_cycle and not must_end else NO_LIMIT


def _pack_strengths(rules: Record, battles: Array, kinds: Array) -> None:
    """Give each card a strength, and set `by_strength` if comparing those settles every battle."""
    if _parts_read(BATTLE, battles) - {"card", "other"}:
        return
    verdicts = index_table(battles, kinds[:, None], kinds[None, :]).copy()
    np.fill_diagonal(verdicts, TIE)
    wins = (verdicts == FIRST).sum(axis=1)
    first, second = wins[:, None], wins[None, :]
    expected = np.select([first > second, first < second], [FIRST, SECOND], TIE)
    rules["by_strength"], rules["strength"][: len(kinds)] = (verdicts == expected).all(), wins


def _openings(packed: Packed, kinds: Array) -> Array:
    """Build the OPENING table: the whole outcome of a two-seat round, for each pair of cards."""

    def at(number: int, *place: Any) -> Array:
        return index_table(packed.table(number), *place)

    cards = np.arange(len(kinds), dtype=np.int32)
    first, second = kinds[:, None], kinds[None, :]
    verdict = at(BATTLE, first, second, 0, 1, 0)
    winner = (verdict == SECOND).astype(np.int32)
    leaves: Array = np.where(
        winner, at(LEAVES, first, second, 0, 1), at(LEAVES, second, first, 1, 0)
    )
    keys = at(PICKUP, first, 0, winner, 0, 1), at(PICKUP, second, 1, winner, 0, 1)
    second_on_top = np.where(leaves, winner, keys[1] < keys[0])
    cell = (2 - leaves) << np.where(winner, int(layout.SECOND_GAIN), int(layout.FIRST_GAIN))
    cell |= np.where((keys[0] < 0) & (leaves == 0), int(layout.SHUFFLE), 0)
    cell |= np.where(second_on_top, cards[None, :], cards[:, None])
    cell |= np.where(second_on_top, cards[:, None], cards[None, :]) << int(layout.UNDER_CARD)
    return np.where(verdict == TIE, 0, cell)


def _single_war_cards(rules: Record, packed: Packed) -> int:
    """Return how many cards each of two seats lays in a round with exactly one tie.

    It is 0 if `kernel.single_war` cannot collect such rounds: where they differ from each other, or
    do more than move a small pot.
    """
    face_down = packed.table(FACE_DOWN)[:, 0]
    each = int(face_down.flat[0]) + 2
    plain = (
        2 * each <= min(BLOCK, rules["cards"])
        and (face_down == each - 2).all()
        and "depth" not in _parts_read(BATTLE, packed.table(BATTLE))
        and packed.table(JOINS)[1].all()
        and not (rules["asks"][LEAVES] or rules["asks"][CLAIMS] or rules["limits_wars"])
    )
    return each if plain else 0


def _war_order(packed: Packed, kinds: Array, each: int) -> Array:
    """Build the WAR_ORDER table: a unique sort key for each card of a single war's pot.

    Its axes are the winner, the place in the pot, and the card.
    """
    seats, positions = np.divmod(np.arange(2 * each), max(each, 1))
    winners, places, kinds = np.ix_(np.arange(2), np.arange(2 * each), kinds)
    face_up = np.isin(positions, (0, each - 1)).astype(int)
    place = kinds, seats[places], winners, positions[places], face_up[places]
    keys = index_table(packed.table(PICKUP), *place)
    order = np.argsort(keys.reshape(2, -1), kind="stable")
    return np.argsort(order).reshape(keys.shape).astype(np.int32)
