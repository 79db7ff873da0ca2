"""A kit for testing rules.

def test_a_two_beats_an_ace():
    result = play("two_beats_ace.py", "2", "A")
    assert result.winner == 1
"""

from collections.abc import Sequence

from warlab.catalogue.resolve import Resolver
from warlab.errors import WarlabError
from warlab.game.outcomes import GameResult
from warlab.plumbing.files import PathLike
from warlab.runs.single import Hand, SingleGame

__all__ = ["check", "play"]


def play(
    variant: object,
    *hands: Hand,
    rounds: int | None = None,
    seed: int = 0,
    plugins: Sequence[PathLike] = (),
) -> GameResult:
    """Play a hand-made deal: one hand for each seat, top card first.

    `rounds` stops the game early, as a cutoff, so that a test can look at `result.hands`.
    """
    single = SingleGame(Resolver(plugins).one(variant), hands, seed, None, rounds)
    return single.finish(single.start())


def check(variant: object, *, games: int = 100, plugins: Sequence[PathLike] = ()) -> None:
    """Raise AssertionError if `warlab check` would fail."""
    from warlab.authoring.checks import run_checks

    try:
        failures = [c for c in run_checks(variant, plugins, games, seed=1) if c.status == "FAILED"]
    except WarlabError as error:
        raise AssertionError(str(error)) from None
    if failures:
        raise AssertionError("\n".join(f"{each.name}: {each.detail}" for each in failures))
