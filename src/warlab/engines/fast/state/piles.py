"""Dealing, shuffling and taking cards, draw for draw as the reference engine does them.

Each seat has one array, its `pile`. The hand runs from `head` to `mark`, and the won pile from
there to `tail`. So taking a card moves `head`, and winning one moves `tail`. A small deck is
shuffled as a bit set, and a large one as a list: see `take_at_random` in `warlab.game.streams`.
"""

from warlab.engines.fast.constants import BY_RESHUFFLE, DEALER, POT, SMALL_DECK
from warlab.engines.fast.jit.compiling import helper, inlined, signed, uint64
from warlab.engines.fast.jit.instructions import (
    BLOCK,
    bits_of,
    copy_block,
    keep_scalar,
    lowest_bit,
    never_inline,
)
from warlab.engines.fast.jit.records import ArrayView, Word
from warlab.engines.fast.jit.views import slice_from
from warlab.engines.fast.state.bits import ZERO, without_nth
from warlab.engines.fast.state.entries import card_of, seat_of
from warlab.engines.fast.state.game_record import SLACK, GameRecord
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.seats import every_seat, seat_count
from warlab.engines.fast.state.streams import GAMMA, fraction, scaled, stream_start

# Words in the widest vector. A loop over a multiple of it needs no slow ending.
_VECTOR = 8


@inlined
def holds(game: GameRecord, seat: int) -> int:
    """Count the cards that a seat can still play: its hand and its won pile."""
    return signed(game.tail[seat] - game.head[seat])


@inlined
def in_hand(game: GameRecord, seat: int) -> int:
    """Count the cards in a seat's hand, without its won pile."""
    return signed(game.mark[seat] - game.head[seat])


@inlined
def from_head(game: GameRecord, seat: int) -> ArrayView:
    """Return a view of a seat's pile from its top card on. It runs past the last card."""
    return slice_from(game.pile[seat], game.head[seat])


@inlined
def note_chance(game: GameRecord, chance: int) -> None:
    """Record that chance has come into the game.

    That drops the snapshot, since a position that returns after a random draw proves no cycle.
    """
    game.chance |= chance
    game.has_snapshot = False


@inlined
def copy_cards(source: ArrayView, start: int, count: int, target: ArrayView, place: int) -> None:
    """Copy cards in whole blocks, and so overwrite up to BLOCK places more."""
    for done in range(0, count, BLOCK):
        keep_scalar()
        copy_block(source, start + done, target, place + done)


@inlined
def draw_ahead(draws: ArrayView, stream: Word, count: int) -> Word:
    """Make the next `count` draws, a whole vector at a time. Return the stream."""
    state = stream
    for taken in range((count + _VECTOR - 1) & -_VECTOR):
        state += GAMMA
        draws[taken] = fraction(state)
    return stream + uint64(count) * GAMMA


@inlined
def pick_from_set(
    pool: Word, size: int, count: int, stream: Word, draws: ArrayView
) -> tuple[Word, Word]:
    """Take `count` cards at random from a set of `size`. Return those left, and the stream."""
    stream = draw_ahead(draws, stream, count)
    for taken in range(count):
        pool = without_nth(pool, scaled(draws[taken], size - taken))
    return pool, stream


@inlined
def _shuffle_set(game: GameRecord, seat: int, cards: Word, size: int, kept: int) -> None:
    """Put a set of a small deck's cards, in random order, under the first `kept` of a pile."""
    game.stream[seat] = draw_ahead(game.draws, game.stream[seat], size)
    for taken in range(size):
        keep_scalar()
        rest = without_nth(cards, scaled(game.draws[taken], size - taken))
        game.pile[seat, kept + taken], cards = lowest_bit(cards ^ rest), rest
    game.head[seat], game.mark[seat], game.tail[seat] = 0, kept + size, kept + size


@helper
def _take_from_list(
    game: GameRecord, cards: ArrayView, size: int, count: int, stream: Word, taken: ArrayView
) -> Word:
    """Move `count` cards at random from a list of `size` to `taken`. Return the stream."""
    never_inline()
    stream = draw_ahead(game.draws, stream, count)
    for done in range(count):
        keep_scalar()
        place = scaled(game.draws[done], size - done)
        taken[done], cards[place] = cards[place], cards[size - 1 - done]
    return stream


@inlined
def _shuffle_list(game: GameRecord, seat: int, size: int, kept: int) -> None:
    """Put the `chosen` cards of a large deck, in random order, under the first `kept` of a pile."""
    stream, under = game.stream[seat], slice_from(game.pile[seat], kept)
    game.stream[seat] = _take_from_list(game, game.chosen, size, size, stream, under)
    game.head[seat], game.mark[seat], game.tail[seat] = 0, kept + size, kept + size


