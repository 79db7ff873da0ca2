"""Reading many deals at once, for `warlab play --deals`: a file's lines, or a Python list."""

import contextlib
import csv
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from pathlib import Path
from typing import Any

import attrs

from warlab.errors import InputError
from warlab.game.cards import Card
from warlab.game.hands import TypedHands, read_hands
from warlab.plumbing.text_files import read_text

MAX_DEALS = 100_000
MAX_BYTES = 32 * 2**20
_MOST_WARNINGS = 5

# A spreadsheet may put quotes round a comment. The # of "Player #1:" starts none.
_COMMENT = re.compile(r"^[\s\"]*#.*|#(?!\d[^:=#/]{0,8}[:=]).*")
_BLANK = re.compile(r'[\s,;"]*')


@attrs.frozen
class ListedDeal:
    line: int
    """Its line in the file, or its place in the list, from 1."""
    hands: tuple[tuple[Card, ...], ...]


@attrs.frozen
class DealList:
    """The deals that were read from one file or list, with any warnings about them."""

    path: Path | None
    """None for a list from Python."""
    deals: list[ListedDeal] = attrs.Factory(list)
    warnings: list[str] = attrs.Factory(list)

    def located(self, line: int, text: object) -> str:
        """Return a message about one deal, with that deal's file and line in front."""
        return f"{self.path}, line {line}: {text}" if self.path else f"Deal {line}: {text}"


def read_deals(source: Any, seats: int) -> DealList:
    """Read a file's path, or a list whose items are each what `hands=` takes."""
    if isinstance(source, str | os.PathLike):
        found = DealList(Path(source))
        written: Iterable[tuple[int, Any]] = _lines(read_text(Path(source), MAX_BYTES))
    elif isinstance(source, Iterable):
        found, written = DealList(None), enumerate(source, 1)
    else:
        raise InputError(f"deals takes a file's path or a list of deals, not {source!r}.")

    first_line_of: dict[str, int] = {}
    for line, deal in written:
        try:
            if len(found.deals) == MAX_DEALS:
                raise InputError(f"The limit is {MAX_DEALS:,} deals. Play them in several parts.")
            typed = _read_deal(deal, seats)
        except InputError as error:
            may_be_headings = found.path and not found.deals
            hint = " If this line has headings, put # in front of it." if may_be_headings else ""
            raise InputError(found.located(line, f"{error}{hint}")) from None
        found.deals.append(ListedDeal(line, typed.cards))
        for note in typed.notes:
            first_line_of.setdefault(note, line)
    if not found.deals:
        raise InputError(
            f"{found.path or 'The list'} has no deals. Give one on each line, as in A K 10 / 2 9 5."
        )
    for note in list(first_line_of)[:_MOST_WARNINGS]:
        found.warnings.append(found.located(first_line_of[note], note))
    return found


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that holds a deal, with its number."""
    for number, line in enumerate(text.split("\n"), 1):
        if not _BLANK.fullmatch(deal := _COMMENT.sub("", line)):
            yield number, deal


def _read_deal(deal: Any, seats: int) -> TypedHands:
    # The hands may be the rows of a NumPy array, which is no Sequence.
    is_hands = isinstance(deal, Iterable) and not isinstance(deal, str | Set | Mapping)
    typed = read_hands(list(deal) if is_hands else [deal])
    if len(typed.cards) == 1 and isinstance(deal, str):
        typed = read_hands(_columns(deal, seats))
    typed.check_seats(seats)
    if not all(typed.cards):
        raise InputError("A hand is empty. Give each seat at least one card.")
    return typed


def _columns(line: str, seats: int) -> list[str]:
    """The hands of a spreadsheet's row, which has a column for each seat."""
    rows = []
    for delimiter in "\t;,":
        with contextlib.suppress(csv.Error):
            [cells] = csv.reader([line], delimiter=delimiter)
            if len(hands := [cell for cell in cells if cell.strip()]) == seats:
                return hands
            rows.append(hands)
    for hands in rows:
        # With one card in each column, it is more likely one hand with commas.
        if len(hands) > 1 and any(len(hand.split()) > 1 for hand in hands):
            raise InputError(
                f"This line has {len(hands)} columns, and the variant has {seats} seats. Give one "
                "column for each seat's hand, and no other."
            )
    raise InputError(
        f"This is one hand, and the variant has {seats} seats. Put all the hands of a deal on one "
        "line with / between them, as in A K 10 / 2 9 5."
    )
