"""The rules and named variants that one command can use."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import attrs

from warlab.catalogue.plugins import BUILT_IN, File, Installed, Plugin, installed
from warlab.catalogue.rules import Origin, RuleType
from warlab.errors import InputError, WarlabError, listed, suggest
from warlab.plumbing.words import normal

YAML_SUFFIXES = (".yaml", ".yml")


@attrs.frozen
class NamedVariant:
    name: str
    origin: Origin
    path: Path


Entry = RuleType | NamedVariant


def yaml_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() in YAML_SUFFIXES)


def is_built_in(origin: Origin | None) -> bool:
    return isinstance(origin, Installed) and origin.package == BUILT_IN


class Catalogue:
    """Everything installed, and the plugin files that the user named."""

    def __init__(self, plugin_paths: Iterable[str | PathLike[str]] = ()) -> None:
        self.plugins: list[Plugin] = []
        self.problems: list[str] = []
        self._entries: dict[str, list[Entry]] = {}
        for origin in installed():
            try:
                self._add(origin.load())
            except WarlabError as error:
                self.problems.append(
                    f"The installed plugin {origin.name} is broken, so its rules are missing. "
                    f"Repair it, or remove it with `pip uninstall {origin.package}`. {error}"
                )
        self.named: dict[str, list[Plugin]] = {
            str(path): [self.load_file(file) for file in _python_files(Path(path))]
            for path in plugin_paths
        }

    def load_file(self, path: str | Path) -> Plugin:
        origin = File.read(path)
        for plugin in self.plugins:
            # One file is one plugin, however its path is spelt.
            if isinstance(plugin.origin, File) and Path(plugin.origin.path).samefile(path):
                return plugin
        self._add(plugin := origin.load())
        return plugin

    def _add(self, plugin: Plugin) -> None:
        self.plugins.append(plugin)
        variants = [
            NamedVariant(normal(path.stem), plugin.origin, path)
            for folder in plugin.variant_dirs
            for path in yaml_files(folder)
        ]
        entries: list[Entry] = [*plugin.rules, *variants]
        for entry in entries:
            self._entries.setdefault(entry.name, []).append(entry)
            self._entries.setdefault(_qualified(entry), []).append(entry)

    @property
    def entries(self) -> list[Entry]:
        return [e for name, found in self._entries.items() for e in found if name == e.name]

    def name_of(self, entry: Entry) -> str:
        """The shortest name that finds an entry."""
        found = self._candidates(entry.name)
        return entry.name if found in ([entry], []) else _qualified(entry)

    def find(self, name: str, also: Iterable[str] = ()) -> Entry:
        found = self._candidates(normal(name))
        if len(found) > 1:
            choices = listed(map(_qualified, found), "or")
            raise InputError(f"More than one plugin offers {name}. Pick one: {choices}.")
        if not found:
            names = [*map(self.name_of, self.entries), *also]
            fix = suggest(normal(name), names, "Run `warlab list` to see them all.")
            if not fix.startswith("Did"):
                fix += " A rule from a file needs --plugin FILE."
            message = f"There is no rule or variant called {name!r}. {fix}"
            raise InputError("\n".join([message, *self.problems]))
        return found[0]

    def clashes(self) -> list[str]:
        return [
            f"More than one plugin offers {name}. Name one as "
            f"{listed(map(self.name_of, found), 'or')}."
            for name, found in self._entries.items()
            if len(found) > 1 and name == found[0].name
        ]

    def _candidates(self, name: str) -> list[Entry]:
        found = self._entries.get(name, [])
        return [entry for entry in found if is_built_in(entry.origin)] or found


def _qualified(entry: Entry) -> str:
    return f"{entry.origin.package}.{entry.name}" if entry.origin else entry.name


def _python_files(path: Path) -> list[Path]:
    if not path.is_dir():
        if path.suffix.lower() != ".py" and path.exists():
            raise InputError(f"A plugin is a .py file or a folder of them, and {path} is neither.")
        return [path]
    files = [
        file
        for file in sorted(path.glob("*.py"))
        if not file.name.startswith(("_", ".", "test_")) and file.name != "conftest.py"
    ]
    if not files:
        raise InputError(
            f"The folder {path} has no .py file. Name the folder that holds the rules."
        )
    return files
