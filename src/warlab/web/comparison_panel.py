"""Lays out the answer of "See how it goes", from the library's sentences, tables and pictures."""

from collections.abc import Sequence

from warlab.analysis.figures import Analysis
from warlab.errors import listed
from warlab.render import grids
from warlab.render.comparison_page import caption
from warlab.render.formats.blocks import Grid
from warlab.render.formats.text import fitted_grids
from warlab.render.plots import pictures
from warlab.render.prose import comeback_words, repeating, sentences
from warlab.render.prose.answer import answer
from warlab.render.prose.caveats import about_the_game, caveats
from warlab.render.prose.numbers import rough_percent
from warlab.render.prose.players import Players
from warlab.render.prose.rule_key import StatedRule, rule_key
from warlab.runs.record import VariantRecord
from warlab.web import pages, typed_values, wording
from warlab.web.question import LabQuestion
from warlab.web.worker import Payload

# A picture is half as wide as on a page of its own, and its text must still be read.
_INCHES = 3.7


def render(analysis: Analysis, question: LabQuestion, warnings: Sequence[str]) -> Payload:
    """Return the panel's HTML, and the sentences with which its script answers a typed count."""
    notes, told = about_the_game(analysis), answer(analysis)
    players = Players(analysis.view.players)
    key, records = rule_key(analysis), analysis.run.variants
    comebacks = comeback_words.in_words(analysis)
    panels = [
        panel(analysis)
        for panel in (pictures.leading_panel, pictures.wins_panel, pictures.comeback_panel)
    ]
    html = pages.filled(
        "compare",
        question=question,
        lead=told.lead,
        decided_wins=_decided_wins(analysis, question),
        warnings=wording.all_for_page([*told.cautions, *warnings], players),
        more=[text for text in told.more if text != comebacks],
        pictures=[(each.title, pictures.as_element(analysis, each, _INCHES)) for each in panels],
        grid=grids.leading_grid(analysis),
        caption=caption(analysis),
        notes=wording.all_for_page(notes, players),
        shared_rules=_played_rules(key.shared, records[0]),
        own_rules=[
            _played_rules(own.rules, record) or key.unchanged
            for own, record in zip(key.variants, records, strict=True)
        ],
        games=list(zip(question.compared, analysis.results, strict=True)),
        comebacks=comebacks,
        comeback_grid=_short_comeback_grid(analysis),
        players=analysis.view.players,
        full_grids=[
            part
            for grid in grids.full_grids(analysis, everyday=True)
            for part in fitted_grids(grid)
        ],
        heading=sentences.heading(analysis, seed=False),
        methods=wording.all_for_page([c for c in caveats(analysis) if c not in notes], players),
        recipe=repeating.recipe(analysis),
    )
    numbers = typed_values.numbers_in_words()
    return {"html": html, "comebacks": {"sentences": _from_counts(analysis), "numbers": numbers}}


def _played_rules(rules: Sequence[StatedRule], record: VariantRecord) -> str:
    """Join the sentences of those rules that act in a variant. A warning tells of the others."""
    idle = {rule.label for rule in record.rules if rule.no_effect}
    return " ".join(rule.words for rule in rules if rule.term not in idle)


def _decided_wins(analysis: Analysis, question: LabQuestion) -> str:
    """Give the figure by which a search judges wins: the chosen player's share of decided games.

    It is left out if nobody is meant to win more or less often, and the table has the same figure.
    """
    winner = question.setting("winner")
    seat = int(winner) if winner.isdecimal() else 1
    results = [r for r in analysis.results if r.decided and 1 <= seat <= len(r.outcomes.wins)]
    wins = [result.outcomes.wins[seat - 1] for result in results]
    shares = [rough_percent(won / r.decided) for won, r in zip(wins, results, strict=True)]
    of_all = [rough_percent(won / r.games) for won, r in zip(wins, results, strict=True)]
    if not shares or (shares == of_all and question.setting("wins") in ("fair", "any")):
        return ""
    if analysis.results[1:]:
        shares = [f"{share} with “{r.label}”" for share, r in zip(shares, results, strict=True)]
    name = Players(analysis.view.players).name(seat)
    return f"Of the games that somebody wins, {name} wins {listed(shares)}."


def _short_comeback_grid(analysis: Analysis) -> Grid:
    """Return the table of one game's comebacks, with no column for its name or for the games."""
    grid = grids.comeback_grid(analysis, everyday=True)
    shown = [at for at, text in enumerate(grid.headings) if at >= grid.left and text != "games"]
    headings, *rows = ([row[at] for at in shown] for row in (grid.headings, *grid.rows))
    return Grid(headings, rows, left=0)


def _from_counts(analysis: Analysis) -> list[list[str]]:
    """For each count of seat 1's cards, return a sentence for each game.

    The last count is one more than any game has, and stands for all that are too large.
    """
    results = analysis.results
    most = max(len(result.comebacks or ()) for result in results)
    labels = [f"“{result.label}”: " if results[1:] else "" for result in results]
    return [
        [
            label + comeback_words.from_count(analysis, result, cards)
            for label, result in zip(labels, results, strict=True)
        ]
        for cards in range(most + 1)
    ]
