"""The allow-lists for the walk of a rule's code: what is known to keep no hidden state.

`reach.py` counts anything that is not listed here as unwatchable.
"""

import builtins
import collections
import dataclasses
import fractions
import re
import types
from typing import Any

import attrs

from warlab.game.cards import Card

_PURE_MODULES = """
    abc attr attrs bisect collections copy dataclasses enum fractions functools heapq itertools math
    numbers operator re statistics string typing warlab
"""
# `type` and `id` are left out: they can tell the cards that record their reads from plain ones.
_PURE_BUILTINS = """
    abs all any ascii bin bool bytes callable chr dict divmod enumerate filter float format
    frozenset hasattr hash hex int isinstance issubclass iter len list map max min next object oct
    ord pow range repr reversed round set slice sorted str sum super tuple zip
"""
_PURE = frozenset(_PURE_MODULES.split())
_ERRORS = [
    x for x in vars(builtins).values() if isinstance(x, type) and issubclass(x, BaseException)
]
BUILTINS = frozenset(
    map(id, [*(getattr(builtins, name) for name in _PURE_BUILTINS.split()), *_ERRORS])
)

CONSTANTS = (
    *(types.NoneType, bool, int, float, complex, str, bytes, range, slice),
    *(fractions.Fraction, re.Pattern, types.EllipsisType, types.NotImplementedType),
)
CONTAINERS = (
    *(tuple, frozenset, list, set, dict, types.MappingProxyType),
    *(collections.deque, collections.Counter, collections.OrderedDict, collections.defaultdict),
)
PLAIN_BASES = frozenset([object, Card, *CONSTANTS, *CONTAINERS, *_ERRORS])
FIELDS = (types.MemberDescriptorType, type(vars(collections.namedtuple("One", "field"))["field"]))
SPECIAL_NAMES = ("__name__", "__init__", "__new__")
"""The special attributes that code may name. Any other, such as `__dict__`, could lead anywhere."""

_STATELESS = (types.SimpleNamespace, types.GenericAlias, types.UnionType, object)
_VALUE_MODULES = (
    *("typing", "warlab.game.answers", "warlab.game.cards"),
    *("warlab.game.card_sets", "warlab.plumbing.durations"),
)
_COMPILED_METHODS = (
    types.WrapperDescriptorType,
    types.MethodDescriptorType,
    types.BuiltinMethodType,
)

# These run as a class is made or inspected, which is over before play.
_DEFINING = ("__init_subclass__", "__class_getitem__", "__subclasshook__", "__annotate_func__")
# These run as an object is made or copied.
_MAKING = (
    *("__init__", "__new__", "__attrs_post_init__", "__attrs_pre_init__", "__post_init__"),
    *("__getstate__", "__setstate__", "__getnewargs__", "__replace__"),
)
# The modules whose code is behind a generated `__init__`, `__eq__` or `__repr__`.
_METHOD_GENERATORS = ("attr", "collections", "dataclasses", "reprlib")


def is_pure(module: str) -> bool:
    """Whether a module's functions are known to keep no state and to have no side effects."""
    return module.partition(".")[0].removeprefix("_") in _PURE


def is_stateless(cls: type) -> bool:
    """Whether the objects of a library's class are no more than the values that they hold."""
    return cls in _STATELESS or cls.__module__ in _VALUE_MODULES


def is_compiled(cls: type) -> bool:
    """Whether a class is written in C, as a NumPy array is, so that its state cannot be seen."""
    return any(
        cls in (getattr(member, "__objclass__", None), getattr(member, "__self__", None))
        for member in vars(cls).values()
        if isinstance(member, _COMPILED_METHODS)
    )


def special_methods(cls: type, is_made: bool) -> list[object]:
    """The methods of a class that Python calls unnamed, such as `__eq__`.

    Constructors count only if `is_made`, which says that hooks may make objects of the class.
    """
    found: list[object] = []
    for key, member in vars(cls).items():
        is_special = key.startswith("__") or key == "_missing_"
        if not is_special or key in _DEFINING or (key in _MAKING and not is_made):
            continue
        if _is_generated(cls, getattr(member, "__func__", member)):
            found += _behind_init(cls) if key == "__init__" else []
        elif callable(member) or isinstance(member, classmethod):
            # `__class__` and the like hold classes, which are not called.
            found += [] if isinstance(member, type) else [member]
    return found


def _is_generated(cls: type, method: object) -> bool:
    """Whether dataclasses, attrs or namedtuple wrote a method, which then uses only the fields."""
    has_fields = {"__attrs_attrs__", "__dataclass_fields__", "_fields"} & set(vars(cls))
    if not has_fields or not isinstance(method, types.FunctionType):
        return False
    home = method.__globals__.get("__name__", "").partition(".")[0]
    code = method.__code__
    # An author's code from `exec` or a prompt has such a file name too, but is in the class's body.
    is_own = code.co_qualname.endswith(f"{cls.__name__}.{code.co_name}")
    return home in _METHOD_GENERATORS or (code.co_filename.startswith("<") and not is_own)


def _behind_init(cls: type) -> list[object]:
    """The author's defaults, factories, converters and validators in a generated `__init__`."""
    parts: list[Any] = []
    if dataclasses.is_dataclass(cls):
        for field in dataclasses.fields(cls):
            given = field.default, field.default_factory
            parts += [part for part in given if part is not dataclasses.MISSING]
    elif attrs.has(cls):
        for each in attrs.fields(cls):
            parts += getattr(each.default, "factory", each.default), each.converter, each.validator
    return [
        part for part in parts if type(part).__module__.partition(".")[0] not in _METHOD_GENERATORS
    ]
