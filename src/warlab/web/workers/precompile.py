"""Compiling the kernels while the lab is open, before anyone has to wait for them.

One worker, at the lowest priority, plays a game of each variant in `likely_games.yaml`. That leaves
the kernels in the cache on disk, where the workers that answer questions find them. Answers never
wait for this: one that needs a kernel sooner compiles it itself.
"""

import asyncio
from pathlib import Path
from urllib.parse import urlencode

import yaml

from warlab.comparison import make_request
from warlab.runs.execution import execute
from warlab.runs.workers.pools import available_cores
from warlab.web import limits
from warlab.web.form import Form
from warlab.web.worker import PageCaller, Payload, run_tasks
from warlab.web.workers.cache import Cache
from warlab.web.workers.pool import WorkerPool

_SECONDS_BETWEEN_LOOKS = 0.2


def likely_games() -> list[str]:
    return list(yaml.safe_load(Path(__file__).with_name("likely_games.yaml").read_text("utf-8")))


async def precompile(answers: WorkerPool) -> None:
    """Compile each likely game's kernels, starting on one only when `answers` leaves a core free.

    A failure is left for the first answer that meets it to report.
    """
    pool = WorkerPool(__name__, [], Cache(0), background=True)
    full_load = min(available_cores(), limits.MAX_AT_ONCE + 1)
    try:
        for game in likely_games():
            while answers.load >= full_load:
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            task = pool.ask({"task": "play", "view": "sheet", "query": urlencode({"game": game})})
            await asyncio.shield(task.ended)
    finally:
        # The compiler's memory goes with the process.
        await pool.close()


def _play_one_game(form: Form, caller: PageCaller) -> Payload:
    options = {"games": 1, "seed": 1, "engine": "fast", "jobs": 1}
    execute(make_request([form.question.game.spec], options, resolver=form.resolver), caller)
    return {}


if __name__ == "__main__":
    run_tasks({"play": _play_one_game})