@inlined
def compact_pile(game: GameRecord, seat: int) -> None:
    """Move a seat's cards back to the start of its pile, if they have gone far along it."""
    head = game.head[seat]
    if head > SLACK:
        copy_cards(game.pile[seat], head, holds(game, seat), game.pile[seat], 0)
        game.head[seat] = 0
        game.mark[seat] -= head
        game.tail[seat] -= head


@inlined
def _as_set(cards: ArrayView, size: int) -> Word:
    found = ZERO
    for start in range(0, size, BLOCK):
        keep_scalar()
        found |= bits_of(cards, start, size - start)
    return found


@helper
def reshuffle(rules: RulesRecord, game: GameRecord, seat: int) -> None:
    """Put a seat's won pile under its hand, in random order."""
    never_inline()
    seat &= 7
    head, start, pile = game.head[seat], game.mark[seat], game.pile[seat]
    size, kept, cards = game.tail[seat] - start, start - head, ZERO
    if size > 1:
        note_chance(game, BY_RESHUFFLE)
    if rules.cards > SMALL_DECK:
        copy_cards(pile, start, size, game.chosen, 0)
    else:
        cards = _as_set(slice_from(pile, start), size)
    for place in range(kept):
        keep_scalar()
        pile[place] = pile[head + place]
    if rules.cards > SMALL_DECK:
        _shuffle_list(game, seat, size, kept)
    else:
        _shuffle_set(game, seat, cards, size, kept)


@inlined
def top_card(rules: RulesRecord, game: GameRecord, seat: int) -> int:
    """Take a seat's top card, reshuffling if its hand is empty. It must hold a card."""
    if game.head[seat] == game.mark[seat]:
        reshuffle(rules, game, seat)
    game.head[seat] += 1
    return signed(game.pile[seat, game.head[seat] - 1])


@inlined
def discard(game: GameRecord, entry: int) -> None:
    """Put an entry on the discard pile of the seat that laid it."""
    seat = seat_of(entry)
    game.discard_pile[seat, game.discarded[seat]] = card_of(entry)
    game.discarded[seat] += 1


@helper
def deal(rules: RulesRecord, game: GameRecord, at_random: bool) -> None:
    """Start an attempt: deal at random, or else give out the hands of `game.first_deal`."""
    never_inline()
    game.playing = (1 << seat_count(rules, game)) - 1
    game.attempt_start, game.first_out = game.rounds, 0
    game.carried = 0
    game.pot_stream = stream_start(game.key, game.replays, POT)
    for seat in every_seat(rules, game):
        game.stream[seat] = stream_start(game.key, game.replays, seat)
        game.score[seat] = game.discarded[seat] = game.wars_won[seat] = 0
    if at_random:
        dealer = stream_start(game.key, game.replays, DEALER)
        if rules.cards > SMALL_DECK:
            _deal_large_deck(rules, game, dealer)
        else:
            _deal_small_deck(rules, game, dealer)
        return
    start = 0
    for seat in every_seat(rules, game):
        size = rules.size[seat]
        copy_cards(game.first_deal, start, size, game.pile[seat], 0)
        game.head[seat], game.mark[seat], game.tail[seat] = 0, size, size
        start += size


@inlined
def _deal_small_deck(rules: RulesRecord, game: GameRecord, dealer: Word) -> None:
    pool, left = rules.pool_set, rules.pool_size
    for seat in every_seat(rules, game):
        wanted, rest = rules.wanted[seat], ZERO
        if wanted < left:
            rest, dealer = pick_from_set(pool, left, wanted, dealer, game.draws)
        _shuffle_set(game, seat, pool ^ rest | rules.promised_set[seat], rules.size[seat], 0)
        pool, left = rest, left - wanted


@inlined
def _deal_large_deck(rules: RulesRecord, game: GameRecord, dealer: Word) -> None:
    left, start = rules.pool_size, 0
    for place in range(left):
        game.pool[place] = rules.pool[place]
    for seat in every_seat(rules, game):
        wanted, promised = rules.wanted[seat], rules.size[seat] - rules.wanted[seat]
        for place in range(promised):
            game.chosen[place] = rules.promised[start + place]
        drawn = slice_from(game.chosen, promised)
        if wanted < left:
            dealer = _take_from_list(game, game.pool, left, wanted, dealer, drawn)
        else:
            for place in range(left):
                drawn[place] = game.pool[place]
        _shuffle_list(game, seat, rules.size[seat], 0)
        left, start = left - wanted, start + promised


@inlined
def keep_first_deal(rules: RulesRecord, game: GameRecord) -> None:
    """Copy the hands, just as they were dealt, to `game.first_deal`."""
    start = 0
    for seat in every_seat(rules, game):
        copy_cards(game.pile[seat], 0, rules.size[seat], game.first_deal, start)
        start += rules.size[seat]
