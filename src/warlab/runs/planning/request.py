"""What a comparison is asked to play. Each such option is declared here, and nowhere else.

One that changes the games or their tallies also needs a field of the same name in `Settings`, which
is what a run saves and its workers get.
"""

# ruff: noqa: RUF009 (`parameter` makes a field, not a shared default)

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs
from attrs.converters import optional

from warlab.errors import InputError, suggest
from warlab.game.cards import card_label, is_numbered
from warlab.game.hands import Hand, TypedHands, read_hands
from warlab.game.measures import LENGTH
from warlab.limits import DEFAULT_GAMES, DEFAULT_MAX_ROUNDS, MAX_GAMES, MAX_ROUNDS, MAX_SEED
from warlab.plumbing.files import PathLike
from warlab.plumbing.options import WRITES_A_FILE, each_of, parameter, switch
from warlab.runs.settings import Precision, Settings, checked, checked_seed

if TYPE_CHECKING:
    from warlab.catalogue.resolve import Resolver
    from warlab.runs.record import Run

ENGINES = ("auto", "fast", "reference")


def plugin_paths(plugins: object) -> list[str]:
    """Read the `plugins` option, which may be None, one path or several, as a list of text."""
    # Not at the top, since `warlab --help` needs this module and not the catalogue.
    from warlab.catalogue import names

    return [str(path) for path in names.plugin_paths(() if plugins is None else plugins)]


def _whole(flag: str, lowest: int, highest: int) -> Any:
    return optional(lambda value: checked(flag, value, lowest, highest))


def _hands(typed: Sequence[Hand] | None) -> TypedHands | None:
    return read_hands(typed) if typed else None


def _engine(name: str) -> str:
    if name not in ENGINES:
        raise InputError(f"There is no engine called {name!r}. {suggest(str(name), ENGINES)}")
    return name


