"""Carrying out the answers to `warlab_after_round` in the general kernel.

`state.layout` says how the actions are listed. A move takes its cards from the *giver* into
`game.order`, as entries with the seat that had them, and then puts them with the *taker*. Either is
a seat or OUTSIDE (the discard piles), and a giver may also be CARRIED (the pots that nobody won).
"""

from warlab.engines.fast.jit.compiling import helper, inlined, signed
from warlab.engines.fast.jit.instructions import keep_scalar, never_inline
from warlab.engines.fast.jit.records import ArrayView
from warlab.engines.fast.jit.views import slice_from
from warlab.engines.fast.kernel.asking import entry_at
from warlab.engines.fast.kernel.collecting import extend_winnings, open_gap_in_hand
from warlab.engines.fast.state import layout
from warlab.engines.fast.state.entries import PLACE, SEAT, card_of
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.layout import ANY_OF_KIND, CARRIED, NOWHERE, OUTSIDE
from warlab.engines.fast.state.piles import compact_pile, discard, from_head, holds, top_card
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.seats import every_seat


@helper
def apply_actions(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, at: int, result: int
) -> int:
    """Take the actions listed from `at`. Return the round's result, which they may change."""
    never_inline()
    while answers[at] != layout.NO_MORE:
        answer = slice_from(answers, at)
        action, giver, taker, count = (
            answer[0],
            signed(answer[1]),
            signed(answer[2]),
            signed(answer[4]),
        )
        if action == layout.END_GAME:
            result, at = signed(answer[1]), at + 2
            continue
        at += 5 if action == layout.MOVE_FIRST else 5 + count
        if taker != OUTSIDE and not game.playing >> taker & 1:
            continue
        if giver >= 0:
            compact_pile(game, giver)
        if action == layout.MOVE_FIRST:
            taken = _take_first(rules, game, giver, taker, count)
        else:
            taken = _take_named(rules, game, giver, slice_from(answer, 5), count)
            if taken < count and action == layout.MOVE_NAMED:
                game.halted = 1
                return result
        _put(rules, game, taker, signed(answer[3]), taken)
    return result


@inlined
def _take_first(rules: RulesRecord, game: GameRecord, giver: int, taker: int, count: int) -> int:
    """Take the giver's first `count` cards into `game.order`. Return how many there were."""
    for taken in range(count):
        if giver >= 0 and holds(game, giver):
            game.order[taken] = top_card(rules, game, giver) | giver << SEAT
        elif giver == CARRIED and game.carried:
            game.order[taken] = _from_carried(game, 0)
        elif giver == OUTSIDE and game.discarded[taker]:
            game.order[taken] = _from_pile(game.discard_pile[taker], game.discarded, taker, 0)
        else:
            return taken
    return count


@helper
def _take_named(
    rules: RulesRecord, game: GameRecord, giver: int, names: ArrayView, count: int
) -> int:
    """Take the named cards into `game.order`, or else the first of their kinds.

    Return how many were found.
    """
    never_inline()
    taken = 0
    for at in range(count):
        answer = signed(names[at])
        name = ~answer if answer < 0 else card_of(entry_at(game, answer))
        entry = _take_card(rules, game, giver, name)
        if entry == NOWHERE and name < ANY_OF_KIND:
            entry = _take_card(rules, game, giver, ANY_OF_KIND + signed(rules.kind[name]))
        game.order[taken] = entry
        taken += entry != NOWHERE
    return taken


@helper
def _take_card(rules: RulesRecord, game: GameRecord, giver: int, name: int) -> int:
    """Take one card from a seat, the carried pots or the discards. Return its entry, or NOWHERE."""
    never_inline()
    if giver == CARRIED:
        at = _place_of(rules, game.pot, game.carried, name)
        return NOWHERE if at == NOWHERE else _from_carried(game, at)
    if giver == OUTSIDE:
        for seat in every_seat(rules, game):
            at = _place_of(rules, game.discard_pile[seat], game.discarded[seat], name)
            if at != NOWHERE:
                return _from_pile(game.discard_pile[seat], game.discarded, seat, at)
        return NOWHERE
    if game.score[giver]:
        # A position has only the size of a score pile.
        game.has_snapshot = False
    at = _place_of(rules, from_head(game, giver), holds(game, giver), name)
    if at != NOWHERE:
        at += game.head[giver]
        game.mark[giver] -= at < game.mark[giver]
        return _from_pile(game.pile[giver], game.tail, giver, at)
    at = _place_of(rules, game.score_pile[giver], game.score[giver], name)
    return NOWHERE if at == NOWHERE else _from_pile(game.score_pile[giver], game.score, giver, at)


@inlined
def _place_of(rules: RulesRecord, cards: ArrayView, size: int, name: int) -> int:
    """Find a named card, or the first of a named kind, among `size` cards, or else give NOWHERE."""
    for at in range(size):
        card = card_of(signed(cards[at]))
        if card == name or ANY_OF_KIND + rules.kind[card] == name:
            return at
    return NOWHERE


@inlined
def _from_pile(pile: ArrayView, ends: ArrayView, seat: int, at: int) -> int:
    """Remove the card at a place in a seat's pile, and return its entry."""
    card = signed(pile[at])
    ends[seat] -= 1
    for later in range(at, ends[seat]):
        keep_scalar()
        pile[later] = pile[later + 1]
    return card | seat << SEAT


@helper
def _from_carried(game: GameRecord, at: int) -> int:
    """Remove the entry at a place in the carried pots, and return it."""
    never_inline()
    pot, start, end = game.pot, game.pot_start, game.pot_size
    if start < game.carried:
        # Later rules must still see this round as it was laid, so they get a copy of it.
        for place in range(start, end):
            keep_scalar()
            pot[place + end - start] = pot[place]
        game.pot_start, game.pot_size = end, 2 * end - start
    entry = signed(pot[at])
    game.carried -= 1
    for later in range(at, game.carried):
        keep_scalar()
        pot[later] = pot[later + 1] - (1 << PLACE)
    return entry


@inlined
def _put(rules: RulesRecord, game: GameRecord, taker: int, where: int, count: int) -> None:
    """Put the first `count` cards of `game.order` where a move says."""
    if taker == OUTSIDE:
        for at in range(count):
            discard(game, game.order[at])
        return
    if where == layout.WITH_WINNINGS:
        cards = extend_winnings(rules, game, taker, count)
    else:
        place = game.head[taker] if where == layout.ON_TOP else game.mark[taker]
        cards = open_gap_in_hand(game, taker, place, count)
    for at in range(count):
        keep_scalar()
        cards[at] = card_of(game.order[at])
