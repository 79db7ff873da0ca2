"""Quick searches, of a few rules."""

from support.built_in import RULES

BUILT_IN = [rule.name for rule in RULES]


def all_but(*rules):
    return ",".join(name for name in BUILT_IN if name not in rules)


def find(line, *rules):
    """A quick search of these built-in rules alone."""
    return f"find {line} --seed 1 --games 20k --exclude {all_but(*rules)}"


def names(document):
    return [variant["name"] for variant in document["variants"]]
