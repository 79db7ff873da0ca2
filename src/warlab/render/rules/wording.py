"""A rule's sentence as sheets, transcripts and pages give it, with players' names for the seats."""

import re
from typing import TYPE_CHECKING

from warlab.analysis.name_options import check_players, player_names
from warlab.catalogue.building import Rule
from warlab.catalogue.plugins import BUILT_IN
from warlab.catalogue.wording import Wording
from warlab.plumbing.words import sentence
from warlab.render.prose.players import Players
from warlab.rulebook.account.sentences import described
from warlab.rulebook.account.status import idle_places
from warlab.rulebook.book import Rulebook

if TYPE_CHECKING:
    from warlab.runs.record import RuleRecord

# What is in double quotes is the user's own text.
_SEAT = re.compile(
    r"\"[^\"]*\"|\b(?P<initial>[Ss])eat(?: (?P<number>[1-8])\b|(?P<rest>s? that|s?)\b)"
)
_FACE_CARD = re.compile(r"\b([Aa])n? (jack|queen|king|ace)\b")
_AS_NUMBERS = {"jack": "n 11", "queen": " 12", "king": " 13", "ace": " 14"}


def checked_players(names: object, seats: int) -> Players:
    """Read the players' names that a user gave, and refuse any that has no seat."""
    check_players(read := player_names(names), seats)
    return Players(read)


def with_names(text: str, players: Players) -> str:
    """Reword one of warlab's own sentences. If any seat has a name, "a seat" becomes "a player"."""

    def reworded(found: re.Match[str]) -> str:
        if not found["initial"]:
            return found[0]
        if found["number"]:
            seat = int(found["number"])
            return players.name(seat) if players.is_named(seat) else found[0]
        noun = "Player" if found["initial"] == "S" else "player"
        return noun + found["rest"].replace("that", "who")

    return _SEAT.sub(reworded, text) if any(players.names) else text


def all_named(players: Players, seats: int) -> Players:
    """Give each unnamed seat a name such as "Player 2", for readers who do not know "seat"."""

    def name(seat: int) -> str:
        if players.is_named(seat):
            return players.names[seat - 1]
        return f"Seat {seat}" if f"Player {seat}" in players.names else f"Player {seat}"

    return Players([name(seat) for seat in range(1, seats + 1)])


def rules_in_words(book: Rulebook, players: Players) -> dict[str, str]:
    """The sentence of each rule that acts, as it is true of this variant, by the rule's label."""
    idle = idle_places(book)
    return {
        rule.label: rule_in_words(described(book, place), players, book.setup.numbered)
        for place, rule in enumerate(book.rules)
        if place not in idle
    }


def rule_in_words(rule: "Rule | RuleRecord", players: Players, numbered: bool = False) -> str:
    """What a rule does, when and for whom. A plugin's own sentence is left as it is.

    In a `numbered` deck, "a jack" is reworded as "an 11", since a rule does not know its deck.
    """

    def say(text: str) -> str:
        if numbered:
            text = _FACE_CARD.sub(lambda found: found[1] + _AS_NUMBERS[found[2]], text)
        return with_names(text, players)

    if isinstance(rule, Rule):
        return rule.in_words(say)
    # A record's description has its conditions in it already.
    wording = Wording(
        sentence=sentence(rule.description or f"Play with {rule.label}"),
        conditions={},
        by_any_seat=False,
        is_ours=rule.package == BUILT_IN and rule.file is None,
    )
    return wording.in_words(rule.seat, say)
