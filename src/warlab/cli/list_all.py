import json

import click

from warlab.cli import shared


@click.command("list", short_help="List the rules and the named variants.")
@shared.plugin_option
@shared.format_option("text", "json")
def command(plugins: tuple[str, ...], format: str | None) -> None:
    """List every rule and named variant: built in, installed, or loaded with --plugin."""
    from warlab.catalogue.resolve import Resolver
    from warlab.render.rules.listing import catalogue_facts, catalogue_lines

    facts = catalogue_facts(Resolver(plugins))
    shared.say(
        json.dumps(facts, indent=2) if format == "json" else "\n".join(catalogue_lines(facts))
    )
    for problem in facts["problems"]:
        shared.warn(problem)
