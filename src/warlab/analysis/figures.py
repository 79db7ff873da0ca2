"""Working out a run's figures from its tallies. Every report starts from an `Analysis`.

Each variant appears in two forms. Its `VariantRecord` belongs to the run, and has the raw tallies.
Its `VariantResult` has the figures that are made from those here, and `Analysis.record` leads back
from the one to the other.
"""

import functools
from collections.abc import Iterator, Sequence
from fractions import Fraction

import attrs

from warlab.analysis.comebacks import comeback_groups
from warlab.analysis.differences import difference, games_compared
from warlab.analysis.effects import Effects, effects
from warlab.analysis.groups import Split
from warlab.analysis.implied import with_implied_tallies
from warlab.analysis.labels import Labelling, labelling
from warlab.analysis.results import (
    SUMMARISED,
    Comeback,
    Example,
    GroupResult,
    MeasureChange,
    Outcomes,
    Ratio,
    Share,
    Summary,
    VariantResult,
    Within,
    exact_ratio,
)
from warlab.analysis.view_options import View
from warlab.errors import InputError, suggest
from warlab.game.measures import (
    DECIDED_WINS,
    LENGTH,
    MEASURES,
    Measure,
    built_in_measures,
    count_measures,
    find_measure,
)
from warlab.game.outcomes import CUTOFF, CYCLE, DRAW
from warlab.plumbing.words import normal
from warlab.runs import stats
from warlab.runs.record import Run, VariantRecord, hand_flags, play_command, seeded_game, sweep_of
from warlab.runs.stats import Interval, Moments

_PERCENTILES = [Fraction(share) for share in ("0.5", "0.9", "0.99", "0.999")]


def leading_measure(view: View, counted: Sequence[Measure]) -> Measure:
    """The measure that a report is mainly about: `--measure`, or else the length."""
    if view.measure is None:
        return view.timed_measure
    if measure := find_measure(view.measure, counted):
        return measure
    names = [*(normal(m.name) for m in MEASURES), *(m.label for m in counted)]
    raise InputError(f"There is no measure called {view.measure!r}. {suggest(view.measure, names)}")


