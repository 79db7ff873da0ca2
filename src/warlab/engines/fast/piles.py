"""Dealing and shuffling, draw for draw as the reference engine does them."""

from numba import uint64

from warlab.engines.fast.bits import (
    BLOCK,
    GAMMA,
    ONE,
    ZERO,
    below,
    count_bits,
    keep_apart,
    lowest_bit,
    nth_bit,
    select,
    stream_start,
)
from warlab.engines.fast.compiling import Array, Record, Word, helper, inlined, signed
from warlab.engines.fast.layout import SLACK
from warlab.streams import DEALER, POT


@inlined
def seat_count(book: Record, game: Record) -> int:
    """A constant, to the compiler, for a two-seat game."""
    return 2 if len(game.head) == 2 else signed(book.seats)


@inlined
def holds(game: Record, seat: int) -> int:
    return signed(game.tail[seat] - game.head[seat])


@inlined
def _draw_ahead(draws: Array, stream: Word, size: int, count: int) -> Word:
    """The places of the next `count` cards to take from a set of `size`. Return the stream.

    No draw depends on another, so they are worked out a whole vector at a time.
    """
    for taken in range((count + BLOCK - 1) & -BLOCK):
        draws[taken] = below(stream + uint64(taken + 1) * GAMMA, size - taken)
    return stream + uint64(count) * GAMMA


@inlined
def pick_from_word(
    pool: Word, size: int, count: int, stream: Word, draws: Array
) -> tuple[Word, Word]:
    """Take `count` cards at random from a set of `size`. Return those left, and the stream."""
    stream = _draw_ahead(draws, stream, size, count)
    for taken in range(count):
        pool ^= nth_bit(pool, draws[taken])
    return pool, stream


@inlined
def _take(cards: Array, words: int, place: Word) -> Word:
    """Remove the card at a place in a set of several words."""
    word = before = counted = ZERO
    for earlier in range(words - 1):
        counted += count_bits(cards[earlier])
        word += uint64(counted <= place)
        before = select(counted <= place, counted, before)
    bit = nth_bit(cards[word], place - before)
    cards[word] ^= bit
    return word * uint64(64) + lowest_bit(bit)


@inlined
def _shuffle_chosen(book: Record, game: Record, seat: int, size: int) -> None:
    """Make the chosen set a seat's hand, in random order."""
    pile, low, high = game.pile[seat], game.chosen[0], game.chosen[1]
    game.stream[seat] = _draw_ahead(game.draws, game.stream[seat], size, size)
    if book.words == 1:
        for place in range(size):
            bit = nth_bit(low, game.draws[place])
            low ^= bit
            pile[place] = lowest_bit(bit)
    elif book.words == 2:
        # Two decks are common enough to be kept in registers too.
        for place in range(size):
            wanted, in_low = game.draws[place], count_bits(low)
            is_low = wanted < in_low
            bit = nth_bit(select(is_low, low, high), select(is_low, wanted, wanted - in_low))
            low, high = low ^ select(is_low, bit, ZERO), high ^ select(is_low, ZERO, bit)
            pile[place] = lowest_bit(bit) + select(is_low, ZERO, uint64(64))
    else:
        for place in range(size):
            pile[place] = _take(game.chosen, book.words, game.draws[place])
    game.head[seat], game.mark[seat], game.tail[seat] = 0, size, size


@inlined
def make_room(game: Record, seat: int) -> None:
    head = game.head[seat]
    if head > SLACK:
        for place in range(holds(game, seat)):
            game.pile[seat, place] = game.pile[seat, uint64(head + place)]
        game.head[seat] = 0
        game.mark[seat] -= head
        game.tail[seat] -= head


@helper
def reshuffle(book: Record, game: Record, seat: int) -> None:
    """Make a seat's won pile its hand."""
    keep_apart()
    start, size, pile = uint64(game.mark[seat]), holds(game, seat), game.pile[seat]
    for word in range(book.words):
        cards = ZERO
        for place in range((size + BLOCK - 1) & -BLOCK):
            card = uint64(pile[start + uint64(place)])
            belongs = (place < size) & (card >> uint64(6) == uint64(word))
            cards |= select(belongs, ONE << (card & uint64(63)), ZERO)
        game.chosen[word] = cards
    _shuffle_chosen(book, game, seat, size)
    game.has_snapshot &= size < 2


@helper
def deal(book: Record, game: Record, at_random: bool) -> None:
    """Start an attempt, with a random deal or else with the game's first."""
    keep_apart()
    seats = seat_count(book, game)
    game.playing = (1 << seats) - 1
    game.attempt_start, game.first_out = game.rounds, 0
    game.carried = 0
    game.pot_stream = stream_start(game.key, game.replays, POT)
    for seat in range(seats):
        game.stream[seat] = stream_start(game.key, game.replays, seat)
        game.score[seat] = game.wars_won[seat] = 0
    if at_random:
        game.has_snapshot = False
        _deal_at_random(book, game)
        return
    start = 0
    for seat in range(seats):
        size = book.size[seat]
        for place in range(size):
            game.pile[seat, place] = game.first_deal[uint64(start + place)]
        game.head[seat], game.mark[seat], game.tail[seat] = 0, size, size
        start += size


@inlined
def _deal_at_random(book: Record, game: Record) -> None:
    dealer, left = stream_start(game.key, game.replays, DEALER), book.pool_size
    for word in range(book.words):
        game.pool[word] = book.pool[word]
    for seat in range(seat_count(book, game)):
        wanted = book.wanted[seat]
        for word in range(book.words):
            game.chosen[word] = game.pool[word] | book.promised[seat, word]
        if wanted == left:
            for word in range(book.words):
                game.pool[word] = ZERO
        elif book.words == 1:
            game.pool[0], dealer = pick_from_word(game.pool[0], left, wanted, dealer, game.draws)
        else:
            dealer = _draw_ahead(game.draws, dealer, left, wanted)
            for taken in range(wanted):
                _take(game.pool, book.words, game.draws[taken])
        for word in range(book.words):
            game.chosen[word] ^= game.pool[word]
        left -= wanted
        _shuffle_chosen(book, game, seat, signed(book.size[seat]))


@inlined
def keep_first_deal(book: Record, game: Record) -> None:
    start = 0
    for seat in range(seat_count(book, game)):
        for place in range(book.size[seat]):
            game.first_deal[uint64(start + place)] = game.pile[seat, place]
        start += book.size[seat]
