"""Which rule decides each topic of a variant, for the table at the end of `warlab show`."""

from warlab.errors import listed
from warlab.game.answers import UnderHand
from warlab.game.hook import Hook
from warlab.hookspecs import HOOKS
from warlab.rulebook.account.status import rule_statuses
from warlab.rulebook.account.survey import is_asked
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl

CLASSIC = (
    "52 cards are dealt to two seats. In each round both turn up a card, and the higher takes "
    "the pot, with aces high. A tie is a war: three cards face down and one face up, until the "
    "tie is broken. A seat with too few cards for that loses. Won cards go to a pile, which is "
    "shuffled when the hand runs out."
)


def who_decides(book: Rulebook) -> dict[str, str]:
    """Return, for each topic that a game comes to, the rules that decide it or else the default."""
    acting = {(s.place, hook) for s in rule_statuses(book) for hook in s.acting_in}
    decisions = {}
    for hook in HOOKS.values():
        if not hook.topic or not is_asked(book, hook):
            continue
        impls = [a for a in book.dispatcher.impls[hook.name] if (a.place, hook) in acting]
        deciders = list(dict.fromkeys(_name(a) for a in impls if not a.wraps))
        wrappers = [_name(impl) for impl in impls if impl.wraps]
        default = _default(book, hook)
        if deciders or default or wrappers:
            inner = listed(deciders) if deciders else f"default: {default or 'none'}"
            decisions[hook.topic] = ", wrapped by ".join([inner, *reversed(wrappers)])
    return decisions


def _name(impl: HookImpl) -> str:
    return f"{impl.rule} (live)" if impl.live else impl.rule


def _default(book: Rulebook, hook: Hook) -> str | None:
    if hook.name != "warlab_winnings" or book.round_rules is None:
        return hook.default
    return "under the hand" if UnderHand() in book.round_rules.winnings else hook.default
