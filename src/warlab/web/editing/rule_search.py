"""Finds rules from a parent's own words, such as "a 3 beats a king" or "20 minutes".

Each offer is scored by the words of the query that it has. A rare word counts for more than a
common one, and a word in a title for more than one in a description.

The query may also hold values: numbers, times and cards. These go into the offer's options where
the words beside them agree. The example "A two beats an ace" has one value before "beats" and
one after it, and so has "a 3 beats a king". That query therefore gets the rule with 3 and K.
"""

import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping

import attrs

from warlab.errors import nearest
from warlab.web import typed_values, wording
from warlab.web.editing.offers import Offer, title_of

MOST_RESULTS = 8
_MOST_CHARACTERS = 200
_IN_TITLE, _IN_WORDS, _IN_NAME_OF_EXAMPLE, _IN_DESCRIPTION = 3.0, 2.5, 2.0, 1.0
# A value that fills an option counts like a rare word of a title if it stands just where the
# example's does, and for less if it is only beside some other word of the offer's.
_VALUE_IN_PLACE, _VALUE_NEARBY = 15.0, 6.0
# An offer is left out if it has too few of the query's words, or is far behind the best.
_LEAST_SHARE_OF_WORDS, _LEAST_SHARE_OF_BEST = 1 / 3, 0.4

_FILLERS = """a about after an and are as at be by can do does for from get gets has have i if in is
    it its let like me my of on or our rule rules s should so some than that the their them then
    there they this to us use want we what when where which who will with you your"""
_IGNORED = frozenset(_FILLERS.split())
_SYNONYMS = {"seat": "player", "min": "minute", "hour": "minute", "color": "colour"}

# In "the younger one" and "first one to 30", the word is no number.
_PRONOUN_ONE = re.compile(
    r"\b(the|first|last|little|other|each|no|(?:young|old|small|big)\w*) one\b"
    r"(?! (?:card|deck|war|round|minute|hour))"
)
_PLURAL_NUMBER = re.compile(r"\b(\d+|two|three|four|five|six|seven|eight|nine|ten)['e]?s\b")
_COUNTED = ("card", "deck", "war", "round", "player")

_SUIT = "(?:spade|heart|diamond|club)s?"
_RANK = r"(?:\d+|jack|queen|king|ace|joker)s?"
_ITEM = (
    rf"(?:(?:red|black) {_RANK}|{_RANK}(?: of {_SUIT})?|{_SUIT}|red|black"
    r"|(?:face|picture|court) cards?)\b"
)
_AND = r"(?:,? (?:and|or|&) |, ?|/)(?:an? |the )?"
# A list, such as "queens and kings", is one value.
_VALUE = re.compile(
    rf"\b(?:[\d.]+ ?(?P<unit>m|mins?|minutes?|h|hours?)\b|{_ITEM}(?:{_AND}{_ITEM})*)"
)


@attrs.frozen
class _Value:
    """A number, a time or some cards in a sentence."""

    text: str
    neighbours: frozenset[tuple[str, str]]
    """The words on either side, as in ("after", "beat")."""


@attrs.frozen
class _Slot:
    """An option that a value from the query may fill."""

    option: str
    neighbours: frozenset[tuple[str, str]]
    """The words that may stand beside its value."""
    suffix: str = ""
    """What the example has after the value that its title names, such as `/rest` in `30/rest`."""


class RuleSearch:
    """An index of the picker's offers."""

    def __init__(self, offers: Iterable[Offer]) -> None:
        self._offers = [(offer, _weights(offer)) for offer in offers]
        users = Counter(word for _, weights in self._offers for word in weights)
        self._rarity = {word: math.log(1 + len(self._offers) / n) for word, n in users.items()}

    def find(self, query: str) -> list[Offer]:
        """Return the offers that fit the query, best first."""
        query = query[:_MOST_CHARACTERS]
        words = {word: self._meanings(word) for word in _words(query)}
        values = list(_values(query))
        scored = []
        for offer, weights in self._offers:
            filled, used = _filled(offer, [v for v in values if _may_count(v, weights)])
            fits = {word: weight for text, weight in used for word in _words(text)}
            for word, meanings in words.items():
                found = [weights[each] * self._rarity[each] for each in meanings if each in weights]
                if found:
                    fits[word] = max(fits.get(word, 0), *found)
            if _is_enough(fits, words):
                # Of two that fit alike, the one whose title says less else is nearer.
                extra = len(set(_words(offer.title)) - words.keys())
                scored.append((sum(fits.values()) * len(fits) / (1 + extra / 20), filled))
        scored.sort(key=lambda pair: -pair[0])
        good = (offer for score, offer in scored if score >= _LEAST_SHARE_OF_BEST * scored[0][0])
        distinct: dict[str, Offer] = {}
        for offer in good:
            distinct.setdefault(offer.button, offer)
        return list(distinct.values())[:MOST_RESULTS]

    def _meanings(self, word: str) -> list[str]:
        """Return the known words that a word may be: itself, or else unfinished or misspelt."""
        if word in self._rarity or word.isdigit():
            return [word]
        longer = [known for known in self._rarity if known.startswith(word)]
        close = (known for known in nearest(word, self._rarity) if known[0] == word[0])
        return longer or (list(close)[:1] if len(word) > 4 else [])


