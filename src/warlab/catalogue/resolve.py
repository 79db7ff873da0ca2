"""Turning a command's arguments into variants. This is the catalogue's entry point.

An argument is text, a path, or a rule from Python. It may stand for several variants, as a sweep or
a file of variants does. Files are read, and plugins loaded, as they are first named.
"""

import itertools
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import attrs

from warlab.catalogue.names import YAML_SUFFIXES, Catalogue, NamedVariant, is_built_in
from warlab.catalogue.parts import Part, RuleTerm, free_name, from_object, join
from warlab.catalogue.plugins import File
from warlab.catalogue.rules import Origin, RuleType, RuleUse
from warlab.catalogue.spelling import refuse_misspelling
from warlab.catalogue.sweeps import check_count, sweep, thousands_warnings
from warlab.catalogue.terms import (
    Folder,
    Term,
    find_seat,
    has_no_options,
    is_file,
    parse_term,
    path_term,
    read_conditions,
    read_seat,
    seat_warnings,
    split_terms,
)
from warlab.catalogue.variant import (
    NO_RULES,
    Rules,
    Variant,
    for_seat,
    under_conditions,
    with_rules,
)
from warlab.catalogue.yaml.parsing import decode
from warlab.catalogue.yaml.reading import VariantFile
from warlab.errors import InputError, listed
from warlab.limits import MAX_EXTENDS
from warlab.plumbing.files import PathLike
from warlab.plumbing.words import normal, shell_word


