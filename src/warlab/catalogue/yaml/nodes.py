"""Reading values from a YAML file's nodes, so that each error has its file and line."""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import attrs
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from warlab.catalogue.yaml.parsing import FileError, error_at, line_of, parse, repaired
from warlab.errors import InputError
from warlab.plumbing.words import normal

T = TypeVar("T")


@attrs.define
class YamlFile:
    path: Path

    def interpret(self, text: str, read: Callable[[list[Node]], T]) -> T:
        """Read the documents as they are. Only a file that cannot be read so is repaired."""
        try:
            return read(parse(text, self.path))
        except FileError as error:
            if error.path != self.path or repaired(text) == text:
                raise
        return read(parse(repaired(text), self.path))

    @contextlib.contextmanager
    def at(self, node: Node) -> Iterator[None]:
        """Give any error in the block this node's file and line."""
        try:
            yield
        except FileError:
            raise
        except InputError as error:
            raise error_at(self.path, node.start_mark, error) from None

    def pairs(self, node: Node, what: str) -> list[tuple[Node, Node]]:
        """A mapping's keys and values, after those that it merges in with `<<`."""
        if not isinstance(node, MappingNode):
            problem = f"{what} must be written as `key: value` lines."
            raise error_at(self.path, node.start_mark, problem)
        own: dict[str, tuple[Node, Node]] = {}
        merged: dict[str, tuple[Node, Node]] = {}
        for key, value in node.value:
            if key.tag == "tag:yaml.org,2002:merge":
                for source in items_of(value):
                    for pair in self.pairs(source, "what << merges"):
                        merged.setdefault(normal(text_of(pair[0])), pair)
                continue
            name = normal(self.string(key, "a key"))
            if name in own:
                first = line_of(own[name][0].start_mark)
                problem = f"the key {name} is a duplicate of the one on line {first}. Keep one."
                raise error_at(self.path, key.start_mark, problem)
            own[name] = key, value
        return [*(pair for name, pair in merged.items() if name not in own), *own.values()]

    def string(self, node: Node | None, what: str) -> str:
        if node is None:
            return ""
        if not isinstance(node, ScalarNode):
            problem = f"{what} must be a single value, not a list or a mapping."
            raise error_at(self.path, node.start_mark, problem)
        return text_of(node)

    def experiment(self, documents: list[Node]) -> dict[str, tuple[Node, Node]]:
        """Each key and value by its name, if the file is an experiment: a mapping with variants."""
        if len(documents) > 1 or not isinstance(documents[0], MappingNode):
            return {}
        pairs = {normal(text_of(k)): (k, v) for k, v in self.pairs(documents[0], "an experiment")}
        return pairs if "variants" in pairs else {}


def items_of(node: Node) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def text_of(node: Node) -> str:
    if node.tag.endswith(":null"):
        return ""
    # JSON escapes an emoji as two halves, which YAML leaves apart.
    text = str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = unicodedata.normalize("NFC", text).strip()
    # Word processors curl the quotes around a value, and YAML then keeps them.
    curled = re.fullmatch("[\u2018\u201c]([^\u2019\u201d]*)[\u2019\u201d]", text)
    return curled[1] if curled and not getattr(node, "style", None) else text
