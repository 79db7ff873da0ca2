"""The sentences of a rule sheet that no rule gives: the classic game, as far as a variant keeps it.

Each public function words one item of `sheet._STEPS`, and returns "" if it has nothing to say. All
take the same arguments: the rulebook, and `left`, the questions of that item's hooks that no rule
is sure to answer. The sentences speak of seats, and `wording.with_names` puts the players' names
in.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from warlab.catalogue.conditions import CONDITIONS, About
from warlab.errors import listed
from warlab.game.answers import UnderHand
from warlab.game.card_sets import CardSet
from warlab.game.cards import ACE, JACK, JOKER, rank_label, rank_name
from warlab.game.question import Question
from warlab.game.validation import as_list
from warlab.plumbing.words import counted
from warlab.rulebook.account.status import idle_places
from warlab.rulebook.account.survey import has_wars, is_scoring, is_unknown
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl

Unanswered = Sequence[Question]

_MOST_RANKS_LISTED = 20


def _goes_under_hand(book: Rulebook, seat: int) -> bool:
    if book.round_rules is None:
        return book.referee.orders_pot(seat)
    return isinstance(book.round_rules.winnings[seat - 1], UnderHand)


# The deck and the deal


def base_deck(_book: Rulebook, _left: Unanswered) -> str:
    return "Start with an ordinary deck."


def deck(book: Rulebook, _left: Unanswered) -> str:
    """Say how many cards of each rank the finished deck has."""
    setup = book.setup
    counts = Counter(card.rank for card in setup.cards)
    jokers = counts.pop(JOKER, 0)
    parts = []
    for count in sorted(set(counts.values()), reverse=True):
        ranks = [rank for rank in counts if counts[rank] == count]
        if len(ranks) > 1:
            parts.append(f"{count} each of {_runs(ranks, setup.numbered)}")
        else:
            parts.append(f"{count} of {CardSet.read(rank_label(ranks[0], setup.numbered)).plural}")
    parts += [counted(jokers, "joker")] if jokers else []
    in_all = " in all" if book.dispatcher.impls["warlab_deck_copies"] else ""
    return f"That makes {len(setup.cards):,} cards{in_all}: {', and '.join(parts)}."


def _runs(ranks: Sequence[int], numbered: bool) -> str:
    """List ranks, with consecutive ones as a range: "2 to 10 and ace"."""
    runs: list[list[str]] = []
    for rank in ranks:
        name = str(rank) if rank < JACK else rank_name(rank, numbered)
        if rank - 1 in ranks:
            runs[-1].append(name)
        else:
            runs.append([name])
    return listed([part for r in runs for part in ([f"{r[0]} to {r[-1]}"] if r[2:] else r)])


def deal(book: Rulebook, _left: Unanswered) -> str:
    """Say how to deal, leaving out whatever the rules about the deal have said already."""
    setup = book.setup
    even = len(set(setup.sizes)) == 1
    each = [f"{size:,} for seat {seat}" for seat, size in enumerate(setup.sizes, 1)]
    if even:
        hands = f"{counted(setup.sizes[0], 'card')} for each of the {setup.seats} seats"
    else:
        hands = listed(
            [each[0].replace(" for", f" card{'s' * (setup.sizes[0] > 1)} for"), *each[1:]]
        )
    dealers = [impl for impl in book.dispatcher.impls["warlab_deal"] if impl.decided]
    by_rules = [book.rules[impl.place].description for impl in dealers]
    sizes_are_told = all(f" {size:,} " in " ".join(by_rules) for size in setup.sizes)
    if not setup.pool:
        text = f"That makes {hands}. Shuffle each hand."
    elif any(setup.promised) and sizes_are_told:
        text = "The cards named are part of those, and the rest go at random. Shuffle each hand."
    elif any(setup.promised):
        text = f"Shuffle the other cards, and deal them to make {hands}. Then shuffle each hand."
    elif sizes_are_told:
        text = "Deal at random, from a shuffled deck."
    elif by_rules:
        text = f"That makes {hands}, from a shuffled deck."
    else:
        text = f"Shuffle, and deal {hands}."
    aside = len(setup.cards) - sum(setup.sizes)
    return f"{text} Set aside the {counted(aside, 'card')} left over." if aside else text


def hands(_book: Rulebook, _left: Unanswered) -> str:
    return "Each seat keeps those cards face down in a stack: the hand."


# A round


def face_up(book: Rulebook, _left: Unanswered) -> str:
    return f"Each seat turns up {'one card' if book.has_choices else 'the top card of the hand'}."


def choice(_book: Rulebook, _left: Unanswered) -> str:
    return "A seat lays the top card."


def _ranks_by(numbers: Iterable[tuple[float, int]]) -> list[list[int]] | None:
    """Group ranks by their numbers, lowest first. None if a rank has several, or they are many."""
    pairs = sorted(set(numbers))
    if not len(pairs) == len({rank for _, rank in pairs}) <= _MOST_RANKS_LISTED:
        return None
    equals = defaultdict(list)
    for number, rank in pairs:
        equals[number].append(rank)
    return list(equals.values())


def _is_known(book: Rulebook, hook_name: str) -> bool:
    return not any(is_unknown(book, impl) for impl in _acting(book, hook_name))


def _ranks_by_value(book: Rulebook) -> list[list[int]] | None:
    """The ranks from low to high, if that is all that a player needs to know about values."""
    if book.has_several_up or not _is_known(book, "warlab_value"):
        return None
    return _ranks_by((card.value, card.rank) for cards in book.setup.decks for card in cards)


def _ranks_by_strength(book: Rulebook) -> list[list[int]] | None:
    # Even a rule that never acts would be asked, and a live one needs a game for that.
    if book.dispatcher.varies("warlab_strength") or not _is_known(book, "warlab_strength"):
        return None
    return _ranks_by(
        (book.referee.strength(place, seat), card.rank)
        for seat, cards in enumerate(book.setup.decks, 1)
        for place, card in enumerate(cards)
    )


def values(book: Rulebook, left: Unanswered) -> str:
    """Say what number a card counts as, unless the order of the ranks is all that matters."""
    does_sums = any(CONDITIONS[name].reads_values for name in _conditions(book))
    if _ranks_by_value(book) and not does_sums:
        return ""
    ranks = sorted({question.card.rank for question in left})
    faces = [] if book.setup.numbered else [rank for rank in ranks if JACK <= rank <= ACE]
    named = listed([f"the {rank_name(rank)} {rank}" for rank in faces]) if faces else ""
    text = f"A card counts as its number{f', with {named}' if named else ''}."
    if JOKER in ranks:
        return f"{text} A joker counts as {JOKER:,}, far more than any other card."
    return text if ranks else ""


def _conditions(book: Rulebook) -> set[str]:
    """The names of the conditions of all rules that act."""
    idle = idle_places(book)
    return {n for place, use in enumerate(book.uses) if place not in idle for n in use.conditions}


def order(book: Rulebook, _left: Unanswered) -> str:
    """List the ranks from worst to best, if they have a fixed order."""

    def label(rank: int) -> str:
        return "joker" if rank == JOKER else rank_label(rank, book.setup.numbered)

    ranks, way = _ranks_by_value(book) or [], "low to high"
    if (
        ranks
        and book.dispatcher.impls["warlab_strength"]
        and (by_strength := _ranks_by_strength(book))
    ):
        ranks, way = by_strength, "worst to best"
    steps = ", ".join(" = ".join(map(label, equal)) for equal in ranks)
    return f"From {way}, the cards go {steps}." if len(ranks) > 1 else ""


def score(book: Rulebook, _left: Unanswered) -> str:
    scorers = {impl.place for impl in book.dispatcher.impls["warlab_score"] if impl.condition_check}
    if all(impl.place in scorers for impl in book.dispatcher.impls["warlab_face_up"]):
        # Where its conditions fail, such a rule turns up nothing that needs adding.
        return ""
    return "Add up the cards that each seat has turned up, to make a score."


def battle(book: Rulebook, _left: Unanswered) -> str:
    best = "higher" if book.setup.seats == 2 else "highest"
    several = _acting(book, "warlab_face_up")
    what = (
        "card"
        if not several
        else "card or score"
        if all(a.condition_check for a in several)
        else "score"
    )
    return f"The {best} {what} wins."


def pairs(book: Rulebook, _left: Unanswered) -> str:
    """How rules about two cards settle a battle among more than two seats."""
    if book.setup.seats == 2 or not _acting(book, "warlab_battle"):
        return ""
    return (
        "Go through those rules for each two seats. First place goes to any seat that no other "
        "beats, or to all if each is beaten."
    )


def lower_ties(book: Rulebook, _left: Unanswered) -> str:
    """Which ties count, where a rule speaks of ties and may seem to mean all of them."""
    speak_of_ties = _acting(book, "warlab_battle") or _acting(book, "warlab_joins_war")[1:]
    if book.setup.seats == 2 or book.dispatcher.impls["warlab_lower_tie"]:
        return ""
    return (
        "A tie counts only if it is for first place." if speak_of_ties or not has_wars(book) else ""
    )


def _acting(book: Rulebook, hook_name: str) -> list[HookImpl]:
    """The implementations of a hook, less those of rules that have no effect in this variant."""
    idle = idle_places(book)
    return [impl for impl in book.dispatcher.impls[hook_name] if impl.place not in idle]


def counting(book: Rulebook, _left: Unanswered) -> str:
    """What the conditions on a seat's cards mean, if any rule has one."""
    names = " ".join(name for name in _conditions(book) if CONDITIONS[name].about is About.SEAT)
    meanings = {
        "holds|ahead|behind": "To count a seat's cards, include won cards, but none on the table.",
        "ahead": "A seat is ahead with more cards than each other seat.",
        "behind": "A seat is behind with fewer cards than some other seat.",
    }
    return " ".join(text for pattern, text in meanings.items() if re.search(pattern, names))


