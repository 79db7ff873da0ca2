"""warlab as one part of a larger program: its progress, its threads and its data."""

import csv
import random
import signal
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import warlab
from support.running import plugin, write
from warlab.catalogue.resolve import Resolver
from warlab.comparison import make_request
from warlab.plumbing.caller import Caller
from warlab.runs.execution import execute
from warlab.runs.workers import chunk_sizes

QUICK = {"seed": 1, "jobs": 1, "with_": "deck:ranks=4"}


@pytest.mark.parametrize("options", [{"games": 3000}, {"precision": "2%"}])
def test_progress_rises_to_the_games_that_are_played(options):
    heard = []
    run = warlab.compare("classic", progress=lambda *said: heard.append(said), **QUICK | options)
    played = [done for done, _ in heard]
    assert (played[0], played) == (0, sorted(set(played)))
    assert all(done < total for done, total in heard[:-1])
    assert heard[-1] == (run[0].games, run[0].games)


def test_a_cancelled_run_keeps_its_first_games_and_can_be_resumed():
    stop = threading.Event()

    def progress(done, _total):
        if done > 10:
            stop.set()

    part = warlab.compare(
        "classic", games=9000, progress=progress, cancel=stop.is_set, save="r.json", **QUICK
    )
    assert (part.partial, 10 < part[0].games < 9000) == (True, True)
    assert part[0] == warlab.compare("classic", games=part[0].games, **QUICK)[0]
    assert warlab.compare(resume="r.json")[0] == warlab.compare("classic", games=9000, **QUICK)[0]
    with pytest.raises(warlab.InputError, match="cancel takes a function"):
        warlab.compare("classic", cancel=stop)


def process_state():
    return sys.stdout, sys.stderr, list(warnings.filters), warnings.showwarning


def test_three_threads_get_what_each_would_get_alone():
    plugin("dice.py", "face_down(game)", "return game.rng.randint(1, 3)")
    asked = [("classic", "jokers"), ("streak",), ("dice.py", "face-down=1")]

    def compare(variants):
        return warlab.compare(*variants, games=300, **QUICK).to_dict()

    alone, state = list(map(compare, asked)), process_state()
    with ThreadPoolExecutor(3) as pool:
        futures = [pool.submit(compare, variants) for variants in asked]
        while not all(future.done() for future in futures):
            random.random()
            assert process_state() == state
            threading.Event().wait(0.0005)
    assert [future.result() for future in futures] == alone


def test_a_plain_caller_is_told_all_and_nothing_is_printed_or_set(capsys):
    heard, handlers = [], set()

    class Listener(Caller):
        def warn(self, text):
            heard.append(text)

        def progress(self, done, total, unit):
            handlers.add((signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)))

    before = {(signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM))}
    options = {"games": 5, "seconds_per_round": 9, **QUICK}
    assert execute(make_request(["timer=1m"], options), Listener()).run.complete
    assert (len(heard), handlers, capsys.readouterr()) == (1, before, ("", ""))


def test_a_callers_own_resolver_is_asked_before_any_file_is_read():
    write("bad.yaml", "variants: [classic]\ngames: many\n")
    with pytest.raises(warlab.InputError, match="goes by its name"):
        make_request(["bad.yaml"], {}, resolver=Resolver(names_only=True))


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(warlab.RuleWarning) as caught:
        warlab.compare("timer=1m:seconds-per-round=6", games=5, **QUICK)
    assert [warning.filename for warning in caught] == [__file__]


def test_kept_games_are_the_rows_of_the_csv(monkeypatch):
    monkeypatch.setattr(chunk_sizes, "MOST_GAMES", 7)
    plugin("late.py", "after_round(game)", "if game.rounds == 20:\n    game.count('late')")
    options = {"games": 60, "max_rounds": 25, "engine": "reference", "csv_deals": True, **QUICK}
    run = warlab.compare("late.py", "players=3", keep_games=True, games_csv="g.csv", **options)
    records = run.view(sort=True).game_records()
    header, *rows = csv.reader(Path("g.csv").read_text().splitlines())
    assert list(records[0]) == header
    assert [["" if cell is None else str(cell) for cell in r.values()] for r in records] == rows
    assert {type(record["counts:late"]) for record in records} == {int, type(None)}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"games": 500_001}, "at most 1,000,000 games.*games=500_000"),
        ({"precision": 1}, "games=500_000"),
        ({"resume": "r.json"}, "keep_games cannot go with --resume"),
    ],
)
def test_games_that_cannot_be_kept_are_refused_before_play(options, words):
    with pytest.raises(warlab.InputError, match=words):
        warlab.compare("classic", "jokers", keep_games=True, **options)


def test_games_that_were_not_kept_name_the_keyword():
    with pytest.raises(warlab.InputError, match="keep_games=True"):
        warlab.compare("classic", games=5, **QUICK).game_records()


def test_a_switch_takes_any_truth_value_but_no_text():
    options = {"hands": ["A 2", "K 3"], "games": 5, "jobs": 1}
    warlab.compare("classic", any_order=1, save="r.json", **options)
    assert warlab.load("r.json").to_dict()["any_order"] is True
    with pytest.raises(warlab.InputError, match="True or False, not 'no'"):
        warlab.compare("classic", any_order="no", **options)
