"""The conditions that a rule can be given, such as `if-behind`, each with its words and its test.

To add one, put a `Condition` in `_IN_ORDER`. That list has only the `if-` conditions, and each
one's `unless-` form is derived from it. `rulebook/dispatch/conditions.py` applies them to a rule's
hooks, and `wording` works them into its sentence.
"""

import enum
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, Protocol

import attrs

from warlab.catalogue.rule_options import CARD_SET, ValueKind
from warlab.errors import InputError, listed
from warlab.game.cards import Card, Suit
from warlab.game.hook import Hook, Stage
from warlab.game.view import Game
from warlab.plumbing.words import NO, YES, counted, normal, whole_number

BARE = "yes"
"""The value of a condition that is named alone, as in `:if-behind`."""


class About(enum.Enum):
    """What a condition looks at, which settles where it can be tested."""

    CARD = "the seat's card"
    PAIR = "the seat's card and another seat's"
    SEAT = "the seat"
    TABLE = "the whole table"


ABOUT_CARDS = (About.CARD, About.PAIR)


class Context(Protocol):
    """What a condition's test may read. Each thing is looked up only if it is read."""

    @property
    def game(self) -> Game: ...
    @property
    def seat(self) -> int: ...
    @property
    def card(self) -> Card: ...
    @property
    def other(self) -> Card: ...
    @property
    def depth(self) -> int: ...
    @property
    def streak(self) -> int: ...

    def draws_under(self, chance: float) -> bool: ...


@attrs.frozen(kw_only=True, eq=False)
class Condition:
    """One `if-` or `unless-` condition: how its value is read, said and tested."""

    name: str
    about: About
    kind: ValueKind
    label: str
    """The words that come before its value in the lab's form."""
    help: str
    example: str
    """A valid value, for help and errors."""
    words: Callable[[Any], str]
    """What the seat does, as in `is behind`. For the whole table it is when, as in `in a war`."""
    words_after_round: Callable[[Any], str] | None = None
    """The `words` for a rule that acts as a round ends, if they differ."""
    test: Callable[[Any, Context], bool]
    """Tests the `if-` form on a parsed value, even where the condition is `negated`."""
    write: Callable[[Any], str] = str
    reads_values: bool = False
    """Whether its test reads `card.value`, which other rules can change."""

    @property
    def negated(self) -> bool:
        """Whether it is an `unless-`, which holds where its `if-` can be tested and is false."""
        return self.name.startswith("unless-")

    @property
    def subject(self) -> str:
        """Its name without `if-` or `unless-`."""
        return self.name.partition("-")[2]

    @property
    def can_be_bare(self) -> bool:
        """Whether it may be named with no value, as in `:if-behind`."""
        return BARE in self.kind.choices

    def read(self, text: str) -> Any:
        """Parse the condition's value, or raise an error that shows a valid one."""
        try:
            return self.kind.read(text.strip())
        except (InputError, ValueError, KeyError):
            given = " needs a value:" if text in ("", BARE) else f" cannot be {text!r}. It takes"
            raise InputError(
                f"{self.name}{given} {self.kind.expected}, as in {self.name}={self.example}."
            ) from None

    def tidy(self, text: str) -> str:
        """Return the standard spelling of a value."""
        return self.write(self.read(text))

    def say(self, text: str, after_round: bool = False) -> str:
        """Put the `if-` form of the condition, with this value, into words."""
        words = self.words_after_round if after_round else None
        return (words or self.words)(self.read(text))


# Kinds of value

_FLAGS = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)


def _at_least(least: int, text: str) -> int:
    if (number := whole_number(text)) < least:
        raise ValueError(text)
    return number


def _count(least: int) -> ValueKind:
    return ValueKind(f"a whole number, {least} or more", lambda text: _at_least(least, text))


def _several(expected: str, read: Callable[[str], int]) -> ValueKind:
    return ValueKind(
        f"{expected}, or several joined with /",
        lambda text: tuple(sorted({*map(read, text.split("/"))})),
        is_list=True,
    )


def _read_number(text: str) -> float:
    """Read a whole number or a decimal, since a score may be a fraction."""
    return float(text) if re.fullmatch(r"-?\d{0,9}\.\d{1,4}", text) else whole_number(text)


def _read_step(text: str) -> int:
    return int(_FLAGS[normal(text)]) if normal(text) in _FLAGS else _at_least(0, text)


def _read_chance(text: str) -> Decimal:
    if not (found := re.fullmatch(r"(\d{1,3}(?:\.\d{0,20})?|\.\d{1,20})(e-\d\d?)?\s*(%?)", text)):
        raise ValueError(text)
    if (chance := Decimal(found[1] + (found[2] or "")) / (100 if found[3] else 1)) > 1:
        raise ValueError(text)
    return chance


def _percent(chance: Decimal) -> str:
    return f"{(chance * 100).normalize():f}%"


def _flag(value: bool) -> str:
    return BARE if value else "no"


def _joined(numbers: tuple[int, ...]) -> str:
    return "/".join(map(str, numbers))


