"""The work of `warlab reproduce`: playing variants that have published figures, and comparing.

Unlike the rest of this package, it starts runs of its own. `render/reproduction.py` shows the
`Agreement` records that it makes. docs/methods.md says when two figures agree.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import attrs

from warlab.analysis.experiment import experiment_options
from warlab.catalogue.names import NamedVariant, yaml_files
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Published, Variant
from warlab.engines.all_deals import AllDeals
from warlab.errors import InputError, listed
from warlab.game.outcomes import CYCLE
from warlab.plumbing.caller import Caller
from warlab.plumbing.words import normal
from warlab.rulebook.book import Rulebook
from warlab.runs import stats
from warlab.runs.execution import execute
from warlab.runs.planning.request import Request
from warlab.runs.tally import Tally

STANDARD_ERRORS = 4
"""The widest gap, in standard errors, at which two sampled figures still agree."""
QUICK_DEALS = 5_000_000
"""The most deals in a run through every deal that is played without `--full`."""

_DEFAULTS: dict[str, Any] = {"games": 500_000, "seed": 1}
# Of an experiment's options. Its `published` blocks say whether every deal is played.
_USED = ("hands", "any_order", "with_", "max_rounds", "games", "seed", "jobs", "engine")


@attrs.frozen(kw_only=True)
class Agreement:
    """One published figure beside ours, and whether the two agree."""

    variant: str
    source: str
    figure: str
    published: str
    ours: str | None
    """None if the run was left for --full."""
    standard_errors: float | None = None
    """How far apart the two are, if either is sampled."""
    agrees: bool | None = None
    unfinished: float = 0.0
    """The share of our games that a figure about length leaves out."""
    games: int | None
    seed: int | None
    """None if ours is of every deal."""


def requests(
    resolver: Resolver,
    arguments: Sequence[str],
    given: Mapping[str, Any],
    warn: Callable[[str], None],
) -> list[Request]:
    """Make a request for each variant with published figures, in these files or else in any."""
    if arguments:
        # Read together, they get a name each.
        named = iter(resolver.many(arguments))
        files = [(each, [next(named) for _ in resolver.many([each])]) for each in arguments]
    else:
        files = [(str(path), resolver.read_file(path)) for path in _known_files(resolver)]
    found: list[Request] = []
    for file, variants in files:
        if variants := [variant for variant in variants if variant.published]:
            options = _DEFAULTS | _usable_options(file, warn) | dict(given)
            found += (_request(resolver, variant, **options) for variant in variants)
    if not found:
        raise InputError("None of those variants has a `published:` block. Add one to the file.")
    return found


def _known_files(resolver: Resolver) -> list[Path]:
    """The files of every named variant, and those in each plugin's `published` folder."""
    folders = [folder for plugin in resolver.catalogue.plugins for folder in plugin.variant_dirs]
    named = [entry.path for entry in resolver.catalogue.entries if isinstance(entry, NamedVariant)]
    return [*(path for folder in folders for path in yaml_files(folder / "published")), *named]


def _usable_options(file: str, warn: Callable[[str], None]) -> dict[str, Any]:
    """The options of an experiment file that `reproduce` uses, with a warning about any others."""
    settings = experiment_options([file], {})
    if unused := sorted(normal(name) for name in settings if name not in _USED):
        warn(f"reproduce makes no use of {listed(unused, 'or')} in {file}. That is for compare.")
    return {name: setting.value for name, setting in settings.items() if name in _USED}


def _request(
    resolver: Resolver, variant: Variant, with_: Sequence[str] = (), **options: Any
) -> Request:
    if variant.published and variant.published.games == "all":
        options |= {"all_deals": True, "games": None}
    return Request(variants=resolver.many([variant], with_), resolver=resolver, **options)