@attrs.frozen(kw_only=True)
class Request:
    """The variants and options of one comparison, as the caller gave them.

    Each `parameter` or `switch` is a flag of `warlab compare` and a keyword in Python. An option
    that was not given is None, so that a resumed run can keep its own. The fields after them are
    filled in by `comparison.make_request`, from how the run is to be shown.
    """

    variants: Sequence[object] = ()
    games: int | None = parameter(
        "N",
        f"Games of each variant.  [default: {DEFAULT_GAMES:,}]",
        read=_whole("--games", 1, MAX_GAMES),
    )
    seed: int | None = parameter(
        "N", "Repeat a run.  [default: chosen and shown]", read=_whole("--seed", 0, MAX_SEED)
    )
    precision: Precision | None = parameter(
        "X",
        "Play until each mean of the --measure is known to X (0.5), or per cent of itself (0.1%). "
        "--games caps it.",
        read=optional(Precision.parse),
    )
    all_deals: bool = switch("Play every distinct deal once, for exact figures.")
    max_rounds: int | None = parameter(
        "N",
        f"Stop a game here, and count it as a cutoff.  [default: {DEFAULT_MAX_ROUNDS:,}]",
        read=_whole("--max-rounds", 1, MAX_ROUNDS),
    )
    hands: TypedHands | None = parameter(
        "CARDS",
        "Start every game from these cards, top first. Give one for each seat.",
        read=_hands,
        flag="--hand",
        multiple=True,
    )
    any_order: bool = switch("Shuffle each --hand for every game: its order is not known.")
    with_: Sequence[object] = parameter(
        "VARIANT",
        "Add this to the end of every variant, and keep their names. May be repeated.",
        default=(),
        read=each_of,
        flag="--with",
        multiple=True,
    )
    plugins: Sequence[PathLike] = parameter(
        "PATH",
        "Load the rules in a .py file, or in a folder of them. May be repeated.",
        default=(),
        read=plugin_paths,
        never="loads code",
        flag="--plugin",
        multiple=True,
    )
    save: PathLike | None = parameter(
        "FILE", "Keep the run for `warlab report`, and as a checkpoint.", never=WRITES_A_FILE
    )
    resume: PathLike | None = parameter(
        "FILE", "Go on with a saved run, or extend it with --games.", never=WRITES_A_FILE
    )
    games_csv: PathLike | None = parameter(
        "FILE", "Write one row for each game and variant.", never=WRITES_A_FILE
    )
    csv_deals: bool = switch(
        "Give each row of --games-csv its first hands too.", never=WRITES_A_FILE
    )
    jobs: int | None = parameter(
        "N", "Cores to use.  [default: all]", read=_whole("--jobs", 1, 1024)
    )
    engine: str = parameter(
        "NAME", "auto, fast or reference. All play the same games.", "auto", _engine
    )
    client: Any = parameter(
        "ADDRESS",
        "Play on this Dask scheduler's workers.",
        never="names a cluster",
        flag="--cluster",
    )
    by: tuple[str, ...] = ()
    measure: str | None = None
    contrasted: tuple[str, ...] = ()
    """The measures whose effects a full sweep tallies."""
    tracks_course: bool = False
    keep_games: bool = False
    view: Mapping[str, Any] = attrs.Factory(dict)
    """The view options, as typed, for the run to keep."""
    check: Callable[["Run"], Sequence[str]] = lambda _run: ()
    """Before play, it refuses a view that the run could not show, and returns any warnings."""
    resolver: "Resolver | None" = None
    """The caller's own, in place of one that loads `plugins`."""
    other_outputs: Sequence[PathLike | None] = ()
    """Files that the caller will write, to be checked before play."""

    def __attrs_post_init__(self) -> None:
        if self.all_deals and self.precision:
            raise InputError(
                "--all-deals gives exact figures, so it takes no --precision. Drop one."
            )
        if self.csv_deals and not self.needs_games:
            raise InputError("--csv-deals adds to the file of --games-csv. Add --games-csv FILE.")

    def given_settings(self, measure: str = LENGTH.name) -> dict[str, Any]:
        """The fields of `Settings` that were given. A resumed run must agree with them.

        `--precision` is about `measure`, unless `--measure` was given.
        """
        given = {name: getattr(self, name, None) for name in attrs.fields_dict(Settings)}
        given["precision"] = self.precision and self.precision.about(self.measure or measure)
        given["hands"] = self.hands and _hand_labels(self.hands)
        # A saved run tracks all its games or none, and its report says which.
        del given["tracks_course"]
        # A seed of 0 is given, and a switch that is off is not.
        return {name: value for name, value in given.items() if value or type(value) is int}

    def settings(self) -> Settings:
        """The settings of a new run, with a default for whatever was not given."""
        if self.any_order and not self.hands:
            raise InputError(
                "--any-order shuffles the hands that you give. Add --hand for each seat."
            )
        if self.all_deals and self.hands and not self.any_order:
            raise InputError(
                "--hand gives one deal, so it cannot go with --all-deals. Drop one, or add "
                "--any-order to play every order of those hands."
            )
        values = self.given_settings()
        values.setdefault("games", None if self.all_deals or self.precision else DEFAULT_GAMES)
        values.setdefault("max_rounds", DEFAULT_MAX_ROUNDS)
        values["seed"] = None if self.all_deals else checked_seed(self.seed)
        return Settings(**values, tracks_course=self.tracks_course)

    @property
    def needs_games(self) -> bool:
        """Whether workers must send back each game, and not only tallies."""
        return self.keep_games or self.games_csv is not None

    @property
    def checkpoint(self) -> PathLike | None:
        """The file that the run is saved to as it goes."""
        return self.resume if self.save is None else self.save


def _hand_labels(hands: TypedHands) -> tuple[str, ...]:
    numbered = is_numbered([card for hand in hands.cards for card in hand])
    return tuple(" ".join(card_label(card, numbered) for card in hand) for hand in hands.cards)
