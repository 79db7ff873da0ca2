"""Reads what a variant file has under `rules`: rules, named variants and files, with their options.

Each entry is turned into the `Term` that a command line would have, and applied in the same way.
The work here is to give each error the line of the value at fault.
"""

import itertools
import re
from collections.abc import Callable, Mapping

import attrs
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from warlab.catalogue.conditions import BARE, CONDITIONS, Condition, looks_like_a_condition
from warlab.catalogue.names import Catalogue
from warlab.catalogue.rule_options import Option
from warlab.catalogue.rules import RuleType, find_condition
from warlab.catalogue.spelling import refuse_misspelling
from warlab.catalogue.sweeps import refuse_range_of_cards
from warlab.catalogue.terms import (
    Term,
    apply_term,
    check_default_is_replaced,
    find_seat,
    no_options,
    parse_term,
    path_term,
    read_conditions,
    removes_only_a_default,
    split_seat,
)
from warlab.catalogue.variant import Rules, Variant, with_rules
from warlab.catalogue.yaml.nodes import YamlFile, items_of, text_of
from warlab.catalogue.yaml.parsing import error_at
from warlab.errors import InputError
from warlab.plumbing.words import YES, normal

_Values = list[tuple[Node | None, Node]]
"""Options with their values. The key of a main option is None."""


