"""Walking a rule's code and data, to list everything that its hooks can reach.

If a hook reaches only plain data and pure functions, and the data does not change, then the same
reads of `game` give the same answer, and that answer may be remembered. Whatever the walk does not
understand, it lists as unwatchable, so what it cannot read costs speed and not correctness.

The walk starts at the hook functions and is a plain graph search over live Python objects:

- From a function it follows the globals that its bytecode names, its closure and its defaults.
- From a container it follows the contents.
- From a module, class or instance it follows only the attributes that some code on the way names,
  and the special methods that Python calls unnamed. It does not know which object a name is used
  on, so it tries every name on every such holder, until no new name or holder turns up.

It does not enter the code of Python's own library, attrs or warlab. `allowed.py` says which of
that is pure. The fingerprint, the check for random generators and the search for sets all start
from the result.
"""

import builtins
import collections
import copy
import dataclasses
import enum
import functools
import importlib
import operator
import sys
import types
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from warlab.game.cards import Card
from warlab.rulebook.purity import allowed
from warlab.rulebook.purity.bytecode import mentions, names_in, with_nested
from warlab.rulebook.purity.lines import is_library, line_of
from warlab.rulebook.purity.locations import UNBOUND, Location, Route, bound, contents

_MOST_OBJECTS = 100_000
_CACHE = type(functools.cache(int))
# With these, a hook that has only an object can make another of its class.
_COPIERS = (copy, copy.copy, copy.deepcopy, dataclasses, dataclasses.replace, attrs, attrs.evolve)


@attrs.define(eq=False)
class Reach:
    """All the code and data that some hooks can reach."""

    containers: list[Location] = attrs.Factory(list)
    """Lists, dictionaries and sets."""
    bindings: list[Location] = attrs.Factory(list)
    """Globals, closures' variables, and the attributes of modules, classes and objects."""
    namespaces: list[Location] = attrs.Factory(list)
    """The `__dict__` of each object, in which code such as `setattr` could add any name."""
    caches: list[Location] = attrs.Factory(list)
    unwatchable: list[Location] = attrs.Factory(list)
    """What may keep state out of sight, or has effects outside the program."""
    attributes: dict[str, str] = attrs.Factory(dict)
    """Each attribute that the code names, with a line that does."""
    assigned: dict[str, str] = attrs.Factory(dict)
    """The names that the code gives a value to, each with a line that does."""
    codes: list[types.CodeType] = attrs.Factory(list)
    objects: dict[int, object] = attrs.Factory(dict)
    """All but numbers and text, by id."""

    @property
    def locations(self) -> list[Location]:
        return [*self.bindings, *self.containers, *self.namespaces]

    @property
    def prints(self) -> bool:
        return any(found.holder is print or found.holder is sys for found in self.unwatchable)

    @property
    def opaque(self) -> list[Location]:
        """The unwatchable things that could hold or change data, which is all but `print`."""
        return [found for found in self.unwatchable if found.holder is not print]


def reach_of(hooks: Sequence[Callable[..., Any]]) -> Reach:
    """Walk from some hook functions, into installed packages too if all of those can be read."""
    whole = _Walk(hooks, reads_packages=True).reach
    if not whole.opaque:
        return whole
    # Nothing can be proven now, and what other packages keep for themselves is no rule's state.
    own = _Walk(hooks, reads_packages=False).reach
    own.unwatchable = own.unwatchable or whole.unwatchable
    return own


