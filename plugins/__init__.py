"""warlab's built-in rules. They use only what any plugin can use."""

from warlab import hookimpl

from . import actions, collection, deck, ending, fortune, laying, resolution, running_out, values


@hookimpl
def warlab_rules() -> list[type]:
    topics = (running_out, collection, deck, laying, resolution, values, fortune, ending, actions)
    return [rule for topic in topics for rule in topic.RULES]
