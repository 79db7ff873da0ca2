"""warlab's built-in rules. They use only what any plugin can use."""

from warlab import hookimpl

from . import collection, deck, ending, fortune, laying, resolution, running_out


@hookimpl
def warlab_rules() -> list[type]:
    topics = (running_out, collection, deck, laying, resolution, fortune, ending)
    return [rule for topic in topics for rule in topic.RULES]
