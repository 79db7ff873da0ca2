import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import attrs
import click

from warlab.cli import shared
from warlab.errors import InputError
from warlab.plumbing.words import wrapped
from warlab.runs.planning.request import Request

if TYPE_CHECKING:
    from warlab.analysis.published import Finding


@click.command("reproduce", short_help="Set published figures beside ours.")
@click.argument("variants", metavar="[FILE]...", nargs=-1)
@click.option("--full", is_flag=True, help="Add the long runs through every deal.")
@click.option("--games", metavar="N", default="500,000", show_default=True, help="Games to sample.")
@click.option("--seed", metavar="N", default="1", show_default=True)
@shared.flags(Request, "jobs", "plugins")
@shared.format_option("text", "json")
def command(
    variants: tuple[str, ...],
    full: bool,
    games: str,
    seed: str,
    jobs: str | None,
    plugins: tuple[str, ...],
    format: str | None,
) -> int:
    """Run every variant that has a `published:` block, or those in the FILEs given.

    Exits with 1 if a figure does not agree.
    """
    from warlab.analysis import published
    from warlab.catalogue.resolve import Resolver

    resolver = Resolver(plugins)
    chosen = resolver.many(variants) if variants else published.published_variants(resolver)
    if not (chosen := [variant for variant in chosen if variant.published]):
        raise InputError("None of those variants has a `published:` block. Add one to the file.")
    findings = list(published.reproduce(chosen, full, games, seed, jobs))
    if format == "json":
        shared.say(
            json.dumps({"figures": [attrs.asdict(finding) for finding in findings]}, indent=2)
        )
    else:
        shared.say(f"Samples have {games} games (--seed {seed}). A gap is in standard errors.\n")
        shared.say("\n".join(_lines(findings)))
    return int(any(finding.agrees is False for finding in findings))


def _lines(findings: Sequence["Finding"]) -> Iterator[str]:
    from warlab.plumbing.words import printable
    from warlab.render.formats.blocks import Grid
    from warlab.render.formats.text import _table
    from warlab.render.prose.numbers import percent

    sources = list(dict.fromkeys(finding.source for finding in findings))
    verdicts = {True: "yes", False: "NO", None: "not run"}
    rows = [
        [
            f"[{sources.index(each.source) + 1}] {printable(each.variant)}",
            each.figure.replace("-", " "),
            each.published,
            each.ours or "-",
            "" if each.standard_errors is None else f"{each.standard_errors:.1f}",
            verdicts[each.agrees],
        ]
        for each in findings
    ]
    yield (
        _table(Grid(["variant", "figure", "published", "ours", "gap", "agrees"], rows, left=2))
        + "\n"
    )
    yield from (wrapped(f"[{number}] {source}") for number, source in enumerate(sources, 1))
    for name, share in {f.variant: f.unfinished for f in findings if f.unfinished}.items():
        yield wrapped(f"{percent(share)} of {name} games never finished, and have no length.")
    run = [finding.agrees for finding in findings if finding.agrees is not None]
    left = f" --full adds the other {len(findings) - len(run)}." if len(run) < len(findings) else ""
    yield f"\n{sum(run)} of {len(run)} published figures agree.{left}"
