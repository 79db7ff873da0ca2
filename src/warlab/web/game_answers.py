"""The errands about one game: its rule sheet, its files, and a deal to watch."""

import contextlib

from warlab.catalogue.building import build_rule
from warlab.catalogue.variant import Rules
from warlab.catalogue.yaml.writing import to_yaml
from warlab.errors import InputError, WarlabError
from warlab.render.rules.sheet import RuleSheet, rule_sheet, sheet_page
from warlab.rulebook.book import Rulebook
from warlab.web import pages
from warlab.web.form import Form
from warlab.web.watching import watch
from warlab.web.worker import FieldError, Piece, Visitor, work_on


def sheet(form: Form, _visitor: Visitor) -> Piece:
    written = _rule_sheet(form)
    html = pages.filled("sheet", sheet=written, question=form.question)
    return {"html": html, "seats": len(written.players)}


def sheet_file(form: Form, _visitor: Visitor) -> Piece:
    return {"file": sheet_page(_rule_sheet(form))}


def yaml_file(form: Form, _visitor: Visitor) -> Piece:
    return {"file": to_yaml(form.variant(form.question.game), form.resolver.catalogue)}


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
