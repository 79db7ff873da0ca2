"""Short labels for a run's variants: each name, less the terms that all of the names share.

A *term* is one part of a name between plus signs. So `jokers+face-down=1` and `jokers+face-down=2`
are labelled `face-down=1` and `face-down=2`, and the report names `jokers` once, above its table.
"""

import re
from collections.abc import Sequence

import attrs

from warlab.runs.record import VariantRecord

BASE_GAME = "the base game"
"""The label of a variant that has the shared rules alone."""

_PLUS_OUTSIDE_BRACKETS = re.compile(r"\+(?![^()]*\))")


@attrs.frozen
class Labelling:
    """What reports call each variant, and the terms that those labels leave out."""

    shared: str
    """The terms that all variants have, joined with +. It is empty if there are none."""
    labels: dict[str, str]
    """Each variant's label, by its name. No two labels are the same."""


def labelling(variants: Sequence[VariantRecord], given: Sequence[str] = ()) -> Labelling:
    """Label each variant by its name less the shared terms, or else with the labels `given`."""
    names = [variant.name for variant in variants]
    terms = [_terms_of(variant, variants) for variant in variants]
    shared = _shared_terms(variants, terms)
    labels = ["+".join(_without(own, shared)) or BASE_GAME for own in terms]
    # The same terms in another order are another game.
    if len(set(labels)) < len(labels):
        shared, labels = [], names
    return Labelling("+".join(shared), dict(zip(names, given or labels, strict=True)))


def _shared_terms(variants: Sequence[VariantRecord], terms: Sequence[list[str]]) -> list[str]:
    """The terms that are in every variant's name."""
    # A name from a file, such as Ada+Bo or C++, may only look like terms.
    common_rules = set.intersection(*({rule.name for rule in v.rules} for v in variants))
    if len(variants) < 2 or not common_rules or not all(map(all, terms)):
        return []
    shared, rest = [], [list(own) for own in terms]
    for term in terms[0]:
        if all(term in own for own in rest):
            shared.append(term)
            rest = [_without(own, [term]) for own in rest]
    return shared


def _terms_of(variant: VariantRecord, variants: Sequence[VariantRecord]) -> list[str]:
    """Split a name into terms. Where two files share a stem, the second is `stem (2)`."""
    terms = []
    for term in _PLUS_OUTSIDE_BRACKETS.split(variant.name):
        meanings = [tuple(v.term_sources[term]) for v in variants if term in v.term_sources]
        own = tuple(variant.term_sources.get(term, ()))
        number = list(dict.fromkeys(meanings)).index(own) + 1 if own in meanings else 1
        terms.append(term if number == 1 else f"{term} ({number})")
    return terms


def _without(terms: Sequence[str], removed: Sequence[str]) -> list[str]:
    left = list(terms)
    for term in removed:
        left.remove(term)
    return left
