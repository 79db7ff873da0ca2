"""A resolver for requests that are not trusted reads no file and loads no Python."""

from pathlib import Path

import pytest

from warlab.catalogue.resolve import Resolver
from warlab.errors import InputError

RULE = """
from pathlib import Path
from warlab import hookimpl
Path("loaded").touch()

@hookimpl
def warlab_face_down():
    return 1
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(RULE)
    Path("ours.yaml").write_text("rules: [jokers]")


@pytest.mark.parametrize("argument", ["mine.py", "ours.yaml", "jokers+mine.py@1", "ours.yaml@2"])
def test_a_path_is_refused(argument):
    with pytest.raises(InputError, match="goes by its name"):
        Resolver(names_only=True).one(argument)
    with pytest.raises(InputError, match="goes by its name"):
        Resolver(names_only=True).many(["classic"], [argument])
    assert not Path("loaded").exists()


def test_an_error_does_not_tell_which_files_exist():
    with pytest.raises(InputError) as refusal:
        Resolver(names_only=True).one("ours")
    assert "ours.yaml" not in str(refusal.value)


def test_a_plugin_given_at_the_start_is_offered():
    resolver = Resolver("mine.py", names_only=True)
    assert resolver.spelt_out(resolver.one("mine+jokers").rules) == "mine+jokers"


@pytest.mark.parametrize(
    "text",
    [
        "extends: ours.yaml",
        "extends: mine.py",
        "rules: [mine.py]",
        "rules: [ours.yaml]",
        "- ours.yaml",
        "{variants: [classic], with: mine.py}",
        "{variants: [mine], plugin: mine.py}",
    ],
)
def test_an_upload_can_name_no_file(text):
    with pytest.raises(InputError, match=r"^sent\.yaml, line 1: "):
        Resolver(names_only=True).read_upload("sent.yaml", text.encode())
    assert not Path("loaded").exists()


def test_an_upload_gives_variants_that_can_be_named_again():
    data = "name: Café\nrules: [jokers, face-down: 1]".encode("utf-16")
    [variant] = Resolver(names_only=True).read_upload("C:\\games\\ours.yaml", data)
    assert (variant.name, variant.spec) == ("Café", "jokers+face-down=1")
