"""One CSV row for each game and variant.

What rules count gets columns, but its names show only in play. So the games are also kept on
disk, and the file is written again when a name is new. A stream cannot be, and there the counts
share one column, as JSON.
"""

import csv
import io
import itertools
import json
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, BinaryIO

import attrs

from warlab.engines.batch import Array, Games
from warlab.game.measures import MEASURES, count_measure
from warlab.game.outcomes import DRAW, outcome_name
from warlab.plumbing.files import PathLike, write_failure
from warlab.plumbing.words import printable, spreadsheet_text
from warlab.runs.counting import rows_of

# These stand first, as they always have. 0 in the last two means that there is no such round.
_FIRST_ROWS = ("rounds", "wars", "battles", "cards_laid", "replays", "first_out", "period")
_LATER_MEASURES = [m for m in MEASURES if m.name not in _FIRST_ROWS and not m.is_share]


@attrs.define
class KeptGames:
    """A chunk's games, for each variant. An index gives that variant's table."""

    may_count: bool
    games: list[Games] = attrs.Factory(list)
    hands: list[list[list[str]]] = attrs.Factory(list)
    """For each variant and seat, the first hand in each game. No seats unless asked for."""

    def __getitem__(self, place: int) -> Array:
        return self.games[place].table


class GamesCsv:
    def __init__(self, file: BinaryIO, path: PathLike, names: Sequence[str]) -> None:
        self._file, self._path = file, path
        self._names = [spreadsheet_text(name) for name in names]
        self._counted: list[set[str]] = [set() for _ in names]
        self._seats = 0
        self._earlier: IO[bytes] | None = None
        self._counts_as_json = False

    def add(self, first: int, kept: KeptGames) -> None:
        """Rows go by game and then by variant, so the file is the same however a run is split."""
        counted = [
            old | set(new.counts) for old, new in zip(self._counted, kept.games, strict=True)
        ]
        has_new_name, self._counted = counted != self._counted, counted
        try:
            if first == 1:
                self._begin(kept)
            elif has_new_name and self._earlier:
                self._write_again(self._earlier)
            self._write(self._rows(first, kept))
            if self._earlier:
                pickle.dump((first, kept), self._earlier)
        except OSError as error:
            raise write_failure(self._path, error) from None

    def _begin(self, kept: KeptGames) -> None:
        self._seats = max(map(len, kept.hands))
        made_for_this_run = "x" in self._file.mode
        if kept.may_count and made_for_this_run:
            self._earlier = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._earlier.close)
        self._counts_as_json = kept.may_count and not made_for_this_run
        self._write([self._header()])

    def _write_again(self, earlier: IO[bytes]) -> None:
        self._file.seek(0)
        self._file.truncate()
        self._write([self._header()])
        end = earlier.tell()
        earlier.seek(0)
        while earlier.tell() < end:
            self._write(self._rows(*pickle.load(earlier)))

    def _write(self, rows: Iterable[Sequence[object]]) -> None:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        self._file.write(text.getvalue().encode())

    @property
    def _count_names(self) -> list[str]:
        return sorted(set().union(*self._counted))

    def _header(self) -> list[str]:
        counts = [printable(count_measure(name).name) for name in self._count_names]
        return [
            *("variant", "game", "outcome", "winner", *_FIRST_ROWS),
            *(measure.name for measure in _LATER_MEASURES),
            *(["counts"] if self._counts_as_json else counts),
            *(f"hand_{seat}" for seat in range(1, self._seats + 1)),
        ]

    def _rows(self, first: int, kept: KeptGames) -> Iterator[Sequence[object]]:
        variants = [self._variant_rows(place, first, kept) for place in range(len(self._names))]
        return (row for game in itertools.zip_longest(*variants) for row in game if row)

    def _variant_rows(self, place: int, first: int, kept: KeptGames) -> Iterator[Sequence[object]]:
        games, hands = kept.games[place], kept.hands[place]
        rows = rows_of(games)
        ends = rows["end"].tolist()
        blank = [""] * len(ends)
        columns = [
            [self._names[place]] * len(ends),
            range(first, first + len(ends)),
            map(outcome_name, ends),
            [end if end > DRAW else "" for end in ends],
            *(rows[name].tolist() for name in _FIRST_ROWS[:-2]),
            *([value or "" for value in rows[name].tolist()] for name in _FIRST_ROWS[-2:]),
            *(measure.values(rows).tolist() for measure in _LATER_MEASURES),
        ]
        if self._counts_as_json:
            totals = {name: games.counts[name].tolist() for name in sorted(games.counts)}
            columns.append(
                json.dumps({name: each[game] for name, each in totals.items() if each[game]})
                for game in range(len(ends))
            )
        else:
            for name in self._count_names:
                values = count_measure(name).values(rows).tolist()
                columns.append(values if name in self._counted[place] else blank)
        columns += hands + [blank] * (self._seats - len(hands))
        return zip(*columns, strict=True)
