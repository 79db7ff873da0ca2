"""A Numba whose internals are not as expected costs speed, and never a wrong figure."""

import re
import tomllib

import numba
import pytest
from numba.core import bytecode, codegen, dispatcher

from support.running import ROOT
from warlab.engines.fast.jit.obstacles import INTERNALS, why_no_kernels

JIT = ROOT / "src/warlab/engines/fast/jit"


def test_the_installed_numba_has_all_that_is_needed():
    assert why_no_kernels() is None


@pytest.mark.parametrize(
    ("holder", "name"),
    [(bytecode.FunctionIdentity, "_unique_ids"), (codegen, "JITCodeLibrary")],
)
def test_a_renamed_internal_is_named_and_the_same_games_are_played(cli, monkeypatch, holder, name):
    line = "compare classic --games 20 --seed 1 --format json"
    [expected] = cli(f"{line} --engine reference").json["variants"]
    monkeypatch.delattr(holder, name)
    ran = cli(line)
    [variant] = ran.json["variants"]
    assert re.search(rf"Numba {numba.__version__} has no \S*{name}.*reference engine", ran.err)
    assert (variant["engine"], variant["rounds"]) == ("reference", expected["rounds"])
    cli(f"{line} --engine fast").refused(name, "Install warlab again", code=1)


def test_a_dispatcher_with_no_cache_to_replace_is_noticed(monkeypatch):
    set_up = dispatcher.Dispatcher.__init__

    def renaming(self, *arguments, **options):
        set_up(self, *arguments, **options)
        self._store = vars(self).pop("_cache")

    monkeypatch.setattr(dispatcher.Dispatcher, "__init__", renaming)
    assert "Dispatcher._cache" in why_no_kernels().failure


def test_every_private_name_in_use_is_checked():
    source = "".join(path.read_text("utf-8") for path in JIT.glob("*.py"))
    used = set(re.findall(r"(?<!self)\.(_[a-z]\w*)", source))
    assert used == {name.rpartition(".")[2] for name in INTERNALS if "._" in name} | {"_cache"}


def test_numba_has_a_cap():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert any(re.fullmatch(r"numba>=[\d.]+,<[\d.]+", need) for need in needs)
