"""What a live rule's `game` reads on the fast engine: the kernel's memory, with reads recorded."""

from collections.abc import Sequence
from typing import Final

from warlab.engines.fast.kernel import asking
from warlab.engines.fast.state.entries import DEPTH, FACE_UP, FIELD, POSITION, SEAT
from warlab.engines.fast.trees.card_spans import CardSource, CardSpan
from warlab.engines.fast.trees.game_memory import ZERO, GameMemory
from warlab.engines.fast.trees.recorder import bits
from warlab.engines.fast.trees.scratch_store import ScratchStore
from warlab.game import streams
from warlab.game.card_sets import CardSet
from warlab.game.cards import Card
from warlab.game.view import Laid, Pile, make_laid
from warlab.rulebook.book import Rulebook
from warlab.rulebook.setup import Deck

_MOST_OUTCOMES: Final = 1024
_WORD: Final = 2**64 - 1
_IS_FACE_UP: Final = bits(FACE_UP, 1)
_WHOLE_PILE: Final = {
    "hand": 'reads game.hand. game.size(seat, "hand") and game.peek(seat, count) are far quicker',
    "won": 'reads game.won_pile. game.size(seat, "won") is far quicker',
    "score": 'reads game.score_pile. game.size(seat, "score") is far quicker',
    "discard": 'reads game.discard_pile. game.size(seat, "discard") is far quicker',
}


class _WholePile:
    """The cards of a seat's pile from one place to another. `start` and `end` are words."""

    def __init__(
        self, deck: Deck, pile: memoryview, words: memoryview, start: int, end: int
    ) -> None:
        self._deck, self._pile, self._words, self.start, self.end = deck, pile, words, start, end
        self._last_numbers, self._last_cards = b"", list[Card]()

    def cards(self) -> tuple[Card, ...]:
        numbers = self._pile[self._words[self.start] : self._words[self.end]]
        # Mostly a hand has only lost cards from its top since it was last read.
        if not self._last_numbers.endswith(numbers):
            self._last_numbers = numbers.tobytes()
            self._last_cards = [self._deck[number] for number in numbers.tolist()]
        return tuple(self._last_cards[len(self._last_cards) - len(numbers) :])


