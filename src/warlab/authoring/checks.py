"""The checks of `warlab check` and `warlab.testing.check`, for the author of a rule.

They play a variant's first games on both engines, through the same guards as a real run, and then
without each of its rules in turn. Each finding is a `Check`, which the caller prints or raises.
"""

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import attrs

from warlab.authoring.hook_speed import speed_of_hooks
from warlab.catalogue.building import build_rule
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Variant
from warlab.engines.batch import Games, Stop
from warlab.errors import BadRuleError, RuleError, WarlabError, listed
from warlab.game.measures import END
from warlab.plumbing.caller import Terminal
from warlab.plumbing.files import PathLike
from warlab.plumbing.words import counted
from warlab.rulebook.account.advice import (
    ObservedEffects,
    warnings_after_play,
    warnings_before_play,
)
from warlab.rulebook.book import Rulebook
from warlab.runs.planning import plan
from warlab.runs.planning.request import Request
from warlab.runs.record import Run
from warlab.runs.settings import Settings
from warlab.runs.workers.engine_choice import make_worker
from warlab.runs.workers.guarded import StartAgainError

_MAX_ROUNDS = 3000
_MOST_BATCHES = 4
# In standard errors. A fair variant gets past this about once in 2,000 checks.
_CLEARLY = 3.5


@attrs.frozen
class Check:
    """One line of `warlab check`: what was checked, how that went, and what was found."""

    status: Literal["ok", "remark", "warning", "skipped", "FAILED"]
    name: str
    detail: str


def run_checks(
    argument: object, plugins: Sequence[PathLike], games: Any, seed: Any
) -> Iterator[Check]:
    """Check each variant that an argument names.

    A faulty rule is a failed check. Other bad input, such as a missing file, raises an error.
    """
    settings = Request(games=games, seed=seed, max_rounds=_MAX_ROUNDS).settings()
    try:
        resolver = Resolver(plugins)
        variants = resolver.many([argument])
        for variant in variants:
            if len(variants) > 1:
                yield Check("ok", "variant", variant.name)
            yield from _check_variant(variant, resolver.arguments(variant), settings)
    except BadRuleError as error:
        yield Check("FAILED", error.check, str(error))
    except RuleError as error:
        yield Check("FAILED", "runs", str(error))


def _check_variant(variant: Variant, arguments: str | None, settings: Settings) -> Iterator[Check]:
    """Yield the checks of one variant in turn.

    Most faults are raised by building or playing it, and `run_checks` reports those. So an "ok"
    here says that the step before it raised nothing.
    """
    hooks = dict.fromkeys(name for use in variant.rules for name, _ in build_rule(use).hooks)
    yield Check("ok", "signatures", listed(hooks) if hooks else "no rule is named")
    book = Rulebook(variant.rules)
    played, games = (
        _FirstGames(variant, arguments, book, settings, "reference"),
        _how_many(settings),
    )
    yield Check(
        "ok", "answers", "all are valid" if book.is_all_tables else f"all are valid in {games}"
    )
    repeats = "the live hooks repeat by seed" if book.live_rules else "no answer wavers"
    yield Check("ok", "purity", f"{repeats}, and no outside generator is used")

    fast = _FirstGames(variant, arguments, book, settings, "auto")
    later = fast.once_learnt()
    if fast.record.engine != "fast":
        why = fast.record.engine_reason
        yield Check("skipped", "engines agree", f"only the reference engine can play it: {why}")
    elif differing := _differing(fast.games, played.games):
        fix = "Does a hook keep state between questions? Then it must name `game`."
        yield Check("FAILED", "engines agree", f"{differing} of {games} differ. {fix}")
    else:
        yield Check("ok", "engines agree", f"on {games}")
    yield from (Check("ok", "speed", text) for text in speed_of_hooks(book, later))
    # A hook that is called every time has just had a line of its own.
    if later.hint and not any(why in later.hint for why in book.outside.reasons.values()):
        yield Check("warning", "speed", f"{later.hint}.")

    for text in [*warnings_before_play(book), *warnings_after_play(book, ObservedEffects())]:
        yield Check("warning", "rules answer", text)
    for place in range(len(variant.rules)):
        yield _effect(variant, place, book, settings, played.games)
    yield from _favoured_seat(book, played.games)


