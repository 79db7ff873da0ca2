"""The parts that a report is built from, such as titles, paragraphs and tables.

A `Report` yields these, and `text.py`, `markdown.py` and `notebook.py` each lay them out. Their
text is raw, and each format escapes it in its own way.
"""

from collections.abc import Sequence

import attrs

NO_BREAK = "\N{NO-BREAK SPACE}"


@attrs.frozen
class Title:
    text: str


@attrs.frozen
class Line:
    """A short paragraph, which may end in a command for the reader to run."""

    text: str
    command: str | None = None


@attrs.frozen
class Paragraphs:
    """Short paragraphs that belong together. A terminal leaves no gap between them."""

    lines: Sequence[Line]


@attrs.frozen
class Grid:
    """A table of text whose first column names its rows."""

    headings: list[str]
    rows: list[list[str]]
    secondary: frozenset[int] = frozenset()
    """The indices of the columns that move to a second table first, if this one is too wide."""
    left: int = 1
    """How many columns hold words, and are aligned left."""
    may_split: bool = True
    """False if a row makes sense only as a whole, however wide it is."""


@attrs.frozen
class Chart:
    """A chart drawn with block characters. `plain` is the same chart in ASCII."""

    lines: Sequence[str]
    plain: Sequence[str]


@attrs.frozen
class Item:
    """An entry of a numbered list."""

    number: int
    headlines: Sequence[str]
    details: Sequence[str]
    command: str | None = None


Block = Title | Paragraphs | Grid | Chart | Item


def paragraphs(*lines: str | Line | None) -> Paragraphs:
    """Group the lines into a block, leaving out any that is empty or None."""
    return Paragraphs([Line(line) if isinstance(line, str) else line for line in lines if line])


def unbroken(text: str) -> str:
    """Mark a phrase so that a terminal never wraps a line inside it."""
    return text.replace(" ", NO_BREAK)
