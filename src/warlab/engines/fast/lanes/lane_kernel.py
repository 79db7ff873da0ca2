"""The vector kernel: 64 two-seat games at once, with up to 64 cards and no ordered pickup.

Each game has a *lane*: one place in each of the arrays of a `LanesRecord`. A pile is a set of bits.
That is enough because every engine shuffles a small deck in one way: it takes the cards of a sorted
pile one at a time at random, from that seat's own stream. Picking each card only as it is laid
therefore gives the very same order. A variant whose pots go under the hand cannot be played so.

In each *step* of this kernel, both seats of every lane lay one card, face up or face down. A war is
just more steps, with a count of the face-down cards still to come. The loops over lanes have no
branches, so the compiler turns them into whatever vector instructions the processor has.

A step needs both seats to have the cards for their next battle. So it ends by finding the lanes in
which that fails, or which have reached a limit, or have started a war that a rule must look at.
Each of those *plays alone*, in ordinary code, until it can take a step again. If its game ends, the
lane starts the next. Games therefore finish out of order, which is harmless, since each has its own
random streams and its own column of the results.

Steps count in 16 bits, to fit more lanes in a vector. A lane adds those counts to its totals
whenever it plays alone, which it does at least every MOST_ROUNDS_UNSYNCED rounds.
"""

from typing import Any

from numba import int16

from warlab.engines.fast import constants, hook_numbers
from warlab.engines.fast.constants import DEALER, ROWS
from warlab.engines.fast.jit.compiling import Array, helper, inlined, kernel, signed, uint64
from warlab.engines.fast.jit.instructions import (
    BLOCK,
    count_bits,
    lowest_bit,
    never_inline,
    select,
    use_widest_vectors,
    which_below,
)
from warlab.engines.fast.jit.records import ArrayView, Word
from warlab.engines.fast.jit.views import view
from warlab.engines.fast.kernel.wars import GOING_ON
from warlab.engines.fast.lanes.lane_layout import (
    LANES,
    LEAVES,
    MOST_ROUNDS_UNSYNCED,
    WAR,
    LanesRecord,
)
from warlab.engines.fast.state import layout
from warlab.engines.fast.state.bits import ONE, ZERO, selected, selector
from warlab.engines.fast.state.course import (
    FEWEST,
    LAST_LEADER,
    clear_course,
    note_count,
    note_leader,
    record_course,
)
from warlab.engines.fast.state.layout import ACTION, ACTION_BITS
from warlab.engines.fast.state.piles import pick_from_set
from warlab.engines.fast.state.rules_record import RulesRecord, look_up
from warlab.engines.fast.state.streams import GAMMA, fraction, game_key, scaled, stream_start


@kernel
def play_games(
    rules_records: Array,
    cells: Array,
    lanes_records: Array,
    run_key: Word,
    first: int,
    max_rounds: int,
    stop: Array,
    results: Array,
    courses: Array,
) -> None:
    """Play games `first` onwards, one for each column of `results`, until `stop[0]` is set.

    `courses` is filled in only if `rules.tracked`.
    """
    rules: RulesRecord = view(rules_records[0])
    answers: ArrayView = view(cells)
    lanes: LanesRecord = view(lanes_records[0])
    games, lanes.max_rounds = results.shape[1], max_rounds
    started, busy = 0, ZERO
    while started < min(LANES, games):
        _start(rules, lanes, uint64(started), started, game_key(run_key, first + started))
        busy |= ONE << uint64(started)
        started += 1
    while busy and not stop[0]:
        waiting = _step(lanes) & busy
        if rules.tracked:
            _track_lanes(lanes)
        while waiting:
            lane = lowest_bit(waiting)
            waiting &= waiting - ONE
            end = _play_alone(rules, answers, lanes, lane)
            if rules.tracked and (end != GOING_ON or not lanes.pot[lane]):
                _track_alone(lanes, lane, False)
            if end == GOING_ON:
                _sync_counts(lanes, lane)
                continue
            _record(lanes, lane, end, results)
            if rules.tracked:
                rounds, index = lanes.rounds[lane], lanes.index[lane]
                record_course(lanes.course, signed(lane), end, rounds, courses, index)
            if started < games:
                _start(rules, lanes, lane, started, game_key(run_key, first + started))
                started += 1
            else:
                busy ^= ONE << lane


# One step of every lane


