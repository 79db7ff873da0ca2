"""From what the user named to variants."""

import itertools
import math
import os
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import attrs

from warlab.catalogue.building import build_rule
from warlab.catalogue.names import Catalogue, NamedVariant, is_built_in
from warlab.catalogue.plugins import File
from warlab.catalogue.rules import Origin, RuleType, RuleUse, rule_type
from warlab.catalogue.spelling import refuse_misspelling
from warlab.catalogue.sweeps import check_count, sweep, thousands_warnings
from warlab.catalogue.terms import (
    Term,
    apply_term,
    find_seat,
    is_path,
    parse_term,
    read_seat,
    split_seat,
    split_terms,
)
from warlab.catalogue.variant import Rules, Variant, for_seat, with_rules
from warlab.catalogue.yaml_file import VariantFile
from warlab.errors import InputError, listed
from warlab.limits import MAX_EXTENDS, MAX_SEATS
from warlab.plumbing.files import PathLike
from warlab.plumbing.words import normal, shell_word


@attrs.frozen
class _RuleTerm:
    rule: RuleType
    term: Term
    sweep: Mapping[str, str]

    @property
    def spec(self) -> str:
        return self.rule.term(self.term.name, self.term.values, self.term.seat)

    @property
    def name(self) -> str:
        return self.spec


_Part = Variant | _RuleTerm


