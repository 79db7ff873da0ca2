"""One variant's engine, with the checks that keep a rule from giving a wrong figure unseen."""

import attrs
import numpy as np

from warlab.catalogue.variant import Rules
from warlab.engines.all_deals import chance_in_words
from warlab.engines.batch import Array, Engine, GameFailedError, Games, Stop
from warlab.engines.reference.engine import ReferenceEngine
from warlab.errors import EnginesDifferError, ImpureRuleError, InputError, listed
from warlab.game.measures import ROUNDS
from warlab.limits import TREE_BYTES
from warlab.rulebook.book import Rulebook
from warlab.rulebook.inspection.outside import OutsideStateError
from warlab.runs.record import hand_flags, play_command, seeded_game
from warlab.runs.settings import Settings

_TRIAL_ROUNDS = 500
_GAMES_ON_BOTH_ENGINES = 3
# What one game leaves for the next may be rare, so that trial is long: about 300 classic games.
_ORDER_ROUNDS, _ORDER_ROUNDS_A_GAME, _ORDER_GAMES = 70_000, 5000, 1000


@attrs.frozen(kw_only=True)
class Task:
    """One variant's part in a job."""

    name: str
    rules: Rules
    engine: str
    paired: bool
    arguments: str | None
    fingerprint: str
    is_tabled: bool
    outside_reason: str | None


class StartAgainError(Exception):
    """A variant has turned out to use state outside the game."""

    def __init__(self, name: str, reason: str, changes: bool) -> None:
        super().__init__(name, reason, changes)
        self.name, self.reason, self.changes = name, reason, changes

    def tell(self, book: Rulebook) -> None:
        """What a worker has found out must reach the rulebook that the run starts again with."""
        book.outside.reason = self.reason
        book.outside.changes |= self.changes


class GuardedEngine:
    def __init__(self, task: Task, book: Rulebook, settings: Settings, budget: int) -> None:
        self._task, self._book, self._settings = task, book, settings
        self._games_interact = False
        self._rules = listed(dict.fromkeys(a.rule for a in book.unvetted) or [task.name], "or")
        self.engine: Engine = ReferenceEngine(book, tracked=settings.tracks_course)
        if task.engine == "fast":
            from warlab.engines.fast.engine import FastEngine

            self.engine = FastEngine(book, budget=budget, tracked=settings.tracks_course)

    @classmethod
    def fast(
        cls, name: str, arguments: str | None, book: Rulebook, settings: Settings
    ) -> "GuardedEngine":
        """For a variant that is played by itself, and no part of a job."""
        task = Task(
            name=name,
            rules=tuple(book.uses),
            engine="fast",
            paired=False,
            arguments=arguments,
            fingerprint="",
            is_tabled=book.is_tabled,
            outside_reason=None,
        )
        return cls(task, book, settings, TREE_BYTES)

    def play(self, first: int, count: int, stop: Stop, deals: Array = None) -> Games:
        rounds = self._settings.max_rounds
        games = self._play(self.engine, first, count, rounds, stop, deals, closely=False)
        if self._settings.all_deals and games.chance:
            raise self._inexact(chance_in_words(games.chance, self._book))
        return games

    def try_out(self, games: int = 8) -> None:
        """Refuse rules that play a few games differently a second time, or on the other engine."""
        outside, stop = self._book.outside, Stop()
        if self._book.is_tabled and not outside.reason:
            return
        games = min(games, self._settings.games or games)
        rounds = min(_TRIAL_ROUNDS, self._settings.max_rounds)
        once = self._play(self.engine, 1, games, rounds, stop)
        outside.restore()
        # In another order if no state has been seen, so that any which is out of sight shows.
        for number in range(1, games + 1) if outside.changes else range(games, 0, -1):
            again = self._play(self.engine, number, 1, rounds, stop)
            if not _is_same_game(again, once, number):
                raise ImpureRuleError(
                    f"The rule {self._rules} played the same games differently the second time. "
                    "Keep what it remembers in game.scratch, and use game.rng for chance."
                )
        outside.restore()
        if self._task.engine == "fast":
            reference = ReferenceEngine(self._book)
            for number in range(1, min(games, _GAMES_ON_BOTH_ENGINES) + 1):
                slowly = self._play(reference, number, 1, rounds, stop)
                if not _is_same_game(slowly, once, number):
                    raise EnginesDifferError(
                        f"The two engines play game {number} of {self._task.name} differently, so "
                        "no figure could be trusted. Does a hook keep state between questions? "
                        "Then it must name `game`. --engine reference asks every question anew."
                    )

    def games_interact(self) -> bool:
        """Whether one of the first games goes another way alone than after those before it."""
        outside, settings = self._book.outside, self._settings
        if not outside.may_carry_over:
            return False
        rounds = min(_ORDER_ROUNDS_A_GAME, settings.max_rounds)

        def play(number: int) -> Games:
            return self._play(self.engine, number, 1, rounds, Stop(), closely=False)

        in_order, played = list[Games](), 0
        while played < _ORDER_ROUNDS and len(in_order) < min(settings.games or 2**62, _ORDER_GAMES):
            in_order.append(play(len(in_order) + 1))
            played += int(in_order[-1].table[ROUNDS, 0])
        outside.restore()
        while in_order and not self._games_interact:
            self._games_interact = not _is_same_game(play(len(in_order)), in_order.pop(), 1)
            outside.restore()
        return self._games_interact

    def _play(
        self,
        engine: Engine,
        first: int,
        count: int,
        rounds: int,
        stop: Stop,
        deals: Array = None,
        closely: bool = True,
    ) -> Games:
        settings, outside, played = self._settings, self._book.outside, []

        def play() -> None:
            played.append(engine.play(settings.seed or 0, first, count, rounds, stop, deals))

        try:
            if outside.generators.are_drawn_from(play, closely):
                raise ImpureRuleError(
                    f"The rule {self._rules} draws from a random generator that is not the "
                    "game's, so no seed could repeat the run. Name `game`, and use game.rng."
                )
            outside.check()
        except OutsideStateError as error:
            if settings.all_deals:
                raise self._inexact(str(error)) from None
            raise StartAgainError(self._task.name, str(error), outside.changes) from None
        except GameFailedError as failure:
            if self._games_interact:
                raise failure.error from None
            command = self._command(
                failure.number, None if deals is None else deals[failure.number - first]
            )
            raise type(failure.error)(f"{failure.error}\nTo watch that game: {command}") from None
        return played[-1]

    def _command(self, number: int, deal: Array) -> str:
        settings, setup = self._settings, self._book.setup
        if deal is None:
            words = seeded_game(attrs.evolve(settings, seed=settings.seed or 0), number)
            call = f"seed={settings.seed or 0}, game={number}"
        else:
            hands = [setup.label(hand) for hand in setup.split(deal.tolist())]
            words, call = " ".join(hand_flags(hands)), f"hands={hands}"
        return play_command(self._task.arguments, settings, words) or f"warlab.play(..., {call})"

    def _inexact(self, reason: str | None) -> InputError:
        return InputError(
            f"--all-deals cannot give exact figures for {self._task.name}, because a deal does not "
            f"settle its game: {reason}. Leave out --all-deals to sample games instead."
        )


def _is_same_game(alone: Games, among: Games, number: int) -> bool:
    def totals(games: Games, index: int) -> dict[str, int]:
        return {name: int(each[index]) for name, each in games.counts.items() if each[index]}

    same_rows = np.array_equal(alone.table[:, 0], among.table[:, number - 1])
    return same_rows and totals(alone, 0) == totals(among, number - 1)
