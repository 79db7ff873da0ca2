"""What the two pickers offer: the dialogs that "Add a rule" and "Change" open.

There is a button for each rule, each of its ready-filled examples, and each named game.
"""

from collections.abc import Iterator, Mapping
from urllib.parse import urlencode

import attrs

from warlab.catalogue.names import Catalogue
from warlab.catalogue.rules import RuleType
from warlab.errors import InputError
from warlab.render.rules.listing import ListedRule, Listing
from warlab.web import typed_values


@attrs.frozen(kw_only=True)
class Offer:
    """One button in a picker."""

    name: str
    """The catalogue's name for the rule or the named game."""
    title: str
    description: str
    plugin: str | None
    rule: RuleType | None = None
    """None for a named game."""
    values: Mapping[str, str] = attrs.Factory(dict)
    """The options and conditions that the new card gets."""

    @property
    def button(self) -> str:
        """The value of the button, as `Editor.press` reads it."""
        verb = "add-rule" if self.rule else "start-from"
        return f"{verb} {self.name} {urlencode(self.values)}".rstrip()


@attrs.frozen
class Offers:
    """All that the pickers hold. `rules` are by topic, and those with no topic are under ""."""

    examples: list[Offer]
    rules: dict[str, list[Offer]]
    games: list[Offer]

    @classmethod
    def of(cls, catalogue: Catalogue, listing: Listing) -> "Offers":
        rules = {
            topic: [_rule_offer(catalogue, listed) for listed in members]
            for topic, members in listing.topics.items()
        }
        games = [
            Offer(name=g.name, title=title_of(g.name), description=g.description, plugin=g.plugin)
            for g in sorted(listing.variants, key=lambda game: bool(game.rules))
        ]
        plain = [offer for members in rules.values() for offer in members]
        return cls([example for offer in plain for example in _examples(offer)], rules, games)

    def __iter__(self) -> Iterator[Offer]:
        yield from self.examples
        yield from (offer for members in self.rules.values() for offer in members)
        yield from self.games


def title_of(name: str) -> str:
    """Return `Face down` for `face-down`."""
    return name.replace("-", " ").capitalize()


def example_values(rule: RuleType, example: Mapping[str, object]) -> dict[str, str]:
    """Return an example's options and conditions in their standard spelling."""
    values = {}
    for name, value in example.items():
        try:
            field = rule.option(name)
        except InputError:
            # The card then names the option that the rule lacks, and the lab still starts.
            values[name] = str(value)
            continue
        text = rule.options[field.name].write(value) if field.name in rule.options else str(value)
        values[field.name] = typed_values.read(field, text) or text
    return values


def _rule_offer(catalogue: Catalogue, listed: ListedRule) -> Offer:
    rule = catalogue.find(listed.name)
    assert isinstance(rule, RuleType)
    return Offer(
        name=listed.name,
        title=title_of(listed.name),
        description=listed.description,
        plugin=listed.plugin,
        rule=rule,
    )


def _examples(offer: Offer) -> Iterator[Offer]:
    assert offer.rule
    for title, example in offer.rule.examples.items():
        values = example_values(offer.rule, example)
        yield attrs.evolve(offer, title=title, description="", values=values)
