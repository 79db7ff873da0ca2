"""A played game as data: a record for each deal and each round.

The transcript prints these records, and the lab sends them to its page as JSON. Their text is
unescaped, and has the players' names in it.
"""

from collections import deque
from collections.abc import Callable, Sequence
from fractions import Fraction

import attrs

LONGEST_WHOLE_GAME = 5000
ROUNDS_AT_EACH_END = 50

_SIGNS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}


@attrs.frozen
class ShownCard:
    """A card as a reader sees it."""

    rank: str
    suit: str | None
    face_up: bool = False
    value: float | None = None
    """What it counts as, if it is seen and that is not its rank."""

    def written(self, for_page: bool = False) -> str:
        """The card as text: `As[1]` in a terminal, and `A♠ (worth 1)` on a page."""
        suit = "" if self.suit is None else _SIGNS[self.suit] if for_page else self.suit[0]
        if self.value is None:
            return self.rank + suit
        value = number(self.value)
        return self.rank + suit + (f" (worth {value})" if for_page else f"[{value}]")


Cards = tuple[ShownCard, ...]


def number(value: float) -> str:
    """Write a number as 23, 0.25 or 1/3. Any that is less simple gets four figures."""
    value = float(value)
    if value % 1 == 0 or not abs(value) <= 99:
        return f"{value:.15g}"
    short, fraction = f"{value:.4g}", Fraction(value).limit_denominator(100)
    return str(fraction) if float(short) != value and float(fraction) == value else short


def spelt(cards: Sequence[ShownCard], for_page: bool = False) -> str:
    """Write cards as text, with spaces between them."""
    return " ".join(card.written(for_page) for card in cards)


@attrs.frozen
class Note:
    """A sentence about something in a round that the cards alone do not show."""

    text: str
    rule: str | None = None
    """The label of the rule that did it."""
    routine: bool = False
    """Whether a transcript leaves it out, since the rules and values that it prints explain it."""


@attrs.frozen
class PlayedDeal:
    """The hands at the start of a game, or after a new deal."""

    round: int
    """0, or the round after which the cards are dealt again."""
    hands: tuple[Cards, ...]
    set_aside: Cards


@attrs.frozen
class Battle:
    """A round's first battle, or one step of its war."""

    cards: tuple[Cards, ...]
    """The cards that each seat laid, in the order laid."""
    scores: tuple[str | None, ...]
    """Each seat's score with its working, where several cards are turned up."""
    tied: bool
    notes: list[Note]


@attrs.frozen
class PlayedRound:
    """One round: its battles, its winner, and the notes from before and after the battles."""

    number: int
    steps: list[Battle]
    winner: int | None
    held: tuple[int, ...]
    """Each seat's cards afterwards, score pile included. Empty if an error cut the round short."""
    before: list[Note]
    after: list[Note]
    is_war: bool
    """Whether a war was fought. A rule may settle a tie without one."""


@attrs.frozen
class Gap:
    """Rounds that are left out of a very long game."""

    first: int
    last: int


GameRecord = PlayedDeal | PlayedRound | Gap


class Excerpt:
    """Passes a game's records to `emit`, but leaves out the middle of a very long game.

    A game of over `longest` rounds keeps only its opening and closing rounds, with a `Gap` between
    them. The length is known only at the end, so the records after the opening rounds are held
    back.
    """

    def __init__(self, emit: Callable[[GameRecord], None], longest: int | None) -> None:
        self._emit, self._longest = emit, longest
        self._held_back: deque[tuple[int, GameRecord]] = deque()

    def add(self, record: PlayedDeal | PlayedRound) -> None:
        round = record.round if isinstance(record, PlayedDeal) else record.number
        if self._longest is None or round <= ROUNDS_AT_EACH_END:
            self._emit(record)
            return
        self._held_back.append((round, record))
        while round > self._longest and self._held_back[0][0] <= round - ROUNDS_AT_EACH_END:
            self._held_back.popleft()

    def finish(self) -> None:
        resumes = self._held_back[0][0] if self._held_back else 0
        if resumes > ROUNDS_AT_EACH_END + 1:
            self._emit(Gap(ROUNDS_AT_EACH_END + 1, resumes - 1))
        for _, record in self._held_back:
            self._emit(record)
