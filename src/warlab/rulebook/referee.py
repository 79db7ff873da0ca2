"""One answer to each question of play, from all of a variant's rules and the defaults."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, Final, Generic, Protocol, TypeVar

import attrs

from warlab.game.answers import (
    SHUFFLED,
    Draw,
    Lose,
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
from warlab.game.state import Entry, State
from warlab.game.view import Game
from warlab.rulebook import faults
from warlab.rulebook.askers import Asker, Askers, decide, gather
from warlab.rulebook.setup import Setup
from warlab.rulebook.verdicts import FIRST, SECOND, TIE, keys_of, verdict_of

F = TypeVar("F", bound=Callable[..., Any])
T_co = TypeVar("T_co", covariant=True)

NO_LIMIT: Final = 2**62
DEFAULT_FACE_DOWN: Final = 3

# The hooks whose answers go into each hook's questions, or into its default.
_FEEDS = {
    "warlab_strength": ("warlab_value",),
    "warlab_battle": ("warlab_value", "warlab_strength"),
    "warlab_face_down": ("warlab_value",),
    "warlab_claims_pot": ("warlab_value",),
    "warlab_leaves_game": ("warlab_value",),
    "warlab_pickup_key": ("warlab_value",),
    "warlab_out_of_cards": ("warlab_value", "warlab_face_down"),
}


@attrs.frozen
class Terms:
    """What holds for a whole round."""

    winnings: Winnings
    round_limit: int
    wars_limit: int


class _ByCard(Protocol[T_co]):
    def __getitem__(self, card: int, /) -> T_co: ...


@attrs.frozen
class _Asked(Generic[T_co]):
    """Looks like a list with an item for each card, but asks anew each time."""

    ask: Callable[[int], T_co]

    def __getitem__(self, card: int) -> T_co:
        return self.ask(card)


class Referee:
    """Cards are passed as places in the deck. Answers that cannot change are remembered."""

    def __init__(self, askers: Askers, setup: Setup) -> None:
        self.askers = askers
        self.setup = setup
        self.live = [asker for found in askers.values() for asker in found if asker.live]
        self.battle_askers = askers["warlab_battle"]
        self.round_askers = askers["warlab_after_round"][::-1]
        self.cards: _ByCard[Card] = setup.cards
        """Each card with the value that it has now."""
        if self.is_live("warlab_value"):
            self.cards = _Asked(self._valued_card)
        self.strengths: _ByCard[float] = _Asked(self._strength)
        self.battle = self._remembered("warlab_battle", self._battle)
        self.face_down = self._remembered("warlab_face_down", self._face_down)
        self.joins_war = self._remembered("warlab_joins_war", self._joins_war)
        self.claims_pot = self._remembered("warlab_claims_pot", self._claims_pot)
        self.leaves_game = self._remembered("warlab_leaves_game", self._leaves_game)
        self.out_of_cards = self._remembered("warlab_out_of_cards", self._out_of_cards)
        self.pair_order = self._remembered("warlab_pickup_key", self._pair_order)

    def is_live(self, hook: str) -> bool:
        """Whether a hook's answers can depend on the game, by itself or through earlier hooks."""
        hooks = (hook, *_FEEDS.get(hook, ()))
        return any(asker.hook in hooks for asker in self.live)

    def _remembered(self, hook: str, method: F) -> F:
        return method if self.is_live(hook) else functools.lru_cache(1 << 16)(method)  # type: ignore[return-value]

    def settle_strengths(self) -> None:
        """Ask for each card's strength once and for all, unless it can change in play."""
        if not self.is_live("warlab_strength"):
            self.strengths = [*map(self._strength, range(len(self.setup.cards)))]

    def begin(self, state: State) -> None:
        """Give each live rule its view of a new game."""
        views: dict[int, Game] = {}
        for asker in sorted(self.live, key=lambda asker: asker.place):
            if asker.place not in views:
                views[asker.place] = Game(state, self.setup.cards, stream=len(views))
            asker.game = views[asker.place]

    def terms(self) -> Terms:
        keys = self.askers["warlab_pickup_key"]
        ordered = any(asker.live or asker.has_opinion for asker in keys)
        default = UnderHand() if ordered else WonPile()
        answers = gather(self.askers["warlab_limits"], (), faults.limits)
        limits = [limit for answer in answers for limit in faults.as_list(answer)]
        return Terms(
            decide(self.askers["warlab_winnings"], (), faults.winnings, default),
            round_limit=min([NO_LIMIT, *(int(x.rounds) for x in limits if x.rounds)]),
            wars_limit=min([NO_LIMIT, *(int(x.wars_won) for x in limits if x.wars_won)]),
        )

    def _valued_card(self, place: int) -> Card:
        card = self.setup.cards[place]
        plain = Card(card.rank, card.suit)
        value = decide(self.askers["warlab_value"], (plain,), faults.number, card.rank)
        return Card(card.rank, card.suit, value=value)

    def _strength(self, place: int) -> float:
        card = self.cards[place]
        strength: float = decide(self.askers["warlab_strength"], (card,), faults.number, card.value)
        return strength

    def _battle(self, first: int, second: int, seat: int, other_seat: int, depth: int) -> int:
        card, other = self.cards[first], self.cards[second]
        for asker in self.battle_askers:
            if answers := asker.both_ways(card, other, seat, other_seat, depth):
                return verdict_of(asker, (card, other, seat, other_seat, depth), *answers)
        strength, other_strength = self.strengths[first], self.strengths[second]
        return FIRST if strength > other_strength else SECOND if strength < other_strength else TIE

    def _face_down(self, card: int, depth: int) -> int:
        askers, question = self.askers["warlab_face_down"], (self.cards[card], depth)
        return int(decide(askers, question, faults.face_down, DEFAULT_FACE_DOWN))

    def _joins_war(self, is_leader: bool) -> bool:
        return bool(decide(self.askers["warlab_joins_war"], (is_leader,), faults.flag, is_leader))

    def _claims_pot(self, card: int, face_up: bool, last_step: bool) -> bool:
        question = (self.cards[card], face_up, last_step)
        return bool(decide(self.askers["warlab_claims_pot"], question, faults.flag, False))

    def _leaves_game(self, card: int, beaten_by: int) -> bool:
        question = (self.cards[card], self.cards[beaten_by])
        return bool(decide(self.askers["warlab_leaves_game"], question, faults.flag, False))

    def _out_of_cards(self, cards_left: int, cards_needed: int, seat: int, depth: int) -> Shortage:
        action: Shortage = decide(
            self.askers["warlab_out_of_cards"],
            (cards_left, cards_needed, seat, depth),
            lambda answer: faults.shortage(answer, cards_left),
            Lose(),
        )
        return action

    def pickup_keys(self, pot: Sequence[Entry], winner: int) -> list[SortKey] | Marker:
        """A sort key for each card of a pot, or SHUFFLED."""
        questions = [(self.cards[card], seat, winner, at, up) for card, seat, at, up, _ in pot]
        for asker in self.askers["warlab_pickup_key"]:
            answers = [asker.ask(*question) for question in questions]
            if any(answer is not None for answer in answers):
                asker.decided = True
                return keys_of(asker, questions, answers)
        return [0] * len(pot)

    def _pair_order(self, first: int, second: int, winner: int) -> tuple[int, int] | None:
        """The pickup order of a two-seat pot with no war, or None if it is shuffled."""
        keys: Any = self.pickup_keys([(first, 1, 1, True, 0), (second, 2, 1, True, 0)], winner)
        if keys is SHUFFLED:
            return None
        return (second, first) if keys[1] < keys[0] else (first, second)

    def after_round(self, asker: Asker, answer: Any) -> list[Move | Win | Draw]:
        """The actions in a rule's answer to `warlab_after_round`."""
        answer = asker.exhausted(answer, ())
        if fix := faults.after_round(answer, self.setup.seats):
            raise asker.refusal((), answer, fix)
        actions = faults.as_list(answer)
        asker.decided |= bool(actions)
        return actions
