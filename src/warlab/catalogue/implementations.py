"""Finding a rule's hook functions, and refusing those that are wrongly written.

pluggy silently ignores a misspelt or unmarked hook, so these checks come before it sees any.
"""

import inspect
import types
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from warlab.errors import BadRuleError, nearest, suggest
from warlab.game.hook import Stage
from warlab.hookspecs import HOOKS

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)

CATALOGUE_HOOKS = tuple(name for name, hook in HOOKS.items() if hook.stage is Stage.CATALOGUE)

_MARK = "warlab_impl"
_UNCONDITIONAL = "warlab_unconditional"


def is_hook(candidate: object) -> bool:
    """Whether something is a function with `@hookimpl` on it."""
    return inspect.isroutine(candidate) and isinstance(getattr(candidate, _MARK, None), dict)


def marks_of(function: Function) -> Mapping[str, Any]:
    """Return the arguments of a function's `@hookimpl(...)`."""
    marks: Mapping[str, Any] = getattr(function, _MARK)
    return marks


def unconditional(function: F) -> F:
    """Mark a hook that is asked whatever its rule's conditions, since it only keeps track.

    Conditions, and later uses of the same rule, then apply to the rule's other hooks alone.
    """
    setattr(function, _UNCONDITIONAL, True)
    return function


def is_unconditional(function: Function) -> bool:
    return hasattr(function, _UNCONDITIONAL)


def find_hooks(holder: object, owner: str) -> dict[str, Function]:
    """Return the hooks of a module, class or object, refusing any misnamed or unmarked one.

    `owner` names the holder in an error.
    """
    if inspect.isroutine(holder):
        holder = types.SimpleNamespace(**{holder.__name__: holder})
    found: dict[str, Function] = {}
    for attribute in dir(holder):
        static = inspect.getattr_static(holder, attribute, None)
        if attribute.startswith("__") or not callable(getattr(static, "__func__", static)):
            continue
        member = getattr(holder, attribute)
        if isinstance(static, staticmethod | classmethod) and _MARK in vars(static):
            # @hookimpl above @staticmethod marks the wrapper, not the function.
            setattr(static.__func__, _MARK, vars(static)[_MARK])
        if is_hook(member):
            name = marks_of(member).get("specname") or attribute
            if name not in HOOKS and marks_of(member).get("optionalhook"):
                continue
            _check_marks(name, member, owner)
            if name in found:
                raise BadRuleError(f"{owner} implements {name} twice. Join the two into one.")
            found[name] = member
        elif attribute.startswith("warlab_") and inspect.isroutine(member):
            spelling = "" if attribute in HOOKS else " " + _nearest_hook(attribute)
            raise BadRuleError(
                f"{owner}: {attribute} is not marked as a hook, so it would never be asked. Put "
                f"@hookimpl on the line above it (from warlab import hookimpl).{spelling}"
            )
    return found


def _check_marks(name: str, function: Function, owner: str) -> None:
    if name not in HOOKS:
        raise BadRuleError(f"{owner}: there is no hook called {name}. {_nearest_hook(name)}")
    if marks_of(function).get("hookwrapper"):
        raise BadRuleError(
            f"{owner}: {name} uses hookwrapper, pluggy's old kind of wrapper. Use wrapper=True: "
            "`yield` then gives the answer itself, and the wrapper returns its own."
        )
    if not marks_of(function).get("wrapper"):
        return
    if HOOKS[name].stage in (Stage.CATALOGUE, Stage.AFTER):
        raise BadRuleError(f"{owner}: {name} takes no wrapper. Use a plain @hookimpl.")
    if not inspect.isgeneratorfunction(inspect.unwrap(function)):
        raise BadRuleError(
            f"{owner}: {name} is a wrapper, so it must yield once, as in `answer = yield`."
        )


def _nearest_hook(name: str) -> str:
    stems = [hook.removeprefix("warlab_") for hook in HOOKS]
    close = nearest(name.lower().removeprefix("warlab_"), stems) or nearest(name[7:], stems)
    return f"Did you mean warlab_{close[0]}?" if close else f"The hooks: {', '.join(HOOKS)}."


def named_arguments(name: str, function: Function, owner: str) -> list[inspect.Parameter]:
    """Return the parameters that take a hook's arguments. Refuse a signature that cannot work."""
    offered = HOOKS[name].arguments
    if inspect.iscoroutinefunction(function):
        raise BadRuleError(f"{owner}: {name} is async. Make it a plain function.")
    if inspect.ismethod(function):
        own = [*inspect.signature(function.__func__).parameters]
        if not own or own[0] in offered:
            fixed = ", ".join(["self", *own])
            raise BadRuleError(f"{owner}: {name} is in a class, so it needs self: ({fixed}).")
    named = []
    for parameter in inspect.signature(function).parameters.values():
        required = parameter.default is parameter.empty
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            fix = f"Name the arguments it needs, from: {', '.join(offered) or 'none'}."
            raise BadRuleError(f"{owner}: {name} takes {parameter}. {fix}")
        if parameter.name in offered:
            named.append(parameter)
        elif required or nearest(parameter.name, offered):
            choices = f"It offers: {', '.join(offered)}." if offered else "It takes none."
            fix = suggest(parameter.name, offered, choices)
            raise BadRuleError(f"{owner}: {name} has no argument called {parameter.name}. {fix}")
    return named