_FLAG = ValueKind("yes or no", lambda text: _FLAGS[normal(text)], choices=("yes", "no"))
_SHARED = {"suit": "suit", "colour": "colour", "color": "colour"}

# Words and tests


def _margin_words(margins: tuple[int, ...]) -> str:
    if margins == (0,):
        return "plays a card of the same value as another seat's"
    return f"plays a card that is {listed(margins, 'or')} away from another seat's"


def _step_words(step: int) -> str:
    return {0: "outside a war", 1: "in a war"}.get(step, f"from step {step:,} of a war")


def _every_words(rounds: int) -> str:
    if rounds == 1:
        return "in every round"
    return f"in rounds {rounds:,}, {2 * rounds:,}, {3 * rounds:,} and so on"


def _margin(context: Context) -> float:
    return abs(context.card.value - context.other.value)


def _sum(context: Context) -> float:
    return context.card.value + context.other.value


def _bounds(
    subject: str,
    label: str,
    words: str,
    example: str,
    measure: Callable[[Context], float],
) -> list[Condition]:
    """Make the `-over` and `-under` conditions on a number that two cards' values give."""

    def bound(side: str, than: str, compare: Callable[[float, float], bool]) -> Condition:
        return Condition(
            name=f"if-{subject}-{side}",
            about=About.PAIR,
            kind=ValueKind("a number", _read_number),
            label=label.format(than),
            help=f"the values of {label.format(than)} this",
            example=example,
            words=lambda limit: words.format(f"{than} {limit:,}"),
            test=lambda limit, context: compare(measure(context), limit),
            reads_values=True,
        )

    return [bound("over", "more than", operator.gt), bound("under", "less than", operator.lt)]


def _have_same(what: str, context: Context) -> bool:
    """Whether the two cards have the same suit, or the same colour."""
    suit, other = context.card.suit, context.other.suit
    if suit is None or other is None:
        return False
    red = Suit.HEARTS, Suit.DIAMONDS
    return suit == other if what == "suit" else (suit in red) == (other in red)


def _owns_at_least(game: Game, seat: int, cards: int) -> bool:
    return game.holds_at_least(seat, cards - game.size(seat, "score"))


def _another_leads_by(cards: int, context: Context) -> bool:
    """Whether some other seat has at least this many cards more than the seat."""
    game, needed = context.game, context.game.owns(context.seat) + cards
    return any(_owns_at_least(game, seat, needed) for seat in game.seats if seat != context.seat)


