"""Playing one game with a recorder: as a stream of records, or whole for the lab's page."""

from collections.abc import Callable

import attrs

from warlab.engines.reference.events import Watcher, combine_watchers
from warlab.game.outcomes import GameSummary
from warlab.render.game.narration import ending
from warlab.render.game.recording import GameRecorder
from warlab.render.game.records import LONGEST_WHOLE_GAME, Excerpt, GameRecord
from warlab.render.prose.players import Players
from warlab.render.rules.wording import rules_in_words
from warlab.runs.single import History, SingleGame


@attrs.frozen
class PlayedGame:
    """A whole game, worded for the lab's page."""

    title: str
    players: tuple[str, ...]
    rules: dict[str, str]
    """Each rule's sentence, by the label that a `Note` names."""
    records: list[GameRecord]
    ending: str
    result: GameSummary
    history: tuple[tuple[int, ...], ...]
    war_rounds: tuple[int, ...]


def record_game(
    single: SingleGame,
    players: Players,
    emit: Callable[[GameRecord], None],
    longest: int | None,
    *watchers: Watcher,
    for_page: bool = False,
) -> GameSummary:
    """Play a game, and give `emit` its records in order, up to any round in which a rule fails."""
    excerpt = Excerpt(emit, longest)
    recorder = GameRecorder(single.book, players, excerpt.add, for_page)
    try:
        return single.play(combine_watchers([recorder.watch, *watchers]), recorder.listen)
    finally:
        recorder.finish()
        excerpt.finish()


def played_game(
    single: SingleGame, players: Players, longest: int | None = LONGEST_WHOLE_GAME
) -> PlayedGame:
    """Play a game, and collect all that the lab needs to show it."""
    records: list[GameRecord] = []
    result = record_game(
        single, players, records.append, longest, history := History(), for_page=True
    )
    # The measure counts every tie, but a watcher has seen only the wars that were fought.
    as_watched, book = attrs.evolve(result, wars=len(history.war_rounds)), single.book
    return PlayedGame(
        title=single.title,
        players=tuple(players.opening(seat) for seat in range(1, len(result.holdings) + 1)),
        rules=rules_in_words(book, players),
        records=records,
        ending=ending(as_watched, players, for_page=True),
        result=result,
        history=tuple(history.held),
        war_rounds=tuple(history.war_rounds),
    )
