"""Collecting the pot of a single war, for the fast path.

A single war has one tie, where a double war has two. The fast path plays it if both seats have the
cards for it. `packing` works out whether all of a variant's single wars are alike, and the order of
their pots.
"""

from warlab.engines.fast.hook_numbers import WAR_ORDER
from warlab.engines.fast.jit.compiling import inlined, signed
from warlab.engines.fast.jit.instructions import BLOCK, copy_block, keep_scalar
from warlab.engines.fast.jit.records import ArrayView, Word
from warlab.engines.fast.jit.views import slice_from
from warlab.engines.fast.kernel.collecting import shuffle
from warlab.engines.fast.state.bits import count_below
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.layout import UNDER
from warlab.engines.fast.state.piles import from_head
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.seats import first_two


@inlined
def collect_single_war(
    rules: RulesRecord,
    answers: ArrayView,
    game: GameRecord,
    laid: Word,
    winner: Word,
    tail: Word,
    stream: Word,
) -> Word:
    """Copy a war's cards from both piles to the winner's `tail`. Return the pot's stream.

    They start after the first `laid`. Both places count from a pile's head. `winner` is 0 for the
    first of the two seats, or else 1.
    """
    seat, other = first_two(game)
    one, two = slice_from(from_head(game, seat), laid), slice_from(from_head(game, other), laid)
    end = slice_from(from_head(game, seat + signed(winner) * (other - seat)), tail)
    if rules.winnings[0] == UNDER and not rules.shuffles[winner]:
        _sort(rules, answers, game, one, two, winner, end)
        return stream
    each = rules.single_war_cards
    end[0], end[1] = one[0], two[0]
    copy_block(one, 1, end, 2)
    copy_block(two, 1, end, each + 1)
    return shuffle(game, end, 2 * each, stream, end) if rules.winnings[0] == UNDER else stream


@inlined
def _sort(
    rules: RulesRecord,
    answers: ArrayView,
    game: GameRecord,
    one: ArrayView,
    two: ArrayView,
    winner: Word,
    end: ArrayView,
) -> None:
    """Write both seats' cards to `end` in pickup order, each at the number of smaller keys."""
    each, deck, keys, cards = rules.single_war_cards, rules.cards, game.war_keys, game.war_cards
    order = slice_from(answers, rules.offset[WAR_ORDER] + signed(winner) * 2 * each * deck)
    for place in range(BLOCK):
        keys[place] = 2**15 - 1
    for place in range(each):
        keep_scalar()
        first, second, other = one[place], two[place], each + place
        cards[place], keys[place] = first, order[place * deck + first]
        cards[other], keys[other] = second, order[other * deck + second]
    for place in range(2 * each):
        keep_scalar()
        end[count_below(keys, 0, keys[place])] = cards[place]
