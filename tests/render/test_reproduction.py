"""How `reproduce` lays out its figures."""

from support.running import write


def test_a_verdict_stays_beside_its_figures_however_long_the_name(cli):
    name = "a long name " * 7
    text = f"""
        name: {name}
        extends: deck:ranks=10:suits=1+pickup=shuffled
        published: {{source: The gambler's ruin, games: exact, figures: {{mean-rounds: 25}}}}
    """
    out = cli("reproduce --games 2000", write("ruin.yaml", text)).out
    [row] = [line.split() for line in out.splitlines() if name in line]
    assert ("25" in row, row[-1]) == (True, "yes")
