"""The catalogue: the rules and named variants that one command can use, and what each name means.

`resolve.py` looks up each term of a variant here. `PACKAGE.NAME` always finds one plugin's entry,
and `warlab.NAME` the built-in. A bare name means a plugin's entry if there is one, so that a new
built-in never changes which rule a user's command plays.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import attrs

from warlab.catalogue.conditions import CONDITIONS
from warlab.catalogue.plugins import BUILT_IN, File, Installed, Plugin, installed
from warlab.catalogue.rules import Origin, RuleType
from warlab.catalogue.spelling import by_words
from warlab.errors import InputError, WarlabError, listed, nearest
from warlab.plumbing.files import PathLike
from warlab.plumbing.words import normal

YAML_SUFFIXES = (".yaml", ".yml")


@attrs.frozen
class NamedVariant:
    """A variant file that a plugin offers under a name, such as `bataille`."""

    name: str
    origin: Origin
    path: Path


Entry = RuleType | NamedVariant


def yaml_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() in YAML_SUFFIXES)


def is_built_in(origin: Origin | None) -> bool:
    return isinstance(origin, Installed) and origin.package == BUILT_IN


class Catalogue:
    """The rules and variants, by name, of every installed plugin and each file that was named."""

    def __init__(self, plugins: PathLike | Iterable[PathLike] = ()) -> None:
        self.plugins: list[Plugin] = []
        self.problems: list[str] = []
        """A message for each installed plugin that could not be loaded."""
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
            for path in plugin_paths(plugins)
        }
        """The plugins that each `--plugin` path gave. A folder gives several."""

    def load_file(self, path: str | Path) -> Plugin:
        """Add a plugin file's rules and variants, unless that file is already loaded."""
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

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def is_built_in_file(self, path: Path) -> bool:
        folders = (f for p in self.plugins if is_built_in(p.origin) for f in p.variant_dirs)
        return any(path.is_relative_to(folder) for folder in folders)

    def name_of(self, entry: Entry) -> str:
        """The shortest name that finds an entry."""
        found = self._candidates(entry.name)
        return entry.name if found in ([entry], []) else _qualified(entry)

    def find(self, name: str, also: Iterable[str] = ()) -> Entry:
        """Look up a name as typed. `also` are further names to suggest if it is unknown."""
        found = self._candidates(normal(name))
        if len(found) > 1:
            choices = listed(map(_qualified, found), "or")
            raise InputError(f"More than one plugin offers {name}. Pick one: {choices}.")
        if not found:
            message = f"There is no rule or variant called {name!r}. {self._advice(name, also)}"
            raise InputError("\n".join([message, *self.problems]))
        return found[0]

    def _advice(self, name: str, also: Iterable[str]) -> str:
        """Suggest what an unknown name may have meant."""
        if normal(name) in CONDITIONS:
            return f"It is a condition, which goes on a rule, as in low-wins:{normal(name)}."
        if close := nearest(normal(name), [*map(self.name_of, self.entries), *also]):
            return f"Did you mean {listed(close, 'or')}?"
        fix = "Run `warlab list` to see them all. A rule from a file needs --plugin FILE."
        texts = {self.name_of(entry): _text_about(entry) for entry in self.entries}
        if related := by_words(name, texts):
            return f"Its words fit {listed(related, 'or')}. {fix}"
        return fix

    def find_for_file(self, name: str, path: Path | None, also: Iterable[str] = ()) -> Entry:
        """Look up a name from a variant file. In a built-in file, it always means the built-in."""
        ours = path is not None and self.is_built_in_file(path)
        return self.find(f"{BUILT_IN}.{name}" if ours else name, also)

    def clashes(self) -> list[str]:
        """Return a message for each name that several plugins offer, warlab's own included."""
        messages = []
        for name in dict.fromkeys(entry.name for entry in self.entries):
            if len(found := self._candidates(name)) > 1:
                choices = listed(map(self.name_of, found), "or")
                messages.append(f"More than one plugin offers {name}. Name one as {choices}.")
            else:
                messages += self.notes_on(name)
        return messages

    def notes_on(self, name: str) -> list[str]:
        """Return a note if a name means a plugin's entry in place of a built-in."""
        name = normal(name)
        found = self._candidates(name)
        if len(found) != 1 or found == self._entries[name] or found[0].origin is None:
            return []
        return [
            f"{name} means the one from the plugin {found[0].origin.package}. For the built-in "
            f"one, write {BUILT_IN}.{name}."
        ]

    def _candidates(self, name: str) -> list[Entry]:
        """Return the entries that a name may mean. For a bare name, a plugin's hide a built-in."""
        found = self._entries.get(name, [])
        built_in = [entry for entry in found if is_built_in(entry.origin)]
        others = [entry for entry in found if not is_built_in(entry.origin)]
        return (built_in or others) if name.startswith(f"{BUILT_IN}.") else (others or built_in)


def _text_about(entry: Entry) -> str:
    if isinstance(entry, RuleType):
        return entry.summary
    text = entry.path.read_text("utf-8", "replace")
    return found[1] if (found := re.search("^description:(.*)", text, re.MULTILINE)) else ""


def _qualified(entry: Entry) -> str:
    return f"{entry.origin.package}.{entry.name}" if entry.origin else entry.name


def plugin_paths(plugins: object) -> list[PathLike]:
    """Check the `plugins` argument, which is one path or several, and return it as a list."""
    paths: list[PathLike] = []
    several = (
        plugins if isinstance(plugins, Iterable) and not isinstance(plugins, str) else [plugins]
    )
    for path in several:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"plugins takes paths. Pass {path!r} itself as a variant instead.")
        paths.append(path)
    return paths


def _python_files(path: Path) -> list[Path]:
    """Return the plugin files that a path names: itself, or those in a folder."""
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
