"""Lengths of time, as people type and say them."""

import re
from collections.abc import Iterator
from fractions import Fraction

import attrs

from warlab.errors import InputError

_UNITS = {"hour": 3600, "minute": 60, "second": 1}
_SIZES = {name[0]: size for name, size in _UNITS.items()}
_NUMBER = r"\d{1,9}(?:\.\d{1,9})?"
SECONDS, _MINUTES, _HOURS = "(s)(?:ec(?:ond)?s?)?", "(m)(?:in(?:ute)?s?)?", "(h)(?:(?:ou)?rs?)?"
_TIME = re.compile(f"({_NUMBER}) ?(?:{SECONDS}|{_MINUTES}|{_HOURS}) ?")


def seconds_in(text: str) -> Fraction:
    """Return the seconds in a time such as 90s, 1h30m or 1h30, or 0 if the text is not a time."""
    for unit, smaller in ((_HOURS, "m"), (_MINUTES, "s")):
        if re.search(f"{unit} ?[0-5]?[0-9]$", text):
            text += smaller
    if _TIME.sub("", text):
        return Fraction(0)
    parts = (Fraction(number) * _SIZES["".join(unit)] for number, *unit in _TIME.findall(text))
    return sum(parts, Fraction(0))


@attrs.frozen(repr=False)
class Duration:
    """A length of time. It is the type of an option typed as `90s`, `20m` or `1h30m`."""

    seconds: Fraction

    @classmethod
    def read(cls, text: str) -> "Duration":
        if seconds := seconds_in(text.strip().lower()):
            return cls(seconds)
        raise InputError(f"{text!r} is not a time. Write 90s, 20m or 1h30m.")

    def __str__(self) -> str:
        return "".join(f"{amount}{unit[0]}" for amount, unit in self._amounts())

    def __repr__(self) -> str:
        return f"Duration.read({str(self)!r})"

    @property
    def in_words(self) -> str:
        """The time written out, as in "1 hour and 30 minutes"."""
        amounts = self._amounts()
        return " and ".join(f"{amount} {unit}{'s' * (amount != '1')}" for amount, unit in amounts)

    def _amounts(self) -> Iterator[tuple[str, str]]:
        """Yield the hours, minutes and seconds that are not zero, each with its unit."""
        rest = self.seconds
        for unit, size in _UNITS.items():
            amount = rest // size if size > 1 else rest
            rest -= amount * size
            if amount:
                yield f"{float(amount):.9f}".rstrip("0").rstrip("."), unit
