"""Working out a run's figures from its counts."""

from collections.abc import Iterator
from fractions import Fraction

import attrs

from warlab.analysis.options import View
from warlab.analysis.results import (
    Change,
    Dealt,
    Difference,
    Example,
    Outcomes,
    Share,
    Summary,
    VariantResult,
    Within,
)
from warlab.errors import InputError
from warlab.game.cards import rank_label, rank_plural
from warlab.game.measures import LENGTH, MEASURES
from warlab.game.outcomes import CUTOFF, CYCLE, DRAW
from warlab.plumbing.words import shell_word
from warlab.runs import stats
from warlab.runs.record import Run, VariantRecord, play_command
from warlab.runs.stats import Moments
from warlab.runs.tally import Pairs


@attrs.frozen
class Analysis:
    run: Run
    view: View
    results: list[VariantResult] = attrs.field(init=False)
    """In the order named: the baseline is first."""

    @results.default
    def _results(self) -> list[VariantResult]:
        for rank in self.view.by:
            if rank not in self.run.settings.by:
                raise InputError(
                    f"This run did not tally {rank_plural(rank)}. Run the comparison again with "
                    f"--by {rank_label(rank)}."
                )
        return [self._result(variant) for variant in self.run.variants]

    @property
    def exact(self) -> bool:
        return self.run.settings.all_deals

    def place(self, result: VariantResult) -> int:
        return next(place for place, each in enumerate(self.results) if each is result)

    def record(self, result: VariantResult) -> VariantRecord:
        return self.run.variants[self.place(result)]

    def _result(self, variant: VariantRecord) -> VariantResult:
        tally = variant.tally
        ends = tally.histogram("end")
        wins = tuple(ends.get(seat, 0) for seat in range(1, variant.seats + 1))
        return VariantResult(
            name=variant.name,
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
            periods=dict(sorted(tally.histogram("period").items())),
            examples={name: self._example(variant, name) for name in sorted(tally.examples)},
            within=tuple(self._within(variant)),
            by=tuple(self._dealt(variant)),
            vs_baseline=None if variant is self.run.variants[0] else self._difference(variant),
            **{m.name: self._summary(tally.histogram(m.name)) for m in MEASURES},
        )

    def share(self, count: int, games: int) -> Share:
        interval = stats.wilson(count, games) if games and not self.exact else None
        return Share(count=count, share=count / games if games else None, ci95=interval)

    def _summary(self, histogram: stats.Histogram) -> Summary:
        moments = Moments.of(histogram)
        median, p90, p99, p999 = (
            stats.quantile(histogram, Fraction(share)) for share in ("0.5", "0.9", "0.99", "0.999")
        )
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
        )

    def _example(self, variant: VariantRecord, name: str) -> Example:
        game, hands = variant.tally.examples[name], variant.hands.get(name)
        words = f"--seed {self.run.settings.seed} --game {game}"
        if hands:
            words = " ".join(f"--hand {shell_word(hand)}" for hand in hands)
        command = play_command(variant.arguments, self.run.settings, words)
        return Example(game=game, hands=tuple(hands) if hands else None, command=command)

    def _within(self, variant: VariantRecord) -> Iterator[Within]:
        lengths = variant.tally.histogram("rounds")
        for deadline in self.view.within:
            seconds = deadline.seconds
            for pace in reversed(self.view.seconds_per_round) if seconds else [None]:
                rounds = seconds // Fraction(str(pace)) if seconds else deadline.rounds
                over = sum(times for length, times in lengths.items() if length <= rounds)
                share = self.share(over, variant.tally.games)
                yield Within(
                    limit=deadline.label, rounds=rounds, seconds_per_round=pace, over=share
                )

    def _dealt(self, variant: VariantRecord) -> Iterator[Dealt]:
        for rank in self.view.by:
            for count, group in sorted(variant.tally.groups.get(rank, {}).items()):
                yield Dealt(
                    rank=rank_label(rank, variant.numbered),
                    count=count,
                    games=group.games,
                    wins=self.share(group.first_seat_wins, group.games),
                    mean_rounds=group.rounds.mean,
                    ci95=None if self.exact else group.rounds.interval(),
                )

    def _difference(self, variant: VariantRecord) -> Difference:
        baseline, pairs = self.run.variants[0], variant.tally.pairs.get("rounds", Pairs())
        alphas = stats.ALPHA, stats.ALPHA / (len(self.run.variants) - 1)
        if variant.paired:
            games, diff = pairs.difference.count, pairs.difference.mean
            base = pairs.baseline_total / games if games else None
            intervals = [pairs.difference.interval(alpha) for alpha in alphas]
        else:
            own, other = variant.tally.moments(LENGTH), baseline.tally.moments(LENGTH)
            games, base = min(own.count, other.count), other.mean
            diff = None if own.mean is None or base is None else own.mean - base
            intervals = [stats.welch(own, other, alpha) for alpha in alphas]
        plain, adjusted = (None, None) if self.exact else intervals
        clear = adjusted and games >= stats.ENOUGH_GAMES and not adjusted[0] <= 0 <= adjusted[1]
        return Difference(
            paired=variant.paired,
            pairs=games if variant.paired else None,
            winner_changed=variant.tally.winner_changed / games
            if variant.paired and games
            else None,
            rounds=Change(
                diff=diff,
                ci95=plain,
                ci_adjusted=adjusted,
                relative=diff / base if diff is not None and base else None,
                detectable=bool(diff if self.exact else clear),
            ),
        )

    def clearly_apart(self, one: VariantResult, other: VariantResult) -> bool:
        """Whether two mean lengths differ, allowing for every pair that could have been picked."""
        pair = self.record(one), self.record(other)
        a, b = (variant.tally.moments(LENGTH) for variant in pair)
        gap = abs((a.mean or 0) - (b.mean or 0))
        if self.exact:
            return gap > 0
        # The sum of two standard errors bounds that of a difference, however the two correlate.
        error = (a.standard_error or 0) + (b.standard_error or 0)
        all_finished = all(each.finished == each.games for each in (one, other, self.results[0]))
        if all_finished and all(variant.paired for variant in pair):
            via_baseline = (
                v.tally.pairs.get("rounds", Pairs()).difference.standard_error or 0 for v in pair
            )
            error = min(error, sum(via_baseline))
        choices = len(self.results) * (len(self.results) - 1) / 2
        return gap > error * stats.critical_value(stats.ALPHA / choices, min(a.count, b.count) - 1)
