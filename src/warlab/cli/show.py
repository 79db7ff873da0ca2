"""`warlab show`: a variant's rule sheet, as text, JSON, YAML or a page to print."""

import json
from pathlib import Path

import click

from warlab.analysis.view_options import View
from warlab.cli import shared
from warlab.cli.output import check_outputs, output_option, write_document
from warlab.errors import InputError
from warlab.plumbing.words import printable
from warlab.render.formats.choosing import choose_format

_SUFFIXES = {".txt": "text", ".json": "json", ".html": "html", ".htm": "html"}
_SUFFIXES |= {".yaml": "yaml", ".yml": "yaml"}


@click.command("show", short_help="Explain a variant's rules in plain English.")
@click.argument("words", metavar="VARIANT...", nargs=-1, required=True)
@shared.flags(View, "players")
@shared.plugin_option
@shared.format_option("text", "json", "yaml", "html")
@output_option
def command(
    words: tuple[str, ...],
    players: tuple[str, ...],
    plugins: tuple[str, ...],
    format: str | None,
    output: str | None,
) -> None:
    """Explain VARIANT in the order of play, then its rules' options and sources, and its engine.

    An .html file is one page to print. YAML reads back as the same variant.

    \b
    Examples:
      warlab show jokers+face-down=1
      warlab show bicycle --player Ada --player Bo --output rules.html
      warlab show peace+jokers --format yaml
    """
    from warlab.catalogue.resolve import Resolver
    from warlab.catalogue.yaml.writing import to_yaml
    from warlab.render.rules import showing
    from warlab.render.rules.sheet import rule_sheet, sheet_page
    from warlab.render.rules.wording import all_named, checked_players
    from warlab.rulebook.account.advice import warnings_before_play
    from warlab.rulebook.book import Rulebook

    format = _format(format, output)
    resolver = Resolver(plugins)
    variants = resolver.many(words)
    check_outputs([output], resolver.files_read())
    if format == "text" and (rule := showing.bare_rule(variants)):
        _write("\n".join(showing.rule_lines(rule, rule.name, rule.summary)), output)
        return
    books = [Rulebook(each.rules) for each in variants]
    names = checked_players(players, max(book.setup.seats for book in books))
    idle = [text for book in books for text in warnings_before_play(book)]
    for text in [*resolver.warnings(), *resolver.experiment_warnings(), *idle]:
        shared.warn(text)
    pairs = list(zip(variants, books, strict=True))
    if format == "html":
        sheets = [rule_sheet(v, book, all_named(names, book.setup.seats)) for v, book in pairs]
        write_document(sheet_page(*sheets), output)
    elif format == "yaml":
        texts = [to_yaml(each, resolver.catalogue) for each in variants]
        write_document("---\n".join(texts).rstrip(), output)
    elif format == "json":
        facts = [showing.variant_facts(*pair, names) for pair in pairs]
        write_document(json.dumps(facts if len(facts) > 1 else facts[0], indent=2), output)
    else:
        _write("\n\n".join("\n".join(showing.variant_lines(*p, names)) for p in pairs), output)


def _format(named: str | None, output: str | None) -> str:
    """The format that was asked for, or else the one that the output file's name implies."""
    format = named or ("text" if output is None else _SUFFIXES.get(Path(output).suffix.lower()))
    if format is None:
        raise InputError(
            f"The name {output} does not show a format. End it in .html, .txt, .json or .yaml, or "
            "add --format. For a PDF, print the .html page from a browser."
        )
    return choose_format(format, None) if format == "html" else format


def _write(text: str, output: str | None) -> None:
    if output is None:
        shared.say(text)
    else:
        write_document("\n".join(map(printable, text.split("\n"))), output)
