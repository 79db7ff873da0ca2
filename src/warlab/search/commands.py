"""Writing the commands that repeat a search, or the figures of one of its answers."""

from collections.abc import Sequence

import attrs

from warlab.limits import DEFAULT_GAMES
from warlab.plumbing.options import as_flags
from warlab.runs.record import RuleRecord
from warlab.search.plan import SearchPlan
from warlab.search.ranking import Mix


def find_command(plan: SearchPlan, start: Sequence[RuleRecord]) -> str | None:
    """Return the command that repeats a search, or None if a rule was a Python object."""
    if any(rule.package is None for rule in start):
        return None
    options = plan.options
    # With its rules spelt out, the starting game needs no YAML file.
    from_ = options.from_ and plan.resolver.spelt_out(plan.start.rules)
    paths = [*map(str, options.plugins), *(rule.file for rule in start if rule.file)]
    plugins = list(dict.fromkeys(paths))
    same = attrs.evolve(options, from_=from_, plugins=plugins, seed=None, jobs=None)
    return " ".join(["warlab find", *as_flags(same), f"--seed {plan.settings.seed}"])


def compare_command(plan: SearchPlan, mix: Mix, has_cutoffs: bool) -> str | None:
    """Return the command that gives a mix's confirmed figures, or None if a rule was an object."""
    goal, settings = plan.goal, plan.settings
    variants = [plan.resolver.arguments(plan.variant(each)) for each in dict.fromkeys([(), mix])]
    if None in variants:
        return None
    words = ["warlab compare", *map(str, variants), *as_flags(goal.view)]
    if not (goal.max_length or goal.mean):
        words.append("--measure wins")
    if settings.games != DEFAULT_GAMES:
        words.append(f"--games {settings.games}")
    if has_cutoffs:
        words.append(f"--max-rounds {settings.max_rounds}")
    return " ".join([*words, f"--seed {settings.seed}"])
