"""Parsing a variant argument into terms, and applying a term to a list of rules.

`peace+take=2:if-card=J@1` has two terms. Parsing needs a little help from the catalogue, since +, :
and @ may also stand in a path or in an option's text.
"""

import os
import re
from collections.abc import Container, Iterator
from pathlib import Path

import attrs

from warlab.catalogue.building import build_rule
from warlab.catalogue.conditions import BARE, CONDITIONS, Conditions, looks_like_a_condition
from warlab.catalogue.names import YAML_SUFFIXES
from warlab.catalogue.rules import RuleType, RuleUse, Values, find_condition, spell
from warlab.catalogue.variant import Rules, with_rule, without_rule
from warlab.errors import InputError, listed
from warlab.limits import MAX_SEATS
from warlab.plumbing.words import NO, YES, normal

Folder = Path | None
"""What the paths in an argument start from, or None if it may name no file."""

_PATH_AND_CONDITIONS = re.compile(
    r"(.*?\.(?:py|ya?ml)(?:@[^:]*)?)\s*:\s*(?:if|unless)[-_ ].*", re.IGNORECASE
)


@attrs.frozen
class Term:
    """One parsed term: `name[=VALUE][:option=VALUE]...[:if-CONDITION[=VALUE]]...[@SEAT]`."""

    name: str
    values: Values = ()
    seat: str | None = None
    bare: tuple[str, ...] = attrs.field(default=(), eq=False)
    """The options that were named with no value, as only a switch may be."""

    def __str__(self) -> str:
        return spell(self.name, self.values, self.seat)


def is_path(text: str) -> bool:
    return text.lower().endswith((".py", *YAML_SUFFIXES))


def split_seat(text: str) -> tuple[str, str | None]:
    """Split a name or a path from the seat after its @. An @ inside a path stays there."""
    if "@" not in text or is_path(text):
        return text, None
    name, _, seat = text.rpartition("@")
    return name.strip(), seat.strip()


def path_term(text: str) -> Term | None:
    """Parse a term that names a file, as in `mine.py:if-behind@2`, or return None."""
    if (path := _path_in(text)) is None:
        return None
    seat, *conditions = text.removeprefix(path).split(":")
    values, bare = _read_options(text, path, conditions)
    term = Term(path, values, split_seat(seat)[1], bare)
    return find_seat(term, None)


def is_file(folder: Folder, path: str) -> bool:
    # Unlike Path.is_file, os.path.isfile never raises on a name that is too long.
    return folder is not None and os.path.isfile(folder / path)  # noqa: PTH113


def split_terms(spec: str, folder: Folder) -> list[str]:
    """Split at each + that is not part of an existing file's path."""

    def names_a_file(text: str) -> bool:
        path = _path_in(text)
        return path is not None and "+" not in text.removeprefix(path) and is_file(folder, path)

    parts, terms = spec.split("+"), []
    if len(parts) > 1000:
        raise InputError("A variant can have at most 1,000 terms. Remove some.")
    while parts:
        joins = ("+".join(parts[:size]).strip() for size in range(len(parts), 1, -1))
        term = next(filter(names_a_file, joins), parts[0].strip())
        if not term:
            raise InputError(f"{spec!r} has an empty term. Write a name, or names joined with +.")
        terms.append(term)
        parts = parts[term.count("+") + 1 :]
    return terms


def _path_in(text: str) -> str | None:
    """Return the path in a term, without any conditions and seat, or None if it has none."""
    found = _PATH_AND_CONDITIONS.fullmatch(text) if not is_path(text) else None
    path, _ = split_seat(found[1] if found else text)
    return path if is_path(path) else None


def yaml_paths(argument: object) -> list[Path]:
    """Return the YAML files that a variant argument names and that exist."""
    items = argument if isinstance(argument, list | tuple) else [argument]
    specs = [os.fspath(item) for item in items if isinstance(item, str | os.PathLike)]
    specs = [spec for spec in specs if any(suffix in spec.lower() for suffix in YAML_SUFFIXES)]
    names = [_path_in(term) or "" for spec in specs for term in split_terms(spec, Path())]
    paths = [os.path.expanduser(name) for name in names if name.lower().endswith(YAML_SUFFIXES)]  # noqa: PTH111
    return [Path(path) for path in paths if os.path.isfile(path)]  # noqa: PTH113


def parse_term(text: str, names: Container[str]) -> Term:
    """Parse a term that is no path. An @ in one of the known `names` is no seat.

    An @ after a value stays there, until `find_seat` knows whether that option takes text.
    """
    head, *options = text.split(":")
    name, equals, value = head.partition("=")
    name, seat = (name.strip(), None) if normal(name) in names else split_seat(name.strip())
    if is_path(name):
        raise InputError(
            f"{text!r}: a path takes no options, only conditions. Name the rule again after it, "
            f"as in {name}+RULE=VALUE."
        )
    main: Values = ((None, value.strip()),) if equals else ()
    values, bare = _read_options(text, name, options)
    return Term(name, main + values, seat, bare)


def _read_options(text: str, name: str, options: list[str]) -> tuple[Values, tuple[str, ...]]:
    """Return the options with their text, and the names of those that were given no value."""
    values, bare = [], []
    for option in options:
        key, equals, value = option.partition("=")
        if not equals:
            key, at, seat = key.partition("@")
            value = BARE + at + seat
            bare += [] if looks_like_a_condition(key) else [key.strip()]
        if not key.strip():
            raise InputError(f"{text!r}: write {name}=VALUE or {name}:OPTION=VALUE.")
        values.append((key.strip(), value.strip()))
    return tuple(values), tuple(bare)


