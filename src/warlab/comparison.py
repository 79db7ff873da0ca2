"""The first and last steps of a comparison: options become a `Request`, and a run a `Comparison`.

The command line, the lab and `warlab.compare` each call `make_request`, and have `runs.execution`
play that. `Comparison` wraps the run that comes back. It inherits its formats and its plot from
`render/comparison_report.py`.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from warlab.analysis.effects import Effects
from warlab.analysis.experiment import experiment_options
from warlab.analysis.figures import Analysis
from warlab.analysis.groups import split_measure
from warlab.analysis.pace import pace_warnings
from warlab.analysis.results import VariantResult
from warlab.analysis.view_options import View
from warlab.catalogue.resolve import Resolver
from warlab.errors import InputError, suggest
from warlab.game.measures import LENGTH, WINS, Measure, tally_name
from warlab.plumbing import files
from warlab.plumbing.options import given_to, overridden, taking
from warlab.render.column_names import check_view
from warlab.render.comparison_report import ComparisonReport
from warlab.runs.planning.request import Request
from warlab.runs.record import Run
from warlab.runs.storage import saved

if TYPE_CHECKING:
    from warlab.runs.storage.game_rows import GamesInMemory

# The options that may name what a rule counts, which is known only after play.
_NAMING_OPTIONS = ("measure", "columns", "sort", "by")


def make_view(options: Mapping[str, Any]) -> View:
    """Read the view options among these, and ignore the others."""
    return View(**given_to(View, options))


def _refuse_unknown(view: View, counted: Sequence[Measure]) -> None:
    """Refuse a view that names a measure or column which is neither built in nor `counted`."""
    check_view(view, counted)
    for split in view.by:
        split_measure(split, counted)


def make_request(
    variants: Sequence[object],
    options: Mapping[str, Any],
    outputs: Sequence[Any] = (),
    resolver: Resolver | None = None,
) -> Request:
    """Make the request for a run, which tallies whatever the view options will need.

    An experiment file among the variants sets the options that are not given. `outputs` are files
    that the caller will write, which are checked before play.
    """
    if resolver is not None:
        # It may refuse paths, so it goes before any file is read as an experiment.
        resolver.many(variants)
    given = given_to(Request, options) | given_to(View, options)
    settings = experiment_options(variants, given)
    from_files = {name: setting.value for name, setting in settings.items()}
    view = make_view(from_files | given)

    def check(run: Run) -> Sequence[str]:
        """Refuse a view that does not fit the run, and return any warnings about it."""
        # A resumed run brings the view that it was saved with.
        shown = make_view(overridden(run.view, given))
        shown.check_fit([variant.seats for variant in run.variants])
        # What a rule counts is known only after play.
        if not any(variant.may_count for variant in run.variants):
            for name in settings.keys() & _NAMING_OPTIONS:
                with settings[name].file.at(settings[name].node):
                    _refuse_unknown(make_view({name: from_files[name], "within": view.within}), ())
            _refuse_unknown(view, ())
        return pace_warnings(run, shown)

    return Request(
        variants=variants,
        by=view.by,
        measure=view.measure,
        contrasted=(LENGTH.name, WINS.name, tally_name(view.measure or view.timed_by)),
        keep_games=bool(options.get("keep_games")),
        tracks_course=view.needs_course,
        view=view.as_typed(given_to(View, from_files | given)),
        check=check,
        other_outputs=outputs,
        resolver=resolver,
        **given_to(Request, from_files | given),
    )


def usable_view_options(
    run: Run, options: Mapping[str, Any], warn: Callable[[str], None]
) -> dict[str, Any]:
    """The view options for a run, less any that names what no rule counted.

    Such a mistake shows only after play, so it gets a warning and does not cost the figures.
    """
    options = overridden(run.view, given_to(View, options))
    kept = {name: value for name, value in options.items() if name not in _NAMING_OPTIONS}
    for name in _NAMING_OPTIONS:
        try:
            _refuse_unknown(make_view(kept | {name: options.get(name)}), run.counted)
            kept[name] = options.get(name)
        except InputError as error:
            warn(f"{error} So --{name} is left out.")
    return kept


class Comparison(ComparisonReport):
    """The figures of one run. It prints as the table, and shows as one in a notebook."""

    def __init__(
        self, run: Run, options: Mapping[str, Any], games: "GamesInMemory | None" = None
    ) -> None:
        self._games = games
        saved_with = usable_view_options(run, {}, warn=lambda _text: None)
        self._options = overridden(saved_with, given_to(View, options))
        view = make_view(self._options)
        _refuse_unknown(view, run.counted)
        super().__init__(Analysis(run, view))

    @property
    def variants(self) -> tuple[VariantResult, ...]:
        """Each variant's figures, in the order named, so the baseline is first."""
        return tuple(self._analysis.results)

    @property
    def seed(self) -> int | None:
        """The seed that repeats the run, or None if every deal was played."""
        return self._analysis.run.settings.seed

    @property
    def partial(self) -> bool:
        """Whether the run was stopped early."""
        return not self._analysis.run.complete

    @property
    def effects(self) -> Effects | None:
        """What each option of a full sweep does to the leading measure."""
        return self._analysis.effects

    def __getitem__(self, variant: int | str) -> VariantResult:
        """A variant's figures, by its place, its name or its label."""
        if isinstance(variant, int):
            return self.variants[variant]
        named = {result.label: result for result in self} | {result.name: result for result in self}
        if variant not in named:
            raise InputError(f"This run has no variant {variant!r}. {suggest(variant, named)}")
        return named[variant]

    def __iter__(self) -> Iterator[VariantResult]:
        return iter(self.variants)

    def __len__(self) -> int:
        return len(self.variants)

    def __contains__(self, variant: object) -> bool:
        return any(variant in (result, result.name, result.label) for result in self.variants)

    @taking(View)
    def view(self, **options: Any) -> "Comparison":
        """The same run shown another way. Each option is as on the command line."""
        inspect.signature(self.view).bind(**options)
        return Comparison(
            self._analysis.run, overridden(self._options, given_to(View, options)), self._games
        )

    def game_records(self) -> list[dict[str, Any]]:
        """Flat rows for `pandas.DataFrame`: the ones that `--games-csv` writes."""
        if self._games is None:
            raise InputError(
                "This result has no single games. Compare again, with keep_games=True."
            )
        return self._games.records()

    def save(self, path: files.PathLike) -> None:
        """Store the run, and how it is shown, for `warlab.load` or `warlab report`."""
        view = self._analysis.view.as_typed(given_to(View, self._options))
        saved.save(attrs.evolve(self._analysis.run, view=view), path)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped `warlab.compare`. `partial` has the games that every variant had finished."""

    def __init__(self, partial: Comparison) -> None:
        super().__init__("the figures so far are in this exception's `partial`")
        self.partial = partial
