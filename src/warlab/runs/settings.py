"""What a run is asked to do. These alone, with the rules, settle its figures."""

import math
import secrets
from collections.abc import Sequence
from typing import Any

import attrs

from warlab.errors import InputError
from warlab.game.cards import Card, card_label, is_numbered
from warlab.game.hands import Hand, read_hands
from warlab.game.measures import LENGTH, find_measure
from warlab.limits import DEFAULT_GAMES, DEFAULT_MAX_ROUNDS, MAX_GAMES, MAX_ROUNDS, MAX_SEED
from warlab.plumbing.words import whole_number


def checked(name: str, value: object, lowest: int, highest: int) -> int:
    """A whole number within bounds, from a number or from text such as 1e6."""
    try:
        number = whole_number(str(value))
    except InputError:
        raise InputError(f"{name} must be a whole number, such as 1000, not {value!r}.") from None
    if not lowest <= number <= highest:
        raise InputError(f"{name} must be from {lowest:,} to {highest:,}, not {number:,}.")
    return number


def checked_seed(seed: object) -> int:
    return secrets.randbelow(1_000_000) if seed is None else checked("--seed", seed, 0, MAX_SEED)


def checked_games(games: object) -> int | None:
    return None if games is None else checked("--games", games, 1, MAX_GAMES)


def checked_max_rounds(rounds: object) -> int:
    return DEFAULT_MAX_ROUNDS if rounds is None else checked("--max-rounds", rounds, 1, MAX_ROUNDS)


@attrs.frozen
class Precision:
    """How closely each mean must be known: in its measure's unit, or in per cent of itself."""

    amount: float
    relative: bool
    measure: str = LENGTH.name
    """As typed, if it is one that a rule is yet to count."""

    @classmethod
    def parse(cls, value: object, measure: str) -> "Precision":
        text = str(value).strip()
        try:
            amount = float(text.removesuffix("%"))
        except ValueError:
            amount = 0
        if not 1e-9 <= amount < math.inf:
            raise InputError(
                f"--precision must be above 0, in rounds (0.5) or of the mean (0.1%), not {text!r}."
            )
        found = find_measure(measure)
        # Of a share, 1% can only mean one point.
        relative = text.endswith("%") and not (found and found.is_share)
        return cls(amount, relative, found.name if found else measure)

    def half_width(self, mean: float) -> float:
        return abs(mean) * self.amount / 100 if self.relative else self.amount

    def __str__(self) -> str:
        return f"{self.amount:g}%" if self.relative else f"{self.amount:g}"


@attrs.frozen(kw_only=True)
class Settings:
    seed: int | None
    """None when every deal is played."""
    games: int | None
    """With a precision, or when every deal is played, this is a cap."""
    max_rounds: int
    precision: Precision | None = None
    all_deals: bool = False
    by: tuple[str, ...] = ()
    hands: tuple[str, ...] = ()
    """The position that every game starts from, if one was typed."""
    csv_deals: bool = False

    @property
    def cards(self) -> tuple[tuple[Card, ...], ...] | None:
        return read_hands(self.hands).cards if self.hands else None


def make_settings(**given: Any) -> Settings:
    """Settings from what was typed or passed. None stands for the default."""
    all_deals, precision = given.get("all_deals"), given.get("precision")
    if all_deals and precision is not None:
        raise InputError("--all-deals gives exact figures, so it takes no --precision. Drop one.")
    hands = _hand_labels(given.get("hands") or ())
    if all_deals and hands:
        raise InputError("--hand gives one deal, so it cannot go with --all-deals. Drop one.")
    measure = given.get("measure") or LENGTH.name
    seed = checked_seed(given.get("seed"))
    open_ended = all_deals or precision is not None
    return Settings(
        seed=None if all_deals else seed,
        games=checked_games(given.get("games")) or (None if open_ended else DEFAULT_GAMES),
        max_rounds=checked_max_rounds(given.get("max_rounds")),
        precision=None if precision is None else Precision.parse(precision, measure),
        all_deals=bool(all_deals),
        by=given.get("by", ()),
        hands=hands,
        csv_deals=bool(given.get("csv_deals")),
    )


def _hand_labels(typed: Sequence[Hand]) -> tuple[str, ...]:
    hands = read_hands(typed).cards
    numbered = is_numbered([card for hand in hands for card in hand])
    return tuple(" ".join(card_label(card, numbered) for card in hand) for hand in hands)
