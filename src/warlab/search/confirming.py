"""The last stage of a search: playing its answers on fresh deals, for the figures that are shown.

Screening's own figures would flatter them, since they were chosen for having done well there.
"""

from collections.abc import Sequence
from concurrent.futures import CancelledError

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.results import Share
from warlab.catalogue.rules import RuleUse
from warlab.catalogue.variant import Variant
from warlab.plumbing.caller import Caller, WithoutWarnings
from warlab.runs.execution import execute
from warlab.runs.planning.request import Request
from warlab.runs.record import Run
from warlab.search.changes import from_goal
from warlab.search.commands import compare_command, find_command
from warlab.search.goal import GoalStatus, Sample, slower
from warlab.search.plan import SearchPlan
from warlab.search.ranking import Mix
from warlab.search.suggestions import SearchResult, Suggestion


class Confirmation:
    """An ordinary comparison of the starting game and some mixes. Making one plays it."""

    def __init__(self, plan: SearchPlan, mixes: Sequence[Mix], caller: Caller) -> None:
        self._plan, self._caller, self.mixes = plan, caller, list(mixes)
        run = play(plan, [plan.variant(mix) for mix in [(), *mixes]], caller)
        self._analysis = Analysis(run, plan.goal.view)
        self._places = {mix: place for place, mix in enumerate([(), *mixes])}

    def sample(self, mix: Mix) -> Sample:
        record = self._analysis.run.variants[self._places[mix]]
        return self._plan.goal.sample(record.tally.histograms)

    def meets(self, mix: Mix) -> bool:
        return self._plan.goal.status(self.sample(mix)) is GoalStatus.MEETS

    def result(self, tried: int) -> SearchResult:
        """Offer these mixes as the answer. `tried` is how many were screened."""
        plan = self._plan
        start, *others = map(self._suggestion, self._places)
        return SearchResult(
            goal=plan.goal,
            analysis=self._analysis,
            start=start,
            start_label=plan.start_label,
            suggestions=tuple(others or [start]),
            added={
                record.name: record.rules[len(record.rules) - len(mix) :]
                for mix, record in zip(self._places, self._analysis.run.variants, strict=True)
            },
            tried=tried,
            max_rules=plan.max_rules,
            title=plan.options.title,
            command=find_command(plan, self._analysis.run.variants[0].rules),
        )

    def _suggestion(self, mix: Mix) -> Suggestion:
        analysis, place, sample = self._analysis, self._places[mix], self.sample(mix)
        record, has_cutoffs = analysis.run.variants[place], bool(self.sample(()).cutoffs)
        wins = tuple(analysis.share(count, sample.decided) for count in sample.wins)
        return Suggestion(
            name=record.name,
            meets_goal=self.meets(mix),
            decided_wins=analysis.results[place].decided_wins,
            command=compare_command(self._plan, mix, has_cutoffs),
            figures=analysis.results[place],
            decided_wins_by_seat=wins,
            lopsided=sample.is_lopsided,
            in_time_if_slower=self._in_time_if_slower(mix) if self._plan.goal.seconds else None,
        )

    def _in_time_if_slower(self, mix: Mix) -> Share:
        """Return the share of games in time at a slower pace, playing again if that matters."""
        variant = self._plan.variant(mix)
        record = self._analysis.run.variants[self._places[mix]]
        if (rules := tuple(map(_at_a_slower_pace, variant.rules))) != variant.rules:
            slowed = Variant(name=variant.name, rules=rules)
            [record] = play(self._plan, [slowed], self._caller).variants
        sample = self._plan.goal.at_a_slower_pace().sample(record.tally.histograms)
        return self._analysis.share(sample.in_time, sample.games)


def _at_a_slower_pace(use: RuleUse) -> RuleUse:
    """Give the slower pace to a rule that keeps time, so that a timer still rings on time."""
    paces = {
        name: option.tidy(slower(pace))
        for name, option in use.type.options.items()
        if from_goal(option) == "pace" and (pace := use.options.get(name, option.default))
    }
    return attrs.evolve(use, options={**use.options, **paces})


def play(plan: SearchPlan, variants: Sequence[Variant], caller: Caller) -> Run:
    """Play variants on the confirmation's deals. Raise `CancelledError` if that is cut short."""
    request = Request(
        variants=variants,
        games=plan.settings.games,
        seed=plan.settings.seed,
        max_rounds=plan.settings.max_rounds,
        resolver=plan.resolver,
        jobs=plan.jobs,
    )
    # The start's warnings have been given, and a change may well override one of its rules.
    run = execute(request, WithoutWarnings(caller)).run
    if not run.complete:
        raise CancelledError
    return run
