"""Playing hand-made deals, written as hands with ` / ` between seats."""

from warlab import hookimpl
from warlab.testing import play


def hook(name, function, **marks):
    """A rule with one hook."""
    function.__name__ = f"warlab_{name}"
    return hookimpl(**marks)(function)


def played(variant, deal, rounds=1, seed=0):
    return play(variant, *deal.split(" / "), rounds=rounds, seed=seed)


def hands_after(variant, deal, rounds=1, seed=0):
    """Pots go under the hand, seat by seat, so that nothing is shuffled. `-` is no cards."""
    rules = variant if isinstance(variant, list) else [variant]
    hands = played(["pickup=seat-order", *rules], deal, rounds, seed).hands
    return " / ".join(hand or "-" for hand in hands)
