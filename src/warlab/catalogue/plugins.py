"""Loading plugins: files that the user named, and packages that the user installed.

A plugin's *origin* (`File` or `Installed`) is plain data from which any process can load it again.
Loading runs its module once, and finds the rules and the variant folders that it offers.
"""

import functools
import hashlib
import inspect
import linecache
import sys
import threading
import types
from importlib import metadata
from pathlib import Path
from typing import Any

import attrs

from warlab.catalogue.declare import declaration
from warlab.catalogue.implementations import CATALOGUE_HOOKS, find_hooks, named_arguments
from warlab.catalogue.rules import HOW_TO_WRITE_A_HOOK, Origin, RuleType, rule_type
from warlab.errors import BadRuleError, InputError, RuleError, rule_failure
from warlab.plumbing.words import normal

BUILT_IN = "warlab"


@attrs.frozen
class Plugin:
    """What one loaded file or entry point offers."""

    origin: Origin
    rules: tuple[RuleType, ...]
    variant_dirs: tuple[Path, ...]

    def rule(self, name: str) -> RuleType:
        for rule in self.rules:
            if rule.name == name:
                return rule
        raise InputError(f"{self.origin.package} no longer offers the rule {name}.")


@attrs.frozen
class File:
    """The origin of a plugin that is a file. It has the text, so that any worker runs the same."""

    path: str
    text: bytes = attrs.field(repr=False)

    @classmethod
    def read(cls, path: str | Path) -> "File":
        try:
            return cls(str(path), Path(path).read_bytes())
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None

    @property
    def package(self) -> str:
        return normal(Path(self.path).stem)

    def load(self) -> Plugin:
        with _one_at_a_time:
            return _load_file(self)

    def rule(self, name: str) -> RuleType:
        return self.load().rule(name)


@attrs.frozen
class Installed:
    """The origin of a plugin that is installed: an entry point in the `warlab` group."""

    package: str
    name: str
    target: str

    def load(self) -> Plugin:
        return _load_installed(self)

    def rule(self, name: str) -> RuleType:
        return self.load().rule(name)


@functools.cache
def installed() -> tuple[Installed, ...]:
    """Return every installed plugin's origin in a fixed order, with the built-in ones first."""
    found = {
        Installed(normal(point.dist.name if point.dist else point.name), point.name, point.value)
        for point in metadata.entry_points(group="warlab")
    }
    return tuple(sorted(found, key=lambda point: (point.package != BUILT_IN, attrs.astuple(point))))


@functools.cache
def _load_installed(origin: Installed) -> Plugin:
    try:
        holder = metadata.EntryPoint(origin.name, origin.target, "warlab").load()
    except (Exception, SystemExit) as error:
        raise rule_failure(f"{origin.target} could not be imported", error) from None
    return _inspect(holder, origin, origin.name, origin.target)


_loading: set[File] = set()
"""The files whose code is running now, to catch one that loads itself."""
_one_at_a_time = threading.RLock()


@functools.cache
def _load_file(origin: File) -> Plugin:
    """Run a plugin file's text as a new module, once in each process."""
    digest = hashlib.sha256(repr((origin.path, origin.text)).encode()).hexdigest()[:12]
    module = types.ModuleType(f"warlab_file_{digest}")
    module.__file__ = origin.path
    if origin in _loading:
        raise InputError(
            f'{origin.path} loads itself. Put its comparison under `if __name__ == "__main__":`.'
        )
    # Dataclasses, attrs and type hints all look a class's module up here.
    sys.modules[module.__name__] = module
    lines = origin.text.decode("utf-8-sig", "replace").splitlines(keepends=True)
    linecache.cache[origin.path] = (len(origin.text), None, lines, origin.path)
    _loading.add(origin)
    try:
        exec(compile(origin.text, origin.path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        failure = rule_failure(f"{origin.path} could not be imported", error)
        raise RuleError(f"{failure}{_neighbour_hint(origin, error)}") from None
    finally:
        _loading.discard(origin)
    return _inspect(module, origin, origin.package, origin.path)


def _neighbour_hint(origin: File, error: BaseException) -> str:
    """Advice for a plugin file that tried to import a file beside it. Otherwise it is empty."""
    if not isinstance(error, ImportError):
        return ""
    beside = Path(origin.path).parent / (error.name or "").partition(".")[0]
    is_beside = error.name and (Path(f"{beside}.py").is_file() or beside.is_dir())
    if not (is_beside or "relative import" in str(error)):
        return ""
    return (
        "\nA plugin file stands alone, so that any worker can load it: it cannot import the files "
        f"beside it. Copy what it needs into {origin.path}, or make them one package "
        "(`warlab new NAME --package`) and install that."
    )


def _inspect(holder: Any, origin: Origin, name: str, owner: str) -> Plugin:
    """Find what a module or class offers. Its own hooks, if it has any, are the rule `name`."""
    if inspect.isclass(holder):
        return Plugin(origin, (rule_type(holder, origin),), ())
    hooks = find_hooks(holder, owner)
    for hook, function in hooks.items():
        named_arguments(hook, function, owner)

    def offered(hook: str) -> list[Any]:
        try:
            answer = hooks[hook]() if hook in hooks else None
            return [answer] if isinstance(answer, type | str | Path) else list(answer or ())
        except Exception as error:
            raise rule_failure(f"{owner} failed in {hook}", error) from None

    classes = offered("warlab_rules") if "warlab_rules" in hooks else _rule_classes(holder, owner)
    if not all(map(inspect.isclass, classes)):
        raise BadRuleError(f"{owner}: warlab_rules must return rule classes, not {classes!r}.")
    rules = [rule_type(cls, origin) for cls in classes]
    if set(hooks) - set(CATALOGUE_HOOKS):
        rules.append(rule_type(holder, origin, name))
    folders = offered("warlab_variant_dirs")
    for folder in folders:
        if not isinstance(folder, str | Path) or not Path(folder).is_dir():
            raise BadRuleError(f"{owner}: warlab_variant_dirs gave {folder!r}, which is no folder.")
    if not rules and not folders:
        raise BadRuleError(f"{owner} has no hook. {HOW_TO_WRITE_A_HOOK}")
    names = [rule.name for rule in rules]
    if twice := [name for name in names if names.count(name) > 1]:
        raise BadRuleError(f"{owner} has two rules called {twice[0]}. Rename one of them.")
    return Plugin(origin, tuple(rules), tuple(map(Path, folders)))


def _rule_classes(module: object, owner: str) -> list[type]:
    """The public classes with hooks that a module or its submodules define."""
    home = getattr(module, "__name__", "")
    classes = dict.fromkeys(
        member
        for name, member in getattr(module, "__dict__", {}).items()
        if inspect.isclass(member)
        and not name.startswith("_")
        and f"{member.__module__}.".startswith(f"{home}.")
    )
    return [cls for cls in classes if find_hooks(cls, owner) or declaration(cls)]
