"""A rule that orders pots which never go under a hand gets a warning."""

import pytest

from support.running import plugin

STAKE = "@hookimpl\ndef warlab_face_down():\n    return 1"


@pytest.fixture
def warnings_of(cli):
    plugin("key.py", "pickup_key(card)", "return card.rank")
    plugin("both.py", "pickup_key(card)", "return card.rank", before=STAKE)
    plugin("pile.py", "winnings(game)", "return WonPile()")
    plugin("early.py", "winnings(game)", "return WonPile() if game.rounds < 9 else None")
    return lambda variant: cli(f"compare {variant} --games 2 --max-rounds 30 --jobs 1").err


@pytest.mark.parametrize(
    ("variant", "sender"),
    [
        ("both.py+reshuffle", "reshuffle"),
        ("key.py+pile.py", "pile"),
        ("pickup=high-first+pile.py", "pile"),
        ("key.py@1+reshuffle@1+pickup=shuffled@2", "reshuffle@1"),
    ],
)
def test_an_order_that_is_never_asked_for_is_named(warnings_of, variant, sender):
    assert f"never asked: {sender} sends them to a won pile" in warnings_of(variant)


@pytest.mark.parametrize("variant", ["both.py", "key.py+reshuffle@2", "key.py+early.py"])
def test_an_order_that_some_pots_have_is_not(warnings_of, variant):
    assert warnings_of(variant) == ""
