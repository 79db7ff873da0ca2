"""Helpers for testing a rule with pytest: `play` one hand-made deal, or run `warlab check`.

For example:

    def test_a_two_beats_an_ace():
        result = play("two_beats_ace.py", "2", "A")
        assert result.winner == 1
"""

from collections.abc import Sequence

from warlab.catalogue.names import plugin_paths
from warlab.catalogue.resolve import Resolver
from warlab.errors import WarlabError
from warlab.game.hands import Hand
from warlab.one_game import GameResult, result_of
from warlab.plumbing.files import PathLike
from warlab.runs.single import SingleGame

__all__ = ["check", "play"]


def play(
    variant: object,
    *hands: Hand,
    rounds: int | None = None,
    seed: int = 0,
    plugins: PathLike | Sequence[PathLike] = (),
) -> GameResult:
    """Play a hand-made deal: one hand for each seat, top card first.

    `rounds` stops the game early, as a cutoff, so that a test can look at `result.hands`.
    """
    single = SingleGame(Resolver(plugins).one(variant), hands, seed, None, rounds, made_up=True)
    return result_of(single)


def check(
    variant: object, *, games: int = 100, plugins: PathLike | Sequence[PathLike] = ()
) -> None:
    """Raise AssertionError if `warlab check` would fail."""
    from warlab.authoring.checks import run_checks

    try:
        checks = list(run_checks(variant, plugin_paths(plugins), games, seed=1))
    except WarlabError as error:
        raise AssertionError(str(error)) from None
    if failures := [each for each in checks if each.status == "FAILED"]:
        raise AssertionError("\n".join(f"{each.name}: {each.detail}" for each in failures))
