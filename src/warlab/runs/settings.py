"""A run's settings: everything, apart from the rules, that its figures depend on.

`planning/request.py` makes them from the options that were given. They are saved with the run, and
sent to every worker.
"""

import math
import secrets

import attrs

from warlab.errors import InputError
from warlab.game.cards import Card
from warlab.game.hands import AnyOrder, read_hands
from warlab.game.measures import LENGTH, find_measure
from warlab.limits import DEFAULT_MAX_ROUNDS, MAX_ROUNDS, MAX_SEED
from warlab.plumbing.words import whole_number
from warlab.runs.splits import is_measure
from warlab.runs.sweeps import FullSweep


def checked(name: str, value: object, lowest: int, highest: int) -> int:
    """Read the option `name` as a whole number within bounds, from a number or text such as 1e6."""
    try:
        number = whole_number(str(value))
    except InputError:
        raise InputError(f"{name} must be a whole number, such as 1000, not {value!r}.") from None
    if not lowest <= number <= highest:
        raise InputError(f"{name} must be from {lowest:,} to {highest:,}, not {number:,}.")
    return number


def checked_seed(seed: object) -> int:
    """The seed that was given or, for None, a random one that is short enough to type."""
    return secrets.randbelow(1_000_000) if seed is None else checked("--seed", seed, 0, MAX_SEED)


def checked_max_rounds(rounds: object) -> int:
    return DEFAULT_MAX_ROUNDS if rounds is None else checked("--max-rounds", rounds, 1, MAX_ROUNDS)


@attrs.frozen
class Precision:
    """How closely each mean must be known: in its measure's unit, or in per cent of itself."""

    amount: float
    relative: bool
    measure: str = LENGTH.name
    """As typed, if it is one that a rule is yet to count."""

    @classmethod
    def parse(cls, value: object) -> "Precision":
        text = str(value).strip()
        try:
            amount = float(text.removesuffix("%"))
        except ValueError:
            amount = 0
        if not 1e-9 <= amount < math.inf:
            raise InputError(
                f"--precision must be above 0, in rounds (0.5) or of the mean (0.1%), not {text!r}."
            )
        return cls(amount, text.endswith("%"))

    def about(self, measure: str) -> "Precision":
        """The same precision, applied to the measure of this name."""
        found = find_measure(measure)
        # Of a share, 1% can only mean one point.
        relative = self.relative and not (found and found.is_share)
        return Precision(self.amount, relative, found.name if found else measure)

    def half_width(self, mean: float) -> float:
        """The widest margin of error that is allowed around this mean."""
        return abs(mean) * self.amount / 100 if self.relative else self.amount

    def __str__(self) -> str:
        return f"{self.amount:g}%" if self.relative else f"{self.amount:g}"


@attrs.frozen(kw_only=True)
class Settings:
    """Which games a run plays, and what it tallies. Most fields are options of `compare`."""

    seed: int | None
    """None when every deal is played."""
    games: int | None
    """With a precision, or when every deal is played, this is a cap."""
    max_rounds: int
    precision: Precision | None = None
    all_deals: bool = False
    by: tuple[str, ...] = ()
    """What `--by` groups the games by: see `splits.py`."""
    hands: tuple[str, ...] = ()
    """The hands that every game starts from, if any were typed."""
    any_order: bool = False
    """Whether each game shuffles those hands."""
    csv_deals: bool = False
    tracks_course: bool = False
    """Whether the engines follow who leads in each game, which is slower."""
    sweep: FullSweep | None = None
    """Set if the variants are a full sweep, whose effects are then tallied."""

    @property
    def by_deal(self) -> list[str]:
        """The splits that go by seat 1's first hand."""
        return [split for split in self.by if not is_measure(split)]

    @property
    def cards(self) -> tuple[tuple[Card, ...], ...] | None:
        """The typed hands as cards, or None if the games are dealt."""
        if not self.hands:
            return None
        cards = read_hands(self.hands).cards
        return AnyOrder(cards) if self.any_order else cards
