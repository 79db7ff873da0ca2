"""One game, as a Python program gets it."""

from typing import TYPE_CHECKING

import attrs

from warlab.game.outcomes import GameSummary
from warlab.plumbing.files import PathLike
from warlab.render.formats.choosing import check_plot
from warlab.render.game.deeds import ending
from warlab.render.prose.players import Players
from warlab.render.rules.wording import seated
from warlab.runs.single import History, SingleGame

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@attrs.frozen
class _Captions:
    """What a game's picture shows besides its history."""

    title: tuple[str, ...] = ()
    players: Players = attrs.Factory(Players)
    war_rounds: tuple[int, ...] = ()


@attrs.frozen(kw_only=True)
class GameResult(GameSummary):
    """One game. Seats are numbered from 1."""

    history: tuple[tuple[int, ...], ...] = attrs.field(default=(), eq=False, repr=False)
    """How many cards each seat has, score pile included: at the deal, and after each round."""
    _captions: _Captions = attrs.field(factory=_Captions, eq=False, repr=False)

    def plot(self, path: PathLike | None = None) -> "Figure | None":
        """Draw `history` to a .png, .svg or .pdf file. With no path, return the figure."""
        check_plot(path)
        from warlab.render.plots.canvas import kept_or_saved
        from warlab.render.plots.game_plot import game_figure

        captions, history = self._captions, self.history or (self.holdings,)
        figure = game_figure(history, captions.war_rounds, captions.title, captions.players)
        return kept_or_saved(figure, path)


def result_of(single: SingleGame, players: object = None) -> GameResult:
    """Play the game."""
    names, history = seated(players, single.book.setup.seats), History()
    summary = single.play(history)
    title = (single.title, ending(summary, names))
    return GameResult(
        **attrs.asdict(summary, recurse=False),
        history=tuple(history.held),
        captions=_Captions(title, names, tuple(history.war_rounds)),
    )
