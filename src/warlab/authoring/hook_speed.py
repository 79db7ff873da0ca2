"""The "speed" lines of `warlab check`: whether a hook's answers come from a table or Python."""

from collections.abc import Iterator

from warlab.engines.batch import Games
from warlab.game.hook import Hook, Stage
from warlab.render.prose.numbers import percent_of
from warlab.rulebook.book import Rulebook


def speed_of_hooks(book: Rulebook, games: Games) -> Iterator[str]:
    """Give a line for each hook that a rule answers, going by some games of the fast engine."""
    for hook in dict.fromkeys(impl.hook for impl in book.impls):
        yield f"{hook.name} {_source_of_answers(book, hook, games)}"


def _source_of_answers(book: Rulebook, hook: Hook, games: Games) -> str:
    """Say where a hook's answers come from, in words that follow its name."""
    if hook.stage in (Stage.SEATING, Stage.DECK):
        return "is asked only before play"
    if not book.is_asked(hook):
        return "is never asked"
    if reason := book.outside.reason_for(hook.name):
        return f"is called every time, because {reason}"
    if not book.is_asked_in_play(hook):
        return "is a table"
    if hook.name not in games.asked:
        return "is no table, and was not asked in these games"
    times, in_python = games.asked[hook.name]
    share = percent_of(in_python, times) if in_python else "none"
    return f"is no table, and {share} of its questions went to Python"
