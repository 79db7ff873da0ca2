"""Warnings and notes about a variant that does run.

Most of them word a rule's status (see `status`): `warning` for the command line and Python, and
`plain_remark` for readers who know no rule by its name, as in the lab.
"""

from collections.abc import Callable, Sequence

from warlab.catalogue.building import build_rule
from warlab.catalogue.names import is_built_in
from warlab.catalogue.rules import RuleUse, spell
from warlab.catalogue.wording import condition_in_words
from warlab.errors import listed
from warlab.game.answers import ScorePile, UnderHand
from warlab.plumbing.messages import Message
from warlab.rulebook.account.after_play import ObservedEffects as ObservedEffects
from warlab.rulebook.account.after_play import statuses_after_play
from warlab.rulebook.account.status import NoEffectCause, RuleStatus, rule_statuses
from warlab.rulebook.book import Rulebook

_WHERE_IT_APPLIES = "where the rule applies"
# For each cause: its words if it is known before play, and if it was only seen in games.
_REASONS = {
    NoEffectCause.NAMED_AGAIN: ("it is replaced by {others}", ""),
    NoEffectCause.OVERRIDDEN: ("it is wholly overridden by {others}", "{others} always came first"),
    NoEffectCause.NO_WAR: ("no war is ever fought", ""),
    NoEffectCause.NOT_ASKED: ("with {others}, it never comes up", ""),
    NoEffectCause.NO_SUCH_CARD: ("the deck does not have {cards}", ""),
    NoEffectCause.CONDITIONS: ("{last} can never hold {where}", "{last} never held {where}"),
    NoEffectCause.BOTH_CARDS: (
        "its conditions only ever hold for both cards at once",
        "its conditions only held for both cards at once",
    ),
    NoEffectCause.CHANGES_NOTHING: ("wherever it applies, the same happens without it", ""),
    NoEffectCause.NO_ANSWER: ("it can never come up with these cards", "it never came up"),
}


def warnings_before_play(book: Rulebook) -> list[str]:
    """Return the warnings about a variant that can be given before any game is played."""
    statuses = [
        status for status in rule_statuses(book) if not status.acts or status.overridden_option
    ]
    if book.setup.hands:
        # Most rules do not come up with a few typed cards.
        statuses = [status for status in statuses if status.cause is not NoEffectCause.NO_ANSWER]
    unused_orders = _unused_orders(book, ObservedEffects.of(book)) if book.round_rules else {}
    return [
        *_unseen_values(book),
        *(warning(book, status) for status in statuses),
        *unused_orders.values(),
    ]


def warnings_after_play(book: Rulebook, seen: ObservedEffects) -> list[str]:
    """Return the further warnings that a run's games give, from what its workers have `seen`."""
    seen |= ObservedEffects.of(book)
    unused_orders = {} if book.round_rules else _unused_orders(book, seen)
    statuses = [s for s in statuses_after_play(book, seen) if s.place not in unused_orders]
    return [
        *winner_warnings(book, seen),
        *(warning(book, status) for status in statuses),
        *unused_orders.values(),
    ]


def warning(book: Rulebook, status: RuleStatus) -> Message:
    """Say why a rule, or one of its options, has no effect, and what to do.

    The `fact` quotes rules by their sentences.
    """

    def quoted(use: RuleUse) -> str:
        return f"the rule “{build_rule(use).in_words().rstrip('.')}”"

    message = Message(_as_typed(book, status), option="rules")
    message.fact = plain_remark(status, quoted).replace(
        "This rule", f"T{quoted(status.use)[1:]}", 1
    )
    return message


def _as_typed(book: Rulebook, status: RuleStatus) -> str:
    use, cause = status.use, status.cause
    if status.acts and (option := status.overridden_option):
        return (
            f"In {use}, {option}={use.options[option]} has no effect: it is wholly overridden by "
            f"{listed(map(str, status.others))}. Drop one of them."
        )
    if status.observed and cause is NoEffectCause.NO_ANSWER:
        return f"{use} never answered in these games, so it had no effect."
    if status.observed and cause is NoEffectCause.OVERRIDDEN:
        others = listed(map(str, status.others))
        return f"{use} decided nothing in these games. It may be wholly overridden by {others}."
    if cause is NoEffectCause.NO_ANSWER and is_built_in(use.type.origin):
        cards = f"{sum(book.setup.sizes):,} cards"
        return f"{use} has no effect: it can never come up with the {cards} that are dealt."
    if cause is NoEffectCause.NO_ANSWER:
        return (
            f"{use} never answers with this deck, so it has no effect. Check its conditions, and "
            "that it returns its answer."
        )
    effect = "had no effect: in these games," if status.observed else "has no effect:"
    return f"{use} {effect} {reason(status)}. {_fix(status)}".rstrip()


def reason(status: RuleStatus) -> str:
    """Say why a rule does not act, in a clause that has rules and conditions as they are typed."""
    if status.cause is NoEffectCause.NOT_ASKED and status.hook and status.hook.unasked:
        return _with(status.others) + status.hook.unasked
    values = [(name, status.use.conditions[name]) for name in status.conditions]
    terms = [spell("", (value,), None).removeprefix(":") for value in values]
    return _reason(status, str, terms)


