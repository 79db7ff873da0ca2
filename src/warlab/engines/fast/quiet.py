"""A short cut through the two-seat rounds that hold no tie, which are most of them."""

from collections.abc import Callable

from numba import uint64

from warlab.engines.fast.bits import ONE
from warlab.engines.fast.chance import GAMMA, below
from warlab.engines.fast.compiling import Array, Record, helper, inlined, merged, signed
from warlab.engines.fast.instructions import keep_apart, select
from warlab.engines.fast.layout import (
    CARD_MASK,
    GAIN_MASK,
    OPENING,
    SCORE,
    SECOND_GAIN,
    SHUFFLE,
    TOP_CARD,
    UNDER,
    UNDER_CARD,
    WON,
)
from warlab.engines.fast.piles import holds, reshuffle

_Loop = Callable[[Record, Array, Record, int], bool]


@inlined
def signature(book: Record, first_holds: int, first_top: int) -> int:
    """Enough of a position to tell at once that nearly all others differ from it."""
    return signed(first_holds) << 16 | signed(book.likeness[first_top])


def _loop(to: int, shuffles: bool = False, watches: bool = False) -> _Loop:
    """A loop for one kind of table, which has no test of the rules inside."""

    def run(book: Record, answers: Array, game: Record, most: int) -> bool:
        keep_apart()
        pile, other_pile = game.pile[0], game.pile[1]
        head, other_head = uint64(game.head[0]), uint64(game.head[1])
        tail, other_tail = uint64(game.tail[0]), uint64(game.tail[1])
        openings, cards = answers[uint64(book.offset[OPENING]) :], uint64(book.cards)
        start, last, tied = head, head + uint64(most), False
        stream, watched = game.pot_stream, game.signature
        while head != last and (to != UNDER or (head != tail and other_head != other_tail)):
            first, second = uint64(pile[head]), uint64(other_pile[other_head])
            alike = watches and signature(book, tail - head, first) == watched
            if alike and head != start and book.likeness[second] == game.second_top:
                break
            opening = uint64(openings[first * cards + second])
            if opening == 0:
                tied = True
                break
            head, other_head = head + ONE, other_head + ONE
            top, under = opening >> TOP_CARD, opening >> UNDER_CARD & CARD_MASK
            if shuffles:
                stream += select(opening & SHUFFLE != 0, GAMMA, uint64(0))
                swap = (opening & SHUFFLE != 0) & (below(stream, 2) == 0)
                top, under = select(swap, under, top), select(swap, top, under)
            if to != SCORE:
                # Who wins is a coin toss, which no branch predictor can learn. So both seats
                # get the cards, past the end of their piles, and only the winner's end moves.
                pile[tail], pile[tail + ONE] = top, under
                other_pile[other_tail], other_pile[other_tail + ONE] = top, under
            tail += opening & GAIN_MASK
            other_tail += opening >> SECOND_GAIN & GAIN_MASK
        game.head[0], game.head[1] = head, other_head
        if to == SCORE:
            game.score[0] += signed(tail) - game.tail[0]
            game.score[1] += signed(other_tail) - game.tail[1]
        else:
            game.tail[0], game.tail[1] = tail, other_tail
        if to == UNDER:
            game.mark[0], game.mark[1] = tail, other_tail
        game.pot_stream = stream
        played = signed(head - start)
        game.rounds += played
        game.battles += played
        game.cards_laid += played
        return tied

    return helper(run)


_to_won_pile, _to_score_pile = _loop(WON), _loop(SCORE)
_under, _under_watching = _loop(UNDER), _loop(UNDER, watches=True)
_under_shuffled = _loop(UNDER, shuffles=True)


@merged
def play_quiet_rounds(book: Record, answers: Array, game: Record, most: int) -> bool:
    """Play up to `most` rounds. Return true if the next is one for `play_round`.

    Otherwise the game may have ended, or come back to the kept position.
    """
    if book.winnings == SCORE:
        return _to_score_pile(book, answers, game, min(most, holds(game, 0), holds(game, 1)))
    if book.winnings == UNDER and not (book.shuffles[0] or book.shuffles[1]):
        if game.has_snapshot:
            return _under_watching(book, answers, game, most)
        return _under(book, answers, game, most)
    # With shuffles about, a kept position rarely lasts a round, so it needs no short cut.
    if game.has_snapshot:
        return True
    if book.winnings == UNDER:
        return _under_shuffled(book, answers, game, most)
    last_round = game.rounds + most
    while game.rounds < last_round and holds(game, 0) and holds(game, 1):
        for seat in range(2):
            if game.head[seat] == game.mark[seat]:
                reshuffle(book, game, seat)
        in_hand = min(game.mark[0] - game.head[0], game.mark[1] - game.head[1])
        if _to_won_pile(book, answers, game, min(in_hand, last_round - game.rounds)):
            return True
    return False
