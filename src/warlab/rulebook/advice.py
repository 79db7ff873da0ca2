"""What a user should be told about a variant that does run."""

import attrs

from warlab.catalogue.rules import spell
from warlab.errors import listed
from warlab.game.answers import ScorePile, UnderHand
from warlab.game.hook import Stage
from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook


@attrs.frozen
class Seen:
    """What a variant's rules have been seen to do. Each is known by its place in the variant."""

    effective: frozenset[int] = frozenset()
    """The rules that have had an answer used, or have counted something."""
    winner_read_in: frozenset[tuple[int, str]] = frozenset()
    """The rules and hooks that read `game.winner` where it cannot be known."""
    conditions: frozenset[tuple[int, str, bool]] = frozenset()
    """Each rule's conditions, with what they have been found to be."""
    cancelled: frozenset[int] = frozenset()
    """The rules whose conditions have given both cards of a battle the win."""
    pots_sent: frozenset[tuple[int | None, type]] = frozenset()
    """Where the pots of a seat, or of every seat, have been sent."""

    @classmethod
    def of(cls, book: Rulebook) -> "Seen":
        live = [(asker.place, asker.live_rule) for asker in book.askers if asker.live_rule]
        decided = [asker.place for asker in book.askers if asker.decided]
        keepers = [(asker.place, asker.gate.keeper) for asker in book.askers if asker.gate]
        return cls(
            frozenset([*decided, *(place for place, rule in live if rule.counted)]),
            frozenset((place, hook) for place, rule in live for hook in rule.read_winner_in),
            frozenset((place, *found) for place, keeper in keepers for found in keeper.found),
            frozenset(asker.place for asker in book.askers if asker.cancelled),
            frozenset(book.calls.pots_sent),
        )

    def __or__(self, other: "Seen") -> "Seen":
        pairs = zip(*(attrs.astuple(seen, recurse=False) for seen in (self, other)), strict=True)
        return Seen(*(own | more for own, more in pairs))


def warnings_before_play(book: Rulebook) -> list[str]:
    seen, warnings = Seen.of(book), _defaulted_arguments(book) + _unseen_values(book)
    effective = seen.effective
    for place, rule in enumerate(book.rules):
        askers = [asker for asker in book.askers if asker.place == place]
        if place in effective or _shows_in_play(book, askers):
            warnings += _unused_order(book, askers, seen) if book.round_rules else []
            continue
        if book.setup.hands and all(asker.hook.stage is Stage.DECK for asker in askers):
            continue
        opinions = [a for a in askers if a.has_opinion or a in book.unvetted]
        unasked = [asker.hook.unasked for asker in opinions if not book.is_asked(asker.hook)]
        if later := _overriders(book, opinions, effective):
            warnings.append(
                f"{rule.label} has no effect: it is wholly overridden by {listed(later)}. "
                "Drop one, or swap their order."
            )
        elif unasked:
            warnings.append(f"{rule.label} has no effect: {unasked[0]}.")
        elif fault := _fault_of_conditions(book, place, seen):
            cards = "these hands" if book.setup.hands else "this deck"
            warnings.append(f"{rule.label} has no effect: with {cards}, {fault}.")
        elif any(asker.wraps for asker in askers):
            warnings.append(f"{rule.label} never changes an answer, so it has no effect.")
        elif not book.setup.hands:
            warnings.append(
                f"{rule.label} never answers with this deck, so it has no effect. Check its "
                "conditions, and that it returns its answer."
            )
    return warnings


def warnings_after_play(book: Rulebook, seen: Seen) -> list[str]:
    seen |= Seen.of(book)
    warnings = winner_warnings(book, seen)
    for place, rule in enumerate(book.rules):
        askers = [asker for asker in book.askers if asker.place == place]
        if not book.round_rules and (unused := _unused_order(book, askers, seen)):
            warnings += unused
            continue
        if place in seen.effective or not _shows_in_play(book, askers):
            continue
        opinions = [a for a in askers if a.has_opinion or a in book.unvetted]
        if fault := _fault_of_conditions(book, place, seen):
            warnings.append(f"{rule.label} had no effect: in these games, {fault}.")
        elif later := _overriders(book, opinions, seen.effective):
            warnings.append(
                f"{rule.label} decided nothing in these games. It may be wholly overridden by "
                f"{listed(later)}."
            )
        else:
            warnings.append(f"{rule.label} never answered in these games, so it had no effect.")
    return warnings


