"""A range as one item of a list, as in `hand-sizes=1..5/rest`."""

import pytest

import warlab


@pytest.mark.parametrize(
    ("sweep", "values"),
    [
        ("1..3/rest", ["1/rest", "2/rest", "3/rest"]),
        ("1..2/4..5", ["1/4", "1/5", "2/4", "2/5"]),
        ("1..2/rest,9/9", ["1/rest", "2/rest", "9/9"]),
    ],
)
def test_it_makes_a_variant_for_each_number(sweep, values):
    run = warlab.compare(f"hand-sizes={sweep}", games=2, seed=1, engine="reference", jobs=1)
    assert [result.name for result in run] == [f"hand-sizes={value}" for value in values]


@pytest.mark.parametrize(
    ("sweep", "said"),
    [("5..1/rest", "runs upwards"), ("1../rest", "two whole numbers"), ("1..40/1..40", "1,600")],
)
def test_a_bad_one_is_refused(cli, sweep, said):
    cli(f"compare hand-sizes={sweep}").refused(said)
