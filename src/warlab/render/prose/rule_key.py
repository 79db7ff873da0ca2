"""The key on a comparison's page: the rules that all variants share, and then each one's own."""

from collections.abc import Sequence

import attrs

from warlab.analysis.figures import Analysis
from warlab.render.prose.players import Players
from warlab.render.rules.wording import rule_in_words
from warlab.runs.record import RuleRecord, VariantRecord


@attrs.frozen
class StatedRule:
    """A rule as it is typed, and in words."""

    term: str
    words: str


@attrs.frozen
class OwnRules:
    """One variant's entry in the key, without the rules that all share."""

    label: str
    description: str
    rules: list[StatedRule]


@attrs.frozen
class RuleKey:
    """The rules of a comparison in words: those that all variants share, and each one's own."""

    shared: list[StatedRule]
    variants: list[OwnRules]

    @property
    def unchanged(self) -> str:
        """What to say of a variant that has no rules of its own."""
        return "No other changes." if self.shared else "Classic War, unchanged."


def rule_key(analysis: Analysis) -> RuleKey:
    players, shared = Players(analysis.view.players), _shared(analysis.run.variants)
    variants = []
    for result in analysis.results:
        record = analysis.record(result)
        own = [_stated(rule, players) for rule in record.rules if rule not in shared]
        # What --with adds may override what a variant says of itself, and seats have names now.
        is_outdated = analysis.run.added or any(rule.seat for rule in record.rules)
        is_repeated = record.description in (rule.description for rule in record.rules)
        description = "" if is_outdated or is_repeated else record.description
        variants.append(OwnRules(result.label, description, own))
    return RuleKey([_stated(rule, players) for rule in shared], variants)


def _shared(variants: Sequence[VariantRecord]) -> list[RuleRecord]:
    """The rules that every variant has, and that act in each."""
    idle = [rule for variant in variants for rule in variant.rules if rule.no_effect]
    first = [rule for rule in variants[0].rules if rule not in idle]
    shared = [rule for rule in first if all(rule in variant.rules for variant in variants)]
    # In another order, or more than once, the same rules make another game.
    is_alike = all([rule for rule in v.rules if rule in shared] == shared for v in variants)
    return shared if is_alike else []


def _stated(rule: RuleRecord, players: Players) -> StatedRule:
    if rule.no_effect:
        return StatedRule(rule.label, f"It has no effect here: {rule.no_effect}.")
    return StatedRule(rule.label, rule_in_words(rule, players))
