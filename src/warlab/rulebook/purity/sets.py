"""Finding the expressions in a rule's source that could reveal the order of a set.

Python changes the order of a set of text, suits or cards in each process, and the order of any set
depends on its history. This module decides nothing by itself. It lists every use of a possible set
that is not plainly harmless, as `in` and `len` are. Two things go by that list:

- `runs/workers/set_trial.py` plays a rule that has such a use in other processes, to see whether
  the order matters.
- `scratch.py` remembers a set in `game.scratch` only if the rule has no such use.

Sets are followed by name alone, whatever the scope, and anything from `game.scratch` may be one.
"""

import ast
import functools
import linecache
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from warlab.rulebook.purity.bytecode import mentions
from warlab.rulebook.purity.reach import Reach

_SET_TYPES = ("set", "frozenset")
# These give the same result for a set in any order, unless they are given a `key`.
_ORDER_FREE = {
    *_SET_TYPES,
    "all",
    "any",
    "bool",
    "isinstance",
    "len",
    "max",
    "min",
    "sorted",
    "sum",
}
# These refuse a set, so what they are given from `game.scratch` is a number.
_TAKE_NUMBERS = {"abs", "count", "face_up", "holds", "holds_at_least", "int", "range", "Win"}
# A call of one of these methods reveals no order. It may hand back a set, or what holds one.
_METHODS = {
    *("add", "clear", "copy", "difference", "discard", "get", "intersection", "isdisjoint"),
    *("issubset", "issuperset", "remove", "setdefault", "symmetric_difference", "union"),
}
_ORDER_FREE_PARENTS = (
    ast.Compare,
    ast.Expr,
    ast.If,
    ast.While,
    ast.UnaryOp,
    ast.Assert,
    ast.Delete,
)
_PASSING_PARENTS = (ast.BinOp, ast.BoolOp, ast.IfExp, ast.Subscript)


class OrderUse(NamedTuple):
    """An expression that may be a set whose order matters, or a call of `hash`."""

    text: str
    file: str
    line: int
    defines: frozenset[str]
    """The globals to which its top-level statement gives a value."""

    def __str__(self) -> str:
        return f"`{self.text}` ({Path(self.file).name}, line {self.line})"


def may_reveal_order(reach: Reach) -> bool:
    """False only if the code cannot tell apart two equal sets, even from `game.scratch`."""
    has_source = all(linecache.getlines(code.co_filename) for code in reach.codes)
    return not has_source or bool(_uses_in_code(reach))


def suspect_uses(reach: Reach, whole_files: bool) -> list[OrderUse]:
    """The uses that could make hooks play differently in another process, the likeliest first.

    With `whole_files`, that includes what ran as their files were imported.
    """
    uses = _uses_in_code(reach)
    if whole_files:
        uses += [use for file in _files(reach) for use in _uses_in_file(file)]
    sources = [_source(file) for file in _files(reach)]
    has_sets = any(isinstance(each, set | frozenset) for each in reach.objects.values())
    if not (has_sets or any(map(_mentions_set_or_hash, sources))):
        return []
    return sorted(dict.fromkeys(uses), key=lambda use: "scratch" in use.text)


def constant_sets(reach: Reach) -> list[set[object] | frozenset[object]]:
    """The sets that hooks can reach, and those that their files write out, like `{"a", "b"}`."""
    nodes = (node for file in _files(reach) for node in ast.walk(_parse(_source(file))))
    written = [
        ast.literal_eval(node)
        for node in nodes
        if isinstance(node, ast.Set) and all(isinstance(each, ast.Constant) for each in node.elts)
    ]
    return [*written, *(x for x in reach.objects.values() if isinstance(x, set | frozenset))]


def _files(reach: Reach) -> list[str]:
    return sorted({code.co_filename for code in reach.codes})


def _source(file: str) -> str:
    return "".join(linecache.getlines(file))


def _uses_in_code(reach: Reach) -> list[OrderUse]:
    """The uses in the code that hooks can run, or in the definition of one of its globals."""
    lines = {(code.co_filename, line) for code in reach.codes for _, _, line in code.co_lines()}
    names = {name for code in reach.codes for name in mentions(code).globals}
    uses = (use for file in _files(reach) for use in _uses_in_file(file))
    return [use for use in uses if (use.file, use.line) in lines or use.defines & names]


