"""Getting a new or resumed run ready to play, and giving the warnings that are due first."""

from collections.abc import Callable, Sequence

from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Variant
from warlab.errors import InputError
from warlab.plumbing.options import overridden
from warlab.rulebook.account.advice import warnings_before_play
from warlab.rulebook.book import Rulebook
from warlab.runs.planning.plan import new_run
from warlab.runs.planning.request import Request
from warlab.runs.planning.resuming import resumed_run
from warlab.runs.record import Run
from warlab.runs.target import most_games

MOST_KEPT_GAMES = 1_000_000


def prepare(
    request: Request, resolver: Resolver, variants: Sequence[Variant], warn: Callable[[str], None]
) -> tuple[Run, list[Rulebook]]:
    """Return the run to play, and a rulebook for each of its variants."""
    is_new = request.resume is None
    run, books = (new_run if is_new else resumed_run)(request, resolver, variants)
    if request.keep_games:
        _check_kept_games(run)
    run.view = overridden(run.view, request.view)
    about_the_view = request.check(run)
    unused = resolver.warnings() if is_new else []
    idle = [text for book in books for text in warnings_before_play(book)]
    for text in dict.fromkeys([*unused, *idle, *about_the_view]):
        warn(text)
    return run, books


def _check_kept_games(run: Run) -> None:
    rows = sum(variant.deals or most_games(run) for variant in run.variants)
    if rows > MOST_KEPT_GAMES:
        fix = (
            "Use a smaller deck"
            if run.settings.all_deals
            else (f"Give games={MOST_KEPT_GAMES // len(run.variants):_} or fewer")
        )
        raise InputError(
            f"keep_games holds at most {MOST_KEPT_GAMES:,} games, of all variants together. "
            f'{fix}, or write them to a file with games_csv="games.csv".'
        )
