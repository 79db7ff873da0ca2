"""The lab compiles kernels in the background."""

import asyncio
import types

import psutil
import pytest

from support.lab import served
from support.running import posix, spawn, wait_for
from warlab.web.workers import precompile


def test_it_goes_in_order_and_starts_nothing_while_answers_need_the_cores(monkeypatch):
    answers, asked = types.SimpleNamespace(load=2), []

    def ask(_pool, request):
        asked.append(request["query"])
        # Two pages ask something during each compile.
        answers.load = 2
        return types.SimpleNamespace(ended=asyncio.sleep(0))

    monkeypatch.setattr(precompile.WorkerPool, "ask", ask)
    monkeypatch.setattr(precompile, "available_cores", lambda: 2)
    monkeypatch.setattr(precompile, "_SECONDS_BETWEEN_LOOKS", 0)

    async def scenario():
        compiling = asyncio.create_task(precompile.precompile(answers))
        for started in range(len(precompile.likely_games())):
            for _ in range(20):
                await asyncio.sleep(0)
            assert len(asked) == started
            answers.load = 1
        await compiling

    asyncio.run(scenario())
    assert asked[0] == "game=classic"
    assert len(set(asked)) == len(precompile.likely_games())


@posix
@pytest.mark.slow
def test_once_it_is_over_the_usual_games_need_no_compiling(plugins, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    with served(plugins) as server:
        wait_for(server.workers)
        [worker] = server.workers()
        wait_for(lambda: worker.nice() == 19)
        assert not psutil.wait_procs([worker], timeout=1200)[1]
    games = "jokers pickup=shuffled face-down=1@2 take streak players=4 players=4+slap"
    ran = spawn(f"compare {games} --games 10 --engine fast --jobs 1")
    assert (ran.code, "Compiling" in ran.err) == (0, False), ran.err
