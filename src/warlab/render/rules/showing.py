"""One variant's resolved rules, as `show` gives them."""

from collections.abc import Iterator, Sequence
from typing import Any

from warlab.catalogue.rules import RuleType
from warlab.catalogue.variant import Variant
from warlab.engines.choice import why_not_fast
from warlab.plumbing.words import wrapped
from warlab.render.rules.listing import labelled_line, option_lines
from warlab.rulebook import explain
from warlab.rulebook.advice import implied_rules
from warlab.rulebook.book import Rulebook


def variant_facts(variant: Variant, book: Rulebook) -> dict[str, Any]:
    return {
        "name": variant.name,
        "description": variant.description,
        "rules": [
            {
                "name": use.type.name,
                "options": dict(use.options),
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
    }


def variant_lines(variant: Variant, book: Rulebook) -> Iterator[str]:
    facts = variant_facts(variant, book)
    yield wrapped(f"{variant.name}: {variant.description}" if variant.description else variant.name)
    yield ""
    yield wrapped(f"The classic game: {explain.CLASSIC}")
    yield (
        "\nChanged by these rules, of which the later win"
        if book.rules
        else "\nNo rule changes it."
    )
    for use, rule in zip(book.uses, book.rules, strict=True):
        whose = f"For seat {use.seat} only. " if use.seat else ""
        yield from rule_lines(use.type, rule.label, whose + rule.description)
    yield "\nWho decides what"
    yield from (labelled_line(topic, who, width=20) for topic, who in facts["decided_by"].items())
    yield ""
    yield from map(wrapped, facts["notes"])
    yield wrapped(f"Deck: {explain.deck_in_words(book)}")
    reason = f", because {facts['engine_reason']}" if facts["engine_reason"] else ""
    yield wrapped(f"Engine: {facts['engine']}{reason}.")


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
