"""From the nodes of a YAML file to variants."""

import contextlib
import itertools
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path

import attrs
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from warlab.catalogue.names import Catalogue
from warlab.catalogue.rules import RuleType
from warlab.catalogue.spelling import refuse_misspelling
from warlab.catalogue.sweeps import check_count
from warlab.catalogue.terms import apply_term, find_seat, is_path, parse_term, split_seat
from warlab.catalogue.variant import EXACT_FIGURES, FIGURES, Published, Rules, Variant
from warlab.catalogue.yaml_text import FileError, error_at, line_of, parse, read_text, repaired
from warlab.errors import InputError, suggest
from warlab.plumbing.words import normal, whole_number

FORMAT = 1
KEYS = ("name", "description", "extends", "rules", "published", "format")


@attrs.define
class VariantFile:
    path: Path
    catalogue: Catalogue
    extend: Callable[[str, Mapping[str, Variant]], Rules]
    """Resolves what `extends` names, given the file's earlier variants."""

    def read(self) -> list[Variant]:
        """Read the file as it is. Only one that cannot be read so is repaired."""
        ours = self.catalogue.is_built_in_file(self.path)
        text = self.path.read_text("utf-8") if ours else read_text(self.path)
        try:
            return self._variants(text)
        except FileError as error:
            if error.path != self.path or repaired(text) == text:
                raise
        return self._variants(repaired(text))

    def _variants(self, text: str) -> list[Variant]:
        nodes = [node for document in parse(text, self.path) for node in _items(document)]
        with self._at(nodes[-1]):
            check_count(len(nodes))
        variants: dict[str, Variant] = {}
        for number, node in enumerate(nodes, 1):
            name = self.path.stem if len(nodes) == 1 else f"{self.path.stem}-{number}"
            with self._at(node):
                variant = self._variant(node, name, variants)
                if normal(variant.name) in variants:
                    raise InputError(f"two variants are called {variant.name!r}. Rename one.")
            variants[normal(variant.name)] = variant
        return list(variants.values())

    @contextlib.contextmanager
    def _at(self, node: Node) -> Iterator[None]:
        """Give any error in the block this node's file and line."""
        try:
            yield
        except FileError:
            raise
        except InputError as error:
            raise error_at(self.path, node.start_mark, error) from None

    def _variant(self, node: Node, name: str, earlier: Mapping[str, Variant]) -> Variant:
        if isinstance(node, ScalarNode):
            return Variant(name=_text(node), rules=self.extend(_text(node), earlier))
        fields = self._fields(node, KEYS, "a variant")
        if "format" in fields and self._string(fields["format"], "format") != str(FORMAT):
            problem = f"this warlab reads variant files of format {FORMAT}. Upgrade warlab."
            raise error_at(self.path, fields["format"].start_mark, problem)
        rules: Rules = ()
        if extends := self._string(fields.get("extends"), "extends"):
            with self._at(fields["extends"]):
                rules = self.extend(extends, earlier)
        if "rules" in fields:
            rules = self._rules(rules, fields["rules"])
        return Variant(
            name=" ".join(self._string(fields.get("name"), "name").split()) or name,
            description=" ".join(self._string(fields.get("description"), "description").split()),
            rules=rules,
            published=self._published(fields["published"]) if "published" in fields else None,
        )

    def _pairs(self, node: Node, what: str) -> list[tuple[Node, Node]]:
        """A mapping's keys and values, after those that it merges in with `<<`."""
        if not isinstance(node, MappingNode):
            problem = f"{what} must be written as `key: value` lines."
            raise error_at(self.path, node.start_mark, problem)
        own: dict[str, tuple[Node, Node]] = {}
        merged: dict[str, tuple[Node, Node]] = {}
        for key, value in node.value:
            if key.tag == "tag:yaml.org,2002:merge":
                for source in _items(value):
                    for pair in self._pairs(source, "what << merges"):
                        merged.setdefault(normal(_text(pair[0])), pair)
                continue
            name = normal(self._string(key, "a key"))
            if name in own:
                first = line_of(own[name][0].start_mark)
                problem = f"the key {name} is a duplicate of the one on line {first}. Keep one."
                raise error_at(self.path, key.start_mark, problem)
            own[name] = key, value
        return [*(pair for name, pair in merged.items() if name not in own), *own.values()]

    def _fields(self, node: Node, keys: Collection[str], what: str) -> dict[str, Node]:
        fields = {}
        for key, value in self._pairs(node, what):
            name = normal(_text(key))
            if name not in keys:
                fix = suggest(name, keys)
                if keys is KEYS and name == "variants":
                    fix = "Write several variants as a list at the top of the file."
                elif keys is KEYS and any(rule.name == name for rule in self.catalogue.entries):
                    fix = "It is a rule: put it under `rules:`."
                problem = f"{what} has no key called {_text(key)!r}. {fix}"
                raise error_at(self.path, key.start_mark, problem)
            fields[name] = value
        return fields

    def _string(self, node: Node | None, what: str) -> str:
        if node is None:
            return ""
        if not isinstance(node, ScalarNode):
            problem = f"{what} must be a single value, not a list or a mapping."
            raise error_at(self.path, node.start_mark, problem)
        return _text(node)

    def _rules(self, rules: Rules, node: Node) -> Rules:
        for item in _items(node):
            if isinstance(item, ScalarNode):
                if _text(item):
                    with self._at(item):
                        rules = self._apply_term(rules, _text(item))
                continue
            pairs = self._pairs(item, "a rule")
            self._check_indentation(pairs)
            for key, value in pairs:
                # A repeatable rule has only one key, so its uses are listed under it.
                uses = _items(value)
                if not uses or not all(isinstance(use, MappingNode) for use in uses):
                    uses = [value]
                for use in uses:
                    with self._at(key if len(uses) == 1 else use):
                        rules = self._apply(rules, _text(key), self._values(use))
        return rules

    def _check_indentation(self, pairs: list[tuple[Node, Node]]) -> None:
        rules = {e.name: e for e in self.catalogue.entries if isinstance(e, RuleType)}
        for (key, value), (following, _) in itertools.pairwise(pairs):
            rule, name = rules.get(normal(split_seat(_text(key))[0])), normal(_text(following))
            if rule and not value.value and name in rule.options and name not in rules:
                problem = f"{name} is an option of {rule.name}. Indent it further than its rule."
                raise error_at(self.path, following.start_mark, problem)

    def _values(self, node: Node) -> list[tuple[Node | None, Node]]:
        if isinstance(node, MappingNode):
            return list(self._pairs(node, "a rule's options"))
        return [] if isinstance(node, ScalarNode) and not _text(node) else [(None, node)]

    def _apply_term(self, rules: Rules, text: str) -> Rules:
        try:
            return self._apply(rules, text, [])
        except InputError:
            refuse_misspelling([text], 0, lambda spelling: self._apply(rules, spelling, []))
            raise

    def _apply(self, rules: Rules, text: str, values: list[tuple[Node | None, Node]]) -> Rules:
        if is_path(split_seat(text)[0]):
            raise InputError(
                f"{text} is a file, not a rule. Load Python with --plugin and name its rule here, "
                "or name a YAML file under `extends`."
            )
        term = parse_term(text, self.catalogue)
        rule = self.catalogue.find_for_file(term.name, self.path)
        if not isinstance(rule, RuleType):
            raise InputError(f"{term.name} is a variant, not a rule. Write `extends: {term.name}`.")
        for key, node in values:
            with self._at(key or node):
                option = _text(key) if key else None
                value = "/".join(self._string(item, "an option's value") for item in _items(node))
                if isinstance(node, SequenceNode) and not rule.option(option).kind.is_list:
                    raise InputError(f"{rule.option(option).name} takes one value, not a list.")
                # Each value is tried alone first, so that an error gets that value's line.
                alone = attrs.evolve(term, values=((option, value),))
                apply_term((), rule, find_seat(alone, rule))
            term = attrs.evolve(term, values=(*term.values, (option, value)))
        rules = apply_term(rules, rule, find_seat(term, rule))
        if rules and rules[-1].type is rule:
            rules[-1].instance()
        return rules

    def _published(self, node: Node) -> Published:
        keys = ("source", "games", "figures")
        fields = self._fields(node, keys, "published")
        with self._at(node):
            if missing := [key for key in keys if key not in fields or not fields[key].value]:
                raise InputError(f"published needs {', '.join(keys)}. Add {missing[0]}.")
        with self._at(fields["games"]):
            games = _sample_size(self._string(fields["games"], "games"))
        figures = {}
        for name, value in self._fields(fields["figures"], FIGURES, "figures").items():
            figures[name] = self._string(value, name).replace(" ", "")
            unit = "%" if name == "seat-1-wins" else ""
            with self._at(value):
                if not re.fullmatch(
                    rf"(\d{{1,15}}|\d{{1,3}}(,\d{{3}})+)(\.\d+)?{unit}", figures[name]
                ):
                    raise InputError(f"{name} must be a number such as 65.5{unit}.")
                if name in EXACT_FIGURES and games != "all":
                    raise InputError(f"{name} can only be checked with `games: all`.")
        source = " ".join(self._string(fields["source"], "source").split())
        return Published(source=source, games=games, figures=figures)


def _sample_size(text: str) -> int | str:
    if normal(text) in ("all", "exact"):
        return normal(text)
    with contextlib.suppress(InputError):
        if (games := whole_number(text)) > 1:
            return games
    raise InputError(f"games must be the source's sample size, `all` or `exact`, not {text!r}.")


def _items(node: Node) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def _text(node: Node) -> str:
    if node.tag.endswith(":null"):
        return ""
    # JSON escapes an emoji as two halves, which YAML leaves apart.
    text = str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = unicodedata.normalize("NFC", text).strip()
    # Word processors curl the quotes around a value, and YAML then keeps them.
    curled = re.fullmatch("[\u2018\u201c]([^\u2019\u201d]*)[\u2019\u201d]", text)
    return curled[1] if curled and not getattr(node, "style", None) else text
