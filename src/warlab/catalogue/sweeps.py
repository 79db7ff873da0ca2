"""Expanding a sweep: one term that stands for several, each of which becomes a variant.

Examples are `face-down=0..5`, `jokers=0,2`, `hand-sizes=1..5/rest` and `ace-low@1,2`.
"""

import itertools
import math
import re
from collections.abc import Container, Iterator

from warlab.catalogue.conditions import CONDITIONS
from warlab.catalogue.terms import Term
from warlab.errors import InputError, listed
from warlab.limits import MAX_VARIANTS
from warlab.plumbing.words import normal


def sweep(term: Term, own: Container[str] = ()) -> Iterator[tuple[Term, dict[str, str]]]:
    """Yield each term that a sweep stands for, with the values that it has for the swept options.

    `own` has the options of the term's rule, which are never conditions.
    """
    for option, value in term.values:
        if normal(option or "") not in own:
            refuse_range_of_cards(option, value)
    options = [option for option, _ in term.values]
    choices = [_expand(value, term) for _, value in term.values]
    seats = [None] if term.seat is None else _expand(term.seat, term)
    check_count(math.prod(map(len, choices)) * len(seats))
    owner = f"{term.name}@{term.seat}" if term.seat and len(seats) == 1 else term.name
    for values, seat in itertools.product(itertools.product(*choices), seats):
        swept = {
            f"{owner}:{option}" if option else owner: value
            for option, value, among in zip(options, values, choices, strict=True)
            if len(among) > 1
        }
        if len(seats) > 1:
            swept[f"{term.name}@seat"] = str(seat)
        yield Term(term.name, tuple(zip(options, values, strict=True)), seat), swept


def refuse_range_of_cards(option: str | None, value: str) -> None:
    """Refuse `if-card=2..5`, which looks like one set of cards but would make a variant of each."""
    condition = CONDITIONS.get(normal(option or ""))
    if condition and condition.kind.names_cards and ".." in value:
        ends = re.fullmatch(r"(\d\d?)\.\.(\d\d?)", value)
        ranks = [*map(str, range(int(ends[1]), int(ends[2]) + 1))] if ends else []
        ranks = ranks or ["2", "3", "4", "5"]
        raise InputError(
            f"{option} takes no range. Write {'/'.join(ranks)} for any of those cards, or "
            f"{','.join(ranks)} for one variant each."
        )


def check_count(variants: int) -> None:
    """Refuse a sweep that makes too many variants."""
    if variants > MAX_VARIANTS:
        raise InputError(
            f"That makes {variants:,} variants, and one run takes at most {MAX_VARIANTS}. "
            "Narrow the sweep."
        )


def thousands_warnings(term: Term) -> Iterator[str]:
    """Warn of a sweep such as 2,500 that looks like one number. 100,200,300 does not."""
    for _, value in term.values:
        if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", value):
            groups = [int(group) for group in value.split(",")]
            if groups[0] < 100 or groups != sorted(groups):
                yield (
                    f"{term} makes one variant for each of {listed(groups)}. If one number is "
                    f"meant, write {value.replace(',', '')}."
                )


def _expand(value: str, term: Term) -> list[str]:
    """Return each value that a text such as `0,2..4` or `1..3/rest` stands for."""
    if re.search(r"\d,0\d", value):
        raise InputError(f"{term}: a comma makes one variant per value. Write 1000, not 1,000.")
    values: list[str] = []
    for part in value.split(","):
        if ".." not in part:
            values.append(part.strip())
            continue
        items = [_expand_range(item.strip(), term) for item in part.split("/")]
        check_count(math.prod(map(len, items)))
        values += map("/".join, itertools.product(*items))
    return values


def _expand_range(item: str, term: Term) -> list[str]:
    if ".." not in item:
        return [item]
    if not (ends := re.fullmatch(r"(-?\d{1,18})\.\.(-?\d{1,18})", item)):
        raise InputError(f"{term}: a range joins two whole numbers, as in 0..5.")
    low, high = map(int, ends.groups())
    if low > high:
        raise InputError(f"{term}: a range runs upwards. Write {high}..{low}.")
    check_count(high - low + 1)
    return [str(number) for number in range(low, high + 1)]
