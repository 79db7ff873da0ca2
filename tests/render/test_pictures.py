"""What pictures and the top of a page show."""

import html
import re

import pytest
from matplotlib.figure import Figure

import warlab
from warlab.render.plots import drawing, pictures


@pytest.fixture
def drawn(monkeypatch):
    """Plot a comparison, and give each panel's axes by its title."""

    def plot(*variants, **options):
        figures, save = [], Figure.savefig

        def keep(figure, *arguments, **more):
            save(figure, *arguments, **more)
            figure.draw_without_rendering()
            figures.append(figure)

        monkeypatch.setattr(Figure, "savefig", keep)
        run = warlab.compare(*variants, **{"games": 60, "seed": 1, "jobs": 1} | options)
        run.plot("a.png")
        return run, {axes.get_title("left"): axes for axes in figures[0].axes}

    return plot


def named(axes):
    return [text.get_text() for text in axes.get_legend().get_texts()]


def test_two_options_give_a_line_for_each_value_of_the_shorter(drawn):
    run, panels = drawn("jokers=0,2+face-down=1..3")
    axes = panels["The sweep: mean length"]
    assert (axes.get_xlabel(), named(axes)) == ("face-down", ["jokers=0", "jokers=2"])
    assert list(axes.lines[-1].get_ydata()) == [result.rounds.mean for result in run.variants[3:]]


def test_too_many_lines_give_a_heat_map(drawn):
    run, panels = drawn("jokers=0..6+face-down=1..8", games=5)
    [mesh] = panels["The sweep: mean length"].collections
    assert mesh.get_array().shape == (7, 8)
    assert mesh.get_array().ravel().tolist() == [result.rounds.mean for result in run]


@pytest.mark.parametrize(("values", "scale"), [("2,5,20,200", "log"), ("20,40,60", "linear")])
def test_a_wide_range_gets_log_axes(drawn, values, scale):
    _, panels = drawn(f"round-limit={values}")
    sweep = panels["The sweep: mean length"]
    assert {sweep.get_xscale(), sweep.get_yscale()} == {scale}
    assert panels["How long a game lasts"].get_xscale() == scale


@pytest.mark.parametrize(
    ("pace", "limit", "unit"),
    [("seconds_per_round", 150, "round"), ("seconds_per_card", 150, "card")],
)
def test_a_limit_gets_a_line_and_minutes(drawn, pace, limit, unit):
    _, panels = drawn("classic", within="10m", **{pace: "2..4"})
    for axes in (panels["How long a game lasts"], panels["Games still running"]):
        [minutes] = axes.child_axes
        assert unit in axes.get_xlabel()
        assert list(axes.lines[-1].get_xdata()) == [limit, limit]
        assert minutes.get_xlim()[1] == pytest.approx(axes.get_xlim()[1] * 4 / 60)


def test_the_picture_of_wins_accounts_for_every_game(drawn):
    run, panels = drawn("codingame", measure="wins", games=300)
    ends = run[0].outcomes
    assert named(panels["Who wins"]) == ["seat 1", "seat 2", "draw", "never ends"]
    widths = [bar.get_width() * 300 for bar in panels["Who wins"].patches]
    assert widths == pytest.approx([*ends.wins, ends.draw, ends.cycle])


@pytest.mark.parametrize("last", [1, 9, 20])
def test_legends_name_every_curve_and_cover_nothing(drawn, last):
    _, panels = drawn(f"last-card-up+ace-low+face-down=0..{last}+jokers+pickup=shuffled+underdog")
    for title in ("How long a game lasts", "Games still running"):
        axes = panels[title]
        assert len(set(named(axes))) == len(axes.lines)
        box = axes.get_legend().get_window_extent()
        assert box.y0 >= 0
        assert not any(box.overlaps(other.bbox) for other in panels.values())


@pytest.mark.parametrize(
    "names",
    [
        [f"{'a' * 50}{n}{'b' * 50}" for n in range(12)],
        [f"{'long-rule+' * 5}x={n}+{'more+' * 9}y={m}+{'end+' * 9}z" for n in "12" for m in "12"],
        ["a" * 60, "a" * 61, "\n", "\\n"],
    ],
)
def test_no_two_labels_are_cut_alike(names):
    labels = drawing.labels(names).values()
    assert len(set(labels)) == len(names)
    assert max(map(len, labels)) < 50


def answer(run, monkeypatch):
    monkeypatch.setattr(pictures, "panel_svgs", lambda _: [])
    page = html.unescape(run.render("html"))
    assert "Bonferroni" not in page.partition("<footer")[0]
    return re.findall("<p.*?>(.*)</p>", re.search('"answer">(.*?)</div>', page, re.DOTALL)[1])


def test_a_page_leads_with_what_was_asked(monkeypatch):
    run = warlab.compare("classic", "pickup=high-first/shuffled", "jokers", games=3000, seed=1)
    minutes = run[0].rounds.mean * 2 / 60
    assert f"takes {minutes:.1f} minutes with classic" in answer(run, monkeypatch)[0]
    timed = run.view(within="10m")
    slow = next(within for within in timed[0].within if within.seconds_per_round == 2)
    lead = f"The chance of finishing within 10 minutes is {slow.over.share:.0%} with classic"
    assert answer(timed, monkeypatch)[0].startswith(lead)
    lead = answer(run.view(measure="wins"), monkeypatch)[0]
    assert f"{run[1].win_shares[0].share:.0%} with pickup" in lead
    assert "For jokers, any gap from classic could be luck" in lead
    assert "Bonferroni" in run.render("html")


def test_a_page_owns_up_to_endless_games_and_few_games(monkeypatch):
    run = warlab.compare("codingame", games=200, seed=1, measure="wins")
    text = " ".join(answer(run, monkeypatch))
    assert all(words in text for words in ("are drawn", "never end", "only 200 games"))


def test_a_title_stays_text():
    run = warlab.compare("classic", games=5, title="<b>*Who*</b> $1$\n\x1b[31m")
    assert run.render("markdown").startswith(r"# &lt;b&gt;\*Who\*")
    assert "<h1>&lt;b&gt;*Who*" in run.render("html")
    for text in (run.render("html"), run._repr_html_()):
        assert not re.search("<b>|\x1b", text)
    run.plot("a.svg")
    assert "\x1b" not in str(run)
