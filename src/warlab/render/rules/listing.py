"""What `list` and `show` say: the catalogue, and one variant's rules."""

from collections.abc import Iterator
from typing import Any

from warlab.catalogue.names import is_built_in
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.rules import RuleType
from warlab.errors import WarlabError
from warlab.plumbing.words import wrapped

_NAME_WIDTH = 18


def option_facts(rule: RuleType) -> list[dict[str, Any]]:
    return [
        {
            "name": option.name,
            "takes": option.kind.expected,
            "default": option.default,
            "main": option.main,
            "help": option.help,
        }
        for option in rule.options.values()
    ]


def catalogue_facts(resolver: Resolver) -> dict[str, Any]:
    catalogue = resolver.catalogue
    facts: dict[str, Any] = {"rules": [], "variants": []}
    facts["problems"] = [*catalogue.problems, *catalogue.clashes()]
    for entry in catalogue.entries:
        package = None if is_built_in(entry.origin) or not entry.origin else entry.origin.package
        common = {"name": catalogue.name_of(entry), "plugin": package}
        if isinstance(entry, RuleType):
            about = {"description": entry.summary, "source": entry.source, "topic": entry.topic}
            facts["rules"].append({**common, **about, "options": option_facts(entry)})
            continue
        try:
            variant = resolver.read_file(entry.path)[0]
        except WarlabError as error:
            facts["problems"].append(f"The variant {entry.name} is broken. {error}")
        else:
            rules = [str(use) for use in variant.rules]
            facts["variants"].append({**common, "description": variant.description, "rules": rules})
    return facts


def labelled_line(name: str, text: str, width: int = _NAME_WIDTH) -> str:
    margin = " " * (width + 4)
    if len(name) > width:
        return f"  {name}\n{wrapped(text, margin)}".rstrip()
    return wrapped(text, f"  {name:{width}}  ", margin) or f"  {name}"


def catalogue_lines(facts: dict[str, Any]) -> Iterator[str]:
    for title, members in _sections(facts).items():
        yield title
        for each in members:
            origin = f" [from {each['plugin']}]" if each["plugin"] else ""
            yield labelled_line(each["name"], each["description"] + origin)
            if options := each.get("options"):
                yield labelled_line("", f"Options: {each['name']}{''.join(map(_usage, options))}")
        yield ""
    yield "Join them with +, as in jokers+face-down=1. End one with @1 to give it to seat 1 alone."
    yield "`warlab show NAME` explains any of them."


def _sections(facts: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """The rules of each topic, then those that have none, then the variants."""
    sections: dict[str, list[dict[str, Any]]] = {}
    for rule in sorted(facts["rules"], key=lambda rule: not rule["topic"]):
        title = f"Rules: {rule['topic']}" if rule["topic"] else "Other rules"
        sections.setdefault(title, []).append(rule)
    return {**sections, "Variants": facts["variants"]}


def _usage(option: dict[str, Any]) -> str:
    value = option["default"] or option["name"].upper()
    return f"={value}" if option["main"] else f":{option['name']}={value}"


def option_lines(rule: RuleType, indent: str) -> Iterator[str]:
    for option in option_facts(rule):
        default = f" Default: {option['default']}." if option["default"] else ""
        about = f"{option['help']}. " if option["help"] else ""
        yield wrapped(
            f"Option {option['name']}: {about}Takes {option['takes']}.{default}",
            indent,
            indent + "  ",
        )
