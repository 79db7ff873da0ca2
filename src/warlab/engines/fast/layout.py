"""A rulebook and a game as flat memory.

Kernels index without checks, so every size here is one that the rulebook has already enforced.
"""

from collections.abc import Iterable
from typing import Any, Final

import attrs
import numpy as np

from warlab.engines.fast.compiling import Array, Record, inlined, signed
from warlab.engines.fast.constants import MAX_CARDS, MAX_SEATS, NO_LIMIT, SECOND, SMALL_DECK, TIE
from warlab.engines.fast.instructions import BLOCK
from warlab.game.answers import (
    SHUFFLED,
    Draw,
    Lay,
    Lose,
    Redeal,
    ScorePile,
    Stand,
    UnderHand,
    WonPile,
)
from warlab.rulebook.book import Rulebook

# A seat's cards creep along its pile as they are played and won, and are moved back to the start
# once SLACK places before them are empty. Between two checks they creep by at most SLACK and one
# deck, and they span at most another deck.
SLACK: Final = 256
_PILE: Final = 2 * SLACK + 2 * MAX_CARDS + 96

WON, UNDER, SCORE = range(3)
BATTLE, FACE_DOWN, STAKE, JOINS, CLAIMS, LEAVES, SHORTAGE, PICKUP, OPENING, WAR_ORDER = range(10)

# A SHORTAGE cell has the action in its low bits, and above them how many cards go face down.
LOSE, TIE_GAME, REDEAL, REDEAL_SAME, STAND, LAY, LAY_MATCHED = range(7)
ACTION_BITS: Final = 3
ACTION: Final = 2**ACTION_BITS - 1

# An OPENING cell sums up a two-seat round that starts with these two cards. It is 0 for a tie.
# Otherwise each half has a card, the top one lowest, so that a pile takes both in one store. The
# bits between say how many cards each seat gains, and whether they are shuffled.
UNDER_CARD, FIRST_GAIN, SECOND_GAIN, GAIN_MASK, SHUFFLE = map(np.uint64, (16, 12, 28, 3, 1 << 15))
BOTH_CARDS: Final = np.uint64((MAX_CARDS - 1) * (1 + 2**16))

BOOK = np.dtype(
    [
        *((name, "i8") for name in ("seats", "cards", "pool_size", "winnings")),
        *((name, "i8") for name in ("round_limit", "wars_limit", "first_snapshot", "plain_war")),
        *((name, "?") for name in ("cards_can_leave", "pots_can_be_claimed", "can_repeat")),
        ("shuffles", "u1", MAX_SEATS),
        ("size", "i8", MAX_SEATS),
        ("wanted", "i8", MAX_SEATS),
        ("offset", "u4", WAR_ORDER + 1),
        ("stride", "u4", (WAR_ORDER + 1, 5)),
        # The cards to deal at random and those promised: as sets for a small deck, and as lists.
        ("pool_set", "u8"),
        ("promised_set", "u8", MAX_SEATS),
        *((name, "u2", MAX_CARDS) for name in ("pool", "promised", "kind", "likeness", "value")),
    ],
    align=True,
)


def game_type(seats: int) -> np.dtype[Any]:
    """Two seats get a type of their own, which compiles to a kernel with no loops over seats."""
    room = 2 if seats == 2 else MAX_SEATS
    counters = ("rounds", "wars", "battles", "cards_laid", "replays", "first_out", "period")
    return np.dtype(
        [
            *((name, "u8") for name in ("key", "pot_stream")),
            *(
                (name, "i8")
                for name in (*counters, "double_wars", "triple_wars", "attempt_start", "depth")
            ),
            # Sets of seats, as bits: still in the game, in this battle, and in this war.
            *((name, "i8") for name in ("playing", "showing", "fought")),
            # The pot's first `carried` cards are those of earlier rounds.
            *((name, "i8") for name in ("pot_size", "carried")),
            *((name, "i8") for name in ("snapshot_round", "next_snapshot", "signature")),
            *((name, "i8") for name in ("snapshot_age", "second_top")),
            ("has_snapshot", "?"),
            ("stream", "u8", room),
            # A seat's hand runs from head to mark in its pile, and its won pile from there to tail.
            *((name, "i8", room) for name in ("head", "mark", "tail", "score", "wars_won")),
            *((name, "i8", room) for name in ("laid", "action", "face_up")),
            ("snapshot_counts", "i8", (room, 3)),
            ("pile", "u2", (room, _PILE)),
            *((name, "i2", BLOCK) for name in ("war_cards", "war_keys")),
            ("draws", "u8", MAX_CARDS + 56),
            *((name, "i8", MAX_CARDS + 40) for name in ("pot", "order")),
            *((name, "u2", MAX_CARDS) for name in ("pool", "chosen", "snapshot", "first_deal")),
        ],
        align=True,
    )