@helper
def _step(lanes: LanesRecord) -> Word:
    """Lay one card for each seat in every lane. Return the set of lanes that must play alone.

    Each pass is a loop of its own: the processor overlaps more turns of a short loop.
    """
    never_inline()
    use_widest_vectors()
    for lane in range(LANES):
        _draw(lanes, 0, lane)
        _draw(lanes, 1, lane)
    for seat in range(2):
        for lane in range(LANES):
            _choose(lanes, seat, lane, lanes.choices[seat, lane])
        for lane in range(LANES):
            _turn_over_if_empty(lanes, seat, lane)
    _show_cards(lanes)
    _count(lanes)
    _move_cards(lanes)
    waiting = ZERO
    for lane in range(0, LANES, BLOCK):
        waiting |= which_below(lanes.spare, lane, 1) << uint64(lane)
    return waiting


@inlined
def _draw(lanes: LanesRecord, seat: int, lane: int) -> None:
    lanes.stream[seat, lane] += GAMMA
    lanes.choice[seat, lane] = fraction(lanes.stream[seat, lane])


@inlined
def _choose(lanes: LanesRecord, seat: int, lane: int, choices: Word) -> None:
    """Make the draw a place among the cards that the seat can lay next."""
    lanes.choice[seat, lane] = selector(scaled(lanes.choice[seat, lane], choices))


@inlined
def _turn_over_if_empty(lanes: LanesRecord, seat: int, lane: int) -> None:
    """Make a seat's won pile its hand, if the hand has run out."""
    hand, won = lanes.hand[seat, lane], lanes.won[seat, lane]
    turned_over = select(hand == ZERO, won, ZERO)
    lanes.hand[seat, lane], lanes.won[seat, lane] = hand | turned_over, won ^ turned_over


@inlined
def _battle(lanes: LanesRecord, first: Word, second: Word) -> int:
    """Look up the verdict on two cards, each given as a set of one."""
    return signed(lanes.verdicts[lowest_bit(first) * uint64(LANES) + lowest_bit(second)])


@inlined
def _show_cards(lanes: LanesRecord) -> None:
    """Pick each seat's card, and look up what a battle between the two would come to."""
    for lane in range(LANES):
        first = selected(lanes.hand[0, lane], lanes.choice[0, lane])
        second = selected(lanes.hand[1, lane], lanes.choice[1, lane])
        lanes.shown[0, lane], lanes.shown[1, lane] = first, second
        lanes.battle[lane] = _battle(lanes, first, second)


@inlined
def _count(lanes: LanesRecord) -> None:
    """Update every lane's counts for this step, and set `spare`."""
    wars_alone, playable = lanes.wars_alone != 0, int16(lanes.playable)
    for lane in range(LANES):
        # A step that lays cards face down goes on as a war with one card fewer to lay.
        face_up = lanes.face_down[lane] == 0
        cell = select(face_up, lanes.battle[lane], lanes.face_down[lane] + WAR - 1)
        battle, opens = int16(cell & ~LEAVES), lanes.pot_size[lane] == 0
        pot_size = int16(lanes.pot_size[lane] + 2 - (cell >= LEAVES))
        gain = int16(pot_size & playable)
        held = _count_cards(lanes, 0, lane, select(battle == 0, gain, 0))
        other_held = _count_cards(lanes, 1, lane, select(battle == 1, gain, 0))
        tie, face_down = face_up & (battle >= WAR), select(battle >= WAR, int16(battle - WAR), 0)
        lanes.battle[lane], lanes.face_down[lane] = cell, face_down
        lanes.pot_size[lane] = select(battle >= WAR, pot_size, 0)
        lanes.new_rounds[lane] += opens
        lanes.new_wars[lane] += tie & opens
        lanes.new_battles[lane] += face_up
        lanes.new_cards_laid[lane] += 1
        depth = lanes.depth[lane] = int16(select(not opens, lanes.depth[lane], 0) + tie)
        lanes.new_double_wars[lane] += (battle < WAR) & (depth == 2)
        lanes.new_triple_wars[lane] += (battle < WAR) & (depth == 3)
        pauses = (lanes.new_rounds[lane] == lanes.pause[lane]) & (battle < WAR)
        lanes.spare[lane] = select(
            not (pauses | tie & wars_alone), int16(min(held, other_held) - face_down), 0
        )


@inlined
def _count_cards(lanes: LanesRecord, seat: int, lane: int, gain: int) -> Any:
    """Count a card laid and `gain` cards won. Return how many the seat then holds."""
    held = lanes.held[seat, lane] = int16(lanes.held[seat, lane] - 1 + gain)
    choices = lanes.choices[seat, lane]
    lanes.choices[seat, lane] = select(choices == 1, held, signed(choices) - 1)
    return held


