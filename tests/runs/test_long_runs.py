"""Runs that are stopped, killed, resumed, or short of disk."""

import errno
import json
import os
import shutil
import signal
import sys
import tracemalloc
from pathlib import Path

import pytest

import warlab
from support.running import ROOT, plugin, posix, running, spawn, wait_for, write
from warlab.runs import execution
from warlab.runs.storage import saved
from warlab.runs.workers import chunk_sizes, driver, pools

PAIR = "immediate-loss last-card-up"


def has_games(path="r.json"):
    return Path(path).exists() and saved.load(path).played > 0


@pytest.fixture
def interrupt(monkeypatch):
    """Press Ctrl-C once the next run has played some games."""
    take = driver.Driver._take

    def take_and_interrupt(self, chunk, count):
        take(self, chunk, count)
        if self.run.played > 20:
            monkeypatch.setattr(driver.Driver, "_take", take)
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(driver.Driver, "_take", take_and_interrupt)


@posix
@pytest.mark.parametrize(
    ("name", "code", "options"),
    [
        ("SIGINT", 130, ""),
        ("SIGINT", 130, "--engine reference --jobs 2"),
        ("SIGTERM", 143, "--engine reference --jobs 2"),
        ("SIGHUP", 129, ""),
    ],
)
@pytest.mark.slow
def test_a_signal_gives_partial_figures_and_its_exit_code(cli, name, code, options):
    with running(
        f"compare {PAIR} --games 1e12 --seed 1 --save r.json --games-csv g.csv {options}"
    ) as process:
        wait_for(has_games)
        os.killpg(process.pid, getattr(signal, name))
        out, err = process.communicate(timeout=60)
    played = saved.load("r.json").played
    assert process.returncode == code
    assert sorted(map(str, Path().iterdir())) == ["g.csv", "r.json"]
    assert out.startswith(f"Partial: stopped after {played:,} of 1,000,000,000,000 games each")
    assert "--resume r.json" in err
    assert "Traceback" not in err
    assert Path("g.csv").read_text().count("\n") == 2 * played + 1
    whole = cli(f"compare {PAIR} --games {played} --seed 1 {options}").out
    assert out.partition("\n\n")[2] == whole.partition("\n\n")[2]