@attrs.define
class RuleList(YamlFile):
    """Reads the `rules` of one variant in a file."""

    catalogue: Catalogue
    extend: Callable[[str, Mapping[str, Variant]], Rules]
    earlier: Mapping[str, Variant]
    """The variants before this one in its file."""
    _turned_off: list[RuleType] = attrs.field(init=False, factory=list)

    def read(self, rules: Rules, node: Node) -> Rules:
        """Return `rules`, which are those that the variant extends, with this node's on the end."""
        removals = []
        for item in items_of(node):
            rules = self._read_item(rules, item)
            removals += [(item, rule) for rule in self._turned_off]
            self._turned_off.clear()
        for item, rule in removals:
            with self.at(item):
                check_default_is_replaced(rules, rule)
        return rules

    def _read_item(self, rules: Rules, item: Node) -> Rules:
        if isinstance(item, ScalarNode):
            with self.at(item):
                return self._apply_term(rules, text_of(item)) if text_of(item) else rules
        pairs = self.pairs(item, "a rule")
        self._check_indentation(pairs)
        for key, value in pairs:
            # A repeatable rule has only one key, so its uses are listed under it.
            uses = items_of(value)
            if not uses or not all(isinstance(use, MappingNode) for use in uses):
                uses = [value]
            for use in uses:
                with self.at(key if len(uses) == 1 else use):
                    rules = self._apply(rules, text_of(key), self._values(use))
        return rules

    def _check_indentation(self, pairs: list[tuple[Node, Node]]) -> None:
        """Refuse an option or a condition that was written beside its rule, and not under it."""
        for (key, value), (following, given) in itertools.pairwise(pairs):
            rule, name = self._rule_called(split_seat(text_of(key))[0]), normal(text_of(following))
            if name in self.catalogue:
                continue
            if (
                name in CONDITIONS
                and isinstance(value, ScalarNode)
                and isinstance(given, ScalarNode)
            ):
                mains = [o.name for o in rule.options.values() if o.main] if rule else []
                options = [f"{main}: {text_of(value)}" for main in mains if text_of(value)]
                options.append(f"{name}: {text_of(given) or BARE}")
                problem = (
                    f"{name} is a condition, so it goes among its rule's options. Write "
                    f"`{text_of(key)}: {{{', '.join(options)}}}`."
                )
                raise error_at(self.path, following.start_mark, problem)
            if rule and not value.value and name in rule.options:
                problem = f"{name} is an option of {rule.name}. Indent it further than its rule."
                raise error_at(self.path, following.start_mark, problem)

    def _rule_called(self, name: str) -> RuleType | None:
        rules = (entry for entry in self.catalogue.entries if isinstance(entry, RuleType))
        return next((rule for rule in rules if rule.name == normal(name)), None)

    def _values(self, node: Node) -> _Values:
        if isinstance(node, MappingNode):
            return list(self.pairs(node, "a rule's options"))
        return [] if isinstance(node, ScalarNode) and not text_of(node) else [(None, node)]

    def _apply_term(self, rules: Rules, text: str) -> Rules:
        """Apply an entry that is only text, such as `jokers` or `face-down=1`."""
        try:
            return self._apply(rules, text, [])
        except InputError:
            refuse_misspelling([text], 0, lambda spelling: self._apply(rules, spelling, []))
            raise

    def _apply(self, rules: Rules, text: str, values: _Values) -> Rules:
        """Apply one entry. Its key, `text`, names a rule, a variant or a file."""
        if term := path_term(text):
            if term.name.lower().endswith(".py"):
                raise InputError(
                    f"{term.name} is a file, not a rule. Load Python with --plugin and name its "
                    "rule here."
                )
            return self._apply_variant(rules, term, values)
        term = parse_term(text, self.catalogue)
        if normal(term.name) in self.earlier and normal(term.name) not in self.catalogue:
            return self._apply_variant(rules, term, values)
        rule = self.catalogue.find_for_file(term.name, self.path, also=self.earlier)
        if not isinstance(rule, RuleType):
            return self._apply_variant(rules, term, values)
        for key, node in values:
            with self.at(key or node):
                name = text_of(key) if key else None
                value = self._value(term, name, node, rule.option)
                # Each value is tried alone first, so that an error gets that value's line.
                alone = attrs.evolve(term, values=((name, value),))
                apply_term((), rule, find_seat(alone, rule))
            term = attrs.evolve(term, values=(*term.values, (name, value)))
        term = find_seat(term, rule)
        self._turned_off += [rule] if removes_only_a_default(rules, rule, term) else []
        rules = apply_term(rules, rule, term)
        if rules and rules[-1].type is rule:
            rules[-1].instance()
        return rules

    def _apply_variant(self, rules: Rules, term: Term, values: _Values) -> Rules:
        """Apply an entry that names a variant or a file, and so takes only conditions."""
        term = find_seat(term, None)
        for key, node in values:
            with self.at(key or node):
                name = text_of(key) if key else None
                if name is None and self.string(node, "its value").lower() in YES:
                    continue
                if not looks_like_a_condition(name or ""):
                    raise no_options(term.name)
                value = self._value(term, name, node, find_condition)
                conditions = read_conditions(Term(term.name, (*term.values, (name, value))))
            term = attrs.evolve(term, values=tuple(conditions.items()))
        return with_rules(rules, self.extend(str(term), self.earlier))

    def _value(
        self, term: Term, name: str | None, node: Node, find: Callable[..., Option | Condition]
    ) -> str:
        """Return one option's value as it would be typed. `find` looks an option up by name."""
        value = "/".join(self.string(item, "an option's value") for item in items_of(node))
        if isinstance(node, SequenceNode) and not find(name).kind.is_list:
            raise InputError(f"{find(name).name} takes one value, not a list.")
        is_condition = normal(name or "") in CONDITIONS and isinstance(find(name), Condition)
        if is_condition:
            refuse_range_of_cards(name, value)
        if re.fullmatch(r"\d+(\.\.\d+|(,\d+)+)", value) and not _reads(option := find(name), value):
            if option.kind.is_list and "," in value:
                raise InputError(f"write several values in brackets: [{value.replace(',', ', ')}].")
            if all(_reads(option, each) for each in re.findall(r"\d+", value)):
                swept = attrs.evolve(term, values=((name, value),))
                raise InputError(f"a rule has one value here. A sweep is an item: `- {swept}`.")
        return value or (BARE if is_condition else "")


def _reads(option: Option | Condition, text: str) -> bool:
    try:
        option.read(text)
    except InputError:
        return False
    return True
