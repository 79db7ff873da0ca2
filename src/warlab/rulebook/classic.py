"""The classic game: each hook's default answer, as the plugin that is asked last.

Unlike a rule, it is trusted, so it is given each question whole and its answers are not checked.
"""

from collections.abc import Sequence

from warlab.game.answers import WAR, Deal, Lose, Marker, UnderHand, Winnings, WonPile
from warlab.game.cards import Card, standard_deck
from warlab.game.question import Question
from warlab.hookspecs import hookimpl

default = hookimpl(trylast=True)


@default
def warlab_deck() -> Sequence[Card]:
    return standard_deck()


@default
def warlab_deck_copies() -> int:
    return 1


@default
def warlab_seats() -> int:
    return 2


@default
def warlab_deal() -> Deal:
    return Deal()


@default
def warlab_face_up() -> int:
    return 1


@default
def warlab_open_cards() -> int:
    return 1


@default
def warlab_choose(question: Question) -> object:
    return question.cards[0]


@default
def warlab_value(question: Question) -> object:
    return question.card.rank


@default
def warlab_score(question: Question) -> object:
    return sum(card.value for card in question.cards)


@default
def warlab_strength(question: Question) -> object:
    return question.card.value


@default
def warlab_battle(question: Question) -> Card | Marker:
    assert question.strengths
    strength, other_strength = question.strengths(question)
    if strength == other_strength:
        return WAR
    return question.card if strength > other_strength else question.other


@default
def warlab_lower_tie() -> bool:
    return False


@default
def warlab_face_down() -> int:
    return 3


@default
def warlab_joins_war(question: Question) -> object:
    return question.is_leader


@default
def warlab_claims_pot() -> bool:
    return False


@default
def warlab_out_of_cards() -> Lose:
    return Lose()


@default
def warlab_pickup_key() -> int:
    return 0


@default
def warlab_winnings(question: Question) -> Winnings:
    assert question.orders_pot
    return UnderHand() if question.orders_pot(question.seat) else WonPile()


@default
def warlab_leaves_game() -> bool:
    return False
