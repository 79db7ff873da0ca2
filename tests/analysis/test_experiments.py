"""A YAML file that holds variants and options, and the page that repeats a run."""

import html
import re
import shlex
from pathlib import Path

import pytest

import warlab
from support.running import ROOT, plugin, write
from warlab.analysis.experiment import KEYS

BEDTIME = """
    title: Done by bedtime?
    variants:
      - name: ours
        description: Two jokers & more
        rules: [jokers]
      - ours+face-down=1..2
    games: 1e2
    seed: 7
    within: [15m, 200]
    seconds_per_round: 3
    sort: yes
    histogram: yes
"""


def test_a_file_is_the_same_as_its_flags(cli):
    write("e.yaml", BEDTIME)
    write("ours.yaml", "rules: [jokers]")
    flags = "--games 100 --seed 7 --within 15m --within 200 --seconds-per-round 3 --histogram"
    typed = cli(
        f"compare ours.yaml ours.yaml+face-down=1..2 {flags} --sort --title", "Done by bedtime?"
    )
    ran = cli("compare e.yaml")
    assert ran.out.partition("minutes):")[0] == typed.out.partition("minutes):")[0]
    assert ran.out.startswith("Done by bedtime?\n\n100 games each")
    assert f"{warlab.compare(Path('e.yaml'))}\n" == ran.out
    assert {row["face-down"] for row in warlab.compare("e.yaml").to_records()} == {None, 1, 2}


def test_flags_override_it(cli):
    write("e.yaml", BEDTIME)
    report = cli("compare e.yaml --seed 0 --within 1h --seconds-per-card 2 --format json").json
    [within] = report["variants"][0]["within"]
    assert (report["seed"], report["variants"][0]["games"], within["cards_laid"]) == (0, 100, 1800)
    plain = str(warlab.compare("e.yaml", histogram=False, within=(), title=""))
    assert plain.startswith("100 games")
    assert "over in" not in plain
    assert "█" not in plain
    assert "█" in cli("compare e.yaml").out
    assert "█" not in cli("compare e.yaml --no-histogram").out
    write("p.yaml", "variants: [bataille+deck:ranks=2]\nprecision: 1")
    assert warlab.compare("p.yaml", all_deals=True)[0].games == 70


def test_hands_and_additions(cli):
    write("in/add.yaml", "rules: [ace-low]")
    write("in/e.yaml", "variants: classic\nwith: add.yaml\nhands: [[A, A], 2 3]\ngames: 5")
    [result] = cli("compare in/e.yaml --format json").json["variants"]
    assert (result["name"], result["outcomes"]["wins"]) == ("classic", [0, 5])
    assert "From these hands, seat 1 wins 0.0% of games" in cli("compare in/e.yaml").out
    assert "Only the variants of" in cli("play in/e.yaml").err


def test_a_saved_run_is_shown_as_its_experiment_asked(cli):
    ran = cli("compare --save r.json", write("e.yaml", BEDTIME))
    Path("e.yaml").unlink()
    assert cli("report r.json").out == ran.out
    assert cli("report r.json --title Other").out.startswith("Other\n")
    assert cli("compare --resume r.json --games 120").out.startswith(
        "Done by bedtime?\n\n120 games"
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        *((f"{key}: x.json", "never names a file") for key in ("save", "resume", "games_csv")),
        *((f"{key}: x.svg", "never names a file") for key in ("output", "plot")),
        *((f"{key}: mine.py", "never loads code") for key in ("plugin", "plugins", "with")),
        *((f"{key}: nowhere", "never names a cluster") for key in ("cluster", "client")),
        ("gmaes: 5", "Did you mean games?"),
        ("games: many", "whole number"),
        ("games: [1, 2]", "single value"),
        ("games:", "no value"),
        ("within: soon", "rounds (500)"),
        ("histogram: maybe", "yes or no"),
        ("measure: warz", "Did you mean wars?"),
        ("columns: [mean, medain]", "Did you mean median"),
        ("engine: quick", "no engine"),
        ("with: jokrs", "Did you mean jokers"),
        ("hands: [A Z, K]", "Z"),
        ("format: html", "--format html"),
        ("format: 2", "Upgrade"),
        ("rules: [jokers]", "one item of `variants`"),
    ],
)
def test_a_refused_line_is_named(cli, line, words):
    write("mine.py", "open('loaded', 'w')")
    cli("compare", write("e.yaml", f"variants: [classic]\n{line}")).refused("e.yaml, line 2", words)
    assert sorted(path.name for path in Path().iterdir()) == ["e.yaml", "mine.py"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("variants:\n- mine.py", "never loads code"),
        ("variants:\n- face-down 1", "face-down=1"),
        ("variants:\n- rules: {face-down: 0..2}", "- face-down=0..2"),
        ("games: 5\nvariants: []", "variants is empty"),
        ("rules: [jokers]\nwithin: 5m", "beside a list of `variants`"),
    ],
)
def test_mistakes_among_the_variants(cli, text, words):
    cli("compare", write("e.yaml", text)).refused("e.yaml, line 2", words)


def test_two_experiments_must_agree(cli):
    write("a.yaml", "variants: [classic]\ngames: 5")
    write("b.yaml", "variants: [jokers]\ngames: 6")
    cli("compare a.yaml b.yaml").refused("b.yaml, line 2", "a.yaml", "--games")
    assert cli("compare a.yaml b.yaml --games 7").out.startswith("7 games")


def test_the_manual_lists_exactly_the_keys():
    """So that a new option cannot enter experiment files unnoticed."""
    manual = (ROOT / "docs" / "yaml.md").read_text("utf-8")
    rows = re.findall(r"^\| (?:Run|View) options \|(.*)", manual, re.MULTILINE)
    assert sorted(re.findall("`(.*?)`", "".join(rows))) == sorted(KEYS)


def block(page, name):
    found = re.search(f'<pre id="{name}">(?:<code>)?(.*?)</(?:code|pre)>', page, re.DOTALL)
    return found and html.unescape(found[1])


def without_replays(page):
    """The command for one game names a variant's file where it has one."""
    return re.sub("warlab play [^<]*", "", page)


@pytest.mark.parametrize(
    "line",
    [
        "e.yaml --by aces --columns +p95,wins-diff --sort=-wins",
        "jokers.yaml+face-down=1,2 mine.py --with jokers=1 --games 50 --measure wins",
        "classic --hand A,2,9 --hand K,5,3 --games 50 --within 1000 --max-rounds 900 --title=-$x",
        "classic last-card-up --precision 2 --measure wars --seconds-per-card 0.5..1 --examples",
        "bataille+deck:ranks=2 --all-deals --engine reference",
    ],
)
@pytest.mark.slow
def test_repeating_a_run_elsewhere_gives_the_same_page(cli, monkeypatch, line):
    write("e.yaml", BEDTIME)
    write("jokers.yaml", "rules: [ace-low@2]")
    for folder in (".", "elsewhere"):
        plugin(f"{folder}/mine.py", "face_down()", "return 1")
    page = cli(f"compare {line} --format html").out
    monkeypatch.chdir("elsewhere")
    if variants := block(page, "variants"):
        write("variants.yaml", variants)
    assert cli("", *shlex.split(block(page, "command"))[1:]).code == 0
    assert without_replays(Path("report.html").read_text("utf-8")) == without_replays(page)
    if variants:
        assert cli("", *shlex.split(block(page, "one-line"))[1:]).code == 0
        again = Path("report.html").read_text("utf-8")
        assert re.findall("<td>.*", again) == re.findall("<td>.*", page)
