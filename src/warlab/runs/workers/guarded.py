"""One variant's engine within a worker, with the checks that keep a wrong figure from going unseen.

Around each batch of games, `GuardedEngine` watches for draws from an outside random generator and
for changes to state outside the game. It has `trials.py` replay some games, and it adds to a rule's
error the command that shows the game in which it failed.
"""

import functools

import attrs

from warlab.catalogue.variant import Rules
from warlab.engines.all_deals import chance_in_words
from warlab.engines.batch import Array, Engine, GameFailedError, Games, Stop, off_main_thread
from warlab.engines.reference.engine import ReferenceEngine
from warlab.errors import InputError
from warlab.limits import TREE_BYTES
from warlab.rulebook.book import Rulebook
from warlab.rulebook.purity.outside import OutsideFindings, OutsideStateError
from warlab.runs.record import hand_flags, play_command, seeded_game
from warlab.runs.settings import Settings
from warlab.runs.workers.trials import Trials


@attrs.frozen(kw_only=True)
class VariantJob:
    """One variant's part of a `worker.Job`: its rules, and what was settled before play."""

    name: str
    rules: Rules
    engine: str
    paired: bool
    arguments: str | None
    fingerprint: str
    is_all_tables: bool
    findings: OutsideFindings
    """What is known of the state that its hooks use outside the game."""


class StartAgainError(Exception):
    """The run must start again, because a hook has turned out to use state outside the game.

    Answers from that hook's table or tree may have been wrong. `name` is the variant's.
    """

    def __init__(self, name: str, reason: str, findings: OutsideFindings) -> None:
        super().__init__(name, reason, findings)
        self.name, self.reason, self.findings = name, reason, findings

    def tell(self, book: Rulebook) -> None:
        """Pass what a worker has found out to the rulebook that the run starts again with."""
        book.outside.adopt(self.findings)


class GuardedEngine:
    """Plays one variant's games on its engine. `budget` is the memory for its trees, in bytes."""

    def __init__(
        self, variant: VariantJob, book: Rulebook, settings: Settings, budget: int
    ) -> None:
        self._variant, self._book, self._settings = variant, book, settings
        self.engine: Engine = ReferenceEngine(book, tracked=settings.tracks_course)
        if variant.engine == "fast":
            from warlab.engines.fast.engine import FastEngine

            self.engine = FastEngine(book, budget=budget, tracked=settings.tracks_course)
        self._trials = Trials(
            variant.name, book, settings, functools.partial(self._play, self.engine)
        )

    @classmethod
    def fast(
        cls, name: str, arguments: str | None, book: Rulebook, settings: Settings
    ) -> "GuardedEngine":
        """Make one on the fast engine, for a variant that is played by itself and not in a job."""
        variant = VariantJob(
            name=name,
            rules=tuple(book.uses),
            engine="fast",
            paired=False,
            arguments=arguments,
            fingerprint="",
            is_all_tables=book.is_all_tables,
            findings=book.outside.findings,
        )
        return cls(variant, book, settings, TREE_BYTES)

    def play(self, first: int, count: int, stop: Stop, deals: Array = None) -> Games:
        """Play some of the run's games. Each row of `deals` is one game's deal."""
        games = self._play(self.engine, first, count, self._settings.max_rounds, stop, deals)
        if self._settings.all_deals and games.chance:
            raise self._inexact(chance_in_words(games.chance, self._book))
        if deals is None:
            self._trials.after_chunk(first, games, stop)
        return games

    def try_out(self, games: int = 8) -> None:
        """Play some trial games, and refuse rules whose games a seed cannot repeat."""
        on_reference = functools.partial(self._play, ReferenceEngine(self._book))
        self._trials.before_run(
            games,
            functools.partial(self._play, self.engine, closely=True),
            on_reference if self._variant.engine == "fast" else None,
        )

    def _play(
        self,
        engine: Engine,
        first: int,
        count: int,
        rounds: int,
        stop: Stop,
        deals: Array = None,
        closely: bool = False,
    ) -> Games:
        """Play a batch, and refuse a rule that drew from an outside generator or changed its data.

        `closely` also watches for generators in code that could not be read before play.
        """
        settings, outside = self._settings, self._book.outside

        def play() -> Games:
            return self._book.with_own_chance(
                lambda: engine.play(settings.seed or 0, first, count, rounds, stop, deals),
                self._variant.name,
                closely,
            )

        try:
            # The watch for draws hears only its own thread, which must be the one that plays.
            games = off_main_thread(play, stop) if outside.reason else play()
            outside.check()
        except OutsideStateError as error:
            if settings.all_deals:
                raise self._inexact(str(error)) from None
            raise StartAgainError(self._variant.name, str(error), outside.findings) from None
        except GameFailedError as failure:
            command = self._command(
                failure.number, None if deals is None else deals[failure.number - first]
            )
            raise type(failure.error)(f"{failure.error}\nTo watch that game: {command}") from None
        return games

    def _command(self, number: int, deal: Array) -> str:
        """The command, or else the Python call, that plays one game again."""
        settings, setup = self._settings, self._book.setup
        if deal is None:
            words = seeded_game(attrs.evolve(settings, seed=settings.seed or 0), number)
            call = f"seed={settings.seed or 0}, game={number}"
        else:
            hands = [setup.label(hand) for hand in setup.split(deal.tolist())]
            words, call = " ".join(hand_flags(hands)), f"hands={hands}"
        return play_command(self._variant.arguments, settings, words) or f"warlab.play(..., {call})"

    def _inexact(self, reason: str | None) -> InputError:
        """Make the refusal of `--all-deals` for games that depend on more than their deal."""
        return InputError(
            f"--all-deals cannot give exact figures for {self._variant.name}, because a deal does "
            f"not settle its game: {reason}. Leave out --all-deals to sample games instead."
        )
