"""The checks of `warlab check`."""

from collections.abc import Iterator, Sequence
from typing import Literal

import attrs

from warlab.catalogue.building import build_rule
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Variant
from warlab.engines.batch import Array, Stop
from warlab.engines.reference.events import Event
from warlab.engines.reference.play import Play
from warlab.errors import BadRuleError, RuleError, WarlabError, listed
from warlab.game import streams
from warlab.game.state import State
from warlab.limits import MAX_GAMES
from warlab.plumbing.files import PathLike
from warlab.plumbing.words import counted
from warlab.rulebook.advice import idle_rules
from warlab.rulebook.book import Rulebook
from warlab.runs import engine_choice, planning
from warlab.runs.progress import Progress
from warlab.runs.record import Run
from warlab.runs.settings import Settings, checked, make_settings
from warlab.runs.worker import Worker

_MAX_ROUNDS = 3000


@attrs.frozen
class Check:
    status: Literal["ok", "warning", "skipped", "FAILED"]
    name: str
    detail: str


def run_checks(
    argument: object, plugins: Sequence[PathLike], games: object, seed: object
) -> Iterator[Check]:
    """A faulty rule is a failed check. Other bad input, such as a missing file, is raised."""
    settings = make_settings(
        games=checked("--games", games, 1, MAX_GAMES), seed=seed, max_rounds=_MAX_ROUNDS
    )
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
    hooks = dict.fromkeys(hook for use in variant.rules for hook in build_rule(use).hooks)
    yield Check("ok", "signatures", listed(hooks) if hooks else "no rule is named")
    book = Rulebook(variant.rules)
    reference = _worker(variant, arguments, book, settings, "reference")
    reference.check_repeatable(min(50, settings.games or 1))
    played, games = _games(reference), counted(settings.games or 0, "game")
    yield Check("ok", "answers", f"all are valid{f' in {games}' if book.slow else ''}")
    repeats = "the live hooks repeat by seed" if book.referee.live else "no answer wavers"
    yield Check("ok", "purity", f"{repeats}, and no outside generator is used")

    if lost := _first_loss(book, settings):
        yield Check("FAILED", "no card lost", lost)
    else:
        yield Check("ok", "no card lost", f"after every round of {games}")

    fast = _worker(variant, arguments, book, settings, "auto")
    if fast.job.tasks[0].engine != "fast":
        why = "; ".join(book.slow.values()) or "Numba could not load"
        yield Check("skipped", "engines agree", f"only the reference engine can play it: {why}")
    elif differing := _differing(_games(fast), played):
        fix = "Does a hook keep state between questions? Then it must name `game`."
        yield Check("FAILED", "engines agree", f"{differing} of {games} differ. {fix}")
    else:
        yield Check("ok", "engines agree", f"on {games}")

    for text in [*idle_rules(book), *idle_rules(book, book.deciders)]:
        yield Check("warning", "rules answer", text)
    for place in range(len(variant.rules)):
        yield _effect(variant, place, book, settings, played)


def _worker(
    variant: Variant, arguments: str | None, book: Rulebook, settings: Settings, engine: str
) -> Worker:
    record = planning.describe_variant(variant, arguments, book, book, settings)
    run = Run(settings=settings, variants=[record], arguments=None)
    return engine_choice.make_worker(run, [book], engine, True, Progress().note)


def _games(worker: Worker) -> Array:
    chunk = worker.play(0, worker.job.settings.games or 0, Stop())
    assert chunk is not None
    return chunk.games[0]


def _differing(one: Array, other: Array) -> int:
    return int((one != other).any(axis=0).sum())


def cards_in_play(state: State) -> list[int]:
    """Every card, wherever it is, at the end of a round."""
    cards = [card for seat in state.seats for card in (*seat.hand, *seat.won, *seat.score)]
    unclaimed = state.winner is None and state.pot[-1] not in state.carried[-1:]
    on_table = state.carried + state.pot if unclaimed else state.carried
    return sorted([*cards, *state.gone, *(entry[0] for entry in on_table)])


def _first_loss(book: Rulebook, settings: Settings) -> str | None:
    deck, losses = list(range(len(book.setup.cards))), []

    def count(state: State, event: Event) -> None:
        if event.kind == "round" and cards_in_play(state) != deck:
            losses.append(state.rounds)

    run = streams.run_key(settings.seed or 0, book.setup.deal_key)
    for game in range(1, (settings.games or 0) + 1):
        Play(book, streams.game_key(run, game), watch=count).run(settings.max_rounds)
        if losses:
            return f"a card is lost or doubled in round {losses[0]} of game {game}"
    return None


def _effect(
    variant: Variant, place: int, book: Rulebook, settings: Settings, played: Array
) -> Check:
    name, games = book.rules[place].label, counted(settings.games or 0, "game")
    rest = attrs.evolve(variant, rules=variant.rules[:place] + variant.rules[place + 1 :])
    try:
        without = Rulebook(rest.rules)
        if without.setup.deal_key != book.setup.deal_key:
            return Check("ok", "changes games", f"{name} changes the deck or the deal")
        changed = _differing(_games(_worker(rest, None, without, settings, "reference")), played)
    except WarlabError:
        return Check("ok", "changes games", f"the other rules cannot be played without {name}")
    if changed:
        return Check("ok", "changes games", f"{name} changed {changed:,} of {games}")
    return Check(
        "warning",
        "changes games",
        f"{name} changed no game of {settings.games:,}. It may only say what already holds, or "
        "apply very rarely.",
    )
