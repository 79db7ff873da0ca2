"""Deciding what a report may claim: whether a difference is real, and which measure to judge by.

These functions read a finished `Analysis`. Tables, sentences and pages only put their answers into
words, so that they cannot disagree with each other.
"""

import enum

import attrs

from warlab.analysis.differences import games_compared, is_clear_gap
from warlab.analysis.figures import Analysis, change_of
from warlab.analysis.results import MeasureChange, VariantResult
from warlab.game.measures import DECIDED_WINS, WINS, Measure
from warlab.runs.stats import ENOUGH_GAMES

NOTABLE_SHARE = 0.01
"""The least share of games, or change in one, that is worth a sentence."""


class Verdict(enum.Enum):
    """What can be said of a variant's difference from the baseline in one measure."""

    CLEAR = enum.auto()
    """The difference is real: its interval leaves out zero, or it is exact and not zero."""
    NONE_FOUND = enum.auto()
    """Its interval holds zero, or it is exactly zero."""
    TOO_FEW_GAMES = enum.auto()
    TOO_RARE = enum.auto()
    """The variants are unpaired, and the measure is 0 in nearly all their games."""
    FEW_DEALS_DIFFER = enum.auto()
    """The variants are paired, and differ on too few deals to give an interval."""
    NO_DEAL_DIFFERS = enum.auto()
    NOTHING_TO_COMPARE = enum.auto()
    """No deal has the measure in both variants."""
    NOT_TALLIED = enum.auto()
    """The run has no tally of the measure for one of the two variants."""


def verdict(analysis: Analysis, result: VariantResult, measure: Measure) -> Verdict:
    """Judge a variant's difference from the baseline in one measure."""
    change = change_of(result, measure)
    if change is None:
        return Verdict.NOT_TALLIED
    if change.diff is None:
        return Verdict.NOTHING_TO_COMPARE
    if change.detectable or analysis.exact:
        return Verdict.CLEAR if change.detectable else Verdict.NONE_FOUND
    if change.ci95 == (0, 0):
        # The two are known to be one game.
        return Verdict.NONE_FOUND
    if games_compared(analysis.run, analysis.record(result), measure) < ENOUGH_GAMES:
        return Verdict.TOO_FEW_GAMES
    if change.ci95:
        return Verdict.NONE_FOUND
    if change.differing is None:
        return Verdict.TOO_RARE
    return Verdict.FEW_DEALS_DIFFER if change.differing else Verdict.NO_DEAL_DIFFERS


def means_differ(analysis: Analysis, result: VariantResult, measure: Measure) -> bool:
    """Whether a variant's mean is clearly not the baseline's.

    This differs from its `verdict` where the paired difference covers only some of the deals.
    """
    found = verdict(analysis, result, measure)
    is_missing = found in (Verdict.NOT_TALLIED, Verdict.NOTHING_TO_COMPARE)
    if is_missing or analysis.covers_some_deals(result, measure):
        return _clearly_apart(analysis, measure, result, analysis.results[0])
    return found is Verdict.CLEAR


def _clearly_apart(
    analysis: Analysis, measure: Measure, one: VariantResult, other: VariantResult
) -> bool:
    return is_clear_gap(analysis.run, measure, analysis.record(one), analysis.record(other))


@attrs.frozen
class Ranking:
    """The variants in order of their mean in one measure, and which of them can be told apart."""

    _analysis: Analysis
    measure: Measure
    ranked: list[VariantResult]
    """From the lowest mean to the highest."""
    scarce: list[VariantResult]
    """Those that have a mean, but from too few games to be ranked."""

    @classmethod
    def of(cls, analysis: Analysis, measure: Measure) -> "Ranking":
        games = {r.name: sum(analysis.histogram(r, measure).values()) for r in analysis.results}
        enough = analysis.enough_games
        ranked = [result for result in analysis.results if games[result.name] >= enough]
        ranked.sort(key=lambda result: analysis.mean(result, measure)[0] or 0)
        scarce = [result for result in analysis.results if 0 < games[result.name] < enough]
        return cls(analysis, measure, ranked, scarce)

    @property
    def ends(self) -> list[VariantResult]:
        """The lowest and the highest, if any is ranked. Of equals, each is the first named."""
        means = [self._analysis.mean(result, self.measure)[0] for result in self.ranked]
        return [self.ranked[means.index(mean)] for mean in (*means[:1], *means[-1:])]

    @property
    def has_clear_gap(self) -> bool:
        """Whether the lowest or the highest is clearly apart from any other variant.

        That need not be from each other, since a variant in between may be known more precisely.
        """
        return any(self._apart(r, end) for end in self.ends for r in self.ranked if r is not end)

    def close_to(self, result: VariantResult) -> list[VariantResult]:
        """The other ranked variants that cannot be told from this one."""
        return [r for r in self.ranked if r is not result and not self._apart(r, result)]

    def _apart(self, one: VariantResult, other: VariantResult) -> bool:
        return _clearly_apart(self._analysis, self.measure, one, other)


def advantage_measure(analysis: Analysis) -> Measure:
    """Choose the measure by which to judge seat 1's advantage: `wins` or `decided-wins`.

    It is `wins`, a share of all games, unless draws or endless games make that misleading. They can
    hide an advantage, or take wins from every seat alike and so pass for a handicap.
    """
    if analysis.measure == DECIDED_WINS:
        return DECIDED_WINS
    return DECIDED_WINS if any(_wins_mislead(analysis, r) for r in analysis.results) else WINS


def _wins_mislead(analysis: Analysis, result: VariantResult) -> bool:
    """Whether a variant's change in `wins` and in `decided-wins` differ in direction or size."""
    if all(each.decided == each.games for each in (result, analysis.results[0])):
        return False
    plain, decided = change_of(result, WINS), change_of(result, DECIDED_WINS)
    if not plain or not decided or plain.diff is None or decided.diff is None:
        return False
    return _direction(plain) != _direction(decided) or (
        abs(plain.diff - decided.diff) >= NOTABLE_SHARE
    )


def _direction(change: MeasureChange) -> int:
    """1 for a clear rise, -1 for a clear fall, and otherwise 0."""
    return 0 if not change.detectable else 1 if (change.diff or 0) > 0 else -1


def conclusion_measure(analysis: Analysis) -> Measure:
    """The measure to conclude on: the leading one, or `decided-wins` if `wins` would mislead."""
    return advantage_measure(analysis) if analysis.measure == WINS else analysis.measure


def undecided_games_matter(result: VariantResult) -> bool:
    """Whether seat 1's share of decided games is notably above its share of all games."""
    decided, plain = result.decided_wins.share, result.win_shares[0].share
    return decided is not None and plain is not None and decided - plain >= NOTABLE_SHARE


def notable_wins(analysis: Analysis) -> list[VariantResult]:
    """The variants that change seat 1's wins enough to be mentioned unasked, the largest first.

    The change must be at least a percentage point, and twice its margin of error.
    """
    measure, seats = advantage_measure(analysis), len(analysis.results[0].win_shares)
    notable = []
    for result in analysis.results:
        change = change_of(result, measure)
        # That more seats leave fewer wins for each is no news.
        if change and change.detectable and len(result.win_shares) == seats:
            size, (low, high) = abs(change.diff or 0), change.ci_adjusted or (0, 0)
            if size >= max(NOTABLE_SHARE, high - low):
                notable.append((size, result))
    return [result for _, result in sorted(notable, key=lambda each: -each[0])]
