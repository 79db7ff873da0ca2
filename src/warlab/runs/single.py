"""Playing one game, for `warlab play`, `warlab.play` and the test kit."""

from collections.abc import Sequence

from warlab.catalogue.variant import Variant
from warlab.engines.reference.events import Watcher
from warlab.engines.reference.play import Play
from warlab.errors import InputError
from warlab.game import streams
from warlab.game.cards import Card, parse_hand
from warlab.game.outcomes import DRAW, GameResult, outcome_name
from warlab.limits import MAX_GAMES
from warlab.rulebook.book import Rulebook
from warlab.runs.settings import checked, checked_max_rounds, checked_seed

Hand = str | Sequence[Card | int | str]


def _cards(hand: object) -> tuple[Card, ...]:
    if not isinstance(hand, list | tuple):
        return (hand,) if isinstance(hand, Card) else parse_hand(str(hand))
    return tuple(card for item in hand for card in _cards(item))


class SingleGame:
    def __init__(
        self,
        variant: Variant,
        hands: Sequence[Hand] | None,
        seed: object,
        number: object,
        max_rounds: object,
    ) -> None:
        if number is not None and seed is None:
            raise InputError("--game picks a game from a run, so it needs that run's --seed too.")
        if isinstance(hands, str):
            raise InputError('Give one hand for each seat, as in hands=["A K 10", "2 JK 9h"].')
        self.seed, self.max_rounds = checked_seed(seed), checked_max_rounds(max_rounds)
        self.number = 1 if number is None else checked("--game", number, 1, MAX_GAMES)
        cards = [_cards(hand) for hand in hands or ()]
        self.book = Rulebook(variant.rules, cards or None)

    def start(self, watch: Watcher | None = None) -> Play:
        run = streams.run_key(self.seed, self.book.setup.deal_key)
        return Play(self.book, streams.game_key(run, self.number), watch=watch)

    def finish(self, play: Play) -> GameResult:
        end, state = play.run(self.max_rounds), play.state
        return GameResult(
            outcome=outcome_name(end),
            winner=end if end > DRAW else None,
            rounds=state.rounds,
            wars=state.wars,
            battles=state.battles,
            cards_laid=state.cards_laid,
            replays=state.replays,
            first_out=state.first_out or None,
            period=state.period or None,
            holdings=tuple(seat.holds + len(seat.score) for seat in state.seats),
            hands=tuple(self.book.setup.label([*seat.hand, *seat.won]) for seat in state.seats),
            seed=self.seed,
            game=self.number,
        )
