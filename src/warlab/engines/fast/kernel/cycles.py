"""Proving a game endless in the general kernel.

`engines.reference.cycles` explains the method. This takes its snapshots after the very same rounds,
so both engines stop an endless game at the same point, and find the same period.

Comparing whole positions after each round would be slow, so there are two cheap tests first.
`rounds` stops only when the first seat holds as many cards as in the snapshot, and the fast path
only when that and both top cards match (`signature` and `second_top`). Whatever makes a return
prove nothing, such as a random draw, clears `has_snapshot`.
"""

from warlab.engines.fast.hook_numbers import SAME_SCRATCH, SNAPSHOT_SCRATCH
from warlab.engines.fast.jit.compiling import helper, inlined, signed
from warlab.engines.fast.jit.instructions import keep_scalar, never_inline
from warlab.engines.fast.kernel.asking import ask_python
from warlab.engines.fast.kernel.fast_path import signature
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.piles import copy_cards, from_head, holds, in_hand
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.seats import every_seat, first_two


@helper
def has_returned(rules: RulesRecord, game: GameRecord) -> bool:
    """Whether the position is that of the snapshot. If not, take a new snapshot when one is due."""
    never_inline()
    if game.has_snapshot and _cards_match(rules, game) and _rest_matches(rules, game):
        game.period = game.rounds - game.snapshot_round
        return True
    if game.rounds >= game.next_snapshot:
        game.snapshot_round, game.next_snapshot = game.rounds, 2 * game.rounds
        game.has_snapshot = True
        _take_snapshot(rules, game)
    return False


@inlined
def _counts(rules: RulesRecord, game: GameRecord, seat: int) -> tuple[int, int, int, int, int]:
    """Return the numbers of one seat that are part of a position."""
    wars_won = game.wars_won[seat] if rules.limits_wars else 0
    return (
        holds(game, seat),
        in_hand(game, seat),
        wars_won,
        game.score[seat],
        _lost(rules, game, seat),
    )


@inlined
def _lost(rules: RulesRecord, game: GameRecord, seat: int) -> int:
    """Count a seat's discards, if they matter: only a live rule can see them, or take them."""
    return signed(game.discarded[seat]) if rules.live_rules else 0


@inlined
def _age(rules: RulesRecord, game: GameRecord) -> int:
    """Count the rounds of this attempt, if a limit makes them part of the position."""
    return signed(game.rounds - game.attempt_start) if rules.limits_rounds else 0


@inlined
def _take_snapshot(rules: RulesRecord, game: GameRecord) -> None:
    game.snapshot_age, game.snapshot_winner, start = _age(rules, game), game.winner, 0
    for seat in every_seat(rules, game):
        kept = game.snapshot_counts[seat]
        kept[0], kept[1], kept[2], kept[3], kept[4] = _counts(rules, game, seat)
        copy_cards(game.pile[seat], game.head[seat], holds(game, seat), game.snapshot, start)
        copy_cards(game.discard_pile[seat], 0, kept[4], game.snapshot, start + kept[0])
        start += kept[0] + kept[4]
    seat, other = first_two(game)
    game.signature = signature(rules, holds(game, seat), game.pile[seat, game.head[seat]])
    game.second_top = rules.likeness[game.pile[other, game.head[other]]]
    unnumbered = False
    for rule in range(rules.live_rules):
        keep_scalar()
        game.snapshot_scratch[rule] = game.scratch[rule]
        unnumbered |= game.scratch[rule] < 0
    if unnumbered:
        ask_python(rules, game, SNAPSHOT_SCRATCH)


@inlined
def _cards_match(rules: RulesRecord, game: GameRecord) -> bool:
    start = 0
    for seat in every_seat(rules, game):
        kept = game.snapshot_counts[seat]
        if (kept[0], kept[1], kept[2], kept[3], kept[4]) != _counts(rules, game, seat):
            return False
        held, lost = from_head(game, seat), game.discard_pile[seat]
        for place in range(kept[0] + kept[4]):
            card = held[place] if place < kept[0] else lost[place - kept[0]]
            if rules.likeness[game.snapshot[start + place]] != rules.likeness[card]:
                return False
        start += kept[0] + kept[4]
    return True


@inlined
def _rest_matches(rules: RulesRecord, game: GameRecord) -> bool:
    """Compare all but the cards: the attempt's age, the last winner and each rule's scratch."""
    if game.snapshot_age != _age(rules, game):
        return False
    if rules.live_rules and game.snapshot_winner != game.winner:
        return False
    for rule in range(rules.live_rules):
        if min(game.scratch[rule], game.snapshot_scratch[rule]) < 0:
            return ask_python(rules, game, SAME_SCRATCH) != 0
        if game.scratch[rule] != game.snapshot_scratch[rule]:
            return False
    return True
