"""Dealing and shuffling, draw for draw as the reference engine does them."""

from numba import uint64

from warlab.engines.fast.bits import (
    GAMMA,
    ONE,
    ZERO,
    below,
    count_bits,
    lowest_bit,
    nth_bit,
    stream_start,
)
from warlab.engines.fast.compiling import Array, Record, Word, helper, inlined, signed
from warlab.engines.fast.layout import RING
from warlab.streams import DEALER, POT


@inlined
def seat_count(book: Record, game: Record) -> int:
    """A constant, to the compiler, for a two-seat game."""
    return 2 if len(game.head) == 2 else signed(book.seats)


@inlined
def holds(game: Record, seat: int) -> int:
    return signed(game.tail[seat] - game.head[seat])


@inlined
def pick_from_word(pool: Word, size: int, count: int, stream: Word) -> tuple[Word, Word]:
    """Take `count` cards at random from a set of `size`. Return those left, and the stream."""
    for taken in range(count):
        stream += GAMMA
        pool ^= nth_bit(pool, below(stream, size - taken))
    return pool, stream


@inlined
def _take(cards: Array, place: Word) -> Word:
    """Remove the card at a place in a set of many words."""
    word = ZERO
    while place >= count_bits(cards[word]):
        place -= count_bits(cards[word])
        word += ONE
    bit = nth_bit(cards[word], place)
    cards[word] ^= bit
    return word * uint64(64) + lowest_bit(bit)


@helper
def _shuffle_chosen(book: Record, game: Record, seat: int, size: int) -> None:
    """Make the chosen set a seat's hand, in random order."""
    stream, pile = game.stream[seat], game.pile[seat]
    if book.words == 1:
        cards = game.chosen[0]
        for place in range(size):
            stream += GAMMA
            bit = nth_bit(cards, below(stream, size - place))
            cards ^= bit
            pile[place] = lowest_bit(bit)
    else:
        for place in range(size):
            stream += GAMMA
            pile[place] = _take(game.chosen, below(stream, size - place))
    game.stream[seat] = stream
    game.head[seat], game.mark[seat], game.tail[seat] = 0, size, size


@helper
def reshuffle(book: Record, game: Record, seat: int) -> None:
    """Make a seat's won pile its hand. A won pile never reaches the end of its ring."""
    start, size, pile = game.mark[seat] & RING, holds(game, seat), game.pile[seat]
    if book.words == 1:
        cards = ZERO
        for place in range(size):
            cards |= ONE << uint64(pile[(start + place) & RING] & 63)
        game.chosen[0] = cards
    else:
        for word in range(book.words):
            game.chosen[word] = ZERO
        for place in range(size):
            card = pile[start + place]
            game.chosen[card >> 6] |= ONE << uint64(card & 63)
    _shuffle_chosen(book, game, seat, size)
    game.has_snapshot &= size < 2


@inlined
def draw(book: Record, game: Record, seat: int) -> int:
    if game.head[seat] == game.mark[seat]:
        reshuffle(book, game, seat)
    game.head[seat] += 1
    return signed(game.pile[seat, (game.head[seat] - 1) & RING])


@helper
def deal(book: Record, game: Record, at_random: bool) -> None:
    """Start an attempt, with a random deal or else with the game's first."""
    seats = seat_count(book, game)
    game.playing = (1 << seats) - 1
    game.attempt_start, game.first_out = game.rounds, 0
    game.carried = ZERO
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
            game.pool[0], dealer = pick_from_word(game.pool[0], left, wanted, dealer)
        else:
            for taken in range(wanted):
                dealer += GAMMA
                _take(game.pool, below(dealer, left - taken))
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
