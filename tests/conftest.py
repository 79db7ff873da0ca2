import pytest
from hypothesis import HealthCheck, Phase, settings

from support.running import Ran
from warlab.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    # Shrinking a variant takes minutes.
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _on_the_fast_engine_whatever_is_cached(monkeypatch):
    monkeypatch.setattr("warlab.runs.workers.small_runs.MOST_ROUNDS", 0)


@pytest.fixture
def cli(capsys):
    """Run a command in this process. Its arguments are split at spaces; any others follow."""

    def run(line, *more):
        code = main([*line.split(), *map(str, more)])
        return Ran(code, *capsys.readouterr())

    return run