@inlined
def look_up(
    book: Record, answers: Array, table: int, a: int, b: int, c: int, d: int, e: int
) -> int:
    """One answer. Seats count from 0, and so does every other axis."""
    s = book.stride[table]
    cell = signed(a) * s[0] + signed(b) * s[1] + signed(c) * s[2]
    cell += signed(d) * s[3] + signed(e) * s[4]
    return signed(answers[np.uint64(book.offset[table] + cell)])


@attrs.frozen(eq=False)
class Packed:
    books: Array
    """An array of one BOOK."""
    answers: Array
    """Every table, end to end."""
    tables: dict[int, Array]


def pack(rulebook: Rulebook) -> Packed:
    setup, terms = rulebook.setup, rulebook.terms
    assert terms is not None
    books = np.zeros(1, BOOK)
    book, cards = books[0], len(setup.cards)
    book["seats"], book["cards"], book["pool_size"] = setup.seats, cards, len(setup.pool)
    book["pool_set"], book["pool"][: len(setup.pool)] = as_bits(setup.pool), setup.pool
    book["promised"][: cards - len(setup.pool)] = [c for hand in setup.promised for c in hand]
    for seat, (size, promised) in enumerate(zip(setup.sizes, setup.promised, strict=True)):
        book["size"][seat], book["wanted"][seat] = size, size - len(promised)
        book["promised_set"][seat] = as_bits(promised)
    values = {value: place for place, value in enumerate(sorted({c.value for c in setup.cards}))}
    book["kind"][:cards], book["likeness"][:cards] = setup.kinds, rulebook.likeness
    book["value"][:cards] = [values[card.value] for card in setup.cards]
    book["winnings"] = {WonPile: WON, UnderHand: UNDER, ScorePile: SCORE}[type(terms.winnings)]
    book["round_limit"], book["wars_limit"] = terms.round_limit, terms.wars_limit

    tables = _tables(rulebook)
    book["cards_can_leave"], book["pots_can_be_claimed"] = (
        tables[LEAVES].any(),
        tables[CLAIMS].any(),
    )
    shuffles = (tables[PICKUP] < 0).any(axis=(0, 1, 3, 4))
    book["shuffles"][: len(shuffles)] = shuffles
    in_order = book["winnings"] == UNDER and not shuffles.all()
    book["can_repeat"] = (tables[SHORTAGE] == REDEAL_SAME).any()
    book["first_snapshot"] = cards if in_order or book["can_repeat"] else NO_LIMIT
    tables[OPENING] = _openings(tables, np.array(setup.kinds))
    book["plain_war"] = each = _plain_war(book, tables)
    tables[WAR_ORDER] = _war_order(tables, np.array(setup.kinds), each)

    offset = 0
    for number, table in tables.items():
        steps = np.cumprod([1, *table.shape[:0:-1]])[::-1]
        book["offset"][number] = offset
        book["stride"][number][: table.ndim] = steps * (np.array(table.shape) > 1)
        offset += table.size
    answers = np.concatenate([table.ravel() for table in tables.values()], dtype=np.int32)
    return Packed(books, answers, tables)


def as_bits(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards if card < SMALL_DECK)


