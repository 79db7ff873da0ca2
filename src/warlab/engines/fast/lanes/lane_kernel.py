"""The vectorised kernel: 64 two-seat games at once, of up to 64 cards and no ordered pickup.

A pile is a set of bits. A shuffle takes the cards of a sorted pile one at a time at random, so
picking each card only as it is laid gives the very same order, and no pile needs an order at
all. In each step both seats of every lane lay one card. The loops over lanes have no branches,
so the compiler turns them into whatever vector instructions the processor has. A lane that runs
short, ends its game, or starts a war whose outcome needs more thought, is attended to alone.
"""

from numba import int16, uint64

from warlab.engines.fast import constants, hook_numbers
from warlab.engines.fast.constants import DEALER, ROWS
from warlab.engines.fast.jit.compiling import Array, Record, Word, helper, inlined, kernel, signed
from warlab.engines.fast.jit.instructions import (
    BLOCK,
    count_bits,
    keep_apart,
    lowest_bit,
    select,
    use_widest_vectors,
    which_below,
)
from warlab.engines.fast.jit.views import view
from warlab.engines.fast.kernel.wars import GOING_ON
from warlab.engines.fast.lanes.lane_layout import LANES, LEAVES, LONGEST_STRETCH, WAR
from warlab.engines.fast.state import layout
from warlab.engines.fast.state.bits import ONE, ZERO, selected, selector
from warlab.engines.fast.state.chance import GAMMA, fraction, game_key, scaled, stream_start
from warlab.engines.fast.state.course import (
    FEWEST,
    LAST_LEADER,
    clear_course,
    note_count,
    note_leader,
    record_course,
)
from warlab.engines.fast.state.layout import ACTION, ACTION_BITS, look_up
from warlab.engines.fast.state.piles import pick_from_set


@kernel
def play_games(
    books: Array,
    cells: Array,
    tables: Array,
    run: Word,
    first: int,
    max_rounds: int,
    stop: Array,
    results: Array,
    courses: Array,
) -> None:
    """Play games `first` onwards, one for each column of `results`, until `stop[0]` is set.

    `courses` is filled in only if `book.tracked`.
    """
    book, answers, table, games = view(books[0]), view(cells), view(tables[0]), results.shape[1]
    table.max_rounds = max_rounds
    started, busy = 0, ZERO
    while started < min(LANES, games):
        _start(book, table, uint64(started), started, game_key(run, first + started))
        busy |= ONE << uint64(started)
        started += 1
    while busy and not stop[0]:
        waiting = _step(table) & busy
        if book.tracked:
            _track_lanes(table)
        while waiting:
            lane = lowest_bit(waiting)
            waiting &= waiting - ONE
            end = _attend(book, answers, table, lane)
            if book.tracked and (end != GOING_ON or not table.pot[lane]):
                _track_alone(table, lane, False)
            if end == GOING_ON:
                _rejoin(table, lane)
                continue
            _record(table, lane, end, results)
            if book.tracked:
                rounds, index = table.rounds[lane], table.index[lane]
                record_course(table.course, signed(lane), end, rounds, courses, index)
            if started < games:
                _start(book, table, lane, started, game_key(run, first + started))
                started += 1
            else:
                busy ^= ONE << lane


# One step of every lane


@helper
def _step(table: Record) -> Word:
    """Return the set of lanes that cannot simply take another step.

    Each pass is a loop of its own: the processor overlaps more turns of a short loop.
    """
    keep_apart()
    use_widest_vectors()
    for lane in range(LANES):
        _draw(table, 0, lane)
        _draw(table, 1, lane)
    for seat in range(2):
        for lane in range(LANES):
            _choose(table, seat, lane, table.choices[seat, lane])
        for lane in range(LANES):
            _turn_over_if_empty(table, seat, lane)
    _show_cards(table)
    _count(table)
    _move_cards(table)
    waiting = ZERO
    for lane in range(0, LANES, BLOCK):
        waiting |= which_below(table.spare, lane, 1) << uint64(lane)
    return waiting


@inlined
def _draw(table: Record, seat: int, lane: int) -> None:
    table.stream[seat, lane] += GAMMA
    table.choice[seat, lane] = fraction(table.stream[seat, lane])


@inlined
def _choose(table: Record, seat: int, lane: int, choices: Word) -> None:
    """Make the draw a place among the cards that the seat can lay next."""
    table.choice[seat, lane] = selector(scaled(table.choice[seat, lane], choices))


