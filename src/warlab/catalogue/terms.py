"""The syntax of a variant argument: terms joined with +, their options, and sweeps."""

import itertools
import math
import os
import re
from pathlib import Path

import attrs

from warlab.catalogue.names import YAML_SUFFIXES
from warlab.catalogue.rules import RuleType, RuleUse
from warlab.catalogue.variant import Rules, with_rule, without_rule
from warlab.errors import InputError
from warlab.limits import MAX_VARIANTS
from warlab.plumbing.words import NO, YES


@attrs.frozen
class Term:
    """`name[=VALUE][:option=VALUE]...`. The bare value's option is None."""

    name: str
    values: tuple[tuple[str | None, str], ...] = ()

    def __str__(self) -> str:
        values = (f":{option}={value}" if option else f"={value}" for option, value in self.values)
        return self.name + "".join(values)


def is_path(text: str) -> bool:
    return text.lower().endswith((".py", *YAML_SUFFIXES))


def split_terms(spec: str, folder: Path) -> list[str]:
    """Split at each + that is not part of an existing file's path."""
    parts, terms = spec.split("+"), []
    if len(parts) > 1000:
        raise InputError("A variant can have at most 1,000 terms. Remove some.")
    while parts:
        joins = ("+".join(parts[:size]).strip() for size in range(len(parts), 1, -1))
        # Unlike Path.is_file, this never raises on a name that is too long.
        paths = (j for j in joins if is_path(j) and os.path.isfile(folder / j))  # noqa: PTH113
        term = next(paths, parts[0].strip())
        if not term:
            raise InputError(f"{spec!r} has an empty term. Write a name, or names joined with +.")
        terms.append(term)
        parts = parts[term.count("+") + 1 :]
    return terms


def parse_term(text: str) -> Term:
    head, *options = text.split(":")
    name, equals, value = head.partition("=")
    if is_path(name.strip()):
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
    return Term(name.strip(), tuple(values))


def sweep(term: Term) -> list[tuple[Term, dict[str, str]]]:
    """The terms that `0..5` and `a,b` stand for, each with the values that were swept."""
    choices = [_expand(value, term) for _, value in term.values]
    check_count(math.prod(map(len, choices)))
    expanded = []
    for chosen in itertools.product(*choices):
        values = tuple(zip([option for option, _ in term.values], chosen, strict=True))
        swept = {
            f"{term.name}:{option}" if option else term.name: value
            for (option, value), among in zip(values, choices, strict=True)
            if len(among) > 1
        }
        expanded.append((Term(term.name, values), swept))
    return expanded


def check_count(variants: int) -> None:
    if variants > MAX_VARIANTS:
        raise InputError(
            f"That makes {variants:,} variants, and one run takes at most {MAX_VARIANTS}. "
            "Narrow the sweep."
        )


def _expand(value: str, term: Term) -> list[str]:
    if re.search(r"\d,0\d", value):
        raise InputError(f"{term}: a comma makes one variant per value. Write 1000, not 1,000.")
    values: list[str] = []
    for part in value.split(","):
        if ".." not in part:
            values.append(part.strip())
        elif ends := re.fullmatch(r"\s*(-?\d{1,18})\.\.(-?\d{1,18})\s*", part):
            low, high = map(int, ends.groups())
            if low > high:
                raise InputError(f"{term}: a range runs upwards. Write {high}..{low}.")
            check_count(high - low + 1)
            values += map(str, range(low, high + 1))
        else:
            raise InputError(f"{term}: a range joins two whole numbers, as in 0..5.")
    return values


def apply_term(rules: Rules, rule: RuleType, term: Term) -> Rules:
    """Add, update or remove a rule."""
    options: dict[str, str] = {}
    # A bare yes just names the rule, unless its main option is itself yes or no.
    is_switch = any(o.main and YES[0] in o.kind.choices for o in rule.options.values())
    for key, value in term.values:
        if key is None and value.lower() in NO:
            if len(term.values) > 1:
                raise InputError(f"{term}: 'no' removes the rule, so it takes no options.")
            return without_rule(rules, rule)
        if key is None and value.lower() in YES and not is_switch:
            continue
        option = rule.option(key)
        if option.name in options:
            raise InputError(f"{term} gives {option.name} twice. Keep one.")
        try:
            options[option.name] = option.tidy(value)
        except InputError as error:
            raise InputError(f"{rule.name}: {error}") from None
    return with_rule(rules, RuleUse(rule, options))