class Resolver:
    """Reads variant arguments for one command.

    With `names_only`, an argument can name what the catalogue offers, and never a file.
    """

    def __init__(
        self, plugins: Catalogue | PathLike | Iterable[PathLike] = (), *, names_only: bool = False
    ) -> None:
        self._folder: Folder = None if names_only else Path()
        self.catalogue = plugins if isinstance(plugins, Catalogue) else Catalogue(plugins)
        self._files: dict[str, list[Variant]] = {}
        self._experiments: set[Path] = set()
        self._reading: dict[str, Path] = {}
        self._used: set[Origin | None] = set()
        self._warnings: list[str] = []

    def many(self, arguments: Iterable[object], added: Iterable[object] = ()) -> list[Variant]:
        """Return every variant that the arguments stand for, each under a name of its own.

        The `added` arguments go on the end of each variant, and leave its name as it is.
        """
        variants: dict[str, Variant] = {}
        arguments = list(arguments)
        for place in range(len(arguments)):
            for variant in self._read_argument(arguments, place):
                name = free_name(variant.name, variants)
                variants[name] = attrs.evolve(variant, name=name)
            check_count(len(variants))
        ending = [part for argument in added for part in self._added_parts(argument)]
        return [self._with_ending(variant, ending) for variant in variants.values()]

    def one(self, argument: object) -> Variant:
        """Return the variant of an argument, and refuse one that stands for several."""
        return _only(self._read_argument([argument], 0), argument, self._warnings)

    def refuse_misspelling(self, arguments: Sequence[object], bad: int) -> None:
        """Raise an error with the right spelling, if argument `bad` is like `face-down 1`."""
        refuse_misspelling(arguments, bad, lambda text: self._expand(text, self._folder, {}))

    def warnings(self) -> list[str]:
        """Return what the user should hear about the arguments that were read so far."""
        found = list(dict.fromkeys(self._warnings))
        # Where only names are taken, the plugins are on offer, and not the user's own choice.
        for path, plugins in self.catalogue.named.items() if self._folder else ():
            if not any(plugin.origin in self._used for plugin in plugins):
                names = [self.catalogue.name_of(rule) for each in plugins for rule in each.rules]
                found.append(
                    f"No variant uses --plugin {path}. To play its rules, name them: "
                    f"{listed(names or ['none'], 'or')}."
                )
        return found

    def arguments(self, variant: Variant) -> str | None:
        """Return the shell words that name this variant in another command, if any can."""
        if variant.spec is None:
            return None
        origins = {use.type.origin for use in variant.rules}
        spec = variant.spec
        if any(self._lost_its_name(use.type) for use in variant.rules):
            spec = self.spelt_out(variant.rules)
        first = path_term(split_terms(spec, self._folder)[0])
        words = [f"./{spec}" if spec.startswith("-") else spec]
        for plugin in self.catalogue.plugins:
            origin = plugin.origin
            needed = origin in origins or (plugin.variant_dirs and origin in self._used)
            if isinstance(origin, File) and needed and origin.path != (first and first.name):
                words += ["--plugin", origin.path]
        return " ".join(map(shell_word, words))

    def read_file(self, path: Path) -> list[Variant]:
        """Return the variants of a YAML file, which is read only once."""
        key = os.path.realpath(path) if "\0" not in str(path) else ""
        if key in self._reading:
            loop = " -> ".join(map(str, [*self._reading.values(), path]))
            raise InputError(f"extends goes round in a loop: {loop}. Remove one of the links.")
        if len(self._reading) > MAX_EXTENDS:
            raise InputError(f"extends goes through more than {MAX_EXTENDS} files. Use fewer.")

        if key not in self._files:
            self._reading[key] = path
            file = self._variant_file(path, path.parent)
            try:
                self._files[key] = file.read()
            finally:
                del self._reading[key]
            if file.is_experiment:
                self._experiments.add(path)
        return self._files[key]

    def read_upload(self, name: str, data: bytes) -> list[Variant]:
        """Return the variants in a YAML file's bytes, which may name no other file."""
        path = Path(re.split(r"[/\\]", name)[-1] or "upload.yaml")
        file = self._variant_file(path, None)
        variants = file.variants_in(decode(data, path))
        if file.is_experiment:
            self._experiments.add(path)
        return [attrs.evolve(each, spec=self.spelt_out(each.rules)) for each in variants]

    def experiment_warnings(self) -> list[str]:
        """Say that an experiment's options are ignored, for commands other than compare."""
        paths = sorted(self._experiments)
        return [
            f"Only the variants of {path} count here. Its options are for compare."
            for path in paths
        ]

    def files_read(self) -> list[PathLike]:
        """Return every input file so far, so that no output overwrites one."""
        origins = [plugin.origin for plugin in self.catalogue.plugins]
        return [*self._files, *(origin.path for origin in origins if isinstance(origin, File))]

    def spelt_out(self, rules: Rules) -> str:
        """Write rules as one argument that names no variant and no file."""
        return "+".join(self.terms(rules)) or NO_RULES

    def terms(self, rules: Rules) -> list[str]:
        """Write each rule as a term, under the shortest name that finds it."""
        return [use.term(self.catalogue.name_of(use.type)) for use in rules]

    def _variant_file(self, path: Path, folder: Folder) -> VariantFile:
        """Make a file's reader, with callbacks that resolve names relative to `folder`."""

        def extend(spec: str, earlier: Mapping[str, Variant]) -> Rules:
            if normal(spec) in earlier:
                return with_rules((), earlier[normal(spec)].rules)
            variant = _only(self._expand(spec, folder, earlier), spec, self._warnings)
            return with_rules((), variant.rules)

        def expand(spec: str, earlier: Mapping[str, Variant]) -> list[Variant]:
            try:
                return self._expand(spec, folder, earlier)
            except InputError:
                refuse_misspelling([spec], 0, lambda text: self._expand(text, folder, earlier))
                raise

        return VariantFile(path, self.catalogue, extend, expand)

    def _lost_its_name(self, rule: RuleType) -> bool:
        """Whether a built-in rule's bare name now means a plugin's, which may have loaded since."""
        return is_built_in(rule.origin) and self.catalogue.name_of(rule) != rule.name

    def _read_argument(self, arguments: Sequence[object], place: int) -> list[Variant]:
        try:
            return self._expand(arguments[place], self._folder, {})
        except InputError:
            self.refuse_misspelling(arguments, place)
            raise

    def _expand(
        self, argument: object, folder: Folder, earlier: Mapping[str, Variant]
    ) -> list[Variant]:
        """Return the variants of one argument: one for each combination of its terms' parts."""
        choices = self._choices(argument, folder, earlier)
        check_count(math.prod(map(len, choices)))
        variants = [join(parts) for parts in itertools.product(*choices)]
        self._used.update(use.type.origin for variant in variants for use in variant.rules)
        return variants

    def _choices(
        self, argument: object, folder: Folder, earlier: Mapping[str, Variant]
    ) -> list[list[Part]]:
        """Return, for each term of an argument, the parts that it stands for."""
        choices = []
        for item in argument if isinstance(argument, list | tuple) else [argument]:
            if isinstance(item, str | os.PathLike):
                terms = split_terms(os.fspath(item), folder)
                choices += [self._term(term, folder, earlier) for term in terms]
            else:
                choices.append([item if isinstance(item, Variant) else from_object(item)])
        return choices

    def _added_parts(self, argument: object) -> list[Part]:
        """Return the parts of a `--with` argument, which may not be a sweep."""
        choices = self._choices(argument, self._folder, {})
        if (count := math.prod(map(len, choices))) > 1:
            raise InputError(
                f"--with {argument} stands for {count:,} variants, and it takes one. To compare "
                "them, join it to a variant with + instead."
            )
        return [part for [part] in choices]

    def _with_ending(self, variant: Variant, ending: Sequence[Part]) -> Variant:
        joined = join((variant, *ending))
        self._used.update(use.type.origin for use in joined.rules)
        return attrs.evolve(variant, rules=joined.rules, spec=joined.spec)

    def _term(self, text: str, folder: Folder, earlier: Mapping[str, Variant]) -> list[Part]:
        """Look up one term. `earlier` has the variants above it in the same file."""
        term = path_term(text)
        # In `log=a.yaml@1` only an option's text looks like a path.
        if term and (term.name == text or "=" not in term.name or is_file(folder, term.name)):
            return self._variant_parts(self._file_variants(term.name, folder), term)
        term = parse_term(text, earlier if normal(text) in earlier else self.catalogue)
        if normal(term.name) in earlier and has_no_options(term):
            return self._variant_parts([earlier[normal(term.name)]], find_seat(term, None))
        try:
            file = next(reversed(self._reading.values()), None)
            entry = self.catalogue.find_for_file(term.name, file, also=earlier)
        except InputError as error:
            raise InputError(f"{error}{_file_hint(folder, term.name)}") from None
        if not (file and self.catalogue.is_built_in_file(file)):
            self._warnings += self.catalogue.notes_on(term.name)
        if not isinstance(entry, NamedVariant):
            term = find_seat(term, entry)
            self._warnings += [*thousands_warnings(term), *seat_warnings(term, entry)]
            return [RuleTerm(entry, one, swept) for one, swept in sweep(term, entry.options)]
        self._used.add(entry.origin)
        term = attrs.evolve(find_seat(term, None), name=self.catalogue.name_of(entry))
        return self._variant_parts(self.read_file(entry.path), term)

    def _file_variants(self, path: str, folder: Folder) -> list[Variant]:
        if folder is None:
            raise InputError(f"{path} is a file. Here a rule or a variant goes by its name.")
        if path.lower().endswith(".py"):
            return [self._python_file(path)]
        return self.read_file(folder / os.path.expanduser(path))  # noqa: PTH111

    def _variant_parts(self, variants: Sequence[Variant], term: Term) -> list[Part]:
        """Give a term's conditions and seat to the variants that its name or file stands for."""
        parts: list[Part] = []
        self._warnings += thousands_warnings(term)
        is_whole_file = len(variants) == 1 and Path(term.name) not in self._experiments
        for variant, (one, swept) in itertools.product(variants, sweep(term)):
            seat, conditions = read_seat(one), read_conditions(one)
            seated = under_conditions(variant, conditions) if conditions else variant
            seated = for_seat(seated, seat) if seat else seated
            spec = str(one) if is_whole_file else self.spelt_out(seated.rules)
            parts.append(attrs.evolve(seated, spec=spec, sweep={**variant.sweep, **swept}))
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


def _only(variants: list[Variant], argument: object, warnings: Sequence[str]) -> Variant:
    """Return the one variant that an argument gave, or refuse the argument if it gave several."""
    if len(variants) > 1:
        problem = (
            f"{argument} stands for {len(variants)} variants, and one is needed here. "
            f"Pick one, such as {variants[0].spec}."
        )
        raise InputError("\n".join([problem, *warnings]))
    return variants[0]


def _file_hint(folder: Folder, text: str) -> str:
    """Return advice for an unknown name that looks like one of the user's files."""
    if is_file(folder, text):
        return " A file's name must end in .yaml, .yml or .py."
    for suffix in (*YAML_SUFFIXES, ".py"):
        if is_file(folder, text + suffix):
            return f" To use the file, write {text}{suffix}."
    return ""
