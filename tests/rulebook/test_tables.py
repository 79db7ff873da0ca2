"""A table holds just what the rules answer."""

import pytest

from warlab.catalogue.resolve import Resolver
from warlab.hookspecs import HOOKS
from warlab.rulebook.book import Rulebook
from warlab.rulebook.questions import space


@pytest.mark.parametrize(
    "rules",
    [
        "suits-break-ties",
        "upset:card=J:beats=K@1",
        "ace-low@2+low-wins@1",
        "low-wins:if-card=Q",
        "players=3+wins-battle:if-card=J:if-against=red@3",
        "wins-battle:if-margin=1",
    ],
)
def test_the_mirrored_half_of_a_battle_table_is_what_the_rules_would_say(rules):
    book = Rulebook(Resolver().one(f"deck:ranks=4:suits=2:copies=2+{rules}").rules)
    hook = HOOKS["warlab_battle"]
    questions = space(hook, book.dispatcher.parts_read[hook.name], book.setup, book.stakes)
    asked = [parts and book.referee.ask(hook.name, **parts) for parts in questions]
    assert book.tables[hook.name].cells == asked


def test_rulebooks_share_only_the_tables_that_are_the_same():
    def tables(rules, cache=None):
        uses = Resolver().one(f"deck:ranks=4+{rules}").rules
        return Rulebook(uses, check_purity=False, table_cache=cache).tables

    cache, battle = {}, "warlab_battle"
    first = tables("honorable+low-wins", cache)
    assert tables("low-wins+face-down=1", cache)[battle] is first[battle]
    for other in ("ace-low", "ace-low@2", "jokers", "players=3", "low-wins:if-card=J"):
        assert tables(f"honorable+low-wins+{other}", cache) == tables(f"honorable+low-wins+{other}")