def plain_remark(status: RuleStatus, name: Callable[[RuleUse], str]) -> str:
    """Put a status into words with no flags or typed terms. It is "" if the rule simply plays.

    `name` says how to refer to another rule, such as "rule 3".
    """
    if status.acts:
        others = [name(use) for use in status.others]
        if option := status.overridden_option:
            return f"This rule's “{option}” has no effect: it is overridden by {listed(others)}."
        return f"It gives way to {listed(others)}, where both apply." if others else ""
    words = [f"“{condition_in_words(n, status.use.conditions[n])}”" for n in status.conditions]
    effect = "had no effect in these games" if status.observed else "has no effect"
    text = f"This rule {effect}: {_reason(status, name, words)}."
    if status.cause is NoEffectCause.NAMED_AGAIN and _as_one_rule(status):
        return f"{text} To have both, put all the cards in one rule."
    if status.cause is NoEffectCause.BOTH_CARDS:
        return f"{text} Say whose card wins: choose a player, or add a condition."
    return text


def _reason(status: RuleStatus, name: Callable[[RuleUse], str], conditions: Sequence[str]) -> str:
    assert status.cause is not None
    return _REASONS[status.cause][status.observed].format(
        others=listed([name(use) for use in status.others] or ["the other rules"]),
        last="".join(conditions[-1:]),
        cards=status.cards and status.cards.singular,
        where=f"together with {listed(conditions[:-1])}" if conditions[1:] else _WHERE_IT_APPLIES,
    )


def _with(others: tuple[RuleUse, ...]) -> str:
    return f"with {listed(map(str, others))}, " if others else ""


def _fix(status: RuleStatus) -> str:
    if status.cause is NoEffectCause.NAMED_AGAIN:
        both = _as_one_rule(status)
        return f"For both, write {both}." if both else "Drop one of them."
    if status.cause is NoEffectCause.OVERRIDDEN:
        return "Drop one, or swap their order."
    if status.cause is NoEffectCause.BOTH_CARDS:
        return "Say whose card wins, with @SEAT or a condition such as if-behind."
    return ""


def _as_one_rule(status: RuleStatus) -> RuleUse | None:
    """Merge uses that differ only in their cards, as steal=J and steal=Q into steal=J/Q."""
    [last] = status.others
    uses = [*last.replaces, last]
    differing = {
        n for use in uses for n, text in use.own_options.items() if last.options.get(n) != text
    }
    if len(differing) != 1:
        return None
    [name] = differing
    if not last.type.options[name].kind.names_cards:
        return None
    cards = "/".join(dict.fromkeys("/".join(use.options.get(name, "") for use in uses).split("/")))
    if not last.type.reads(name, cards):
        return None
    return RuleUse(last.type, {**last.options, name: cards}, last.seat)


def winner_warnings(book: Rulebook, seen: ObservedEffects) -> list[str]:
    """Return a warning for each hook that read `game.winner` before there could be one."""
    fixes = {"warlab_winnings": "Name the argument `seat`: the seat that would take the pot."}
    usual = "game.previous_winner has the last round's."
    return [
        f"{book.rules[place].label} reads game.winner in {hook}, where it is always None: the pot "
        f"is not yet won. {fixes.get(hook, usual)}"
        for place, hook in sorted(seen.winner_read_in)
    ]


def _unused_orders(book: Rulebook, seen: ObservedEffects) -> dict[int, str]:
    """Return a warning, by place, for each rule that orders pots which never go under a hand."""
    statuses, warnings = rule_statuses(book), {}
    for key in book.dispatcher.impls["warlab_pickup_key"]:
        has_order = statuses[key.place].acts and (key.live or key.has_answered)
        if not has_order or not seen.never_under_hand(key.seat):
            continue
        senders = [
            impl.rule
            for impl in book.dispatcher.impls["warlab_winnings"]
            if impl.place in seen.effective and (not key.seat or impl.seat in (None, key.seat))
        ]
        scores = ScorePile in seen.pots_of(key.seat)
        warnings[key.place] = (
            f"{key.rule} orders pots in warlab_pickup_key, but that is never asked: "
            f"{senders[0] if senders else 'another rule'} sends them to "
            f"{'a score pile' if scores else 'a won pile, which is shuffled'}. Only a pot that "
            "goes under the hand has an order."
        )
    return warnings


def _unseen_values(book: Rulebook) -> list[str]:
    """Warn of conditions that read values from the game, and so miss those of a live rule."""
    givers = dict.fromkeys(a.rule for a in book.dispatcher.impls["warlab_value"] if a.sees_game)
    readers = [
        a.rule for a in book.impls if a.condition_check and a.condition_check.reads_values_from_game
    ]
    return [
        f"The conditions of {reader} do not see the values that {listed(givers)} gives. A value "
        "that can change during play is seen only by a condition on a battle."
        for reader in dict.fromkeys(readers if givers else ())
    ]


def implied_rules(book: Rulebook) -> list[str]:
    """Return a note if pots go under the hand only because some rule gives them an order."""
    said = any(impl.decided for impl in book.dispatcher.impls["warlab_winnings"])
    if said or not book.round_rules or UnderHand() not in book.round_rules.winnings:
        return []
    names = [a.rule for a in book.dispatcher.impls["warlab_pickup_key"] if a.live or a.has_answered]
    return [
        f"{listed(names)} orders the pot and no rule says where it goes, so it goes under the "
        "hand and is not reshuffled."
    ]