class Resolver:
    """Reads variant arguments for one command."""

    def __init__(self, plugins: PathLike | Iterable[PathLike] = ()) -> None:
        self.catalogue = Catalogue(plugins)
        self._files: dict[str, list[Variant]] = {}
        self._reading: dict[str, Path] = {}
        self._used: set[Origin | None] = set()
        self._doubts: list[str] = []

    def many(self, arguments: Iterable[object], added: Iterable[object] = ()) -> list[Variant]:
        """Every variant that the arguments stand for, each under a name of its own.

        The `added` arguments go on the end of each variant, and leave its name as it is.
        """
        variants: dict[str, Variant] = {}
        arguments = list(arguments)
        for place in range(len(arguments)):
            for variant in self._read_argument(arguments, place):
                name = _free_name(variant.name, variants)
                variants[name] = attrs.evolve(variant, name=name)
            check_count(len(variants))
        ending = [part for argument in added for part in self._added_parts(argument)]
        return [self._with_ending(variant, ending) for variant in variants.values()]

    def one(self, argument: object) -> Variant:
        return _only(self._read_argument([argument], 0), argument, self._doubts)

    def refuse_misspelling(self, arguments: Sequence[object], bad: int) -> None:
        """Raise an error that has the right spelling, if an argument is `face-down 1` or such."""
        refuse_misspelling(arguments, bad, lambda text: self._expand(text, Path(), {}))

    def warnings(self) -> list[str]:
        """What the user should hear about the arguments that were read so far."""
        found = list(dict.fromkeys(self._doubts))
        for path, plugins in self.catalogue.named.items():
            if not any(plugin.origin in self._used for plugin in plugins):
                names = [self.catalogue.name_of(rule) for each in plugins for rule in each.rules]
                found.append(
                    f"No variant uses --plugin {path}. To play its rules, name them: "
                    f"{listed(names or ['none'], 'or')}."
                )
        return found

    def unused_plugins(self) -> list[str]:
        return self.warnings()

    def arguments(self, variant: Variant) -> str | None:
        """The words that give this variant to another command."""
        if variant.spec is None:
            return None
        origins = {use.type.origin for use in variant.rules}
        spec = variant.spec
        if any(self._lost_its_name(use.type) for use in variant.rules):
            spec = self.spelt_out(variant.rules)
        first_term, _ = split_seat(split_terms(spec, Path())[0])
        words = [f"./{spec}" if spec.startswith("-") else spec]
        for plugin in self.catalogue.plugins:
            origin = plugin.origin
            needed = origin in origins or (plugin.variant_dirs and origin in self._used)
            if isinstance(origin, File) and needed and origin.path != first_term:
                words += ["--plugin", origin.path]
        return " ".join(map(shell_word, words))

    def read_file(self, path: Path) -> list[Variant]:
        key = os.path.realpath(path) if "\0" not in str(path) else ""
        if key in self._reading:
            loop = " -> ".join(map(str, [*self._reading.values(), path]))
            raise InputError(f"extends goes round in a loop: {loop}. Remove one of the links.")
        if len(self._reading) > MAX_EXTENDS:
            raise InputError(f"extends goes through more than {MAX_EXTENDS} files. Use fewer.")

        def extend(spec: str, earlier: Mapping[str, Variant]) -> Rules:
            if normal(spec) in earlier:
                return earlier[normal(spec)].rules
            return _only(self._expand(spec, path.parent, earlier), spec, self._doubts).rules

        if key not in self._files:
            self._reading[key] = path
            try:
                self._files[key] = VariantFile(path, self.catalogue, extend).read()
            finally:
                del self._reading[key]
        return self._files[key]

    def files_read(self) -> list[PathLike]:
        origins = [plugin.origin for plugin in self.catalogue.plugins]
        return [*self._files, *(origin.path for origin in origins if isinstance(origin, File))]

    def spelt_out(self, rules: Rules) -> str:
        return "+".join(use.term(self.catalogue.name_of(use.type)) for use in rules) or "classic"

    def _lost_its_name(self, rule: RuleType) -> bool:
        """Whether a plugin has a built-in's bare name, perhaps only since that name was read."""
        return is_built_in(rule.origin) and self.catalogue.name_of(rule) != rule.name

    def _read_argument(self, arguments: Sequence[object], place: int) -> list[Variant]:
        try:
            return self._expand(arguments[place], Path(), {})
        except InputError:
            self.refuse_misspelling(arguments, place)
            raise

    def _expand(
        self, argument: object, folder: Path, earlier: Mapping[str, Variant]
    ) -> list[Variant]:
        choices = self._choices(argument, folder, earlier)
        check_count(math.prod(map(len, choices)))
        variants = [_join(parts) for parts in itertools.product(*choices)]
        self._used.update(use.type.origin for variant in variants for use in variant.rules)
        return variants

    def _choices(
        self, argument: object, folder: Path, earlier: Mapping[str, Variant]
    ) -> list[list[_Part]]:
        """For each term of an argument, the parts that it stands for."""
        choices = []
        for item in argument if isinstance(argument, list | tuple) else [argument]:
            if isinstance(item, str | os.PathLike):
                terms = split_terms(os.fspath(item), folder)
                choices += [self._term(term, folder, earlier) for term in terms]
            else:
                choices.append([item if isinstance(item, Variant) else _from_object(item)])
        return choices

    def _added_parts(self, argument: object) -> list[_Part]:
        choices = self._choices(argument, Path(), {})
        if (count := math.prod(map(len, choices))) > 1:
            raise InputError(
                f"--with {argument} stands for {count:,} variants, and it takes one. To compare "
                "them, join it to a variant with + instead."
            )
        return [part for [part] in choices]

    def _with_ending(self, variant: Variant, ending: Sequence[_Part]) -> Variant:
        joined = _join((variant, *ending))
        self._used.update(use.type.origin for use in joined.rules)
        return attrs.evolve(variant, rules=joined.rules, spec=joined.spec)

    def _term(self, text: str, folder: Path, earlier: Mapping[str, Variant]) -> list[_Part]:
        path, seat = split_seat(text)
        if path.lower().endswith(".py"):
            return self._whole([self._python_file(path)], Term(path, seat=seat))
        if is_path(path):
            variants = self.read_file(folder / os.path.expanduser(path))  # noqa: PTH111
            return self._whole(variants, Term(path, seat=seat))
        term = parse_term(text, earlier if normal(text) in earlier else self.catalogue)
        if normal(term.name) in earlier and not term.values:
            return self._whole([earlier[normal(term.name)]], term)
        try:
            file = next(reversed(self._reading.values()), None)
            entry = self.catalogue.find_for_file(term.name, file, also=earlier)
        except InputError as error:
            raise InputError(f"{error}{_file_hint(folder, term.name)}") from None
        if not isinstance(entry, NamedVariant):
            term = find_seat(term, entry)
            self._doubts += [*thousands_warnings(term), *_seat_warnings(term, entry)]
            return [_RuleTerm(entry, one, swept) for one, swept in sweep(term)]
        if term.values:
            raise InputError(
                f"{term.name} is a variant, and has no options. Add a rule to it instead, as in "
                f"{term.name}+face-down=1."
            )
        self._used.add(entry.origin)
        term = attrs.evolve(term, name=self.catalogue.name_of(entry))
        return self._whole(self.read_file(entry.path), term)

    def _whole(self, variants: Sequence[Variant], term: Term) -> list[_Part]:
        """The variants that a file or a name gives, for each seat that the term names."""
        parts: list[_Part] = []
        for variant, (one, swept) in itertools.product(variants, sweep(term)):
            seat = read_seat(one)
            seated = for_seat(variant, seat) if seat else variant
            spec = str(one) if len(variants) == 1 else self.spelt_out(seated.rules)
            parts.append(attrs.evolve(seated, spec=spec, sweep=swept))
        return parts

    def _python_file(self, path: str) -> Variant:
        if self._reading:
            raise InputError(
                f"a variant file never loads code. Pass --plugin {path}, and name its rule here."
            )
        rules = self.catalogue.load_file(os.path.expanduser(path)).rules  # noqa: PTH111
        if len(rules) != 1:
            names = [self.catalogue.name_of(rule) for rule in rules] or ["NAME"]
            raise InputError(
                f"{path} holds {len(rules)} rules{': ' + listed(names) if rules else ''}. "
                f"Pick one by name, as in: {names[0]} --plugin {shell_word(path)}"
            )
        [rule] = rules
        return Variant(name=rule.name, rules=(RuleUse(rule),), description=rule.summary)


