"""Writes a variant, or an experiment, as a YAML file that reads back the same."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import attrs
import yaml

from warlab.catalogue.conditions import BARE
from warlab.catalogue.names import Catalogue
from warlab.catalogue.plugins import File
from warlab.catalogue.rules import RuleUse, spell
from warlab.catalogue.variant import Variant
from warlab.plumbing.words import printable, shell_word


def to_yaml(variant: Variant, catalogue: Catalogue) -> str:
    """Return the text of a variant file."""
    return _dump(_mapping(variant, catalogue), [variant])


def experiment_to_yaml(
    variants: Sequence[Variant], options: Mapping[str, object], catalogue: Catalogue
) -> str:
    """Return the text of an experiment file. Each option is as it would be typed."""
    plain = {key: _plain(text) if isinstance(text, str) else text for key, text in options.items()}
    return _dump({"variants": [_mapping(each, catalogue) for each in variants], **plain}, variants)


def _mapping(variant: Variant, catalogue: Catalogue) -> dict[str, Any]:
    document: dict[str, Any] = {"name": variant.name}
    if variant.description:
        document["description"] = variant.description
    document["rules"] = [_entry(use, catalogue) for use in variant.rules]
    if variant.published:
        document["published"] = attrs.asdict(variant.published)
    return document


def _dump(document: Mapping[str, Any], variants: Sequence[Variant]) -> str:
    """Return the document as text, after a comment for each plugin file that the variants need."""
    origins = dict.fromkeys(use.type.origin for variant in variants for use in variant.rules)
    needs = [
        f"# Needs --plugin {printable(shell_word(origin.path))}\n"
        for origin in origins
        if isinstance(origin, File)
    ]
    text = yaml.dump(document, Dumper=_Dumper, sort_keys=False, width=100, allow_unicode=True)
    return "".join(needs) + "\n".join(map(printable, text.split("\n")))


class _Dumper(yaml.SafeDumper):
    """Puts text that is not ASCII in double quotes.

    If the output's encoding lacks a letter, its escape is written, and only there does an escape
    read back as the letter.
    """

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, style if value.isascii() else '"')


def _entry(use: RuleUse, catalogue: Catalogue) -> object:
    """Return one item of `rules`, in the shortest form that has all its options."""
    name = spell(catalogue.name_of(use.type), (), use.seat)
    if not use.options:
        return name
    if use.main_value is not None and not use.conditions:
        return {name: _plain(use.main_value)}
    options = {option: _plain(value) for option, value in use.options.items()}
    flags = {name: text == BARE for name, text in use.conditions.items() if text in (BARE, "no")}
    return {name: options | flags}


def _plain(text: str) -> object:
    """Return a whole number or a truth value as such, so that it is written without quotes."""
    if re.fullmatch("0|-?[1-9][0-9]*", text):
        return int(text)
    return {"true": True, "false": False}.get(text, text)
