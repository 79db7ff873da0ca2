"""Going on with a saved run, if it would still play the same games."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from warlab.catalogue.names import Catalogue
from warlab.catalogue.plugins import File
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.rules import RuleType, RuleUse
from warlab.catalogue.variant import Rules, Variant
from warlab.engines.reference.play import Play
from warlab.errors import InputError
from warlab.game import streams
from warlab.game.outcomes import DRAW
from warlab.game.streams import STREAM_VERSION
from warlab.plumbing import files
from warlab.plumbing.words import shell_word
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.runs import saved
from warlab.runs.planning import given_settings
from warlab.runs.record import RuleRecord, Run, VariantRecord
from warlab.runs.request import Request
from warlab.runs.settings import Settings, checked_games, make_settings


def resumed_run(
    request: Request, resolver: Resolver, named: Sequence[Variant]
) -> tuple[Run, list[Rulebook]]:
    assert request.resume is not None
    run = _reopen(request.resume, given_settings(request))
    return run, _rebuild_books(run, request.resume, named, resolver.catalogue)


def _reopen(path: files.PathLike, given: Mapping[str, Any]) -> Run:
    """Load a run. `given` has the settings that the user named again, or None for the others."""
    run = saved.load(path)
    if run.stream != STREAM_VERSION:
        raise InputError(
            f"{path} was played on stream version {run.stream}, and this warlab has version "
            f"{STREAM_VERSION}, so its seed now gives other games. Resume it with warlab "
            f"{run.warlab}, or start again. `warlab report` still shows it."
        )
    for name, value in given.items():
        if name == "games" or value is None or value is False or value == ():
            continue
        if getattr(make_settings(**{name: value}), name) != getattr(run.settings, name):
            flag = f"--{name.replace('_', '-')}"
            raise InputError(f"{flag} differs from the run in {path}. Leave it out to resume.")
    if games := checked_games(given.get("games")):
        if games < run.played or (run.settings.all_deals and games != run.settings.games):
            fix = "Leave out --games" if run.settings.all_deals else "Give a larger --games"
            raise InputError(f"{path} already has {run.played:,} games. {fix} to go on.")
        run.settings = attrs.evolve(run.settings, games=games)
    return run


def _rebuild_books(
    run: Run, path: files.PathLike, named: Sequence[Variant], catalogue: Catalogue
) -> list[Rulebook]:
    """Rulebooks from the variants that the user named again, or else from the saved rules."""
    if named and len(named) != len(run.variants):
        raise InputError(f"{path} has {len(run.variants)} variants. Name them all, or none.")
    rules: list[Rules] = [variant.rules for variant in named] or [
        tuple(_find(rule, path, catalogue) for rule in variant.rules) for variant in run.variants
    ]
    books = [Rulebook(uses) for uses in rules]
    for variant, book in zip(run.variants, books, strict=True):
        if fingerprint(book) != variant.fingerprint or not _replays(book, variant, run.settings):
            raise InputError(
                f"The rules of {variant.name} have changed since {path} was saved, so the games "
                "would not belong together. Restore the rules, or start a new run."
            )
    return books


def _replays(book: Rulebook, variant: VariantRecord, settings: Settings) -> bool:
    """Whether two of the saved games still come out the same. A live rule can read anything."""
    lengths = variant.tally.histogram("rounds")
    if not book.slow or not lengths:
        return True
    key = streams.run_key(settings.seed or 0, book.setup.deal_key)
    for name, rounds in (("shortest", min(lengths)), ("longest", max(lengths))):
        game = Play(book, streams.game_key(key, variant.tally.examples[name]))
        if game.run(rounds) < DRAW or game.state.rounds != rounds:
            return False
    return True


def _find(rule: RuleRecord, path: files.PathLike, catalogue: Catalogue) -> RuleUse:
    for entry in catalogue.entries:
        if not isinstance(entry, RuleType) or entry.name != rule.name or entry.origin is None:
            continue
        from_file = isinstance(entry.origin, File)
        if entry.origin.package == rule.package and from_file == bool(rule.file):
            options = {entry.option(key).name: text for key, text in rule.options.items()}
            return RuleUse(entry, options, rule.seat)
    if rule.file:
        fix = f"A results file never loads code, so name it again: --plugin {shell_word(rule.file)}"
    elif rule.package:
        fix = f"Install {rule.package} again."
    else:
        fix = "It was a Python object, so pass the same variants again, with resume=."
    raise InputError(f"{path} uses the rule {rule.name}, which is not loaded. {fix}")