@inlined
def _turn_over_if_empty(table: Record, seat: int, lane: int) -> None:
    hand, won = table.hand[seat, lane], table.won[seat, lane]
    turned_over = select(hand == ZERO, won, ZERO)
    table.hand[seat, lane], table.won[seat, lane] = hand | turned_over, won ^ turned_over


@inlined
def _battle(table: Record, first: Word, second: Word) -> int:
    return signed(table.verdicts[lowest_bit(first) * uint64(LANES) + lowest_bit(second)])


@inlined
def _show_cards(table: Record) -> None:
    for lane in range(LANES):
        first = selected(table.hand[0, lane], table.choice[0, lane])
        second = selected(table.hand[1, lane], table.choice[1, lane])
        table.shown[0, lane], table.shown[1, lane] = first, second
        table.battle[lane] = _battle(table, first, second)


@inlined
def _count(table: Record) -> None:
    """All the counting, in 16 bits so that a vector holds four times as many lanes."""
    wars_alone, playable = table.wars_alone != 0, int16(table.playable)
    for lane in range(LANES):
        # A step that lays cards face down goes on as a war with one card fewer to lay.
        face_up = table.face_down[lane] == 0
        cell = select(face_up, table.battle[lane], table.face_down[lane] + WAR - 1)
        battle, opens = int16(cell & ~LEAVES), table.pot_size[lane] == 0
        pot_size = int16(table.pot_size[lane] + 2 - (cell >= LEAVES))
        gain = int16(pot_size & playable)
        held = _count_cards(table, 0, lane, select(battle == 0, gain, 0))
        other_held = _count_cards(table, 1, lane, select(battle == 1, gain, 0))
        tie, face_down = face_up & (battle >= WAR), select(battle >= WAR, int16(battle - WAR), 0)
        table.battle[lane], table.face_down[lane] = cell, face_down
        table.pot_size[lane] = select(battle >= WAR, pot_size, 0)
        table.new_rounds[lane] += opens
        table.new_wars[lane] += tie & opens
        table.new_battles[lane] += face_up
        table.new_cards_laid[lane] += 1
        depth = table.depth[lane] = int16(select(not opens, table.depth[lane], 0) + tie)
        table.new_double_wars[lane] += (battle < WAR) & (depth == 2)
        table.new_triple_wars[lane] += (battle < WAR) & (depth == 3)
        pauses = (table.new_rounds[lane] == table.pause[lane]) & (battle < WAR)
        table.spare[lane] = select(
            not (pauses | tie & wars_alone), int16(min(held, other_held) - face_down), 0
        )


@inlined
def _count_cards(table: Record, seat: int, lane: int, gain: int) -> Word:
    held = table.held[seat, lane] = int16(table.held[seat, lane] - 1 + gain)
    choices = table.choices[seat, lane]
    table.choices[seat, lane] = select(choices == 1, held, signed(choices) - 1)
    return held


@inlined
def _leaving(battle: int, first: Word, second: Word) -> Word:
    return select(battle == LEAVES, second, select(battle == LEAVES + 1, first, ZERO))


@inlined
def _move_cards(table: Record) -> None:
    for lane in range(LANES):
        first, second, battle = table.shown[0, lane], table.shown[1, lane], table.battle[lane]
        pot = (table.pot[lane] | first | second) ^ _leaving(battle, first, second)
        battle = int16(battle & ~LEAVES)
        gain, other_gain = select(battle == 0, pot, ZERO), select(battle == 1, pot, ZERO)
        table.hand[0, lane] ^= first
        table.hand[1, lane] ^= second
        table.won[0, lane] |= gain
        table.won[1, lane] |= other_gain
        table.pot[lane] = pot ^ gain ^ other_gain


# Tracking the course of each game


@helper
def _track_lanes(table: Record) -> None:
    """After a step: count the cards in each lane whose round it has ended."""
    keep_apart()
    use_widest_vectors()
    for lane in range(LANES):
        ended = table.pot_size[lane] == 0
        first, second = signed(table.held[0, lane]), signed(table.held[1, lane])
        leader = signed(first > second) + 2 * signed(second > first)
        # In the middle of a war, values that are already there change nothing.
        first = select(ended, first, table.course[FEWEST, lane])
        leader = select(ended, leader, table.course[LAST_LEADER, lane])
        note_count(table.course, lane, 0, first)
        note_count(table.course, lane, 1, second)
        note_leader(table.course, lane, leader, table.rounds[lane] + table.new_rounds[lane])


