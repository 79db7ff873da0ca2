"""Laying cards in the pot, and collecting it.

A card in the pot is one number. From the lowest bit up it holds the card, its place in the pot,
its position, its seat, whether it is face up, and its depth. So sorting by seat, position and
place is sorting the low bits.
"""

from typing import Final

from numba import uint64

from warlab.engines.fast.bits import count_below
from warlab.engines.fast.chance import GAMMA, below
from warlab.engines.fast.compiling import Array, Record, Word, helper, inlined, merged, signed
from warlab.engines.fast.instructions import BLOCK, keep_apart, keep_scalar
from warlab.engines.fast.layout import PICKUP, SCORE, UNDER
from warlab.engines.fast.piles import reshuffle

_FIELD: Final = 2**12 - 1
_PLACE, _POSITION, _SEAT, _FACE_UP, _DEPTH = 12, 24, 36, 39, 40
_NEXT: Final = 1 << _PLACE | 1 << _POSITION


@inlined
def card_of(entry: int) -> int:
    return entry & _FIELD


@inlined
def seat_of(entry: int) -> int:
    return entry >> _SEAT & 7


@inlined
def face_up_of(entry: int) -> int:
    return entry >> _FACE_UP & 1


@inlined
def depth_of(entry: int) -> int:
    return entry >> _DEPTH


@inlined
def lay_face_down(game: Record, seat: int, count: int) -> None:
    """Move the next cards of a seat's pile to the pot."""
    head, start = game.head[seat], game.pot_size
    entry = game.depth << _DEPTH | seat << _SEAT | (game.laid[seat] + 1) << _POSITION
    entry |= start << _PLACE
    for laid in range(count):
        keep_scalar()
        game.pot[uint64(start + laid)] = entry | game.pile[seat, uint64(head + laid)]
        entry += _NEXT
    game.head[seat], game.pot_size = head + count, start + count
    game.laid[seat] += count


@inlined
def lay(book: Record, game: Record, seat: int, count: int) -> None:
    """Lay some cards, the last of them face up."""
    in_hand = game.mark[seat] - game.head[seat]
    if in_hand < count:
        lay_face_down(game, seat, in_hand)
        reshuffle(book, game, seat)
        count -= in_hand
    lay_face_down(game, seat, count)
    last = uint64(game.pot_size - 1)
    game.pot[last] = game.face_up[seat] = game.pot[last] | 1 << _FACE_UP


@inlined
def remove(game: Record, entry: int) -> None:
    kept = uint64(game.carried)
    for at in range(game.carried, game.pot_size):
        game.pot[kept] = game.pot[uint64(at)]
        kept += uint64(game.pot[kept] != entry)
    game.pot_size -= 1


@helper
def collect(book: Record, answers: Array, game: Record, winner: int) -> None:
    keep_apart()
    winner &= 7
    tail, size = game.tail[winner], game.pot_size
    if book.winnings == SCORE:
        game.score[winner] += size
    elif book.winnings == UNDER:
        if game.carried:
            _pick_up(book, answers, game, winner, 0, game.carried)
        _pick_up(book, answers, game, winner, game.carried, size - game.carried)
    else:
        for at in range(size):
            keep_scalar()
            game.pile[winner, uint64(tail + at)] = card_of(game.pot[at])
        game.tail[winner] = tail + size
    game.carried = 0


@merged
def _pick_up(
    book: Record, answers: Array, game: Record, winner: int, start: int, size: int
) -> None:
    """Put a part of the pot under the winner's hand."""
    pot, end = game.pot[uint64(start) :], game.pile[winner, uint64(game.tail[winner]) :]
    if book.shuffles[winner]:
        game.pot_stream = shuffle(pot, size, game.pot_stream, end)
        game.has_snapshot &= size < 2
    else:
        _sort(book, answers, game.order, pot, size, winner, end)
    game.mark[winner] = game.tail[winner] = game.tail[winner] + size


@inlined
def shuffle(pot: Array, size: int, stream: Word, cards: Array) -> Word:
    """Write the pot to `cards`, which may be the pot itself, in random order. Return the stream."""
    cards[0] = card_of(pot[0])
    for place in range(1, size):
        stream += GAMMA
        card, other = card_of(pot[place]), below(stream, place + 1)
        cards[place] = cards[other]
        cards[other] = card
    return stream


@merged
def _sort(
    book: Record, answers: Array, keys: Array, pot: Array, size: int, winner: int, cards: Array
) -> None:
    strides = book.stride[PICKUP]
    by_kind, by_seat = signed(strides[0]), signed(strides[1])
    by_position, by_face = signed(strides[3]), signed(strides[4])
    first_cell = book.offset[PICKUP] + winner * signed(strides[2]) - by_position
    for spare in range(BLOCK):
        keys[uint64(size + spare)] = 2**63 - 1
    for place in range(size):
        entry = pot[place]
        cell = first_cell + seat_of(entry) * by_seat + (entry >> _POSITION & _FIELD) * by_position
        if by_kind | by_face:
            cell += book.kind[card_of(entry)] * by_kind + face_up_of(entry) * by_face
        keys[place] = signed(answers[uint64(cell)]) << _FACE_UP | entry & (1 << _FACE_UP) - 1
    # Counting the smaller keys has no branch to mispredict, which beats sorting a small pot.
    for place in range(size):
        smaller = count_below(keys, 0, keys[place])
        for block in range(BLOCK, size, BLOCK):
            smaller += count_below(keys, block, keys[place])
        cards[uint64(smaller)] = card_of(keys[place])
