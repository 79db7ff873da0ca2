"""What a user should be told about a variant that does run."""

import attrs

from warlab.errors import listed
from warlab.game.answers import UnderHand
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

    @classmethod
    def of(cls, book: Rulebook) -> "Seen":
        live = [(asker.place, asker.live_rule) for asker in book.askers if asker.live_rule]
        decided = [asker.place for asker in book.askers if asker.decided]
        return cls(
            frozenset([*decided, *(place for place, rule in live if rule.counted)]),
            frozenset((place, hook) for place, rule in live for hook in rule.read_winner_in),
        )

    def __or__(self, other: "Seen") -> "Seen":
        return Seen(self.effective | other.effective, self.winner_read_in | other.winner_read_in)


def warnings_before_play(book: Rulebook) -> list[str]:
    effective, warnings = Seen.of(book).effective, _defaulted_arguments(book)
    for place, rule in enumerate(book.rules):
        askers = [asker for asker in book.askers if asker.place == place]
        if place in effective or _shows_in_play(book, askers):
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
        if place in seen.effective or not _shows_in_play(book, askers):
            continue
        opinions = [a for a in askers if a.has_opinion or a in book.unvetted]
        if later := _overriders(book, opinions, seen.effective):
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


def _shows_in_play(book: Rulebook, askers: list[Asker]) -> bool:
    return any(book.is_asked_in_play(asker.hook) for asker in askers)


def _overriders(book: Rulebook, opinions: list[Asker], effective: frozenset[int]) -> list[str]:
    """The rules that are asked before these, and do decide things."""
    earlier = []
    for asker in opinions:
        if asker.hook.stage is not Stage.AFTER and not asker.wraps:
            askers = book.calls.askers[asker.hook.name]
            earlier += askers[: askers.index(asker)]
    return list(dict.fromkeys(a.rule for a in earlier if a.place in effective and not a.wraps))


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
