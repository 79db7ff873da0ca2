"""Writing a variant as a YAML file that reads back as the same variant."""

import re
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
    document: dict[str, Any] = {"name": variant.name}
    if variant.description:
        document["description"] = variant.description
    document["rules"] = [_entry(use, catalogue) for use in variant.rules]
    if variant.published:
        document["published"] = attrs.asdict(variant.published)
    origins = dict.fromkeys(use.type.origin for use in variant.rules)
    needs = [
        f"# Needs --plugin {printable(shell_word(origin.path))}\n"
        for origin in origins
        if isinstance(origin, File)
    ]
    text = yaml.dump(document, Dumper=_Dumper, sort_keys=False, width=100, allow_unicode=True)
    return "".join(needs) + "\n".join(map(printable, text.split("\n")))


class _Dumper(yaml.SafeDumper):
    """In double quotes, a letter that the output cannot show reads back from its escape."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, style if value.isascii() else '"')


def _entry(use: RuleUse, catalogue: Catalogue) -> object:
    name = spell(catalogue.name_of(use.type), (), use.seat)
    if not use.options:
        return name
    if use.main_value is not None and not use.conditions:
        return {name: _plain(use.main_value)}
    options = {option: _plain(value) for option, value in use.options.items()}
    flags = {name: text == BARE for name, text in use.conditions.items() if text in (BARE, "no")}
    return {name: options | flags}


def _plain(text: str) -> object:
    if re.fullmatch("0|-?[1-9][0-9]*", text):
        return int(text)
    return {"true": True, "false": False}.get(text, text)
