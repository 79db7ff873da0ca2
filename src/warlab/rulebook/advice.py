"""What a user should be told about a variant that does run."""

from collections.abc import Collection

from warlab.errors import listed
from warlab.game.answers import UnderHand
from warlab.rulebook.book import Rulebook
from warlab.rulebook.setup import DECK_HOOKS

_UNASKED = {
    "warlab_pickup_key": "the pot does not go under the hand, so its order is never asked for",
    "warlab_out_of_cards": "the pot goes to a score pile, so shortage rules are not asked",
}


def idle_rules(book: Rulebook, deciders: Collection[int] | None = None) -> list[str]:
    """Warnings about rules that decide nothing.

    Where a hook is live that shows only in play, and `deciders` are the rules that did decide.
    """
    warnings = []
    played, deciders = deciders is not None, {*book.deciders, *(deciders or ())}
    for place, rule in enumerate(book.rules):
        askers = [a for found in book.askers.values() for a in found if a.place == place]
        hooks = [asker.hook for asker in askers]
        shows_in_play = any(
            book.referee.is_live(hook) or any(asker.hook == hook for asker in book.slow)
            for hook in hooks
        )
        if place in deciders or shows_in_play != played:
            continue
        if book.setup.hands and set(hooks) <= set(DECK_HOOKS):
            continue
        opinions = [a.hook for a in askers if a.has_opinion or (played and a.live)]
        later = dict.fromkeys(
            other.rule
            for hook in opinions
            for other in book.askers[hook]
            if other.place > place and other.place in deciders and hook != "warlab_after_round"
        )
        unasked = [_UNASKED[hook] for hook in opinions if not book.is_asked(hook)]
        if later and not played:
            warnings.append(
                f"{rule.label} has no effect: it is wholly overridden by {listed(later)}, named "
                "later. Drop one, or swap their order."
            )
        elif later:
            warnings.append(
                f"{rule.label} decided nothing in these games. It may be wholly overridden by "
                f"{listed(later)}, named later."
            )
        elif unasked:
            warnings.append(f"{rule.label} has no effect: {unasked[0]}.")
        elif played:
            warnings.append(f"{rule.label} never answered in these games, so it had no effect.")
        elif not book.setup.hands:
            warnings.append(
                f"{rule.label} never answers with this deck, so it has no effect. Check its "
                "conditions, and that it returns its answer."
            )
    return warnings


def implied_rules(book: Rulebook) -> list[str]:
    """Notes on what a variant does without being told to."""
    said = any(asker.decided for asker in book.askers["warlab_winnings"])
    if said or not book.terms or not isinstance(book.terms.winnings, UnderHand):
        return []
    names = [a.rule for a in book.askers["warlab_pickup_key"] if a.live or a.has_opinion]
    return [
        f"{listed(names)} orders the pot and no rule says where it goes, so it goes under the "
        "hand and is not reshuffled."
    ]
