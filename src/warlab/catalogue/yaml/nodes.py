"""Reading values from a YAML file's nodes, so that each error has its file and line."""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import attrs
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from warlab.catalogue.yaml.parsing import FileError, error_at, line_of, parse
from warlab.errors import InputError
from warlab.plumbing.words import normal

T = TypeVar("T")


@attrs.define
class YamlFile:
    """The base of the readers of variant and experiment files."""

    path: Path

    def interpret(self, text: str, read: Callable[[list[Node]], T]) -> T:
        """Parse the file's text, and return what `read` makes of its documents."""
        return read(parse(text, self.path))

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
        """Return a mapping's keys and values, those merged in with `<<` first. Refuse duplicates.

        `what` names the mapping in an error.
        """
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
        """Return an experiment file's top-level keys and values by name, or {} for any other.

        An experiment file is a single mapping that has the key `variants`.
        """
        if len(documents) > 1 or not isinstance(documents[0], MappingNode):
            return {}
        pairs = {normal(text_of(k)): (k, v) for k, v in self.pairs(documents[0], "an experiment")}
        return pairs if "variants" in pairs else {}


def items_of(node: Node) -> list[Node]:
    """Return a list's items. Any other node counts as a list of one."""
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def text_of(node: Node) -> str:
    """Return a scalar as it was typed, so that `010` or `no` can be read by its option's type."""
    if node.tag.endswith(":null"):
        return ""
    # JSON escapes an emoji as two halves, which YAML leaves apart.
    text = str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = unicodedata.normalize("NFC", text).strip()
    # Word processors curl the quotes around a value, and YAML then keeps them.
    curled = re.fullmatch("[\u2018\u201c]([^\u2019\u201d]*)[\u2019\u201d]", text)
    return curled[1] if curled and not getattr(node, "style", None) else text