def winner_warnings(book: Rulebook, seen: Seen) -> list[str]:
    fixes = {"warlab_winnings": "Name the argument `seat`: the seat that would take the pot."}
    usual = "game.previous_winner has the last round's."
    return [
        f"{book.rules[place].label} reads game.winner in {hook}, where it is always None: the pot "
        f"is not yet won. {fixes.get(hook, usual)}"
        for place, hook in sorted(seen.winner_read_in)
    ]


def _fault_of_conditions(book: Rulebook, place: int, seen: Seen) -> str | None:
    """Why they left a rule idle. Each is tested only where those before it hold."""
    if place in seen.cancelled:
        return (
            "its conditions only held for both cards at once. Say whose card wins, with @SEAT or "
            "a condition such as if-behind"
        )
    terms = []
    for name, text in book.rules[place].conditions.items():
        terms.append(spell("", ((name, text),), None).removeprefix(":"))
        if (place, name, False) in seen.conditions and (place, name, True) not in seen.conditions:
            together = f" together with {listed(terms[:-1])}" if terms[:-1] else ""
            return f"{terms[-1]} never held{together} where the rule applies"
    return None


def _unused_order(book: Rulebook, askers: list[Asker], seen: Seen) -> list[str]:
    """For a rule that orders pots, none of which go under a hand."""
    keys = [a for a in askers if a.hook.name == "warlab_pickup_key" and (a.live or a.has_opinion)]
    if not keys:
        return []
    seat, sent = keys[0].seat, seen.pots_sent
    places = {place for whose, place in sent if seat is None or whose in (None, seat)}
    if not places or UnderHand in places:
        return []
    winnings = book.calls.askers["warlab_winnings"]
    senders = [
        a.rule
        for a in winnings
        if a.place in seen.effective and (not seat or a.seat in (None, seat))
    ]
    pile = "a score pile" if ScorePile in places else "a won pile, which is shuffled"
    return [
        f"{keys[0].rule} orders pots in warlab_pickup_key, but that is never asked: "
        f"{senders[0] if senders else 'another rule'} sends them to {pile}. Only a pot that goes "
        "under the hand has an order."
    ]


def _shows_in_play(book: Rulebook, askers: list[Asker]) -> bool:
    return any(book.is_asked_in_play(asker.hook) for asker in askers if not asker.is_idle)


def _overriders(book: Rulebook, opinions: list[Asker], effective: frozenset[int]) -> list[str]:
    """The rules that are asked before these, and do decide things."""
    earlier = []
    for asker in opinions:
        if asker.hook.stage is not Stage.AFTER and not asker.wraps:
            askers = book.calls.askers[asker.hook.name]
            earlier += askers[: askers.index(asker)]
    return list(dict.fromkeys(a.rule for a in earlier if a.place in effective and not a.wraps))


def _unseen_values(book: Rulebook) -> list[str]:
    """Cards read from the game have only the values that pure rules give them."""
    givers = dict.fromkeys(a.rule for a in book.calls.askers["warlab_value"] if a.live)
    readers = [a.rule for a in book.askers if a.gate and a.gate.reads_values_from_game]
    return [
        f"The conditions of {reader} do not see the values that {listed(givers)} gives. A value "
        "that can change during play is seen only by a condition on a battle."
        for reader in dict.fromkeys(readers if givers else ())
    ]


def _defaulted_arguments(book: Rulebook) -> list[str]:
    return [
        f"{asker.rule}: {name} has a default in {asker.hook.name}, and keeps it. To be given "
        f"warlab's own {name}, remove the default."
        for asker in book.askers
        for name in asker.hook.added
        if name in asker.parameters and name not in asker.named
    ]


def implied_rules(book: Rulebook) -> list[str]:
    """Notes on what a variant does without being told to."""
    said = any(asker.decided for asker in book.calls.askers["warlab_winnings"])
    if said or not book.round_rules or UnderHand() not in book.round_rules.winnings:
        return []
    names = [a.rule for a in book.calls.askers["warlab_pickup_key"] if a.live or a.has_opinion]
    return [
        f"{listed(names)} orders the pot and no rule says where it goes, so it goes under the "
        "hand and is not reshuffled."
    ]
