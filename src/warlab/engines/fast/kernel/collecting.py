"""Giving a pot, or any other cards, to a seat in the general kernel.

Only a pot that goes under the hand has an order to work out: a won pile is shuffled before it is
played, and a score pile is never played. That order is by `warlab_pickup_key`, from its table or
else by asking about each card.
"""

from warlab.engines.fast.constants import BY_POT, FIRST, TIE
from warlab.engines.fast.hook_numbers import COMPARE, PICKUP, VALUE
from warlab.engines.fast.jit.compiling import helper, inlined, signed
from warlab.engines.fast.jit.instructions import BLOCK, keep_scalar, never_inline
from warlab.engines.fast.jit.records import ArrayView, Word
from warlab.engines.fast.jit.views import slice_from
from warlab.engines.fast.kernel.asking import ask
from warlab.engines.fast.state import entries
from warlab.engines.fast.state.bits import count_below
from warlab.engines.fast.state.entries import card_of, depth_of, face_up_of, position_of, seat_of
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.layout import SCORE, UNDER, WON
from warlab.engines.fast.state.piles import draw_ahead, note_chance
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.streams import scaled

# The bits of an entry by which equal keys go: its seat, position and place.
_TIE_BREAK = (1 << entries.FACE_UP) - 1


@inlined
def collect(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, winner: int, pot: ArrayView, size: int
) -> None:
    """Give the first `size` entries of `pot` to the winner.

    The first `game.carried` of them are from earlier rounds, and are picked up as a pot of their
    own.
    """
    winner &= 7
    carried, game.carried, game.winner = game.carried, 0, winner + 1
    if rules.winnings[winner] == WON:
        tail = game.tail[winner]
        for at in range(size):
            keep_scalar()
            game.pile[winner, tail + at] = card_of(pot[at])
        game.tail[winner] = tail + size
        return
    if carried:
        _pick_up(rules, answers, game, winner, pot, carried)
    _pick_up(rules, answers, game, winner, slice_from(pot, carried), size - carried)


@inlined
def extend_winnings(rules: RulesRecord, game: GameRecord, seat: int, count: int) -> ArrayView:
    """Lengthen the pile that a seat's winnings go to. Return the new places, to be filled."""
    if rules.winnings[seat] == SCORE:
        game.score[seat] += count
        return slice_from(game.score_pile[seat], game.score[seat] - count)
    if rules.winnings[seat] == UNDER:
        return open_gap_in_hand(game, seat, game.mark[seat], count)
    game.tail[seat] += count
    return slice_from(game.pile[seat], game.tail[seat] - count)


@inlined
def open_gap_in_hand(game: GameRecord, seat: int, place: int, count: int) -> ArrayView:
    """Make `count` new places in a seat's hand, at this place of its pile. Return them."""
    end = game.tail[seat]
    while end > place:
        keep_scalar()
        end -= 1
        game.pile[seat, end + count] = game.pile[seat, end]
    game.mark[seat] += count
    game.tail[seat] += count
    return slice_from(game.pile[seat], place)


@helper
def _pick_up(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, winner: int, pot: ArrayView, size: int
) -> None:
    """Put a pot on the winner's score pile, or under its hand in the order that the rules give."""
    never_inline()
    shuffles, asks = rules.shuffles[winner] != 0, not rules.has_table[PICKUP]
    if asks and rules.winnings[winner] == UNDER:
        shuffles = _ask_for_order(rules, answers, game, winner, pot, size)
    cards = extend_winnings(rules, game, winner, size)
    if rules.winnings[winner] == SCORE:
        for at in range(size):
            keep_scalar()
            cards[at] = card_of(pot[at])
    elif shuffles:
        game.pot_stream = shuffle(game, pot, size, game.pot_stream, cards)
        if size > 1:
            note_chance(game, BY_POT)
    elif asks:
        for at in range(size):
            keep_scalar()
            cards[at] = card_of(game.order[at])
    else:
        _sort_by_table(rules, answers, game.order, pot, size, winner, cards)


