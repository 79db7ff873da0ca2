"""Reading from a function's bytecode which names it uses, for the walk in `reach.py`."""

import dis
import functools
import re
from collections.abc import Iterator
from types import CodeType

import attrs

_GLOBALS = ("LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME")
_ASSIGNMENTS = ("STORE_GLOBAL", "DELETE_GLOBAL", "STORE_ATTR", "DELETE_ATTR")
_CELL_ASSIGNMENTS = ("STORE_DEREF", "DELETE_DEREF")


@attrs.define
class Mentions:
    """The names in one code object, by kind. Each has the first line on which it comes."""

    globals: dict[str, int] = attrs.Factory(dict)
    imports: dict[str, int] = attrs.Factory(dict)
    attributes: dict[str, int] = attrs.Factory(dict)
    texts: dict[str, int] = attrs.Factory(dict)
    """Text that could name an attribute: for `attrgetter`, `format` or a pattern of `match`."""
    assigned: dict[str, int] = attrs.Factory(dict)
    """The globals, attributes and variables of closures that it gives a value to."""
    matches_classes: bool = False
    """Whether it has a `case Cls(x)` pattern, which reads attributes without naming them."""


@functools.lru_cache(4096)
def mentions(code: CodeType) -> Mentions:
    """Return the names that one code object uses, without those of the functions inside it."""
    found = Mentions()
    for instruction in dis.get_instructions(code):
        operation, word = instruction.opname, instruction.argval
        line = (instruction.positions and instruction.positions.lineno) or code.co_firstlineno
        if operation in _ASSIGNMENTS or (
            operation in _CELL_ASSIGNMENTS and word in code.co_freevars
        ):
            found.assigned.setdefault(word, line)
        found.matches_classes |= operation == "MATCH_CLASS"
        if operation in _GLOBALS:
            found.globals.setdefault(word, line)
        elif operation == "IMPORT_NAME":
            found.imports.setdefault(word, line)
        elif instruction.opcode in dis.hasname:
            found.attributes.setdefault(word, line)
        elif operation == "LOAD_CONST":
            for name in names_in(word):
                found.texts.setdefault(name, line)
    return found


def names_in(constant: object) -> list[str]:
    """The attributes that a constant could name, as "a.b" and "{0.b}" both name `b`."""
    if isinstance(constant, tuple):
        return [name for each in constant for name in names_in(each)]
    if not isinstance(constant, str):
        return []
    if constant.replace(".", "").isidentifier():
        return constant.split(".")
    return re.findall(r"\.(\w+)", constant) if "{" in constant else []


def with_nested(code: CodeType) -> Iterator[CodeType]:
    """Yield a code object, and those of its lambdas, comprehensions and inner functions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_nested(constant)


def may_return_value(code: CodeType) -> bool:
    """Whether a function could return or yield anything but None."""
    has_none = False
    for instruction in dis.get_instructions(code):
        operation, is_none = instruction.opname, instruction.argval is None
        if operation == "YIELD_VALUE" or (operation == "RETURN_CONST" and not is_none):
            return True
        if operation == "RETURN_VALUE" and (instruction.is_jump_target or not has_none):
            return True
        has_none = operation == "LOAD_CONST" and is_none
    return False
