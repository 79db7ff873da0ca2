"""A played game as data. Its text is plain, and has the players' names in it."""

from collections import deque
from collections.abc import Callable

import attrs

LONGEST_WHOLE_GAME = 5000
ROUNDS_AT_EACH_END = 50

_SIGNS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}


@attrs.frozen
class ShownCard:
    rank: str
    suit: str | None
    face_up: bool = False
    value: float | None = None
    """What it counts as, if it is seen and that is not its rank."""

    def written(self, signs: bool = False) -> str:
        """Such as 5s, or with `signs` 5♠. A value follows in brackets."""
        suit = "" if self.suit is None else _SIGNS[self.suit] if signs else self.suit[0]
        return self.rank + suit + ("" if self.value is None else f"[{number(self.value)}]")


Cards = tuple[ShownCard, ...]


def number(value: float) -> str:
    """A whole number in full, and any other to four figures."""
    return f"{float(value):.15g}" if value % 1 == 0 or abs(value) > 99 else f"{float(value):.4g}"


@attrs.frozen
class Note:
    """Something that happened, which the cards alone do not show."""

    text: str
    rule: str | None = None
    """The label of the rule that did it."""


@attrs.frozen
class PlayedDeal:
    round: int
    """0, or the round after which the cards are dealt again."""
    hands: tuple[Cards, ...]
    set_aside: Cards


@attrs.frozen
class Battle:
    """A round's first battle, or one step of its war."""

    cards: tuple[Cards, ...]
    """For each seat, as laid."""
    scores: tuple[float | None, ...]
    """What each seat's face-up cards count as, where several are turned up."""
    tied: bool
    notes: list[Note]


@attrs.frozen
class PlayedRound:
    number: int
    steps: list[Battle]
    winner: int | None
    held: tuple[int, ...]
    """Each seat's cards afterwards, score pile included. Empty if an error cut the round short."""
    before: list[Note]
    after: list[Note]


@attrs.frozen
class Gap:
    """Rounds that are left out of a very long game."""

    first: int
    last: int


GameRecord = PlayedDeal | PlayedRound | Gap


class Excerpt:
    """Passes on a game's records, but of one over `longest` rounds only the start and the end."""

    def __init__(self, keep: Callable[[GameRecord], None], longest: int | None) -> None:
        self._keep, self._longest = keep, longest
        self._held_back: deque[tuple[int, GameRecord]] = deque()

    def add(self, record: PlayedDeal | PlayedRound) -> None:
        round = record.round if isinstance(record, PlayedDeal) else record.number
        if self._longest is None or round <= ROUNDS_AT_EACH_END:
            self._keep(record)
            return
        self._held_back.append((round, record))
        while round > self._longest and self._held_back[0][0] <= round - ROUNDS_AT_EACH_END:
            self._held_back.popleft()

    def finish(self) -> None:
        resumes = self._held_back[0][0] if self._held_back else 0
        if resumes > ROUNDS_AT_EACH_END + 1:
            self._keep(Gap(ROUNDS_AT_EACH_END + 1, resumes - 1))
        for _, record in self._held_back:
            self._keep(record)
