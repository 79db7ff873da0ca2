"""One CSV row for each game and variant."""

import csv
import io
from collections.abc import Sequence
from typing import BinaryIO

from warlab.engines.batch import Array
from warlab.game.measures import PERIOD, ROWS
from warlab.game.outcomes import DRAW, outcome_name
from warlab.plumbing.files import PathLike, write_failure
from warlab.plumbing.words import spreadsheet_text


class GamesCsv:
    def __init__(self, file: BinaryIO, path: PathLike, names: Sequence[str]) -> None:
        self._file, self._path = file, path
        self._names = [spreadsheet_text(name) for name in names]
        header = ["variant", "game", "outcome", "winner", *ROWS[1 : PERIOD + 1]]
        file.write(f"{','.join(header)}\n".encode())

    def add(self, first: int, games: Sequence[Array]) -> None:
        """Rows go by game and then by variant, so the file is the same however a run is split."""
        columns: list[list[list[int]]] = [
            [] if results is None else results.T.tolist() for results in games
        ]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            _row(name, first + index, *played[index])
            for index in range(max(map(len, columns)))
            for name, played in zip(self._names, columns, strict=True)
            if index < len(played)
        )
        try:
            self._file.write(text.getvalue().encode())
        except OSError as error:
            raise write_failure(self._path, error) from None


def _row(name: str, game: int, end: int, *counts: int) -> tuple[object, ...]:
    *measures, first_out, period = counts[:-2]
    winner = end if end > DRAW else ""
    return name, game, outcome_name(end), winner, *measures, first_out or "", period or ""