@posix
@pytest.mark.slow
def test_a_closed_terminal_loses_neither_the_run_nor_its_games():
    ours, theirs = os.openpty()
    line = "compare classic --games 1e12 --save r.json --games-csv g.csv"
    with running(line, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        wait_for(has_games)
        os.close(ours)
        process.send_signal(signal.SIGHUP)
        assert process.wait(timeout=60) == 129
    assert Path("g.csv").read_text().count("\n") == saved.load("r.json").played + 1


@posix
@pytest.mark.slow
def test_sigterm_ends_a_python_program_once_its_files_are_whole():
    call = "warlab.compare('classic', games=1e12, save='r.json', games_csv='g.csv')"
    with running("", [sys.executable, "-c", f"import warlab; {call}"]) as process:
        wait_for(has_games)
        process.terminate()
        assert process.communicate(timeout=60)[0] == ""
    assert process.returncode == -signal.SIGTERM
    assert sorted(map(str, Path().iterdir())) == ["g.csv", "r.json"]
    assert Path("g.csv").read_text().count("\n") == saved.load("r.json").played + 1


@posix
@pytest.mark.parametrize("handler", [signal.SIG_IGN, lambda *_: None])
def test_a_signal_that_the_program_ignores_or_handles_stops_nothing(monkeypatch, handler):
    take = driver.Driver._take

    def take_and_hang_up(*arguments):
        take(*arguments)
        signal.raise_signal(signal.SIGHUP)

    monkeypatch.setattr(driver.Driver, "_take", take_and_hang_up)
    previous = signal.signal(signal.SIGHUP, handler)
    try:
        assert warlab.compare("classic", games=1000)[0].games == 1000
        assert signal.getsignal(signal.SIGHUP) == handler
    finally:
        signal.signal(signal.SIGHUP, previous)


@posix
@pytest.mark.slow
def test_a_second_run_on_the_same_file_is_refused_until_the_first_is_killed(cli):
    with running("compare classic --games 1e12 --save r.json --output t.txt"):
        wait_for(has_games)
        Path("link.json").symlink_to("r.json")
        for words in ("jokers --save r.json", "--resume link.json", "jokers --output t.txt"):
            cli(f"compare {words}").refused("in use by another run")
        assert cli("report r.json").code == 0
    games = saved.load("r.json").played + 1
    assert cli(f"compare --resume r.json --games {games} --output t.txt").code == 0
    assert not list(Path().glob(".*.lock"))


@posix
@pytest.mark.parametrize("options", ["", "--engine reference --jobs 1", "--engine reference"])
@pytest.mark.slow
def test_endless_games_are_announced_and_can_be_interrupted(options):
    with running(f"compare replay+deck:ranks=1 --max-rounds 1e12 {options}") as process:
        assert any("No game has ended yet" in line for line in process.stderr)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(timeout=60) == 130


@posix
@pytest.mark.slow
def test_a_long_wait_is_explained():
    plugin("r.py", "face_down(game)", "return 3 + int(time.time() < 0)", "import time")
    plugin("whole.py", "after_round(game)", "sum(card.rank for card in game.hand(1))")
    for variant, words in (
        ("r.py", "slow because r uses `time`"),
        ("whole.py", "slow because whole (whole.py, line 5) reads game.hand."),
        ("replay+deck:ranks=1", "still going after 20,000 rounds"),
    ):
        with running(f"compare {variant} --games 1e7 --max-rounds 20000") as process:
            assert words in next(line for line in process.stderr if "This will take about" in line)


@posix
@pytest.mark.slow
def test_a_terminal_shows_progress():
    ours, theirs = os.openpty()
    pytest.importorskip("termios").tcsetwinsize(theirs, (24, 100))
    with running("compare classic --games 1e12", stderr=theirs):
        os.close(theirs)
        seen = b""
        while b"games/s" not in seen:
            seen += os.read(ours, 1000)
    os.close(ours)
    assert b"%|" in seen


@posix
@pytest.mark.slow
def test_resuming_after_kill_9_gives_the_figures_of_an_unbroken_run(cli):
    with running(f"compare {PAIR} --games 1e12 --seed 1 --by aces --save r.json"):
        wait_for(has_games)
    rest = f"--games {saved.load('r.json').played + 5000} --by aces --format json"
    assert (
        cli(f"compare --resume r.json {rest}").json == cli(f"compare {PAIR} --seed 1 {rest}").json
    )


@posix
@pytest.mark.slow
def test_workers_do_not_outlive_a_killed_run():
    with running(
        "compare classic --engine reference --jobs 2 --games 1e9 --save r.json"
    ) as process:
        wait_for(has_games)
        process.kill()
        # The pipe reaches its end only when every worker has gone too.
        process.communicate(timeout=60)
    assert process.returncode == -signal.SIGKILL


@pytest.mark.parametrize(
    "line",
    [
        "bataille+deck:ranks=3 pickup=low-first+deck:ranks=2 --all-deals",
        f"{PAIR} --seed 1 --precision 2",
    ],
)
def test_an_interrupted_run_resumes_exactly(cli, interrupt, line):
    stopped = cli(f"compare {line} --save r.json --format json")
    assert (stopped.code, json.loads(stopped.out)["partial"]) == (130, True)
    assert "Partial" in cli("report r.json").out
    for flag in ("--save", "--output"):
        cli(f"compare {line} {flag} r.json").refused("unfinished run", "--resume r.json")
    assert (
        cli("compare --resume r.json --format json").json
        == cli(f"compare {line} --save whole.json --format json").json
    )
    assert Path("r.json").read_bytes() == Path("whole.json").read_bytes()


def test_python_gets_the_partial_figures_with_its_keyboard_interrupt(interrupt):
    with pytest.raises(KeyboardInterrupt) as stop:
        warlab.compare("classic", games=10**9)
    assert stop.value.partial.partial
    assert 20 < stop.value.partial[0].games < 10**9


def test_a_larger_games_extends_a_stored_run_on_this_stream_version(cli):
    shutil.copy(ROOT / "tests/data/run-format-1.json", "r.json")
    extended = warlab.compare(resume="r.json", games=500)
    names = [result.name for result in extended.variants]
    fresh = warlab.compare(*names, games=500, seed=extended.seed)
    # The stored run did not tally the newer measures.
    tallied = "mean,sd,max,wars,cards-laid,wins,diff"
    assert extended.view(columns=tallied).to_records() == fresh.view(columns=tallied).to_records()


@pytest.mark.parametrize("signature", ["face_down()", "face_down(game)"])
def test_resuming_needs_the_same_plugin_named_again(cli, signature):
    plugin("mine.py", signature, "return 1")
    cli("compare mine.py --games 20 --save r.json")
    cli("compare --resume r.json --games 30").refused("never loads code", "--plugin mine.py")
    assert cli("compare --resume r.json --games 30 --plugin mine.py").out.startswith("30 games")
    plugin("mine.py", signature, "return 2")
    cli("compare --resume r.json --games 40 --plugin mine.py").refused("rules of mine have changed")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--seed 2", "--seed differs"),
        ("--seed 0", "--seed differs"),
        ("--max-rounds 5", "--max-rounds"),
        ("--games 5", "larger --games"),
        ("jokers", "have changed"),
        ("--games-csv g.csv", "--games-csv"),
    ],
)
def test_resuming_refuses_other_settings(cli, options, words):
    cli("compare classic --games 20 --seed 1 --save r.json")
    cli(f"compare --resume r.json {options}").refused(words)


