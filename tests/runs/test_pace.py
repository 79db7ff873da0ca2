"""Chunk sizes, the time estimate and the number of workers, on made-up timings."""

import sys
from types import SimpleNamespace

import loky.backend.context
import pytest

from warlab.runs import progress
from warlab.runs.planning.request import Request
from warlab.runs.record import Run
from warlab.runs.workers import chunk_sizes, pools, worker
from warlab.runs.workers.chunk_sizes import ChunkSizes

WORKERS = 2
SECONDS_PER_GAME = 2e-6
FIXED_SECONDS = 4e-4
"""What each variant costs in each chunk, however few its games."""


def chunks(variants, games, keeps_rows=False):
    """Each chunk's seconds, and the pace that is estimated after it."""
    run = Run(settings=Request(games=games).settings(), variants=[None] * variants, arguments=None)
    sizes, played = ChunkSizes(run, 52, keeps_rows, 0.2), 0
    while played < games:
        size = sizes.next_size(played, WORKERS)
        seconds = variants * (FIXED_SECONDS + size * SECONDS_PER_GAME)
        sizes.record(size, seconds, WORKERS)
        played += size
        yield seconds, sizes.games_per_second(WORKERS)
    assert played == games


@pytest.mark.parametrize(("keeps_rows", "allowed"), [(False, 1.3), (True, 2)])
@pytest.mark.parametrize("variants", [1, 20, 200, 500])
def test_time_grows_with_variants_times_games_and_no_faster(variants, keeps_rows, allowed):
    total = sum(seconds for seconds, _ in chunks(variants, 100_000, keeps_rows))
    assert total < allowed * variants * 100_000 * SECONDS_PER_GAME


@pytest.mark.parametrize("variants", [1, 500])
def test_the_first_estimate_is_not_spoilt_by_the_small_first_chunks(variants):
    first = next(pace for _, pace in chunks(variants, 10**7) if pace is not None)
    assert first == pytest.approx(WORKERS / (variants * SECONDS_PER_GAME), rel=0.2)


def test_a_sweeps_chunks_go_out_one_at_a_time_only_while_they_are_far_too_small():
    run = Run(settings=Request(games=10**6).settings(), variants=[None] * 9, arguments=None)
    sizes = ChunkSizes(run, 52, False, 0.2)
    sizes.record(1, 0.001, WORKERS)
    assert sizes.most_pending(WORKERS) == 1
    sizes.record(32, 0.1, WORKERS, starting_up=True)
    assert sizes.most_pending(WORKERS) == WORKERS


@pytest.mark.slow
def test_the_estimate_does_not_count_the_time_that_workers_take_to_start(cli, monkeypatch):
    # A clock on which each chunk takes a day to reach its worker.
    days, play, estimates = [], worker.Worker.play, []

    def late(*arguments):
        days.append(1)
        return play(*arguments)

    monkeypatch.setattr(worker.Worker, "play", late)
    clock = SimpleNamespace(monotonic=lambda: 86_400 * len(days))
    monkeypatch.setattr(progress, "time", clock)
    monkeypatch.setattr(chunk_sizes, "_SECONDS_TO_KNOW_PACE", 1e-9)
    monkeypatch.setattr(progress.Progress, "_forecast", lambda *given: estimates.append(given[-1]))
    assert cli("compare classic --games 1e6").code == 0
    assert 0 < max(estimates) < 3600


def test_the_default_jobs_keep_within_a_containers_quota(monkeypatch):
    monkeypatch.setattr(loky.backend.context, "_cpu_count_cgroup", lambda _cores: 1)
    assert pools.available_cores() == 1


def test_windows_gets_no_more_processes_than_it_can_wait_for(monkeypatch):
    job = SimpleNamespace(in_order=False, variants=[SimpleNamespace(engine="reference", rules=())])
    monkeypatch.setattr(pools, "processes", lambda _worker, *given: given)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        chosen = pools.local_pool(SimpleNamespace(job=job), 128)
    assert chosen == (61, "spawn")