@inlined
def _leaving(battle: int, first: Word, second: Word) -> Word:
    """Return the set of cards that leave the game after this battle."""
    return select(battle == LEAVES, second, select(battle == LEAVES + 1, first, ZERO))


@inlined
def _move_cards(lanes: LanesRecord) -> None:
    """Move the two cards to the pot, and the pot to the seat that has won it, if one has."""
    for lane in range(LANES):
        first, second, battle = lanes.shown[0, lane], lanes.shown[1, lane], lanes.battle[lane]
        pot = (lanes.pot[lane] | first | second) ^ _leaving(battle, first, second)
        battle = int16(battle & ~LEAVES)
        gain, other_gain = select(battle == 0, pot, ZERO), select(battle == 1, pot, ZERO)
        lanes.hand[0, lane] ^= first
        lanes.hand[1, lane] ^= second
        lanes.won[0, lane] |= gain
        lanes.won[1, lane] |= other_gain
        lanes.pot[lane] = pot ^ gain ^ other_gain


# Tracking the course of each game


@helper
def _track_lanes(lanes: LanesRecord) -> None:
    """After a step: count the cards in each lane whose round it has ended."""
    never_inline()
    use_widest_vectors()
    for lane in range(LANES):
        ended = lanes.pot_size[lane] == 0
        first, second = signed(lanes.held[0, lane]), signed(lanes.held[1, lane])
        leader = signed(first > second) + 2 * signed(second > first)
        # In the middle of a war, values that are already there change nothing.
        first = select(ended, first, lanes.course[FEWEST, lane])
        leader = select(ended, leader, lanes.course[LAST_LEADER, lane])
        note_count(lanes.course, lane, 0, first)
        note_count(lanes.course, lane, 1, second)
        note_leader(lanes.course, lane, leader, lanes.rounds[lane] + lanes.new_rounds[lane])


@helper
def _track_alone(lanes: LanesRecord, lane: Word, is_deal: bool) -> None:
    """Count one lane's cards, after a deal or a round. Counting them twice does no harm."""
    never_inline()
    slot, first, second = signed(lane), _holds(lanes, 0, lane), _holds(lanes, 1, lane)
    leader = signed(first > second) + 2 * signed(second > first)
    if is_deal:
        clear_course(lanes.course, slot)
    note_count(lanes.course, slot, 0, first)
    note_count(lanes.course, slot, 1, second)
    # A lead at the deal counts as one from the next round.
    note_leader(lanes.course, slot, leader, lanes.rounds[lane] + (is_deal & (leader != 0)))


# One lane alone


@inlined
def _holds(lanes: LanesRecord, seat: int, lane: Word) -> int:
    return signed(count_bits(lanes.hand[seat, lane] | lanes.won[seat, lane] & lanes.playable))


@inlined
def _choices(lanes: LanesRecord, seat: int, lane: Word) -> Word:
    """Count the cards that a seat's next is picked from: its hand, or else its won pile."""
    hand = lanes.hand[seat, lane]
    return count_bits(select(hand == ZERO, lanes.won[seat, lane], hand))


@helper
def _start(rules: RulesRecord, lanes: LanesRecord, lane: Word, index: int, key: Word) -> None:
    """Deal a lane the game with this key, whose results go in column `index`."""
    lanes.index[lane], lanes.key[lane] = index, key
    for row in range(ROWS):
        lanes.totals[row, lane] = 0
    _deal(rules, lanes, lane)
    _sync_counts(lanes, lane)


@inlined
def _sync_counts(lanes: LanesRecord, lane: Word) -> None:
    """Set the 16-bit counts from the lane's piles, so that it can take steps again."""
    for seat in range(2):
        lanes.held[seat, lane] = _holds(lanes, seat, lane)
        lanes.choices[seat, lane] = _choices(lanes, seat, lane)
    lanes.pot_size[lane] = count_bits(lanes.pot[lane])
    for row in range(ROWS):
        lanes.new_totals[row, lane] = 0
    rounds_left = min(lanes.max_rounds, lanes.limit_round[lane]) - lanes.rounds[lane]
    lanes.pause[lane] = min(rounds_left, MOST_ROUNDS_UNSYNCED)


