"""A rule's options: finding them on its class, and parsing their values.

A variant keeps each value as text, so that it can be saved, shown and sent to a worker. The
option's type annotation decides how that text is read when the rule is instantiated.
"""

import dataclasses
import enum
import math
import re
import types
import typing
from collections.abc import Callable
from typing import Any

import attrs

from warlab.errors import BadRuleError, InputError, listed, nearest
from warlab.game import cards
from warlab.game.card_sets import GROUP_NAMES, CardSet
from warlab.plumbing.durations import Duration
from warlab.plumbing.words import NO, YES, normal, whole_number


@attrs.frozen
class ValueKind:
    """A type of option value, with its parser and the words that describe it in an error."""

    expected: str
    """What a valid value is, in words, as in "a whole number"."""
    read: Callable[[str], Any]
    names_cards: bool = False
    is_list: bool = False
    choices: tuple[str, ...] = ()
    shorthand: str | None = None
    """A pattern for loose spellings, such as 1k. In a union, the other types try those first."""

    def is_shorthand(self, text: str) -> bool:
        return bool(self.shorthand and re.search(self.shorthand, text, re.IGNORECASE))

    def names_face_card(self, text: str) -> bool:
        """Whether a tidied value has a jack, queen, king or ace, which a numbered deck lacks."""
        items = text.split("/") if self.names_cards else []
        return any(item == "faces" or (item[0] in "JQKA" and item != "JK") for item in items)


@attrs.frozen
class Option:
    """One option of a rule, which is a field of its attrs class."""

    name: str
    kind: ValueKind
    field: "attrs.Attribute[Any]"
    main: bool

    @property
    def help(self) -> str:
        return str(self.field.metadata.get("help", ""))

    @property
    def is_setting(self) -> bool:
        """Whether it only says how the rule acts, and not on which event."""
        return bool(self.field.metadata.get("setting"))

    @property
    def required(self) -> bool:
        return self.field.default is attrs.NOTHING

    @property
    def default(self) -> str | None:
        """The default as text, or None if there is none that can be written."""
        value = self.field.default
        return None if self.required or hasattr(value, "factory") else self.write(value)

    def read(self, text: str) -> Any:
        """Parse a value, or raise an error that says what is expected."""
        try:
            return self.kind.read(text.strip())
        except cards.RankTooHighError:
            raise
        except (InputError, ValueError, KeyError):
            close = nearest(normal(text.rpartition("/")[2]), self.kind.choices)[:1]
            hint = f" Did you mean {close[0]}?" if close and close[0] not in text else ""
            raise InputError(
                f"{self.name} must be {self.kind.expected}, not {text!r}.{hint}"
            ) from None

    def identity(self, text: str | None) -> object:
        """Return a key that is equal for all spellings of one value. None means the default."""
        text = self.default if text is None else self.write(self.read(text))
        return frozenset(text.split("/")) if text and self.kind.names_cards else text

    def write(self, value: object, numbered: bool = False) -> str:
        """Spell a value as a user types it. With `numbered`, the rank 11 is no jack."""
        if isinstance(value, tuple | list):
            return "/".join(self.write(item, numbered) for item in value)
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, cards.Card):
            return cards.card_label(value, numbered)
        if isinstance(value, int) and self.kind.names_cards:
            return cards.rank_label(value, numbered)
        if isinstance(value, enum.Enum):
            return normal(value.name)
        return "none" if value is None else str(value)

    def tidy(self, text: str) -> str:
        """Return the standard spelling of a value. A rank typed as 14 is not made an A."""
        if self.kind.is_list:
            self.read(text)
            return "/".join(self._tidy_item(item.strip()) for item in text.split("/"))
        return self._tidy_item(text.strip())

    def _tidy_item(self, text: str) -> str:
        value = self.read(text)
        tidied = self.write(value, numbered=any(map(str.isdigit, text)))
        # Where 5s means the fives, the 5 of spades must stay as it was typed.
        return tidied if self.read(tidied) == value else text


def options_of(cls: type) -> dict[str, Option]:
    """Return the options of a rule class by name, in the order declared."""
    if not attrs.has(cls):
        forgotten = any(type(value) is type(attrs.field()) for value in vars(cls).values())
        if forgotten or (dataclasses.is_dataclass(cls) and dataclasses.fields(cls)):
            raise BadRuleError(
                f"{cls.__name__} has options, so it needs @rule on the line above it "
                "(from warlab import rule), and no @dataclass."
            )
        return {}
    fields = [field for field in attrs.fields(cls) if field.init]
    try:
        hints = typing.get_type_hints(cls, include_extras=True)
    except NameError as error:
        raise InputError(f"The types of {cls.__name__}'s options are unknown: {error}.") from None
    options = [
        Option(
            normal(field.alias or field.name),
            _without(
                field.metadata.get("forbidden", ""),
                _kind(hints.get(field.name) or field.type or type(field.default), cls, field.name),
            ),
            field,
            main=len(fields) == 1 or bool(field.metadata.get("main")),
        )
        for field in fields
    ]
    return {option.name: option for option in options}


