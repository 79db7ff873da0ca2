import json

import click

from warlab.cli import shared


@click.command("show", short_help="Explain a variant's rules in plain English.")
@click.argument("words", metavar="VARIANT...", nargs=-1, required=True)
@shared.plugin_option
@shared.format_option("text", "json", "yaml")
def command(words: tuple[str, ...], plugins: tuple[str, ...], format: str | None) -> None:
    """Explain VARIANT: its rules and their sources, which rule decides what, and its engine.

    With --format yaml, write a file that reads back as the same variant.
    """
    from warlab.catalogue.resolve import Resolver
    from warlab.catalogue.yaml.writing import to_yaml
    from warlab.render.rules import showing
    from warlab.rulebook.advice import warnings_before_play
    from warlab.rulebook.book import Rulebook

    resolver = Resolver(plugins)
    variants = resolver.many(words)
    if format in (None, "text") and (rule := showing.bare_rule(variants)):
        shared.say("\n".join(showing.rule_lines(rule, rule.name, rule.summary)))
        return
    books = [Rulebook(each.rules) for each in variants]
    idle = [text for book in books for text in warnings_before_play(book)]
    for text in [*resolver.warnings(), *resolver.experiment_warnings(), *idle]:
        shared.warn(text)
    pairs = list(zip(variants, books, strict=True))
    if format == "yaml":
        shared.say("---\n".join(to_yaml(each, resolver.catalogue) for each in variants).rstrip())
    elif format == "json":
        facts = [showing.variant_facts(*pair) for pair in pairs]
        shared.say(json.dumps(facts if len(facts) > 1 else facts[0], indent=2))
    else:
        shared.say("\n\n".join("\n".join(showing.variant_lines(*pair)) for pair in pairs))