@helper
def _deal(rules: RulesRecord, lanes: LanesRecord, lane: Word) -> None:
    use_widest_vectors()
    key, attempt = lanes.key[lane], lanes.replays[lane]
    dealer, pool, left = stream_start(key, attempt, DEALER), rules.pool_set, rules.pool_size
    for seat in range(2):
        wanted, rest = rules.wanted[seat], ZERO
        if wanted < left:
            rest, dealer = pick_from_set(pool, left, wanted, dealer, lanes.draws)
        lanes.hand[seat, lane], lanes.won[seat, lane] = pool ^ rest | rules.promised_set[seat], ZERO
        lanes.stream[seat, lane], lanes.wars_won[seat, lane] = stream_start(key, attempt, seat), 0
        pool, left = rest, left - wanted
    lanes.pot[lane], lanes.face_down[lane] = ZERO, 0
    lanes.limit_round[lane] = min(lanes.rounds[lane] + rules.round_limit, rules.total_round_limit)
    if rules.tracked:
        _track_alone(lanes, lane, True)


@inlined
def _play_alone(rules: RulesRecord, answers: ArrayView, lanes: LanesRecord, lane: Word) -> int:
    """Play on until the lane can take a plain step again, or return how its game ended."""
    for row in range(ROWS):
        lanes.totals[row, lane] += lanes.new_totals[row, lane]
    for seat in range(2):
        lanes.claiming_later[seat] = lanes.shown[seat, lane] & lanes.claims[1, 0]
    while lanes.pot[lane]:
        enough = _fewest(lanes, lane) > lanes.face_down[lane]
        if enough and not lanes.wars_alone:
            return GOING_ON
        if not enough and not lanes.playable:
            _break_off_war(lanes, lane)
            return _seat_with_most(lanes, lane)
        if _war_step(rules, answers, lanes, lane):
            return constants.DRAW
    for seat in range(2):
        if lanes.wars_won[seat, lane] == rules.wars_limit:
            return seat + 1
    if _fewest(lanes, lane) == 0 or lanes.rounds[lane] == lanes.limit_round[lane]:
        return _seat_with_most(lanes, lane)
    return constants.CUTOFF if lanes.rounds[lane] == lanes.max_rounds else GOING_ON


@inlined
def _fewest(lanes: LanesRecord, lane: Word) -> int:
    """Count the cards of the seat that holds fewer."""
    return min(_holds(lanes, 0, lane), _holds(lanes, 1, lane))


@inlined
def _seat_with_most(lanes: LanesRecord, lane: Word) -> int:
    first = count_bits(lanes.won[0, lane] | lanes.hand[0, lane] & lanes.playable)
    second = count_bits(lanes.won[1, lane] | lanes.hand[1, lane] & lanes.playable)
    return signed(select(first > second, 1, select(second > first, 2, constants.DRAW)))


@inlined
def _count_war(lanes: LanesRecord, lane: Word) -> None:
    lanes.double_wars[lane] += lanes.depth[lane] == 2
    lanes.triple_wars[lane] += lanes.depth[lane] == 3


@inlined
def _break_off_war(lanes: LanesRecord, lane: Word) -> None:
    """Count a war that ends with no battle. What the shorter seat holds counts as laid."""
    _count_war(lanes, lane)
    lanes.cards_laid[lane] += _fewest(lanes, lane)


@inlined
def _action(
    rules: RulesRecord, answers: ArrayView, lanes: LanesRecord, lane: Word, seat: int
) -> int:
    """Return the SHORTAGE code of what a seat does in this step, whether it is short or not."""
    left, face_down = _holds(lanes, seat, lane), lanes.face_down[lane]
    lay_in_full = signed(layout.LAY | face_down << ACTION_BITS)
    if left > face_down:
        return lay_in_full
    first, second = lowest_bit(lanes.shown[0, lane]), lowest_bit(lanes.shown[1, lane])
    highest = rules.kind[second if rules.value[1, second] > rules.value[0, first] else first]
    stake = look_up(rules, answers, hook_numbers.STAKE, (signed(highest),))
    action = look_up(rules, answers, hook_numbers.SHORTAGE, (left, stake, seat))
    if action != layout.BORROW:
        return action
    enough_for_both = left + _holds(lanes, 1 - seat, lane) >= 2 * (face_down + 1)
    return lay_in_full if enough_for_both else layout.LOSE


@inlined
def _gives_up(action: int) -> bool:
    """Whether a short seat's action ends the war with no further battle."""
    return action in (layout.LOSE, layout.TIE_GAME, layout.REDEAL)


