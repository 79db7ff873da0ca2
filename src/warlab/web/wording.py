"""Words the library's notes, warnings and errors for the lab, whose reader has no command line.

A library message keeps its facts apart from its advice about flags (`plumbing/messages.py`). The
lab shows the facts, and adds advice that names the page's own fields.
"""

from collections.abc import Iterable

from warlab.errors import WarlabError
from warlab.plumbing.messages import reworded

_ADVICE = {
    "games": "To be surer, play more games, under “Games and seed”.",
    "max_rules": "Or allow more changes.",
}


def all_for_page(messages: Iterable[str]) -> list[str]:
    """Word each message, and leave out those that are only for users of the command line."""
    return reworded(messages, _ADVICE)


def for_page(message: str) -> str:
    """Word one message. The result is empty if the page should not show it."""
    return "".join(all_for_page([message]))


def error_for_page(error: WarlabError) -> str:
    """Word an error. One that has no words for the page is shown whole, so that it is not lost."""
    return for_page(error.args[0]) or str(error)
