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
from warlab.web.workers.cache import Cache
from warlab.web.workers.pool import WorkerPool

pytestmark = pytest.mark.slow

LOOPING = "/ask/watch?game=faulty=looping"


@contextlib.contextmanager
def stuck(server):
    """In this block a worker is in a hook that never returns."""
    with server.stream(LOOPING) as response:
        # The response would be closed with its iterator.
        lines = response.iter_lines()
        notes = (json.loads(line)["progress"] for line in lines)
        assert any(note.startswith("The rule “faulty” has not returned") for note in notes)
        yield


def children():
    return set(psutil.Process().children())


async def last_message(task):
    return json.loads([line async for line in task.lines()][-1])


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
        [looping] = [w for w in server.workers() if "warlab.web.game_answers" in w.cmdline()]
        assert server.answer("/ask/sheet")["seats"] == 2
    wait_for(lambda: is_gone(looping))
    assert "game" in server.answer("/ask/watch")


def test_a_run_that_is_left_stops_and_its_worker_takes_the_next(monkeypatch):
    monkeypatch.setattr("warlab.web.workers.pool._SECONDS_TO_STOP", 60)

    async def ask():
        pool = WorkerPool("warlab.web.run_answers", [], Cache(0))
        request = {"task": "compare", "view": "compare"}
        # Played to its end, this would take minutes.
        left = pool.ask(request | {"query": "games=1M&game=deck:copies=30"})
        async for line in left.lines():
            if "count" in json.loads(line):
                left.leave()
        first_worker = children()
        answer = await last_message(pool.ask(request | {"query": "games=10"}))
        is_reused = children() == first_worker
        await pool.close()
        return "html" in answer, is_reused

    assert asyncio.run(ask()) == (True, True)


def test_an_answer_that_takes_too_long_is_stopped_and_its_worker_killed(plugins, monkeypatch):
    async def ask():
        pool, before = WorkerPool("warlab.web.game_answers", [plugins], Cache(0)), children()
        await last_message(pool.ask({"task": "sheet", "view": "sheet", "query": ""}))
        monkeypatch.setattr(limits, "MAX_SECONDS", 0.5)
        task = pool.ask({"task": "watch", "view": "watch", "query": "game=faulty=looping"})
        answer = await last_message(task)
        [worker] = children() - before
        await asyncio.to_thread(wait_for, lambda: is_gone(worker))
        await pool.close()
        return answer

    assert "the lab's limit" in asyncio.run(ask())["error"]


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