class KernelStateReader:
    """The fast engine's `game.view.StateReader`. While learning, each method records a step."""

    def __init__(
        self, book: Rulebook, decks: Sequence[Deck], memory: GameMemory, scratches: ScratchStore
    ) -> None:
        self.seats, self._book, self._decks = book.setup.seats, book, decks
        self._memory, self._words, self._recorder = memory, memory.words, memory.recorder
        self.scratch = scratches.open
        self._piles: dict[str, list[_WholePile]] = {name: [] for name in _WHOLE_PILE}
        for seat, deck in enumerate(decks):
            head, mark, tail = memory.head + seat, memory.mark + seat, memory.tail + seat
            for name, pile, start, end in (
                ("hand", memory.piles[seat], head, mark),
                ("won", memory.piles[seat], mark, tail),
                ("score", memory.score_piles[seat], ZERO, memory.score + seat),
                ("discard", memory.discard_piles[seat], ZERO, memory.discarded + seat),
            ):
                self._piles[name].append(_WholePile(deck, pile, memory.words, start, end))
        self._may_score = book.round_rules is None or book.round_rules.scoring
        # Where a play is one card, that card is its face.
        self._turned = memory.turned if book.has_several_up else memory.face
        self.all_have_laid = False
        """Whether this question comes only when every seat has a card face up."""

    def counter(self, name: str) -> int:
        return self._memory.read_counter(getattr(self._memory, name))

    def rounds_at_least(self, count: int) -> bool:
        reached: bool = self._words[self._memory.rounds] >= count
        self._words[self._memory.has_snapshot] &= reached
        self._recorder.read((asking.REACHED, self._memory.rounds, 0, count), int(reached))
        return reached

    def rounds_divisible_by(self, count: int) -> bool:
        divisible: bool = self._words[self._memory.rounds] % count == 0
        self._words[self._memory.has_snapshot] = False
        self._recorder.read((asking.DIVISIBLE, self._memory.rounds, 0, count), int(divisible))
        return divisible

    def wars_won(self, seat: int) -> int:
        return self._memory.read_counter(self._memory.wars_won + seat - 1)

    def depth(self) -> int:
        return self._memory.read(self._memory.depth)

    def winner(self) -> int | None:
        return self._memory.read(self._memory.winner) or None

    def previous_winner(self) -> int | None:
        return self._memory.read(self._memory.previous_winner) or None

    def holds(self, seat: int) -> int:
        return self._memory.read(self._memory.tail + seat - 1, self._memory.head + seat - 1)

    def holds_at_least(self, seat: int, count: int) -> bool:
        tail, head = self._memory.tail + seat - 1, self._memory.head + seat - 1
        holds: bool = self._words[tail] - self._words[head] >= count
        self._recorder.read((asking.AT_LEAST, tail, head, count), int(holds))
        return holds

    def size(self, seat: int, pile: Pile) -> int:
        if pile == "score" and not self._may_score:
            return 0
        whole = self._piles[pile][seat - 1]
        return self._memory.read(whole.end, whole.start)

    def face_up(self, seat: int) -> Card | None:
        word = self._turned + seat - 1
        if not (self.all_have_laid or self._memory.read_bits(word, _IS_FACE_UP)):
            return None
        return self._decks[seat - 1][self.cards_in(word, ZERO, 1, CardSource.FACE_UP)[0]]

    def has_played(self, seat: int, cards: CardSet) -> bool:
        """Whether one of these is among the cards that a seat turned up for its last battle."""
        memory, offset = self._memory, self._memory.play_start + seat - 1
        start = memory.pot + self._words[offset]
        entries = self._words[start : start + memory.read(memory.play_size + seat - 1)]
        places = [(seat - 1, entry & FIELD) for entry in entries]
        span = CardSpan(asking.READ_CARDS, memory.pot, offset, places, CardSource.POT)
        return self._recorder.any_among(span, cards)

    def cards_in(self, word: int, offset: int, count: int, source: CardSource) -> list[int]:
        """Return and watch the cards of the entries that start `words[offset]` past a word."""
        start = word + self._words[offset]
        found = self._words[start : start + count]
        if self._recorder.active and count:
            places = [(entry >> SEAT & 7, entry & FIELD) for entry in found]
            self._watch(CardSpan(asking.READ_CARDS, word, offset, places, source))
        return [entry & FIELD for entry in found]

    def _watch(self, span: CardSpan) -> None:
        cards = [self._decks[seat][card] for seat, card in span.cards]
        self._recorder.watch(cards, span)

    def peek(self, seat: int, count: int) -> tuple[Card, ...]:
        memory = self._memory
        count = memory.read(memory.mark + seat - 1, memory.head + seat - 1, min(count, 2**30))
        cards = self.top_cards(memory.numbers + seat - 1, count, CardSource.PEEK)
        return tuple([self._decks[seat - 1][card] for card in cards])

    def top_cards(self, seat_word: int, count: int, source: CardSource) -> Sequence[int]:
        """Return and watch the top cards of a seat, whose number is in the given word."""
        seat = self._words[seat_word]
        head = self._words[self._memory.head + seat]
        cards = self._memory.piles[seat][head : head + count].tolist()
        if self._recorder.active and count:
            places = [(seat, card) for card in cards]
            self._watch(CardSpan(asking.PEEK, 0, seat_word, places, source))
        return cards

    def pile(self, seat: int, pile: Pile) -> tuple[Card, ...]:
        if self._recorder.active:
            self._recorder.give_up(_WHOLE_PILE[pile])
        if pile == "score":
            # A position has only the size of a score pile.
            self._words[self._memory.has_snapshot] = False
        return self._piles[pile][seat - 1].cards()

    def pot(self) -> tuple[Laid, ...]:
        memory = self._memory
        return self._laid(
            memory.pot_start, memory.read(memory.pot_size, memory.pot_start), CardSource.POT
        )

    def carried(self) -> tuple[Laid, ...]:
        return self._laid(ZERO, self._memory.read(self._memory.carried), CardSource.CARRIED)

    def count(self, name: str, amount: int) -> None:
        word = self._memory.counts + self._book.count_number(name)
        self._words[word] += amount
        if amount:
            self._recorder.change((asking.ADD, word, amount, 0))

    def draw(self, rule: int) -> int:
        self._recorder.give_up(
            "calls game.rng.random(). game.rng.chance(p) and game.rng.randint are far quicker"
        )
        return self._draw(rule)

    def draw_below(self, rule: int, bound: int) -> int:
        if bound > _MOST_OUTCOMES:
            self._recorder.give_up(f"draws among more than {_MOST_OUTCOMES:,} things")
        number = streams.below(self._draw(rule), bound)
        if self._recorder.active:
            self._recorder.take((asking.DRAW_BELOW, rule, bound, 0), number)
        return number

    def draw_is_under(self, rule: int, threshold: int) -> bool:
        is_under = self._draw(rule) < threshold
        if self._recorder.active:
            high, low = divmod(threshold, 1 << asking.THRESHOLD_BITS)
            self._recorder.take((asking.DRAW_UNDER, rule, high, low), int(is_under))
        return is_under

    def _draw(self, rule: int) -> int:
        memory, word = self._memory, self._memory.rule_stream + rule
        self._words[memory.chance] |= int(streams.Chance.RULE)
        self._words[memory.has_snapshot] = False
        state = memory.unsigned[word] = memory.unsigned[word] + streams.GAMMA & _WORD
        return streams.mix(state) >> 64 - streams.FRACTION_BITS

    def _laid(self, offset: int, count: int, source: CardSource) -> tuple[Laid, ...]:
        start = self._memory.pot + self._words[offset]
        pot = []
        for word, entry in enumerate(self._words[start : start + count], self._memory.pot):
            seat, card = entry >> SEAT & 7, entry & FIELD
            position, face_up = entry >> POSITION & FIELD, entry >> FACE_UP & 1 == 1
            laid = make_laid(self._decks[seat][card], seat + 1, position, face_up, entry >> DEPTH)
            if self._recorder.active:
                span = CardSpan(asking.READ_CARDS, word, offset, [(seat, card)], source)
                self._recorder.watch_laid(laid, span)
            pot.append(laid)
        return tuple(pot)
