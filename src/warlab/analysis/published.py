"""Setting published figures beside ours. docs/methods.md says when two agree."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal

import attrs

from warlab.catalogue.names import NamedVariant, yaml_files
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Published, Variant
from warlab.engines.all_deals import AllDeals
from warlab.game.outcomes import CYCLE
from warlab.rulebook.book import Rulebook
from warlab.runs import stats
from warlab.runs.execution import execute
from warlab.runs.planning.request import Request
from warlab.runs.tally import Tally

STANDARD_ERRORS = 4
QUICK_DEALS = 5_000_000


@attrs.frozen(kw_only=True)
class Finding:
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


def published_variants(resolver: Resolver) -> list[Variant]:
    folders = [folder for plugin in resolver.catalogue.plugins for folder in plugin.variant_dirs]
    paths = [path for folder in folders for path in yaml_files(folder / "published")]
    paths += [entry.path for entry in resolver.catalogue.entries if isinstance(entry, NamedVariant)]
    return [variant for path in paths for variant in resolver.read_file(path) if variant.published]


def reproduce(
    variants: Sequence[Variant], full: bool, games: object, seed: object, jobs: object
) -> Iterator[Finding]:
    for variant in variants:
        published = variant.published
        assert published is not None
        every, tally = published.games == "all", None
        if full or not every or AllDeals(Rulebook(variant.rules)).count <= QUICK_DEALS:
            request = Request(
                variants=[variant],
                games=None if every else games,
                seed=seed,
                all_deals=every,
                jobs=jobs,
            )
            run = execute(request, lambda _: None).run
            if not run.complete:
                raise KeyboardInterrupt
            tally = run.variants[0].tally
        for figure, text in published.figures.items():
            finding = Finding(
                variant=variant.name,
                source=published.source,
                figure=figure,
                published=text,
                ours=None,
            )
            yield finding if tally is None else _judge(finding, published, tally)


def _judge(finding: Finding, published: Published, tally: Tally) -> Finding:
    ours, spread = _measure(finding.figure, tally, exact=published.games == "all")
    if ours is None:
        return attrs.evolve(finding, ours="none", agrees=False)
    printed = Decimal(finding.published.replace(",", "").removesuffix("%"))
    digits = -int(printed.as_tuple().exponent)
    rounding = 0.0 if published.games == "exact" and not digits else 10**-digits / 2
    gap = max(0.0, abs(ours - float(printed)) - rounding)
    text = f"{ours:,}" if isinstance(ours, int) else f"{ours:,.{2 if ours >= 1 else 5}f}"
    finding = attrs.evolve(finding, ours=f"{text}%" if finding.published.endswith("%") else text)
    if finding.figure.startswith(("mean", "median", "sd")):
        finished = sum(tally.histogram("rounds").values())
        finding = attrs.evolve(finding, unfinished=(tally.games - finished) / tally.games)
    sizes = [tally.games, published.games] if isinstance(published.games, int) else [tally.games]
    error = spread * math.sqrt(sum(1 / size for size in sizes))
    if published.games == "all" or not error:
        return attrs.evolve(finding, agrees=gap < 1e-9)
    return attrs.evolve(finding, standard_errors=gap / error, agrees=gap <= STANDARD_ERRORS * error)


def _measure(figure: str, tally: Tally, exact: bool) -> tuple[float | None, float]:
    """Our figure, and its standard error in a sample of one game."""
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
