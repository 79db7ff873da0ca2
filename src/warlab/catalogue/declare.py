"""`@rule` and `option`, with which an author declares a rule class.

They only record facts on the class. `rules.rule_type` reads them back as a plugin is loaded.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeVar, dataclass_transform, get_args, overload

import attrs

T = TypeVar("T")
TryFor = Literal["everyone", "one-seat", "both", "nobody"]
Effort = Literal["none", "some", "much"]
Repeatable = bool | Literal["with-other-options"]
FromGoal = Literal["time", "pace"]
Examples = Mapping[str, Mapping[str, object]]
"""House rules in everyday words, each with the options and conditions that play it."""

_MARK = "__warlab_rule__"


@attrs.frozen(kw_only=True)
class Declaration:
    """The arguments that a class's `@rule(...)` was given."""

    name: str | None = None
    source: str = ""
    repeatable: Repeatable = False
    topic: str = ""
    try_for: TryFor = "both"
    effort: Effort = "none"
    whole_table: bool = False
    words: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    examples: Examples = attrs.Factory(dict)


def option(
    *,
    default: Any = attrs.NOTHING,
    help: str = "",
    main: bool = False,
    setting: bool = False,
    minimum: float | None = None,
    maximum: float | None = None,
    worth_trying: Iterable[object] = (),
    from_goal: FromGoal | None = None,
    forbidden: str = "",
    labels: Mapping[str, str] | None = None,
) -> Any:
    """Declare an option of a rule class. The `main` one takes the value in `name=VALUE`.

    A `setting` says only how the rule acts, such as with how many cards, and not on which event.
    Of two uses that differ only in settings, the later is an exception to the earlier.

    `warlab find` tries the values in `worth_trying` or, with none, the default. It fills an option
    that is `from_goal` with the goal's `time`, as in 20m, or its `pace`, in seconds a round. Text
    that has any of the `forbidden` characters is no value of the option. `labels` has the words
    that the lab shows for each choice, as in {"all": "every card"}.
    """
    if from_goal not in (None, *get_args(FromGoal)):
        raise TypeError(f"from_goal is one of {get_args(FromGoal)}, not {from_goal!r}")
    if isinstance(worth_trying, str) or not isinstance(worth_trying, Iterable):
        raise TypeError(f"worth_trying takes a list of values, as in [{worth_trying!r}]")
    # A set has no order of its own, and a seed must repeat a search.
    unordered = isinstance(worth_trying, set | frozenset)
    values = tuple(sorted(worth_trying, key=str) if unordered else worth_trying)

    def in_range(_rule: object, field: "attrs.Attribute[Any]", value: object) -> None:
        for number in value if isinstance(value, tuple) else (value,):
            if not isinstance(number, int | float):
                continue
            if minimum is not None and number < minimum:
                raise ValueError(f"{field.name} must be at least {minimum:,}, not {number:,}")
            if maximum is not None and number > maximum:
                raise ValueError(f"{field.name} must be at most {maximum:,}, not {number:,}")

    metadata = {
        "help": help,
        "main": main,
        "setting": setting,
        "worth_trying": values,
        "from_goal": from_goal,
        "minimum": minimum,
        "maximum": maximum,
        "forbidden": forbidden,
        "labels": dict(labels or {}),
    }
    return attrs.field(default=default, validator=in_range, metadata=metadata)


@overload
def rule(cls: type[T], /) -> type[T]: ...
@overload
def rule(
    *,
    name: str | None = None,
    source: str = "",
    repeatable: Repeatable = False,
    topic: str = "",
    try_for: TryFor = "both",
    effort: Effort = "none",
    whole_table: bool = False,
    alternatives: Iterable[str] = (),
    words: Iterable[str] = (),
    examples: Examples | None = None,
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(option,))
def rule(
    cls: type[T] | None = None,
    /,
    *,
    name: str | None = None,
    source: str = "",
    repeatable: Repeatable = False,
    topic: str = "",
    try_for: TryFor = "both",
    effort: Effort = "none",
    whole_table: bool = False,
    alternatives: Iterable[str] = (),
    words: Iterable[str] = (),
    examples: Examples | None = None,
) -> type[T] | Callable[[type[T]], type[T]]:
    """Make a class a rule: a frozen attrs class whose fields are its options.

    `name` defaults to the class's name with hyphens, and `source` says where the rule is from.
    Naming a `repeatable` rule again adds another copy; naming any other updates its options.
    With `"with-other-options"`, a copy is added only if its options differ.
    `warlab list` shows the rules of one `topic` together. `try_for` says whom `warlab find` gives
    the rule to: `everyone` at once, `one-seat` at a time, `both` or `nobody`. `effort` is how much
    counting or remembering it asks of players, `none`, `some` or `much`, and `find` prefers less.
    A rule of the `whole_table` cannot be given to one seat, whichever hooks it answers.
    A rule that only spells out what the classic game does lists its `alternatives`, such as
    ["pickup=ORDER"]. They are offered to a user who tries to turn it off with `=no`.

    The lab's search finds a rule by its name and its docstring, and by any everyday `words`, such
    as ["handicap", "little one"]. It offers each of the `examples` ready filled in:
    {"Play with two decks": {"copies": 2}}.
    """
    if isinstance(words, str):
        raise TypeError(f"words takes a list, as in [{words!r}]")
    examples = {} if examples is None else examples
    if not isinstance(examples, Mapping) or not all(
        isinstance(each, Mapping) for each in examples.values()
    ):
        raise TypeError('examples gives options for each sentence: {"Two decks": {"copies": 2}}')
    if try_for not in get_args(TryFor):
        raise TypeError(f"try_for is one of {get_args(TryFor)}, not {try_for!r}")
    if effort not in get_args(Effort):
        raise TypeError(f"effort is one of {get_args(Effort)}, not {effort!r}")

    def declare(cls: type[T]) -> type[T]:
        if not isinstance(cls, type):
            raise TypeError('@rule goes on a class, alone or as @rule(name="...")')
        if "__attrs_attrs__" not in vars(cls):
            typed = bool(inspect.get_annotations(cls))
            try:
                cls = attrs.frozen(kw_only=True, auto_attribs=typed)(cls)
            except attrs.exceptions.UnannotatedAttributeError:
                raise TypeError(
                    "every option needs a type, as in `cards: int = option()`"
                ) from None
        declared = Declaration(
            name=name,
            source=source,
            repeatable=repeatable,
            topic=topic,
            try_for=try_for,
            effort=effort,
            whole_table=whole_table,
            words=tuple(words),
            alternatives=tuple(alternatives),
            examples=examples,
        )
        setattr(cls, _MARK, declared)
        return cls

    return declare if cls is None else declare(cls)


def declaration(cls: type) -> Declaration | None:
    """Return what `@rule` recorded on this very class, and not on a base class."""
    found: Declaration | None = vars(cls).get(_MARK)
    return found
