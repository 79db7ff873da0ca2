"""Wars in the general kernel, and the exceptions to who takes a pot.

A war goes in *steps*: its fighters each lay a stake, and a battle follows. A seat is *short* if it
holds fewer cards than its stake. The exceptions are a beaten card that leaves the game, and a loser
that claims the pot.

These functions mirror the methods of `Round` in the reference engine, and ask the same questions in
the same order.
"""

from typing import Final

from warlab.engines.fast import hook_numbers
from warlab.engines.fast.constants import DRAW, FIRST, MAX_CARDS
from warlab.engines.fast.jit.compiling import helper, inlined, signed
from warlab.engines.fast.jit.instructions import keep_scalar, never_inline
from warlab.engines.fast.jit.members import members
from warlab.engines.fast.jit.records import ArrayView
from warlab.engines.fast.kernel.asking import ask
from warlab.engines.fast.kernel.battles import battle_in_war, seat_with_most
from warlab.engines.fast.kernel.collecting import collect, open_gap_in_hand
from warlab.engines.fast.kernel.laying import face_up_cards, lay_all_face_down, lay_stakes
from warlab.engines.fast.state import entries, layout
from warlab.engines.fast.state.entries import card_of, seat_of
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.layout import ACTION, ACTION_BITS
from warlab.engines.fast.state.piles import discard, holds, reshuffle, top_card
from warlab.engines.fast.state.rules_record import RulesRecord, look_up
from warlab.engines.fast.state.seats import every_seat, lowest_seat, several

# What a round can come to, besides the end of the game.
GOING_ON: Final = -10
DEAL_AFRESH: Final = -11
DEAL_THE_SAME: Final = -12
_BATTLE_FOLLOWS: Final = -13


@helper
def finish_round(rules: RulesRecord, answers: ArrayView, game: GameRecord, leaders: int) -> int:
    """Finish a round whose first battle had these `leaders`: fight any war, and give out the pot.

    Return GOING_ON, a new deal, or the end of the game.
    """
    never_inline()
    game.fought, result = 0, _BATTLE_FOLLOWS
    game.wars += several(leaders)
    while several(leaders) and result == _BATTLE_FOLLOWS:
        game.depth += 1
        result = _war_step(rules, answers, game, leaders)
        if result == _BATTLE_FOLLOWS:
            game.fought |= game.showing
            game.battles += 1
            leaders = battle_in_war(rules, answers, game, game.showing, True)
    game.double_wars += game.depth == 2
    game.triple_wars += game.depth == 3
    pot, size = game.pot, game.pot_size
    if result == _BATTLE_FOLLOWS:
        winner = lowest_seat(leaders)
        if rules.asks[hook_numbers.LEAVES] or rules.asks[hook_numbers.CLAIMS]:
            pot, size = game.taken, _take_out_leavers(rules, answers, game, winner)
            winner = _claimant(rules, answers, game, winner, size)
    elif result == GOING_ON and game.showing and not several(game.showing):
        winner = lowest_seat(game.showing)
    else:
        if result == GOING_ON:
            game.carried = game.pot_size
        return result
    game.wars_won[winner] += game.depth > 0
    collect(rules, answers, game, winner, pot, size)
    return GOING_ON


