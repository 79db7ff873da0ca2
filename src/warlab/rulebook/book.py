"""The rulebook: everything that an engine needs to play one variant."""

import functools
from collections.abc import Sequence

from warlab.catalogue.building import build_rule
from warlab.catalogue.rules import RuleUse
from warlab.errors import InputError
from warlab.game.answers import ScorePile, UnderHand
from warlab.game.cards import Card
from warlab.limits import MAX_TABLE
from warlab.rulebook.alike import likeness
from warlab.rulebook.askers import make_askers
from warlab.rulebook.purity import check_pure
from warlab.rulebook.questions import space
from warlab.rulebook.referee import Referee, Terms
from warlab.rulebook.setup import make_setup
from warlab.rulebook.tables import Table, tabulate

# Face-down counts come first, because they settle what a short seat can be asked.
TABLE_HOOKS = (
    "warlab_face_down",
    "warlab_battle",
    "warlab_joins_war",
    "warlab_claims_pot",
    "warlab_leaves_game",
    "warlab_out_of_cards",
    "warlab_pickup_key",
)
_SAMPLE = 20_000


class Rulebook:
    """Typed `hands` replace the deck. Without `vet`, pure hooks are trusted to be pure."""

    def __init__(
        self,
        uses: Sequence[RuleUse],
        hands: Sequence[Sequence[Card]] | None = None,
        vet: bool = True,
    ) -> None:
        self.uses = uses
        self.rules = [build_rule(use) for use in uses]
        self.askers = make_askers(self.rules)
        self.setup = make_setup(self.askers, hands, vet)
        self.referee = Referee(self.askers, self.setup)
        self.tables: dict[str, Table] = {}
        self.stakes: Sequence[int] = range(1, len(self.setup.cards) + 1)
        """The numbers of cards that a step of a war can need, in rising order."""
        self.slow = {
            asker: f"{asker.rule} is asked live in {asker.hook}" for asker in self.referee.live
        }
        """The hooks that keep this variant off the fast engine, and why."""
        if hands is None and self.setup.numbered:
            _refuse_face_cards(uses)
        for hook in ("warlab_strength", "warlab_winnings", "warlab_limits", "warlab_pickup_key"):
            self._survey(hook, vet)
        self.referee.settle_strengths()
        live_terms = any(map(self.referee.is_live, ("warlab_winnings", "warlab_limits")))
        self.terms: Terms | None = None if live_terms else self.referee.terms()
        """None if they are asked for each round."""
        for hook in TABLE_HOOKS:
            if vet and hook != "warlab_pickup_key":
                self._survey(hook, vet)
            if self.is_asked(hook) and not self.referee.is_live(hook):
                self._tabulate(hook)

    def is_asked(self, hook: str) -> bool:
        """Whether a game can come to a hook at all."""
        if hook == "warlab_leaves_game":
            return bool(self.askers[hook])
        if self.terms and hook == "warlab_pickup_key":
            return isinstance(self.terms.winnings, UnderHand)
        if self.terms and hook == "warlab_out_of_cards":
            return not isinstance(self.terms.winnings, ScorePile)
        return True

    def _survey(self, hook: str, vet: bool) -> None:
        """Find out which pure rules ever have an opinion."""
        for asker in self.askers[hook]:
            if asker.live:
                continue
            every = space(hook, asker.named, self.setup, self.stakes)
            asked = every.with_cards(
                iter(every) if every.size <= MAX_TABLE else every.sample(_SAMPLE)
            )
            if vet:
                check_pure(asker, asked)
            else:
                asker.has_opinion = any(asker.ask(*question) is not None for question in asked)

    def _tabulate(self, hook: str) -> None:
        askers = self.askers[hook]
        named = {name for asker in askers for name in asker.named}
        every = space(hook, named, self.setup, self.stakes)
        if every.size > MAX_TABLE:
            widest = max(askers, key=lambda asker: len(asker.named))
            self.slow[widest] = (
                f"{widest.rule} is asked live in {hook}, whose table would hold "
                f"{every.size:,} answers (the limit is {MAX_TABLE:,})"
            )
            return
        self.tables[hook] = tabulate(self.referee, every)
        if hook == "warlab_face_down":
            self.stakes = sorted({face_down + 1 for face_down in self.tables[hook].cells})

    @functools.cached_property
    def likeness(self) -> tuple[int, ...]:
        """Equal for cards that no rule tells apart. Only a book with nothing slow has it."""
        return likeness(self.setup, self.tables)

    @property
    def deciders(self) -> frozenset[int]:
        """The places of the rules that have had an answer used so far."""
        return frozenset(a.place for found in self.askers.values() for a in found if a.decided)


def _refuse_face_cards(uses: Sequence[RuleUse]) -> None:
    for use in uses:
        for name, text in use.options.items():
            if use.type.options[name].names_face_card(text):
                raise InputError(
                    f"{use} names a face card, but this deck's ranks are plain numbers. "
                    f"Give {name} as a number."
                )
