"""The program of the workers that answer quickly: the rule sheet, a watched game, a saved file.

These tasks play at most one game, so they have workers of their own and never wait for a long run.
Those that play many are in `run_answers.py`.
"""

import contextlib
from collections.abc import Iterator

import attrs

from warlab.catalogue.building import build_rule
from warlab.catalogue.rules import RuleUse
from warlab.catalogue.variant import Rules, Variant
from warlab.errors import InputError, WarlabError
from warlab.render.rules.sheet import rule_sheet, sheet_page
from warlab.rulebook.account.advice import plain_remark
from warlab.rulebook.account.status import NoEffectCause, RuleStatus, rule_statuses
from warlab.rulebook.book import Rulebook
from warlab.runs.single import count_seats
from warlab.web import pages, wording
from warlab.web.editing import saved_questions
from warlab.web.form import Form
from warlab.web.watching import watch
from warlab.web.worker import FieldError, PageCaller, Payload, run_tasks

_FIXES: dict[NoEffectCause | None, str] = {
    NoEffectCause.NAMED_AGAIN: "The later card can be for one player, or only sometimes.",
    NoEffectCause.OVERRIDDEN: "If it is meant as an exception, move it down.",
}


def sheet(form: Form, _caller: PageCaller) -> Payload:
    """Return the rule sheet, the number of seats, and for each card whether its rule is played."""
    variant, book = _built(form)
    written = rule_sheet(variant, book, form.players(book.setup.seats))
    return {
        "html": pages.filled("sheet", sheet=written),
        "seats": book.setup.seats,
        "verdicts": dict(_verdicts(form, book)),
    }


def sheet_file(form: Form, _caller: PageCaller) -> Payload:
    """Return the rule sheet as a page to print, without the terms that a command would take."""
    variant, book = _built(form)
    written = rule_sheet(variant, book, form.players(book.setup.seats))
    return {"file": sheet_page(attrs.evolve(written, spec=None))}


def yaml_file(form: Form, _caller: PageCaller) -> Payload:
    """Return the whole question as an experiment file, if a comparison would accept it."""
    form = Form(form.question, form.resolver.catalogue, "compare")
    if form.mistakes:
        raise InputError("\n".join(form.mistakes.values()))
    seats = max(count_seats(form.variant(game).rules) for game in form.question.compared)
    return {"file": saved_questions.write(form, seats)}


def _verdicts(form: Form, book: Rulebook) -> Iterator[tuple[int, Payload]]:
    """Yield the place of each card, and what the account of the variant says of its rule."""
    played = form.played_cards
    statuses = {played[s.place]: s for s in rule_statuses(book) if s.place is not None}
    # The variant has only the last of the cards that name one use of a rule.
    for place, later in form.replaced_by.items():
        statuses[place] = RuleStatus(
            form.uses[place], None, NoEffectCause.NAMED_AGAIN, (form.uses[later],)
        )
    cards = [*zip(played, book.uses, strict=True), *form.uses.items()]

    def name(use: RuleUse) -> str:
        return next((f"rule {place + 1}" for place, each in cards if each is use), "another rule")

    for place, status in statuses.items():
        remark = wording.for_players(plain_remark(status, name), form.players(book.setup.seats))
        text = f"Played. {remark}" if status.acts else f"{remark} {_FIXES.get(status.cause, '')}"
        yield place, {"acts": status.acts, "text": text.rstrip()}


def _built(form: Form) -> tuple[Variant, Rulebook]:
    """Set up the game's rules. If that fails, put the error on the card that is at fault."""
    variant = form.variant(form.question.game)
    try:
        return variant, Rulebook(variant.rules)
    except WarlabError as error:
        if (place := _culprit(variant.rules)) is None:
            raise
        raise FieldError(f"rule.{form.played_cards[place]}", error) from None


def _culprit(rules: Rules) -> int | None:
    """Return the place of a rule that cannot be built, or of the last without which all is well."""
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
    run_tasks({"sheet": sheet, "watch": watch, "rules.html": sheet_file, "game.yaml": yaml_file})
