"""What a comparison is asked to do. Each option is declared here, and nowhere else."""

# ruff: noqa: RUF009 (`option` makes a field, not a shared default)

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from warlab.errors import InputError
from warlab.limits import DEFAULT_GAMES, DEFAULT_MAX_ROUNDS
from warlab.plumbing.files import PathLike
from warlab.plumbing.options import WRITES_A_FILE, each_of, option, switch

if TYPE_CHECKING:
    from warlab.catalogue.resolve import Resolver
    from warlab.runs.record import Run


def plugin_paths(plugins: object) -> list[str]:
    paths = each_of(() if plugins is None else plugins)
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"plugins takes paths. Pass {path!r} itself as a variant instead.")
    return [str(path) for path in paths]


@attrs.frozen(kw_only=True)
class Request:
    variants: Sequence[object]
    games: Any = option("N", f"Games of each variant.  [default: {DEFAULT_GAMES:,}]")
    seed: Any = option("N", "Repeat a run.  [default: chosen and shown]")
    precision: Any = option(
        "X",
        "Play until each mean of the --measure is known to X (0.5), or per cent of itself (0.1%). "
        "--games caps it.",
    )
    all_deals: bool = switch("Play every distinct deal once, for exact figures.")
    max_rounds: Any = option(
        "N", f"Stop a game here, and count it as a cutoff.  [default: {DEFAULT_MAX_ROUNDS:,}]"
    )
    hands: Any = option(
        "CARDS",
        "Start every game from these cards, top first. Give one for each seat.",
        flag="--hand",
        multiple=True,
    )
    with_: Sequence[object] = option(
        "VARIANT",
        "Add this to the end of every variant, and keep their names. May be repeated.",
        default=(),
        read=each_of,
        flag="--with",
        multiple=True,
    )
    plugins: Sequence[PathLike] = option(
        "PATH",
        "Load the rules in a .py file, or in a folder of them. May be repeated.",
        default=(),
        read=plugin_paths,
        never="loads code",
        flag="--plugin",
        multiple=True,
    )
    save: PathLike | None = option(
        "FILE", "Keep the run for `warlab report`, and as a checkpoint.", never=WRITES_A_FILE
    )
    resume: PathLike | None = option(
        "FILE", "Go on with a saved run, or extend it with --games.", never=WRITES_A_FILE
    )
    games_csv: PathLike | None = option(
        "FILE", "Write one row for each game and variant.", never=WRITES_A_FILE
    )
    csv_deals: bool = switch(
        "Give each row of --games-csv its first hands too.", never=WRITES_A_FILE
    )
    jobs: Any = option("N", "Cores to use.  [default: all]")
    engine: str = option("NAME", "auto, fast or reference. All play the same games.", "auto")
    client: Any = option(
        "ADDRESS",
        "Play on this Dask scheduler's workers.",
        never="names a cluster",
        flag="--cluster",
    )
    by: tuple[str, ...] = ()
    measure: str | None = None
    view: Mapping[str, Any] = attrs.Factory(dict)
    """The view options that an experiment file sets."""
    check: Callable[["Run"], Sequence[str]] = lambda _run: ()
    """Before play, it refuses a view that the run could not show, and returns any warnings."""
    resolver: "Resolver | None" = None
    """The caller's own, in place of one that loads `plugins`."""
    other_outputs: Sequence[PathLike | None] = ()
    """Files that the caller will write, to be checked before play."""

    def __attrs_post_init__(self) -> None:
        if self.csv_deals and self.games_csv is None:
            raise InputError("--csv-deals adds to the file of --games-csv. Add --games-csv FILE.")

    @property
    def checkpoint(self) -> PathLike | None:
        return self.resume if self.save is None else self.save
