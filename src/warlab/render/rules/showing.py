"""The output of `warlab show`: the rule sheet, then each rule's details, and the engine."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from warlab.catalogue.rules import RuleType
from warlab.catalogue.variant import Variant
from warlab.engines.choice import why_not_fast
from warlab.plumbing.words import wrapped
from warlab.render.prose.players import Players
from warlab.render.rules.listing import labelled_line, option_lines
from warlab.render.rules.sheet import rule_sheet
from warlab.render.rules.wording import rule_in_words
from warlab.rulebook.account import explain
from warlab.rulebook.account.advice import implied_rules, plain_remark, reason
from warlab.rulebook.account.sentences import described
from warlab.rulebook.account.status import RuleStatus, rule_statuses
from warlab.rulebook.book import Rulebook


def variant_facts(variant: Variant, book: Rulebook, players: Players) -> dict[str, Any]:
    """A variant's rules, sheet and engine as data, for `show --format json`."""
    statuses = rule_statuses(book)
    return {
        "name": variant.name,
        "description": variant.description,
        "rules": [
            {
                "name": use.type.name,
                "options": dict(use.own_options),
                "conditions": dict(use.conditions),
                "seat": use.seat,
                "description": described(book, place).description,
                "source": use.type.source,
                "status": statuses[place].verdict.value,
                "reason": _remark(statuses[place]) or None,
            }
            for place, use in enumerate(book.uses)
        ],
        "cards": len(book.setup.cards),
        "seats": book.setup.seats,
        "decided_by": explain.who_decides(book),
        "engine": "reference" if why_not_fast(book) else "fast",
        "engine_reason": why_not_fast(book),
        "notes": implied_rules(book),
        "sheet": attrs.asdict(rule_sheet(variant, book, players))["steps"],
    }


def variant_lines(variant: Variant, book: Rulebook, players: Players) -> Iterator[str]:
    """The lines that `show` prints for a variant: its sheet, its rules and its engine."""
    sheet = rule_sheet(variant, book, players)
    yield wrapped(f"{sheet.name}: {sheet.description}" if sheet.description else sheet.name)
    for step in sheet.steps:
        yield f"\n{step.title}"
        yield from (wrapped(sentence.text, "  - ", "    ") for sentence in step.sentences)
    if book.rules:
        yield "\nIts rules by name, of which the later win"
    for status in sorted(rule_statuses(book), key=lambda status: status.place is not None):
        words = ""
        if status.acts and status.place is not None:
            words = rule_in_words(described(book, status.place), players, book.setup.numbered)
        yield from rule_lines(
            status.use.type, str(status.use), f"{words} {_remark(status)}".strip()
        )
    yield "\nWho decides what"
    for topic, who in explain.who_decides(book).items():
        yield labelled_line(topic, who, width=20)
    yield ""
    yield from map(wrapped, implied_rules(book))
    why = why_not_fast(book)
    yield wrapped(f"Engine: reference, because {why}." if why else "Engine: fast.")
    if book.outside.reason:
        yield wrapped(f"A hook is called every time, which is slower: {book.outside.reason}.")


def _remark(status: RuleStatus) -> str:
    return plain_remark(status, str) if status.acts else f"It has no effect here: {reason(status)}."


def rule_lines(rule: RuleType, label: str, description: str) -> Iterator[str]:
    """One rule's entry: its label and description, further details, options and source."""
    margin = " " * 6
    yield f"  {label}"
    details = " ".join(rule.doc.partition("\n\n")[2].split())
    yield from (wrapped(text, margin) for text in (description, details) if text)
    yield from option_lines(rule, margin)
    if rule.source:
        yield wrapped(f"Source: {rule.source}", margin)


def bare_rule(variants: Sequence[Variant]) -> RuleType | None:
    """Return the rule if just one was named, with none of the options that it requires.

    No game can be made of that, so `show` explains the rule and prints no sheet.
    """
    uses = [use for variant in variants for use in variant.rules]
    if len(uses) != 1 or uses[0].options:
        return None
    return uses[0].type if any(o.required for o in uses[0].type.options.values()) else None