def _check_switches(term: Term, rule: RuleType | None) -> None:
    """Refuse an option that is named alone, unless it is one of the rule's switches."""
    for key in term.bare:
        option = rule.options.get(normal(key)) if rule else None
        if not (option and BARE in option.kind.choices):
            meant, name = f"if-{normal(key)}", term.name
            hint = f" Did you mean {meant}?" if meant in CONDITIONS else ""
            raise InputError(f"'{name}:{key}': write {name}=VALUE or {name}:OPTION=VALUE.{hint}")


def find_seat(term: Term, rule: RuleType | None) -> Term:
    """Take the @SEAT off the end of the last value, unless it is part of that value."""
    _check_switches(term, rule)
    if term.seat is not None or not term.values:
        return term
    key, value = term.values[-1]
    if all(rule and rule.reads(key, swept) for swept in value.split(",") if "@" in swept):
        return term
    value, _, seat = value.rpartition("@")
    return Term(term.name, (*term.values[:-1], (key, value.strip())), seat.strip())


def seat_warnings(term: Term, rule: RuleType) -> Iterator[str]:
    """Warn of a final @2 that is read as part of an option's text, and not as a seat."""
    if term.seat is None and term.values:
        option, text = term.values[-1]
        value, seat = split_seat(text)
        if seat in [str(number) for number in range(1, MAX_SEATS + 1)] and rule.reads(
            option, value
        ):
            meant = rule.term(term.name, (*term.values[:-1], (option, value)), seat)
            yield f"In {term}, the @{seat} is part of the text. For that seat alone, write {meant}"


def read_seat(term: Term) -> int | None:
    """Return the term's seat as a number, or None if it names none. Refuse any other text."""
    if term.seat is None:
        return None
    if not re.fullmatch("[0-9]{1,9}", term.seat) or not 1 <= int(term.seat) <= MAX_SEATS:
        raise InputError(
            f"{term}: the end of a term can name a seat from 1 to {MAX_SEATS}, as in face-down=1@2."
        )
    return int(term.seat)


def has_no_options(term: Term) -> bool:
    """Whether all of a term's values are conditions."""
    return all(key and looks_like_a_condition(key) for key, _ in term.values)


def no_options(variant: str) -> InputError:
    """Make the error for giving an option to a variant."""
    return InputError(
        f"{variant} is a variant, and has no options. Add a rule to it instead, as in "
        f"{variant}+face-down=1, or give it a condition, as in {variant}:if-war."
    )


def read_conditions(term: Term) -> Conditions:
    """Return the conditions of a term that names a variant or a file."""
    conditions = {}
    for key, value in term.values:
        if key is None or not looks_like_a_condition(key):
            raise no_options(term.name)
        condition = find_condition(key)
        if condition.name in conditions:
            raise InputError(f"{term} gives {condition.name} twice. Keep one.")
        conditions[condition.name] = condition.tidy(value)
    return {name: conditions[name] for name in CONDITIONS if name in conditions}


def apply_term(rules: Rules, rule: RuleType, term: Term) -> Rules:
    """Return the rules with this term's rule added, updated or removed."""
    seat = read_seat(term)
    options: dict[str, str] = {}
    for key, value in term.values:
        if key is None and _removes(rule, value):
            if len(term.values) > 1:
                raise InputError(f"{term}: 'no' removes the rule, so it takes no options.")
            return without_rule(rules, rule, seat)
        if key is None and value.lower() in YES and not _is_a_choice(rule, value):
            continue
        option = rule.option(key)
        if option.name in options:
            raise InputError(f"{term} gives {option.name} twice. Keep one.")
        try:
            options[option.name] = option.tidy(value)
        except InputError as error:
            raise InputError(f"{rule.name}: {error}") from None
    return with_rule(rules, RuleUse(rule, options, seat))


def removes_only_a_default(rules: Rules, rule: RuleType, term: Term) -> bool:
    """Whether a term turns off a rule that is not there, but that the classic game plays."""
    is_removal = any(key is None and _removes(rule, value) for key, value in term.values)
    return is_removal and bool(rule.alternatives) and all(use.type is not rule for use in rules)


def check_default_is_replaced(rules: Rules, rule: RuleType) -> None:
    """Refuse a finished variant that would go on doing what the user has turned off."""
    hooks = set(rule.hook_names)
    # A rule that orders the pot also sends it under the hand.
    hooks |= {"warlab_pickup_key"} if "warlab_winnings" in hooks else set()
    names = {term.partition("=")[0] for term in rule.alternatives}
    if not any(
        use.type.name in names or hooks & {name for name, _ in build_rule(use).hooks}
        for use in rules
    ):
        raise InputError(
            f"{rule.name}=no would change nothing, because the classic game does this by itself. "
            f"Say what happens instead, with {listed(rule.alternatives, 'or')}."
        )


def _removes(rule: RuleType, value: str) -> bool:
    """Whether a value removes the rule. `false` and `off` do not if it has such a choice."""
    return value.lower() == "no" or (value.lower() in NO and not _is_a_choice(rule, value))


def _is_a_choice(rule: RuleType, value: str) -> bool:
    """Whether the rule's main option can have this value."""
    return any(o.main and value.lower() in o.kind.choices for o in rule.options.values())
