"""`warlab list`: every rule, condition and named variant, as text or JSON."""

import json

import attrs
import click

from warlab.cli import shared


@click.command("list", short_help="List the rules and the named variants.")
@shared.plugin_option
@shared.format_option("text", "json")
def command(plugins: tuple[str, ...], format: str | None) -> None:
    """List the rules, conditions and named variants: built in, installed, or from --plugin."""
    from warlab.catalogue.resolve import Resolver
    from warlab.render.rules.listing import catalogue_lines, list_catalogue

    listing = list_catalogue(Resolver(plugins))
    if format == "json":
        shared.say(json.dumps(attrs.asdict(listing), indent=2))
    else:
        shared.say("\n".join(catalogue_lines(listing)))
    for problem in listing.problems:
        shared.warn(problem)
