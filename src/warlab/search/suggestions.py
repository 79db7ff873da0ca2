"""What a search found."""

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.results import Share, VariantResult
from warlab.search.goal import Goal, Sample


@attrs.frozen(kw_only=True)
class Suggestion:
    """A game to play, with its figures on fresh deals."""

    name: str
    """A variant argument."""
    changes: tuple[str, ...]
    """A sentence for each rule that it adds to the starting game."""
    meets_goal: bool
    decided_wins: Share
    """Seat 1's share of the games that a seat won."""
    command: str | None
    """The `warlab compare` that repeats its figures, unless a rule was a Python object."""
    figures: VariantResult


@attrs.frozen(kw_only=True)
class SearchResult:
    goal: Goal
    analysis: Analysis
    """The confirmation, whose baseline is the starting game."""
    start: Suggestion
    suggestions: tuple[Suggestion, ...]
    """Best first. It is the starting game alone, if nothing is better."""
    tried: int
    max_rules: int
    title: str | None
    command: str | None
    """The `warlab find` that repeats it, unless a rule was a Python object."""

    @property
    def met(self) -> bool:
        return self.suggestions[0].meets_goal

    def sample(self, suggestion: Suggestion) -> Sample:
        return self.goal.sample(self.analysis.record(suggestion.figures).tally.histograms)