def pot(_book: Rulebook, _left: Unanswered) -> str:
    return "The winner takes the cards on the table: the pot."


def winnings(book: Rulebook, left: Unanswered) -> str:
    """Say where won cards go, for the seats that no rule has spoken of."""
    seats = {question.seat for question in left}
    under = sorted(seat for seat in seats if _goes_under_hand(book, seat))
    pile = (
        "keeps won cards in a separate pile, and shuffles that pile to make a new hand when the "
        "hand runs out."
    )
    if not under:
        return f"A seat {pile}"
    if len(under) == len(seats):
        return "A seat puts won cards under the hand."
    whose = listed([f"seat {seat}" for seat in under])
    return f"Won cards go under the hand for {whose}. Any other seat {pile}"


def pickup(book: Rulebook, left: Unanswered) -> str:
    if not any(_goes_under_hand(book, question.winner or 0) for question in left):
        return ""
    return "Cards go under the hand seat by seat, starting with those that seat 1 laid."


# A war


def tie(book: Rulebook, _left: Unanswered) -> str:
    if book.setup.seats == 2:
        return "A tie means war."
    return "A tie for first place means war between the tied seats."


def face_down(_book: Rulebook, _left: Unanswered) -> str:
    return "A seat lays three cards face down in a war."


def war_battle(book: Rulebook, _left: Unanswered) -> str:
    depths = [text for use in book.uses for name, text in use.conditions.items() if "-war" in name]
    speaks_of_steps = any(map(str.isdigit, depths)) or _acting(book, "warlab_claims_pot")
    return (
        "Then turn up cards again, as in a round. The winner takes the whole pot. After another "
        "tie, the war goes on in the same way."
    ) + (" Each time is one step of the war." if speaks_of_steps else "")


