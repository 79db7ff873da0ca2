"""The errands about one game: its rule sheet, its files, and a deal to watch."""

import contextlib

import attrs

from warlab.catalogue.building import build_rule
from warlab.catalogue.variant import Rules
from warlab.catalogue.yaml.writing import to_yaml
from warlab.errors import InputError, WarlabError
from warlab.render.game.played import played_game
from warlab.render.game.records import number
from warlab.render.rules.sheet import RuleSheet, rule_sheet, sheet_page
from warlab.rulebook.advice import warnings_before_play
from warlab.rulebook.book import Rulebook
from warlab.runs.single import SingleGame
from warlab.web import limits, pages
from warlab.web.form import Form
from warlab.web.worker import FieldError, Piece, Visitor, work_on


def sheet(form: Form, _visitor: Visitor) -> Piece:
    written = _rule_sheet(form)
    html = pages.filled("sheet", sheet=written, question=form.question)
    return {"html": html, "seats": len(written.players)}


def sheet_file(form: Form, _visitor: Visitor) -> Piece:
    return {"file": sheet_page(_rule_sheet(form))}


def yaml_file(form: Form, _visitor: Visitor) -> Piece:
    return {"file": to_yaml(form.variant(form.question.game), form.resolver.catalogue)}


def watch(form: Form, visitor: Visitor) -> Piece:
    question, variant = form.question, form.variant(form.question.game)
    seed, deal = question.setting("seed"), question.setting("deal")
    single = SingleGame(variant, None, seed, deal, limits.MAX_ROUNDS, warn=visitor.warn)
    for text in warnings_before_play(single.book):
        visitor.warn(text)
    game = played_game(single, form.players(single.book.setup.seats))
    command = (
        f"warlab play {form.resolver.arguments(variant)} --seed {single.seed} "
        f"--game {single.number} --max-rounds {limits.MAX_ROUNDS}"
    )
    html = pages.filled("watch", game=game, command=command, warnings=visitor.warnings)
    records = [attrs.asdict(each, value_serializer=_as_shown) for each in game.records]
    shown = {name: getattr(game, name) for name in ("rules", "ending", "history", "war_rounds")}
    return {"html": html, "game": {"records": records, **shown}}


def _as_shown(_record: object, _field: object, value: object) -> object:
    return number(value) if isinstance(value, float) else value


def _rule_sheet(form: Form) -> RuleSheet:
    variant = form.variant(form.question.game)
    try:
        book = Rulebook(variant.rules)
    except WarlabError as error:
        place = _culprit(variant.rules)
        # Where two of the form's rules have merged, the places are no longer the same.
        if place is None or len(form.rules) != len(variant.rules):
            raise
        raise FieldError(f"rule.{place}", error) from None
    return rule_sheet(variant, book, form.players(book.setup.seats))


def _culprit(rules: Rules) -> int | None:
    """The place of a rule that cannot be set up, or else of the last without which all is well."""
    for place, use in enumerate(rules):
        try:
            build_rule(use)
        except InputError:
            return place
    for place in reversed(range(len(rules))):
        with contextlib.suppress(WarlabError):
            Rulebook(rules[:place] + rules[place + 1 :])
            return place
    return None


if __name__ == "__main__":
    work_on({"sheet": sheet, "watch": watch, "rules.html": sheet_file, "game.yaml": yaml_file})
