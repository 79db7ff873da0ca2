"""A real server with real workers, whose rules go wrong."""

import asyncio
import contextlib
import json
import signal

import psutil
import pytest

from support.lab import served
from support.running import posix, wait_for
from warlab.web import limits
from warlab.web.workers.pool import WorkerPool

pytestmark = pytest.mark.slow

LOOPING = "/ask/watch?game=faulty=looping"


@contextlib.contextmanager
def stuck(server):
    """In this block a worker is in a hook that never returns."""
    with server.stream(LOOPING) as response:
        # The response would be closed with its iterator.
        lines = response.iter_lines()
        assert any("has not returned" in json.loads(line)["progress"] for line in lines)
        yield


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("by", "words"), [("raising", "no such card"), ("dying", "suddenly")])
def test_a_rule_that_fails_costs_one_answer(server, by, words):
    assert words in server.answer(f"/ask/watch?game=faulty={by}")["error"]
    assert "game" in server.answer("/ask/watch?game=lucky")


def test_a_rule_that_loops_holds_up_nobody_and_is_killed_when_its_page_leaves(server):
    with stuck(server):
        [looping] = server.workers()
        assert server.answer("/ask/sheet")["seats"] == 2
    wait_for(lambda: is_gone(looping))
    assert "game" in server.answer("/ask/watch")


def test_a_run_that_is_left_stops_and_its_worker_takes_the_next(monkeypatch):
    monkeypatch.setattr("warlab.web.workers.pool._SECONDS_TO_STOP", 60)

    async def ask():
        crew, message = WorkerPool("warlab.web.run_answers", []), {"errand": "compare", "view": "compare"}
        # Played to its end, this would take minutes.
        left = crew.start(message | {"query": "games=1M&game=deck:copies=30"})
        async for piece in left.pieces():
            if "count" in piece:
                left.end()
        following = crew.start(message | {"query": "games=10"})
        pieces = [piece async for piece in following.pieces()]
        await crew.close()
        return "html" in pieces[-1], following.process is left.process

    assert asyncio.run(ask()) == (True, True)


def test_an_answer_that_takes_too_long_is_stopped(plugins, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.1)

    async def ask():
        crew = WorkerPool("warlab.web.game_answers", [plugins])
        errand = crew.start({"errand": "watch", "view": "watch", "query": "game=faulty=looping"})
        pieces = [piece async for piece in errand.pieces()]
        await crew.close()
        return pieces[-1], errand.process.is_alive

    last, is_alive = asyncio.run(ask())
    assert ("the lab's limit" in last["error"], is_alive) == (True, False)


@posix
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_no_process_is_left_behind(plugins, capfd, name, code):
    with served(plugins) as server, stuck(server):
        workers = server.workers()
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(100) == code
        wait_for(lambda: all(map(is_gone, workers)))
    assert workers
    assert "Traceback" not in capfd.readouterr().err
