"""The options of `find`. Its flags, its help and its Python keywords are all made from these."""

# ruff: noqa: RUF009 (`parameter` makes a field, not a shared default)

from collections.abc import Sequence
from typing import Any

import attrs

from warlab.analysis.name_options import player_names, read_title
from warlab.analysis.view_options import View
from warlab.limits import DEFAULT_GAMES
from warlab.plumbing.files import PathLike
from warlab.plumbing.options import declared_by, each_of, parameter
from warlab.runs.planning.request import Request, plugin_paths

DEFAULT_MAX_RULES = 2
ENDLESS_ROUNDS = 20_000


def _typed(value: object) -> str:
    """Write a value as it is typed. A pair from Python becomes `LOW..HIGH`."""
    return "..".join("" if end is None else str(end) for end in each_of(value))


def _names(value: object) -> tuple[str, ...]:
    names = ",".join(map(str, each_of(value)))
    return (names,) if names else ()


def _as_in(holder: type, name: str, **more: Any) -> Any:
    """Declare an option with the same flag and help as one of `compare`'s."""
    return parameter(**declared_by(holder)[name], **more)


@attrs.frozen(kw_only=True)
class SearchOptions:
    """The options as they were given. None means that the default applies."""

    within: Any = parameter(
        "LIMIT",
        "Goal: games are over by a time (15m) or a round (200).",
        default=(),
        read=each_of,
        # Click would keep only the last of two, and say nothing.
        multiple=True,
    )
    share: Any = parameter("PERCENT", "How many games must be over --within it.  [default: 90%]")
    wins: Any = parameter(
        "PERCENT",
        "Goal: one seat's share of decided games. 60% allows 2 points either way. Or give a range "
        "(55..65%), or any.  [default: fair]",
        write=_typed,
    )
    seat: Any = parameter("N", "The seat that --wins is about.  [default: 1]")
    mean: Any = parameter(
        "LOW..HIGH", "Goal: the mean number of rounds, as in 50..100 or ..100.", write=_typed
    )
    seconds_per_round: Any = _as_in(View, "seconds_per_round", write=_typed)
    seconds_per_card: Any = _as_in(View, "seconds_per_card", write=_typed)
    from_: object = parameter(
        "VARIANT", "The game to start from.  [default: classic]", flag="--from"
    )
    max_rules: Any = parameter("N", f"The most rules to change.  [default: {DEFAULT_MAX_RULES}]")
    exclude: Sequence[object] = parameter(
        "RULE", "Do not try this rule. May be repeated.", default=(), read=_names, multiple=True
    )
    plugins: Sequence[PathLike] = _as_in(Request, "plugins", default=(), read=plugin_paths)
    games: Any = parameter(
        "N", f"Fresh games that confirm each answer.  [default: {DEFAULT_GAMES:,}]"
    )
    max_rounds: Any = parameter(
        "N",
        f"Take a game that lasts longer for endless.  [default: {ENDLESS_ROUNDS:,}, or more for a "
        "goal of long games]",
    )
    players: tuple[str, ...] = _as_in(View, "players", default=(), read=player_names)
    title: str | None = parameter("TEXT", "A heading for the answer.", read=read_title)
    seed: Any = _as_in(Request, "seed")
    jobs: Any = _as_in(Request, "jobs")
