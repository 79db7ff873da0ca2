import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import warlab
from support.running import WARLAB, plugin, spawn, write
from warlab import cli as command_line
from warlab.engines.fast import engine

HEADLINE = "compare immediate-loss last-card-up"


def test_the_headline_table_is_short_and_fits_100_columns(cli):
    lines = cli(f"{HEADLINE} --seed 1").out.splitlines()
    assert len(lines) == 9
    assert max(map(len, lines)) <= 100
    assert lines[0] == "100,000 games each, on the same deals (--seed 1). ± is a 95% interval."
    assert lines[-2].startswith("last-card-up makes a game 19% longer than immediate-loss")


def test_python_gives_typed_results_that_print_as_the_table(cli):
    run = warlab.compare("immediate-loss", "last-card-up", games=1000, seed=1)
    assert f"{run}\n" == cli(f"{HEADLINE} --games 1e3 --seed 1").out
    assert (len(run), "last-card-up" in run, list(run)) == (2, True, list(run.variants))
    assert "vs baseline" in str(run.view(sort=True))
    assert run["last-card-up"].vs_baseline.pairs == 1000
    assert run.to_dict() == cli(f"{HEADLINE} --games 1,000 --seed 1 --format json").json


def test_python_takes_hands_as_text_numbers_or_cards():
    hands = [[14, "2h"], [warlab.Card(3), "A"]]
    assert warlab.play("classic", hands=hands, seed=1) == warlab.play(
        "classic", hands=["A 2h", "3 A"], seed=1
    )


def test_the_json_has_the_promised_keys(cli):
    run = cli(f"{HEADLINE} --games 1_00 --seed 1 --format json").json
    assert (run["format"], run["stream"], run["seed"]) == (1, 1, 1)
    baseline, other = run["variants"]
    assert baseline["vs_baseline"] is None
    assert set(other["outcomes"]) >= {"wins", "draw", "cycle", "cutoff"}
    for measure in ("rounds", "wars", "battles", "cards_laid", "replays"):
        assert set(other[measure]) >= {"mean", "ci95", "sd", "min", "median", "max"}
    assert set(other["vs_baseline"]) >= {"paired", "pairs", "winner_changed", "rounds"}
    assert set(other["vs_baseline"]["rounds"]) >= {"diff", "ci95"}
    game = cli("play classic --hand A --hand K --format json").json
    assert (
        game.items()
        >= {
            "outcome": "win",
            "winner": 1,
            "rounds": 1,
            "wars": 0,
            "cards_laid": 1,
            "period": None,
        }.items()
    )


def test_the_public_names_are_these():
    names = """
        ACE JACK JOKER KING POT QUEEN SHUFFLED WAR Borrow Card CardSet Comparison Deal DealResults
        Draw Duration Findings Game GameResult InputError Interrupted Laid Lay Limit Lose Move Rank
        Redeal RuleError RuleWarning ScorePile Stand Suggestion Suit UnderHand VariantResult
        WarlabError Win WonPile __version__ compare find highest hookimpl load lowest option play
        rule unconditional
    """
    assert warlab.__all__ == names.split()
    assert all(hasattr(warlab, name) for name in warlab.__all__)


def test_a_chosen_seed_is_shown_and_repeats_the_run(cli):
    first = cli("compare classic --games 50").out
    assert (
        cli("compare classic --games 50", *re.search(r"--seed \d+", first)[0].split()).out == first
    )


@pytest.mark.parametrize("options", ["--jobs 1", "--jobs 3", "--engine reference --jobs 2"])
def test_figures_depend_on_neither_jobs_nor_engine(cli, options):
    line = "compare classic pickup=play-order jokers --games 40 --seed 2 --by aces --format csv"
    assert cli(f"{line} {options}").out == cli(line).out


def test_a_game_does_not_depend_on_the_other_variants():
    alone, third = (
        warlab.compare("jokers", games=99, seed=1),
        warlab.compare("peace", "replay", "jokers", games=99, seed=1),
    )
    assert alone[0].rounds == third[2].rounds


def test_the_shortest_and_longest_game_can_be_watched(cli):
    out = cli(f"{HEADLINE} --games 500 --examples").out
    found = re.findall(r"took ([\d,]+) rounds.*?warlab (play [^\n]*)", out, re.DOTALL)
    assert len(found) == 4
    for rounds, command in found:
        assert f"after {rounds} rounds" in cli(command).out


