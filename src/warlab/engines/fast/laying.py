"""Laying cards in the pot."""

from numba import uint64

from warlab.engines.fast import entries
from warlab.engines.fast.asking import MANY, ask, pose, walk
from warlab.engines.fast.compiling import Array, Record, helper, inlined, signed
from warlab.engines.fast.instructions import keep_apart, keep_scalar, select
from warlab.engines.fast.layout import NO_POINTS, look_up
from warlab.engines.fast.piles import has_seat, holds, in_hand, reshuffle, seat_count
from warlab.engines.fast.questions import CHOOSE, FACE_UP, OPEN_CARDS, PLAY_SCORE


@inlined
def turn_up_one_each(book: Record, answers: Array, game: Record) -> None:
    size, choices = game.pot_size, book.asks[CHOOSE]
    for seat in range(seat_count(book, game)):
        game.face[seat] = 0
    for seat in range(seat_count(book, game)):
        if has_seat(game, game.playing, seat):
            if choices:
                game.pot_size = size
                _choose(book, answers, game, seat, 1)
            elif game.head[seat] == game.mark[seat]:
                reshuffle(book, game, seat)
            head = game.head[seat]
            face = signed(game.pile[seat, uint64(head)]) | size << entries.PLACE
            face |= 1 << entries.POSITION | seat << entries.SEAT | 1 << entries.FACE_UP
            game.head[seat], game.pot[uint64(size)] = head + 1, face
            game.face[seat], game.laid[seat] = face, 1
            size += 1
    game.pot_size = size


@inlined
def face_up_cards(book: Record, answers: Array, game: Record) -> int:
    if not book.asks[FACE_UP]:
        return 1
    if book.tabled[FACE_UP]:
        return look_up(book, answers, FACE_UP, (game.depth,)) + 1
    return ask(book, answers, game, FACE_UP, (game.depth,)) + 1


@helper
def lay_stakes(book: Record, answers: Array, game: Record, seats: int, scored: bool) -> int:
    """Each of a set of seats lays its `face_down` and `face_up` cards. Return the most laid."""
    keep_apart()
    most = 0
    for seat in range(seat_count(book, game)):
        keep_scalar()
        if seats >> seat & 1:
            down, up = game.face_down[seat], game.face_up[seat]
            game.play_start[seat], game.play_size[seat] = game.pot_size + down, up
            if book.asks[CHOOSE]:
                _lay_chosen_cards(book, answers, game, seat, down, up)
            else:
                _lay_top_cards(book, game, seat, down, up)
            game.face[seat], game.points[seat] = entries.face_of(game.turned[seat], 0), NO_POINTS
            most = max(most, down + up)
    for seat in range(seat_count(book, game) if scored else 0):
        keep_scalar()
        if seats >> seat & 1:
            start = game.play_start[seat]
            pose(game, (game.play_size[seat], seat, start))
            said = uint64(walk(book, answers, game, PLAY_SCORE, min(game.play_size[seat], MANY)))
            highest = game.pot[uint64(start + answers[said])]
            game.face[seat] = entries.face_of(highest, signed(answers[said + uint64(1)]))
            game.points[seat] = answers[said + uint64(2)]
    return most


@inlined
def _next_entry(game: Record, seat: int) -> int:
    """With no card in it yet."""
    entry = game.pot_size << entries.PLACE | game.laid[seat] + 1 << entries.POSITION
    return signed(entry | seat << entries.SEAT | game.depth << entries.DEPTH)


@inlined
def lay_top_card(game: Record, seat: int, face_up: int) -> int:
    entry = _next_entry(game, seat) | face_up << entries.FACE_UP
    entry |= signed(game.pile[seat, uint64(game.head[seat])])
    game.pot[uint64(game.pot_size)] = entry
    game.head[seat] += 1
    game.pot_size += 1
    game.laid[seat] += 1
    return entry


@inlined
def _lay_top_cards(book: Record, game: Record, seat: int, down: int, up: int) -> None:
    blank, entry, size = _next_entry(game, seat), 0, game.pot_size
    head, mark = game.head[seat], game.mark[seat]
    for laid in range(down + up):
        keep_scalar()
        if head == mark:
            game.head[seat] = head
            reshuffle(book, game, seat)
            head, mark = 0, game.mark[seat]
        entry = (
            blank | signed(game.pile[seat, uint64(head)]) | signed(laid >= down) << entries.FACE_UP
        )
        game.pot[uint64(size + laid)] = entry
        blank, head = blank + (1 << entries.PLACE | 1 << entries.POSITION), head + 1
    game.head[seat], game.pot_size, game.turned[seat] = head, size + down + up, entry
    game.laid[seat] += down + up


@inlined
def _lay_chosen_cards(
    book: Record, answers: Array, game: Record, seat: int, down: int, up: int
) -> None:
    for laid in range(down + up):
        keep_scalar()
        _choose(book, answers, game, seat, signed(laid >= down))
        entry = lay_top_card(game, seat, signed(laid >= down))
        if laid >= down:
            game.turned[seat] = entry


@inlined
def _choose(book: Record, answers: Array, game: Record, seat: int, face_up: int) -> None:
    """Bring the card that a seat chooses to the top of its hand."""
    count = book.open_cards[seat] or ask(book, answers, game, OPEN_CARDS, (seat,)) + 1
    if in_hand(game, seat) < count:
        count = min(count, holds(game, seat))
        if in_hand(game, seat) < count:
            reshuffle(book, game, seat)
    if count > 1:
        pose(game, (count, seat, face_up, game.depth))
        place = walk(book, answers, game, CHOOSE, 2 * min(count, MANY) + face_up)
        _bring_to_top(game, seat, place, count)


@inlined
def _bring_to_top(game: Record, seat: int, place: int, among: int) -> None:
    """With no branch on `place`, which no branch predictor could learn."""
    head = game.head[seat]
    passed = signed(game.pile[seat, uint64(head)])
    game.pile[seat, uint64(head)] = game.pile[seat, uint64(head + place)]
    for at in range(1, among):
        keep_scalar()
        here = signed(game.pile[seat, uint64(head + at)])
        game.pile[seat, uint64(head + at)], passed = select(at <= place, passed, here), here