@inlined
def _war_step(rules: RulesRecord, answers: ArrayView, game: GameRecord, leaders: int) -> int:
    """Lay the cards of one step, and leave its fighters in `game.showing`.

    Return _BATTLE_FOLLOWS, or else what the round has come to.
    """
    highest, fighters = _highest(rules, answers, game, leaders), leaders
    if rules.asks[hook_numbers.JOINS]:
        fighters = 0
        for seat in members(game.showing):
            joins = ask(rules, answers, game, hook_numbers.JOINS, (leaders >> seat & 1, seat))
            fighters |= joins << seat
    game.showing = fighters
    _set_stakes(rules, answers, game, highest)
    face_up, short, fewest = face_up_cards(rules, answers, game), 0, MAX_CARDS
    for seat in every_seat(rules, game):
        game.face_up[seat] = face_up
        if fighters >> seat & 1 and holds(game, seat) < game.face_down[seat] + face_up:
            short, fewest = short | 1 << seat, min(fewest, holds(game, seat))
    laying = fighters
    if short and several(fighters):
        result = _shortage(rules, answers, game, short, highest)
        fighters = game.showing = fighters & game.playing
        if result != GOING_ON or not several(fighters):
            game.cards_laid += fewest
        if result != GOING_ON:
            return result
        laying = _reduce_stakes(rules, game, short)
    if not (several(fighters) and laying):
        return GOING_ON
    most = lay_stakes(rules, answers, game, laying, face_up > 1)
    game.cards_laid += most
    return _BATTLE_FOLLOWS


@inlined
def _highest(rules: RulesRecord, answers: ArrayView, game: GameRecord, leaders: int) -> int:
    """Return the face of the leader whose card has the highest value. It sets the stake."""
    highest = signed(game.face[lowest_seat(leaders)])
    for seat in members(leaders & leaders - 1):
        face = game.face[seat]
        if rules.values_vary or rules.asks[hook_numbers.PLAY_SCORE]:
            value = _value(rules, answers, game, face)
            other_value = _value(rules, answers, game, highest)
            higher = ask(rules, answers, game, hook_numbers.COMPARE, (value, other_value)) == FIRST
        else:
            value = signed(rules.value[seat, card_of(face)])
            higher = value > rules.value[seat_of(highest), card_of(highest)]
        highest = face if higher else highest
    return highest


@inlined
def _value(rules: RulesRecord, answers: ArrayView, game: GameRecord, face: int) -> int:
    """Return the number that stands for a face's value, where values are not fixed."""
    settled = entries.value_of(face)
    return settled or ask(rules, answers, game, hook_numbers.VALUE, (face, seat_of(face)))


@inlined
def _stake_place(
    rules: RulesRecord, game: GameRecord, highest: int, seat: int
) -> tuple[int, int, int, int]:
    """Return the index of a seat's stake in the FACE_DOWN and STAKE tables."""
    return signed(rules.kind[card_of(highest)]), game.depth - 1, seat, seat_of(highest)


@inlined
def _set_stakes(rules: RulesRecord, answers: ArrayView, game: GameRecord, highest: int) -> None:
    """Set how many cards each seat is to lay face down."""
    if rules.has_table[hook_numbers.FACE_DOWN]:
        for seat in every_seat(rules, game):
            place = _stake_place(rules, game, highest, seat)
            game.face_down[seat] = look_up(rules, answers, hook_numbers.FACE_DOWN, place)
        return
    parts = highest, game.depth - 1, game.showing, seat_of(highest)
    stakes = ask(rules, answers, game, hook_numbers.FACE_DOWN, parts)
    for seat in every_seat(rules, game):
        game.face_down[seat] = answers[stakes + seat]


@helper
def _shortage(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, short: int, highest: int
) -> int:
    """Ask what the short seats do, and carry out all of it but the laying of cards."""
    never_inline()
    if rules.winnings[0] == layout.SCORE:
        return seat_with_most(rules, game, game.playing)
    result, losers = GOING_ON, 0
    for seat in members(short):
        needed = game.face_down[seat] + game.face_up[seat]
        if rules.has_table[hook_numbers.SHORTAGE]:
            needed = look_up(
                rules, answers, hook_numbers.STAKE, _stake_place(rules, game, highest, seat)
            )
        parts = holds(game, seat), needed, seat, game.depth - 1
        action = game.action[seat] = ask(rules, answers, game, hook_numbers.SHORTAGE, parts)
        if action == layout.TIE_GAME:
            result = DRAW
        elif result == GOING_ON and action in (layout.REDEAL, layout.REDEAL_SAME):
            result = DEAL_AFRESH if action == layout.REDEAL else DEAL_THE_SAME
    if result != GOING_ON:
        return result
    for seat in members(short):
        if game.action[seat] == layout.BORROW:
            game.action[seat] = _borrow(rules, game, seat)
        losers |= signed(game.action[seat] == layout.LOSE) << seat
    if losers == game.showing:
        longest = seat_with_most(rules, game, losers)
        if longest != DRAW:
            losers ^= 1 << longest - 1
    for seat in members(losers):
        lay_all_face_down(game, seat)
    game.playing &= ~losers
    return GOING_ON


