"""What a report for people is made of. The text is raw: each format makes it safe."""

from collections.abc import Sequence

import attrs

NO_BREAK = "\N{NO-BREAK SPACE}"


@attrs.frozen
class Title:
    text: str


@attrs.frozen
class Line:
    text: str
    command: str | None = None


@attrs.frozen
class Paragraphs:
    """Short ones that belong together. A terminal leaves no gap between them."""

    lines: Sequence[Line]


@attrs.frozen
class Grid:
    """A table of text whose first column names its rows."""

    headings: list[str]
    rows: list[list[str]]
    secondary: frozenset[int] = frozenset()
    """The columns that move to a second table first, if one is too wide."""
    left: int = 1
    """How many columns hold words, and are aligned left."""
    may_split: bool = True
    """False if a row makes sense only as a whole, however wide it is."""


@attrs.frozen
class Chart:
    """Drawn with characters. `plain` is the same in ASCII, for a terminal that has no others."""

    lines: Sequence[str]
    plain: Sequence[str]


@attrs.frozen
class Item:
    """One of a numbered list."""

    number: int
    headlines: Sequence[str]
    details: Sequence[str]
    command: str | None = None


Block = Title | Paragraphs | Grid | Chart | Item


def paragraphs(*lines: str | Line | None) -> Paragraphs:
    """Those that are empty are left out."""
    return Paragraphs([Line(line) if isinstance(line, str) else line for line in lines if line])


def unbroken(text: str) -> str:
    """A terminal never ends a line inside this."""
    return text.replace(" ", NO_BREAK)
