"""The program of the workers that play many games: for a comparison, its files, or a search."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from typing import Any

import attrs

from warlab.analysis.figures import Analysis
from warlab.comparison import make_request, make_view
from warlab.engines.fast.jit.obstacles import why_no_kernels
from warlab.errors import InputError, WarlabError
from warlab.plumbing.words import whole_number
from warlab.render.comparison_report import ComparisonReport
from warlab.render.prose.finding_words import describe_search
from warlab.rulebook.book import Rulebook
from warlab.runs.execution import execute
from warlab.runs.record import Run
from warlab.runs.single import count_seats
from warlab.search.search_options import SearchOptions
from warlab.search.searching import search
from warlab.web import comparison_panel, limits, pages, settings, wording
from warlab.web.form import Form
from warlab.web.question import DEFAULTS, OUR_GAME, NamedGame
from warlab.web.worker import FieldError, PageCaller, Payload, run_tasks


def compare(form: Form, caller: PageCaller) -> Payload:
    return comparison_panel.render(_played(form, caller), form.question, caller.warnings)


def page_file(form: Form, caller: PageCaller) -> Payload:
    return {"file": ComparisonReport(_played(form, caller)).render("html") + "\n"}


def csv_file(form: Form, caller: PageCaller) -> Payload:
    # Without a byte-order mark, Excel reads a name such as Zoë in the local code page.
    return {"file": "\ufeff" + ComparisonReport(_played(form, caller)).render("csv") + "\n"}


def find(form: Form, caller: PageCaller) -> Payload:
    question = form.question
    # A few games would confirm nothing.
    games = max(question.setting("games"), DEFAULTS["games"], key=whole_number)
    options = _options(form, [question.game], games)
    seats = len(options["players"])
    if whole_number(question.setting("winner")) > seats:
        raise FieldError("winner", InputError("That player is not in this game. Choose another."))
    start = attrs.evolve(form.variant(question.game), name=question.game.name or OUR_GAME)
    options |= {
        "share": question.setting("share"),
        "seat": question.setting("winner"),
        "wins": settings.wins_goal(question.setting("wins"), seats),
        "max_rules": question.setting("max-rules"),
    }
    result = search(SearchOptions(**options, from_=start), caller, form.resolver)
    words, players = describe_search(result), form.players(seats)
    html = pages.filled(
        "find",
        # "Use this" plays the same games again, and so shows the same figures.
        question=question.with_settings(search="", games=games),
        warnings=wording.all_for_page(caller.warnings, players),
        words=words,
        notes=wording.all_for_page(words.notes, players),
        remarks=[wording.all_for_page(each.remarks, players) for each in words.suggestions],
        result=result,
    )
    return {"html": html}


def _played(form: Form, caller: PageCaller) -> Analysis:
    """Play the compared games, unless some worker has played them for an earlier question."""
    compared = form.question.compared
    specs = [game.spec for game in compared]
    options = _options(form, compared, form.question.setting("games"))
    options |= {"labels": [game.name for game in compared], "comebacks": True}

    def play() -> Run:
        run = execute(make_request(specs, options, resolver=form.resolver), caller).run
        if not run.complete:
            raise CancelledError
        return run

    # Names and the time that we have change no game. The pace may change a warning.
    key = specs, [options[name] for name in ("games", "seed", "seconds_per_round")]
    try:
        return Analysis(caller.cached(key, play), make_view(options))
    except WarlabError:
        _blame_a_kept_game(form)
        raise


def _blame_a_kept_game(form: Form) -> None:
    """Raise an error beside a kept game that cannot be set up, since it has no cards to show it."""
    for place, game in enumerate(form.question.kept):
        try:
            Rulebook(form.variant(game).rules)
        except WarlabError as error:
            raise FieldError(f"kept.{place}", error) from None


def _options(form: Form, compared: Sequence[NamedGame], games: str) -> dict[str, Any]:
    """Return the library's options that a comparison and a search share."""
    setting = form.question.setting
    seats = max(count_seats(form.variant(game).rules) for game in compared)
    return {
        "players": form.players(seats).names,
        "within": setting("within"),
        "seconds_per_round": setting("seconds-per-round"),
        "games": games,
        "seed": setting("seed"),
        "max_rounds": limits.MAX_ROUNDS,
        # They are loaded already, and only go into the command that is shown.
        "plugins": list(form.resolver.catalogue.named),
        # A worker then starts no processes of its own, so killing it leaves none behind.
        "jobs": 1,
    }


if __name__ == "__main__":
    # This imports Numba, which must not count as a task that is slow to stop.
    why_no_kernels()
    run_tasks({"compare": compare, "find": find, "war.html": page_file, "war.csv": csv_file})
