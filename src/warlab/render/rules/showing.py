"""One variant, as `show` gives it: the rule sheet, and then what a rule's author wants to know."""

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
from warlab.rulebook import explain
from warlab.rulebook.advice import implied_rules
from warlab.rulebook.book import Rulebook


def variant_facts(variant: Variant, book: Rulebook, players: Players) -> dict[str, Any]:
    return {
        "name": variant.name,
        "description": variant.description,
        "rules": [
            {
                "name": use.type.name,
                "options": dict(use.own_options),
                "conditions": dict(use.conditions),
                "seat": use.seat,
                "description": rule.description,
                "source": rule.source,
            }
            for use, rule in zip(book.uses, book.rules, strict=True)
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
    # The sheet asks the rules again, so what they have decided is read first.
    decided_by, notes = explain.who_decides(book), implied_rules(book)
    sheet = rule_sheet(variant, book, players)
    yield wrapped(f"{sheet.name}: {sheet.description}" if sheet.description else sheet.name)
    for step in sheet.steps:
        yield f"\n{step.title}"
        yield from (wrapped(sentence.text, "  - ", "    ") for sentence in step.sentences)
    if book.rules:
        yield "\nIts rules by name, of which the later win"
    told = {sentence.rule for sentence in sheet.sentences}
    seating = {asker.rule for asker in book.calls.askers["warlab_seats"] if asker.decided}
    for use, rule in zip(book.uses, book.rules, strict=True):
        words = rule_in_words(rule, players, book.setup.numbered)
        if rule.label not in told:
            words = (
                "Here it only sets the seats."
                if rule.label in seating
                else "It has no effect here."
            )
        yield from rule_lines(use.type, rule.label, words)
    yield "\nWho decides what"
    yield from (labelled_line(topic, who, width=20) for topic, who in decided_by.items())
    yield ""
    yield from map(wrapped, notes)
    reason = why_not_fast(book)
    yield wrapped(f"Engine: reference, because {reason}." if reason else "Engine: fast.")


def rule_lines(rule: RuleType, label: str, description: str) -> Iterator[str]:
    margin = " " * 6
    yield f"  {label}"
    details = " ".join(rule.doc.partition("\n\n")[2].split())
    yield from (wrapped(text, margin) for text in (description, details) if text)
    yield from option_lines(rule, margin)
    if rule.source:
        yield wrapped(f"Source: {rule.source}", margin)


def bare_rule(variants: Sequence[Variant]) -> RuleType | None:
    """A rule named alone that cannot be played without options. It can still be explained."""
    uses = [use for variant in variants for use in variant.rules]
    if len(uses) != 1 or uses[0].options:
        return None
    return uses[0].type if any(o.required for o in uses[0].type.options.values()) else None