@helper
def _track_alone(table: Record, lane: Word, is_deal: bool) -> None:
    """Count one lane's cards, after a deal or a round. Counting them twice does no harm."""
    keep_apart()
    slot, first, second = signed(lane), _holds(table, 0, lane), _holds(table, 1, lane)
    leader = signed(first > second) + 2 * signed(second > first)
    if is_deal:
        clear_course(table.course, slot)
    note_count(table.course, slot, 0, first)
    note_count(table.course, slot, 1, second)
    # A lead at the deal counts as one from the next round.
    note_leader(table.course, slot, leader, table.rounds[lane] + (is_deal & (leader != 0)))


# One lane alone


@inlined
def _holds(table: Record, seat: int, lane: Word) -> int:
    return signed(count_bits(table.hand[seat, lane] | table.won[seat, lane] & table.playable))


@inlined
def _choices(table: Record, seat: int, lane: Word) -> Word:
    hand = table.hand[seat, lane]
    return count_bits(select(hand == ZERO, table.won[seat, lane], hand))


@helper
def _start(book: Record, table: Record, lane: Word, index: int, key: Word) -> None:
    table.index[lane], table.key[lane] = index, key
    for row in range(ROWS):
        table.totals[row, lane] = 0
    _deal(book, table, lane)
    _rejoin(table, lane)


@inlined
def _rejoin(table: Record, lane: Word) -> None:
    """Set the counts that a step keeps."""
    for seat in range(2):
        table.held[seat, lane] = _holds(table, seat, lane)
        table.choices[seat, lane] = _choices(table, seat, lane)
    table.pot_size[lane] = count_bits(table.pot[lane])
    for row in range(ROWS):
        table.new_totals[row, lane] = 0
    rounds_left = min(table.max_rounds, table.limit_round[lane]) - table.rounds[lane]
    table.pause[lane] = min(rounds_left, LONGEST_STRETCH)


@helper
def _deal(book: Record, table: Record, lane: Word) -> None:
    use_widest_vectors()
    key, attempt = table.key[lane], table.replays[lane]
    dealer, pool, left = stream_start(key, attempt, DEALER), book.pool_set, book.pool_size
    for seat in range(2):
        wanted, rest = book.wanted[seat], ZERO
        if wanted < left:
            rest, dealer = pick_from_set(pool, left, wanted, dealer, table.draws)
        table.hand[seat, lane], table.won[seat, lane] = pool ^ rest | book.promised_set[seat], ZERO
        table.stream[seat, lane], table.wars_won[seat, lane] = stream_start(key, attempt, seat), 0
        pool, left = rest, left - wanted
    table.pot[lane], table.face_down[lane] = ZERO, 0
    table.limit_round[lane] = min(table.rounds[lane] + book.round_limit, book.total_round_limit)
    if book.tracked:
        _track_alone(table, lane, True)


@inlined
def _attend(book: Record, answers: Array, table: Record, lane: Word) -> int:
    """Play on until the lane can take a plain step again, or return how its game ended."""
    for row in range(ROWS):
        table.totals[row, lane] += table.new_totals[row, lane]
    for seat in range(2):
        table.claiming_later[seat] = table.shown[seat, lane] & table.claims[1, 0]
    while table.pot[lane]:
        enough = _fewest(table, lane) > table.face_down[lane]
        if enough and not table.wars_alone:
            return GOING_ON
        if not enough and not table.playable:
            _break_off_war(table, lane)
            return _seat_with_most(table, lane)
        if _war_step(book, answers, table, lane):
            return constants.DRAW
    for seat in range(2):
        if table.wars_won[seat, lane] == book.wars_limit:
            return seat + 1
    if _fewest(table, lane) == 0 or table.rounds[lane] == table.limit_round[lane]:
        return _seat_with_most(table, lane)
    return constants.CUTOFF if table.rounds[lane] == table.max_rounds else GOING_ON


@inlined
def _fewest(table: Record, lane: Word) -> int:
    return min(_holds(table, 0, lane), _holds(table, 1, lane))


@inlined
def _seat_with_most(table: Record, lane: Word) -> int:
    first = count_bits(table.won[0, lane] | table.hand[0, lane] & table.playable)
    second = count_bits(table.won[1, lane] | table.hand[1, lane] & table.playable)
    return signed(select(first > second, 1, select(second > first, 2, constants.DRAW)))


@inlined
def _count_war(table: Record, lane: Word) -> None:
    table.double_wars[lane] += table.depth[lane] == 2
    table.triple_wars[lane] += table.depth[lane] == 3