def _is_enough(fits: Mapping[str, float], words: Mapping[str, object]) -> bool:
    """Whether an offer fits enough of the query's words to be shown, and not only its numbers."""
    only_numbers = all(map(str.isdigit, fits)) and not all(map(str.isdigit, words))
    return bool(fits) and not only_numbers and len(fits) >= _LEAST_SHARE_OF_WORDS * len(words)


def _may_count(value: _Value, offers_words: Container[str]) -> bool:
    """Whether an offer speaks of what the value counts: "10 wars" is no number of decks."""
    counted = (thing for thing in _COUNTED if ("after", thing) in value.neighbours)
    return all(thing in offers_words for thing in counted)


def _weights(offer: Offer) -> dict[str, float]:
    """Return how much each of an offer's words counts."""
    is_example = bool(offer.values)
    texts = [(_IN_DESCRIPTION, offer.description)]
    if rule := offer.rule:
        labels = (
            typed_values.label(option, choice)
            for option in rule.options.values()
            for choice in typed_values.choices(option)
            if not option.kind.names_cards and not is_example
        )
        texts += [
            (_IN_DESCRIPTION, " ".join(labels)),
            (_IN_NAME_OF_EXAMPLE, offer.name),
            (_IN_NAME_OF_EXAMPLE if is_example else _IN_WORDS, " ".join(rule.words)),
        ]
    texts.append((_IN_TITLE if rule else _IN_WORDS, offer.title))
    return {word: weight for weight, text in texts for word in _words(text)}


def _words(text: str) -> list[str]:
    """Return the words that carry meaning, each without its ending."""
    words = re.findall(r"\d+|[^\W\d_]+", _plain(text))
    return [_stem(word) for word in words if word not in _IGNORED]


def _plain(text: str) -> str:
    """Return the text in lower case, with digits for numbers: `sevens` and `7s` become `7`."""
    singular = _PLURAL_NUMBER.sub(r"\1", text.lower())
    return typed_values.in_digits(_PRONOUN_ONE.sub(r"\1", singular))


def _stem(word: str) -> str:
    """Make `shuffles`, `shuffled` and `shuffling` one word. It need not be a real one."""
    word = re.sub(r"(?<=\w\w[^s])s$", "", word)
    word = _SYNONYMS.get(word, word)
    word = re.sub(r"(?<=\w{3})(ing|ed|e)$", "", word)
    return re.sub(r"(?<=\w\w)([^\Wls\d])\1$", r"\1", word)


def _values(text: str) -> Iterator[_Value]:
    text = _plain(text)
    for found in _VALUE.finditer(text):
        before, after = _words(text[: found.start()])[-1:], _words(text[found.end() :])[:1]
        neighbours = {("before", word) for word in before} | {("after", word) for word in after}
        if found["unit"]:
            neighbours.add(("unit", "time"))
        yield _Value(found[0], frozenset(neighbours))


def _slots(offer: Offer) -> Iterator[_Slot]:
    """Yield an example's options whose values are in its title, or a plain rule's main option."""
    if not (rule := offer.rule):
        return
    for value in _values(offer.title) if offer.values else ():
        for name, text in offer.values.items():
            named = rule.reads(name, text) and typed_values.read(rule.option(name), value.text)
            if named and f"{text}/".startswith(f"{named}/"):
                yield _Slot(name, value.neighbours, text.removeprefix(named))
                break
    if not offer.values:
        beside = frozenset((side, w) for side in ("before", "after") for w in _words(offer.name))
        yield from (_Slot(name, beside) for name, option in rule.options.items() if option.main)


def _filled(offer: Offer, values: list[_Value]) -> tuple[Offer, list[tuple[str, float]]]:
    """Return the offer with the query's values in all its slots, and each with its weight.

    If any slot has no value that suits it, the offer is returned as it was.
    """
    if not (rule := offer.rule):
        return offer, []
    own_words = set(_words(" ".join([*rule.words, offer.name, offer.title])))
    unused = list(values)
    taken: dict[str, str] = {}
    used = []
    for slot in _slots(offer):
        field, neighbours = rule.option(slot.option), slot.neighbours
        suitable = [
            (len(value.neighbours & neighbours), -place, text)
            for place, value in enumerate(unused)
            if value.neighbours & neighbours or any(w in own_words for _, w in value.neighbours)
            if (text := typed_values.read(field, value.text + slot.suffix))
        ]
        if not suitable or typed_values.kind_of(field) == "text":
            return offer, []
        in_place, place, taken[slot.option] = max(suitable)
        used.append((unused.pop(-place).text, _VALUE_IN_PLACE if in_place else _VALUE_NEARBY))
    if (settings := {**offer.values, **taken}) == offer.values:
        return offer, used
    lines = (wording.setting_in_words(rule.option(n), text) for n, text in settings.items())
    title, description = title_of(offer.name), " ".join(lines)
    return attrs.evolve(offer, title=title, description=description, values=settings), used
