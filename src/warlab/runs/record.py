"""A run as plain data: all that a report needs, and all that a saved file holds.

`storage.saved` writes these classes field by field, so renaming a field changes the file's format.
The functions at the end spell the `warlab play` command that shows one of a run's games.
"""

from collections.abc import Sequence
from typing import Any

import attrs

from warlab.game.measures import Measure, count_measures
from warlab.game.streams import STREAM_VERSION
from warlab.limits import DEFAULT_MAX_ROUNDS
from warlab.plumbing.words import shell_word
from warlab.runs.settings import Settings
from warlab.runs.sweeps import FullSweep, full_sweep
from warlab.runs.tally import Tally
from warlab.version import VERSION


@attrs.frozen(kw_only=True)
class RuleRecord:
    """One rule of a variant, as text, so that a saved run can describe it with no code loaded."""

    name: str
    package: str | None
    """The installed package, or the plugin file's name. None for an object passed from Python."""
    file: str | None
    options: dict[str, str]
    label: str
    description: str
    source: str
    seat: int | None = None
    paces: dict[str, float] = attrs.Factory(dict)
    """The seconds for a round in each option that is declared to be a pace."""
    no_effect: str = attrs.field(default="", eq=False)
    """Why the rule does not act in this variant, if that is known before play."""


@attrs.define(kw_only=True)
class VariantRecord:
    """One variant of a run: what it is, how it was played, and the tally of its games."""

    name: str
    description: str
    arguments: str | None
    """The words that give this variant to `warlab play`, if any do."""
    rules: list[RuleRecord]
    sweep: dict[str, str]
    """Its value of each option that was given several, as `face-down=1,3` is."""
    engine: str = ""
    engine_reason: str | None = None
    """Why the reference engine played it, unless the user chose that."""
    changes_state: bool = False
    """Whether its rules change data outside the game, such as a log. No fingerprint has that."""
    old_fingerprint: bool = False
    """Whether `fingerprint` is from format 1 or 2. It then only tells this run's variants apart."""
    seats: int
    numbered: bool
    """Whether its ranks are shown as numbers, with no J, Q, K or A."""
    paired: bool
    """Whether it plays the baseline's deals."""
    deals: int | None
    """How many distinct deals it has, under `--all-deals`, and otherwise None."""
    fingerprint: str
    """A digest of its rules, which must be the same in every worker and at a resume."""
    notes: list[str]
    same_game: bool = False
    """Whether its rules are known to play as the baseline's do."""
    may_count: bool = False
    """Whether it has a rule that could count a measure of its own."""
    counters: list[str] = attrs.Factory(list)
    """The labels of those rules."""
    value_bands: list[int] = attrs.Factory(list)
    """For `--by value`: where each band starts, and where the one after the last would."""
    hand_sizes: list[int] = attrs.Factory(list)
    """How many cards each seat is dealt."""
    term_sources: dict[str, list[str]] = attrs.Factory(dict)
    """The rules behind each term of its name, where known. Two files can give the same term."""
    tally: Tally = attrs.Factory(Tally)


@attrs.frozen
class SpeltOut:
    """A run's variants written out as terms, for a command that needs none of their YAML files."""

    rules: list[list[str]]
    """Each variant's terms, before what `--with` adds."""
    flags: list[str]
    """Each `--with` and `--plugin`, as it is typed."""


@attrs.define(kw_only=True)
class Run:
    """A comparison's settings and variants, and how far it has got."""

    settings: Settings
    variants: list[VariantRecord]
    arguments: str | None
    """The words that give these variants to `warlab compare`, if any do."""
    added: list[str] = attrs.Factory(list)
    """What `--with` put on the end of every variant."""
    spelt_out: SpeltOut | None = None
    """None if no YAML file was named."""
    view: dict[str, Any] = attrs.Factory(dict)
    """The view options that it was run with, as typed. They hold wherever no others are given."""
    played: int = 0
    """Every variant has finished games 1 to this, or all of its deals if it has fewer."""
    complete: bool = False
    warlab: str = VERSION
    stream: int = STREAM_VERSION
    """The version of the random streams. Under any other, the seed gives other games."""

    @property
    def counted(self) -> list[Measure]:
        """The measures that any variant's rules have counted."""
        return count_measures({name for v in self.variants for name in v.tally.histograms})


def sweep_of(variants: Sequence[VariantRecord], measures: Sequence[str] = ()) -> FullSweep | None:
    """The full sweep that these variants make, if they do, with effects on these measures."""
    rules = [[(rule.name, rule.label) for rule in variant.rules] for variant in variants]
    return full_sweep([variant.sweep for variant in variants], rules, measures)


def hand_flags(hands: Sequence[str]) -> list[str]:
    return [f"--hand {shell_word(hand)}" for hand in hands]


def seeded_game(settings: Settings, game: int) -> str:
    """The words that pick one game of a sampled run for `warlab play`."""
    order = ["--any-order"] * settings.any_order
    return " ".join([*hand_flags(settings.hands), *order, f"--seed {settings.seed} --game {game}"])


def play_command(arguments: str | None, settings: Settings, words: str) -> str | None:
    """The command that replays the game which `words` pick. None if no command has its rules."""
    if arguments is None:
        return None
    if settings.max_rounds != DEFAULT_MAX_ROUNDS:
        words += f" --max-rounds {settings.max_rounds}"
    return f"warlab play {arguments} {words}"
