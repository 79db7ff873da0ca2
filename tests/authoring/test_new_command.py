"""The name of the file that `warlab new` writes."""

from pathlib import Path

import pytest

from warlab import testing


@pytest.mark.parametrize("name", ["my-rule", "my_rule", "my-rule.py"])
def test_a_rule_file_can_be_imported_and_keeps_its_name(cli, name):
    assert "warlab compare classic my_rule.py" in cli(f"new {name}").out
    assert [path.name for path in Path().iterdir()] == ["my_rule.py"]
    assert testing.play("my-rule", "2", "A", plugins="my_rule.py").winner == 1


@pytest.mark.parametrize("name", ["random", "pass", "warlab"])
def test_a_name_that_python_has_is_refused(cli, name):
    cli(f"new {name}").refused(f"my-{name}")
    assert not list(Path().iterdir())
