"""A rulebook in plain English: which rule decides what."""

from warlab.errors import listed
from warlab.game.answers import ScorePile, UnderHand
from warlab.game.cards import JOKER, rank_label
from warlab.plumbing.words import counted
from warlab.rulebook.book import Rulebook

CLASSIC = (
    "52 cards are dealt to two seats. In each round both turn up a card, and the higher takes "
    "the pot, with aces high. A tie is a war: three cards face down and one face up, until the "
    "tie is broken. A seat with too few cards for that loses. Won cards go to a pile, which is "
    "shuffled when the hand runs out."
)

# For each hook: what it settles, and what happens if no rule answers.
_TOPICS = {
    "warlab_deck": ("base deck", "2 to ace in four suits"),
    "warlab_extra_cards": ("extra cards", None),
    "warlab_remove_card": ("cards taken out", None),
    "warlab_seats": ("seats", "two"),
    "warlab_deal": ("deal", "even hands, at random"),
    "warlab_value": ("card values", "the rank, with aces high"),
    "warlab_strength": ("battles", "the higher value wins"),
    "warlab_battle": ("exceptions in battle", None),
    "warlab_face_down": ("face-down cards", "three a step"),
    "warlab_joins_war": ("who fights a war", "the tied seats"),
    "warlab_claims_pot": ("a loser's claim", None),
    "warlab_out_of_cards": ("running out", "a seat with too few cards for a war loses"),
    "warlab_winnings": ("winnings", "a won pile, shuffled when the hand runs out"),
    "warlab_pickup_key": ("pickup order", "seat by seat"),
    "warlab_leaves_game": ("cards that leave", None),
    "warlab_limits": ("early end", None),
    "warlab_after_round": ("after each round", None),
}


def who_decides(book: Rulebook) -> dict[str, str]:
    decisions = {}
    for hook, (topic, default) in _TOPICS.items():
        if not book.is_asked(hook):
            continue
        unknown = book.referee.is_live(hook) or any(asker.hook == hook for asker in book.slow)
        rules = [a.rule + " (live)" * a.live for a in book.askers[hook] if a.decided or unknown]
        if hook == "warlab_winnings" and book.terms:
            places = {UnderHand: "under the hand", ScorePile: "a score pile"}
            default = places.get(type(book.terms.winnings), default)
        if rules or default:
            decisions[topic] = listed(rules) if rules else f"default: {default}"
    return decisions


def deck_in_words(book: Rulebook) -> str:
    setup = book.setup
    ranks = [card.rank for card in setup.cards if card.rank != JOKER]
    ends = dict.fromkeys(rank_label(rank, setup.numbered) for rank in ranks[:1] + ranks[-1:])
    parts = [" to ".join(ends)] * bool(ranks)
    parts += [counted(jokers, "joker")] if (jokers := len(setup.cards) - len(ranks)) else []
    aside = len(setup.cards) - sum(setup.sizes)
    return (
        f"{len(setup.cards):,} cards ({listed(parts)}), dealt in hands of {listed(setup.sizes)}"
        f"{f', with {aside} set aside' if aside else ''}."
    )
