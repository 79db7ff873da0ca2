"""Small text helpers: reading the names and numbers that people type, and writing text safely."""

import re
import shlex
import sys
import textwrap
import unicodedata
from fractions import Fraction

from warlab.errors import InputError

WIDTH = 100

YES = ("yes", "true", "on")
NO = ("no", "false", "off")

_DIGITS = r"\d{1,30}|\d{1,3}([,_\s]\d{3}){1,9}|\d{1,30}(_\d{1,9}){1,9}"
_NUMBER = re.compile(
    rf"(?P<number>[+-]?({_DIGITS})(\.\d{{0,30}})?([eE]\+?\d{{1,2}})?)\s?(?P<unit>[kKM]?)"
)
# A small m is left out, because 20m is more often twenty minutes.
_UNITS = {"": 1, "k": 1000, "K": 1000, "M": 1_000_000}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def normal(name: str) -> str:
    """A name as warlab spells it: lower case, with hyphens."""
    return re.sub(r"[\s_\u2010-\u2015-]+", "-", unicodedata.normalize("NFKC", name).strip().lower())


def whole_number(text: str) -> int:
    """Read 1000, 1e3, 1_000, 1,000, 1 000, 1k or 1M."""
    text = text.strip()
    found = _NUMBER.fullmatch(text)
    # Half the world writes a thousand as 1.000, so that form is not read as one.
    if found and not re.fullmatch(r"\d+\.\d{3}", found["number"]):
        number = Fraction(re.sub(r"[,_\s]", "", found["number"])) * _UNITS[found["unit"]]
        if number.denominator == 1:
            return int(number)
    raise InputError(f"{text!r} is not a whole number.")


def printable(text: str) -> str:
    """Text on one line, with anything that could steer a terminal written as an escape."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    """A number with its noun, as in "1 game" or "2,000 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    """Add a capital and a full stop. Not for text that may start with a name."""
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '!', '?')) else '.'}"


def duration(seconds: float) -> str:
    """A rough length of time in its most natural unit, as in "90 seconds" or "3 hours"."""
    for unit, size in (("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * size:
            return counted(round(seconds / size), unit)
    return counted(max(1, round(seconds)), "second")


def shell_word(word: str) -> str:
    """Quote a word of a command that is printed for the user to run.

    Double quotes are used wherever they are safe, so that one command works in every shell. The
    standard library's ways do not: `shlex.quote` uses single quotes, which cmd.exe does not know,
    and `subprocess.list2cmdline` leaves & and brackets bare.
    """
    if shlex.quote(word) == word:
        return word
    if sys.platform == "win32":
        # A backslash is special there only before a quote, the closing one included.
        escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
        return f'"{escaped}"'
    special_in_double_quotes = re.search(r'["$`!\n]|\\\\|\\$', word)
    return shlex.quote(word) if special_in_double_quotes else f'"{word}"'


def spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def wrapped(text: str, indent: str = "", hanging: str | None = None) -> str:
    """Wrap text for a terminal. `hanging` indents the lines after the first, if they differ."""
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent if hanging is None else hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )
