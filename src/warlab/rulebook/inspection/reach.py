"""Everything that a hook's code can reach, judged by an allow-list.

If that is only plain data and pure functions, and the data does not change, then a hook that
reads the same things from `game` gives the same answer.
"""

import builtins
import collections
import dataclasses
import dis
import enum
import fractions
import functools
import operator
import re
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs

from warlab.game.cards import Card

_PURE_MODULES = """
    abc bisect collections copy enum fractions functools heapq itertools math numbers operator re
    statistics string typing warlab
"""
# `type` and `id` are left out: they can tell the cards that record their reads from plain ones.
_PURE_BUILTINS = """
    abs all any ascii bin bool bytes callable chr dict divmod enumerate filter float format
    frozenset hasattr hash hex int isinstance issubclass iter len list map max min next object oct
    ord pow range repr reversed round set slice sorted str sum super tuple zip
"""
_PURE = frozenset(_PURE_MODULES.split())
_BUILTINS = frozenset(id(getattr(builtins, name)) for name in _PURE_BUILTINS.split())
_CONSTANTS = (
    *(types.NoneType, bool, int, float, complex, str, bytes, range, slice),
    *(Card, fractions.Fraction, re.Pattern, types.EllipsisType, types.NotImplementedType),
)
_BUILT_IN_ERRORS = frozenset(
    x for x in vars(builtins).values() if isinstance(x, type) and issubclass(x, BaseException)
)
CONTAINERS = (
    *(tuple, frozenset, list, set, dict, types.MappingProxyType),
    *(collections.deque, collections.Counter, collections.OrderedDict, collections.defaultdict),
)
# These run as an object is made, which a hook that has only the object does not do.
_MAKING = ("__init__", "__new__", "__attrs_post_init__", "__attrs_pre_init__", "__post_init__")
# These run as it is copied or inspected.
_COPYING = ("__getstate__", "__setstate__", "__getnewargs__", "__replace__", "__annotate_func__")
# What dataclasses, attrs and named tuples write for a class: these use only its fields.
_GENERATED = (
    *("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"),
    *("__hash__", "__repr__", "__setattr__", "__delattr__"),
)
_GENERATORS = ("attr", "collections", "dataclasses", "reprlib")
_COMPILED_METHODS = (
    types.WrapperDescriptorType,
    types.MethodDescriptorType,
    types.BuiltinMethodType,
)
_REBINDING = ("STORE_GLOBAL", "DELETE_GLOBAL", "STORE_ATTR", "DELETE_ATTR")
_VALUE_MODULES = (
    *("warlab.game.answers", "warlab.game.cards"),
    *("warlab.game.card_sets", "warlab.plumbing.durations"),
)
_MOST_OBJECTS = 100_000


class UnwatchableError(Exception):
    """Its text is the name by which the code reaches what cannot be watched."""


@attrs.frozen
class Found:
    name: str
    """How the code comes to it."""
    holder: Any
    key: str = ""
    """The attribute or global that is read, if the holder is not itself the data."""


class Reach:
    """Of some hooks together, since one may pass an object to another through the scratch."""

    def __init__(self) -> None:
        self.containers: list[Found] = []
        """Lists, dictionaries and sets."""
        self.bindings: list[Found] = []
        """Globals, closures' variables, and the attributes of modules, classes and objects."""
        self.objects: dict[int, object] = {}
        """All but numbers and text, by id."""
        self.rebinds = False
        """Whether any of the code assigns to such a thing."""
        self._names: set[str] = set()
        self._holders: list[tuple[str, Any, set[str]]] = []
        self._waiting: list[tuple[str, Any]] = []

    def include(self, hook: Callable[..., Any]) -> None:
        self._add("itself", [hook])
        while self._waiting:
            while self._waiting:
                self._visit(*self._waiting.pop())
            self._follow_names()

    def _visit(self, name: str, value: Any) -> None:
        if (type(value) in _CONSTANTS and type(value) is not Card) or id(value) in self.objects:
            return
        self.objects[id(value)] = value
        if type(value) is Card or id(value) in _BUILTINS:
            return
        if len(self.objects) > _MOST_OBJECTS:
            raise UnwatchableError(name)
        if type(value) in CONTAINERS:
            self._container(name, value)
        elif (
            isinstance(value, types.MethodType | types.BuiltinMethodType)
            and _owner(value) is not None
        ):
            self._add(name, [_owner(value), getattr(value, "__func__", None)])
        elif isinstance(value, functools.partial):
            self._add(name, [value.func, value.args, value.keywords])
        elif isinstance(value, operator.attrgetter | operator.itemgetter):
            self._getter(name, value)
        elif isinstance(value, property):
            self._add(name, [value.fget, value.fset])
        elif isinstance(value, staticmethod | classmethod):
            self._add(name, [value.__func__])
        elif isinstance(value, types.ModuleType):
            self._module(name, value)
        elif isinstance(value, type):
            self._class(name, value)
        elif isinstance(value, types.FunctionType | types.BuiltinFunctionType):
            self._function(name, value)
        else:
            self._object(name, value)

    def _add(self, name: str, values: Iterable[object]) -> None:
        self._waiting += ((name, value) for value in values)

    def _container(self, name: str, container: Any) -> None:
        if not isinstance(container, tuple | frozenset):
            self.containers.append(Found(name, container))
        self._add(name, [*contents(container), getattr(container, "default_factory", None)])

    def _getter(self, name: str, getter: Any) -> None:
        _, arguments = getter.__reduce__()
        self._add(name, arguments)
        for path in arguments if isinstance(getter, operator.attrgetter) else ():
            for word in path.split("."):
                self._name(word)

    def _module(self, name: str, module: types.ModuleType) -> None:
        if is_library(module.__name__):
            _require_pure(name, module.__name__)
        elif "__getattr__" in vars(module):
            raise UnwatchableError(name)
        else:
            self._holders.append((name, module, set()))

    def _class(self, name: str, cls: type) -> None:
        if cls in _BUILT_IN_ERRORS:
            return
        if is_library(cls.__module__):
            _require_pure(name, cls.__module__)
        elif issubclass(cls, enum.Enum):
            self._add(name, list(cls))
        else:
            self._members(name, cls, skipped=_COPYING)

    def _object(self, name: str, value: object) -> None:
        cls = type(value)
        if is_library(cls.__module__):
            # Of the libraries' own objects, only warlab's answers and type hints hold no state.
            is_answer = cls.__module__ in _VALUE_MODULES
            if not (is_answer or cls in _STATELESS or cls.__module__ == "typing"):
                raise UnwatchableError(name)
            if attrs.has(cls):
                self._add(name, attrs.astuple(value, recurse=False))  # type: ignore[arg-type]
        else:
            self._members(name, cls, skipped=_MAKING + _COPYING)
        if isinstance(value, CONTAINERS):
            self._container(name, value)
        if hasattr(value, "__dict__") and not isinstance(value, enum.Enum):
            self._container(name, vars(value))
        self._holders.append((name, value, set()))

    def _members(self, name: str, cls: type, skipped: tuple[str, ...]) -> None:
        """Special methods are called without being named. The rest wait to be."""
        for base in cls.__mro__:
            if base in (object, *_CONSTANTS, *CONTAINERS, *_BUILT_IN_ERRORS):
                continue
            if is_library(base.__module__):
                _require_pure(name, base.__module__)
                continue
            if _is_compiled(base):
                raise UnwatchableError(name)
            self._holders.append((name, base, set()))
            for key, member in vars(base).items():
                special = key.startswith("__") and isinstance(member, types.FunctionType)
                if special and key not in skipped:
                    self._add(name, _code_behind(base, key, member))

    def _function(self, name: str, function: Any) -> None:
        home = getattr(function, "__globals__", {}).get("__name__") or function.__module__ or ""
        if isinstance(function, types.BuiltinFunctionType) or is_library(home):
            _require_pure(name, home)
            # A library's decorator keeps the author's function in here.
            self._add(name, [getattr(function, "__wrapped__", None)])
            return
        self._add(name, [function.__defaults__, function.__kwdefaults__])
        self._holders.append((name, function, set()))
        code = function.__code__
        for variable, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if variable != "__class__":
                self._bind(variable, cell, "cell_contents")
        for instruction in _instructions(code):
            self._instruction(function, instruction)

    def _instruction(self, function: Any, instruction: dis.Instruction) -> None:
        operation, word = instruction.opname, instruction.argval
        self.rebinds |= operation in _REBINDING
        self.rebinds |= operation == "STORE_DEREF" and word in function.__code__.co_freevars
        if operation in ("LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME"):
            if word in function.__globals__ or not hasattr(builtins, word):
                self._bind(word, _Globals(function.__globals__), word)
            else:
                self._add(word, [getattr(builtins, word)])
        elif operation == "IMPORT_NAME":
            _require_pure(word, word)
        elif instruction.opcode in dis.hasname:
            self._name(word)
        elif instruction.opcode in dis.hasconst and isinstance(word, str) and word.isidentifier():
            # operator.attrgetter takes an attribute's name as text.
            self._names.add(word)
        elif instruction.opcode in dis.hasconst and isinstance(word, tuple | frozenset):
            self.objects[id(word)] = word

    def _name(self, word: str) -> None:
        if word.startswith("__") and word not in ("__name__", "__init__"):
            raise UnwatchableError(word)
        self._names.add(word)

    def _follow_names(self) -> None:
        for name, holder, followed in self._holders:
            for key in sorted(self._names - followed):
                followed.add(key)
                if isinstance(holder, types.ModuleType):
                    self._bind(f"{name}.{key}", holder, key)
                elif not key.startswith("__"):
                    self._bind(key, holder, key)

    def _bind(self, name: str, holder: object, key: str) -> None:
        self.bindings.append(Found(name, holder, key))
        value = bound(holder, key)
        if value is not UNBOUND and not isinstance(value, _FIELDS):
            self._add(name, [value])


class _Globals:
    """A function's globals, as attributes."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.__dict__ = namespace


UNBOUND = object()
_STATELESS = (types.SimpleNamespace, types.GenericAlias, types.UnionType, object)
_FIELDS = (types.MemberDescriptorType, type(vars(collections.namedtuple("One", "field"))["field"]))


def bound(holder: Any, key: str) -> Any:
    """What the holder itself has under a name, with none of its code being run."""
    if isinstance(holder, types.CellType):
        try:
            return holder.cell_contents
        except ValueError:
            return UNBOUND
    slot = getattr(type(holder), key, None)
    if isinstance(slot, types.MemberDescriptorType) and not isinstance(holder, type):
        try:
            return slot.__get__(holder)
        except AttributeError:
            return UNBOUND
    return getattr(holder, "__dict__", {}).get(key, UNBOUND)


def contents(container: Any) -> list[Any]:
    if isinstance(container, dict | types.MappingProxyType):
        return [*container, *container.values()]
    return [*container]


def _code_behind(cls: type, key: str, method: Any) -> list[object]:
    """The method itself or, if a library wrote it, only what it calls of the author's."""
    has_fields = {"__attrs_attrs__", "__dataclass_fields__", "_fields"} & set(vars(cls))
    home = method.__globals__.get("__name__", "").partition(".")[0]
    if not has_fields or not (method.__code__.co_filename[0] == "<" or home in _GENERATORS):
        return [method]
    if key == "__init__" and dataclasses.is_dataclass(cls):
        defaults = [
            each
            for field in dataclasses.fields(cls)
            for each in (field.default, field.default_factory)
        ]
        return [each for each in defaults if each is not dataclasses.MISSING]
    return [] if key in _GENERATED else [method]


def _owner(method: Any) -> Any:
    return None if isinstance(method.__self__, types.ModuleType) else method.__self__


def _is_compiled(cls: type) -> bool:
    """Such a class, as a NumPy array's is, can keep what it likes out of sight."""
    return any(
        cls in (getattr(member, "__objclass__", None), getattr(member, "__self__", None))
        for member in vars(cls).values()
        if isinstance(member, _COMPILED_METHODS)
    )


def is_library(module: str) -> bool:
    """Python's own, or warlab's. Any other code is read."""
    package = module.partition(".")[0]
    return package == "warlab" or (package in sys.stdlib_module_names and package != "__main__")


def _require_pure(name: str, module: str) -> None:
    if module.partition(".")[0].removeprefix("_") not in _PURE:
        raise UnwatchableError(name)


def _instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _instructions(constant)