def _free_name(name: str, taken: Container[str]) -> str:
    copies = (f"{name} ({copy})" for copy in itertools.count(2))
    return next(each for each in itertools.chain([name], copies) if each not in taken)


def _from_object(holder: object) -> Variant:
    if holder is None or isinstance(holder, int | float | dict):
        raise InputError(f"{holder!r} is not a variant. Options go by keyword, as in games=1000.")
    rule = rule_type(holder, None)
    build_rule(RuleUse(rule))
    values = attrs.asdict(holder, recurse=False) if attrs.has(type(holder)) else {}  # type: ignore[arg-type]
    name = rule.name + "".join(f":{normal(key)}={value}" for key, value in values.items())
    return Variant(name=name, rules=(RuleUse(rule),), description=rule.summary)


def _join(parts: tuple[_Part, ...]) -> Variant:
    if len(parts) == 1 and isinstance(parts[0], Variant):
        return parts[0]
    rules: Rules = ()
    for part in parts:
        if isinstance(part, Variant):
            rules = with_rules(rules, part.rules)
        else:
            rules = apply_term(rules, part.rule, part.term)
    specs = [part.spec for part in parts]
    return Variant(
        name="+".join(part.name for part in parts) or "classic",
        rules=rules,
        spec="+".join(map(str, specs)) if specs and all(specs) else None,
        sweep={option: value for part in parts for option, value in part.sweep.items()},
    )


def _only(variants: list[Variant], argument: object, doubts: Sequence[str]) -> Variant:
    if len(variants) > 1:
        problem = (
            f"{argument} stands for {len(variants)} variants, and one is needed here. "
            f"Pick one, such as {variants[0].spec}."
        )
        raise InputError("\n".join([problem, *doubts]))
    return variants[0]


def _seat_warnings(term: Term, rule: RuleType) -> Iterator[str]:
    if term.seat is None and term.values:
        option, text = term.values[-1]
        value, seat = split_seat(text)
        if seat in [str(number) for number in range(1, MAX_SEATS + 1)] and rule.reads(
            option, value
        ):
            meant = rule.term(term.name, (*term.values[:-1], (option, value)), seat)
            yield f"In {term}, the @{seat} is part of the text. For that seat alone, write {meant}"


def _file_hint(folder: Path, text: str) -> str:
    for suffix in ("", ".yaml", ".yml", ".py"):
        if os.path.isfile(folder / (text + suffix)):  # noqa: PTH113
            return (
                f" To use the file, write {text}{suffix}."
                if suffix
                else " A file's name must end in .yaml, .yml or .py."
            )
    return ""
