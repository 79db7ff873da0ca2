"""warlab's built-in rules. They use only what any plugin can use.

This folder is installed as the package `warlab_plugins`, and found through the same entry point as
any other plugin. To add a rule, write its class in the module for its topic, and list it in that
module's `RULES`. Its docstring is what users read, in `warlab list` and in docs/rules.md.
"""

from warlab import hookimpl

from . import actions, collection, deck, ending, fortune, laying, resolution, running_out, values


@hookimpl
def warlab_rules() -> list[type]:
    topics = (running_out, collection, deck, laying, resolution, values, fortune, ending, actions)
    return [rule for topic in topics for rule in topic.RULES]
