"""From what the user named to variants."""

import itertools
import math
import os
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path

import attrs

from warlab.catalogue.building import build_rule
from warlab.catalogue.names import Catalogue, NamedVariant
from warlab.catalogue.plugins import File
from warlab.catalogue.rules import Origin, RuleType, RuleUse, rule_type
from warlab.catalogue.terms import (
    Term,
    apply_term,
    check_count,
    is_path,
    parse_term,
    split_terms,
    sweep,
)
from warlab.catalogue.variant import Rules, Variant, with_rules
from warlab.catalogue.yaml_file import VariantFile
from warlab.errors import InputError, listed
from warlab.limits import MAX_EXTENDS
from warlab.plumbing.words import normal, shell_word


@attrs.frozen
class _RuleTerm:
    rule: RuleType
    term: Term
    sweep: Mapping[str, str]


_Part = Variant | _RuleTerm


class Resolver:
    """Reads variant arguments for one command."""

    def __init__(self, plugins: Iterable[str | os.PathLike[str]] = ()) -> None:
        self.catalogue = Catalogue(plugins)
        self._files: dict[str, list[Variant]] = {}
        self._reading: dict[str, Path] = {}
        self._used: set[Origin | None] = set()

    def many(self, arguments: Iterable[object], added: Iterable[object] = ()) -> list[Variant]:
        """Every variant that the arguments stand for, each under a name of its own.

        The `added` arguments go on the end of each variant, and leave its name as it is.
        """
        variants: dict[str, Variant] = {}
        for argument in arguments:
            for variant in self._expand(argument, Path(), {}):
                name = _free_name(variant.name, variants)
                variants[name] = attrs.evolve(variant, name=name)
            check_count(len(variants))
        ending = [part for argument in added for part in self._added_parts(argument)]
        return [self._with_ending(variant, ending) for variant in variants.values()]

    def one(self, argument: object) -> Variant:
        return _only(self._expand(argument, Path(), {}), argument)

    def warnings(self) -> list[str]:
        """What the user should hear about the arguments that were read so far."""
        found = []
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
        terms = split_terms(variant.spec, Path())
        words = [f"./{variant.spec}" if variant.spec.startswith("-") else variant.spec]
        for plugin in self.catalogue.plugins:
            origin = plugin.origin
            needed = origin in origins or (plugin.variant_dirs and origin in self._used)
            if isinstance(origin, File) and needed and origin.path != terms[0]:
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
            return _only(self._expand(spec, path.parent, earlier), spec).rules

        if key not in self._files:
            self._reading[key] = path
            try:
                self._files[key] = VariantFile(path, self.catalogue, extend).read()
            finally:
                del self._reading[key]
        return self._files[key]

    def files_read(self) -> list[str | os.PathLike[str]]:
        origins = [plugin.origin for plugin in self.catalogue.plugins]
        return [*self._files, *(origin.path for origin in origins if isinstance(origin, File))]

    def spelt_out(self, rules: Rules) -> str:
        return "+".join(use.term(self.catalogue.name_of(use.type)) for use in rules) or "classic"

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
        if text.lower().endswith(".py"):
            return [self._python_file(text)]
        if is_path(text):
            return self._yaml_file(folder / os.path.expanduser(text), text)  # noqa: PTH111
        term = parse_term(text)
        if normal(term.name) in earlier and not term.values:
            return [earlier[normal(term.name)]]
        try:
            entry = self.catalogue.find(term.name, also=earlier)
        except InputError as error:
            raise InputError(f"{error}{_file_hint(folder, text)}") from None
        if not isinstance(entry, NamedVariant):
            return [_RuleTerm(entry, one, swept) for one, swept in sweep(term)]
        if term.values:
            raise InputError(
                f"{term.name} is a variant, and has no options. Add a rule to it instead, as in "
                f"{term.name}+face-down=1."
            )
        self._used.add(entry.origin)
        return self._yaml_file(entry.path, self.catalogue.name_of(entry))

    def _yaml_file(self, path: Path, spec: str) -> list[_Part]:
        variants = self.read_file(path)
        return [
            attrs.evolve(v, spec=spec if len(variants) == 1 else self.spelt_out(v.rules))
            for v in variants
        ]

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
        return Variant(
            name=rules[0].name, rules=(RuleUse(rules[0]),), description=rules[0].summary, spec=path
        )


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
    names, specs = [], []
    swept: dict[str, str] = {}
    for part in parts:
        if isinstance(part, Variant):
            rules = with_rules(rules, part.rules)
        else:
            rules = apply_term(rules, part.rule, part.term)
        names.append(part.name if isinstance(part, Variant) else str(part.term))
        specs.append(part.spec if isinstance(part, Variant) else str(part.term))
        swept.update(part.sweep)
    spec = None if None in specs or not specs else "+".join(map(str, specs))
    return Variant(name="+".join(names) or "classic", rules=rules, spec=spec, sweep=swept)


def _only(variants: list[Variant], argument: object) -> Variant:
    if len(variants) > 1:
        raise InputError(
            f"{argument} stands for {len(variants)} variants, and one is needed here. "
            f"Pick one, such as {variants[0].spec}."
        )
    return variants[0]


def _file_hint(folder: Path, text: str) -> str:
    for suffix in ("", ".yaml", ".yml", ".py"):
        if os.path.isfile(folder / (text + suffix)):  # noqa: PTH113
            return (
                f" To use the file, write {text}{suffix}."
                if suffix
                else " A file's name must end in .yaml, .yml or .py."
            )
    return ""