def shortage(book: Rulebook, _left: Unanswered) -> str:
    text = "A seat loses by having too few cards for a war."
    exceptions = _acting(book, "warlab_out_of_cards")
    lose = "would lose like that" if exceptions else "have too few"
    if book.setup.seats > 2:
        return (
            f"{text} Those cards join the pot. If all in the war {lose}, the one with the most "
            "wins it, unless that is a tie too."
        )
    if any(impl.seat and not impl.condition_check for impl in exceptions):
        # One of the two seats always has another rule.
        return text
    return f"{text} If both {lose}, the one with more wins, and equal numbers are a draw."


def shortage_when_out_wins(_book: Rulebook, _left: Unanswered) -> str:
    return "A seat with too few cards for a war puts them in the pot, and so has none left."


def shortage_when_scoring(book: Rulebook, _left: Unanswered) -> str:
    text = "If a seat has too few cards for a war, the game ends, and nobody gets that pot."
    return text if is_scoring(book) else ""


# The end


def equal_counts(book: Rulebook, _left: Unanswered) -> str:
    """Say that a tie is a draw, if a limit can end the game by counting cards."""
    impls = _acting(book, "warlab_limits")
    answers = [a.call(Question()) for a in impls if not (a.sees_game or a.wraps)]
    limits = [limit for answer in answers if answer for limit in as_list(answer)]
    counts_cards = any(each.rounds or each.total_rounds or each.seats_out for each in limits)
    return "A tie for the most cards is a draw." if counts_cards and not is_scoring(book) else ""


def end(book: Rulebook, _left: Unanswered) -> str:
    if is_scoring(book):
        return (
            "The game ends when a seat has no card to lay. The largest pile of won cards wins, "
            "and a tie for that is a draw."
        )
    if book.setup.seats == 2:
        return "When a seat has no cards left, the other wins."
    if book.round_rules and book.round_rules.seats_out_limit == 1:
        return "A seat with no cards left is out."
    return "A seat with no cards left is out, and the last one in wins."
