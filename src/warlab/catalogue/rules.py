"""A rule as a plugin offers it (`RuleType`), and as a variant uses it (`RuleUse`).

`take` is a rule type, and `take=2:if-card=J@1` is a use of it. A variant may have several uses of
one rule.
"""

import inspect
import re
from collections.abc import Container, Iterable, Mapping
from typing import Any, Protocol

import attrs

from warlab.catalogue.conditions import (
    BARE,
    CONDITIONS,
    Condition,
    Conditions,
    takes_conditions,
)
from warlab.catalogue.declare import Declaration, Effort, Examples, Repeatable, TryFor, declaration
from warlab.catalogue.implementations import CATALOGUE_HOOKS, find_hooks
from warlab.catalogue.rule_options import Option, options_of
from warlab.errors import InputError, listed, nearest, refusal_of, rule_failure, suggest
from warlab.hookspecs import HOOKS
from warlab.plumbing.words import NO, YES, normal

Values = tuple[tuple[str | None, str], ...]
"""Options with their text. The option of the bare value in `name=VALUE` is None."""


def spell(name: str, values: Values, seat: object, own: Container[str] = ()) -> str:
    """Write a term as it is typed. `own` has the rule's own options, which are never conditions."""
    options = "".join(_spell_value(option, text, own) for option, text in values)
    return name + options + ("" if seat is None else f"@{seat}")


def _spell_value(option: str | None, text: str, own: Container[str]) -> str:
    if option in CONDITIONS and option not in own and text == BARE:
        return f":{option}"
    return f":{option}={text}" if option else f"={text}"


def find_condition(name: str) -> Condition:
    """Return the condition of this name, or raise an error with the nearest names."""
    if normal(name) in CONDITIONS:
        return CONDITIONS[normal(name)]
    # The words after the `if` tell conditions apart better than whole names do.
    subjects = [each.subject for each in CONDITIONS.values() if not each.negated]
    prefix = "unless-" if re.match("unless|if-?not?-", normal(name)) else "if-"
    close = nearest(re.sub("^(unless|if)-?(not?-)?", "", normal(name)), subjects)
    fix = f"After if- or unless-, choose from: {', '.join(subjects)}."
    if close:
        fix = f"Did you mean {listed([prefix + subject for subject in close], 'or')}?"
    raise InputError(f"There is no condition called {name!r}. {fix}")


def why_no_conditions(hooks: Iterable[str]) -> str | None:
    """Say why a rule with these hooks takes no conditions, or return None if it does."""
    # The latest in a game, as a rule may answer an earlier hook only to check its options.
    for name in sorted(hooks, key=list(HOOKS).index, reverse=True):
        if name not in CATALOGUE_HOOKS and not takes_conditions(HOOKS[name]):
            return (
                f"takes no conditions, because it decides the {HOOKS[name].topic}. No rule of the "
                "deck, the deal, the seats or picking up pots does."
            )
    return None


class Origin(Protocol):
    """Where a rule comes from. It is plain data, from which a worker loads the rule again."""

    @property
    def package(self) -> str: ...

    def rule(self, name: str) -> "RuleType": ...


@attrs.frozen(eq=False)
class RuleType:
    """A rule in the catalogue: its name, its code, its options and what it declares."""

    name: str
    holder: Any
    """A class to instantiate, or a module, object or function that has the hooks already."""
    origin: Origin | None
    doc: str
    source: str = ""
    topic: str = ""
    repeatable: Repeatable = False
    options: Mapping[str, Option] = attrs.Factory(dict)
    try_for: TryFor = "both"
    effort: Effort = "none"
    whole_table: bool = False
    alternatives: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    examples: Examples = attrs.Factory(dict)

    @property
    def summary(self) -> str:
        """The first paragraph of its docstring."""
        return " ".join(self.doc.partition("\n\n")[0].split())

    @property
    def hook_names(self) -> list[str]:
        """The names of the hooks on its holder. An instance's `parts()` method may add more."""
        return [name for name in find_hooks(self.holder, self.name) if name not in CATALOGUE_HOOKS]

    @property
    def takes_conditions(self) -> bool:
        return why_no_conditions(self.hook_names) is None

    @property
    def takes_seat(self) -> bool:
        return not self.whole_table and all(HOOKS[name].own_seat for name in self.hook_names)

    def option(self, name: str | None) -> Option | Condition:
        """Find an option, or else a condition, by name. None names the main option."""
        if name and (key := normal(name)) not in self.options:
            is_a_slip = bool(nearest(key, self.options))
            if key in CONDITIONS or (key.startswith(("if", "unless")) and not is_a_slip):
                return find_condition(name)
            if f"if-{key}" in CONDITIONS and not is_a_slip:
                raise InputError(
                    f"{self.name} has no option called {name!r}. Did you mean if-{key}?"
                )
        if not self.options:
            fix = "Name it alone, or remove it with 'no'."
            if self.takes_conditions:
                fix += f" A condition is written as in {self.name}:if-war."
            raise InputError(f"{self.name} has no options. {fix}")
        if name is None:
            for option in self.options.values():
                if option.main:
                    return option
            pattern = "".join(f":{option}=..." for option in self.options)
            raise InputError(f"Say which option of {self.name} is meant: {self.name}{pattern}")
        if normal(name) not in self.options:
            fix = suggest(normal(name), self.options)
            raise InputError(f"{self.name} has no option called {name!r}. {fix}")
        return self.options[normal(name)]

    def reads(self, option: str | None, text: str) -> bool:
        """Whether the rule has this option, and the text is a value of it."""
        try:
            self.option(option).read(text)
        except InputError:
            return False
        return True

    def term(self, name: str, values: Values, seat: object) -> str:
        """Write a term. The seat goes last, unless it would be read as part of a value there."""
        if seat is not None and values:
            option, text = values[-1]
            if "@" in text or self.reads(option, f"{text}@{seat}"):
                return spell(f"{name}@{seat}", values, None, self.options)
        return spell(name, values, seat, self.options)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as an origin and a name, from which a worker loads the rule again."""
        if self.origin is None:
            return rule_type, (self.holder, None, self.name)
        return self.origin.rule, (self.name,)


def rule_type(holder: Any, origin: Origin | None, name: str | None = None) -> RuleType:
    """Make the catalogue's record of a class, module, object or function that has hooks."""
    plain = inspect.ismodule(holder) or inspect.isroutine(holder)
    named = holder if plain or inspect.isclass(holder) else type(holder)
    declared = (None if plain else declaration(named)) or Declaration()
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", named.__name__.rpartition(".")[2])
    if declared.name and not re.fullmatch(r"\w[\w-]*", declared.name):
        raise InputError(f"{declared.name!r} cannot name a rule. Use letters, digits and hyphens.")
    return RuleType(
        name=normal(declared.name or name or words),
        holder=holder,
        origin=origin,
        doc=inspect.cleandoc(named.__doc__ or ""),
        source=declared.source,
        topic=declared.topic,
        repeatable=declared.repeatable,
        options=options_of(holder) if inspect.isclass(holder) else {},
        try_for=declared.try_for,
        effort=declared.effort,
        whole_table=declared.whole_table,
        alternatives=declared.alternatives,
        words=declared.words,
        examples=declared.examples,
    )


