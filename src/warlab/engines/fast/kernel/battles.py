"""Deciding a battle in the general kernel, from the cards that the seats have turned up.

A battle's *leaders* are the seats that no other beats. `rounds` and `wars` act on them.
"""

from warlab.engines.fast.constants import DRAW, FIRST, SECOND, TIE
from warlab.engines.fast.hook_numbers import BATTLE, LOWER_TIE, TAKES_BATTLE
from warlab.engines.fast.jit.compiling import helper, inlined, signed
from warlab.engines.fast.jit.instructions import never_inline, select
from warlab.engines.fast.jit.members import members
from warlab.engines.fast.jit.records import ArrayView
from warlab.engines.fast.kernel.asking import ask, set_arguments, walk_tree
from warlab.engines.fast.state.entries import card_of
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.layout import ALL_TIE, NO_POINTS, SCORE
from warlab.engines.fast.state.piles import holds
from warlab.engines.fast.state.rules_record import RulesRecord, look_up
from warlab.engines.fast.state.seats import at_least_two, is_for_two


@inlined
def battle(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, among: int, is_new: bool
) -> int:
    """Return the leaders `among` some seats. One leader wins, and several go to war.

    `is_new` is false where the cards of an earlier battle are only being compared again. No rule
    can then take the battle, or make a war of a lower tie.
    """
    if is_new and rules.asks[TAKES_BATTLE]:
        set_arguments(game, (0, game.depth))
        taker = walk_tree(rules, answers, game, TAKES_BATTLE, 0)
        if taker:
            return among if taker == ALL_TIE else 1 << taker - 1
    any_tie = is_new and not is_for_two(game) and rules.asks[LOWER_TIE] != 0
    if not any_tie and (rules.by_strength or (rules.by_points and _all_have_points(game, among))):
        return _strongest(rules, game, among)
    leaders, tied = _compare_pairs(rules, answers, game, among)
    if any_tie and tied & ~leaders and ask(rules, answers, game, LOWER_TIE, (game.depth,)):
        return tied
    return leaders


@helper
def battle_in_war(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, among: int, is_new: bool
) -> int:
    """Do as `battle` does, but without being inlined, so that rare callers share its code."""
    never_inline()
    return battle(rules, answers, game, among, is_new)


@inlined
def _strongest(rules: RulesRecord, game: GameRecord, among: int) -> int:
    """Find the leaders in one pass, where a single number for each play settles every battle."""
    best, leaders = -1, 0
    for seat in members(at_least_two(game, among)):
        strength = game.points[seat]
        if rules.by_strength:
            strength = signed(rules.strength[card_of(game.face[seat])])
        leaders = select(strength > best, 0, leaders) | signed(strength >= best) << seat
        best = max(best, strength)
    return leaders


@inlined
def _compare_pairs(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, among: int
) -> tuple[int, int]:
    """Return the seats that no other beats (all, if each is beaten), and those in any tie."""
    beaten, tied, later = 0, 0, at_least_two(game, among)
    for one in members(later):
        later &= later - 1
        for other in members(later):
            face, other_face = game.face[one], game.face[other]
            if rules.has_table[BATTLE]:
                kind, other_kind = rules.kind[card_of(face)], rules.kind[card_of(other_face)]
                place = signed(kind), signed(other_kind), one, other, game.depth
                verdict = look_up(rules, answers, BATTLE, place)
            else:
                set_arguments(game, (face, other_face, one, other, game.depth))
                verdict = walk_tree(rules, answers, game, BATTLE, 0)
            beaten |= signed(verdict == FIRST) << other | signed(verdict == SECOND) << one
            tied |= select(verdict == TIE, 1 << one | 1 << other, 0)
    return signed(select(beaten == among, among, among & ~beaten)), tied


@inlined
def _all_have_points(game: GameRecord, among: int) -> bool:
    lacking = False
    for seat in members(at_least_two(game, among)):
        lacking |= game.points[seat] == NO_POINTS
    return not lacking


@helper
def seat_with_most(rules: RulesRecord, game: GameRecord, among: int) -> int:
    """Return the number, from 1, of the one seat with most cards `among` some, or else DRAW."""
    most, winner = -1, DRAW
    for seat in members(among):
        count = game.score[seat] if rules.winnings[0] == SCORE else holds(game, seat)
        if count >= most:
            most, winner = count, seat + 1 if count > most else DRAW
    return winner
