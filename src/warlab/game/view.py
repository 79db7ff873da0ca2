"""`game`, the read-only view of a game in progress that a live hook is given.

`Game` checks a rule's arguments, and passes each read on to the engine that is playing. The fast
engine records those reads to build its decision trees, which is why some methods have a quicker
twin that reveals less, such as `holds_at_least` beside `holds`.
"""

import math
import operator
from collections.abc import MutableSequence, Sequence
from typing import Any, Literal, Protocol, TypeVar, get_args

import attrs

from warlab.errors import listed
from warlab.game import streams
from warlab.game.card_sets import CardSet
from warlab.game.cards import Card
from warlab.game.hook import Hook, Stage
from warlab.game.validation import is_whole
from warlab.limits import MAX_COUNT_AMOUNT, MAX_NAME_LENGTH

T = TypeVar("T")

Pile = Literal["hand", "won", "score", "discard"]
PILES = get_args(Pile)

_WHOLE = 1 << streams.FRACTION_BITS
# The largest number that an engine is asked to compare a count with.
_LARGEST = 2**30


@attrs.frozen(kw_only=True)
class Laid:
    """A card in the pot. `position` counts its seat's cards this round, from 1."""

    card: Card
    seat: int
    position: int
    face_up: bool
    depth: int


class _Unfrozen(Laid):
    """A `Laid` whose fields can be set, for `make_laid`."""

    __slots__ = ()
    __setattr__, __delattr__ = object.__setattr__, object.__delattr__


def make_laid(card: Card, seat: int, position: int, face_up: bool, depth: int) -> Laid:
    """Make a `Laid` in half the time of its constructor, the main cost of reading `game.pot`."""
    laid: Any = object.__new__(_Unfrozen)
    laid.card, laid.seat, laid.position = card, seat, position
    laid.face_up, laid.depth, laid.__class__ = face_up, depth, Laid
    return laid  # type: ignore[no-any-return]


class StateReader(Protocol):
    """What an engine implements so that rules can read its game. `Game` documents most methods.

    `counter` reads a field of `Totals`, and `has_played` tests the cards that a seat turned up for
    its last battle. An argument called `rule` is a `LiveRule.number`.
    """

    seats: int

    def counter(self, name: str) -> int: ...
    def rounds_at_least(self, count: int) -> bool: ...
    def rounds_divisible_by(self, count: int) -> bool: ...
    def wars_won(self, seat: int) -> int: ...
    def depth(self) -> int: ...
    def winner(self) -> int | None: ...
    def previous_winner(self) -> int | None: ...
    def holds(self, seat: int) -> int: ...
    def holds_at_least(self, seat: int, count: int) -> bool: ...
    def size(self, seat: int, pile: Pile) -> int: ...
    def face_up(self, seat: int) -> Card | None: ...
    def has_played(self, seat: int, cards: CardSet) -> bool: ...
    def peek(self, seat: int, count: int) -> tuple[Card, ...]: ...
    def pile(self, seat: int, pile: Pile) -> tuple[Card, ...]: ...
    def pot(self) -> tuple[Laid, ...]: ...
    def carried(self) -> tuple[Laid, ...]: ...
    def scratch(self, rule: int) -> dict[Any, Any]: ...
    def count(self, name: str, amount: int) -> None: ...
    def draw(self, rule: int) -> int: ...
    def draw_below(self, rule: int, bound: int) -> int: ...
    def draw_is_under(self, rule: int, threshold: int) -> bool: ...


@attrs.define(eq=False)
class LiveRule:
    """A rule that is asked during play, and what it has been seen to do with its `game`."""

    number: int
    """Its index among the variant's live rules, by which an engine finds its scratch."""
    stream: int = attrs.Factory(lambda rule: rule.number, takes_self=True)
    """The number of its random stream, below 2**31."""
    reader: StateReader = attrs.field(init=False)
    game: "Game" = attrs.field(init=False)
    asked: Hook = attrs.field(init=False)
    """The hook that it is answering now."""
    drew: bool = False
    counted: bool = False
    read_winner_in: set[str] = attrs.Factory(set)
    """The hooks in which it read a winner that cannot be known there."""

    def show(self, reader: StateReader) -> None:
        """Make `reader` the game that the rule reads from now on."""
        self.reader, self.game = reader, Game(reader, self)


