"""Going on with a saved run, if it would still play the same games."""

from collections.abc import Sequence
from pathlib import Path

import attrs

from warlab.catalogue.names import Catalogue
from warlab.catalogue.plugins import File
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.rules import RuleType, RuleUse
from warlab.catalogue.variant import Rules, Variant
from warlab.engines.reference.game import ReferenceGame
from warlab.errors import InputError
from warlab.game import streams
from warlab.game.measures import LENGTH
from warlab.game.outcomes import DRAW
from warlab.game.streams import STREAM_VERSION
from warlab.plumbing import files
from warlab.plumbing.options import declared_by
from warlab.plumbing.words import normal, shell_word
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import has_fingerprint
from warlab.rulebook.inspection.remarks import unsteady_sets
from warlab.runs.planning.plan import added_names
from warlab.runs.planning.request import Request
from warlab.runs.record import RuleRecord, Run, VariantRecord
from warlab.runs.settings import Settings
from warlab.runs.storage import saved


def resumed_run(
    request: Request, resolver: Resolver, named: Sequence[Variant]
) -> tuple[Run, list[Rulebook]]:
    assert request.resume is not None
    run = _reopen(request.resume, request)
    _check_added(run, request, resolver)
    if named:
        named = resolver.many(request.variants, request.with_)
    return run, _rebuild_books(run, request.resume, named, resolver.catalogue)


def _check_added(run: Run, request: Request, resolver: Resolver) -> None:
    """The saved rules include what was added, so it is named again only beside the variants."""
    if not request.with_ and not (request.variants and run.added):
        return
    if added_names(request, resolver) != run.added:
        flags = " ".join(f"--with {shell_word(name)}" for name in run.added) or "no --with"
        raise InputError(f"The run in {request.resume} has {flags}. Give the same to resume.")
    # Naming a rule's file loads it, as --plugin does.
    resolver.many(name for name in run.added if ".py" in name.lower())


def _reopen(path: files.PathLike, request: Request) -> Run:
    """Load a run, and check it against the settings that the user gave again."""
    run = saved.load(path)
    if run.stream != STREAM_VERSION:
        raise InputError(
            f"{path} was played on stream version {run.stream}, and this warlab has version "
            f"{STREAM_VERSION}, so its seed now gives other games. Resume it with warlab "
            f"{run.warlab}, or start again. `warlab report` still shows it."
        )
    precision = run.settings.precision
    given = request.given_settings(precision.measure if precision else LENGTH.name)
    games = given.pop("games", None)
    for name, value in given.items():
        if value != getattr(run.settings, name):
            flag = declared_by(Request).get(name, {}).get("flag", f"--{normal(name)}")
            raise InputError(f"{flag} differs from the run in {path}. Leave it out to resume.")
    if games:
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
    books = [Rulebook(uses, run.settings.cards) for uses in rules]
    for variant, book in zip(run.variants, books, strict=True):
        if variant.games_interact:
            raise InputError(
                f"{path} cannot be resumed: the games of {variant.name} affect each other, and "
                "what its rules remember was not saved. Keep that in game.scratch, or start a "
                "new run."
            )
        book.outside.reason = book.outside.reason or variant.outside_reason
        unchanged = has_fingerprint(book, variant.fingerprint)
        if not unchanged or not _replays(book, variant, run.settings):
            if causes := unsteady_sets(book):
                raise InputError(f"{path} cannot be resumed. {causes[0]}")
            raise InputError(
                f"The rules of {variant.name} have changed since {path} was saved, so the games "
                "would not belong together. Restore the rules, or start a new run."
            )
    return books


def _replays(book: Rulebook, variant: VariantRecord, settings: Settings) -> bool:
    """Whether two of the saved games still come out the same. A live rule can read anything."""
    lengths = variant.tally.histogram("rounds")
    if book.is_tabled or not lengths:
        return True
    key = streams.run_key(settings.seed or 0, book.setup.deal_key)
    for name, rounds in (("shortest", min(lengths)), ("longest", max(lengths))):
        game = ReferenceGame(book, streams.game_key(key, variant.tally.examples[name]))
        if game.run(rounds) < DRAW or game.state.rounds != rounds:
            return False
    return True


def _find(rule: RuleRecord, path: files.PathLike, catalogue: Catalogue) -> RuleUse:
    loaded = [
        entry
        for entry in catalogue.entries
        if isinstance(entry, RuleType)
        and entry.name == rule.name
        and entry.origin is not None
        and entry.origin.package == rule.package
        and isinstance(entry.origin, File) == bool(rule.file)
    ]
    if loaded:
        entry = max(loaded, key=lambda entry: _path_likeness(entry, rule))
        options = {entry.option(key).name: text for key, text in rule.options.items()}
        return RuleUse(entry, options, rule.seat)
    if rule.file:
        fix = f"A results file never loads code, so name it again: --plugin {shell_word(rule.file)}"
    elif rule.package:
        fix = f"Install {rule.package} again."
    else:
        fix = "It was a Python object, so pass the same variants again, with resume=."
    raise InputError(f"{path} uses the rule {rule.name}, which is not loaded. {fix}")


def _path_likeness(entry: RuleType, rule: RuleRecord) -> tuple[bool, int]:
    """Of two files with one name, the same file is best, and then the one whose path ends alike."""
    if not isinstance(entry.origin, File) or rule.file is None:
        return False, 0
    here, saved_as = Path(entry.origin.path).resolve(), Path(rule.file)
    endings = (saved_as.parts[-size:] for size in range(1, len(saved_as.parts) + 1))
    return here == saved_as.resolve(), sum(here.parts[-len(end) :] == end for end in endings)
