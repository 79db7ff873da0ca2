"""The file of `--games-csv`.

What rules count gets columns, but its names show only in play. So the games are also kept on
disk, and the file is written again when a name is new. A stream cannot be, and there the counts
share one column, as JSON.
"""

import csv
import io
import json
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, BinaryIO

from warlab.game.measures import Rows, count_measures
from warlab.plumbing.files import PathLike, write_failure
from warlab.plumbing.words import printable, spreadsheet_text
from warlab.runs.storage.game_rows import GameRows, KeptGames


class GamesCsv(GameRows):
    def __init__(self, file: BinaryIO, path: PathLike, names: Sequence[str]) -> None:
        super().__init__([spreadsheet_text(name) for name in names])
        self._file, self._path = file, path
        self._earlier: IO[bytes] | None = None
        self._counts_as_json = False

    def add(self, first: int, kept: KeptGames) -> None:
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
            raise write_failure(self._path, error) from None

    def _begin(self, kept: KeptGames) -> None:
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
