"""What an author should be told of a rule's code, although it runs."""

from warlab.catalogue.names import is_built_in
from warlab.rulebook.book import Rulebook
from warlab.rulebook.inspection.reach import reach_of
from warlab.rulebook.inspection.set_order import unsteady_uses


def unsteady_sets(book: Rulebook) -> list[str]:
    """A note for each rule that goes by the order of a set, so that no seed repeats its run."""
    notes = []
    for place, (use, rule) in enumerate(zip(book.uses, book.rules, strict=True)):
        hooks = [asker.function for asker in book.askers if asker.place == place]
        uses = [] if is_built_in(use.type.origin) else unsteady_uses(reach_of(hooks).codes)
        notes += [f"{rule.label} {_unsteady(text, line)}" for text, line in uses[:1]]
    return notes


def _unsteady(text: str, line: str) -> str:
    changes = "Python can change each time it starts, so the seed may not repeat this run."
    if text.startswith("hash("):
        return f"uses `{text}` ({line}), which {changes} For chance, use game.rng."
    fix = f"Write `sorted({text})`, with a `key=` for cards."
    return f"goes through the set `{text}` ({line}), whose order {changes} {fix}"
