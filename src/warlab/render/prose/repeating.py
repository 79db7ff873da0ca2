"""The part of a page headed "Repeat this run": the command and files that make the page again."""

import attrs
import yaml

from warlab.analysis.figures import Analysis
from warlab.plumbing.options import as_flags
from warlab.plumbing.words import shell_word
from warlab.runs.planning.repeating import run_flags
from warlab.runs.record import Run, SpeltOut

VARIANTS_FILE = "variants.yaml"
_MOST_IN_A_LINE = 6


@attrs.frozen
class Recipe:
    """A command that repeats a run, and the files that it needs."""

    command: str
    code_files: list[str]
    """The plugin files that the other machine needs too."""
    variants_file: str | None = None
    """The text of VARIANTS_FILE, if the command reads it."""
    one_line: str | None = None
    """A command that needs no such file, and so loses the variants' own names."""


def recipe(analysis: Analysis) -> Recipe | None:
    """Say how to repeat a run. None if a rule was a Python object, which no command can name."""
    run, spelt = analysis.run, analysis.run.spelt_out
    if run.arguments is None:
        return None
    flags = [*run_flags(run, analysis.measure), *as_flags(analysis.view)]
    code = list(dict.fromkeys(rule.file for v in run.variants for rule in v.rules if rule.file))

    def command(*words: str) -> str:
        return " ".join(["warlab compare", *words, *flags])

    if spelt is None:
        return Recipe(command(run.arguments), code)
    specs = [shell_word("+".join(terms) or "classic") for terms in spelt.rules]
    return Recipe(
        command(VARIANTS_FILE, *spelt.flags),
        code,
        _variants_file(run, spelt),
        command(*specs, *spelt.flags) if len(specs) <= _MOST_IN_A_LINE else None,
    )


def _variants_file(run: Run, spelt: SpeltOut) -> str:
    items = []
    for variant, terms in zip(run.variants, spelt.rules, strict=True):
        item = {"description": variant.description, "rules": terms, "sweep": variant.sweep}
        items.append({"name": variant.name} | {key: value for key, value in item.items() if value})
    return yaml.safe_dump(items, sort_keys=False, allow_unicode=True, width=1000)
