"""The fast path: a tight loop for the commonest rounds, once only two seats are playing.

Most rounds of most variants have no tie, or only one. Where tables settle them, `packing` stores
the whole outcome for each pair of cards in the OPENING table, so a round is one look-up and a few
stores. The loop keeps its state in registers, and stops before any round that it cannot play.
`rounds` plays that one, and the loop starts again.

It does not count the cards after each round, so a run that tracks the course of its games goes
without it.
"""

from numba import uint32

from warlab.engines.fast.hook_numbers import OPENING
from warlab.engines.fast.jit.compiling import helper, inlined, signed, uint64
from warlab.engines.fast.jit.instructions import never_inline, select
from warlab.engines.fast.jit.records import ArrayView
from warlab.engines.fast.jit.views import slice_from
from warlab.engines.fast.kernel.single_war import collect_single_war
from warlab.engines.fast.state.bits import ONE, ZERO
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.layout import (
    BOTH_CARDS,
    FIRST_GAIN,
    GAIN_MASK,
    SCORE,
    SECOND_GAIN,
    SHUFFLE,
    UNDER,
    UNDER_CARD,
)
from warlab.engines.fast.state.piles import from_head, holds, in_hand, reshuffle
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.seats import first_two
from warlab.engines.fast.state.streams import GAMMA, below


@inlined
def signature(rules: RulesRecord, first_holds: int, first_top: int) -> int:
    """Pack the first seat's count and top card into one number, as a quick test for a cycle."""
    return signed(first_holds) << 16 | signed(rules.likeness[first_top])


@inlined
def _loop(
    rules: RulesRecord,
    answers: ArrayView,
    game: GameRecord,
    most: int,
    under_hand: bool,
    shuffles: bool,
) -> bool:
    """Lay up to `most` cards each. Return true if it stopped at a tie that it cannot play.

    The two flags are constants in each caller, so the compiled loop has no test of them. With
    `under_hand` false, the caller keeps `most` within both hands.
    """
    seat, other = first_two(game)
    # Both piles are seen from their heads, so that one count says where each has got to.
    pile, other_pile = from_head(game, seat), from_head(game, other)
    tail, other_tail = uint64(holds(game, seat)), uint64(holds(game, other))
    openings, cards = slice_from(answers, rules.offset[OPENING]), uint64(rules.cards)
    laid, last, tied = ZERO, uint64(most), False
    stream, watched = game.pot_stream, game.signature if game.has_snapshot else -1
    while laid != last and (not under_hand or (laid != tail and laid != other_tail)):
        first, second = uint64(pile[laid]), uint64(other_pile[laid])
        alike = under_hand and not shuffles and signature(rules, tail - laid, first) == watched
        if alike and laid != ZERO and rules.likeness[second] == game.second_top:
            break
        # Loaded as unsigned, it needs no masking further on.
        opening = uint64(uint32(openings[first * cards + second]))
        if opening == 0:
            each = uint64(rules.single_war_cards)
            if ZERO < each <= min(last, tail, other_tail) - laid:
                first, second = pile[laid + each - ONE], other_pile[laid + each - ONE]
                opening = uint64(openings[first * cards + second])
            if opening == 0:
                tied = True
                break
            winner = opening >> SECOND_GAIN + ONE
            end = select(winner == ZERO, tail, other_tail)
            stream = collect_single_war(rules, answers, game, laid, winner, end, stream)
            laid += each
            tail += (opening >> FIRST_GAIN & GAIN_MASK) * each
            other_tail += (opening >> SECOND_GAIN) * each
            _count_war(game, signed(each))
            continue
        laid += ONE
        pair = opening & BOTH_CARDS
        if shuffles:
            swap = (opening & SHUFFLE != 0) & (below(stream + GAMMA, 2) == 0)
            stream += select(opening & SHUFFLE != 0, GAMMA, ZERO)
            pair = select(swap, uint64(uint32(pair << UNDER_CARD | pair >> UNDER_CARD)), pair)
        # Who wins is a coin toss, which no branch predictor can learn. So both seats get the
        # cards, past the end of their piles, and only the winner's end moves.
        pile[tail], pile[tail + ONE] = pair, pair >> UNDER_CARD
        other_pile[other_tail], other_pile[other_tail + ONE] = pair, pair >> UNDER_CARD
        tail += opening >> FIRST_GAIN & GAIN_MASK
        other_tail += opening >> SECOND_GAIN
    _advance(game, seat, signed(laid), signed(tail))
    _advance(game, other, signed(laid), signed(other_tail))
    if under_hand:
        game.mark[seat], game.mark[other] = game.tail[seat], game.tail[other]
        game.pot_stream = stream
    game.rounds += signed(laid)
    game.battles += signed(laid)
    game.cards_laid += signed(laid)
    return tied


@inlined
def _advance(game: GameRecord, seat: int, laid: int, tail: int) -> None:
    game.head[seat], game.tail[seat] = game.head[seat] + laid, game.head[seat] + tail


@inlined
def _count_war(game: GameRecord, laid: int) -> None:
    """Correct the totals for a single war in which each seat `laid` so many cards.

    The loop ends by counting every card as a round and a battle. This was one round of two battles.
    """
    game.wars += 1
    game.rounds += 1 - laid
    game.battles += 2 - laid


@helper
def _to_won_pile(rules: RulesRecord, answers: ArrayView, game: GameRecord, most: int) -> bool:
    never_inline()
    return _loop(rules, answers, game, most, False, False)


@helper
def _under_in_order(rules: RulesRecord, answers: ArrayView, game: GameRecord, most: int) -> bool:
    never_inline()
    return _loop(rules, answers, game, most, True, False)


@helper
def _under_shuffled(rules: RulesRecord, answers: ArrayView, game: GameRecord, most: int) -> bool:
    never_inline()
    return _loop(rules, answers, game, most, True, True)


@inlined
def play_fast_path(rules: RulesRecord, answers: ArrayView, game: GameRecord, most: int) -> bool:
    """Play rounds, laying up to `most` cards each. Return true if the next needs `play_rounds`.

    Otherwise the game may have ended, or come back to the position of the snapshot.
    """
    seat, other = first_two(game)
    if rules.winnings[0] == SCORE:
        tied = _to_won_pile(rules, answers, game, min(most, holds(game, seat), holds(game, other)))
        # The loop has put the pots on the won piles. Only the size of a score pile matters here.
        for each in (seat, other):
            game.score[each] += game.tail[each] - game.mark[each]
            game.tail[each] = game.mark[each]
        return tied
    if rules.winnings[0] == UNDER and not (rules.shuffles[0] or rules.shuffles[1]):
        return _under_in_order(rules, answers, game, most)
    if rules.winnings[0] == UNDER:
        # With shuffles about, a snapshot rarely lasts a round, so `play_rounds` can watch it.
        return game.has_snapshot != 0 or _under_shuffled(rules, answers, game, most)
    last = game.cards_laid + most
    while game.cards_laid < last and holds(game, seat) and holds(game, other):
        both = min(in_hand(game, seat), in_hand(game, other))
        if both == 0:
            reshuffle(rules, game, select(in_hand(game, seat) == 0, seat, other))
            both = min(in_hand(game, seat), in_hand(game, other))
        # A hand only shrinks in the loop, so it can come to the snapshot only from above.
        if game.has_snapshot and in_hand(game, seat) > game.snapshot_counts[seat, 1]:
            return True
        if _to_won_pile(rules, answers, game, min(both, last - game.cards_laid)):
            return True
    return False
