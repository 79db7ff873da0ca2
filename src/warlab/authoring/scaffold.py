"""The files that `warlab new` writes, from the templates beside this module.

Each `create_` function returns what to tell the user, and never overwrites a file.
"""

import keyword
import re
import sys
from pathlib import Path
from string import Template

from warlab.catalogue.terms import is_path
from warlab.errors import InputError
from warlab.plumbing.words import normal, shell_word


def create_rule(path: Path) -> str:
    """Write a rule file, with a name that a test can import: `my_rule.py` for `my-rule`."""
    module = _stem(path).replace("-", "_")
    if keyword.iskeyword(module) or module in (*sys.stdlib_module_names, "warlab"):
        raise InputError(
            f"A test could not import {module}.py, because Python already has that name. Choose "
            f"another, such as my-{module}."
        )
    return _create_file(path.with_name(f"{module}.py"), "rule.py", normal(module))


def create_variant(path: Path) -> str:
    """Write a YAML file that declares a variant."""
    suffix = ".yml" if path.suffix == ".yml" else ".yaml"
    return _create_file(path.with_name(_stem(path) + suffix), "variant.yaml", normal(_stem(path)))


def create_package(path: Path) -> str:
    """Write a folder that pip can install, with one rule and its test."""
    name, folder = normal(_stem(path)), path.with_name(_stem(path))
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


def _stem(path: Path) -> str:
    stem = path.stem if is_path(path.name) else path.name
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", stem):
        raise InputError(
            f"{stem!r} cannot name a rule. Start with a letter, and join words with hyphens."
        )
    return stem


def _create_file(target: Path, template: str, name: str) -> str:
    use = shell_word(str(target))
    _write(target, template, name=name, use=use)
    return f"Wrote {target}. Edit it, and try it with:\n  warlab compare classic {use}"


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