def _uses_in_file(file: str) -> list[OrderUse]:
    return _uses_in_source(file, _source(file))


@functools.lru_cache(64)
def _uses_in_source(file: str, source: str) -> list[OrderUse]:
    tree, names = _parse(source), {"scratch"}
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    while True:
        known = len(names)
        uses = [
            OrderUse(ast.unparse(node), file, node.lineno, frozenset(_targets(statement)))
            for statement in tree.body
            for node in _revealing(statement, parents, names)
        ]
        if len(names) == known:
            return sorted(uses, key=lambda use: use.line)


def _revealing(
    statement: ast.stmt, parents: dict[ast.AST, ast.AST], names: set[str]
) -> Iterator[ast.expr]:
    """Yield a statement's suspect expressions, and add to `names` any that it gives a set to."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and _name(node.func) == "hash":
            yield node
        if not isinstance(node, ast.expr) or not _may_be_set(node, parents[node], names):
            continue
        while outer := _passes_it_on(node, parents):
            node = outer
        parent = parents[node]
        if targets := _targets(parent):
            names.update(targets)
        elif not _ignores_order(node, parents):
            yield node


def _may_be_set(node: ast.expr, parent: ast.AST, names: set[str]) -> bool:
    if isinstance(node, ast.Set | ast.SetComp):
        return True
    if isinstance(node, ast.Call):
        # Two dictionaries' keys make a set by `&`, `|` or `-`.
        is_keys = _name(node.func) in ("keys", "items") and isinstance(parent, ast.BinOp)
        return is_keys or _name(node.func) in _SET_TYPES
    if not isinstance(getattr(node, "ctx", None), ast.Load):
        return False
    # As in `defaultdict(set)`.
    is_factory = isinstance(parent, ast.keyword | ast.Call)
    is_factory &= node is not getattr(parent, "func", None)
    return _name(node) in names or (_name(node) in _SET_TYPES and is_factory)


def _passes_it_on(node: ast.expr, parents: dict[ast.AST, ast.AST]) -> ast.expr | None:
    """The expression around a possible set, if that may be the set again or one made from it."""
    parent = parents[node]
    if isinstance(parent, _PASSING_PARENTS):
        return parent
    call = parents[parent] if isinstance(parent, ast.Attribute) else parent
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
        return call if call.func.attr in _METHODS else None
    return None


def _ignores_order(node: ast.expr, parents: dict[ast.AST, ast.AST]) -> bool:
    """Whether what is done with a possible set is the same in any order of its members."""
    parent = parents[node]
    if isinstance(parent, ast.comprehension):
        made = parents[parent]
        assert isinstance(made, ast.expr)
        return isinstance(made, ast.SetComp) or (
            isinstance(parents[made], ast.Call) and _ignores_order(made, parents)
        )
    if isinstance(parent, ast.Call):
        has_key = any(keyword.arg == "key" for keyword in parent.keywords)
        return _name(parent.func) in _ORDER_FREE | _TAKE_NUMBERS and not has_key
    is_stored = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return is_stored or isinstance(parent, _ORDER_FREE_PARENTS)


def _targets(node: ast.AST) -> list[str]:
    """The names that an assignment gives a value to, with `d` for `d[key]`. Unpacking has none."""
    if isinstance(node, ast.Assign):
        targets = node.targets
    elif isinstance(node, ast.AnnAssign | ast.AugAssign):
        targets = [node.target]
    else:
        return []
    names = [_name(each.value if isinstance(each, ast.Subscript) else each) for each in targets]
    return names if all(names) else []


def _name(node: ast.AST) -> str:
    """The name of a variable or an attribute. It is empty for any other expression."""
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


@functools.lru_cache(64)
def _mentions_set_or_hash(source: str) -> bool:
    return any(
        isinstance(node, ast.Set | ast.SetComp) or _name(node) in (*_SET_TYPES, "hash", "keys")
        for node in ast.walk(_parse(source))
    )


@functools.lru_cache(64)
def _parse(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):
        return ast.Module([], [])
