"""A rule's sentence, with its seat and its conditions worked in."""

import re
from collections.abc import Callable

import attrs

from warlab.catalogue.conditions import CONDITIONS, About, Conditions
from warlab.errors import listed

Say = Callable[[str], str]
"""Rewords warlab's own text, as by putting a name for `seat 2`."""

_A_SEAT_DOES = re.compile(r"A seat (?=(also|may|\w+s)\b)")
_A_SEAT_THAT = "A seat that "
# Any other first word may be a name, which keeps its capital.
_OPENERS = frozenset(
    """
    a after all an any at before between each every for if in no of on one play that the these
    this two when with
    """.split()  # noqa: SIM905
)


@attrs.frozen(kw_only=True)
class Wording:
    sentence: str
    """What the rule does, for every seat and always."""
    conditions: Conditions
    by_any_seat: bool
    """Whether the conditions hold for all seats if they do for one."""
    after_round: bool = False
    """Whether the rule acts only as a round ends."""
    is_ours: bool
    """Whether the sentence is warlab's, and not a plugin's."""

    def in_words(self, seat: int | None, say: Say = str) -> str:
        own = say if self.is_ours else str
        opening, replaced = self._opening(seat)
        when = ", ".join(self._words(about_table=True))
        if replaced:
            text = _after(when, opening)
            return say(text) + own(self.sentence.removeprefix(replaced))
        if not (lead := _after(when, opening) if opening else when[:1].upper() + when[1:]):
            return own(self.sentence)
        if self.sentence.partition(" ")[0].lower() in _OPENERS and seat is None:
            return f"{say(lead)}, {own(_lowered(self.sentence))}"
        return f"{say(lead)}: {own(self.sentence)}"

    def _opening(self, seat: int | None) -> tuple[str, str]:
        """Who the rule is for, and the sentence's own first words if these take their place."""
        does = listed(words) if (words := self._words(about_table=False)) else ""
        starts_with_a_seat = _A_SEAT_DOES.match(self.sentence)
        if seat is not None and starts_with_a_seat:
            return f"If seat {seat} {does}, seat {seat} " if does else f"Seat {seat} ", "A seat "
        if seat is not None:
            return f"For seat {seat} only" + (f", if seat {seat} {does}" if does else ""), ""
        if not does:
            return "", ""
        if self.by_any_seat:
            return f"If any seat {does}", ""
        if starts_with_a_seat:
            return f"A seat that {does} ", "A seat "
        if self.sentence.startswith(_A_SEAT_THAT):
            return f"A seat that {does} and ", _A_SEAT_THAT
        return f"For a seat that {does}", ""

    def _words(self, about_table: bool) -> list[str]:
        words = {
            name: CONDITIONS[name].say(text, self.after_round)
            for name, text in self.conditions.items()
            if (CONDITIONS[name].about is About.TABLE) == about_table
        }
        # "plays a two" and "plays against a king" are one play.
        more = next((name for name in ("if-against", "if-margin", "if-sum") if name in words), None)
        if more and "if-card" in words:
            words["if-card"] += re.sub("^plays( a card)?", "", words.pop(more))
        return list(words.values())


def _after(when: str, text: str) -> str:
    return f"{when[0].upper()}{when[1:]}, {_lowered(text)}" if when else text


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def condition_in_words(name: str, text: str, after_round: bool = False) -> str:
    """What a seat does, as in "is ahead", or for the whole table when, as in "in a war"."""
    return CONDITIONS[name].say(text, after_round)
