"""Reading and checking the text that users give with `--player`, `--label` and `--title`.

`View` and the options of `find` use these before play. `labels.py` makes the labels that a report
uses when none is given.
"""

from collections import Counter
from collections.abc import Sequence

from warlab.errors import InputError
from warlab.plumbing.options import each_of
from warlab.plumbing.words import counted


def _one_line(text: object) -> str:
    """Collapse all white space, line breaks included, to single spaces."""
    return "" if text is None else " ".join(str(text).split())


def read_title(text: object) -> str | None:
    """Read `--title` as one line. An empty one is no title."""
    return _one_line(text) or None


def player_names(value: object) -> tuple[str, ...]:
    """Read a name for each seat, from seat 1. An empty one leaves that seat its number."""
    names = tuple(map(_one_line, each_of(() if value is None else value)))
    if len(names) == 1 and names[0].isdecimal():
        raise InputError(
            f"--player takes a name, not {names[0]}. For that many seats, add the rule "
            f"players={names[0]} to the variant."
        )
    _refuse_repeats("--player", names)
    return names


def variant_labels(value: object) -> tuple[str, ...]:
    """Read the values of `--label`, refusing any that is empty or repeated."""
    labels = tuple(map(_one_line, each_of(value)))
    if not all(labels):
        raise InputError("A --label is empty. Give each variant some text.")
    _refuse_repeats("--label", labels)
    return labels


def _refuse_repeats(flag: str, names: Sequence[str]) -> None:
    for name, times in Counter(filter(None, names)).items():
        if times > 1:
            raise InputError(f"{flag} {name!r} is given twice. Make the two differ.")


def check_players(players: Sequence[str], seats: int) -> None:
    """Refuse a name that has no seat. `seats` is the most that any variant has."""
    if seatless := [name for name in players[seats:] if name]:
        raise InputError(
            f"--player {seatless[0]!r} has no seat: no variant here has more than {seats}. "
            f"Leave the name out, or add the rule players={len(players)}."
        )


def check_labels(labels: Sequence[str], variants: int) -> None:
    """Refuse labels unless there is one for each variant, or none at all."""
    if labels and len(labels) != variants:
        raise InputError(
            f"This run has {counted(variants, 'variant')} and {counted(len(labels), 'label')}. "
            "Give --label once for each variant, in order. Each value of a sweep is a variant."
        )
