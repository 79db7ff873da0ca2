"""Options that are declared once, as the fields of a class, for the command line and Python."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import attrs

F = TypeVar("F", bound=Callable[..., Any])


def option(metavar: str, help: str, default: object = None, read: Any = None, **more: Any) -> Any:
    """`read` checks and converts the value. `more` goes to Click, and `flag` renames it there."""
    metadata = {"metavar": metavar, "help": help, **more}
    return attrs.field(default=default, converter=read, metadata=metadata)


def switch(help: str) -> Any:
    return attrs.field(default=False, metadata={"help": help, "is_flag": True})


def options_of(holder: type) -> dict[str, Mapping[str, Any]]:
    return {field.name: field.metadata for field in attrs.fields(holder) if field.metadata}


def given_to(holder: type, options: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are this class's, and are set."""
    return {name: options[name] for name in options_of(holder) if options.get(name) is not None}


def taking(*holders: type) -> Callable[[F], F]:
    """Make these classes' options the keywords of a function that takes `**options`."""

    def declare(function: F) -> F:
        signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
        *own, _ = signature.parameters.values()
        names = [name for holder in holders for name in options_of(holder)]
        own += [inspect.Parameter(name, keyword, default=None) for name in names]
        function.__signature__ = signature.replace(parameters=own)  # type: ignore[attr-defined]
        return function

    return declare


def each_of(value: object) -> tuple[Any, ...]:
    """One value or several."""
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
