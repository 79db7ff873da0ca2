"""Many pages share one lab: its queue, its cache, and tasks that several pages wait for."""

import asyncio
import codecs
import json
import os
import socket
import types
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from support.lab import OWN_PAGE, served
from support.running import wait_for, write
from warlab.web import limits, run_answers
from warlab.web.form import Form
from warlab.web.question import LabQuestion
from warlab.web.routes import Lab
from warlab.web.worker import PageCaller
from warlab.web.workers.cache import Cache
from warlab.web.workers.pool import BusyError, WorkerPool

TASKS = """
    import time
    from pathlib import Path

    from warlab.errors import InputError
    from warlab.web.worker import run_tasks

    def play(form, caller):
        seed = form.question.setting("seed")
        with Path("played").open("a") as log:
            log.write(f"{seed} ")
        caller.warn(f"About {seed}.")
        while Path("hold").exists() and not caller.cancelled():
            time.sleep(0.01)
        if seed == "13":
            raise InputError("Unlucky.")
        return {"html": seed}

    def share(form, caller):
        run = caller.cached(form.question.setting("seed"), lambda: play(form, caller))
        return run | {"warnings": caller.warnings}

    run_tasks({"play": play, "page": share, "file": share})
"""


@pytest.fixture
def with_pool(monkeypatch):
    """Run a coroutine function with a pool of workers that note each seed that they play.

    While a file named `hold` exists, they finish nothing unless they are stopped.
    """
    write("noted_tasks.py", TASKS)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
    monkeypatch.setattr("warlab.web.workers.pool._SECONDS_TO_STOP", 60)

    async def run(scenario):
        pool = WorkerPool("noted_tasks", [], Cache(2**20))
        try:
            return await asyncio.wait_for(scenario(pool), 200)
        finally:
            await pool.close()

    return lambda scenario: asyncio.run(run(scenario))


def ask(pool, seed, task="play"):
    return pool.ask({"task": task, "view": "sheet", "query": f"seed={seed}"})


async def answer(task):
    return json.loads([line async for line in task.lines()][-1])


def played():
    return [int(seed) for seed in Path("played").read_text().split()]


async def until_played(seed):
    await asyncio.to_thread(wait_for, lambda: Path("played").exists() and seed in played())


def test_equal_questions_are_played_once_whether_together_or_later(with_pool):
    async def scenario(pool):
        together = await asyncio.gather(*(answer(ask(pool, 1)) for _ in range(200)))
        return [*together, await answer(ask(pool, 2)), await answer(ask(pool, 1))]

    assert [each["html"] for each in with_pool(scenario)] == ["1"] * 200 + ["2", "1"]
    assert played() == [1, 2]


def test_questions_wait_their_turn_up_to_the_limit(with_pool, monkeypatch):
    monkeypatch.setattr(limits, "MAX_AT_ONCE", 1)
    monkeypatch.setattr(limits, "MAX_WAITING", 3)

    async def scenario(pool):
        tasks = [ask(pool, seed) for seed in (4, 3, 2, 1)]
        assert "behind 3 other questions" in await anext(tasks[-1].lines())
        with pytest.raises(BusyError, match="3 questions are waiting"):
            ask(pool, 5)
        # One that is waiting already takes no new place, and one that leaves frees its own.
        assert ask(pool, 1) is tasks[-1]
        tasks.pop(1).leave()
        tasks.append(ask(pool, 6))
        return [(await answer(task))["html"] for task in tasks]

    assert with_pool(scenario) == ["4", "2", "1", "6"]
    assert played() == [4, 2, 1, 6]


def test_one_pages_stop_does_not_stop_anothers_answer(with_pool):
    async def scenario(pool):
        Path("hold").touch()
        leaving, staying = ask(pool, 1), ask(pool, 1)
        await until_played(1)
        leaving.leave()
        await asyncio.sleep(0.1)
        Path("hold").unlink()
        return await answer(staying)

    assert with_pool(scenario) == {"html": "1"}


