"""The records of what a search found. `confirming` makes them, and `render.findings` shows them."""

from collections.abc import Mapping, Sequence

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.results import Share, VariantResult
from warlab.runs.record import RuleRecord
from warlab.search.goal import Goal, Sample


@attrs.frozen(kw_only=True)
class Suggestion:
    """A game to play, with its figures on fresh deals."""

    name: str
    """The variant, as an argument of `warlab compare`."""
    changes: tuple[str, ...] = ()
    """A sentence for each rule that it adds to the starting game. `Findings` words these."""
    meets_goal: bool
    decided_wins: Share
    """Seat 1's share of the games that a seat won."""
    command: str | None
    """The `warlab compare` that repeats its figures, unless a rule was a Python object."""
    figures: VariantResult
    decided_wins_by_seat: tuple[Share, ...] = ()
    lopsided: bool = False
    """Whether the wins of the seats that the goal is not about are more than 5 points apart."""
    in_time_if_slower: Share | None = None
    """The games that are over in time if play is a quarter slower. None for no time limit."""


@attrs.frozen(kw_only=True)
class SearchResult:
    """The suggestions of a finished search, with the run that confirmed them."""

    goal: Goal
    analysis: Analysis
    """The confirmation, whose baseline is the starting game."""
    start: Suggestion
    start_label: str
    """What people call the starting game, such as the name in its file."""
    suggestions: tuple[Suggestion, ...]
    """Best first. It is the starting game alone, if nothing is better."""
    added: Mapping[str, Sequence[RuleRecord]]
    """The rules that each suggestion adds, by the suggestion's name."""
    tried: int
    """How many mixes were screened."""
    max_rules: int
    title: str | None
    command: str | None
    """The `warlab find` that repeats it, unless a rule was a Python object."""

    @property
    def met(self) -> bool:
        return self.suggestions[0].meets_goal

    @property
    def is_unchanged(self) -> bool:
        """Whether nothing is better than the starting game."""
        return self.suggestions[0].name == self.start.name

    def sample(self, suggestion: Suggestion) -> Sample:
        return self.goal.sample(self.analysis.record(suggestion.figures).tally.histograms)
