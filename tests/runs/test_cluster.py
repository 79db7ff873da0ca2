"""A real Dask scheduler and workers, each a process of its own on the loopback address."""

import contextlib
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import warlab
from support.running import WARLAB, plugin, wait_for
from warlab.runs.storage import saved
from warlab.runs.workers import cluster, driver

distributed = pytest.importorskip("distributed")


@contextlib.contextmanager
def dask(folder, *words):
    command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, []
        card = folder / "scheduler.json"
        self.scheduler = stack.enter_context(
            dask(folder, "scheduler", "--port", "0", "--scheduler-file", card)
        )
        wait_for(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        self.address = json.loads(card.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False, timeout=5)
        stack.callback(self.client.close, timeout=5)

    def add_workers(self, count):
        for _ in range(count):
            worker = dask(self.folder, "worker", self.address, "--nthreads", "1", "--no-nanny")
            self.workers.append(self.stack.enter_context(worker))
        self.client.wait_for_workers(count, timeout=100)


@pytest.fixture
def machines(tmp_path_factory):
    # Its folder is not the test's, so the workers cannot see a plugin file.
    with contextlib.ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


def kill_mid_run(monkeypatch, process):
    take = driver.Driver._take

    def take_and_kill(self, chunk, count):
        take(self, chunk, count)
        if self.run.played > 50:
            process.kill()

    monkeypatch.setattr(driver.Driver, "_take", take_and_kill)


@pytest.mark.slow
def test_a_cluster_gives_a_local_runs_figures_even_if_a_worker_is_lost(cli, machines, monkeypatch):
    machines.add_workers(2)

    @warlab.hookimpl
    def warlab_face_down(depth):
        return depth

    for variant, options in (
        (warlab_face_down, {"games": 999, "seed": 1}),
        ("bataille+deck:ranks=3", {"all_deals": True}),
    ):
        remote = warlab.compare(variant, client=machines.client, **options)
        assert remote.to_dict() == warlab.compare(variant, **options).to_dict()

    plugin("mine.py", "face_down(game)", "return game.rng.randint(0, 3)")
    plugin("faulty.py", "after_round(game)", "assert game.rounds < 900")
    cli("compare faulty.py --seed 1 --cluster", machines.address).refused(
        "assert game.rounds", code=1
    )
    plugin("diary.py", "after_round(game)", "if game.rounds == 700: log.append(1)", "log = []")
    diary = cli("compare diary.py --games 60 --seed 3 --format json --cluster", machines.address)
    assert diary.json["variants"][0]["engine"] == "fast"
    assert "changes `log`" in diary.out
    variants = "classic mine.py mine.py:if-behind+take:if-streak=3:if-chance=30%"
    line = f"compare {variants} --games 1500 --seed 1 --format json"
    local = cli(line).json
    kill_mid_run(monkeypatch, machines.workers[0])
    assert cli(line, "--cluster", machines.address).json == local
    assert machines.workers[0].poll() is not None


@pytest.mark.slow
def test_a_lost_scheduler_gives_one_line_and_the_saved_progress(machines):
    machines.add_workers(1)
    line = f"compare classic --games 1e9 --save r.json --cluster {machines.address}"
    with subprocess.Popen([*WARLAB, *line.split()], stderr=subprocess.PIPE, text=True) as process:
        wait_for(lambda: Path("r.json").exists() and saved.load("r.json").played)
        machines.scheduler.kill()
        err = process.communicate(timeout=100)[1]
    assert process.returncode == 1
    assert "Traceback" not in err
    cause, hint = err.splitlines()[-2:]
    assert cause.startswith("Error: The connection to the Dask scheduler was lost.")
    assert "--resume r.json" in hint


@pytest.mark.slow
def test_a_worker_with_another_warlab_is_refused(cli, machines, monkeypatch):
    machines.add_workers(1)
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "VERSION", "99.0")
        ran = cli("compare classic --cluster", machines.address)
    ran.refused(f"worker has warlab {warlab.__version__}", "Install warlab 99.0", code=1)
    machines.client.run(lambda: sys.modules.update({"warlab.version": None}))
    cli("compare classic --cluster", machines.address).refused("cannot load warlab", code=1)


@pytest.mark.slow
def test_a_chunk_that_dask_gives_up_on_is_submitted_again(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    doom = str(tmp_path / "doom")
    die = f"""
        if game.rounds == 600 and os.getpid() != {os.getpid()} and os.path.exists({doom!r}):
            os.remove({doom!r})
            os._exit(1)
    """
    plugin("r.py", "after_round(game)", die, "import os")
    line = "compare r.py --games 100 --seed 1 --engine reference --format json"
    local = cli(line).json
    with contextlib.ExitStack() as stack:
        machines = Cluster(tmp_path, stack)
        machines.add_workers(2)
        Path(doom).touch()
        assert cli(line, "--cluster", machines.address).json == local
        assert not Path(doom).exists()
        Path(doom).touch()
        monkeypatch.setattr(cluster, "ATTEMPTS", 1)
        cli(line, "--cluster", machines.address).refused("Dask gave up", code=1)


@pytest.mark.slow
def test_a_cluster_with_no_workers_does_not_hang(cli, machines, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1)
    cli("compare classic --cluster", machines.address).refused("no workers", code=1)


def test_an_unreachable_scheduler_fails_clearly(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        cli("compare classic --cluster", address).refused(address, "dask scheduler")