@inlined
def _break_off_war(table: Record, lane: Word) -> None:
    """No battle follows this tie, and what the shorter seat holds counts as laid."""
    _count_war(table, lane)
    table.cards_laid[lane] += _fewest(table, lane)


@inlined
def _action(book: Record, answers: Array, table: Record, lane: Word, seat: int) -> int:
    left, face_down = _holds(table, seat, lane), table.face_down[lane]
    if left > face_down:
        return signed(layout.LAY | face_down << ACTION_BITS)
    first, second = lowest_bit(table.shown[0, lane]), lowest_bit(table.shown[1, lane])
    highest = book.kind[second if book.value[1, second] > book.value[0, first] else first]
    stake = look_up(book, answers, hook_numbers.STAKE, (signed(highest),))
    return look_up(book, answers, hook_numbers.SHORTAGE, (left, stake, seat))


@inlined
def _gives_up(action: int) -> bool:
    return action in (layout.LOSE, layout.TIE_GAME, layout.REDEAL)


@inlined
def _war_step(book: Record, answers: Array, table: Record, lane: Word) -> bool:
    """A whole step of a war. Return true if the rules call it a draw."""
    actions = _action(book, answers, table, lane, 0), _action(book, answers, table, lane, 1)
    held = _holds(table, 0, lane), _holds(table, 1, lane)
    both_stand = actions[0] == layout.STAND and actions[1] == layout.STAND
    if both_stand or _gives_up(actions[0]) or _gives_up(actions[1]):
        _break_off_war(table, lane)
        if layout.TIE_GAME in actions:
            return True
        if layout.REDEAL in actions:
            table.replays[lane] += 1
            _deal(book, table, lane)
            return False
        cards = table.pot[lane]
        for seat in range(2):
            cards |= table.hand[seat, lane] | table.won[seat, lane]
        for seat in range(2):
            outlasts = actions[1 - seat] == layout.LOSE and held[seat] > held[1 - seat]
            if actions[seat] == layout.LOSE and not outlasts:
                table.hand[seat, lane] = table.won[seat, lane] = ZERO
            elif layout.LOSE in actions:
                table.won[seat, lane] = cards ^ table.hand[seat, lane]
        table.pot[lane] = ZERO
        return False
    most, allowed = 0, table.face_down[lane]
    for action in actions:
        if action & ACTION == layout.LAY_MATCHED:
            allowed = min(allowed, action >> ACTION_BITS)
    for seat in range(2):
        count = (
            0 if actions[seat] == layout.STAND else min(actions[seat] >> ACTION_BITS, allowed) + 1
        )
        _lay_alone(table, seat, lane, count)
        most = max(most, count)
    table.cards_laid[lane] += most
    _decide(table, lane)
    return False


@inlined
def _lay_alone(table: Record, seat: int, lane: Word, count: int) -> None:
    laid = face_up = ZERO
    for _ in range(count):
        _draw(table, seat, lane)
        _choose(table, seat, lane, _choices(table, seat, lane))
        _turn_over_if_empty(table, seat, lane)
        face_up = selected(table.hand[seat, lane], table.choice[seat, lane])
        table.hand[seat, lane] ^= face_up
        table.shown[seat, lane] = face_up
        laid |= face_up
    table.pot[lane] |= laid
    face_down, earlier = laid ^ face_up, table.claiming_later[seat]
    table.claiming_now[seat] = (
        earlier | face_down & table.claims[0, 1] | face_up & table.claims[1, 1]
    )
    table.claiming_later[seat] |= face_down & table.claims[0, 0] | face_up & table.claims[1, 0]


@inlined
def _decide(table: Record, lane: Word) -> None:
    first, second = table.shown[0, lane], table.shown[1, lane]
    battle = _battle(table, first, second)
    pot, battle = table.pot[lane] ^ _leaving(battle, first, second), battle & ~LEAVES
    table.face_down[lane] = max(battle - WAR, 0)
    table.battles[lane] += 1
    if battle >= WAR:
        table.depth[lane] += 1
        return
    _count_war(table, lane)
    winner = battle ^ signed(table.claiming_now[1 - battle] & pot != ZERO)
    table.won[winner, lane] |= pot
    table.wars_won[winner, lane] += 1
    table.pot[lane] = ZERO


@inlined
def _record(table: Record, lane: Word, end: int, results: Array) -> None:
    went_out = table.playable and table.pot[lane] == ZERO and _fewest(table, lane) == 0
    table.end[lane], table.first_out[lane] = end, table.rounds[lane] if went_out else 0
    for row in range(ROWS):
        results[row, table.index[lane]] = table.totals[row, lane]