@pytest.mark.parametrize(
    ("variants", "words"),
    [
        ("classic immediate-loss", "no detectable difference"),
        ("classic jokers", "Unpaired"),
        ("classic draw-when-short", "draws"),
        ("classic last-card-up --games 5", "Too few games"),
        ("classic one-pass face-down=0 --games 25", "Too few games finished to rank"),
        ("classic pickup=play-order peace", "only the deals that classic finished"),
        ("classic --max-rounds 200", "cutoffs"),
        ("classic --engine reference --games 5", "ran on the reference engine"),
    ],
)
def test_the_table_says_what_matters(cli, variants, words):
    assert words in cli(f"compare --games 400 --seed 1 {variants}").out


def test_unfinished_games_lead_the_conclusion_and_are_never_mixed_in(cli):
    line = "compare classic pickup=play-order --games 2000 --seed 1 --max-rounds 900"
    assert re.search(r"\n\n[\d.]+% of pickup=play-order games never finished", cli(line).out)
    result = cli(f"{line} --format json").json["variants"][1]
    outcomes = result["outcomes"]
    assert min(outcomes["cycle"], outcomes["cutoff"]) > 0
    assert sum(outcomes["wins"]) + outcomes["draw"] + outcomes["cycle"] + outcomes["cutoff"] == 2000
    assert result["vs_baseline"]["pairs"] < sum(outcomes["wins"])


@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown", "html"])
def test_a_variant_that_never_ends_has_no_lengths(cli, format):
    ran = cli(
        "compare replay+deck:ranks=1 classic --games 3 --max-rounds 50 --histogram --format", format
    )
    assert ran.code == 0
    assert "nan" not in ran.out.lower().split()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("compare", "at least one variant"),
        ("compare classic --games 0", "--games must be from 1"),
        ("compare classic --games 1.5", "whole number"),
        ("compare classic --games 100.000", "whole number"),
        ("compare classic --seed -1", "--seed"),
        ("compare classic --jobs 0", "--jobs"),
        ("compare classic --max-rounds 0", "--max-rounds"),
        ("compare classic --precision 0", "--precision"),
        ("compare classic --precision 1 --all-deals", "exact"),
        ("compare classic --format xml", "xml"),
        ("compare classic --columns meen", "Did you mean mean"),
        ("compare classic --columns within", "--within 20m"),
        ("compare classic --games-csv -", "no file name"),
        ("compare classic --sort size", "--sort"),
        ("compare classic --within soon", "20m"),
        ("compare classic --seconds-per-round 0", "above 0"),
        ("compare classic --by jokers", "no deck here has jokers"),
        ("compare classic --by spades", "--by takes a rank"),
        ("compare classic --plugin gone.py", "Cannot read gone.py"),
        ("compare classic --plot a.gif", ".png"),
        ("compare classic --output a.doc", "--format"),
        ("compare classic --games 1e12 --save no/a.json", "folder does not exist"),
        ("compare classic --games 1e12 --plot no/a.png", "folder does not exist"),
        ("compare classic --games 1e12 --games-csv .", "is a folder"),
        ("compare classic --games 1e12 --save a.json --output a.json", "already used"),
        ("play classic --hand Z --hand 2", "'Z' is not a card"),
        ("play classic --hand 2", "2 seats"),
        ("play classic --game 5", "--seed"),
        ("report gone.json", "Cannot read gone.json"),
        ("comapre", "No such command"),
    ],
)
def test_bad_input_gets_one_message_and_exit_2(cli, line, words):
    cli(line).refused(words)
    assert not list(Path().iterdir())


def test_the_fast_engine_plays_a_rule_that_prints(cli):
    plugin("r.py", "face_down(game)", "print('asked')\nreturn 1")
    ran = cli("compare r.py --engine fast --games 5 --seed 1 --jobs 1 --format json")
    assert ran.json["variants"][0]["engine"] == "fast"
    assert "asked" in ran.err
    assert "called every time, which is slower: r uses `print`" in cli("show r.py").out