def reproduce(request: Request, full: bool, caller: Caller) -> Iterator[Agreement]:
    """Play one variant, and judge each of its published figures.

    Without `full`, a long run through every deal is not played, and its figures get no verdict.
    """
    [variant] = request.variants
    assert isinstance(variant, Variant)
    assert variant.published is not None
    settings, tally = request.settings(), None
    is_long = (
        settings.all_deals and AllDeals(Rulebook(variant.rules, settings.cards)).count > QUICK_DEALS
    )
    if full or not is_long:
        run = execute(request, caller).run
        if not run.complete:
            raise KeyboardInterrupt
        tally = run.variants[0].tally
    for figure, text in variant.published.figures.items():
        agreement = Agreement(
            variant=variant.name,
            source=variant.published.source,
            figure=figure,
            published=text,
            ours=None,
            games=tally.games if tally else None,
            seed=settings.seed,
        )
        yield agreement if tally is None else _judge(agreement, variant.published, tally)


def _judge(agreement: Agreement, published: Published, tally: Tally) -> Agreement:
    """Fill in our figure and the verdict, allowing for the source's rounding and both samples."""
    ours, spread = _our_figure(agreement.figure, tally, exact=published.games == "all")
    if ours is None:
        return attrs.evolve(agreement, ours="none", agrees=False)
    printed = Decimal(agreement.published.replace(",", "").removesuffix("%"))
    digits = -int(printed.as_tuple().exponent)
    rounding = 0.0 if published.games == "exact" and not digits else 10**-digits / 2
    gap = max(0.0, abs(ours - float(printed)) - rounding)
    text = f"{ours:,}" if isinstance(ours, int) else f"{ours:,.{2 if ours >= 1 else 5}f}"
    agreement = attrs.evolve(
        agreement, ours=f"{text}%" if agreement.published.endswith("%") else text
    )
    if agreement.figure.startswith(("mean", "median", "sd")):
        finished = sum(tally.histogram("rounds").values())
        agreement = attrs.evolve(agreement, unfinished=(tally.games - finished) / tally.games)
    sizes = [tally.games, published.games] if isinstance(published.games, int) else [tally.games]
    error = spread * math.sqrt(sum(1 / size for size in sizes))
    if published.games == "all" or not error:
        return attrs.evolve(agreement, agrees=gap < 1e-9)
    return attrs.evolve(
        agreement, standard_errors=gap / error, agrees=gap <= STANDARD_ERRORS * error
    )


def _our_figure(figure: str, tally: Tally, exact: bool) -> tuple[float | None, float]:
    """Our value of a figure, and the standard error that a sample of one game would have."""
    ends, periods = tally.histogram("end"), tally.histogram("period")
    counts = {
        "deals": tally.games,
        "cycles": ends.get(CYCLE, 0),
        "max-rounds": max(tally.histogram("rounds"), default=None),
        "max-cards-laid": max(tally.histogram("cards_laid"), default=None),
        "period": next(iter(periods)) if len(periods) == 1 else None,
    }
    if figure in counts:
        return counts[figure], 0
    if figure == "seat-1-wins":
        share = ends.get(1, 0) / tally.games
        return 100 * share, 100 * math.sqrt(share * (1 - share))
    statistic, _, measure = figure.partition("-")
    histogram = tally.histogram(measure.replace("-", "_"))
    moments = stats.Moments.of(histogram)
    mean, sd = moments.mean, moments.sd(whole_population=exact)
    if mean is None or sd is None:
        return None, 0
    per_game = math.sqrt(tally.games / moments.count)
    if statistic == "mean":
        return mean, sd * per_game
    if statistic == "sd":
        fourth = sum(times * (x - mean) ** 4 for x, times in histogram.items()) / moments.count
        return sd, math.sqrt(max(0, fourth - sd**4)) / (2 * sd) * per_game if sd else 0
    # The error of a median is half the inverse density there, read off the 45th to 55th percentile.
    low, median, high = (stats.quantile(histogram, share) or 0 for share in (0.45, 0.5, 0.55))
    return median, (high - low) / 0.1 / 2 * per_game
