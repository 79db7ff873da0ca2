"""warlab's built-in rules. They use only what any plugin can use."""

from warlab import hookimpl

from . import collection, deck, ending, resolution, running_out


@hookimpl
def warlab_rules() -> list[type]:
    return [*running_out.RULES, *collection.RULES, *deck.RULES, *resolution.RULES, *ending.RULES]
