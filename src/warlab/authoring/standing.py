"""Where each hook's answers come from, which is what a rule's speed depends on."""

from collections.abc import Iterator

from warlab.engines.batch import Games
from warlab.game.hook import Hook, Stage
from warlab.render.prose.numbers import percent_of
from warlab.rulebook.book import Rulebook


def standing_of_hooks(book: Rulebook, fast: Games | None) -> Iterator[str]:
    """A line for each hook that a rule answers. `fast` is None if no kernel can play them."""
    for hook in dict.fromkeys(asker.hook for asker in book.askers):
        yield f"{hook.name} {_standing(book, hook, fast)}"


def _standing(book: Rulebook, hook: Hook, fast: Games | None) -> str:
    if hook.stage in (Stage.SEATING, Stage.DECK):
        return "is asked only before play"
    if not book.is_asked(hook):
        return "is never asked"
    is_exposed = fast is None and any(asker.hook is hook for asker in book.outside.exposed)
    if not (is_exposed or book.is_asked_in_play(hook)):
        return "is a table"
    if fast is None:
        return "is no table, and all of its questions go to Python"
    if hook.name not in fast.asked:
        return "is no table, and was not asked in these games"
    times, in_python = fast.asked[hook.name]
    share = percent_of(in_python, times) if in_python else "none"
    return f"is no table, and {share} of its questions went to Python"
