"""Declaring a command's option once, for the command line, Python and experiment files alike.

An option is a field of an attrs class, such as `Request`, made by `parameter` or `switch`. The
functions here take that class, the `holder`, and derive the rest: Click's flags, the keywords of a
Python function, and the flags that repeat a run. A rule's options are another thing: see
`catalogue/rule_options.py`.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import attrs

from warlab.errors import InputError
from warlab.plumbing.words import normal, shell_word

F = TypeVar("F", bound=Callable[..., Any])

WRITES_A_FILE = "names a file to write"
_EITHER_OR = ({"seconds_per_round", "seconds_per_card"}, {"all_deals", "precision"})


def parameter(
    metavar: str,
    help: str,
    default: object = None,
    read: Any = None,
    write: Callable[[Any], str] = str,
    never: str | None = None,
    **more: Any,
) -> Any:
    """Declare an option that takes a value.

    `read` checks and converts the value, and `write` turns it back into what is typed. `never`
    keeps the option out of experiment files: it completes the error "An experiment never...".
    `more` goes to Click, except that `flag` there gives the flag another name than the field's.
    """
    metadata = {"click": {"metavar": metavar, "help": help, **more}, "write": write, "never": never}
    return attrs.field(default=default, converter=read, metadata=metadata)


def switch(help: str, never: str | None = None) -> Any:
    """Declare an option that is on or off. `never` is as for `parameter`."""
    metadata = {"click": {"help": help, "is_flag": True, "default": None}, "never": never}
    return attrs.field(default=False, converter=_on_or_off, metadata=metadata)


def _on_or_off(value: object) -> bool:
    # Python would take "no" for true.
    if isinstance(value, str):
        raise InputError(f"An option that is on or off takes True or False, not {value!r}.")
    return bool(value)


def declared_by(holder: type) -> dict[str, Mapping[str, Any]]:
    """Return the class's options by name, each with its settings for Click."""
    return {field.name: field.metadata["click"] for field in attrs.fields(holder) if field.metadata}


def flag_of(field: "attrs.Attribute[Any]") -> str:
    """Return an option's flag, such as `--max-rounds`."""
    return str(field.metadata["click"].get("flag", f"--{normal(field.name)}"))


def as_flags(options: Any) -> Iterator[str]:
    """Yield the flags that would give an instance of a holder the values that it has."""
    return flags_for(type(options), attrs.asdict(options, recurse=False))


def flags_for(holder: type, values: Mapping[str, Any]) -> Iterator[str]:
    """Yield the flag to type for each value that is an option of the class, and not its default."""
    for field in attrs.fields(holder):
        value = values.get(field.name)
        if value in (None, "", (), field.default) or not field.metadata:
            continue
        if field.metadata["click"].get("is_flag"):
            yield flag_of(field)
            continue
        for each in value if field.metadata["click"].get("multiple") else [value]:
            text = field.metadata["write"](each)
            yield f"{flag_of(field)}{'=' if text.startswith('-') else ' '}{shell_word(text)}"


def overridden(defaults: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Merge options over defaults. Giving one of two exclusive options drops both defaults."""
    ruled_out = {name for pair in _EITHER_OR if any(map(given.get, pair)) for name in pair}
    return {name: value for name, value in defaults.items() if name not in ruled_out} | dict(given)


def given_to(holder: type, options: Mapping[str, Any]) -> dict[str, Any]:
    """Pick out the options that belong to this class, and are not None."""
    return {name: options[name] for name in declared_by(holder) if options.get(name) is not None}


def taking(*holders: type) -> Callable[[F], F]:
    """Make a decorator that shows these classes' options in the signature, for `**options`."""

    def declare(function: F) -> F:
        signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
        *own, _ = signature.parameters.values()
        names = [name for holder in holders for name in declared_by(holder)]
        own += [inspect.Parameter(name, keyword, default=None) for name in names]
        function.__signature__ = signature.replace(parameters=own)  # type: ignore[attr-defined]
        return function

    return declare


def each_of(value: object) -> tuple[Any, ...]:
    """Return a tuple of the values, for an option that takes either one value or several."""
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
