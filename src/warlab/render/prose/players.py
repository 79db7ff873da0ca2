"""What reports, transcripts and rule sheets call each seat: a `--player` name, or its number."""

from collections.abc import Sequence

import attrs

from warlab.errors import listed
from warlab.plumbing.words import printable


@attrs.frozen
class Players:
    """The names given, in seat order. Seats count from 1, and one with no name keeps its number."""

    names: Sequence[str] = ()

    def is_named(self, seat: int) -> bool:
        return 1 <= seat <= len(self.names) and bool(self.names[seat - 1])

    def name(self, seat: int) -> str:
        """What to call a seat: `Ada`, or `seat 2`."""
        return printable(self.names[seat - 1]) if self.is_named(seat) else f"seat {seat}"

    def opening(self, seat: int) -> str:
        """A seat's name at the start of a sentence: `Seat 2`, or a player's name as typed."""
        return self.name(seat) if self.is_named(seat) else f"Seat {seat}"

    def possessive(self, seat: int) -> str:
        """A seat's name as an owner: `Ada's`, or `seat 2's`."""
        return f"{self.name(seat)}'s"

    def several(self, seats: Sequence[int], opening: bool = False) -> str:
        """Name several seats: `Ada and seat 3`, or `seats 2 and 3`."""
        if len(seats) > 1 and not any(map(self.is_named, seats)):
            return f"{'Seats' if opening else 'seats'} {listed(seats)}"
        first, *rest = seats
        return listed([self.opening(first) if opening else self.name(first), *map(self.name, rest)])
