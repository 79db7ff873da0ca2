"""Finding where a rule's code depends on the order of a set.

That order follows the set's history and, for text, suits and cards, a hash that Python changes in
each process.
"""

import ast
import functools
import linecache
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import CodeType

from warlab.rulebook.inspection.bytecode import mentions
from warlab.rulebook.inspection.set_flow import Flow, called

# What these make of a set is the same in any order, unless they are given a `key`.
_BLIND = """
    all any bool frozenset isinstance len max min prod set sorted sum
    difference difference_update intersection intersection_update isdisjoint issubset issuperset
    symmetric_difference symmetric_difference_update union update
"""
# These pass a set on without looking into it, or would refuse one.
_PASSING = """
    Factory add append appendleft copy deepcopy defaultdict discard evolve field get insert option
    pop remove replace setdefault
    Limit Win abs chance count divmod face_up float hand holds int peek randint range round
    score_pile wars_won won_pile
"""
_BLIND_NAMES, _PASSING_NAMES = frozenset(_BLIND.split()), frozenset(_PASSING.split())
# These cannot reach the sets within a list or a dictionary unseen.
_FOLLOWED = ("deque", "dict", "enumerate", "list", "next", "reversed", "tuple", "zip")


def reveals_order(codes: Sequence[CodeType]) -> bool:
    """False only if the code does not, even if anything from `game.scratch` is a set."""
    texts = _sources(codes)
    return not all(_parsed(text).body for _, text in texts) or any(
        _uses(codes, texts, cautious=True)
    )


def unsteady_uses(codes: Sequence[CodeType]) -> list[tuple[str, str]]:
    """Each set whose order matters and may differ from run to run, as written, with its line."""
    texts = _sources(codes)
    return [
        (ast.unparse(node), f"{Path(file).name}, line {node.lineno}")
        for file, node in _uses(codes, texts, cautious=False)
    ]


Sources = tuple[tuple[str, str], ...]
"""Each file's name and text. The text is empty if it cannot be had."""


def _sources(codes: Sequence[CodeType]) -> Sources:
    files = sorted({code.co_filename for code in codes})
    return tuple((file, "".join(linecache.getlines(file))) for file in files)


def _uses(codes: Sequence[CodeType], texts: Sources, cautious: bool) -> list[tuple[str, ast.expr]]:
    """Those in this code, or in what gives a value to one of its globals."""
    lines = {(code.co_filename, line) for code in codes for _, _, line in code.co_lines()}
    names = {name for code in codes for name in mentions(code).globals}
    return [
        (file, node)
        for file, node, defines in _all_uses(texts, cautious)
        if (file, node.lineno) in lines or defines & names
    ]


@functools.lru_cache(64)
def _all_uses(texts: Sources, cautious: bool) -> list[tuple[str, ast.expr, set[str]]]:
    trees = {file: _parsed(text) for file, text in texts}
    flow, found = Flow(trees.values(), cautious), []
    for file, tree in trees.items():
        for statement in tree.body:
            targets = getattr(statement, "targets", [getattr(statement, "target", None)])
            defines = {target.id for target in targets if isinstance(target, ast.Name)}
            for node in _in_order(statement, None, flow, cautious):
                if cautious or not flow.has_only_numbers(node):
                    found.append((file, node, defines))
    return found


@functools.lru_cache(64)
def _parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def _in_order(
    node: ast.AST, parent: ast.AST | None, flow: Flow, cautious: bool
) -> Iterator[ast.expr]:
    """The sets that this code goes through in order, and any hash that it takes itself."""
    if not cautious and getattr(node, "name", "") == "__hash__":
        return
    if not cautious and isinstance(node, ast.Call) and called(node) == "hash":
        yield node
    yield from filter(flow.may_be_set, _gone_through(node, parent, flow))
    if cautious:
        yield from filter(flow.may_hold_sets, _lost_sight_of(node, parent, flow))
    for child in ast.iter_child_nodes(node):
        yield from _in_order(child, node, flow, cautious)


def _lost_sight_of(node: ast.AST, parent: ast.AST | None, flow: Flow) -> list[ast.expr]:
    """What goes where the sets within it are not followed, as in `chain(*sets)` or `str(sets)`."""
    match node:
        case ast.Match(subject=value) | ast.Yield(value=ast.expr() as value):
            return [value]
        case ast.Call() if called(node) not in _FOLLOWED:
            return _gone_through(node, parent, flow)
    return []


def _gone_through(node: ast.AST, parent: ast.AST | None, flow: Flow) -> list[ast.expr]:
    match node:
        case ast.For(iter=value) | ast.Assign(targets=[ast.Tuple() | ast.List()], value=value):
            return [value]
        case ast.AugAssign(op=ast.Add(), value=value):
            return [value]
        case ast.Starred() | ast.YieldFrom() | ast.FormattedValue() if not _is_blind(parent):
            return [node.value]
        case ast.ListComp() | ast.GeneratorExp() | ast.DictComp() if not _is_blind(parent):
            return [each.iter for each in node.generators]
        case ast.Call(func=ast.Attribute(value=value, attr="pop"), args=[]):
            return [value]
        case ast.Call(func=ast.Attribute(value=owner, attr="update")):
            # A dictionary keeps the order in which it is updated.
            return [] if flow.may_be_set(owner) else node.args
        case ast.Call() if not (_is_blind(node) or called(node) in (*_PASSING_NAMES, *flow.own)):
            if called(node) in ("list", "tuple", "map", "filter") and _is_blind(parent):
                return []
            named = [
                each.value
                for each in node.keywords
                if called(node) != "Move" or each.arg == "cards"
            ]
            return [*node.args, *named]
    return []


def _is_blind(node: ast.AST | None) -> bool:
    if isinstance(node, ast.Call):
        return called(node) in _BLIND_NAMES and all(each.arg != "key" for each in node.keywords)
    return isinstance(node, ast.Set)