@pytest.mark.parametrize("task", ["play", "page"])
def test_what_a_stopped_task_returns_is_not_kept(with_pool, task):
    async def scenario(pool):
        Path("hold").touch()
        stopped = ask(pool, 1, task)
        await until_played(1)
        stopped.leave()
        await asyncio.to_thread(wait_for, lambda: pool.load == 0)
        Path("hold").unlink()
        await answer(ask(pool, 1, task))

    with_pool(scenario)
    assert played() == [1, 1]


def test_nor_is_an_error(with_pool):
    async def scenario(pool):
        return [await answer(ask(pool, 13)) for _ in range(2)]

    assert with_pool(scenario) == [{"error": "Unlucky."}] * 2
    assert played() == [13, 13]


def test_tasks_share_a_run_and_its_warnings_even_from_another_worker(with_pool):
    async def scenario(pool):
        page = await answer(ask(pool, 1, "page"))
        Path("hold").touch()
        ask(pool, 2)
        await until_played(2)
        return page, await answer(ask(pool, 1, "file"))

    page, file = with_pool(scenario)
    assert page == file == {"html": "1", "warnings": ["About 1."]}
    assert played() == [1, 2]


def test_a_download_plays_nothing_again_and_a_spreadsheet_reads_its_names(lab, monkeypatch):
    kept = {}
    server = types.SimpleNamespace(
        get=kept.get, send=lambda _put, entry: kept.update({entry["key"]: entry["text"]})
    )

    def run(task, query):
        form = Form(LabQuestion.read(query), lab.catalogue, "compare")
        return task(form, PageCaller(lambda _message: None, server))

    run(run_answers.compare, "games=20&name=Zoë")
    monkeypatch.setattr(run_answers, "execute", lambda *_given: pytest.fail("It played again."))
    saved = run(run_answers.csv_file, "games=20&name=Zoë")["file"].encode()
    # Without the mark, Excel would read the file in the local code page.
    assert saved.startswith(codecs.BOM_UTF8)
    assert "Zoë" in saved.decode("utf-8-sig")
    with pytest.raises(pytest.fail.Exception):
        run(run_answers.csv_file, "games=20&name=Zoë&seed=2")


def test_the_cache_drops_what_was_used_longest_ago():
    cache, text = Cache(35_000), "x" * 10_000
    for key in "abc":
        cache.put(key, text)
    cache.get("a")
    cache.put("d", text)
    cache.put("too large", text * 4)
    assert [key for key in (*"abcd", "too large") if cache.get(key)] == ["a", "c", "d"]


@pytest.mark.slow
def test_a_class_of_thirty_is_answered():
    async def scenario():
        lab = Lab("127.0.0.1", [])
        transport = httpx.ASGITransport(lab.app)
        async with httpx.AsyncClient(transport=transport, headers=OWN_PAGE) as client:
            addresses = [f"http://localhost/ask/watch?deal={deal + 1}" for deal in range(30)]
            responses = await asyncio.gather(*map(client.get, addresses))
        await lab.answers.close()
        return responses

    games = [json.loads(each.text.splitlines()[-1])["game"] for each in asyncio.run(scenario())]
    assert len(set(map(json.dumps, games))) == 30


@pytest.mark.slow
@pytest.mark.parametrize("browser_leaves", [True, False], ids=["abandoned", "stalled at Ctrl-C"])
def test_an_unfinished_upload_prints_no_traceback(plugins, capfd, browser_leaves):
    start = b"POST /?file=a.yaml HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nrules:"
    with served(plugins) as server, socket.socket() as browser:
        browser.connect(("127.0.0.1", urlsplit(server.url).port))
        browser.sendall(start)
        assert server.get("/").status_code == 200
        if browser_leaves:
            browser.close()
        assert server.get("/").status_code == 200
        server.process.terminate()
        server.process.wait(100)
    assert "Traceback" not in capfd.readouterr().err
