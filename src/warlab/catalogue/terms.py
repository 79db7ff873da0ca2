"""The syntax of a variant argument: terms joined with +, their options and their seats."""

import os
import re
from collections.abc import Container, Iterator
from pathlib import Path

import attrs

from warlab.catalogue.names import YAML_SUFFIXES
from warlab.catalogue.rules import RuleType, RuleUse, Values, spell
from warlab.catalogue.variant import Rules, with_rule, without_rule
from warlab.errors import InputError
from warlab.limits import MAX_SEATS
from warlab.plumbing.words import NO, YES, normal

Folder = Path | None
"""What the paths in an argument start from, or None if it may name no file."""


@attrs.frozen
class Term:
    """`name[=VALUE][:option=VALUE]...[@SEAT]`."""

    name: str
    values: Values = ()
    seat: str | None = None

    def __str__(self) -> str:
        return spell(self.name, self.values, self.seat)


def is_path(text: str) -> bool:
    return text.lower().endswith((".py", *YAML_SUFFIXES))


def split_seat(text: str) -> tuple[str, str | None]:
    """A name or a path, and the seat after its @. An @ inside a path belongs to the path."""
    if "@" not in text or is_path(text):
        return text, None
    name, _, seat = text.rpartition("@")
    return name.strip(), seat.strip()


def is_file(folder: Folder, path: str) -> bool:
    # Unlike Path.is_file, os.path.isfile never raises on a name that is too long.
    return folder is not None and os.path.isfile(folder / path)  # noqa: PTH113


def split_terms(spec: str, folder: Folder) -> list[str]:
    """Split at each + that is not part of an existing file's path."""

    def names_a_file(term: str) -> bool:
        path, seat = split_seat(term)
        return is_path(path) and "+" not in (seat or "") and is_file(folder, path)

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


def yaml_paths(argument: object) -> list[Path]:
    """The YAML files that a variant argument names and that exist."""
    items = argument if isinstance(argument, list | tuple) else [argument]
    specs = [os.fspath(item) for item in items if isinstance(item, str | os.PathLike)]
    specs = [spec for spec in specs if any(suffix in spec.lower() for suffix in YAML_SUFFIXES)]
    names = [split_seat(term)[0] for spec in specs for term in split_terms(spec, Path())]
    paths = [os.path.expanduser(name) for name in names if name.lower().endswith(YAML_SUFFIXES)]  # noqa: PTH111
    return [Path(path) for path in paths if os.path.isfile(path)]  # noqa: PTH113


def parse_term(text: str, names: Container[str]) -> Term:
    """`names` are the known ones, in which an @ is no seat.

    An @ after a value stays there, until `find_seat` knows whether that option takes text.
    """
    head, *options = text.split(":")
    name, equals, value = head.partition("=")
    name, seat = (name.strip(), None) if normal(name) in names else split_seat(name.strip())
    if is_path(name):
        raise InputError(
            f"{text!r}: a path takes no options. Name the rule again after it, as in "
            f"{name}+RULE=VALUE."
        )
    values: list[tuple[str | None, str]] = [(None, value.strip())] if equals else []
    for option in options:
        key, equals, value = option.partition("=")
        if not equals or not key.strip():
            raise InputError(f"{text!r}: write {name}=VALUE or {name}:OPTION=VALUE.")
        values.append((key.strip(), value.strip()))
    return Term(name, tuple(values), seat)


def find_seat(term: Term, rule: RuleType) -> Term:
    """Take the @SEAT off the end of the last value, unless it is part of that value."""
    if term.seat is not None or not term.values:
        return term
    key, value = term.values[-1]
    if all(rule.reads(key, swept) for swept in value.split(",") if "@" in swept):
        return term
    value, _, seat = value.rpartition("@")
    return Term(term.name, (*term.values[:-1], (key, value.strip())), seat.strip())


def seat_warnings(term: Term, rule: RuleType) -> Iterator[str]:
    if term.seat is None and term.values:
        option, text = term.values[-1]
        value, seat = split_seat(text)
        if seat in [str(number) for number in range(1, MAX_SEATS + 1)] and rule.reads(
            option, value
        ):
            meant = rule.term(term.name, (*term.values[:-1], (option, value)), seat)
            yield f"In {term}, the @{seat} is part of the text. For that seat alone, write {meant}"


def read_seat(term: Term) -> int | None:
    if term.seat is None:
        return None
    if not re.fullmatch("[0-9]{1,9}", term.seat) or not 1 <= int(term.seat) <= MAX_SEATS:
        raise InputError(
            f"{term}: the end of a term can name a seat from 1 to {MAX_SEATS}, as in face-down=1@2."
        )
    return int(term.seat)


def apply_term(rules: Rules, rule: RuleType, term: Term) -> Rules:
    """Add, update or remove a rule."""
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


def _removes(rule: RuleType, value: str) -> bool:
    """`no` always does. `false` and `off` do unless the main option can have that value."""
    return value.lower() == "no" or (value.lower() in NO and not _is_a_choice(rule, value))


def _is_a_choice(rule: RuleType, value: str) -> bool:
    return any(o.main and value.lower() in o.kind.choices for o in rule.options.values())
