"""Listing the single changes that a search may make, from what each rule declares."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping

import attrs

from warlab.catalogue.declare import Effort, FromGoal
from warlab.catalogue.names import Catalogue
from warlab.catalogue.rule_options import Option
from warlab.catalogue.rules import RuleType, RuleUse
from warlab.catalogue.variant import Variant
from warlab.errors import InputError
from warlab.plumbing.messages import Message

MOST_SETTINGS = 50
# Two rules that ask for no counting are easier than one that asks for much.
_DIFFICULTY: dict[Effort, float] = {"none": 1, "some": 1.5, "much": 2.5}


@attrs.frozen(order=True)
class Change:
    """One rule, with its options and seat, that a search can add to the starting game."""

    number: int
    """Its place in the list of changes. The changes of a mix are applied in this order."""
    rule: str
    term: str
    """The change as it is typed, such as `face-down=1@2`."""
    difficulty: float
    """How hard it is to play by, where a rule that asks for no counting is 1."""
    is_set_by_goal: bool
    """Whether the goal sets one of its options, as a deadline sets a timer."""


def changes_worth_trying(
    catalogue: Catalogue,
    start: Variant,
    excluded: Iterable[object],
    warn: Callable[[str], None],
    goal_values: Mapping[FromGoal, str],
    goal_seat: int = 1,
) -> list[Change]:
    """List each rule with each setting and seat that it declares, in the catalogue's order.

    `goal_values` has the text for the options that rules leave to the goal.
    """
    left_out = list(_excluded_rules(catalogue, excluded))
    changes: list[Change] = []
    for rule in catalogue.entries:
        if not isinstance(rule, RuleType) or rule in left_out or rule.try_for == "nobody":
            continue
        wanted = {kind for option in rule.options.values() if (kind := from_goal(option))}
        if wanted - goal_values.keys():
            continue
        name = catalogue.name_of(rule)
        try:
            settings = _settings(
                rule, goal_values, in_use=any(use.type is rule for use in start.rules)
            )
        except InputError as error:
            warn(Message(detail=f"{name} is left out: {error}"))
            continue
        if len(settings) > MOST_SETTINGS:
            fact = f"Only the first {MOST_SETTINGS} settings of {name} are tried."
            warn(Message(fact, "Declare fewer."))
        for options, seat in itertools.product(settings[:MOST_SETTINGS], _seats(rule, goal_seat)):
            term = RuleUse(rule, options, seat).term(name)
            changes.append(Change(len(changes), name, term, _DIFFICULTY[rule.effort], bool(wanted)))
    return changes


def _seats(rule: RuleType, goal_seat: int) -> list[int | None]:
    """Return the seats to give a rule to, one at a time. None stands for everyone."""
    # A rule for any one opponent does about the same to the goal's seat, so one is enough.
    single: list[int | None] = [goal_seat, 2 if goal_seat == 1 else 1]
    if rule.try_for == "everyone":
        return [None]
    return single if rule.try_for == "one-seat" else [None, *single]


def from_goal(option: Option) -> FromGoal | None:
    """Return the part of the goal that sets this option, if its rule declares one."""
    kind: FromGoal | None = option.field.metadata.get("from_goal")
    return kind


def _excluded_rules(catalogue: Catalogue, excluded: Iterable[object]) -> Iterator[RuleType]:
    for name in (word.strip() for each in excluded for word in str(each).split(",")):
        if any(sign in name for sign in "=:@+") or name.endswith(".py"):
            raise InputError(f"--exclude takes a rule's name alone, as in face-down, not {name!r}.")
        entry = catalogue.find(name)
        if not isinstance(entry, RuleType):
            raise InputError(
                f"--exclude takes a rule, and {name} is a variant. `warlab show {name}` names "
                "its rules."
            )
        yield entry


def _settings(
    rule: RuleType, goal_values: Mapping[FromGoal, str], in_use: bool
) -> list[dict[str, str]]:
    """Return each combination of the options' values, up to one more than `MOST_SETTINGS`.

    A default value is left out, unless the rule is `in_use` and it may replace another value.
    """
    declared = {
        name: values
        for name, each in rule.options.items()
        if (values := _values(each, goal_values))
    }

    def is_needed(name: str, value: str) -> bool:
        return in_use or rule.options[name].main or value != rule.options[name].default

    combinations = itertools.islice(itertools.product(*declared.values()), MOST_SETTINGS + 1)
    return [
        {
            name: value
            for name, value in zip(declared, values, strict=True)
            if is_needed(name, value)
        }
        for values in combinations
    ]


def _values(option: Option, goal_values: Mapping[FromGoal, str]) -> list[str]:
    """Return the values to try for an option, as text. With none, it keeps its default."""
    if kind := from_goal(option):
        return [option.tidy(goal_values[kind])]
    if declared := option.field.metadata.get("worth_trying"):
        return list(dict.fromkeys(option.tidy(option.write(value)) for value in declared))
    if not option.required:
        return []
    if not option.kind.choices:
        raise InputError(
            f"its option {option.name} has no default. Give it one, or values to try, as in "
            "option(worth_trying=[1, 2])."
        )
    return list(dict.fromkeys(option.write(option.read(word)) for word in option.kind.choices))