@pytest.mark.parametrize("line", ["--help", "compare --help", "list", "show peace", "play classic"])
def test_light_commands_import_neither_numba_nor_numpy(line):
    ran = spawn(line, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert ran.code == 0
    assert "warlab.cli" in ran.err
    assert not re.search(r"\| +(numba|numpy)$", ran.err, re.MULTILINE)


def without(module):
    write(f"shadow/{module}.py", f"raise ImportError('no {module} today')")
    return {**os.environ, "PYTHONPATH": "shadow"}


@pytest.mark.parametrize("cause", ["no numba today", "NUMBA_DISABLE_JIT"])
@pytest.mark.slow
def test_without_numba_the_reference_engine_plays_the_same_games(cli, cause):
    line = f"{HEADLINE} --games 100 --seed 1 --columns mean,max --format csv"
    env = {**os.environ, cause: "1"} if cause.isupper() else without("numba")
    ran = spawn(line, env=env)
    assert cause in ran.err
    assert ran.out == cli(line).out
    spawn("find --within 15m", env=env).refused(cause, code=1)


@pytest.mark.parametrize("fault", [KeyError, ImportError])
def test_any_other_fault_in_the_fast_engine_is_reported(cli, monkeypatch, fault):
    def broken(*_arguments, **_options):
        raise fault("the cause")

    monkeypatch.setattr(engine.FastEngine, "__init__", broken)
    ran = cli("compare classic --games 9")
    ran.refused(fault.__name__, "the cause", "--engine reference", code=1)
    assert "Numba" not in ran.err


def test_wildcards_are_expanded_on_windows(monkeypatch):
    for name in ("b.yaml", "a.yaml", "1"):
        Path(name).touch()
    others = ["*.py", "--hand", "[1, 2]", "--precision", "0.1%"]
    monkeypatch.setattr(sys, "argv", ["warlab", "compare", "*.yaml", *others])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        words = command_line._command_line()
    assert words == ["compare", "a.yaml", "b.yaml", *others]


@pytest.mark.slow
def test_neither_jupyters_backend_nor_a_matplotlibrc_changes_a_plot():
    line = "compare classic jokers --games 200 --seed 1 --plot"
    assert spawn(line, "plain.png").code == 0
    write("matplotlibrc", "axes.formatter.use_mathtext: True\ntext.usetex: True\nfont.size: 30")
    for backend in ("module://matplotlib_inline.backend_inline", "inline"):
        ran = spawn(line, "styled.png", env={**os.environ, "MPLBACKEND": backend})
        assert (ran.code, ran.err) == (0, "")
        assert Path("styled.png").read_bytes() == Path("plain.png").read_bytes()


@pytest.mark.parametrize(("picture", "warnings"), [("a.png", 1), ("a.pdf", 1), ("a.svg", 0)])
def test_a_character_that_the_font_lacks_gets_one_warning(cli, picture, warnings):
    write("v.yaml", "name: 戦争")
    ran = cli("compare classic v.yaml --games 50 --plot", picture)
    assert ran.code == 0
    assert ran.err.count("Warning") == ran.err.count("Warning: The font lacks 戦 争,") == warnings


@pytest.mark.parametrize(
    ("module", "option", "extra"),
    [
        ("matplotlib", "--plot a.png", "plot"),
        ("jinja2", "--format html", "plot"),
        ("distributed", "--cluster 127.0.0.1:1", "cluster"),
    ],
)
@pytest.mark.slow
def test_a_missing_extra_is_named_before_the_run(module, option, extra):
    spawn(f"{HEADLINE} --games 1e12 {option}", env=without(module)).refused(f'".[{extra}]"')


@pytest.mark.slow
def test_the_portable_kernel_plays_the_same_games_with_nowhere_to_cache(cli):
    # A file where the cache folder would go stops even root from writing.
    Path("cache").touch()
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    env = {**os.environ, **generic, "NUMBA_CACHE_DIR": "cache"}
    line = f"{HEADLINE} drunkard --games 3000 --seed 1 --format json"
    ran = spawn(line, env=env)
    assert "Compiling" in ran.err
    assert ran.json == cli(line).json


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe another way")
@pytest.mark.parametrize("line", ["play replay+deck:ranks=1", "list", "compare classic --games 9"])
@pytest.mark.slow
def test_piping_into_head_is_quiet(line):
    warlab.compare("classic", games=1)
    with subprocess.Popen(
        [*WARLAB, *line.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(("encoding", "sign"), [("ascii", "+/-"), ("cp1252", "±")])
@pytest.mark.slow
def test_output_keeps_to_what_the_terminal_can_write(encoding, sign):
    write("v.yaml", "name: Δ")
    env = {**os.environ, "PYTHONIOENCODING": encoding}
    ran = spawn("compare v.yaml --games 500 --histogram", env=env, encoding=encoding)
    assert all(text in ran.out for text in (sign, "####", r"\u0394"))
