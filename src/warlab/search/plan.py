"""Checking the options of a search, and turning them into its plan before any game is played."""

import math
from collections.abc import Sequence

import attrs

from warlab.analysis.name_options import check_players
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Variant
from warlab.limits import DEFAULT_GAMES, MAX_ROUNDS
from warlab.runs.settings import Settings, checked, checked_max_rounds, checked_seed
from warlab.runs.workers.pools import available_cores
from warlab.search.changes import Change
from warlab.search.goal import Goal
from warlab.search.goal_reading import read_goal
from warlab.search.screening import FIRST_GAME
from warlab.search.search_options import DEFAULT_MAX_RULES, ENDLESS_ROUNDS, SearchOptions

MOST_RULES = 5
# Hardly a game of War lasts this many times the mean.
_LONGEST_OVER_MEAN = 30


@attrs.frozen(kw_only=True)
class SearchPlan:
    """Everything that a search needs to know, checked and with its defaults filled in."""

    options: SearchOptions
    resolver: Resolver
    start: Variant
    start_label: str
    """What people call the starting game. `start.name` is its command-line argument."""
    goal: Goal
    settings: Settings
    max_rules: int
    jobs: int

    def variant(self, mix: Sequence[Change]) -> Variant:
        """Return the starting game with these changes added."""
        if not mix:
            return self.start
        start = [] if self.options.from_ is None else [self.start]
        return self.resolver.one([*start, *(change.term for change in mix)])


def plan_search(
    options: SearchOptions, resolver: Resolver, start: Variant, seats: int
) -> SearchPlan:
    """Check the options and fill in their defaults. `seats` is that of the starting game."""
    check_players(options.players, seats)
    goal = read_goal(options, seats)
    rules = DEFAULT_MAX_RULES if options.max_rules is None else options.max_rules
    jobs = available_cores() if options.jobs is None else options.jobs
    return SearchPlan(
        options=options,
        resolver=resolver,
        # A file's own name for its variant would be no argument for another command.
        start=attrs.evolve(start, name=start.spec or start.name),
        start_label=start.name,
        goal=goal,
        settings=_settings(options, goal),
        max_rules=checked("--max-rules", rules, 1, MOST_RULES),
        jobs=checked("--jobs", jobs, 1, 1024),
    )


def _settings(options: SearchOptions, goal: Goal) -> Settings:
    """Return the seed, the games of a confirmation, and the cutoff for endless games."""
    if options.max_rounds is None:
        lengths = [goal.max_length or 0, *filter(math.isfinite, goal.mean or ())]
        max_rounds = min(max(ENDLESS_ROUNDS, _LONGEST_OVER_MEAN * int(max(lengths))), MAX_ROUNDS)
    else:
        max_rounds = checked_max_rounds(options.max_rounds)
    games = DEFAULT_GAMES if options.games is None else options.games
    return Settings(
        seed=checked_seed(options.seed),
        games=checked("--games", games, 10_000, FIRST_GAME // 1000),
        max_rounds=max_rounds,
    )
