"""Laying cards in the general kernel: from the seats' hands to the pot.

A seat's *stake* is all that it lays in one step, and its *play* is the face-up part of that. Laying
leaves in `game.face` the one card that stands for each seat's play in the battle.
"""

from warlab.engines.fast.hook_numbers import CHOOSE, FACE_UP, OPEN_CARDS, PLAY_SCORE
from warlab.engines.fast.jit.compiling import helper, inlined, signed
from warlab.engines.fast.jit.instructions import keep_scalar, never_inline
from warlab.engines.fast.jit.members import members
from warlab.engines.fast.jit.records import ArrayView
from warlab.engines.fast.jit.views import slice_from
from warlab.engines.fast.kernel.asking import MANY, ask, set_arguments, walk_tree
from warlab.engines.fast.state import entries
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.layout import NO_POINTS
from warlab.engines.fast.state.piles import from_head, holds, in_hand, reshuffle, top_card
from warlab.engines.fast.state.rules_record import RulesRecord, look_up
from warlab.engines.fast.state.seats import at_least_two, is_for_two


@inlined
def turn_up_one_each(rules: RulesRecord, answers: ArrayView, game: GameRecord) -> None:
    """Open a round in the usual way, with one card from each seat."""
    size = game.pot_size
    for seat in range(len(game.face)):
        game.face[seat] = 0
    if is_for_two(game):
        # The compiler would not unroll so long a loop, and a known seat makes it much shorter.
        _turn_up(rules, answers, game, 0, size)
        _turn_up(rules, answers, game, 1, size + 1)
        return
    for seat in members(game.playing):
        _turn_up(rules, answers, game, seat, size)
        size += 1


@inlined
def _turn_up(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, seat: int, place: int
) -> None:
    face = _next_card(rules, answers, game, seat, 1) | place << entries.PLACE
    face |= 1 << entries.POSITION | seat << entries.SEAT | 1 << entries.FACE_UP
    game.pot[place], game.pot_size = face, place + 1
    game.face[seat], game.laid[seat] = face, 1


@inlined
def face_up_cards(rules: RulesRecord, answers: ArrayView, game: GameRecord) -> int:
    """Return how many cards each seat turns up in this battle."""
    if not rules.asks[FACE_UP]:
        return 1
    if rules.has_table[FACE_UP]:
        return look_up(rules, answers, FACE_UP, (game.depth,)) + 1
    return ask(rules, answers, game, FACE_UP, (game.depth,)) + 1


@inlined
def lay_first_plays(rules: RulesRecord, answers: ArrayView, game: GameRecord) -> int:
    """Open a round in which a seat may turn up several cards. Return the most that one laid."""
    face_up = face_up_cards(rules, answers, game)
    for seat in members(at_least_two(game, game.playing)):
        game.face_down[seat], game.face_up[seat] = 0, min(face_up, holds(game, seat))
    return lay_stakes(rules, answers, game, game.playing, face_up > 1)


@helper
def lay_stakes(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, seats: int, scored: bool
) -> int:
    """Have each of these seats lay its `face_down` and `face_up` cards. Return the most laid."""
    never_inline()
    most = 0
    for seat in members(seats):
        down, up = game.face_down[seat], game.face_up[seat]
        _lay_stake(rules, answers, game, seat, down, up)
        most = max(most, down + up)
    for seat in members(seats if scored else 0):
        _score_play(rules, answers, game, seat)
    return most


@inlined
def _score_play(rules: RulesRecord, answers: ArrayView, game: GameRecord, seat: int) -> None:
    """Ask for the score of a seat's play, and make its highest card the seat's face."""
    start, size = game.play_start[seat], game.play_size[seat]
    set_arguments(game, (size, seat, start))
    answer = slice_from(answers, walk_tree(rules, answers, game, PLAY_SCORE, min(size, MANY)))
    game.face[seat] = entries.face_of(game.pot[start + answer[0]], signed(answer[1]))
    game.points[seat] = answer[2]


@inlined
def _next_entry(game: GameRecord, seat: int) -> int:
    """Make the entry for the next card that a seat lays, with no card in it yet."""
    entry = game.pot_size << entries.PLACE | game.laid[seat] + 1 << entries.POSITION
    return signed(entry | seat << entries.SEAT | game.depth << entries.DEPTH)


@inlined
def lay_all_face_down(game: GameRecord, seat: int) -> None:
    """Put all that a seat holds in the pot, with no choice and no reshuffle."""
    for at in range(game.head[seat], game.tail[seat]):
        keep_scalar()
        game.pot[game.pot_size] = _next_entry(game, seat) | signed(game.pile[seat, at])
        game.pot_size += 1
        game.laid[seat] += 1
    game.head[seat] = game.mark[seat] = game.tail[seat]


@inlined
def _lay_stake(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, seat: int, down: int, up: int
) -> None:
    blank, size = _next_entry(game, seat), game.pot_size
    game.laid[seat] += down + up
    game.play_start[seat], game.play_size[seat] = size + down, up
    for laid in range(down + up):
        keep_scalar()
        face_up = signed(laid >= down)
        entry = blank | face_up << entries.FACE_UP | _next_card(rules, answers, game, seat, face_up)
        game.pot[size + laid], game.pot_size = entry, size + laid + 1
        if face_up:
            game.turned[seat] = entry
        blank += 1 << entries.PLACE | 1 << entries.POSITION
    game.face[seat], game.points[seat] = entries.face_of(game.turned[seat], 0), NO_POINTS


@inlined
def _next_card(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, seat: int, face_up: int
) -> int:
    """Take the next card that a seat lays: the one that a rule chooses, or else its top card."""
    if rules.asks[CHOOSE]:
        return _chosen_card(rules, answers, game, seat, face_up)
    return top_card(rules, game, seat)


@inlined
def _chosen_card(
    rules: RulesRecord, answers: ArrayView, game: GameRecord, seat: int, face_up: int
) -> int:
    """Take out of its hand the card that a seat chooses."""
    count = rules.open_cards[seat] or ask(rules, answers, game, OPEN_CARDS, (seat,)) + 1
    if in_hand(game, seat) < count:
        count = min(count, holds(game, seat))
        if in_hand(game, seat) < count:
            reshuffle(rules, game, seat)
    place = 0
    if count > 1:
        set_arguments(game, (count, seat, face_up, game.depth))
        place = walk_tree(rules, answers, game, CHOOSE, 2 * min(count, MANY) + face_up)
    return _take_out(game, seat, place)


@inlined
def _take_out(game: GameRecord, seat: int, place: int) -> int:
    """Take the card at a place in a seat's hand. The cards above it each move down one."""
    hand = from_head(game, seat)
    game.head[seat] += 1
    taken = hand[place]
    while place > 2:
        keep_scalar()
        hand[place], place = hand[place - 1], place - 1
    # Most choices are among three cards, and no branch on them could be predicted. So these two
    # places are always written: with the card above, or else with their own.
    hand[2] = hand[2 - (place >= 2)]
    hand[1] = hand[1 - (place >= 1)]
    return signed(taken)