@inlined
def _borrow(rules: RulesRecord, game: GameRecord, seat: int) -> int:
    """Make up a short seat's stake from the fighter that holds most. Return its action then."""
    lender, most = seat, -1
    for other in members(game.showing & ~(1 << seat)):
        if holds(game, other) > most:
            lender, most = other, holds(game, other)
    lacking = game.face_down[seat] + game.face_up[seat] - holds(game, seat)
    if most - lacking < game.face_down[lender] + game.face_up[lender]:
        return layout.LOSE
    reshuffle(rules, game, seat)
    cards = open_gap_in_hand(game, seat, game.mark[seat], lacking)
    for place in range(lacking):
        cards[place] = top_card(rules, game, lender)
    return signed(layout.LAY | game.face_down[seat] << ACTION_BITS)


@inlined
def _reduce_stakes(rules: RulesRecord, game: GameRecord, short: int) -> int:
    """Make the stakes what the short seats' actions say. Return the seats that lay any card."""
    laying, most_down, most_up = game.showing, MAX_CARDS, MAX_CARDS
    for seat in members(short & laying):
        action, down = game.action[seat] & ACTION, game.action[seat] >> ACTION_BITS
        up = min(game.face_up[seat], holds(game, seat) - down)
        game.face_down[seat], game.face_up[seat] = down, up
        if action == layout.STAND:
            laying ^= 1 << seat
        elif action == layout.LAY_MATCHED:
            most_down, most_up = min(most_down, down), min(most_up, up)
    for seat in every_seat(rules, game):
        game.face_down[seat] = min(game.face_down[seat], most_down)
        game.face_up[seat] = min(game.face_up[seat], most_up)
    return signed(laying)


@helper
def _take_out_leavers(rules: RulesRecord, answers: ArrayView, game: GameRecord, best: int) -> int:
    """Copy the pot to `game.taken`, without the cards that leave the game. Return its size."""
    never_inline()
    for at in range(game.pot_size):
        keep_scalar()
        game.taken[at] = game.pot[at]
    for seat in members(game.showing & ~(1 << best) if rules.asks[hook_numbers.LEAVES] else 0):
        parts = game.face[seat], game.face[best], seat, best
        if ask(rules, answers, game, hook_numbers.LEAVES, parts):
            game.taken[game.face[seat] >> entries.PLACE & entries.FIELD] = -1
            discard(game, game.face[seat])
    size = 0
    for at in range(game.pot_size):
        keep_scalar()
        game.taken[size] = game.taken[at]
        size += game.taken[size] >= 0
    return size


@helper
def _claimant(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, best: int, size: int
) -> int:
    """Return who takes the pot: the best of the losers that claim it, or else the winner."""
    never_inline()
    losers, claimants = game.fought & game.playing & ~(1 << best), 0
    for seat in members(losers if rules.asks[hook_numbers.CLAIMS] else 0):
        for at in range(game.carried, size):
            entry = game.taken[at]
            if seat_of(entry) == seat:
                last_step = signed(entries.depth_of(entry) == game.depth)
                parts = entries.face_of(entry, 0), entries.face_up_of(entry), last_step, seat
                if ask(rules, answers, game, hook_numbers.CLAIMS, parts):
                    claimants |= 1 << seat
                    break
    if several(claimants):
        claimants = battle_in_war(rules, answers, game, claimants, False)
    return lowest_seat(claimants) if claimants else best