def _how_many(settings: Settings) -> str:
    return counted(settings.games or 0, "game")


class _FirstGames:
    """A variant's first games, in `games`, played on one engine by a worker as in a real run."""

    def __init__(
        self,
        variant: Variant,
        arguments: str | None,
        book: Rulebook,
        settings: Settings,
        engine: str,
    ) -> None:
        self._count, self._book, self._engine = settings.games or 0, book, engine
        self.record = plan.describe_variant(variant, arguments, book, book, settings)
        self._run = Run(settings=settings, variants=[self.record], arguments=None)
        self._start()

    def _start(self) -> None:
        """Play the first games, and again whenever a hook turns out to use outside state."""
        while True:
            with contextlib.suppress(StartAgainError):
                self._worker = make_worker(
                    self._run, [self._book], self._engine, True, Terminal(), trial_games=30
                )
                self.games = self.play(0)
                break
        self._book.outside.restore()

    def once_learnt(self) -> Games:
        """Play on until most answers are learnt. Those games are more like a long run's."""
        while True:
            games = self.games
            with contextlib.suppress(StartAgainError):
                for batch in range(1, _MOST_BATCHES):
                    if games.starting_up:
                        games = self.play(batch * self._count)
                return games
            self._start()

    def play(self, start: int) -> Games:
        chunk = self._worker.play(start, self._count, Stop())
        assert chunk is not None
        return chunk.games.games[0]


def _favoured_seat(book: Rulebook, played: Games) -> Iterator[Check]:
    """Remark on a seat that clearly wins most, although the rules seem to treat all alike."""
    setup, ends = book.setup, played.table[END].tolist()
    if any(use.seat for use in book.uses) or any(setup.promised) or len(set(setup.sizes)) > 1:
        return
    wins = {seat: ends.count(seat) for seat in range(1, setup.seats + 1)}
    seat, won, fair = max(wins, key=wins.__getitem__), sum(wins.values()), 1 / setup.seats
    if wins[seat] - won * fair > _CLEARLY * math.sqrt(won * fair * (1 - fair)):
        yield Check(
            "remark",
            "seats",
            f"seat {seat} won {wins[seat]:,} of the {won:,} games that had a winner, although no "
            "rule has @SEAT. If that is not meant, look for what goes seat by seat: a pot, and so "
            "a won pile, holds seat 1's cards before seat 2's, whoever won, and a loop over the "
            "seats comes to seat 1 first.",
        )


def _differing(one: Games, other: Games) -> int:
    """Count the games whose outcome or totals differ."""
    return int((one.table != other.table).any(axis=0).sum())


def _effect(
    variant: Variant, place: int, book: Rulebook, settings: Settings, played: Games
) -> Check:
    """Say how many of the games one rule changes, by playing them without it."""
    name, games = book.rules[place].label, _how_many(settings)
    rest = attrs.evolve(variant, rules=variant.rules[:place] + variant.rules[place + 1 :])
    try:
        without = Rulebook(rest.rules)
        if without.setup.deal_key != book.setup.deal_key:
            return Check("ok", "changes games", f"{name} changes the deck or the deal")
        changed = _differing(_FirstGames(rest, None, without, settings, "reference").games, played)
    except WarlabError:
        return Check("ok", "changes games", f"the other rules cannot be played without {name}")
    counts = any(a.live_rule and a.live_rule.counted for a in book.impls if a.place == place)
    if counts and not changed:
        return Check("ok", "changes games", f"{name} only counts")
    if changed:
        return Check("ok", "changes games", f"{name} changed {changed:,} of {games}")
    return Check(
        "warning",
        "changes games",
        f"{name} changed no game of {settings.games:,}. It may only say what already holds, or "
        "apply very rarely.",
    )
