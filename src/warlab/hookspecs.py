"""Every question that warlab asks a rule.

Mark an implementation with `@hookimpl`, and name only the arguments that it needs. `None` means
"no opinion". The last rule in a variant that has an opinion wins, unless a hook says that every
answer counts. Where no rule has one, the default applies.

A hook that does not name `game` must be pure: the same question always gets the same answer.
It is asked before play, for every value of its arguments, and runs on the fast engine. That
includes values that no game reaches in practice, such as a war twenty steps deep.

A hook that names `game` is asked live, during play, on the slower reference engine. It may use
the piles, the counters, `game.rng` and `game.scratch`.

Any hook but `warlab_after_round` may be asked any number of times. Seats are numbered from 1.
"""

from collections.abc import Iterable, Sequence
from os import PathLike

import pluggy

from warlab.game.answers import Deal, Draw, Limit, Marker, Move, Shortage, SortKey, Win, Winnings
from warlab.game.cards import Card
from warlab.game.view import Game

hookspec = pluggy.HookspecMarker("warlab")
hookimpl = pluggy.HookimplMarker("warlab")

# The catalogue


@hookspec
def warlab_rules() -> Iterable[type] | None:
    """Return the rule classes that this plugin offers.

    Without this hook, a module offers each of its public classes that has hooks, and its
    top-level hooks as one rule named after it. Offering a rule never changes a variant.
    """


@hookspec
def warlab_variant_dirs() -> Iterable[str | PathLike[str]] | None:
    """Return folders of YAML files. Each file becomes a variant, named after the file.

    Files in a folder's `published` subfolder get no name: `warlab reproduce` runs them.
    """


# Deck composition


@hookspec
def warlab_deck() -> Iterable[Card] | None:
    """Return the base deck, in any order. Default: ranks 2 to ace in four suits."""


@hookspec
def warlab_extra_cards() -> Iterable[Card] | None:
    """Return cards to add to the base deck. Every answer counts."""


@hookspec
def warlab_remove_card(card: Card) -> bool | None:
    """Return true to take every copy of `card` out of the deck. Every answer counts.

    Asked after the extra cards are added.
    """


@hookspec
def warlab_seats() -> int | None:
    """Return the number of seats, from 2 to 8. Default: 2."""


@hookspec
def warlab_deal(deck: Sequence[Card], seats: int) -> Deal | None:
    """Return a `Deal`: the cards promised to each seat, and the size of each hand.

    `deck` is sorted, and `seats` is how many there are. Default: equal hands. Between two seats
    an odd card goes to seat 1; among more, the cards left over are set aside.
    """


# War resolution


@hookspec
def warlab_value(card: Card, game: Game) -> float | None:
    """Return the number that `card` counts as: `card.value` in all later hooks.

    Default: its rank. Cards read from `game` keep the value that the pure rules give them.
    """


@hookspec
def warlab_strength(card: Card, game: Game) -> float | None:
    """Return the number that battles compare: the higher wins. Default: `card.value`."""


@hookspec
def warlab_battle(
    card: Card, other: Card, seat: int, other_seat: int, depth: int, game: Game
) -> Card | Marker | None:
    """Make an exception to strength: return the winning card, or `WAR` for a tie.

    `seat` laid `card` and `other_seat` laid `other`. `depth` is 0 in a round's first battle.
    A rule is asked both ways round before an earlier rule is, and one answer holds for both.
    The two cards are distinct objects even when they are equal, so the answer names one seat.
    With more than two seats, every pair of face-up cards is asked about.
    """


@hookspec
def warlab_face_down(card: Card, depth: int, game: Game) -> int | None:
    """Return how many cards each seat lays face down in this step of a war. Default: 3.

    `card` is the tied card of highest value. The first step has `depth` 1.
    """


@hookspec
def warlab_joins_war(is_leader: bool, game: Game) -> bool | None:
    """Return whether a seat in a tied battle fights the next step. Default: the leaders do.

    A leader's card is beaten by no other. If every card is beaten, all count as leaders.
    A lone fighter takes the pot; with none, the pot goes to the next round's winner.
    """


@hookspec
def warlab_claims_pot(card: Card, face_up: bool, last_step: bool, game: Game) -> bool | None:
    """Return true to give the pot, and the war, to the loser that laid `card`. Default: false.

    Asked of each card that a war's loser laid, once a battle has decided the war. `last_step`
    says whether it was laid in the deciding step. Of several such losers, the one with the best
    face-up card takes the pot, and then the lowest seat.
    """


# Running out of cards


@hookspec
def warlab_out_of_cards(
    cards_left: int, cards_needed: int, seat: int, depth: int, game: Game
) -> Shortage | None:
    """Say what a seat does when it holds fewer cards than the next step of a war needs.

    Return `Lose()`, `Draw()`, `Redeal(same=)`, `Lay(face_down=, others_match=)` or `Stand()`.
    Default: `Lose()`. `cards_needed` counts the face-up card too.

    Asked of each short seat. Any `Draw` comes first, then the lowest seat's `Redeal`. If every
    seat in the war would lose, the one that holds most takes the pot, unless that is tied too.
    If every seat stands, the pot goes to the next round's winner.
    """


# Collecting the pot


@hookspec
def warlab_pickup_key(
    card: Card, seat: int, winner: int, position: int, face_up: bool, game: Game
) -> SortKey | Marker | None:
    """Return a sort key for a card that goes under the hand of `winner`, or `SHUFFLED`.

    The lowest key comes up first. A key is a number, a string or a tuple of them. `seat` laid
    the card, and `position` counts that seat's cards this round, from 1. Equal keys go by seat,
    then position, which is also the default. A rule keys a whole pot or none of it.
    """


@hookspec
def warlab_winnings(game: Game) -> Winnings | None:
    """Say where a pot goes: `UnderHand()`, `WonPile()` or `ScorePile()`.

    Default: `WonPile()`, or `UnderHand()` if a rule orders the pot. A live answer is asked for
    as each round starts, and holds for that round.
    """


@hookspec
def warlab_leaves_game(card: Card, beaten_by: Card, game: Game) -> bool | None:
    """Return true to take a losing card out of the game. Default: false.

    Asked of each losing card in the deciding battle. `beaten_by` is the winning card.
    """


# Ending


@hookspec
def warlab_limits(game: Game) -> Limit | Iterable[Limit] | None:
    """End games early: return `Limit(rounds=)` or `Limit(wars_won=)`. Every answer counts.

    Limits start again after a redeal. A live answer is asked for as each round starts.
    """


@hookspec
def warlab_after_round(game: Game) -> Move | Iterable[Move] | Win | Draw | None:
    """Keep counts, move cards with `Move(...)`, or end the game with `Win(seat=)` or `Draw()`.

    Always live, and asked of every rule exactly once a round, in the order named: after the pot
    is taken, and before anyone has lost for holding nothing. The last outcome given stands.
    A move to a seat that is already out does nothing.
    """
