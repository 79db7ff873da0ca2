"""Laying cards in the pot."""

from numba import uint64

from warlab.engines.fast import entries
from warlab.engines.fast.asking import ask, ask_tree
from warlab.engines.fast.compiling import Array, Record, helper, inlined, signed
from warlab.engines.fast.instructions import keep_apart, keep_scalar, select
from warlab.engines.fast.layout import CHOOSE, FACE_UP, OPEN_CARDS, PLAY_SCORE
from warlab.engines.fast.piles import holds, in_hand, reshuffle, seat_count


@inlined
def turn_up_one_each(book: Record, game: Record) -> None:
    """The start of a round in which no seat has a choice or a second card."""
    size = game.pot_size
    for seat in range(seat_count(book, game)):
        face = 0
        if game.playing >> seat & 1:
            if game.head[seat] == game.mark[seat]:
                reshuffle(book, game, seat)
            head = game.head[seat]
            face = signed(game.pile[seat, uint64(head)]) | size << entries.PLACE
            face |= 1 << entries.POSITION | seat << entries.SEAT | 1 << entries.FACE_UP
            game.head[seat], game.pot[uint64(size)] = head + 1, face
            size += 1
        game.face[seat], game.laid[seat] = face, 1
    game.pot_size = size


@inlined
def face_up_cards(book: Record, answers: Array, game: Record) -> int:
    return ask(book, answers, game, FACE_UP, (game.depth,)) + 1 if book.asks[FACE_UP] else 1


@helper
def lay_stakes(book: Record, answers: Array, game: Record, seats: int, scored: bool) -> int:
    """Each of a set of seats lays its `face_down` and `face_up` cards. Return the most laid."""
    keep_apart()
    most = 0
    for seat in range(seat_count(book, game)):
        if seats >> seat & 1:
            down, up = game.face_down[seat], game.face_up[seat]
            game.play_start[seat], game.play_size[seat] = game.pot_size + down, up
            for laid in range(down + up):
                keep_scalar()
                if book.asks[CHOOSE]:
                    _choose(book, answers, game, seat, signed(laid >= down))
                elif game.head[seat] == game.mark[seat]:
                    reshuffle(book, game, seat)
                lay_top_card(game, seat, signed(laid >= down))
            game.face[seat] = entries.face_of(game.turned[seat], 0)
            most = max(most, down + up)
    for seat in range(seat_count(book, game) if scored else 0):
        if seats >> seat & 1:
            start = game.play_start[seat]
            at = uint64(
                ask_tree(book, answers, game, PLAY_SCORE, (game.play_size[seat], seat, start))
            )
            highest = game.pot[uint64(start + answers[at])]
            game.face[seat] = entries.face_of(highest, signed(answers[at + uint64(1)]))
    return most


@inlined
def lay_top_card(game: Record, seat: int, face_up: int) -> None:
    head, place, position = game.head[seat], game.pot_size, game.laid[seat] + 1
    entry = signed(game.pile[seat, uint64(head)]) | place << entries.PLACE
    entry |= position << entries.POSITION | seat << entries.SEAT
    entry |= face_up << entries.FACE_UP | game.depth << entries.DEPTH
    game.pot[uint64(place)] = entry
    game.head[seat], game.pot_size, game.laid[seat] = head + 1, place + 1, position
    if face_up:
        game.turned[seat] = entry


@inlined
def _choose(book: Record, answers: Array, game: Record, seat: int, face_up: int) -> None:
    """Bring the card that a seat chooses to the top of its hand."""
    count = min(ask(book, answers, game, OPEN_CARDS, (seat,)) + 1, holds(game, seat))
    if in_hand(game, seat) < count:
        reshuffle(book, game, seat)
    if count > 1:
        place = ask_tree(book, answers, game, CHOOSE, (count, seat, face_up, game.depth))
        hand = game.pile[seat, uint64(game.head[seat]) :]
        passed, hand[0] = signed(hand[0]), hand[uint64(place)]
        for at in range(1, count):
            keep_scalar()
            here = signed(hand[at])
            hand[at], passed = select(at <= place, passed, here), here
