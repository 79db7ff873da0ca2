"""`warlab new`: writes a rule file, a variant file or a plugin package to start from."""

from pathlib import Path

import click

from warlab.cli import shared
from warlab.errors import InputError


@click.command("new", short_help="Start a rule, a variant file or a plugin package.")
@click.argument("name")
@click.option("--yaml", is_flag=True, help="Write a variant file.")
@click.option("--package", is_flag=True, help="Write an installable package, with a test.")
def command(name: str, yaml: bool, package: bool) -> None:
    """Write a working, commented rule file: my_rule.py for my-rule. Nothing is overwritten."""
    from warlab.authoring import scaffold
    from warlab.catalogue.names import YAML_SUFFIXES

    if yaml and package:
        raise InputError("--yaml and --package write different things. Pick one.")
    if package:
        shared.say(scaffold.create_package(Path(name)))
    elif yaml or name.lower().endswith(YAML_SUFFIXES):
        shared.say(scaffold.create_variant(Path(name)))
    else:
        shared.say(scaffold.create_rule(Path(name)))
