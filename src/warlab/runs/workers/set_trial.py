"""Refusing a rule that goes by the order of a set, which changes each time that Python starts.

The order of a set of text, suits or cards follows from a hash that is salted for each process. So a
rule with a suspect use of a set (see `rulebook/purity/sets.py`) is tried in new processes, each
with another `PYTHONHASHSEED`. Each reports a digest of the rule's tables and first games, and these
must agree. The seeds are fixed, so the verdict on a rule is always the same.

This module is also the program that those processes run.
"""

import contextlib
import enum
import functools
import hashlib
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from warlab.catalogue.names import is_built_in
from warlab.catalogue.rules import RuleUse
from warlab.engines.reference.game import ReferenceGame
from warlab.errors import ImpureRuleError, WarlabError, listed
from warlab.game import streams
from warlab.game.cards import Card
from warlab.game.measures import ROWS
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import digest_of_answers
from warlab.rulebook.purity.reach import Reach, reach_of
from warlab.rulebook.purity.sets import OrderUse, constant_sets, suspect_uses

Hands = Sequence[Sequence[Card]] | None
"""The typed hands that replace the deck, if any do."""

# The first two put any set of suits in opposite orders. Each later pair is tried
# only while one of the rule's constant sets has had the same first member in every process.
_HASH_SEEDS = ((14, 85), (3, 4), (5, 6), (7, 8))
_ROUNDS, _ROUNDS_A_GAME = 10_000, 1000
_MOST_NAMED_USES = 3


class _ProcessResult(NamedTuple):
    """What one process found."""

    digest: str
    first_members: dict[str, str]
    """For each constant set whose order could change: its first member, by its sorted members."""


def refuse_set_order(books: Sequence[Rulebook], hands: Hands = None) -> list[str]:
    """Try each suspect rule, in the first variant that has it. Return notes on any not tried."""
    notes, seen = [], set[object]()
    for book in books:
        for place, use in enumerate(book.uses):
            identity = id(use.type.holder), *use.own_options.items()
            if is_built_in(use.type.origin) or identity in seen:
                continue
            seen.add(identity)
            # A rule from a script shares its file with the rest of that script.
            uses = suspect_uses(_reach(book, place), whole_files=use.type.origin is not None)
            repeats = not uses or _repeats(book.uses, place, hands)
            if repeats is None:
                notes.append(_untried(book.rules[place].label, uses))
            elif not repeats:
                raise _refusal(book.rules[place].label, uses)
    return notes


def _reach(book: Rulebook, place: int) -> Reach:
    return reach_of([impl.function for impl in book.impls if impl.place == place])


def _repeats(uses: Sequence[RuleUse], place: int, hands: Hands) -> bool | None:
    """Whether rules play alike in other processes. None if they cannot be sent to one."""
    import cloudpickle

    try:
        payload = cloudpickle.dumps((tuple(uses), place, hands))
    except (pickle.PicklingError, TypeError, AttributeError):
        return None
    return _agree_in_other_processes(payload)


@functools.lru_cache(64)
def _agree_in_other_processes(payload: bytes) -> bool | None:
    reports: list[_ProcessResult] = []
    for seeds in _HASH_SEEDS:
        try:
            with ThreadPoolExecutor(len(seeds)) as pool:
                reports += pool.map(functools.partial(_report_from_process, payload), seeds)
        except (OSError, subprocess.CalledProcessError):
            return None
        if len({report.digest for report in reports}) > 1:
            return False
        firsts = [report.first_members for report in reports]
        if all(len({each.get(members) for each in firsts}) > 1 for members in firsts[0]):
            break
    return True


def _report_from_process(payload: bytes, hash_seed: int) -> _ProcessResult:
    variables = {"PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=payload,
        capture_output=True,
        env=os.environ | variables,
        check=True,
    )
    # The rule may print too.
    return _ProcessResult(*json.loads(done.stdout.splitlines()[-1]))


def _report(payload: bytes) -> _ProcessResult:
    uses, place, cards = pickle.loads(payload)
    book = Rulebook(uses, cards, check_purity=False)
    figures: list[object] = [digest_of_answers(book)]
    run_key, rounds = streams.run_key(0, book.setup.deal_key), 0
    # The run itself will meet a rule's error, and report it.
    with contextlib.suppress(WarlabError):
        while rounds < _ROUNDS and (not book.is_all_tables or book.outside.reason):
            game = ReferenceGame(book, streams.game_key(run_key, len(figures)))
            game.state.end = game.run(_ROUNDS_A_GAME)
            totals = [getattr(game.state, row) for row in ROWS]
            figures.append((totals, sorted(game.state.counts.items())))
            rounds += game.state.rounds
    book.outside.restore()
    first_members = {
        repr(sorted(map(repr, each))): repr(next(iter(each)))
        for each in constant_sets(_reach(book, place))
        if len(each) > 1
        if any(isinstance(m, str | Card | enum.Enum) and not isinstance(m, int) for m in each)
    }
    return _ProcessResult(hashlib.sha256(repr(figures).encode()).hexdigest(), first_members)


def _refusal(rule: str, uses: Sequence[OrderUse]) -> ImpureRuleError:
    text = uses[0].text
    fix = f"Write `sorted({text})` in place of the set, with a `key=` for cards."
    if text.startswith("hash("):
        fix = "For chance, use game.rng. To go through a set, use sorted()."
    return ImpureRuleError(
        f"The rule {rule} plays other games each time that Python starts, so no seed could repeat "
        "the run. Python changes hash() and the order of a set each time: look at "
        f"{listed(map(str, uses[:_MOST_NAMED_USES]))}. {fix}"
    )


def _untried(rule: str, uses: Sequence[OrderUse]) -> str:
    return (
        f"{rule} could not be tried in another process. If it goes by the order of {uses[0]}, the "
        "seed will not repeat this run: use sorted()."
    )


if __name__ == "__main__":
    print(f"\n{json.dumps(_report(sys.stdin.buffer.read()))}")
