"""The catalogue as plain records, and as `warlab list` prints it.

The records' fields are the keys of `list --format json`, and the lab builds its forms from them.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

import attrs

from warlab.catalogue.conditions import CONDITIONS, Condition
from warlab.catalogue.names import is_built_in
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.rule_options import Option
from warlab.catalogue.rules import RuleType
from warlab.errors import WarlabError
from warlab.plumbing.words import NO, YES, wrapped

ValueType = Literal["integer", "number", "flag", "choice", "cards", "text"]

_NAME_WIDTH = 18


@attrs.frozen(kw_only=True)
class ListedOption:
    """One option of a rule, with all that a form needs to ask for its value."""

    name: str
    takes: str
    """The values that the option takes, in words."""
    default: str | None
    main: bool
    """Whether its value may follow the rule's name directly, as in `face-down=1`."""
    help: str
    required: bool
    type: ValueType
    is_list: bool
    choices: tuple[str, ...]
    """The words that it takes. Only a `choice` or a `flag` takes nothing else."""
    minimum: float | None
    maximum: float | None
    examples: tuple[str, ...]


@attrs.frozen(kw_only=True)
class ListedCondition:
    name: str
    label: str
    """The words before its value in a form."""
    help: str
    takes: str
    required: bool
    """Whether it needs a value."""
    choices: tuple[str, ...]
    example: str


@attrs.frozen(kw_only=True)
class ListedRule:
    name: str
    plugin: str | None
    description: str
    source: str
    topic: str
    options: list[ListedOption]
    repeatable: bool
    takes_seat: bool
    takes_conditions: bool


@attrs.frozen(kw_only=True)
class ListedVariant:
    name: str
    plugin: str | None
    description: str
    rules: list[str]


@attrs.frozen(kw_only=True)
class Listing:
    """All that the catalogue offers, and the plugins and files that it could not load."""

    rules: list[ListedRule]
    variants: list[ListedVariant]
    conditions: list[ListedCondition]
    problems: list[str]

    @property
    def topics(self) -> dict[str, list[ListedRule]]:
        """The rules of each topic. Those that have none come last, under ""."""
        topics: dict[str, list[ListedRule]] = {}
        for rule in sorted(self.rules, key=lambda rule: not rule.topic):
            topics.setdefault(rule.topic, []).append(rule)
        return topics


def list_catalogue(resolver: Resolver) -> Listing:
    """List every rule, named variant and condition. A broken variant is listed as a problem."""
    catalogue = resolver.catalogue
    rules, variants, problems = [], [], [*catalogue.problems, *catalogue.clashes()]
    for entry in catalogue.entries:
        plugin = None if is_built_in(entry.origin) or not entry.origin else entry.origin.package
        name = catalogue.name_of(entry)
        if isinstance(entry, RuleType):
            rules.append(_listed_rule(entry, name, plugin))
            continue
        try:
            variant = resolver.read_file(entry.path)[0]
        except WarlabError as error:
            problems.append(f"The variant {entry.name} is broken. {error}")
        else:
            terms, about = [str(use) for use in variant.rules], variant.description
            variants.append(ListedVariant(name=name, plugin=plugin, description=about, rules=terms))
    conditions = [_listed_condition(each) for each in CONDITIONS.values() if not each.negated]
    return Listing(rules=rules, variants=variants, conditions=conditions, problems=problems)


def _listed_rule(rule: RuleType, name: str, plugin: str | None) -> ListedRule:
    return ListedRule(
        name=name,
        plugin=plugin,
        description=rule.summary,
        source=rule.source,
        topic=rule.topic,
        options=[_listed_option(option) for option in rule.options.values()],
        repeatable=bool(rule.repeatable),
        takes_seat=rule.takes_seat,
        takes_conditions=rule.takes_conditions,
    )


def _listed_option(option: Option) -> ListedOption:
    declared, type = option.field.metadata, _value_type(option)
    return ListedOption(
        name=option.name,
        takes=option.kind.expected,
        default=option.default,
        main=option.main,
        help=option.help,
        required=option.required,
        type=type,
        is_list=option.kind.is_list,
        choices=("true", "false") if type == "flag" else option.kind.choices,
        minimum=declared.get("minimum"),
        maximum=declared.get("maximum"),
        examples=tuple(map(option.write, declared.get("worth_trying", ()))),
    )


def _listed_condition(condition: Condition) -> ListedCondition:
    return ListedCondition(
        name=condition.name,
        label=condition.label,
        help=condition.help,
        takes=condition.kind.expected,
        required=not condition.can_be_bare,
        choices=condition.kind.choices,
        example=condition.example,
    )


def _value_type(option: Option) -> ValueType:
    """Classify an option by trying some texts on it, since its type can be any union."""

    def reads(text: str) -> bool:
        try:
            option.read(text)
        except WarlabError:
            return False
        return True

    if option.kind.names_cards:
        return "cards"
    if reads("any words") or reads("97m"):
        return "text"
    if reads("97.5") or reads("0.97"):
        return "number"
    if reads("97"):
        return "integer"
    if set(option.kind.choices) == {*YES, *NO}:
        return "flag"
    return "choice" if option.kind.choices else "text"


# As text


def labelled_line(name: str, text: str, width: int = _NAME_WIDTH) -> str:
    """A name in a column of its own, with its text wrapped beside it or, if it is long, below."""
    margin = " " * (width + 4)
    if len(name) > width:
        return f"  {name}\n{wrapped(text, margin)}".rstrip()
    return wrapped(text, f"  {name:{width}}  ", margin) or f"  {name}"


def catalogue_lines(listing: Listing) -> Iterator[str]:
    """The lines that `warlab list` prints."""
    for topic, rules in listing.topics.items():
        yield from _section(f"Rules: {topic}" if topic else "Other rules", rules)
    yield from _section("Variants", listing.variants)
    yield "Conditions"
    for condition in listing.conditions:
        value = f"={condition.example}" if condition.required else ""
        yield labelled_line(condition.name + value, f"If {condition.help}.")
    yield ""
    yield "Join rules with +, as in jokers+face-down=1. End one with @1 to give it to seat 1 alone."
    yield "Add conditions with a colon, as in face-down=1:if-holds-under=10. All of them must hold."
    yield "Write unless- for if- to turn any condition round, as in take:unless-card=faces."
    yield "`warlab show NAME` explains any rule or variant."


def _section(title: str, members: Sequence[ListedRule | ListedVariant]) -> Iterator[str]:
    yield title
    for each in members:
        origin = f" [from {each.plugin}]" if each.plugin else ""
        yield labelled_line(each.name, each.description + origin)
        if isinstance(each, ListedRule) and each.options:
            yield labelled_line("", f"Options: {each.name}{''.join(map(_usage, each.options))}")
    yield ""


def _usage(option: ListedOption) -> str:
    """How an option is typed, with its default or a placeholder: `=3`, or `:beats=BEATS`."""
    value = option.default or option.name.upper()
    return f"={value}" if option.main else f":{option.name}={value}"


def option_lines(rule: RuleType, indent: str) -> Iterator[str]:
    """A paragraph for each option of a rule, as `warlab show` prints it."""
    for option in map(_listed_option, rule.options.values()):
        default = f" Default: {option.default}." if option.default else ""
        about = f"{option.help}. " if option.help else ""
        yield wrapped(
            f"Option {option.name}: {about}Takes {option.takes}.{default}", indent, indent + "  "
        )
