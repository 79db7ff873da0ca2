"""The functions that Python programs call.

A variant is what the command line takes, as a string or a path. It may also be a rule object
(an instance, class or module with hooks, or a hook function), or a list of these to combine.
"""

import os
import warnings
from collections.abc import Sequence
from typing import Any, Literal

from warlab.analysis.options import View, each_of, parse_ranks
from warlab.catalogue.resolve import Resolver
from warlab.comparison import Comparison, Interrupted
from warlab.errors import InputError, RuleWarning
from warlab.game.outcomes import GameResult
from warlab.plumbing.files import PathLike
from warlab.rulebook.advice import idle_rules
from warlab.runs import saved
from warlab.runs.single import Hand, SingleGame


def compare(
    *variants: object,
    games: int | float | str | None = None,
    seed: int | None = None,
    max_rounds: int | None = None,
    precision: float | str | None = None,
    all_deals: bool = False,
    by: int | str | Sequence[int | str] | None = None,
    plugins: PathLike | Sequence[PathLike] = (),
    jobs: int | None = None,
    engine: Literal["auto", "fast", "reference"] = "auto",
    client: Any = None,
    save: PathLike | None = None,
    resume: PathLike | None = None,
    games_csv: PathLike | None = None,
) -> Comparison:
    """Play the variants on the same deals. The first is the baseline.

    The options are those of `warlab compare`. `client` is a Dask client or a scheduler's address.
    """
    from warlab.runs.execution import execute
    from warlab.runs.request import Request

    ranks = parse_ranks(by)
    request = Request(
        variants=variants,
        plugins=_paths(plugins),
        games=games,
        seed=seed,
        max_rounds=max_rounds,
        precision=precision,
        all_deals=all_deals,
        by=ranks,
        jobs=jobs,
        engine=engine,
        client=client,
        save=save,
        resume=resume,
        games_csv=games_csv,
    )
    finished = execute(request, lambda text: warnings.warn(text, RuleWarning, stacklevel=4))
    if finished.error:
        # Raising would throw away the games, which the caller can still save elsewhere.
        warnings.warn(str(finished.error), RuntimeWarning, stacklevel=2)
    result = Comparison(finished.run, View(by=ranks))
    if result.partial:
        raise Interrupted(result)
    return result


def play(
    variant: object,
    *,
    hands: Sequence[Hand] | None = None,
    seed: int | None = None,
    game: int | None = None,
    max_rounds: int | None = None,
    plugins: PathLike | Sequence[PathLike] = (),
) -> GameResult:
    """Play one game: from typed `hands`, top card first, or game number `game` of a seed."""
    single = SingleGame(Resolver(_paths(plugins)).one(variant), hands, seed, game, max_rounds)
    for text in idle_rules(single.book):
        warnings.warn(text, RuleWarning, stacklevel=2)
    return single.finish(single.start())


def load(path: PathLike) -> Comparison:
    """Open a saved run. No game is played and no code is loaded."""
    return Comparison(saved.load(path), View())


def _paths(plugins: object) -> list[PathLike]:
    for path in (paths := each_of(plugins)):
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"plugins takes paths. Pass {path!r} itself as a variant instead.")
    return [str(path) for path in paths]