def _tables(rulebook: Rulebook) -> dict[int, Array]:
    def array(hook: str, encode: Any = int, axes: int = 5) -> Array:
        if hook not in rulebook.tables:
            return np.zeros((1,) * axes, np.int32)
        table = rulebook.tables[hook]
        codes = {cell: 0 if cell is None else encode(cell) for cell in set(table.cells)}
        return np.array([codes[cell] for cell in table.cells], np.int32).reshape(table.shape)

    stakes = {needed - 1: place for place, needed in enumerate(rulebook.stakes)}
    return {
        BATTLE: array("warlab_battle"),
        # Any stake above the deck's size plays alike, and this one fits its cell.
        FACE_DOWN: array("warlab_face_down", lambda cards: min(cards, MAX_CARDS)),
        STAKE: array("warlab_face_down", stakes.__getitem__),
        JOINS: array("warlab_joins_war"),
        CLAIMS: array("warlab_claims_pot"),
        LEAVES: array("warlab_leaves_game", axes=2),
        SHORTAGE: array("warlab_out_of_cards", _action, axes=4),
        PICKUP: array("warlab_pickup_key", lambda key: -1 if key is SHUFFLED else key),
    }


def _action(action: object) -> int:
    if isinstance(action, Lay):
        return (LAY_MATCHED if action.others_match else LAY) | int(action.face_down) << ACTION_BITS
    if isinstance(action, Redeal):
        return REDEAL_SAME if action.same else REDEAL
    return {Lose: LOSE, Draw: TIE_GAME, Stand: STAND}[type(action)]


def cells(table: Array, *place: Any) -> Array:
    """Index a table whose unread axes have length 1."""
    return table[tuple(i * (n > 1) for i, n in zip(place, table.shape, strict=True))]


def _openings(tables: dict[int, Array], kinds: Array) -> Array:
    def at(number: int, *place: Any) -> Array:
        return cells(tables[number], *place)

    cards = np.arange(len(kinds), dtype=np.int32)
    first, second = kinds[:, None], kinds[None, :]
    verdict = at(BATTLE, first, second, 0, 1, 0)
    winner = (verdict == SECOND).astype(np.int32)
    leaves: Array = np.where(winner, at(LEAVES, first, second), at(LEAVES, second, first))
    keys = at(PICKUP, first, 0, winner, 0, 1), at(PICKUP, second, 1, winner, 0, 1)
    second_on_top = np.where(leaves, winner, keys[1] < keys[0])
    cell = (2 - leaves) << np.where(winner, int(SECOND_GAIN), int(FIRST_GAIN))
    cell |= int(SHUFFLE) * ((keys[0] < 0) & (leaves == 0))
    cell |= np.where(second_on_top, cards[None, :], cards[:, None])
    cell |= np.where(second_on_top, cards[:, None], cards[None, :]) << int(UNDER_CARD)
    return np.where(verdict == TIE, 0, cell)


def _plain_war(book: Record, tables: dict[int, Array]) -> int:
    """How many cards each of two seats lays in a round with one tie, if that is all there is to it.

    It is 0 where such rounds differ from each other, or do more than move a small pot.
    """
    face_down = tables[FACE_DOWN][:, 0]
    each = int(face_down.flat[0]) + 2
    plain = (
        book["seats"] == 2
        and 2 * each <= min(BLOCK, book["cards"])
        and (face_down == each - 2).all()
        and tables[BATTLE].shape[4] == 1
        and tables[JOINS][1]
        and not (book["cards_can_leave"] or book["pots_can_be_claimed"])
        and book["wars_limit"] == NO_LIMIT
    )
    return each if plain else 0


def _war_order(tables: dict[int, Array], kinds: Array, each: int) -> Array:
    """For each winner, place in a plain war's pot and card: a pickup key that no other has."""
    seats, positions = np.divmod(np.arange(2 * each), max(each, 1))
    winners, places, kinds = np.ix_(range(2), range(2 * each), kinds)
    face_up = np.isin(positions, (0, each - 1)).astype(int)
    keys = cells(tables[PICKUP], kinds, seats[places], winners, positions[places], face_up[places])
    order = np.argsort(keys.reshape(2, -1), kind="stable")
    return np.argsort(order).reshape(keys.shape).astype(np.int32)
