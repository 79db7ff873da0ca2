"""Reopening a saved run for `--resume`, and refusing it if it would now play other games.

Two checks cover each variant. Its fingerprint must be the saved one, which shows an edited rule.
And its shortest, longest and first endless games must come out as they did, which shows most other
changes: in what a rule reads, or in how warlab itself plays it.
"""

from collections.abc import Sequence
from pathlib import Path

import attrs

from warlab.catalogue.names import Catalogue
from warlab.catalogue.plugins import File
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.rules import RuleType, RuleUse
from warlab.catalogue.variant import Rules, Variant
from warlab.engines.all_deals import AllDeals
from warlab.engines.reference.game import ReferenceGame
from warlab.errors import InputError
from warlab.game import streams
from warlab.game.measures import LENGTH
from warlab.game.outcomes import CYCLE, DRAW
from warlab.game.streams import STREAM_VERSION
from warlab.plumbing import files
from warlab.plumbing.options import declared_by
from warlab.plumbing.words import counted, normal, shell_word
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.rulebook.purity.outside import OutsideFindings
from warlab.runs.planning.plan import added_names
from warlab.runs.planning.request import Request
from warlab.runs.record import RuleRecord, Run, VariantRecord
from warlab.runs.settings import Settings
from warlab.runs.storage import saved
from warlab.version import VERSION


def resumed_run(
    request: Request, resolver: Resolver, named: Sequence[Variant]
) -> tuple[Run, list[Rulebook]]:
    """Load the run that a request resumes, and make each variant's rulebook again."""
    assert request.resume is not None
    run = _reopen(request.resume, request)
    _check_added(run, request, resolver)
    if named:
        named = resolver.many(request.variants, request.with_)
    return run, _rebuild_books(run, request.resume, named, resolver.catalogue)


def _check_added(run: Run, request: Request, resolver: Resolver) -> None:
    """Check `--with` against the saved run's. It is needed only if the variants are named again."""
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
    """Make rulebooks from the variants that the user named again, or else from the saved rules."""
    if named and len(named) != len(run.variants):
        raise InputError(f"{path} has {len(run.variants)} variants. Name them all, or none.")
    rules: list[Rules] = [variant.rules for variant in named] or [
        tuple(_find(rule, path, catalogue) for rule in variant.rules) for variant in run.variants
    ]
    books = [Rulebook(uses, run.settings.cards) for uses in rules]
    for variant, book in zip(run.variants, books, strict=True):
        book.outside.adopt(OutsideFindings({}, variant.changes_state))
        if not _has_saved_rules(book, variant):
            raise InputError(
                f"The rules of {variant.name} have changed since {path} was saved, so the games "
                "would not belong together. Restore the rules, or start a new run."
            )
        if difference := _replay_examples(book, variant, run.settings):
            older = f" Or resume it with warlab {run.warlab}." * (run.warlab != VERSION)
            raise InputError(
                f"{path} cannot be resumed: {difference}. Its rules have changed, or the way that "
                "warlab plays them, so the games would not belong together. Restore the rules, or "
                f"start a new run.{older} `warlab report` still shows it."
            )
        variant.fingerprint, variant.old_fingerprint = fingerprint(book), False
        variant.changes_state = book.outside.changes
    return books


def _has_saved_rules(book: Rulebook, variant: VariantRecord) -> bool:
    if not variant.old_fingerprint:
        return fingerprint(book) == variant.fingerprint
    # Such a fingerprint can no longer be worked out, so the rules' names and options stand in.
    return len(book.uses) == len(variant.rules) and all(
        (use.type.name, use.seat) == (rule.name, rule.seat)
        and dict(use.options) == _options(use.type, rule)
        for use, rule in zip(book.uses, variant.rules, strict=True)
    )


def _replay_examples(book: Rulebook, variant: VariantRecord, settings: Settings) -> str | None:
    """Play a variant's stored example games again. Say how one differs, if any does."""
    tally, lengths = variant.tally, variant.tally.histogram(LENGTH.name)
    every = AllDeals(book) if settings.all_deals else None
    if every and every.count != variant.deals:
        return (
            f"{variant.name} had {counted(variant.deals or 0, 'deal')}, and now has {every.count:,}"
        )
    run_key = streams.run_key(settings.seed or 0, book.setup.deal_key)

    def replay(example: str, most_rounds: int) -> tuple[int, int, int]:
        """Return the example's number, how it now ends, and after how many rounds."""
        number = tally.examples[example]
        hands = every.hands(number - 1) if every else None
        game = ReferenceGame(book, streams.game_key(run_key, number), hands)
        end = game.run(most_rounds)
        book.outside.restore()
        return number, end, game.state.rounds

    for example, rounds in (
        (("shortest", min(lengths)), ("longest", max(lengths))) if lengths else ()
    ):
        number, end, now = replay(example, rounds)
        if end < DRAW or now != rounds:
            took = f"game {number:,} of {variant.name} took {counted(rounds, 'round')}"
            return f"{took}, and now {f'takes {now:,}' if end >= DRAW else 'goes on'}"
    if "cycle" in tally.examples:
        number, end, _ = replay("cycle", settings.max_rounds)
        if end != CYCLE:
            return f"game {number:,} of {variant.name} was a cycle, and now is none"
    return None


def _options(rule_type: RuleType, rule: RuleRecord) -> dict[str, str]:
    return {rule_type.option(key).name: text for key, text in rule.options.items()}


def _find(rule: RuleRecord, path: files.PathLike, catalogue: Catalogue) -> RuleUse:
    """Find a saved rule among those that are loaded, or say how to load it."""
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
        entry = max(loaded, key=lambda entry: _path_similarity(entry, rule))
        return RuleUse(entry, _options(entry, rule), rule.seat)
    if rule.file:
        fix = f"A results file never loads code, so name it again: --plugin {shell_word(rule.file)}"
    elif rule.package:
        fix = f"Install {rule.package} again."
    else:
        fix = "It was a Python object, so pass the same variants again, with resume=."
    raise InputError(f"{path} uses the rule {rule.name}, which is not loaded. {fix}")


def _path_similarity(entry: RuleType, rule: RuleRecord) -> tuple[bool, int]:
    """Rank files of one name: the saved file itself first, then by how alike the paths end."""
    if not isinstance(entry.origin, File) or rule.file is None:
        return False, 0
    here, saved_as = Path(entry.origin.path).resolve(), Path(rule.file)
    endings = (saved_as.parts[-size:] for size in range(1, len(saved_as.parts) + 1))
    return here == saved_as.resolve(), sum(here.parts[-len(end) :] == end for end in endings)