class Random:
    """Chance for a live rule, repeatable by seed: `game.rng`."""

    __slots__ = ("_reader", "_rule")

    def __init__(self, reader: StateReader, rule: LiveRule) -> None:
        self._reader, self._rule = reader, rule

    def chance(self, p: float) -> bool:
        """True with chance `p`: the same as `random() < p`, and far quicker."""
        self._rule.drew = True
        threshold = math.ceil(min(p, 1) * _WHOLE) if p > 0 else 0
        return self._reader.draw_is_under(self._rule.number, threshold)

    def random(self) -> float:
        """A number from 0 up to, but not including, 1."""
        self._rule.drew = True
        return self._reader.draw(self._rule.number) / _WHOLE

    def randint(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        if not 0 <= high - low < 2**32:
            raise ValueError(f"randint needs low <= high < low + 2**32, not {low} and {high}")
        return low + self._below(operator.index(high - low + 1))

    def choice(self, items: Sequence[T]) -> T:
        """One of the items."""
        if not items:
            raise ValueError("choice needs at least one item")
        return items[self._below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        """Put a list in random order."""
        streams.shuffle(items, self._below)

    def _below(self, bound: int) -> int:
        self._rule.drew = True
        return self._reader.draw_below(self._rule.number, bound)


class Game:
    """A read-only view of the game in progress, for hooks that name `game`."""

    __slots__ = ("_reader", "_rng", "_rule")

    def __init__(self, reader: StateReader, rule: LiveRule) -> None:
        self._reader, self._rule = reader, rule
        self._rng = Random(reader, rule)

    @property
    def rng(self) -> Random:
        """This rule's own source of chance."""
        return self._rng

    @property
    def scratch(self) -> dict[Any, Any]:
        """A dictionary private to this rule. It starts empty and lasts one game."""
        return self._reader.scratch(self._rule.number)

    @property
    def seats(self) -> range:
        """The seat numbers, from 1, those that are out included."""
        return range(1, self._reader.seats + 1)

    @property
    def rounds(self) -> int:
        """Rounds started, this one included."""
        return self._reader.counter("rounds")

    @property
    def wars(self) -> int:
        """Rounds that held a tie so far."""
        return self._reader.counter("wars")

    @property
    def battles(self) -> int:
        """Face-up comparisons so far."""
        return self._reader.counter("battles")

    @property
    def cards_laid(self) -> int:
        """Per step so far, the most cards that any one seat laid, summed."""
        return self._reader.counter("cards_laid")

    @property
    def replays(self) -> int:
        """Attempts abandoned so far."""
        return self._reader.counter("replays")

    @property
    def depth(self) -> int:
        """The present step of this round's war, from 1, or 0 if there is no war."""
        return self._reader.depth()

    @property
    def winner(self) -> int | None:
        """The seat that takes this round's pot, once that is settled."""
        if not self._rule.asked.knows_winner:
            self._rule.read_winner_in.add(self._rule.asked.name)
        return self._reader.winner()

    @property
    def previous_winner(self) -> int | None:
        """The seat that took the pot of the round before this one, if any did."""
        return self._reader.previous_winner()

    @property
    def pot(self) -> tuple[Laid, ...]:
        """This round's cards in the order laid. `warlab_after_round` still sees them."""
        return self._reader.pot()

    @property
    def carried(self) -> tuple[Laid, ...]:
        """The cards of earlier pots that nobody won, which go to the next winner."""
        return self._reader.carried()

    def rounds_at_least(self, count: int) -> bool:
        """The same as `rounds >= count`, but far quicker, and later cycles are still proven."""
        if not is_whole(count, 0, _LARGEST):
            return self.rounds >= count
        return self._reader.rounds_at_least(int(count))

    def rounds_divisible_by(self, count: int) -> bool:
        """The same as `rounds % count == 0`, and far quicker."""
        if not is_whole(count, 1, _LARGEST):
            return self.rounds % count == 0
        return self._reader.rounds_divisible_by(int(count))

    def face_up(self, seat: int) -> Card | None:
        """The last card that a seat turned up this round, if any."""
        return self._reader.face_up(self._seat(seat))

    def peek(self, seat: int, count: int) -> tuple[Card, ...]:
        """The top `count` cards of a seat's hand, or all of a hand that has fewer."""
        if not is_whole(count, 0):
            raise ValueError(f"peek needs a whole number of cards, 0 or more, not {count!r}")
        return self._reader.peek(self._seat(seat), int(count))

    def hand(self, seat: int) -> tuple[Card, ...]:
        """A seat's hand, top card first."""
        return self._reader.pile(self._seat(seat), "hand")

    def won_pile(self, seat: int) -> tuple[Card, ...]:
        """The cards that a seat will shuffle when its hand is empty."""
        return self._reader.pile(self._seat(seat), "won")

    def score_pile(self, seat: int) -> tuple[Card, ...]:
        """The cards that a seat has won and will never play."""
        return self._reader.pile(self._seat(seat), "score")

    def discard_pile(self, seat: int) -> tuple[Card, ...]:
        """The cards that have left the game from a seat, in the order that they left."""
        return self._reader.pile(self._seat(seat), "discard")

    def size(self, seat: int, pile: Pile) -> int:
        """How many cards are in a seat's "hand", or its "won", "score" or "discard" pile."""
        if pile not in PILES:
            raise ValueError(f"a pile is {listed(map(repr, PILES), 'or')}, not {pile!r}")
        return self._reader.size(self._seat(seat), pile)

    def holds(self, seat: int) -> int:
        """How many cards a seat has in its hand and won pile."""
        return self._reader.holds(self._seat(seat))

    def holds_at_least(self, seat: int, count: int) -> bool:
        """The same as `holds(seat) >= count`, and far quicker where many seats are asked about."""
        return self._reader.holds_at_least(
            self._seat(seat), math.ceil(min(max(count, 0), _LARGEST))
        )

    def owns(self, seat: int) -> int:
        """How many cards a seat holds, and has in its score pile."""
        return self.holds(seat) + self.size(seat, "score")

    def wars_won(self, seat: int) -> int:
        """How many wars a seat has won in this attempt."""
        return self._reader.wars_won(self._seat(seat))

    def count(self, name: str, amount: int = 1) -> None:
        """Add to a measure of the rule's own. Only `warlab_after_round` may."""
        if self._rule.asked.stage is not Stage.AFTER:
            raise ValueError(
                "game.count works only in warlab_after_round, which alone is asked exactly once "
                "a round. Note what happened in game.scratch, and count it there"
            )
        if not (isinstance(name, str) and name.strip() and len(name) <= MAX_NAME_LENGTH):
            raise ValueError(f"a count's name is 1 to {MAX_NAME_LENGTH} characters, not {name!r}")
        if not (isinstance(amount, bool) or is_whole(amount, -MAX_COUNT_AMOUNT, MAX_COUNT_AMOUNT)):
            raise ValueError(
                f"an amount is a whole number within ±{MAX_COUNT_AMOUNT:,}, not {amount!r}"
            )
        self._rule.counted = True
        self._reader.count(str(name), int(amount))

    def _seat(self, number: int) -> int:
        if number is None or not 1 <= number <= self._reader.seats:
            raise ValueError(f"seats are numbered from 1 to {self._reader.seats}, not {number!r}")
        return operator.index(number)
