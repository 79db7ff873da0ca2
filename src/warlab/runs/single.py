"""Playing one game on the reference engine, for `warlab play`, the lab and the test kit."""

import contextlib
import warnings
from collections.abc import Callable, Sequence

from warlab.catalogue.building import build_rule
from warlab.catalogue.variant import Rules, Variant
from warlab.engines.reference.events import Event, Watcher
from warlab.engines.reference.game import ReferenceGame
from warlab.engines.reference.state import State
from warlab.errors import InputError, RuleWarning
from warlab.game import streams
from warlab.game.hands import COUNTED_HANDS, AnyOrder, Hand, TypedHands, read_deck, read_hands
from warlab.game.outcomes import DRAW, GameSummary, outcome_name
from warlab.limits import MAX_GAMES
from warlab.rulebook.account.advice import ObservedEffects, winner_warnings
from warlab.rulebook.book import Rulebook
from warlab.rulebook.listening import Listener, listening_to
from warlab.runs.settings import checked, checked_max_rounds, checked_seed
from warlab.runs.workers.set_trial import refuse_set_order


def count_seats(rules: Rules) -> int:
    """How many seats a variant has.

    Only the rules about seats are built: another may refuse a deck that typed cards will replace.
    """
    seating = [use for use in rules if "warlab_seats" in dict(build_rule(use).hooks)]
    return Rulebook(seating).setup.seats if seating else 2


def typed_deal(rules: Rules, hands: Sequence[Hand] | None, deck: Hand | None = None) -> TypedHands:
    """Read the hands or the deck that the user typed, if any, and check them against the seats."""
    typed = read_hands(() if hands is None else hands)
    if deck is not None:
        if typed.cards:
            raise InputError("--deck and --hand both give the cards. Keep one.")
        return read_deck(deck, count_seats(rules))
    if isinstance(hands, str) and len(typed.cards) == 1:
        raise InputError('Give one hand for each seat, as in hands=["A K 10", "2 JK 9h"].')
    if typed.cards:
        typed.check_seats(count_seats(rules))
    return typed


def _warn_the_caller(note: str) -> None:
    warnings.warn(note, RuleWarning, stacklevel=4)


class History:
    """A watcher that keeps how many cards each seat has: at the deal, and after each round."""

    def __init__(self) -> None:
        self.held: list[tuple[int, ...]] = []
        self.war_rounds: list[int] = []
        """The rounds in which a war was fought."""
        # A long game comes to the same counts again and again, and keeps one tuple for each.
        self._known: dict[tuple[int, ...], tuple[int, ...]] = {}

    def __call__(self, state: State, event: Event) -> None:
        if event.kind in ("dealt", "round"):
            held = tuple(seat.owns for seat in state.seats)
            # A new deal takes the place of the round that was broken off.
            self.held[state.rounds :] = [self._known.setdefault(held, held)]
        at_war = event.kind == "short" or (event.kind == "round" and state.pot[-1].depth)
        if at_war and self.war_rounds[-1:] != [state.rounds]:
            self.war_rounds.append(state.rounds)


class SingleGame:
    """One game, set up from a user's options, which it checks. It can be played many times.

    `made_up` is for the deals of a plugin's own tests. It turns off the warning that hands seem to
    start with a count of their cards, and the slow trial of `set_trial`, which `warlab check`
    makes.
    """

    def __init__(
        self,
        variant: Variant,
        hands: Sequence[Hand] | None,
        seed: object,
        number: object,
        max_rounds: object,
        *,
        deck: Hand | None = None,
        any_order: bool = False,
        made_up: bool = False,
        warn: Callable[[str], None] = _warn_the_caller,
    ) -> None:
        if number is not None and seed is None:
            raise InputError("--game picks a game from a run, so it needs that run's --seed too.")
        self.seed, self.max_rounds = checked_seed(seed), checked_max_rounds(max_rounds)
        self.number = 1 if number is None else checked("--game", number, 1, MAX_GAMES)
        self.name, self._warn = variant.name, warn
        typed = typed_deal(variant.rules, hands, deck)
        for note in typed.notes:
            if not (made_up and note == COUNTED_HANDS):
                warn(note)
        if any_order and not typed.cards:
            raise InputError(
                "--any-order shuffles the hands that you give. Add --hand for each seat."
            )
        cards = AnyOrder(typed.cards) if any_order else typed.cards or None
        self.book = Rulebook(variant.rules, cards)
        for note in [] if made_up else refuse_set_order([self.book], cards):
            warn(note)

    @property
    def title(self) -> str:
        return f"{self.name}, --seed {self.seed} --game {self.number}"

    def play(self, watch: Watcher | None = None, listen: Listener | None = None) -> GameSummary:
        """Play to the end. `watch` is told each event, and `listen` each answer of a hook."""
        with listening_to(self.book, listen) if listen else contextlib.nullcontext():
            game = self._start(watch)
            end = self.book.with_own_chance(lambda: game.run(self.max_rounds), self.name)
        return self._summary(game, end)

    def _start(self, watch: Watcher | None = None) -> ReferenceGame:
        run = streams.run_key(self.seed, self.book.setup.deal_key)
        return ReferenceGame(self.book, streams.game_key(run, self.number), watch=watch)

    def _summary(self, game: ReferenceGame, end: int) -> GameSummary:
        state = game.state
        for text in winner_warnings(self.book, ObservedEffects.of(self.book)):
            self._warn(text)
        return GameSummary(
            outcome=outcome_name(end),
            winner=end if end > DRAW else None,
            rounds=state.rounds,
            wars=state.wars,
            battles=state.battles,
            cards_laid=state.cards_laid,
            replays=state.replays,
            first_out=state.first_out or None,
            period=state.period or None,
            holdings=tuple(seat.owns for seat in state.seats),
            hands=tuple(self.book.setup.label([*seat.hand, *seat.won]) for seat in state.seats),
            seed=self.seed,
            game=self.number,
            deal=tuple(map(self.book.setup.label, game.first_deal)),
            cycle_start=self._start().cycle_start(state.period) if state.period else None,
            counts=dict(sorted(state.counts.items())),
        )