@attrs.frozen
class RuleUse:
    """A rule with the options that a variant gives it, as text."""

    type: RuleType
    options: Mapping[str, str] = attrs.Factory(dict)
    """Its own options, and then its conditions."""
    seat: int | None = None
    """The one seat that it applies to, if not to all."""
    replaces: "tuple[RuleUse, ...]" = attrs.field(default=(), eq=False, repr=False)
    """Earlier uses in the same list whose options it overwrote, as in steal=J+steal=Q."""
    inherited: bool = attrs.field(default=False, eq=False, repr=False)
    """Whether it came with another variant, so that overwriting its options is no surprise."""

    def __str__(self) -> str:
        return self.term(self.type.name)

    @property
    def own_options(self) -> dict[str, str]:
        """Its options without its conditions."""
        return {name: text for name, text in self.options.items() if name in self.type.options}

    @property
    def conditions(self) -> Conditions:
        named = self.options.keys() - self.type.options.keys()
        return {name: self.options[name] for name in CONDITIONS if name in named}

    def is_about_same_event(self, other: "RuleUse") -> bool:
        """Whether the later of two uses takes over from the earlier, where both would act.

        That is so if they are of one rule, and differ only in seat, conditions and settings. So
        `take=1` and `take=2:if-war` are about the same event, but `steal=J` and `steal=Q` are not.
        """
        if self.type is not other.type or self.type.repeatable is True:
            return False
        options = [option for option in self.type.options.values() if not option.is_setting]
        return all(
            each.identity(self.options.get(each.name))
            == each.identity(other.options.get(each.name))
            for each in options
        )

    @property
    def main_value(self) -> str | None:
        """The value in `name=VALUE`, if that form can give all of its own options."""
        if len(self.own_options) != 1:
            return None
        [(option, value)] = self.own_options.items()
        # A bare yes or no would add or remove the rule itself.
        return value if self.type.options[option].main and value.lower() not in YES + NO else None

    def term(self, name: str) -> str:
        """Write this use as it is typed on the command line, with the rule under this name."""
        if self.main_value is None:
            return self.type.term(name, tuple(self.options.items()), self.seat)
        return self.type.term(name, ((None, self.main_value), *self.conditions.items()), self.seat)

    def instance(self) -> object:
        """Create the rule's object with these options, or return a holder that is no class."""
        holder = self.type.holder
        if not inspect.isclass(holder):
            return holder
        values = {}
        for name, option in self.type.options.items():
            if name in self.options:
                values[option.field.alias or name] = option.read(self.options[name])
            elif option.required:
                example = attrs.evolve(self, options={**self.options, name: name.upper()})
                raise InputError(
                    f"{self} needs its option {name}: {option.kind.expected}. Write {example}"
                )
        try:
            return holder(**values)
        except (InputError, ValueError) as error:
            reason = str(error.args[0] if error.args else error).rstrip(".")
            raise refusal_of(self, f"{reason}.") from None
        except Exception as error:
            raise rule_failure(f"The rule {self} could not be set up", error) from None


HOW_TO_WRITE_A_HOOK = (
    "A rule needs a function such as warlab_battle, with @hookimpl on the line above it. "
    "`warlab new NAME` writes one to start from."
)
