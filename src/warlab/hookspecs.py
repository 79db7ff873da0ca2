"""Every hook that a rule can implement: its arguments, its contract and when it is asked.

Each docstring is the hook's contract, and docs/hooks.md is written from them. Each `@hook(...)`
makes a `Hook` record (see `game/hook.py` for its fields), from which the hook's checks, tables,
conditions and place in `warlab show` follow. The default answers are in `rulebook/classic.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

import pluggy

from warlab.game import normalising, validation
from warlab.game.answers import (
    Deal,
    Draw,
    Limit,
    Marker,
    Move,
    Shortage,
    SortKey,
    UnderHand,
    Win,
    Winnings,
    WonPile,
)
from warlab.game.cards import Card
from warlab.game.hook import HOOKS as HOOKS
from warlab.game.hook import Stage, hook
from warlab.game.view import Game

hookimpl = pluggy.HookimplMarker("warlab")

# The catalogue


@hook(Stage.CATALOGUE)
def warlab_rules() -> Iterable[type] | None:
    """Return the rule classes that this plugin offers.

    Without this hook, a module offers each of its public classes that has hooks, and its
    top-level hooks as one rule named after it. Offering a rule never changes a variant.
    """


@hook(Stage.CATALOGUE)
def warlab_variant_dirs() -> Iterable[str | PathLike[str]] | None:
    """Return folders of YAML files. Each file becomes a variant, named after the file.

    Files in a folder's `published` subfolder get no name: `warlab reproduce` runs them.
    """


# The deck and the deal


@hook(Stage.DECK, topic="base deck", default="2 to ace in four suits", validate=validation.cards)
def warlab_deck() -> Iterable[Card] | None:
    """Return the base deck, in any order. Default: ranks 2 to ace in four suits."""


@hook(Stage.DECK, topic="extra cards", validate=validation.cards, every_answer_counts=True)
def warlab_extra_cards() -> Iterable[Card] | None:
    """Return cards to add to the base deck. Every answer counts."""


@hook(Stage.DECK, topic="cards taken out", validate=validation.flag, every_answer_counts=True)
def warlab_remove_card(card: Card) -> bool | None:
    """Return true to take every copy of `card` out of the deck. Every answer counts.

    Asked after the extra cards are added.
    """


@hook(
    Stage.DECK,
    topic="copies of the deck",
    validate=validation.deck_copies,
    normalise=normalising.whole,
)
def warlab_deck_copies(seats: int) -> int | None:
    """Return how many copies of the finished deck are played with. Default: 1.

    Asked once extra cards have been added and others taken out. `seats` is how many there are.
    """


@hook(
    Stage.SEATING,
    topic="seats",
    default="two",
    validate=validation.seats,
    normalise=normalising.whole,
)
def warlab_seats() -> int | None:
    """Return the number of seats, from 2 to 8. Default: 2."""


@hook(Stage.DECK, topic="deal", default="even hands, at random", validate=validation.deal)
def warlab_deal(deck: Sequence[Card], seats: int) -> Deal | None:
    """Return `Deal(promised={seat: cards}, sizes=[...])`: what each seat is sure to get.

    `deck` is sorted, and `seats` is how many there are. Hands are filled at random from the other
    cards and shuffled, and what is left is set aside. Default: equal hands. Between two seats an
    odd card goes to seat 1.
    """


# Laying cards


@hook(
    Stage.PLAY,
    topic="face-up cards",
    validate=validation.positive_count,
    normalise=normalising.whole,
)
def warlab_face_up(depth: int, game: Game) -> int | None:
    """Return how many cards each seat turns up in this battle. Default: 1.

    `depth` is 0 in a round's first battle, where a seat with fewer turns up what it holds. In a
    war, a seat is short unless it holds its face-down cards and these too.
    """


@hook(
    Stage.PLAY,
    topic="cards to choose among",
    validate=validation.positive_count,
    normalise=normalising.whole,
    own_seat="seat",
)
def warlab_open_cards(seat: int, game: Game) -> int | None:
    """Return among how many of its top cards `seat` chooses. Default: 1.

    Asked before each card that the seat lays. If its hand has fewer, its won pile is first
    shuffled and put under the hand.
    """


@hook(
    Stage.PLAY,
    topic="choosing a card",
    validate=validation.choice,
    normalise=normalising.choice,
    laid_by={"cards": "seat"},
    own_seat="seat",
    fed_by=("warlab_value",),
    only_with="warlab_open_cards",
    unasked="no rule answers warlab_open_cards, so no seat has a choice",
)
def warlab_choose(
    cards: Sequence[Card], seat: int, face_up: bool, depth: int, game: Game
) -> Card | None:
    """Return the card, one of `cards`, that `seat` lays now. Default: the top one.

    `cards` are its open cards, top first, and the others keep their order. Asked only when there
    are two or more. Seats lay in turn, from seat 1, each its face-down cards first.
    """


# Battles


@hook(
    Stage.CARD,
    topic="card values",
    default="the rank, with aces high",
    validate=validation.number,
    laid_by={"card": "seat"},
    own_seat="seat",
    knows_winner=True,
)
def warlab_value(card: Card, seat: int, game: Game) -> float | None:
    """Return the number that `card` counts as when `seat` lays it. Default: its rank.

    That is `card.value` in all later hooks. Cards read from `game` keep the value that the pure
    rules give them, with or without conditions.
    """


@hook(
    Stage.PLAY,
    topic="scoring a play",
    validate=validation.score,
    normalise=normalising.score,
    laid_by={"cards": "seat"},
    own_seat="seat",
    fed_by=("warlab_value",),
    only_with="warlab_face_up",
    unasked="no rule answers warlab_face_up, so no play has several cards",
)
def warlab_score(cards: Sequence[Card], seat: int, game: Game) -> float | tuple[Any, ...] | None:
    """Return what a seat's face-up `cards` count as together. Default: the sum of their values.

    Asked of each seat once all have laid, if `warlab_face_up` gave more than 1, and even if the
    seat had only one card to turn up. Each hook that takes a seat's card in a battle then gets its
    highest, with the score as its `value`. So for a 9 and a 4, it gets the 9 with a value of 13.

    A tuple of numbers, such as `(pairs, highest)`, is compared item by item, and a missing item
    counts as 0. In arithmetic, as for `if-margin`, it is its first item.

    To have `play` and the lab show the working, give the rule a plain method or function
    `describe_score(cards)` that returns text, such as "a pair of 7s".
    """


@hook(
    Stage.PLAY,
    topic="taking a battle",
    validate=validation.taker,
    normalise=normalising.taker,
    fed_by=("warlab_value",),
)
def warlab_takes_battle(
    plays: Mapping[int, Sequence[Card]], depth: int, game: Game
) -> int | Marker | None:
    """Return the seat that wins this battle whatever the cards, or `WAR` to make them all tie.

    Asked once a battle, before the cards are compared. `plays` maps each seat in the battle to its
    face-up cards. Default: the cards decide.
    """


@hook(
    Stage.CARD,
    topic="battles",
    default="the higher value wins",
    validate=validation.number,
    laid_by={"card": "seat"},
    own_seat="seat",
    fed_by=("warlab_value", "warlab_score"),
)
def warlab_strength(card: Card, seat: int, game: Game) -> float | None:
    """Return the number that battles compare for the `card` of `seat`. Default: `card.value`.

    The higher wins.
    """


@hook(
    Stage.PLAY,
    topic="exceptions in battle",
    validate=validation.battle,
    normalise=normalising.battle,
    laid_by={"card": "seat", "other": "other_seat"},
    own_seat="seat",
    always_read=("card", "other"),
    fed_by=("warlab_value", "warlab_score", "warlab_strength"),
    only_with=None,
)
def warlab_battle(
    card: Card, other: Card, seat: int, other_seat: int, depth: int, game: Game
) -> Card | Marker | None:
    """Return the card that wins, or `WAR` for a tie. Default: the stronger card.

    `seat` laid `card` and `other_seat` laid `other`. `depth` is 0 in a round's first battle. A
    rule is asked both ways round before an earlier rule is, and one answer holds for both. The
    two cards are distinct objects even when they are equal, so the answer names one seat. With
    more than two seats, every pair of face-up cards is asked about.
    """


# Wars


@hook(
    Stage.PLAY, topic="ties below first place", validate=validation.flag, normalise=normalising.flag
)
def warlab_lower_tie(depth: int, game: Game) -> bool | None:
    """Return true to start a war although the tie is not for first place. Default: false.

    Asked once in a battle in which a beaten card ties with another, as in 5, 5 and 9, so never
    between two seats. After true, the leaders of the battle are all the seats whose cards tie:
    there, those with the fives. `warlab_joins_war` can bring in the others.
    """


@hook(
    Stage.PLAY,
    topic="face-down cards",
    default="three a step",
    validate=validation.any_count,
    normalise=normalising.whole,
    hidden=("other_seat",),
    laid_by={"card": "other_seat"},
    own_seat="seat",
    first_depth=1,
    fed_by=("warlab_value", "warlab_score"),
    only_with=None,
)
def warlab_face_down(card: Card, depth: int, seat: int, game: Game) -> int | None:
    """Return how many cards `seat` lays face down in this step of a war. Default: 3.

    `card` is the tied card of highest value, and the first step has `depth` 1. A rule that does
    not name `seat` is asked once a step, and its answer holds for every seat.
    """


@hook(
    Stage.PLAY,
    topic="who fights a war",
    default="the tied seats",
    validate=validation.flag,
    normalise=normalising.flag,
    hidden=("seat",),
    own_seat="seat",
    always_read=("is_leader",),
    only_with=None,
)
def warlab_joins_war(is_leader: bool, game: Game) -> bool | None:
    """Return whether a seat in a tied battle fights the next step. Default: the leaders do.

    A leader's card is beaten by no other. If every card is beaten, all count as leaders. A lone
    fighter takes the pot; with none, the pot goes to the next round's winner.
    """


@hook(
    Stage.PLAY,
    topic="a loser's claim",
    validate=validation.flag,
    normalise=normalising.flag,
    hidden=("seat",),
    laid_by={"card": "seat"},
    own_seat="seat",
    fed_by=("warlab_value",),
    only_with=None,
)
def warlab_claims_pot(card: Card, face_up: bool, last_step: bool, game: Game) -> bool | None:
    """Return true to give the pot, and the war, to the loser that laid `card`. Default: false.

    Asked of each card that a war's loser laid, once a battle has decided the war. `last_step`
    says whether it was laid in the deciding step. Of several such losers, the one with the best
    face-up card takes the pot, and then the lowest seat.
    """


@hook(
    Stage.PLAY,
    topic="running out",
    default="a seat with too few cards for a war loses",
    validate=validation.shortage,
    normalise=normalising.shortage,
    own_seat="seat",
    always_read=("cards_left",),
    first_depth=1,
    possible=lambda parts: parts["cards_left"] < parts["cards_needed"],
    fed_by=("warlab_value", "warlab_face_down", "warlab_score"),
    pots=(WonPile, UnderHand),
    unasked="the pot goes to a score pile, so shortage rules are not asked",
    only_with=None,
)
def warlab_out_of_cards(
    cards_left: int, cards_needed: int, seat: int, depth: int, game: Game
) -> Shortage | None:
    """Say what a seat does when it holds fewer cards than the next step of a war needs.

    `Lose()`, the default, puts it out, and its cards join the pot. `Draw()` ends the game.
    `Redeal()` starts it over, with `same=True` from the first deal. `Stand()` lays nothing, and
    fights on with the card that is face up. `Lay(face_down=k)` lays k cards and turns up as many
    of the usual ones as are left; with `others_match=True`, no seat lays more. `cards_needed`
    counts the face-up cards too.

    `Borrow()` takes the cards that the seat lacks from the top of the other fighter that holds
    most, or of the lowest seat among equals. The lender shuffles its won pile as if it were laying
    them. They go under the borrower's own cards, and are not given back. If the lender would then
    be short itself, the borrower loses.

    Asked of each short seat. Any `Draw` comes first, then the lowest seat's `Redeal`. Then seats
    borrow, in order, each from whoever holds most by then. If every seat in the war would lose,
    the one that holds most takes the pot, unless that is tied too. If every seat stands, the pot
    goes to the next round's winner.
    """


# Collecting the pot


@hook(
    Stage.PLAY,
    topic="pickup order",
    default="seat by seat",
    validate=validation.sort_key,
    laid_by={"card": "seat"},
    own_seat="winner",
    always_read=("winner",),
    possible=lambda parts: parts["position"] > 1 or parts["face_up"],
    fed_by=("warlab_value",),
    knows_winner=True,
    pots=(UnderHand,),
    unasked="the pot does not go under the hand, so its order is never asked for",
    only_with=None,
)
def warlab_pickup_key(
    card: Card, seat: int, winner: int, position: int, face_up: bool, depth: int, game: Game
) -> SortKey | Marker | None:
    """Return a sort key for a card that goes under the hand of `winner`, or `SHUFFLED`.

    The lowest key comes up first. A key is a number, a string or a tuple of them. `seat` laid
    the card in step `depth`, and `position` counts that seat's cards this round, from 1. Equal
    keys go by seat, then position, which is also the default. For example, `seat != winner` puts
    the winner's own cards first. Return a key for every card of a pot, or `None` for them all.
    """


@hook(
    Stage.ROUND,
    topic="winnings",
    default="a won pile, shuffled when the hand runs out",
    validate=validation.winnings,
    normalise=normalising.winnings,
    own_seat="seat",
)
def warlab_winnings(seat: int, game: Game) -> Winnings | None:
    """Say where a pot goes if `seat` takes it.

    `UnderHand()` puts it there, in the order of `warlab_pickup_key`. `WonPile()` is shuffled and
    played when the hand is empty. `ScorePile()` is never played again, and holds for all seats or
    none: when one has no card to lay, the largest pile wins. Default: `WonPile()`, or
    `UnderHand()` if a rule orders the pot.

    A live rule is asked as each round starts, when `game.winner` is not yet known: once, or for
    each seat if it names `seat`.
    """


@hook(
    Stage.PLAY,
    topic="cards that leave",
    validate=validation.flag,
    normalise=normalising.flag,
    hidden=("seat", "other_seat"),
    laid_by={"card": "seat", "beaten_by": "other_seat"},
    own_seat="seat",
    always_read=("card", "beaten_by"),
    fed_by=("warlab_value", "warlab_score"),
)
def warlab_leaves_game(card: Card, beaten_by: Card, game: Game) -> bool | None:
    """Return true to take a losing card out of the game. Default: false.

    Asked of each losing card in the deciding battle. `beaten_by` is the winning card. A card that
    leaves goes to the discard pile of the seat that laid it.
    """


# Between rounds


@hook(Stage.ROUND, topic="early end", validate=validation.limits, every_answer_counts=True)
def warlab_limits(game: Game) -> Limit | Iterable[Limit] | None:
    """End games early: return a `Limit`, or several. Every answer counts.

    Most cards wins after `Limit(rounds=n)`, or once `Limit(seats_out=n)` are out, and a tie is a
    draw. The first seat to `Limit(wars_won=n)` wins. Those limits start again after a redeal.
    `Limit(total_rounds=n)` is like `rounds`, but counts on through it, as a clock would. A live
    rule is asked as each round starts.
    """


@hook(
    Stage.AFTER,
    topic="after each round",
    validate=validation.after_round,
    hidden=("winner",),
    own_seat="winner",
    knows_winner=True,
)
def warlab_after_round(game: Game) -> Move | Iterable[Move] | Win | Draw | None:
    """Keep counts, move cards, or end the game with `Win(seat=)` or `Draw()`.

    Always live, and asked of every rule exactly once a round, in the order named: after the pot
    is taken, and before anyone has lost for holding nothing. Each rule's moves are made before
    the next rule is asked, and the last outcome given stands. It takes no wrapper.

    `Move(from_seat=, to_seat=, count=1)` takes that many cards, or all if there are fewer or
    `count` is `"all"`. From a seat they are the top of its hand, as if they were laid: so the won
    pile is shuffled if the hand runs out. From `POT`, the pots that nobody won, they are the first
    of `game.carried`. From `None` they are the first of the discard pile of `to_seat`.

    `Move(from_seat=, to_seat=, cards=[...])` takes those very cards, or else equal ones: from a
    seat's hand, won pile or score pile, from `game.carried`, or from any discard pile. A card that
    is not there is an error, or with `missing_ok=True` is skipped.

    The cards go, in that order, to the end of wherever the pots of `to_seat` go. `where="top"` or
    `where="under"` puts them on top of its hand or under it, and the two seats may then be the
    same. `to_seat=None` takes them out of the game, to the discard pile of the seat that had or
    laid them. A move to a seat that is already out does nothing.
    """