@inlined
def shuffle(game: GameRecord, pot: ArrayView, size: int, stream: Word, cards: ArrayView) -> Word:
    """Write the pot to `cards`, which may be the pot itself, in random order. Return the stream."""
    stream = draw_ahead(game.draws, stream, size - 1)
    cards[0] = card_of(pot[0])
    for place in range(1, size):
        keep_scalar()
        card, other = card_of(pot[place]), scaled(game.draws[place - 1], place + 1)
        cards[place] = cards[other]
        cards[other] = card
    return stream


@inlined
def _sort_by_table(
    rules: RulesRecord,
    answers: ArrayView,
    keys: ArrayView,
    pot: ArrayView,
    size: int,
    winner: int,
    cards: ArrayView,
) -> None:
    """Write the pot to `cards` in the order of the pickup table. `keys` is working space."""
    strides = rules.stride[PICKUP]
    by_kind, by_seat, by_position = signed(strides[0]), signed(strides[1]), signed(strides[3])
    by_face, by_depth = signed(strides[4]), signed(strides[5])
    first_cell = rules.offset[PICKUP] + winner * signed(strides[2]) - by_position
    for place in range(size):
        keep_scalar()
        entry = pot[place]
        cell = first_cell + seat_of(entry) * by_seat + position_of(entry) * by_position
        cell += rules.kind[card_of(entry)] * by_kind + face_up_of(entry) * by_face
        cell += depth_of(entry) * by_depth
        keys[place] = signed(answers[cell]) << entries.FACE_UP | entry & _TIE_BREAK
    # Counting the smaller keys has no branch to mispredict, which beats sorting a small pot.
    if size <= 4:
        # Padding so few keys for `count_below` makes some games take a quarter longer.
        for place in range(size):
            smaller = 0
            for other in range(size):
                keep_scalar()
                smaller += keys[other] < keys[place]
            cards[smaller] = card_of(keys[place])
        return
    for spare in range(BLOCK):
        keys[size + spare] = 2**63 - 1
    for place in range(size):
        smaller = count_below(keys, 0, keys[place])
        for block in range(BLOCK, size, BLOCK):
            smaller += count_below(keys, block, keys[place])
        cards[smaller] = card_of(keys[place])


@helper
def _ask_for_order(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, winner: int, pot: ArrayView, size: int
) -> bool:
    """Sort the pot into `game.order` by asking for each card's key, or return true to shuffle it.

    An answer is twice a key's number. For SHUFFLED it is odd, and differs from rule to rule. A pot
    that is only partly to be shuffled halts the game, so that Python can report the rule's error.
    """
    never_inline()
    order, keys = game.order, game.keys
    for at in range(size):
        keep_scalar()
        order[at] = entries.face_of(pot[at], 0)
        if rules.values_vary:
            value = ask(rules, answers, game, VALUE, (order[at], seat_of(pot[at])))
            order[at] = entries.face_of(pot[at], value)
    for at in range(size):
        entry = pot[at]
        where = position_of(entry) - 1, face_up_of(entry), depth_of(entry)
        parts = order[at], seat_of(entry), winner, where[0], where[1], where[2]
        keys[at] = ask(rules, answers, game, PICKUP, parts)
        if (keys[at] | keys[0]) & 1 and keys[at] != keys[0]:
            game.halted = 1
    if keys[0] & 1:
        return True
    for at in range(1, size):
        key, face, to = keys[at], order[at], at
        while to:
            verdict = TIE
            if key != keys[to - 1]:
                verdict = ask(rules, answers, game, COMPARE, (keys[to - 1] >> 1, key >> 1))
            is_earlier = face & _TIE_BREAK < order[to - 1] & _TIE_BREAK
            if not (is_earlier if verdict == TIE else verdict == FIRST):
                break
            keys[to], order[to], to = keys[to - 1], order[to - 1], to - 1
        keys[to], order[to] = key, face
    return False
