"""The base class of every command's report, which writes it in the format that is asked for.

A subclass supplies its content four ways: as blocks (for a terminal, Markdown and a notebook), as a
dictionary (JSON), as rows (CSV) and as a page (HTML). A new format needs a case in `Report.render`,
and a name in `choosing.FORMATS`.
"""

import csv
import io
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from warlab.plumbing.words import spreadsheet_text
from warlab.render.formats.blocks import Block
from warlab.render.formats.choosing import choose_format
from warlab.render.formats.markdown import as_markdown
from warlab.render.formats.notebook import as_fragment
from warlab.render.formats.text import as_text


class Report(ABC):
    """A command's result. It prints as the command does, and shows as HTML in a notebook."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""

    @abstractmethod
    def to_records(self) -> list[dict[str, Any]]:
        """Flat rows for `pandas.DataFrame`: the ones that `--format csv` prints."""

    @abstractmethod
    def _blocks(self) -> Iterable[Block]:
        """The report's titles, paragraphs and tables, for a terminal, Markdown or a notebook."""

    @abstractmethod
    def _page(self) -> str:
        """Make a whole HTML page with `page.filled`. Import that late: it needs the plot extra."""

    def render(self, format: str = "table", *, encoding: str = "utf-8") -> str:
        """Write it as table, markdown, csv, json or html. A table keeps to `encoding`."""
        match choose_format(format, None):
            case "json":
                return json.dumps(self.to_dict(), indent=2, allow_nan=False)
            case "csv":
                return as_csv(self.to_records())
            case "html":
                return self._page()
            case "markdown":
                return as_markdown(self._blocks())
        return as_text(self._blocks(), encoding)

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return as_fragment(self._blocks())


def as_plain_data(document: Mapping[str, Any]) -> dict[str, Any]:
    """Return the document as JSON would give it back: lists for tuples, and text for keys."""
    return dict(json.loads(json.dumps(document, allow_nan=False)))


def as_csv(records: Sequence[Mapping[str, Any]]) -> str:
    """Write records as CSV, with a column for each key of any of them, and no formulas."""
    keys = list(dict.fromkeys(key for record in records for key in record))
    rows = [keys, *(map(record.get, keys) for record in records)] if records else []
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().removesuffix("\n")
