"""`warlab check`: runs the checks of `authoring.checks` on a variant, and prints each result."""

import click

from warlab.cli import shared
from warlab.errors import InputError
from warlab.plumbing.words import wrapped


@click.command("check", short_help="Test a rule or a variant.")
@click.argument("words", metavar="VARIANT", nargs=-1, required=True)
@click.option("--games", metavar="N", default="300", show_default=True, help="Games to test with.")
@click.option("--seed", metavar="N", default="1", show_default=True)
@shared.plugin_option
def command(words: tuple[str, ...], games: str, seed: str, plugins: tuple[str, ...]) -> int:
    """Test VARIANT: its hooks' signatures, answers and purity, that the engines agree, which
    hooks are slow, whether each rule changes any game at all, and whether a seat is favoured.

    Exits with 1 if a check fails.
    """
    from warlab.authoring.checks import run_checks
    from warlab.catalogue.resolve import Resolver

    if len(words) > 1:
        Resolver(plugins).refuse_misspelling(words, 1)
        raise InputError(
            f"check takes one variant, and {words[1]!r} is a word too many. Join rules with +."
        )
    failed = False
    for check in run_checks(words[0], plugins, games, seed):
        first, _, rest = check.detail.partition("\n")
        shared.say(wrapped(first, f"{check.status:8}{check.name:15}", " " * 23))
        if rest:
            shared.say(rest)
        failed |= check.status == "FAILED"
    return int(failed)
