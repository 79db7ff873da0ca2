"""The lab's task for "Watch a game": play one deal, and send the page all of its rounds.

It runs in a worker process. `static/watch.js` then steps through the rounds with no more requests.
"""

import attrs

from warlab.render.game.played import played_game
from warlab.render.game.records import number
from warlab.runs.single import SingleGame
from warlab.web import limits, pages
from warlab.web.form import Form
from warlab.web.worker import PageCaller, Payload

_FOR_THE_SCRIPT = ("players", "rules", "ending", "history", "war_rounds")


def watch(form: Form, caller: PageCaller) -> Payload:
    """The markup of the table, and the game that the script shows on it."""
    question, variant = form.question, form.variant(form.question.game)
    seed, deal = question.setting("seed"), question.setting("deal")
    single = SingleGame(variant, None, seed, deal, limits.MAX_ROUNDS, warn=caller.warn)
    game = played_game(single, form.players(single.book.setup.seats))
    command = (
        f"warlab play {form.resolver.arguments(variant)} --seed {single.seed} "
        f"--game {single.number} --max-rounds {limits.MAX_ROUNDS}"
    )
    html = pages.filled("watch", game=game, command=command, warnings=caller.warnings)
    records = [attrs.asdict(each, value_serializer=_as_shown) for each in game.records]
    shown = {name: getattr(game, name) for name in _FOR_THE_SCRIPT}
    # The command has all that decides the game and no names, so the page keeps its place by it.
    return {"html": html, "game": {"key": command, "records": records, **shown}}


def _as_shown(_record: object, _field: object, value: object) -> object:
    return number(value) if isinstance(value, float) else value
