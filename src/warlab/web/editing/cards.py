"""Describes the box, or "card", that the page shows for each rule: its title and its controls."""

import contextlib
from collections.abc import Iterator

import attrs

from warlab.catalogue.conditions import BARE, CONDITIONS, Condition
from warlab.catalogue.names import is_built_in
from warlab.catalogue.rule_options import Option
from warlab.catalogue.rules import RuleType
from warlab.errors import InputError
from warlab.web import typed_values, wording
from warlab.web.editing.offers import title_of
from warlab.web.form import Form, options_from_goal
from warlab.web.question import TypedRule


@attrs.frozen(kw_only=True)
class Control:
    """A menu or a text field, for one option or condition."""

    name: str
    label: str
    value: str
    menu: dict[str, str] = attrs.Factory(dict)
    """The words for each value. With none, it is a text field."""
    suggestions: tuple[str, ...] = ()
    placeholder: str = ""
    hint: str = ""
    hidden: bool = False
    senses: dict[str, str] = attrs.Factory(dict)
    """For a condition: "If" and "Unless", by the name that each would give it."""


@attrs.frozen(kw_only=True)
class Card:
    """One rule of the game that is being set up. `rule` is None if the lab has no such rule."""

    typed: TypedRule
    title: str
    rule: RuleType | None = None
    is_built_in: bool = False
    takes_seat: bool = False
    options: list[Control] = attrs.Factory(list)
    conditions: list[Control] = attrs.Factory(list)
    unused_conditions: list[Condition] = attrs.Factory(list)


def cards_of(form: Form) -> Iterator[Card]:
    for typed in form.rules:
        try:
            rule = form.rule_type(typed.name)
        except InputError:
            yield Card(typed=typed, title=title_of(typed.name))
            continue
        follows_pace = [] if form.question.setting("own-pace") else options_from_goal(rule, "pace")
        conditions = [name for name in typed.values if name not in rule.options]
        yield Card(
            typed=typed,
            title=title_of(typed.name),
            rule=rule,
            is_built_in=is_built_in(rule.origin),
            takes_seat=rule.takes_seat or rule.try_for == "one-seat" or bool(typed.seat),
            options=[
                _option(option, typed.values.get(name), hidden=name in follows_pace)
                for name, option in rule.options.items()
            ],
            conditions=[_condition(rule, name, typed) for name in conditions],
            unused_conditions=[
                condition
                for name, condition in CONDITIONS.items()
                if rule.takes_conditions and name.startswith("if-")
                if name not in typed.values and name not in rule.options
            ],
        )


def _option(option: Option, typed: str | None, hidden: bool) -> Control:
    default = option.default or ""
    value = default if typed is None else typed
    control = Control(name=option.name, label=wording.label_of(option), value=value, hidden=hidden)
    kind = typed_values.kind_of(option)
    if kind == "choice":
        return attrs.evolve(control, menu=_menu(option, [*typed_values.choices(option), value]))
    worth_trying = map(option.write, option.field.metadata.get("worth_trying", ()))
    offered = [*worth_trying, *(each for each in typed_values.choices(option) if each != "none")]
    return attrs.evolve(
        control,
        value="" if value == default == "none" else typed_values.shown(option, value),
        suggestions=tuple(typed_values.shown(option, each) for each in offered),
        placeholder=typed_values.shown(option, default),
        hint=_hint(option),
    )


def _hint(option: Option) -> str:
    if not option.kind.is_list:
        return ""
    is_any_cards = typed_values.kind_of(option) == "cards"
    return "One or more, as in: 7, jacks, red" if is_any_cards else "Put commas between several."


def _condition(rule: RuleType, name: str, card: TypedRule) -> Control:
    value = card.values[name]
    try:
        condition = rule.option(name)
    except InputError:
        return Control(name=name, label=title_of(name), value=value)
    assert isinstance(condition, Condition)
    control = Control(
        name=name, label=condition.label, value=value, senses=_senses(rule, condition, card)
    )
    if condition.can_be_bare or typed_values.kind_of(condition) == "choice":
        menu = _menu(condition, typed_values.choices(condition))
        # A yes-or-no condition may also take a count, as `if-war` takes a step.
        for count in ("2", "3", value):
            with contextlib.suppress(InputError):
                menu.setdefault(count, condition.say(count))
        return attrs.evolve(control, menu=menu | {value: menu.get(value, value)})
    return attrs.evolve(
        control,
        value=typed_values.shown(condition, value),
        suggestions=tuple(typed_values.choices(condition)),
        placeholder=typed_values.shown(condition, condition.example),
    )


def _senses(rule: RuleType, condition: Condition, card: TypedRule) -> dict[str, str]:
    """Offer the opposite sense too, unless the card has it, or the value can say `no` itself."""
    sense, _, stem = condition.name.partition("-")
    senses = {f"{each}-{stem}": each.capitalize() for each in ("if", "unless")}
    can_turn = sense == "unless" or BARE not in condition.kind.choices
    return {
        name: word
        for name, word in senses.items()
        if name == condition.name
        or (can_turn and name not in card.values and rule.reads(name, condition.example))
    }


def _menu(field: typed_values.Field, values: list[str]) -> dict[str, str]:
    """A value from the address that is no single choice is on the menu too, and so is kept."""
    return {
        value: "; ".join(typed_values.label(field, item) for item in value.split("/"))
        for value in values
    }
