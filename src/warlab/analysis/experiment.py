"""Reading the options of an experiment file, a YAML file that holds a whole comparison.

`comparison.make_request` calls this before play. The file's keys are the options that `Request` and
`View` declare. `catalogue/yaml` reads its variants.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs
from yaml import Node, SequenceNode

from warlab.analysis.view_options import View
from warlab.catalogue.terms import is_path, split_seat, split_terms, yaml_paths
from warlab.catalogue.yaml.nodes import YamlFile, items_of
from warlab.catalogue.yaml.parsing import read_text
from warlab.errors import InputError, suggest
from warlab.plumbing.options import WRITES_A_FILE, declared_by, flag_of, given_to, overridden
from warlab.plumbing.words import NO, YES, normal
from warlab.runs.planning.request import Request

_DECLARED = {field.name: field for each in (Request, View) for field in attrs.fields(each)}
_OPTIONS = declared_by(Request) | declared_by(View)
_SPELLINGS = {
    spelling: name
    for name in _OPTIONS
    for spelling in (flag_of(_DECLARED[name]).lstrip("-"), normal(name.rstrip("_")))
}
_REFUSED = {"output": WRITES_A_FILE, "plot": WRITES_A_FILE} | {
    key: reason for key, name in _SPELLINGS.items() if (reason := _DECLARED[name].metadata["never"])
}
KEYS = tuple(normal(name.rstrip("_")) for name in _OPTIONS if not _DECLARED[name].metadata["never"])
"""The options that an experiment file may set, as they are spelt there."""


@attrs.frozen
class ExperimentOption:
    """One option's value, and where the file gives it."""

    value: Any
    file: YamlFile
    node: Node


def experiment_options(
    arguments: Sequence[object], given: Mapping[str, Any]
) -> dict[str, ExperimentOption]:
    """Read the options of any experiment files among the variants, except those already `given`."""
    options: dict[str, ExperimentOption] = {}
    for path in (path for argument in arguments for path in yaml_paths(argument)):
        file = ExperimentFile(path)
        own = file.interpret(read_text(path), file.options)
        for name in overridden(own, given).keys() - given.keys():
            other = options.setdefault(name, own[name])
            if other.value != own[name].value:
                with file.at(own[name].node):
                    flag = flag_of(_DECLARED[name])
                    raise InputError(f"{other.file.path} sets this too. Choose with {flag}.")
    return options


def options_in(text: str, path: Path) -> dict[str, Any]:
    """The options that a file's text sets, as keywords of `warlab.compare` with values as typed.

    A plain variant file sets none. `path` names the file in error messages, and is not read.
    """
    file = ExperimentFile(path)
    return {name: each.value for name, each in file.interpret(text, file.options).items()}


class ExperimentFile(YamlFile):
    """Reads and checks the options in one YAML file, and gives the line of any mistake."""

    def options(self, documents: list[Node]) -> dict[str, ExperimentOption]:
        """Read every option in the file, by its Python name."""
        options: dict[str, ExperimentOption] = {}
        for word, (key, node) in self.experiment(documents).items():
            if word in ("variants", "format"):
                continue
            with self.at(key):
                name = _option_called(word)
                if name in options:
                    raise InputError(f"{word} is given twice, under two spellings. Keep one.")
                options[name] = ExperimentOption(self._value(name, node), self, key)
                _check({name: option.value for name, option in options.items()})
        return options

    def _value(self, name: str, node: Node) -> object:
        """An option's value as a flag would give it: text, a list of text, or a switch."""
        word, declared = normal(name.rstrip("_")), _OPTIONS[name]
        if name == "hands":
            return [self._hand(item) for item in items_of(node)]
        if isinstance(node, SequenceNode) and (declared.get("multiple") or name == "columns"):
            texts = [self.string(item, f"each item of {word}") for item in items_of(node)]
        else:
            texts = [self.string(node, word)]
        if not texts or not all(texts):
            raise InputError(f"{word} has no value. Give it one, or remove the line.")
        if name == "with_":
            return [self._addition(text) for text in texts]
        if declared.get("multiple") or name == "columns":
            return texts
        [text] = texts
        if (declared.get("is_flag") or name == "sort") and text.lower() in (*YES, *NO):
            return text.lower() in YES
        if declared.get("is_flag"):
            raise InputError(f"{word} takes yes or no, not {text!r}.")
        return text

    def _hand(self, node: Node) -> str:
        return " ".join(self.string(card, "a card") for card in items_of(node))

    def _addition(self, spec: str) -> str:
        """Turn an item of `with` into an argument, with paths as seen from the working folder."""
        if ".py" in spec.lower():
            raise InputError("an experiment never loads code. Give that file with --with instead.")
        folder = self.path.parent
        return "+".join(
            str(folder / os.path.expanduser(term)) if is_path(split_seat(term)[0]) else term  # noqa: PTH111
            for term in split_terms(spec, folder)
        )


def _option_called(word: str) -> str:
    """The name of the option that a key stands for."""
    if word in _REFUSED:
        flag = flag_of(_DECLARED[_SPELLINGS[word]]) if word in _SPELLINGS else f"--{word}"
        raise InputError(f"an experiment never {_REFUSED[word]}. Give {flag} to the command.")
    if word not in _SPELLINGS:
        fix = suggest(word, ("variants", *KEYS))
        if word in ("name", "description", "extends", "rules"):
            fix = "It belongs to one item of `variants`. The whole has a `title`."
        raise InputError(f"an experiment has no key called {word!r}. {fix}")
    return _SPELLINGS[word]


def _check(options: Mapping[str, Any]) -> None:
    """Convert the values as the run will, so that a mistake is raised while its line is known."""
    for holder in (View, Request):
        holder(**given_to(holder, options))