# They are tested in this order, until one fails. The later ones read what repeats least in a game.
# Testing a round's number or chance first would be many times slower, and would hide cycles.
_IN_ORDER = (
    Condition(
        name="if-card",
        about=About.CARD,
        kind=CARD_SET,
        label="the seat's card is",
        help="the seat's card is one of these",
        example="J/Q",
        words=lambda cards: f"plays {cards.singular}",
        test=lambda cards, context: context.card in cards,
    ),
    Condition(
        name="if-against",
        about=About.PAIR,
        kind=CARD_SET,
        label="the other card is",
        help="the card that it battles is one of these",
        example="faces",
        words=lambda cards: f"plays against {cards.singular}",
        test=lambda cards, context: context.other in cards,
    ),
    Condition(
        name="if-margin",
        about=About.PAIR,
        kind=_several("a whole number, 0 or more", lambda text: _at_least(0, text)),
        label="the two cards differ by",
        help="the values of the two cards differ by exactly this",
        example="1",
        words=_margin_words,
        test=lambda margins, context: _margin(context) in margins,
        write=_joined,
        reads_values=True,
    ),
    *_bounds(
        "margin",
        "the two cards differ by {}",
        "plays a card that is {} away from another seat's",
        "5",
        _margin,
    ),
    Condition(
        name="if-sum",
        about=About.PAIR,
        kind=_several("a whole number", whole_number),
        label="the two cards add up to",
        help="the values of the two cards add up to this",
        example="7/11",
        words=lambda sums: f"plays a card that makes {listed(sums, 'or')} with another seat's",
        test=lambda sums, context: _sum(context) in sums,
        write=_joined,
        reads_values=True,
    ),
    *_bounds(
        "sum",
        "the two cards add up to {}",
        "plays a card that makes {} with another seat's",
        "20",
        _sum,
    ),
    Condition(
        name="if-same",
        about=About.PAIR,
        kind=ValueKind(
            "suit or colour", lambda text: _SHARED[normal(text)], choices=("suit", "colour")
        ),
        label="the two cards have the same",
        help="the two cards share their suit, or their colour",
        example="suit",
        words=lambda what: f"plays the same {what} as another seat",
        test=_have_same,
    ),
    Condition(
        name="if-war",
        about=About.TABLE,
        kind=ValueKind("yes, no or the number of a step", _read_step, choices=("yes", "no")),
        label="there is a war",
        help="there is a war. =no turns it round, and =2 means from its second step on",
        example="yes",
        words=_step_words,
        test=lambda step, context: context.depth >= step if step else context.depth == 0,
        write=lambda step: str(step) if step > 1 else _flag(step),
    ),
    Condition(
        name="if-streak",
        about=About.SEAT,
        kind=_count(1),
        label="the seat's pots in a row have reached",
        help="the seat took at least this many pots in a row",
        example="3",
        words=lambda pots: f"took the last {'pot' if pots == 1 else counted(pots, 'pot')}",
        words_after_round=lambda pots: (
            "takes a pot" if pots == 1 else f"makes it {pots:,} or more pots in a row"
        ),
        test=lambda pots, context: context.streak >= pots,
    ),
    Condition(
        name="if-holds-over",
        about=About.SEAT,
        kind=_count(0),
        label="the seat holds more cards than",
        help="the seat holds more cards than this",
        example="40",
        words=lambda cards: f"holds more than {counted(cards, 'card')}",
        test=lambda cards, context: _owns_at_least(context.game, context.seat, cards + 1),
    ),
    Condition(
        name="if-holds-under",
        about=About.SEAT,
        kind=_count(0),
        label="the seat holds fewer cards than",
        help="the seat holds fewer cards than this",
        example="10",
        words=lambda cards: f"holds fewer than {counted(cards, 'card')}",
        test=lambda cards, context: not _owns_at_least(context.game, context.seat, cards),
    ),
    Condition(
        name="if-ahead",
        about=About.SEAT,
        kind=_FLAG,
        label="the seat is ahead",
        help="the seat holds more cards than each other seat",
        example="yes",
        words=lambda wanted: "is ahead" if wanted else "is not ahead",
        test=lambda wanted, context: _another_leads_by(0, context) != wanted,
        write=_flag,
    ),
    Condition(
        name="if-behind",
        about=About.SEAT,
        kind=_FLAG,
        label="the seat is behind",
        help="the seat holds fewer cards than some other seat",
        example="yes",
        words=lambda wanted: "is behind" if wanted else "is not behind",
        test=lambda wanted, context: _another_leads_by(1, context) == wanted,
        write=_flag,
    ),
    Condition(
        name="if-round-over",
        about=About.TABLE,
        kind=_count(0),
        label="it is after round",
        help="the round's number is above this",
        example="100",
        words=lambda rounds: f"after round {rounds:,}",
        test=lambda rounds, context: context.game.rounds_at_least(rounds + 1),
    ),
    Condition(
        name="if-round-under",
        about=About.TABLE,
        kind=_count(0),
        label="it is before round",
        help="the round's number is below this",
        example="20",
        words=lambda rounds: f"before round {rounds:,}",
        test=lambda rounds, context: not context.game.rounds_at_least(rounds),
    ),
    Condition(
        name="if-round-every",
        about=About.TABLE,
        kind=_count(1),
        label="the round is a multiple of",
        help="the round's number is a multiple of this",
        example="10",
        words=_every_words,
        test=lambda rounds, context: context.game.rounds_divisible_by(rounds),
    ),
    Condition(
        name="if-chance",
        about=About.TABLE,
        kind=ValueKind("a percentage, or a number from 0 to 1", _read_chance),
        label="luck allows, with a chance of",
        help="a draw with this chance says so",
        example="30%",
        words=lambda chance: f"{_percent(chance)} of the time",
        test=lambda chance, context: context.draws_under(float(chance)),
        write=_percent,
    ),
)
CONDITIONS = {
    name: attrs.evolve(condition, name=name)
    for condition in _IN_ORDER
    for name in (condition.name, f"unless-{condition.subject}")
}

Conditions = Mapping[str, str]
"""A rule's conditions with their text, in the order of `CONDITIONS`."""


def looks_like_a_condition(name: str) -> bool:
    return normal(name).startswith(("if-", "unless-"))


def takes_conditions(hook: Hook) -> bool:
    """Whether a rule that answers this hook may have conditions.

    The deck is made, and where pots go is settled, before a round is played. And one rule must
    order a whole pot.
    """
    before_play = hook.stage in (Stage.SEATING, Stage.DECK)
    return not before_play and hook.name not in ("warlab_winnings", "warlab_pickup_key")


def can_be_tested(condition: Condition, text: str, hook: Hook) -> bool:
    """Whether a condition, with this value, means anything in a hook.

    As a round starts, no card is up and no war is on. `if-war=no` asks for just that, and holds.
    """
    needs_a_war = condition.subject == "war" and bool(condition.read(text)) != condition.negated
    return not (hook.stage is Stage.ROUND and (needs_a_war or condition.about in ABOUT_CARDS))


def goes_by_any_seat(hook: Hook, seat: int | None) -> bool:
    """Whether a rule acts for every seat if its conditions hold for any one of them.

    That is so for a hook about the whole table, and for a strength or a score, since the cards of
    a battle must be ranked in the same way.
    """
    measures = hook.name in ("warlab_strength", "warlab_score")
    return hook.own_seat is None or (measures and seat is None)