@inlined
def _war_step(rules: RulesRecord, answers: ArrayView, lanes: LanesRecord, lane: Word) -> bool:
    """Lay both stakes of a war and fight its next battle. Return true if the game is a draw."""
    actions = _action(rules, answers, lanes, lane, 0), _action(rules, answers, lanes, lane, 1)
    held = _holds(lanes, 0, lane), _holds(lanes, 1, lane)
    both_stand = actions[0] == layout.STAND and actions[1] == layout.STAND
    if both_stand or _gives_up(actions[0]) or _gives_up(actions[1]):
        _break_off_war(lanes, lane)
        if layout.TIE_GAME in actions:
            return True
        if layout.REDEAL in actions:
            lanes.replays[lane] += 1
            _deal(rules, lanes, lane)
            return False
        cards = lanes.pot[lane]
        for seat in range(2):
            cards |= lanes.hand[seat, lane] | lanes.won[seat, lane]
        for seat in range(2):
            outlasts = actions[1 - seat] == layout.LOSE and held[seat] > held[1 - seat]
            if actions[seat] == layout.LOSE and not outlasts:
                lanes.hand[seat, lane] = lanes.won[seat, lane] = ZERO
            elif layout.LOSE in actions:
                lanes.won[seat, lane] = cards ^ lanes.hand[seat, lane]
        lanes.pot[lane] = ZERO
        return False
    most, allowed = 0, lanes.face_down[lane]
    for action in actions:
        if action & ACTION == layout.LAY_MATCHED:
            allowed = min(allowed, action >> ACTION_BITS)
    for turn in range(2):
        # The seat with fewer cards lays first, since any that it borrows are the lender's top ones.
        seat = turn ^ signed(held[1] < held[0])
        count = (
            0 if actions[seat] == layout.STAND else min(actions[seat] >> ACTION_BITS, allowed) + 1
        )
        _lay_alone(lanes, seat, lane, count)
        most = max(most, count)
    lanes.cards_laid[lane] += most
    _decide(lanes, lane)
    return False


@inlined
def _lay_alone(lanes: LanesRecord, seat: int, lane: Word, count: int) -> None:
    """Lay `count` cards, the last face up, and note which of them would claim the pot.

    Any that the seat lacks are borrowed from the other seat.
    """
    laid = face_up = ZERO
    for _ in range(count):
        owner = seat if _holds(lanes, seat, lane) else 1 - seat
        _draw(lanes, owner, lane)
        _choose(lanes, owner, lane, _choices(lanes, owner, lane))
        _turn_over_if_empty(lanes, owner, lane)
        face_up = selected(lanes.hand[owner, lane], lanes.choice[owner, lane])
        lanes.hand[owner, lane] ^= face_up
        lanes.shown[seat, lane] = face_up
        laid |= face_up
    lanes.pot[lane] |= laid
    face_down, earlier = laid ^ face_up, lanes.claiming_later[seat]
    lanes.claiming_now[seat] = (
        earlier | face_down & lanes.claims[0, 1] | face_up & lanes.claims[1, 1]
    )
    lanes.claiming_later[seat] |= face_down & lanes.claims[0, 0] | face_up & lanes.claims[1, 0]


@inlined
def _decide(lanes: LanesRecord, lane: Word) -> None:
    """Fight the battle that ends a step of a war."""
    first, second = lanes.shown[0, lane], lanes.shown[1, lane]
    battle = _battle(lanes, first, second)
    pot, battle = lanes.pot[lane] ^ _leaving(battle, first, second), battle & ~LEAVES
    lanes.face_down[lane] = max(battle - WAR, 0)
    lanes.battles[lane] += 1
    if battle >= WAR:
        lanes.depth[lane] += 1
        return
    _count_war(lanes, lane)
    winner = battle ^ signed(lanes.claiming_now[1 - battle] & pot != ZERO)
    lanes.won[winner, lane] |= pot
    lanes.wars_won[winner, lane] += 1
    lanes.pot[lane] = ZERO


@inlined
def _record(lanes: LanesRecord, lane: Word, end: int, results: Array) -> None:
    went_out = lanes.playable and lanes.pot[lane] == ZERO and _fewest(lanes, lane) == 0
    lanes.end[lane], lanes.first_out[lane] = end, lanes.rounds[lane] if went_out else 0
    for row in range(ROWS):
        results[row, lanes.index[lane]] = lanes.totals[row, lane]
