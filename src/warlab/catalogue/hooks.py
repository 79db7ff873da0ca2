"""Finding a rule's hooks, checking how they are written, and ordering them through pluggy."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pluggy

from warlab import hookspecs
from warlab.errors import BadRuleError, listed, nearest, suggest

Hook = Callable[..., Any]

ARGUMENTS: Mapping[str, tuple[str, ...]] = {
    name: tuple(inspect.signature(spec).parameters)
    for name, spec in vars(hookspecs).items()
    if name.startswith("warlab_")
}
CATALOGUE_HOOKS = ("warlab_rules", "warlab_variant_dirs")

_MARK = "warlab_impl"
_ORDERING = ("tryfirst", "trylast", "wrapper", "hookwrapper")


def is_hook(candidate: object) -> bool:
    return inspect.isroutine(candidate) and isinstance(getattr(candidate, _MARK, None), dict)


def find_hooks(holder: object, owner: str) -> dict[str, Hook]:
    """The hooks of a module, class or object, refusing any that is misnamed or unmarked."""
    if inspect.isroutine(holder):
        holder = _Plugin({holder.__name__: holder})
    found: dict[str, Hook] = {}
    for attribute in dir(holder):
        static = inspect.getattr_static(holder, attribute, None)
        if attribute.startswith("__") or not callable(getattr(static, "__func__", static)):
            continue
        member = getattr(holder, attribute)
        if isinstance(static, staticmethod | classmethod) and not is_hook(member):
            # @hookimpl above @staticmethod marks the wrapper, not the function.
            vars(static.__func__).update({k: v for k, v in vars(static).items() if k == _MARK})
        if is_hook(member):
            marks = getattr(member, _MARK)
            name = marks.get("specname") or attribute
            _check_marks(name, marks, owner)
            if name in found:
                raise BadRuleError(f"{owner} implements {name} twice. Join the two into one.")
            found[name] = member
        elif attribute.startswith("warlab_") and inspect.isroutine(member):
            spelling = "" if attribute in ARGUMENTS else " " + _nearest_hook(attribute)
            raise BadRuleError(
                f"{owner}: {attribute} is not marked as a hook, so it would never be asked. Put "
                f"@hookimpl on the line above it (from warlab import hookimpl).{spelling}"
            )
    return found


def _check_marks(name: str, marks: Mapping[str, object], owner: str) -> None:
    if name not in ARGUMENTS:
        raise BadRuleError(f"{owner}: there is no hook called {name}. {_nearest_hook(name)}")
    if used := [mark for mark in _ORDERING if marks.get(mark)]:
        raise BadRuleError(
            f"{owner}: {name} uses {listed(used)}, which warlab does not support. Use a plain "
            "@hookimpl: the rule named last in a variant is asked first."
        )


def _nearest_hook(name: str) -> str:
    stems = [hook.removeprefix("warlab_") for hook in ARGUMENTS]
    close = nearest(name.lower().removeprefix("warlab_"), stems) or nearest(name[7:], stems)
    return f"Did you mean warlab_{close[0]}?" if close else f"The hooks: {', '.join(ARGUMENTS)}."


def named_arguments(name: str, function: Hook, owner: str) -> list[inspect.Parameter]:
    """The parameters through which an implementation takes the hook's arguments."""
    offered = ARGUMENTS[name]
    if inspect.iscoroutinefunction(function):
        raise BadRuleError(f"{owner}: {name} is async. Make it a plain function.")
    if inspect.ismethod(function):
        own = [*inspect.signature(function.__func__).parameters]
        if not own or own[0] in offered:
            fixed = ", ".join(["self", *own])
            raise BadRuleError(f"{owner}: {name} is in a class, so it needs self: ({fixed}).")
    named = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            fix = f"Name the arguments it needs, from: {', '.join(offered) or 'none'}."
            raise BadRuleError(f"{owner}: {name} takes {parameter}. {fix}")
        if parameter.name in offered:
            named.append(parameter)
        elif parameter.default is parameter.empty or nearest(parameter.name, offered):
            choices = f"It offers: {', '.join(offered)}." if offered else "It takes none."
            fix = suggest(parameter.name, offered, choices)
            raise BadRuleError(f"{owner}: {name} has no argument called {parameter.name}. {fix}")
    return named


class _Plugin:
    """What pluggy registers for one rule. Two equal rules must still count as two plugins."""

    def __init__(self, hooks: Mapping[str, Hook]) -> None:
        vars(self).update(hooks)


class Manager:
    """A typed wrapper around one variant's pluggy manager."""

    def __init__(self, rules: Iterable[Mapping[str, Hook]]) -> None:
        self._manager = pluggy.PluginManager("warlab")
        self._manager.add_hookspecs(hookspecs)
        for place, hooks in enumerate(rules):
            self._manager.register(_Plugin(hooks), name=str(place))

    def implementations(self, hook: str) -> list[tuple[int, Hook]]:
        """A hook's implementations in calling order, each with its rule's place in the variant."""
        found = getattr(self._manager.hook, hook).get_hookimpls()
        return [(int(impl.plugin_name), impl.function) for impl in reversed(found)]