def check_values(rule: object, label: str) -> None:
    """Refuse a rule object whose option is text in place of a value, such as "K" for KING."""
    try:
        options = options_of(type(rule)) if attrs.has(type(rule)) else {}
    except InputError:
        # An object from Python may have fields of any type: nothing needs to read them.
        return
    for option in options.values():
        value = getattr(rule, option.field.name)
        items = value if isinstance(value, tuple | list) else [value]
        for text in (item for item in items if isinstance(item, str) and item):
            meant = option.read(text)
            if meant not in (text, (text,), [text]):
                raise BadRuleError(
                    f"{label}: {option.name} is the text {text!r}. In Python, write {meant!r}."
                )


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _one_of(values: dict[str, Any], expected: str | None = None) -> ValueKind:
    names = tuple(values)
    return ValueKind(
        expected or listed(names, "or"), lambda text: values[normal(text)], choices=names
    )


def _either(kinds: list[ValueKind]) -> ValueKind:
    """Make the kind of a union, whose members each try to read the text in turn."""

    def read(text: str) -> Any:
        for kind in sorted(kinds, key=lambda kind: kind.is_shorthand(text)):
            try:
                return kind.read(text)
            except (InputError, ValueError, KeyError) as error:
                refusal = error
        raise refusal

    covered = [narrow for narrow, wide in _COVERED_BY.items() if _SIMPLE[wide] in kinds]
    return ValueKind(
        " or ".join(kind.expected for kind in kinds if kind not in map(_SIMPLE.get, covered)),
        read,
        names_cards=any(kind.names_cards for kind in kinds),
        is_list=any(kind.is_list for kind in kinds),
        choices=tuple(choice for kind in kinds for choice in kind.choices),
    )


def _without(forbidden: str, kind: ValueKind) -> ValueKind:
    """Make a kind that refuses text with any of the `forbidden` characters."""

    def read(text: str) -> Any:
        if set(text) & set(forbidden):
            raise ValueError(text)
        return kind.read(text)

    if not forbidden:
        return kind
    return attrs.evolve(
        kind, expected=f"{kind.expected} with no {listed(forbidden, 'or')}", read=read
    )


def _several(item: ValueKind, container: type) -> ValueKind:
    """Make the kind of a list or tuple, whose items are joined with /."""
    return attrs.evolve(
        item,
        expected=item.expected.removesuffix(_SEVERAL) + _SEVERAL,
        read=lambda text: container(item.read(part.strip()) for part in text.split("/")),
        is_list=True,
    )


_SEVERAL = ", or several joined with /"
_CARD_SHORTHAND = (
    rf"^(0+\D?|zero.*|{cards.SUIT_SIGN}(\d+|[tjqka])|.+\Wof\W.+"
    rf"|\W?{cards.FOREIGN_RANK}({cards.SUIT_SIGN}|es)?|.+\s{cards.SUIT_SYMBOL})$"
)
_SIMPLE: dict[object, ValueKind] = {
    int: ValueKind("a whole number", whole_number, shorthand=r"[km\s]"),
    float: ValueKind("a number", _finite),
    str: ValueKind("text", str),
    bool: _one_of(dict.fromkeys(YES, True) | dict.fromkeys(NO, False), "true or false"),
    type(None): _one_of({"none": None}),
    cards.Rank: ValueKind(
        "a rank (7, Q, A, JK)", cards.parse_rank, names_cards=True, shorthand=_CARD_SHORTHAND
    ),
    cards.Card: ValueKind(
        "a card (A, 10h, JK)", cards.parse_card, names_cards=True, shorthand=_CARD_SHORTHAND
    ),
    CardSet: ValueKind(
        f"a rank (7, Q, JK), a card (10h), faces, red, black or a suit{_SEVERAL}",
        CardSet.read,
        names_cards=True,
        is_list=True,
        choices=GROUP_NAMES,
        shorthand=_CARD_SHORTHAND,
    ),
    Duration: ValueKind("a time (90s, 20m, 1h30m)", Duration.read),
}
CARD_SET = _SIMPLE[CardSet]
# In a union with the second type, an error need not mention the first.
_COVERED_BY = {int: float, cards.Rank: CardSet, cards.Card: CardSet}


def _kind(hint: Any, cls: type, name: str) -> ValueKind:
    """Return the kind for an option's type annotation."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint in _SIMPLE:
        return _SIMPLE[hint]
    if origin is typing.Annotated:
        return _kind(arguments[0], cls, name)
    if origin is typing.Literal:
        return _one_of({normal(str(value)): value for value in arguments})
    if isinstance(hint, enum.EnumType):
        named: dict[str, Any] = dict(hint.__members__)
        return _one_of({normal(key): member for key, member in named.items()})
    if origin in (typing.Union, types.UnionType):
        # Text reads anything, so it is tried last.
        members = sorted(arguments, key=lambda member: member is str)
        return _either([_kind(member, cls, name) for member in members])
    if origin is list or (origin is tuple and arguments[1:] == (...,)):
        return _several(_kind(arguments[0], cls, name), origin)
    raise InputError(
        f"The option {name} of {cls.__name__} has a type that warlab cannot read. Use int, float, "
        "bool, str, Rank, Card, CardSet, Duration, Literal[...], an enum, a union of these, or "
        "tuple[X, ...]."
    )
