"""`warlab.play`: one game, or one game for each deal of a list, as a Python program gets it.

`runs/single.py` and `runs/deal_lists.py` do the playing. `warlab.testing` and `warlab play --deals`
use this module too, but the command's round-by-round transcript comes from `render/game`.
"""

import warnings
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, overload

import attrs

from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Variant
from warlab.errors import InputError, RuleWarning
from warlab.game.deal_lists import read_deals
from warlab.game.hands import Hand
from warlab.game.outcomes import GameSummary
from warlab.plumbing.caller import Caller, Terminal
from warlab.plumbing.files import PathLike
from warlab.render.formats.choosing import check_plot
from warlab.render.game.narration import ending
from warlab.render.prose.players import Players
from warlab.render.rules.wording import checked_players
from warlab.rulebook.account.advice import warnings_before_play
from warlab.runs.planning.request import plugin_paths
from warlab.runs.settings import checked_max_rounds, checked_seed
from warlab.runs.single import History, SingleGame, count_seats

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from warlab.render.game.deal_results import DealResults


@attrs.frozen
class _Captions:
    """What a game's picture shows besides its history."""

    title: tuple[str, ...] = ()
    players: Players = attrs.Factory(Players)
    war_rounds: tuple[int, ...] = ()


@attrs.frozen(kw_only=True)
class GameResult(GameSummary):
    """How one game ended, and each seat's count of cards round by round. Seats count from 1."""

    history: tuple[tuple[int, ...], ...] = attrs.field(default=(), eq=False, repr=False)
    """How many cards each seat has, score pile included: at the deal, and after each round."""
    _captions: _Captions = attrs.field(factory=_Captions, eq=False, repr=False)

    def plot(self, path: PathLike | None = None) -> "Figure | None":
        """Draw `history` to a .png, .svg or .pdf file. With no path, return the figure."""
        check_plot(path)
        from warlab.render.plots.canvas import save_or_return
        from warlab.render.plots.game_plot import game_figure

        captions, history = self._captions, self.history or (self.holdings,)
        figure = game_figure(history, captions.war_rounds, captions.title, captions.players)
        return save_or_return(figure, path)


def result_of(single: SingleGame, players: object = None) -> GameResult:
    """Play a game, and keep its history."""
    names, history = checked_players(players, single.book.setup.seats), History()
    summary = single.play(history)
    title = (single.title, ending(summary, names))
    return GameResult(
        **attrs.asdict(summary, recurse=False),
        history=tuple(history.held),
        captions=_Captions(title, names, tuple(history.war_rounds)),
    )


def results_of_deals(
    variant: Variant,
    deals: object,
    seed: object,
    max_rounds: object,
    players: object,
    caller: Caller,
) -> "DealResults":
    """Read a file or a list of deals, and play each of them once."""
    # One game must not wait for NumPy to load.
    from warlab.render.game.deal_results import DealResults
    from warlab.runs.deal_lists import DealPlayer

    player = DealPlayer(variant, checked_seed(seed), checked_max_rounds(max_rounds), caller)
    seats = count_seats(variant.rules)
    names, listed = checked_players(players, seats), read_deals(deals, seats)
    for text in listed.warnings:
        caller.warn(text)
    with caller.waiting():
        results = player.play(listed)
    return DealResults(
        variant.name, player.seed, player.max_rounds, results, names, player.saw_chance
    )


def refuse_beside_deals(**options: object) -> None:
    """Refuse the options that are about one game, if any was given along with a list of deals."""
    for name, value in options.items():
        if value not in (None, False, ()):
            flag = name.replace("_", "-")
            raise InputError(f"--{flag} is for one game, and --deals plays many. Keep one.")


@overload
def play(
    variant: object,
    *,
    hands: Sequence[Hand] | None = None,
    deck: Hand | None = None,
    any_order: bool = False,
    seed: int | None = None,
    game: int | None = None,
    max_rounds: int | None = None,
    plugins: PathLike | Sequence[PathLike] = (),
    players: Sequence[str] | None = None,
) -> GameResult: ...


@overload
def play(
    variant: object,
    *,
    deals: PathLike | Iterable[Sequence[Hand]],
    seed: int | None = None,
    max_rounds: int | None = None,
    plugins: PathLike | Sequence[PathLike] = (),
    players: Sequence[str] | None = None,
) -> "DealResults": ...


def play(
    variant: object,
    *,
    hands: Sequence[Hand] | None = None,
    deck: Hand | None = None,
    deals: PathLike | Iterable[Sequence[Hand]] | None = None,
    any_order: bool = False,
    seed: int | None = None,
    game: int | None = None,
    max_rounds: int | None = None,
    plugins: PathLike | Sequence[PathLike] = (),
    players: Sequence[str] | None = None,
) -> "GameResult | DealResults":
    """Play one game: from typed `hands`, top card first, or game number `game` of a seed.

    With `deals`, a file with a deal on each line or a list of deals, play each of them once.
    """
    resolver, notes = Resolver(plugin_paths(plugins)), list[str]()
    chosen = resolver.one(variant)
    if deals is not None:
        refuse_beside_deals(hand=hands, deck=deck, any_order=any_order, game=game)
        results = results_of_deals(chosen, deals, seed, max_rounds, players, Terminal(notes.append))
        for text in [*resolver.warnings(), *notes]:
            warnings.warn(text, RuleWarning, stacklevel=2)
        return results
    single = SingleGame(chosen, hands, seed, game, max_rounds, deck=deck, any_order=any_order)
    for text in [*resolver.warnings(), *warnings_before_play(single.book)]:
        warnings.warn(text, RuleWarning, stacklevel=2)
    return result_of(single, players)
