"""Translates between what people type in a field and the spelling that a rule's option reads.

A field takes `ten`, `an ace` or `2, 3`, where a command line takes `10`, `A` and `2/3`. Text that
the option reads as it stands keeps that meaning. Otherwise, likely rewordings are tried in turn.
"""

import contextlib
import re
from collections.abc import Iterator, Mapping

from warlab.catalogue.conditions import Condition
from warlab.catalogue.rule_options import Option
from warlab.errors import InputError
from warlab.game.card_sets import GROUP_NAMES, CardSet
from warlab.plumbing.durations import Duration

Field = Option | Condition

_BELOW_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(_BELOW_TWENTY.split())}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}

_REWORDINGS = (
    (r"\b(a )?quarter (of an )?hour\b", "15 minutes"),
    (r"\b(a )?half (an )?hour\b", "30 minutes"),
    (r"\ban? (?=hour|minute|second|hundred|thousand)", "1 "),
    (rf"\b({'|'.join(_NUMBERS)})\b", lambda found: str(_NUMBERS[found[1]])),
    (r"\b(\d+) hours? and a half\b", r"\1.5 hours"),
    (r"\b(\d+) and a half\b", r"\1.5"),
    (r"\b(\d) hundred\b", r"\g<1>00"),
    (r"\b(\d+) thousand\b", r"\g<1>000"),
    (r"(?<=\d) ?per ?cent\b", "%"),
)
_COMPOUND = re.compile(rf"\b({_TENS.replace(' ', '|')})[ -]({'|'.join(list(_NUMBERS)[1:10])})\b")
_ARTICLE = re.compile(r"\b(an?|the|any|all)\s+(?!(and|or)\b)(?=\w)")
_SEPARATOR = re.compile(r"\s*(?:[,;/&]|\band\b|\bor\b)[\s,]*(?:(?:and|or)\b\s*)?")
_RANGE = re.compile(r"\b(\d\d?)\s*(?:to|-|\u2013)\s*(\d\d?)\b")
_GROUP = re.compile(f"({'|'.join(name.removesuffix('s') for name in GROUP_NAMES)})s?")
_FACE_CARDS = re.compile(r"\b((picture|court|royal) cards?|pictures|royals)\b")
_COLOURED_RANK = re.compile(r"\b(red|black) (\d+|jack|queen|king|ace)s?\b")
_SUITS_OF = {"red": ("hearts", "diamonds"), "black": ("spades", "clubs")}
_FLAGS = {"true": "yes", "false": "no"}


def in_digits(text: str) -> str:
    """Return the text in lower case, with `twenty-five` as `25` and `an hour` as `1 hour`."""
    text = " ".join(text.lower().split())
    text = _COMPOUND.sub(lambda found: str(_NUMBERS[found[1]] + _NUMBERS[found[2]]), text)
    for pattern, replacement in _REWORDINGS:
        text = re.sub(pattern, replacement, text)
    return text


def numbers_in_words() -> dict[str, int]:
    """Return each number below a hundred by its words, for a script that has to read them."""
    units = list(_NUMBERS)[1:10]
    compounds = [f"{tens} {unit}" for tens in _TENS.split() for unit in units]
    return _NUMBERS | {words: int(in_digits(words)) for words in compounds}


def as_number(text: str) -> str:
    """Return the text with digits for words, and a point for a decimal comma."""
    return re.sub(r"^(\d+),(\d\d?)\b", r"\1.\2", in_digits(text))


def as_time(text: str) -> str:
    """Return a time as the library reads it. A bare number is minutes."""
    text = re.sub(r"\s+and\s+(?=\d)", " ", as_number(text))
    return f"{text} minutes" if re.fullmatch(r"[\d.]+", text) else text


def read(field: Field, typed: str) -> str | None:
    """Return the standard spelling of a typed value, or None if the field cannot take it."""
    for text in _readings(field, typed):
        with contextlib.suppress(InputError):
            return field.tidy(text)
    return None


def shown(field: Field, value: str) -> str:
    """Return a value in the words that a text field shows, which `read` takes back."""
    words = ", ".join(_item_in_words(field, item) for item in _items(field, value))
    with contextlib.suppress(InputError):
        if isinstance(time := field.read(value), Duration):
            words = time.in_words
    return words if read(field, words) == value else value


def label(field: Field, choice: str) -> str:
    """Return the words for one of a field's choices. Any other value is returned as it is."""
    if choice not in field.kind.choices:
        return choice
    return _labels(field).get(choice) or _FLAGS.get(choice) or choice.replace("-", " ")


def choices(field: Field) -> list[str]:
    """Return the words that a field takes, with one spelling of each."""
    spellings = (read(field, choice) for choice in field.kind.choices)
    return list(dict.fromkeys(filter(None, spellings)))


def kind_of(field: Field) -> str:
    """Name the widest kind of value that a field takes, such as `cards`, `time` or `choice`.

    An option's type can be any union, so this goes by which sample values it reads.
    """
    if field.kind.names_cards:
        samples = {"cards": "red", "card": "Qh", "rank": "Q"}
    else:
        samples = {"text": "any words", "time": "97m", "chance": "97%"}
        samples |= {"number": "0.97", "whole number": "97"}
    for kind, sample in samples.items():
        with contextlib.suppress(InputError):
            field.read(sample)
            return kind
    return "choice"


def _labels(field: Field) -> Mapping[str, str]:
    return field.field.metadata.get("labels", {}) if isinstance(field, Option) else {}


def _items(field: Field, value: str) -> list[str]:
    return value.split("/") if field.kind.is_list else [value]


def _item_in_words(field: Field, item: str) -> str:
    """Spell out a card's letters, since `As` does not look like the ace of spades."""
    if field.kind.names_cards and not item.isdigit() and item not in GROUP_NAMES:
        with contextlib.suppress(InputError):
            return _ARTICLE.sub("", CardSet.read(item).singular)
    return label(field, item)


def _readings(field: Field, typed: str) -> Iterator[str]:
    """Yield what the typed text may mean, the most literal reading first."""
    yield typed
    text = typed.lower()
    for choice, words in _labels(field).items():
        text = text.replace(words.lower(), choice)
    yield text
    yield as_number(text)
    yield as_time(text)
    text = _ARTICLE.sub("", in_digits(text)).rstrip(".")
    text = _FACE_CARDS.sub("faces", "0" if text == "none" else text)
    yield text
    # A unit adds nothing in `10 cards`, but in `10 minutes` it would change the meaning.
    text = re.sub(r"(?<=\d) (cards?|rounds?|wars?|players?|decks?|jokers?|times?)\b", "", text)
    yield text
    if percent := re.fullmatch(r"(\d+(?:\.\d+)?) ?%", text):
        yield f"{float(percent[1]) / 100:g}"
    elif re.fullmatch(r"[\d.]+", text):
        yield f"{text}%"
    if field.kind.is_list:
        if field.kind.names_cards:
            text = _COLOURED_RANK.sub(_each_of_colour, _RANGE.sub(_each_in_range, text))
        yield _SEPARATOR.sub("/", text)
        parts = _SEPARATOR.sub(" ", text).split()
        # `red faces` does not mean the red cards and the face cards.
        if not (field.kind.names_cards and any(map(_GROUP.fullmatch, parts))):
            yield "/".join(parts)


def _each_of_colour(found: re.Match[str]) -> str:
    return "/".join(f"{found[2]} of {suit}" for suit in _SUITS_OF[found[1]])


def _each_in_range(found: re.Match[str]) -> str:
    return "/".join(map(str, range(int(found[1]), int(found[2]) + 1)))
