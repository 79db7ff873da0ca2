"""Reads the variants in a YAML file, for `Resolver`, which calls this when an argument is a path.

A file holds one variant, a list of them, or an experiment: a list under `variants`, beside options
for `compare`. Those options are read by `analysis/experiment.py`.
"""

import contextlib
import re
from collections.abc import Callable, Collection, Mapping

import attrs
from yaml import Node, ScalarNode

from warlab.catalogue.conditions import CONDITIONS
from warlab.catalogue.names import Catalogue
from warlab.catalogue.sweeps import check_count
from warlab.catalogue.variant import EXACT_FIGURES, FIGURES, Published, Rules, Variant
from warlab.catalogue.yaml.nodes import YamlFile, items_of, text_of
from warlab.catalogue.yaml.parsing import error_at, read_text
from warlab.catalogue.yaml.rule_lists import RuleList
from warlab.errors import InputError, nearest, suggest
from warlab.plumbing.words import normal, whole_number

FORMAT = 1
KEYS = ("name", "description", "extends", "rules", "published", "sweep", "format")


@attrs.define
class VariantFile(YamlFile):
    """One YAML file. It calls back into the resolver for the other variants that it names."""

    catalogue: Catalogue
    extend: Callable[[str, Mapping[str, Variant]], Rules]
    """Resolves what `extends` names, given the file's earlier variants."""
    expand: Callable[[str, Mapping[str, Variant]], list[Variant]]
    """Resolves a list item that is a variant argument, which may stand for several variants."""
    is_experiment: bool = False
    """Whether the file turned out to be an experiment, once it has been read."""

    def read(self) -> list[Variant]:
        ours = self.catalogue.is_built_in_file(self.path)
        return self.variants_in(self.path.read_text("utf-8") if ours else read_text(self.path))

    def variants_in(self, text: str) -> list[Variant]:
        return self.interpret(text, self._variants)

    def _variants(self, documents: list[Node]) -> list[Variant]:
        nodes = self._listed(documents)
        with self.at(nodes[-1]):
            check_count(len(nodes))
        variants: dict[str, Variant] = {}
        for number, node in enumerate(nodes, 1):
            name = self.path.stem if len(nodes) == 1 else f"{self.path.stem}-{number}"
            with self.at(node):
                if isinstance(node, ScalarNode):
                    found = self._argument(text_of(node), variants)
                else:
                    found = [self._variant(node, name, variants)]
                for variant in found:
                    if normal(variant.name) in variants:
                        raise InputError(f"two variants are called {variant.name!r}. Rename one.")
                    variants[normal(variant.name)] = variant
                check_count(len(variants))
        return list(variants.values())

    def _listed(self, documents: list[Node]) -> list[Node]:
        """Return the nodes that each give a variant or a sweep, and note the kind of file."""
        values = {name: value for name, (_, value) in self.experiment(documents).items()}
        self.is_experiment = bool(values)
        if not values:
            return [node for document in documents for node in items_of(document)]
        self._check_format(values)
        for node in items_of(values["with"]) if "with" in values else ():
            with self.at(node):
                self.extend(self.string(node, "each item of with"), {})
        with self.at(values["variants"]):
            if not values["variants"].value:
                raise InputError(
                    "variants is empty. List some, as in `variants: [classic, peace]`."
                )
        return items_of(values["variants"])

    def _check_format(self, fields: Mapping[str, Node]) -> None:
        if "format" in fields and (text := self.string(fields["format"], "format")) != str(FORMAT):
            problem = f"this warlab reads variant files of format {FORMAT}. Upgrade warlab."
            if text.isalpha():
                problem = f"format is the file's version. Give --format {text} to the command."
            raise error_at(self.path, fields["format"].start_mark, problem)

    def _argument(self, text: str, earlier: Mapping[str, Variant]) -> list[Variant]:
        """Read a list item that is a variant argument, such as `face-down=1..3`."""
        found = self.expand(text, earlier)
        if len(found) == 1 and not self.is_experiment:
            return [Variant(name=text, rules=found[0].rules)]
        return [attrs.evolve(variant, published=None, spec=None) for variant in found]

    def _variant(self, node: Node, name: str, earlier: Mapping[str, Variant]) -> Variant:
        """Read a variant that is written as a mapping. `name` is for one that gives none."""
        fields = self._fields(node, KEYS, "a variant")
        self._check_format(fields)
        rules: Rules = ()
        if extends := self.string(fields.get("extends"), "extends"):
            with self.at(fields["extends"]):
                rules = self.extend(extends, earlier)
        if "rules" in fields:
            reader = RuleList(self.path, self.catalogue, self.extend, earlier)
            rules = reader.read(rules, fields["rules"])
        return Variant(
            name=" ".join(self.string(fields.get("name"), "name").split()) or name,
            description=" ".join(self.string(fields.get("description"), "description").split()),
            rules=rules,
            published=self._published(fields["published"]) if "published" in fields else None,
            sweep=self._sweep(fields["sweep"]) if "sweep" in fields else {},
        )

    def _sweep(self, node: Node) -> dict[str, str]:
        pairs = self.pairs(node, "sweep")
        return {text_of(key): self.string(value, "a swept value") for key, value in pairs}

    def _fields(self, node: Node, keys: Collection[str], what: str) -> dict[str, Node]:
        """Return a mapping's values by key. Refuse any other key, and say where it belongs."""
        fields = {}
        for key, value in self.pairs(node, what):
            name = normal(text_of(key))
            if name not in keys:
                fix = suggest(name, keys)
                if keys is KEYS and name == "variants":
                    fix = "An experiment is a file of its own, with `variants:` at the top."
                elif keys is KEYS and any(rule.name == name for rule in self.catalogue.entries):
                    fix = "It is a rule: put it under `rules:`."
                elif keys is KEYS and name in CONDITIONS:
                    fix = "It is a condition: put it among the options of a rule."
                elif keys is KEYS and not nearest(name, keys):
                    fix += " Options such as `games` go beside a list of `variants`."
                problem = f"{what} has no key called {text_of(key)!r}. {fix}"
                raise error_at(self.path, key.start_mark, problem)
            fields[name] = value
        return fields

    def _published(self, node: Node) -> Published:
        """Read a `published` block: the figures that `warlab reproduce` checks."""
        keys = ("source", "games", "figures")
        fields = self._fields(node, keys, "published")
        with self.at(node):
            if missing := [key for key in keys if key not in fields or not fields[key].value]:
                raise InputError(f"published needs {', '.join(keys)}. Add {missing[0]}.")
        with self.at(fields["games"]):
            games = _sample_size(self.string(fields["games"], "games"))
        figures = {}
        for name, value in self._fields(fields["figures"], FIGURES, "figures").items():
            figures[name] = self.string(value, name).replace(" ", "")
            unit = "%" if name == "seat-1-wins" else ""
            with self.at(value):
                if not re.fullmatch(
                    rf"(\d{{1,15}}|\d{{1,3}}(,\d{{3}})+)(\.\d+)?{unit}", figures[name]
                ):
                    raise InputError(f"{name} must be a number such as 65.5{unit}.")
                if name in EXACT_FIGURES and games != "all":
                    raise InputError(f"{name} can only be checked with `games: all`.")
        source = " ".join(self.string(fields["source"], "source").split())
        return Published(source=source, games=games, figures=figures)


def _sample_size(text: str) -> int | str:
    if normal(text) in ("all", "exact"):
        return normal(text)
    with contextlib.suppress(InputError):
        if (games := whole_number(text)) > 1:
            return games
    raise InputError(f"games must be the source's sample size, `all` or `exact`, not {text!r}.")