@attrs.frozen(slots=False)
class Analysis:
    """A run together with the options for showing it, and the figures that follow from them."""

    run: Run = attrs.field(converter=with_implied_tallies)
    view: View
    results: list[VariantResult] = attrs.field(init=False)
    """Each variant's figures, in the order named, so the baseline is first."""

    @results.default
    def _results(self) -> list[VariantResult]:
        self.view.check_fit([variant.seats for variant in self.run.variants])
        return [self._result(variant) for variant in self.run.variants]

    @property
    def exact(self) -> bool:
        """Whether every deal is played, so that figures have no intervals."""
        return self.run.settings.all_deals

    @property
    def enough_games(self) -> int:
        """The fewest games that a figure must rest on, for a report to make anything of it."""
        return 1 if self.exact else stats.ENOUGH_GAMES

    @functools.cached_property
    def labelling(self) -> Labelling:
        return labelling(self.run.variants, self.view.labels)

    @functools.cached_property
    def counted(self) -> list[Measure]:
        """The measures that the rules counted."""
        return self.run.counted

    @functools.cached_property
    def measure(self) -> Measure:
        """The leading measure, which the conclusion, the differences and the plots are about."""
        return leading_measure(self.view, self.counted)

    @functools.cached_property
    def effects(self) -> Effects | None:
        return effects(self.run, self.measure)

    @property
    def lacks_effects(self) -> bool:
        """Whether the run is a full sweep that did not tally effects on the leading measure."""
        is_stopped = self.exact and not self.run.complete
        return not (self.effects or is_stopped) and sweep_of(self.run.variants) is not None

    @functools.cached_property
    def _splits(self) -> dict[str, Split]:
        return {name: Split(self.run, name) for name in self.view.by}

    def split_measure(self, split: str) -> Measure | None:
        """The measure that a `--by` goes by, or None if it goes by the deal."""
        return self._splits[split].measure

    @property
    def is_about_length(self) -> bool:
        """Whether the leading measure is a game's length: in rounds, or in what it is timed by."""
        return self.measure in (LENGTH, self.view.timed_measure)

    @property
    def is_about_other_measure(self) -> bool:
        """Whether the leading measure is neither length nor wins, but one such as wars."""
        return not self.measure.is_share and not self.is_about_length

    @functools.cached_property
    def _places(self) -> dict[str, int]:
        return {result.name: place for place, result in enumerate(self.results)}

    def record(self, result: VariantResult) -> VariantRecord:
        """The run's own record of a variant, which has its tallies and its rules."""
        return self.run.variants[self._places[result.name]]

    def histogram(self, result: VariantResult, measure: Measure) -> stats.Histogram:
        return self.record(result).tally.histogram(measure.name)

    def mean(self, result: VariantResult, measure: Measure) -> tuple[float | None, Interval | None]:
        """A variant's mean and its interval. Both are None where the measure is missing."""
        if measure.is_share:
            games = self.histogram(result, measure)
            share = self.share(games.get(1, 0), sum(games.values()))
            return share.share, share.ci95
        summary = summary_of(result, measure)
        return (summary.mean, summary.ci95) if summary else (None, None)

    def _result(self, variant: VariantRecord) -> VariantResult:
        tally = variant.tally
        ends = tally.histogram("end")
        expected = () if tally.games else built_in_measures(self.run.settings.tracks_course)
        tallied = [m for m in SUMMARISED if m.name in tally.histograms or m in expected]
        wins = tuple(ends.get(seat, 0) for seat in range(1, variant.seats + 1))
        return VariantResult(
            name=variant.name,
            label=self.labelling.labels[variant.name],
            description=variant.description,
            rules=tuple(rule.label for rule in variant.rules),
            engine=variant.engine,
            engine_reason=variant.engine_reason,
            games=tally.games,
            outcomes=Outcomes(
                wins=wins,
                draw=ends.get(DRAW, 0),
                cycle=ends.get(CYCLE, 0),
                cutoff=ends.get(CUTOFF, 0),
            ),
            win_shares=tuple(self.share(count, tally.games) for count in wins),
            decided_wins=self.share(wins[0], tally.moments(DECIDED_WINS).count),
            periods=dict(sorted(tally.histogram("period").items())),
            examples={name: self._example(variant, name) for name in sorted(tally.examples)},
            within=tuple(self._within(variant)),
            by=tuple(self._group_results(variant)),
            comebacks=tuple(self._comebacks(variant)) if self.run.settings.tracks_course else None,
            vs_baseline=None if variant is self.run.variants[0] else difference(self.run, variant),
            counts={
                m.label: self._summary(tally.histogram(m.name))
                for m in count_measures(tally.histograms)
            },
            **{m.name: self._summary(tally.histogram(m.name)) for m in tallied},
        )

    def share(self, count: int, games: int) -> Share:
        """`count` as a share of `games`, with its interval or its exact fraction."""
        interval = stats.wilson(count, games) if games and not self.exact else None
        mean = Moments(games, count)
        return Share(count=count, share=mean.mean, ci95=interval, fraction=self._fraction(mean))

    def _fraction(self, moments: Moments) -> Ratio | None:
        return exact_ratio(self.run, moments.exact_mean)

    def _summary(self, histogram: stats.Histogram) -> Summary:
        moments = Moments.of(histogram)
        median, p90, p99, p999 = stats.quantiles(histogram, _PERCENTILES)
        return Summary(
            mean=moments.mean,
            ci95=None if self.exact else moments.interval(),
            sd=moments.sd(whole_population=self.exact),
            min=min(histogram, default=None),
            median=median,
            max=max(histogram, default=None),
            p90=p90,
            p99=p99,
            p999=p999,
            games=moments.count,
            mode=max(sorted(histogram), key=histogram.__getitem__, default=None),
            fraction=self._fraction(moments),
        )

    def _example(self, variant: VariantRecord, name: str) -> Example:
        game, hands = variant.tally.examples[name], variant.tally.hands.get(name, [])
        words = " ".join(hand_flags(hands)) if self.exact else seeded_game(self.run.settings, game)
        command = play_command(variant.arguments, self.run.settings, words)
        return Example(game=game, hands=tuple(hands) or None, command=command)

    def _within(self, variant: VariantRecord) -> Iterator[Within]:
        """The share of games that are over by each `--within`, at each pace from the slowest."""

        def over(measure: str, most: int) -> Share:
            games = variant.tally.histogram(measure).items()
            return self.share(sum(n for value, n in games if value <= most), variant.tally.games)

        for deadline in self.view.within:
            limit = deadline.label
            if deadline.seconds is None:
                yield Within(
                    limit=limit, rounds=deadline.rounds, over=over("rounds", deadline.rounds)
                )
                continue
            for pace in reversed(self.view.pace):
                most = deadline.seconds // Fraction(str(pace))
                share = over(self.view.timed_by, most)
                if self.view.seconds_per_card:
                    yield Within(limit=limit, cards_laid=most, seconds_per_card=pace, over=share)
                else:
                    yield Within(limit=limit, rounds=most, seconds_per_round=pace, over=share)

    def _group_results(self, variant: VariantRecord) -> Iterator[GroupResult]:
        for split in self._splits.values():
            for least, most, group in split.groups(variant):
                yield GroupResult(
                    rank=split.label(variant),
                    count=least,
                    up_to=most,
                    games=group.games,
                    wins=self.share(group.first_seat_wins, group.games),
                    mean_rounds=group.rounds.mean,
                    ci95=None if self.exact else group.rounds.interval(),
                    fraction=self._fraction(group.rounds),
                )

    def _comebacks(self, variant: VariantRecord) -> Iterator[Comeback]:
        for cards, direction, group in comeback_groups(variant):
            yield Comeback(
                cards=cards,
                direction=direction,
                games=group.games,
                wins=self.share(group.first_seat_wins, group.games),
                undecided=self.share(group.undecided, group.games),
            )

    def groups(self, result: VariantResult, split: str) -> list[GroupResult]:
        """A variant's groups for one `--by`."""
        label = self._splits[split].label(self.record(result))
        return [group for group in result.by if group.rank == label]

    def covers_some_deals(self, result: VariantResult, measure: Measure) -> bool:
        """Whether a paired difference leaves deals out, and so is not the gap between the means."""
        record = self.record(result)
        by_deal = record.paired and measure != DECIDED_WINS
        return by_deal and 0 < games_compared(self.run, record, measure) < result.games


def summary_of(result: VariantResult, measure: Measure) -> Summary | None:
    """A variant's summary of a measure that is not a share, if it has one."""
    return result.counts.get(measure.label) if measure.is_count else getattr(result, measure.name)


def change_of(result: VariantResult, measure: Measure) -> MeasureChange | None:
    """A variant's difference from the baseline in a measure, if it has one."""
    if (versus := result.vs_baseline) is None:
        return None
    return versus.counts.get(measure.label) if measure.is_count else getattr(versus, measure.name)
