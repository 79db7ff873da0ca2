"""What pictures show."""

import warnings
from pathlib import Path

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure

import warlab
from warlab.render.plots import drawing


@pytest.fixture
def drawn():
    """Plot a comparison, and give each panel's axes by its title."""

    def plot(*variants, **options):
        run = warlab.compare(*variants, **{"games": 60, "seed": 1, "jobs": 1} | options)
        figure = run.plot()
        figure.draw_without_rendering()
        return run, {axes.get_title("left"): axes for axes in figure.axes}

    return plot


def named(axes):
    return [text.get_text() for text in axes.get_legend().get_texts()]


def test_two_options_give_a_line_for_each_value_of_the_shorter(drawn):
    run, panels = drawn("jokers=0,2+face-down=1..3")
    axes = panels["The sweep: mean length"]
    assert (axes.get_xlabel(), named(axes)) == ("face-down", ["jokers=0", "jokers=2"])
    assert list(axes.lines[-1].get_ydata()) == [result.rounds.mean for result in run.variants[3:]]


@pytest.mark.slow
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
@pytest.mark.slow
def test_legends_name_every_curve_and_cover_nothing(drawn, last):
    _, panels = drawn(f"last-card-up+ace-low+face-down=0..{last}+jokers+pickup=shuffled+steal=J")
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


def test_growth_with_the_deck_is_drawn_on_two_log_scales(drawn):
    _, panels = drawn("deck:ranks=2,6,10,14:suits=2+pickup=shuffled", games=20)
    sweep = panels["The sweep: mean length"]
    assert (sweep.get_xscale(), sweep.get_yscale()) == ("log", "log")


def test_a_full_sweep_gets_a_bar_for_each_effect_and_no_heat_map(drawn):
    run, panels = drawn("jokers=0,2+face-down=1,3+pickup=shuffled,winner-first+round-limit=10,90")
    effects, axes = run.to_dict()["effects"], panels["Which option matters most"]
    clear = [each for each in effects["interactions"] if each["detectable"]]
    widths = [bar.get_width() for bar in axes.patches]
    assert widths == [each["diff"] for each in effects["main"] + clear]
    assert axes.get_yticklabels()[0].get_text() == "round-limit\n10 to 90"
    assert len(panels) == 1


def test_groups_by_a_measure_are_drawn_by_their_length(drawn):
    run, panels = drawn("classic", by="double-wars")
    [axes] = [axes for title, axes in panels.items() if "double" in title]
    assert list(axes.lines[-1].get_ydata()) == [group.mean_rounds for group in run[0].by]


def test_legends_have_labels_and_names(drawn):
    _, panels = drawn("jokers+face-down=1", "jokers", players=["_Ada", "$Bo$"], columns="+wins")
    assert named(panels["How long a game lasts"]) == ["face-down=1", "the base game"]
    assert named(panels["Who wins"]) == ["_Ada", "$Bo$"]


def test_a_notebook_can_show_the_figure_without_pyplot():
    figure = warlab.compare("classic", games=5, seed=1, measure="wins").plot()
    assert isinstance(figure, Figure)
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_drawing_changes_nothing_that_another_thread_could_see(monkeypatch):
    run = warlab.compare("classic", games=5, seed=1, measure="wins", labels=["戦争"])
    run.plot("first.svg")
    settings, filters, seen = dict(mpl.rcParams), list(warnings.filters), []
    draw = Figure.draw

    def watched(figure, renderer):
        seen.append((dict(mpl.rcParams) == settings, warnings.filters == filters))
        draw(figure, renderer)

    monkeypatch.setattr(Figure, "draw", watched)
    run.plot("second.svg")
    assert set(seen) == {(True, True)}
    assert Path("first.svg").read_bytes() == Path("second.svg").read_bytes()
