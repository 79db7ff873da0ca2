"""The files that `warlab new` writes."""

import re
from pathlib import Path
from string import Template
from typing import Literal

from warlab.catalogue.names import RESERVED_NAMES, YAML_SUFFIXES
from warlab.errors import InputError
from warlab.plumbing.words import normal, shell_word


def create(typed: str, kind: Literal["rule", "yaml", "package"]) -> str:
    """Write the files, and return what to tell the user."""
    path = Path(typed)
    if path.suffix.lower() in YAML_SUFFIXES and kind == "rule":
        kind = "yaml"
    stem = path.stem if path.suffix.lower() in (".py", *YAML_SUFFIXES) else path.name
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", stem):
        raise InputError(
            f"{stem!r} cannot name a rule. Start with a letter, and join words with hyphens."
        )
    name = normal(stem)
    if kind != "yaml" and name in RESERVED_NAMES:
        raise InputError(f"{name} is the name of a built-in. Choose another, such as my-{name}.")
    if kind == "package":
        return _package(path.with_name(stem), name)
    suffix = ".py" if kind == "rule" else ".yml" if path.suffix == ".yml" else ".yaml"
    target = path.with_name(stem + suffix)
    use = shell_word(str(target))
    _write(target, "rule.py" if kind == "rule" else "variant.yaml", name=name, use=use)
    return f"Wrote {target}. Edit it, and try it with:\n  warlab compare classic {use}"


def _package(folder: Path, name: str) -> str:
    module = f"{name.replace('-', '_')}_rule"
    try:
        folder.mkdir()
        (folder / "tests").mkdir()
    except OSError as error:
        raise _refusal(folder, error) from None
    values = {"name": name, "use": name, "module": module, "distribution": f"warlab-{name}"}
    _write(folder / "pyproject.toml", "pyproject.toml", **values)
    _write(folder / f"{module}.py", "rule.py", **values)
    _write(folder / "tests" / "test_rule.py", "test.py", **values)
    place = shell_word(str(folder) if folder.is_absolute() else f"./{folder}")
    return (
        f"Wrote {folder}, with the rule in {module}.py. Install, test and try it with:\n"
        f"  pip install pytest -e {place}\n  pytest {place}\n  warlab compare classic {name}"
    )


def _write(target: Path, template: str, **values: str) -> None:
    text = (Path(__file__).parent / "templates" / f"{template}.txt").read_text("utf-8")
    try:
        with target.open("x", encoding="utf-8") as file:
            file.write(Template(text).substitute(values))
    except OSError as error:
        raise _refusal(target, error) from None


def _refusal(target: Path, error: OSError) -> InputError:
    if isinstance(error, FileExistsError):
        return InputError(f"{target} already exists, and is left as it is. Choose another name.")
    return InputError(f"Cannot write {target}: {error.strerror}. Choose another path.")
