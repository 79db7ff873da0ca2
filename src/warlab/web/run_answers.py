"""The errands that play many games: a comparison, its files, and a search."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from typing import Any

from warlab.analysis.figures import Analysis
from warlab.comparison import make_request, make_view
from warlab.engines.fast.jit.obstacles import why_no_kernels
from warlab.plumbing.words import whole_number
from warlab.render import grids
from warlab.render.comparison_page import caption
from warlab.render.comparison_report import ComparisonReport
from warlab.render.formats.text import fitted_grids
from warlab.render.plots import pictures
from warlab.render.prose import repeating, sentences
from warlab.render.prose.answer import answer
from warlab.render.prose.caveats import about_the_game, caveats
from warlab.render.prose.finding_words import make_account
from warlab.render.prose.rule_key import rule_key
from warlab.runs.execution import execute
from warlab.runs.single import count_seats
from warlab.search.search_options import SearchOptions
from warlab.search.searching import search
from warlab.web import limits, pages
from warlab.web.form import Form
from warlab.web.question import DEFAULTS, NamedGame
from warlab.web.worker import Piece, Visitor, work_on

# A picture is half as wide as on a page of its own, and its text must still be read.
_INCHES = 3.7


def compare(form: Form, visitor: Visitor) -> Piece:
    analysis = _played(form, visitor)
    notes = about_the_game(analysis)
    panels = pictures.leading_panel(analysis), pictures.wins_panel(analysis)
    html = pages.filled(
        "compare",
        question=form.question,
        warnings=visitor.warnings,
        answer=answer(analysis),
        pictures={panel.title: pictures.as_element(analysis, panel, _INCHES) for panel in panels},
        grid=grids.leading_grid(analysis),
        caption=caption(analysis),
        notes=notes,
        key=rule_key(analysis),
        games=list(zip(form.question.compared, analysis.results, strict=True)),
        full_grids=[part for grid in grids.full_grids(analysis) for part in fitted_grids(grid)],
        heading=sentences.heading(analysis),
        methods=[caveat for caveat in caveats(analysis) if caveat not in notes],
        recipe=repeating.recipe(analysis),
    )
    return {"html": html}


def page_file(form: Form, visitor: Visitor) -> Piece:
    return {"file": ComparisonReport(_played(form, visitor)).render("html") + "\n"}


def csv_file(form: Form, visitor: Visitor) -> Piece:
    return {"file": ComparisonReport(_played(form, visitor)).render("csv") + "\n"}


def find(form: Form, visitor: Visitor) -> Piece:
    question = form.question
    # A few games would confirm nothing.
    games = max(question.setting("games"), DEFAULTS["games"], key=whole_number)
    options = SearchOptions(
        **_options(form, [question.game], games),
        from_=question.game.spec,
        share=question.setting("share"),
        wins=question.setting("wins"),
        max_rules=question.setting("max-rules"),
    )
    result = search(options, visitor, form.resolver)
    html = pages.filled(
        "find",
        question=question.with_settings(search=""),
        warnings=visitor.warnings,
        account=make_account(result),
        result=result,
    )
    return {"html": html}


def _played(form: Form, visitor: Visitor) -> Analysis:
    compared = form.question.compared
    options = _options(form, compared, form.question.setting("games"))
    if len(compared) > 1 or form.question.game.name:
        options["labels"] = [game.name for game in compared]
    request = make_request([game.spec for game in compared], options, resolver=form.resolver)
    run = execute(request, visitor).run
    if not run.complete:
        raise CancelledError
    return Analysis(run, make_view(options))


def _options(form: Form, compared: Sequence[NamedGame], games: str) -> dict[str, Any]:
    """Those that `compare` and `find` share."""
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
    # This imports Numba, which must not count as an errand that is slow to stop.
    why_no_kernels()
    work_on({"compare": compare, "find": find, "war.html": page_file, "war.csv": csv_file})
