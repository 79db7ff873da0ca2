"""The result of `warlab.compare`."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.options import Deadline, View, each_of, parse_pace, parse_ranks, words_of
from warlab.analysis.results import VariantResult
from warlab.errors import InputError, suggest
from warlab.plumbing import files
from warlab.render import columns as table_columns
from warlab.render import data, formats, notebook
from warlab.runs import saved
from warlab.runs.record import Run


def changed_view(
    view: View,
    *,
    columns: object = None,
    sort: str | bool | None = None,
    within: object = None,
    seconds_per_round: object = None,
    by: object = None,
    histogram: bool | None = None,
    examples: bool | None = None,
) -> View:
    """A view with the given options read and checked. None leaves an option as it is."""
    for word in words_of(columns):
        table_columns.expand(word)
    if sort is False:
        view = attrs.evolve(view, sort=None)
    sort = "mean" if sort is True else sort or None
    if sort is not None:
        table_columns.check_sort(sort)
    changes: dict[str, Any] = {
        "columns": None if columns is None else tuple(words_of(columns)),
        "sort": sort,
        "within": None if within is None else tuple(map(Deadline.parse, each_of(within))),
        "pace": None if seconds_per_round is None else parse_pace(seconds_per_round),
        "by": None if by is None else parse_ranks(by),
        "histogram": histogram,
        "examples": examples,
    }
    view = attrs.evolve(view, **{key: value for key, value in changes.items() if value is not None})
    if not view.within and "within" in (
        word.strip("+-") for word in (*view.columns, view.sort or "")
    ):
        raise InputError("The within column needs a limit. Add one, as in --within 20m.")
    return view


class Comparison:
    """The figures of one run. It prints as the table, and shows as one in a notebook."""

    def __init__(self, run: Run, view: View) -> None:
        self._analysis = Analysis(run, view)

    @property
    def variants(self) -> tuple[VariantResult, ...]:
        """In the order named, so the baseline is first."""
        return tuple(self._analysis.results)

    @property
    def seed(self) -> int | None:
        """None if every deal was played."""
        return self._analysis.run.settings.seed

    @property
    def partial(self) -> bool:
        """Whether the run was stopped early."""
        return not self._analysis.run.complete

    def __getitem__(self, variant: int | str) -> VariantResult:
        """A variant's figures, by its place or its name."""
        if isinstance(variant, int):
            return self.variants[variant]
        named = {result.name: result for result in self.variants}
        if variant not in named:
            raise InputError(f"This run has no variant {variant!r}. {suggest(variant, named)}")
        return named[variant]

    def __iter__(self) -> Iterator[VariantResult]:
        return iter(self.variants)

    def __len__(self) -> int:
        return len(self.variants)

    def __contains__(self, variant: object) -> bool:
        return any(variant in (result, result.name) for result in self.variants)

    def view(
        self,
        *,
        columns: str | Sequence[str] | None = None,
        sort: str | bool | None = None,
        within: int | str | Sequence[int | str] | None = None,
        seconds_per_round: float | str | None = None,
        by: int | str | Sequence[int | str] | None = None,
        histogram: bool | None = None,
        examples: bool | None = None,
    ) -> "Comparison":
        """The same run shown another way. Each option is as on the command line."""
        view = changed_view(
            self._analysis.view,
            columns=columns,
            sort=sort,
            within=within,
            seconds_per_round=seconds_per_round,
            by=by,
            histogram=histogram,
            examples=examples,
        )
        return Comparison(self._analysis.run, view)

    def render(self, format: str = "table", *, encoding: str = "utf-8") -> str:
        """As table, markdown, csv, json or html. A table keeps to what `encoding` can write."""
        return formats.render(self._analysis, formats.choose_format(format, None), encoding)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return dict(json.loads(data.as_json(self._analysis)))

    def to_records(self) -> list[dict[str, Any]]:
        """Flat rows for `pandas.DataFrame`: the ones that `--format csv` prints."""
        return data.as_records(self._analysis)

    def plot(self, path: files.PathLike) -> None:
        """Draw the comparison to a PNG, SVG or PDF file. It needs the plot extra."""
        format = formats.picture_format(path)
        from warlab.render.plots import comparison_picture

        files.write(path, comparison_picture(self._analysis, format))

    def save(self, path: files.PathLike) -> None:
        """Store the run for `warlab.load` or `warlab report`."""
        saved.save(self._analysis.run, path)

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return notebook.as_fragment(self._analysis)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped `warlab.compare`. `partial` has the games that every variant had finished."""

    def __init__(self, partial: Comparison) -> None:
        super().__init__("the figures so far are in this exception's `partial`")
        self.partial = partial