class _Walk:
    """One search from some hooks. Its result is `reach`.

    With `reads_packages` it also enters other installed packages, and stops at the first opaque
    thing. Without, it counts those packages as opaque, and goes on to list all of the rule's data.
    """

    def __init__(self, hooks: Sequence[Callable[..., Any]], reads_packages: bool) -> None:
        self.reach, self._reads_packages = Reach(), reads_packages
        self._own_packages = {_package(getattr(hook, "__module__", "")) for hook in hooks}
        self._waiting: list[tuple[Route, Any]] = []
        self._names = self.reach.attributes
        self._holders: dict[int, tuple[Route, Any, set[str]]] = {}
        """The modules, classes and objects that were met, with the names tried on each."""
        self._library_holders: list[tuple[Route, Any]] = []
        """A library's modules, classes and functions, on which an author may have put data."""
        self._seen_on_libraries: set[tuple[int, str]] = set()
        self._classes: list[tuple[Route, type]] = []
        """The class of each object that was met, to be walked if the code can copy objects."""
        self._by_position: dict[str, str] = {}
        """The attributes that a pattern of `match` reads with no name."""
        self._makes_objects = self._matches = self._is_stuck = False
        for hook in hooks:
            self._add(Route("itself", ""), [hook])
            while self._waiting and not self._is_stuck:
                self._visit(*self._waiting.pop())
                if not self._waiting:
                    self._follow_names()

    def _add(self, route: Route, values: Iterable[object]) -> None:
        self._waiting += ((route, value) for value in values)

    def _cannot_watch(self, route: Route, value: object) -> None:
        self.reach.unwatchable.append(Location(route, value))
        self._is_stuck |= self._reads_packages and value is not print

    def _enters(self, route: Route, value: object, module: str) -> bool:
        """Whether to read this code. If not, it is noted as unwatchable unless known to be pure."""
        if not is_library(module) and (self._reads_packages or not self._is_foreign(module)):
            return True
        if not allowed.is_pure(module):
            self._cannot_watch(route, value)
        self._library_holders.append((route, value))
        return False

    def _is_foreign(self, module: str) -> bool:
        file = getattr(sys.modules.get(module), "__file__", None) or ""
        return "-packages" in file and _package(module) not in self._own_packages

    def _visit(self, route: Route, value: Any) -> None:
        objects = self.reach.objects
        if type(value) in allowed.CONSTANTS or id(value) in objects:
            return
        objects[id(value)] = value
        if type(value) is Card or id(value) in allowed.BUILTINS:
            return
        if len(objects) > _MOST_OBJECTS:
            self._cannot_watch(route, value)
            self._is_stuck = True
        elif type(value) in allowed.CONTAINERS:
            self._container(route, value)
        elif isinstance(value, types.ModuleType):
            self._module(route, value)
        elif isinstance(value, type):
            self._class(route, value)
        elif (parts := self._parts(route, value)) is not None:
            self._add(route, parts)
        elif isinstance(value, types.FunctionType | types.BuiltinFunctionType):
            self._function(route, value)
        else:
            self._object(route, value)

    def _parts(self, route: Route, value: Any) -> Sequence[object] | None:
        """Return what a method, partial, property or the like wraps, or None for anything else."""
        kind = type(value)
        if isinstance(value, types.MethodType | types.BuiltinMethodType):
            if value.__self__ is None or isinstance(value.__self__, types.ModuleType):
                return None
            return value.__self__, getattr(value, "__func__", None)
        if kind in (types.WrapperDescriptorType, types.MethodDescriptorType):
            return [value.__objclass__]
        if kind is functools.partial:
            return value.func, value.args, value.keywords
        if kind in (operator.attrgetter, operator.itemgetter):
            arguments: tuple[object, ...] = value.__reduce__()[1]
            for word in names_in(arguments) if kind is operator.attrgetter else ():
                self._name(word, route.line)
            return arguments
        if kind is property:
            return value.fget, value.fset, value.fdel
        if kind in (staticmethod, classmethod):
            self._makes_objects |= kind is classmethod
            return [value.__func__]
        if kind is _CACHE:
            self.reach.caches.append(Location(route, value))
            return [value.__wrapped__]
        return None

    def _container(self, route: Route, container: Any) -> None:
        if not isinstance(container, tuple | frozenset):
            self.reach.containers.append(Location(route, container))
        self._add(route, [*contents(container), getattr(container, "default_factory", None)])

    def _module(self, route: Route, module: types.ModuleType) -> None:
        name = module.__name__
        if self._enters(route, module, name) and "__getattr__" in vars(module):
            self._cannot_watch(route, module)
        if name == "numpy":
            # It is loaded on first use, and has the generator that a rule must not draw from.
            importlib.import_module("numpy.random")
        self._makes_objects |= module in _COPIERS
        if not is_library(name):
            self._hold(route, module)

    def _class(self, route: Route, cls: type) -> None:
        if not self._enters(route, cls, cls.__module__):
            return
        if type(cls) is not type:
            self._members(route, type(cls), is_made=False)
        is_enum = issubclass(cls, enum.Enum)
        self._add(route, list(cls) if is_enum else ())  # type: ignore[call-overload]
        self._members(route, cls, is_made=not is_enum)

    def _object(self, route: Route, value: Any) -> None:
        cls = type(value)
        if is_library(cls.__module__):
            if not allowed.is_stateless(cls):
                self._cannot_watch(route, value)
                return
            self._add(route, attrs.astuple(value, recurse=False) if attrs.has(cls) else ())
        elif not self._enters(route, value, cls.__module__):
            return
        elif isinstance(value, enum.Enum):
            self._add(route, [cls, value.value])
        else:
            self._classes.append((route, cls))
            self._members(route, cls, is_made=False, instance=value)
        if isinstance(value, allowed.CONTAINERS):
            self._container(route, value)
        if hasattr(value, "__dict__") and not isinstance(value, enum.Enum):
            self.reach.namespaces.append(Location(route, vars(value)))
            self._add(route, vars(value).values())
        self._hold(route, value)

    def _members(self, route: Route, cls: type, is_made: bool, instance: object = None) -> None:
        """Follow a class's special methods now. Other members wait until some code names them."""
        blamed = cls if instance is None else instance
        for base in cls.__mro__:
            is_plain = base in allowed.PLAIN_BASES or (base is type and is_library(cls.__module__))
            if is_plain or base.__module__ == "typing":
                continue
            if allowed.is_compiled(base):
                self._cannot_watch(route, blamed)
                continue
            if not self._enters(route, blamed, base.__module__):
                continue
            self._hold(route, base)
            self._add(route, allowed.special_methods(base, is_made))
            for word in names_in(vars(base).get("__match_args__")):
                self._by_position.setdefault(word, route.line)

    def _function(self, route: Route, function: Any) -> None:
        home = getattr(function, "__globals__", {}).get("__name__") or function.__module__ or ""
        self._makes_objects |= function in _COPIERS
        if isinstance(function, types.BuiltinFunctionType):
            if not allowed.is_pure(home):
                self._cannot_watch(route, function)
            return
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        if not self._enters(route, function, home):
            # A library's decorator keeps the author's functions, and any state, in these.
            self._add(route, [getattr(function, "__wrapped__", None)])
            if allowed.is_pure(home):
                self._add(route, [bound(cell, "cell_contents") for _, cell in cells])
            return
        start = line_of(function.__code__)
        own = Route(route.name, route.line or start)
        self._add(own, [function.__defaults__, function.__kwdefaults__])
        self._hold(own, function)
        for variable, cell in cells:
            if variable != "__class__":
                self._bind(Route(variable, start), cell, "cell_contents")
        for code in with_nested(function.__code__):
            self._code(code, function.__globals__)

    def _code(self, code: types.CodeType, namespace: dict[str, Any]) -> None:
        """Follow the globals and imports that a code object names, and note its attributes."""
        reach, found = self.reach, mentions(code)
        reach.codes.append(code)
        self._matches |= found.matches_classes
        reach.objects |= {id(c): c for c in code.co_consts if isinstance(c, tuple | frozenset)}
        for word, line in found.assigned.items():
            reach.assigned.setdefault(word, line_of(code, line))
        for word, line in found.globals.items():
            route = Route(word, line_of(code, line))
            if word in namespace or word in found.assigned or not hasattr(builtins, word):
                self._bind(route, namespace, word)
            else:
                self._add(route, [getattr(builtins, word)])
        for word, line in found.imports.items():
            self._import(Route(word, line_of(code, line)))
        for word, line in found.attributes.items():
            self._name(word, line_of(code, line))
        for word, line in found.texts.items():
            self._names.setdefault(word, line_of(code, line))

    def _import(self, route: Route) -> None:
        if not allowed.is_pure(route.name):
            self._cannot_watch(route, route.name)
        self._add(route, [sys.modules.get(route.name)])

    def _name(self, word: str, line: str) -> None:
        if word.startswith("__") and word not in allowed.SPECIAL_NAMES:
            self._cannot_watch(Route(word, line), word)
        self._names.setdefault(word, line)

    def _hold(self, route: Route, holder: object) -> None:
        """Note a module, class or object, on which `_follow_names` will try each attribute name."""
        self._holders.setdefault(id(holder), (route, holder, set()))

    def _follow_names(self) -> None:
        """Look up every attribute name met so far on every holder that it is new to."""
        if self._makes_objects:
            self._waiting, self._classes = self._classes, []
        if self._matches:
            self._names.update(self._by_position | self._names)
        for route, holder in self._library_holders:
            self._follow_data_on_library(route, holder)
        for route, holder, followed in list(self._holders.values()):
            for key in sorted(self._names.keys() - followed):
                followed.add(key)
                line = self._names[key]
                if isinstance(holder, types.ModuleType):
                    self._bind(Route(f"{route.name}.{key}", line), vars(holder), key)
                elif not key.startswith("__"):
                    self._bind(Route(key, line), holder, key)

    def _follow_data_on_library(self, route: Route, holder: Any) -> None:
        """Follow data that an author keeps on a library's object, as in `math.kept = []`."""
        is_module = isinstance(holder, types.ModuleType)
        home = holder.__name__ if is_module else getattr(holder, "__module__", None) or ""
        for key, line in self._names.items():
            if key.startswith("__") or (id(holder), key) in self._seen_on_libraries:
                continue
            value, named = bound(holder, key), Route(f"{route.name}.{key}", line)
            if key not in self.reach.assigned and not _may_be_authors_data(value):
                if isinstance(value, type | types.FunctionType | types.ModuleType):
                    self._seen_on_libraries.add((id(holder), key))
                    self._library_holders.append((named, value))
                continue
            self._seen_on_libraries.add((id(holder), key))
            if allowed.is_pure(home):
                self._bind(named, vars(holder) if is_module else holder, key)
            elif is_library(home) and not callable(value):
                # It may be the library's own, as `sys.path` is, so it must never be restored.
                self._cannot_watch(named, value)

    def _bind(self, route: Route, holder: object, key: str) -> None:
        """Record one name of a holder as a location, and follow its value."""
        self.reach.bindings.append(Location(route, holder, key))
        value = bound(holder, key)
        if value is not UNBOUND and not isinstance(value, allowed.FIELDS):
            self._add(route, [value])


def _may_be_authors_data(value: object) -> bool:
    """Whether an attribute of a library's object is mutable data, or is not from any library."""
    if isinstance(value, list | dict | set | collections.deque | bytearray | types.SimpleNamespace):
        return True
    home = getattr(value, "__module__", None) or type(value).__module__
    return isinstance(home, str) and not is_library(home)


def _package(module: str | None) -> str:
    return (module or "").partition(".")[0]
