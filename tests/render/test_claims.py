"""A report claims no more than is true, and a saved run is shown as it was run."""

import re
import shlex

import pytest

import warlab
from support.running import plugin, write
from warlab.plumbing.messages import reworded
from warlab.render import grids
from warlab.render.prose import sentences
from warlab.render.prose.caveats import caveats


def said(text):
    return " ".join(str(text).split())


class TestSharedRules:
    @pytest.mark.parametrize(
        ("one", "other"),
        [
            ("pasha.yaml", "deck:ranks=8+pasha.py"),
            ("pasha.yaml", "jokers+other/pasha.yaml"),
            ("jokers+pasha.py", "jokers+deck:ranks=8+other/pasha.yaml"),
        ],
    )
    def test_two_files_with_one_stem_are_not_one_rule(self, one, other):
        write("pasha.yaml", "rules: [deck:ranks=8, face-down=1]")
        write("other/pasha.yaml", "rules: [face-down=2]")
        plugin("pasha.py", "face_down()", "return 0")
        result = warlab.compare(one, other, games=5)
        assert not re.search("Shared rules.*pasha", str(result))
        assert all("pasha" in variant.label for variant in result)
        assert result[1].label.endswith("pasha (2)")

    def test_one_file_is(self):
        write("pasha.yaml", "rules: [deck:ranks=8, face-down=1]")
        result = warlab.compare("pasha.yaml", "./pasha.yaml+jokers", games=5, with_="ace-low")
        assert [variant.label for variant in result] == ["the base game", "jokers"]


def test_intervals_are_said_to_hold_together_only_within_a_column(cli):
    text = said(cli("compare face-down=1..3 --games 300 --columns diff,wars-diff").out)
    assert "the intervals within one column hold together at 95%" in text
    assert "all their intervals" not in text


class TestMoreGames:
    def test_they_are_not_offered_where_no_deal_differs(self, cli):
        text = said(cli("compare classic last-card-up --games 400 --measure replays").out)
        assert "no deal played differs from classic in replays" in text
        assert "--games" not in text

    def test_they_are_not_offered_where_every_game_is_the_same(self, cli):
        assert "more --games" not in said(cli("compare bataille --hand A --hand 2 --games 50").out)

    def test_they_are_offered_where_a_few_deals_differ(self, cli):
        text = said(cli("compare classic round-limit=1200 --games 1000 --seed 1").out)
        assert "too few for an interval. Try more --games." in text


class TestSavedView:
    VIEW = (
        "--label old --label new --player Ada --player Bo --title Ours --by aces --measure wars "
        "--within 1h30 --within 200 --seconds-per-round 2..3 --sort=-wins --columns +p95 --examples"
    )
    LINE = f"compare classic face-down=1 --seed 1 {VIEW}"

    def test_report_shows_the_run_as_compare_did(self, cli):
        first = cli(f"{self.LINE} --games 200 --save r.json").out
        assert cli("report r.json").out == first
        assert first.startswith("Ours")

    def test_the_printed_command_resumes_it_as_it_was_shown(self, cli, capsys):
        view = {"labels": ["old", "new"], "players": ["Ada", "Bo"], "title": "Ours"}
        view |= {"by": "aces", "measure": "wars"}
        options = {"games": 300, "seed": 1, **view}
        warlab.compare("classic", "face-down=1", save="r.json", cancel=lambda: True, **options)
        command = capsys.readouterr().err.partition("To go on: warlab ")[2]
        whole = warlab.compare("classic", "face-down=1", **options)
        assert cli(*shlex.split(command)).out == f"{whole}\n"

    def test_flags_override_it(self, cli):
        cli(f"{self.LINE} --games 50 --save r.json")
        shown = cli("report r.json --title Theirs --seconds-per-card 1 --no-examples --by=").out
        assert shown.startswith("Theirs")
        assert "a card" in shown
        assert not re.search("shortest game|aces", shown)
        assert "a card" in cli("compare --resume r.json --games 60 --seconds-per-card 1").out
        assert "a card" in cli("report r.json").out

    def test_python_saves_the_view_that_it_shows(self):
        result = warlab.compare("classic", games=50, title="One").view(players=("Ada",), within=90)
        result.save("r.json")
        assert str(warlab.load("r.json")) == str(result)


def test_every_note_can_be_worded_with_no_flag_term_or_engine():
    labels = ["ours", "slow", "rare", "wars"]
    variants = "classic", "pickup=high-first", "round-limit=500", "automatic-war"
    options = {"games": 200, "seed": 1, "max_rounds": 600, "engine": "reference", "within": "1h"}
    analysis = warlab.compare(*variants, labels=labels, **options)._analysis
    notes = list(caveats(analysis))
    assert {"--games", "--max-rounds", "--seconds-per-card", "engine"} <= set(
        re.findall(r"--[a-z-]+|engine", " ".join(notes))
    )
    texts = reworded(notes, {"games": "Play more."})
    assert any(text.endswith("too few for an interval. Play more.") for text in texts)
    texts += [
        sentences.heading(analysis, seed=False),
        *grids.full_grids(analysis, True)[0].headings,
    ]
    assert not re.search("--|=|engine|cutoff", " ".join(texts))


def test_a_clear_difference_is_not_denied_because_another_variant_equals_the_baseline(cli):
    others = [f"players=3+first-out-wins+{r}" for r in ("end-at-first-out", "first-to-cards=40")]
    out = said(cli("compare players=3+first-out-wins --games 2000 --seed 1", *others).out)
    assert "The shortest is first-to-cards=40" in out
    assert "The longest is the base game" in out
