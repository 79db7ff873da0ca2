"""The records that hold a comparison's figures, from `VariantResult` down.

`figures.Analysis` fills them in, and `render` reads them. They are public: programs get them from
`warlab.compare`, and their field names are the keys of `--format json`. A figure that does not
exist is None. Exact figures have a `fraction`, and no interval.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

import attrs

from warlab.game.measures import MEASURES, Measure
from warlab.runs.record import Run
from warlab.runs.stats import Interval


def _field_for_each(measures: Sequence[Measure]) -> Callable[[type, list[Any]], list[Any]]:
    """Make an attrs field transformer that gives each measure a field like that of `rounds`."""

    def transform(_class: type, fields: list[Any]) -> list[Any]:
        at = [field.name for field in fields].index("rounds")
        others = [fields[at].evolve(name=m.name, alias=m.name, default=None) for m in measures[1:]]
        return [*fields[: at + 1], *others, *fields[at + 1 :]]

    return transform


def exact_ratio(run: Run, value: Fraction | None) -> "Ratio | None":
    """A figure as an exact fraction. None unless every deal was played, to the last."""
    is_exact = run.settings.all_deals and run.complete
    return Ratio(value.numerator, value.denominator) if is_exact and value is not None else None


SUMMARISED = [measure for measure in MEASURES if not measure.is_share]
"""The built-in measures that get a `Summary`. The others are shares."""


@attrs.frozen
class Ratio:
    """An exact figure, in lowest terms."""

    numerator: int
    denominator: int

    def __str__(self) -> str:
        return str(Fraction(self.numerator, self.denominator))


@attrs.frozen(kw_only=True)
class Outcomes:
    """How many games ended in each way."""

    wins: tuple[int, ...]
    """One count for each seat."""
    draw: int
    cycle: int
    cutoff: int


@attrs.frozen(kw_only=True)
class Summary:
    """The mean, spread and percentiles of one measure, over the games that have it."""

    mean: float | None
    ci95: Interval | None
    sd: float | None
    min: int | None
    median: int | None
    max: int | None
    p90: int | None
    p99: int | None
    p999: int | None
    games: int
    mode: int | None = None
    """The commonest value, or the lowest of several that are equally common."""
    fraction: Ratio | None = None
    """The mean, exactly."""


@attrs.frozen(kw_only=True)
class Share:
    """A count of games, and its share of those that it was counted among, from 0 to 1."""

    count: int
    share: float | None
    ci95: Interval | None
    fraction: Ratio | None = None


@attrs.frozen(kw_only=True)
class MeasureChange:
    """A variant's mean in one measure, less the baseline's."""

    diff: float | None
    ci95: Interval | None
    ci_adjusted: Interval | None
    """Wide enough that every variant's difference in this measure holds together at 95%."""
    relative: float | None
    """The difference as a share of the baseline's mean."""
    detectable: bool
    """Whether the adjusted interval leaves out zero, or an exact difference is not zero."""
    differing: int | None
    """The deals on which this measure is not the baseline's."""
    fraction: Ratio | None = None


@attrs.frozen(kw_only=True, field_transformer=_field_for_each(MEASURES))
class Difference:
    """How a variant differs from the baseline, in every measure."""

    paired: bool
    """Whether the two variants played the same deals, and are compared deal by deal."""
    pairs: int | None
    """The deals that both variants finished."""
    differing: int | None
    """The deals whose outcome or any built-in measure is not the baseline's."""
    winner_changed: float | None
    """The share of the `pairs` that had another winner than in the baseline."""
    rounds: MeasureChange
    """Each other measure has a field too. It is None if the run did not tally it."""
    counts: dict[str, MeasureChange]

    if TYPE_CHECKING:

        def __getattr__(self, measure: str) -> MeasureChange: ...


@attrs.frozen(kw_only=True)
class Example:
    """One notable game, and the command that replays it."""

    game: int
    hands: tuple[str, ...] | None
    command: str | None


@attrs.frozen(kw_only=True)
class Within:
    """The share of all games that are over by one limit of `--within`, at one pace."""

    limit: str
    rounds: int | None = None
    seconds_per_round: float | None = None
    cards_laid: int | None = None
    seconds_per_card: float | None = None
    over: Share


@attrs.frozen(kw_only=True)
class GroupResult:
    """The figures for one group of a `--by`.

    If `rank` is a rank, seat 1 was first dealt `count` such cards in these games. If it is `value`,
    its cards were worth from `count` to `up_to` in all. If it is a measure's name, that measure
    came to between the two.
    """

    rank: str
    count: int
    up_to: int
    games: int
    wins: Share
    mean_rounds: float | None
    ci95: Interval | None
    fraction: Ratio | None = None
    """The mean rounds, exactly."""


@attrs.frozen(kw_only=True)
class Comeback:
    """The games in which seat 1's count of cards ever reached `cards`, and how many it won."""

    cards: int
    direction: Literal["up", "down", "dealt"]
    """`up` is that many or more, and `down` that many or fewer. `dealt` takes in every game."""
    games: int
    wins: Share
    undecided: Share
    """Those of the games that nobody won."""


@attrs.frozen(kw_only=True, field_transformer=_field_for_each(SUMMARISED))
class VariantResult:
    """All the figures of one variant."""

    name: str
    label: str
    """What people read: its --label, or else its name less what all variants share."""
    description: str
    rules: tuple[str, ...]
    engine: str
    engine_reason: str | None
    games: int
    outcomes: Outcomes
    win_shares: tuple[Share, ...]
    """Each seat's share of all games."""
    decided_wins: Share
    """Seat 1's share of the games that somebody won."""
    rounds: Summary
    """Each other measure has a field too. It is None if the run did not tally it."""
    counts: dict[str, Summary] = attrs.Factory(dict)
    """What its rules counted, by name."""
    periods: dict[int, int]
    """How many cycles had each period."""
    examples: dict[str, Example]
    """The first shortest, longest, cycle and cutoff game, where there is one."""
    within: tuple[Within, ...]
    by: tuple[GroupResult, ...]
    comebacks: tuple[Comeback, ...] | None
    """One for each count of cards, from 0 to all. None if the run did not track them."""
    vs_baseline: Difference | None

    if TYPE_CHECKING:

        def __getattr__(self, measure: str) -> Summary: ...

    @property
    def finished(self) -> int:
        """The games that ended, in a win or a draw."""
        return self.decided + self.outcomes.draw

    @property
    def decided(self) -> int:
        """The games that somebody won."""
        return sum(self.outcomes.wins)
