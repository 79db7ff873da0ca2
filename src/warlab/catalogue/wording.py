"""Works a rule's seat and conditions into its sentence.

A rule describes itself for every seat and always: "A seat lays one card face down in a war." With
`if-behind` that becomes "A seat that is behind lays one card face down in a war." The result is
what the rule sheet, `play` and the reports print.
"""

import re
from collections.abc import Callable

import attrs

from warlab.catalogue.conditions import ABOUT_CARDS, CONDITIONS, About, Conditions
from warlab.errors import listed
from warlab.game.hook import Hook, Stage

Say = Callable[[str], str]
"""Rewords warlab's own text, as by putting a name for `seat 2`."""

_A_SEAT_DOES = re.compile(r"A seat (?=(also|may|\w+s)\b)")
# Any other first word may be a name, which keeps its capital.
_OPENERS = frozenset(
    """
    a after all an any as at before between each every for if in no of on one play set that the
    these this two when with
    """.split()  # noqa: SIM905
)
_NEGATIONS = {
    "is not ": "is ",
    "is ": "is not ",
    "took ": "did not take ",
    "has just ": "has not just ",
}
_TIME_NEGATIONS = {
    "in a war": "outside a war",
    "outside a war": "in a war",
    "in a round with a war": "in a round with no war",
    r"before round (.*)": r"from round \1 on",
    r"after round (.*)": r"up to and including round \1",
    r"from step (.*) of a war": r"unless a war has reached step \1",
    r"(.+)": r"except \1",
}


@attrs.frozen(kw_only=True)
class Wording:
    """A rule's own sentence, with all that is needed to say when and for whom it holds."""

    sentence: str
    """What the rule does, for every seat and always."""
    conditions: Conditions
    by_any_seat: bool
    """Whether the conditions hold for all seats if they do for one."""
    hooks: tuple[Hook, ...] = ()
    """The hooks that the rule answers, which settle the moment that its conditions speak of."""
    is_ours: bool
    """Whether the sentence is warlab's, and not a plugin's."""

    def in_words(self, seat: int | None, say: Say = str) -> str:
        """Return the whole sentence, for a rule that applies to one `seat` or with None to all."""
        own = say if self.is_ours else str
        opening, replaced = self._opening(seat)
        times = [*self._words(about_table=True).values()]
        if self._is_before_laying and any(
            CONDITIONS[n].about in ABOUT_CARDS for n in self.conditions
        ):
            times.append("once a card has been turned up in this round")
        when = ", ".join(times)
        if replaced:
            text = _after(when, opening)
            return say(text) + own(self.sentence.removeprefix(replaced))
        if not (lead := _after(when, opening) if opening else when[:1].upper() + when[1:]):
            return own(self.sentence)
        if self.sentence.partition(" ")[0].lower() in _OPENERS and seat is None:
            return f"{say(lead)}, {own(lowered(self.sentence))}"
        return f"{say(lead)}: {own(self.sentence)}"

    def _opening(self, seat: int | None) -> tuple[str, str]:
        """Return the words that say who the rule is for, and any first words that they replace.

        For seat 2 and "A seat lays one card", they are "Seat 2 " and "A seat ".
        """
        words = self._words(about_table=False)
        does = listed(words.values()) if words else ""
        starts_with_a_seat = _A_SEAT_DOES.match(self.sentence)
        if seat is not None and starts_with_a_seat:
            return f"If seat {seat} {does}, seat {seat} " if does else f"Seat {seat} ", "A seat "
        if seat is not None:
            return f"For seat {seat} only" + (f", if seat {seat} {does}" if does else ""), ""
        if not does:
            return "", ""
        if self.by_any_seat:
            return f"If {self._of_any_seat(words)}", ""
        if starts_with_a_seat:
            return f"A seat that {does} ", "A seat "
        for start, verb in (("A seat that ", ""), ("A seat with ", "has ")):
            if self.sentence.startswith(start):
                return f"A seat that {does} and {verb}", start
        return f"For a seat that {does}", ""

    def _of_any_seat(self, words: dict[str, str]) -> str:
        """Word conditions as "any seat is behind, and no seat plays a jack"."""
        wanted = [text for name, text in words.items() if not _is_unless(name)]
        unwanted = [self._positive(name) for name in words if _is_unless(name)]
        clauses = [f"any seat {listed(wanted)}"] if wanted else []
        clauses += [f"no seat {listed(unwanted, 'or')}"] if unwanted else []
        return ", and ".join(clauses)

    def _words(self, about_table: bool) -> dict[str, str]:
        """The words of each condition that is about the whole table, or of each that is not."""
        words = {
            name: _negated(name, self._positive(name)) if _is_unless(name) else self._positive(name)
            for name in self.conditions
            if (CONDITIONS[name].about is About.TABLE) == about_table
        }
        # "plays a two" and "plays against a king" are one play.
        pairs = [name for name in words if CONDITIONS[name].about is About.PAIR]
        more = next((name for name in pairs if re.match("if-(against|margin|sum)", name)), None)
        if more and words.get("if-card", "").startswith("plays"):
            words["if-card"] += re.sub("^plays( a card)?", "", words.pop(more))
        if self._answers("warlab_limits"):
            return {
                name: text.replace("of the time", "of the games") for name, text in words.items()
            }
        return words

    def _positive(self, name: str) -> str:
        """The words of a condition without its `unless`, for the moment when this rule acts."""
        after_round = all(hook.stage is Stage.AFTER for hook in self.hooks)
        words = CONDITIONS[name].say(self.conditions[name], after_round)
        if after_round and CONDITIONS[name].subject == "war":
            words = words.replace("in a war", "in a round with a war")
            words = words.replace("outside a war", "in a round with no war")
            return re.sub("from step (.*) of a war", r"in a round whose war reaches step \1", words)
        if self._answers("warlab_claims_pot") and CONDITIONS[name].about is About.CARD:
            return words.replace("plays", "lays", 1) + " as the card that would save it"
        if self._is_before_laying:
            return re.sub("^plays", "has just played", words)
        if self._answers("warlab_limits") and words.endswith("of the time"):
            return f"in {words}"
        return words

    @property
    def _is_before_laying(self) -> bool:
        """Whether the rule is asked before a seat lays, so that its card is an earlier one."""
        return self._answers("warlab_face_up") or self._answers("warlab_open_cards")

    def _answers(self, hook_name: str) -> bool:
        return any(hook.name == hook_name for hook in self.hooks)


def condition_in_words(name: str, text: str) -> str:
    """Word a condition as what a seat does ("is ahead"), or as when it is ("in a war")."""
    words = CONDITIONS[name].say(text)
    return _negated(name, words) if _is_unless(name) else words


def lowered(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _is_unless(name: str) -> bool:
    return CONDITIONS[name].negated


def _negated(name: str, words: str) -> str:
    """The opposite of a condition's words: "does not play a jack", or "outside a war"."""
    if CONDITIONS[name].about is About.TABLE:
        matches = ((re.fullmatch(old, words), new) for old, new in _TIME_NEGATIONS.items())
        return next(found.expand(new) for found, new in matches if found)
    for start, opposite in _NEGATIONS.items():
        if words.startswith(start):
            return opposite + words.removeprefix(start)
    verb, _, rest = words.partition(" ")
    return f"does not {verb.removesuffix('s')} {rest}"


def _after(when: str, text: str) -> str:
    """Put a time before a text, as in "In a war, a seat ..."."""
    return f"{when[0].upper()}{when[1:]}, {lowered(text)}" if when else text