@pytest.mark.parametrize("boxed", [False, True])
def test_resuming_from_python_needs_the_same_live_object(boxed):
    def stake(cards):
        kept = [cards] if boxed else cards

        @warlab.hookimpl
        def warlab_face_down(game):
            return kept[0] if boxed else kept

        return warlab_face_down

    warlab.compare(stake(1), games=5, seed=1, save="r.json")
    assert warlab.compare(stake(1), games=9, resume="r.json")[0].games == 9
    with pytest.raises(warlab.InputError, match="have changed"):
        warlab.compare(stake(2), games=12, resume="r.json")


def test_resuming_refuses_another_stream_version(cli):
    cli("compare classic --games 20 --save r.json")
    write("r.json", Path("r.json").read_text().replace('"stream":1', '"stream":0'))
    cli("compare --resume r.json").refused("stream version 0")
    assert cli("report r.json").code == 0


@posix
@pytest.mark.slow
def test_a_worker_that_dies_gives_an_error_and_the_saved_progress(cli):
    die = "if game.rounds == 700 and os.path.exists('doomed'): os.kill(os.getpid(), 9)"
    plugin("r.py", "strength(game)", die, "import os")
    Path("doomed").touch()
    ran = spawn("compare r.py --games 120 --seed 3 --jobs 2 --save r.json")
    ran.refused("worker process died", "--resume r.json --plugin r.py", code=1)
    assert has_games()
    Path("doomed").unlink()
    resumed = cli("compare --resume r.json --plugin r.py --format json").json["variants"][0]
    assert resumed["rounds"]["mean"] == warlab.compare("classic", games=120, seed=3)[0].rounds.mean


def test_a_full_disk_leaves_the_last_good_checkpoint_and_still_shows_the_figures(cli, monkeypatch):
    cli("compare classic --games 20 --save r.json")
    good = Path("r.json").read_bytes()

    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(driver, "CHECKPOINT_SECONDS", 0)
    ran = cli("compare --resume r.json --games 5000")
    assert (ran.code, ran.out[:11]) == (1, "5,000 games")
    assert "No space left" in ran.err
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"r.json": good}


@pytest.mark.slow
def test_workers_that_cannot_fork_rebuild_the_rules_from_plain_data(cli, monkeypatch):
    plugin("r.py", "face_down(game)", "return game.rng.randint(0, 3)")
    line = "compare jokers+r.py --games 60 --seed 1"
    expected = cli(line).out
    monkeypatch.setattr(
        execution, "local_pool", lambda worker, jobs: pools.processes(worker, 2, "spawn")
    )
    assert cli(line).out == expected


@pytest.mark.slow
def test_memory_is_flat_in_the_number_of_games(monkeypatch):
    monkeypatch.setattr(chunk_sizes, "MOST_GAMES", 5000)

    def peak(games):
        tracemalloc.start()
        warlab.compare("tod-und-leben", games=games, jobs=1)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(1)
    assert peak(1_000_000) < 1.5 * peak(100_000)
