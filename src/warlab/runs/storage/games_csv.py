"""Writes the file of `--games-csv`, a row for each game and variant, as the run goes on.

Each measure that a rule counts gets a column, but its name is known only once a game has counted
it. So the games are also kept in a temporary file, and the CSV is written again from the start when
a new name appears. A stream cannot be written again, so there the counts share one column, as JSON.
"""

import contextlib
import csv
import io
import json
import pickle
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO, BinaryIO

from warlab.errors import WarlabError
from warlab.game.measures import Rows, count_measures
from warlab.plumbing.files import PathLike, replacing, write_failure
from warlab.plumbing.words import printable, spreadsheet_text
from warlab.runs.storage.game_rows import GameRows, KeptGames


@contextlib.contextmanager
def writing_games(
    path: PathLike, names: Sequence[str], warn: Callable[[str], None]
) -> Iterator["GamesCsv"]:
    """Open the CSV for a run, and put it in place when the block ends.

    A file that cannot be written must not cost the run's figures. So that failure is not raised:
    it is in the `GamesCsv`'s `error` after the block, and any earlier file is left as it was.
    """
    has_played = False
    try:
        with replacing(path) as file:
            rows = GamesCsv(file, path, names, warn)
            yield rows
            has_played = True
            if rows.error:
                raise rows.error
    except WarlabError as error:
        if not has_played:
            raise
        rows.error = error


class GamesCsv(GameRows):
    """Writes the rows of each chunk of games as it is added. `names` are the variants'."""

    def __init__(
        self,
        file: BinaryIO,
        path: PathLike,
        names: Sequence[str],
        warn: Callable[[str], None],
    ) -> None:
        super().__init__([spreadsheet_text(name) for name in names])
        self._file, self._path, self._warn = file, path, warn
        self._is_stream = "x" not in file.mode
        self._earlier: IO[bytes] | None = None
        """The chunks so far, pickled, if a rule may count."""
        self._counts_as_json = False
        self.error: WarlabError | None = None

    def add(self, first: int, kept: KeptGames) -> None:
        if self.error:
            return
        counted_before = self._counted
        super().add(first, kept)
        try:
            if first == 1:
                self._begin(kept)
            elif self._counted != counted_before and self._earlier:
                self._write_again(self._earlier)
            self._write(self._rows(first, kept))
            if self._earlier:
                pickle.dump((first, kept), self._earlier)
        except OSError as error:
            self.error = write_failure(self._path, error)
            if self._is_stream:
                # Its reader has gone, as `head` does, and wants no more games.
                raise self.error from None
            self._warn(f"{self.error} The run goes on without it.")

    def _begin(self, kept: KeptGames) -> None:
        if kept.may_count and not self._is_stream:
            self._earlier = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._earlier.close)
        self._counts_as_json = kept.may_count and self._is_stream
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

    def _count_header(self) -> list[str]:
        return ["counts"] if self._counts_as_json else [*map(printable, super()._count_header())]

    def _count_columns(self, place: int, rows: Rows) -> Iterator[Iterable[object]]:
        if not self._counts_as_json:
            yield from super()._count_columns(place, rows)
            return
        totals = {measure.label: rows[measure.name].tolist() for measure in count_measures(rows)}
        yield (
            json.dumps({name: each[game] for name, each in totals.items() if each[game]})
            for game in range(len(rows["end"]))
        )
