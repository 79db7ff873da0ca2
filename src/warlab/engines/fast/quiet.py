"""A short cut through the two-seat rounds that hold no tie, which are most of them."""

from numba import uint64

from warlab.engines.fast.bits import GAMMA, below
from warlab.engines.fast.compiling import Array, Record, inlined, signed
from warlab.engines.fast.layout import (
    LOSER_LEAVES,
    OPENING,
    RING,
    SCORE,
    SECOND_ON_TOP,
    SECOND_WINS,
    SHUFFLE,
    TIED,
    UNDER,
    WON,
)
from warlab.engines.fast.piles import holds, reshuffle


@inlined
def signature(book: Record, first_holds: int, first_top: int, second_top: int) -> int:
    """Enough of a position to tell at once that most others differ from it."""
    return signed(
        first_holds << 32 | signed(book.likeness[first_top]) << 16 | book.likeness[second_top]
    )


@inlined
def play_quiet_rounds(book: Record, answers: Array, game: Record, most: int) -> bool:
    """Play up to `most` rounds. Return true if the next is one that only `play_round` can play.

    Otherwise the game may have ended, or come back to the kept position.
    """
    # Constant arguments make each call a loop of its own, with no test of the rules inside.
    if book.winnings == SCORE:
        return _run(book, answers, game, most, SCORE, False, False)
    if book.winnings == UNDER:
        if book.shuffles[0] or book.shuffles[1]:
            return _run(book, answers, game, most, UNDER, True, game.has_snapshot)
        if game.has_snapshot:
            return _run(book, answers, game, most, UNDER, False, True)
        return _run(book, answers, game, most, UNDER, False, False)
    if game.has_snapshot:
        return True
    last_round = game.rounds + most
    while game.rounds < last_round and holds(game, 0) and holds(game, 1):
        for seat in range(2):
            if game.head[seat] == game.mark[seat]:
                reshuffle(book, game, seat)
        in_hand = min(game.mark[0] - game.head[0], game.mark[1] - game.head[1])
        if _run(book, answers, game, min(in_hand, last_round - game.rounds), WON, False, False):
            return True
    return False


@inlined
def _run(
    book: Record, answers: Array, game: Record, most: int, to: int, shuffles: bool, watch: bool
) -> bool:
    head, other_head, tail, other_tail = game.head[0], game.head[1], game.tail[0], game.tail[1]
    openings, cards, watched = uint64(book.offset[OPENING]), uint64(book.cards), game.signature
    stream, score, other_score = game.pot_stream, 0, 0
    played, tied = 0, False
    while played < most and (
        to == WON or (head + played != tail and other_head + played != other_tail)
    ):
        first, second = (
            game.pile[0, (head + played) & RING],
            game.pile[1, (other_head + played) & RING],
        )
        if watch and signature(book, tail - head - played, first, second) == watched and played:
            break
        opening = signed(answers[openings + uint64(first) * cards + uint64(second)])
        if opening & TIED:
            tied = True
            break
        played += 1
        # All ones or all zeros: who wins is a coin toss, which no branch predictor can learn.
        second_wins = -(opening & SECOND_WINS)
        gain = 2 - (opening & LOSER_LEAVES) // LOSER_LEAVES
        if to == SCORE:
            score, other_score = score + (gain & ~second_wins), other_score + (gain & second_wins)
            continue
        swap = (opening & SECOND_ON_TOP) // SECOND_ON_TOP
        if shuffles:
            draws = (opening & SHUFFLE) // SHUFFLE
            stream += GAMMA & uint64(-draws)
            swap |= draws & ~signed(below(stream, 2))
        difference = (first ^ second) & -swap
        # Past its tail a ring is free, so both seats are written to and only one tail moves.
        game.pile[0, tail & RING] = game.pile[1, other_tail & RING] = first ^ difference
        game.pile[0, (tail + 1) & RING] = game.pile[1, (other_tail + 1) & RING] = (
            second ^ difference
        )
        tail, other_tail = tail + (gain & ~second_wins), other_tail + (gain & second_wins)
    game.head[0], game.head[1] = head + played, other_head + played
    game.tail[0], game.tail[1] = tail, other_tail
    if to == UNDER:
        game.mark[0], game.mark[1] = tail, other_tail
    if to == SCORE:
        game.score[0] += score
        game.score[1] += other_score
    if shuffles:
        game.has_snapshot &= stream == game.pot_stream
        game.pot_stream = stream
    game.rounds += played
    game.battles += played
    game.cards_laid += played
    return tied
