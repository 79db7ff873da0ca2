"""Following sets through a rule's source, by the names that they are given."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator

Label = tuple[object, str]
"""A variable with its function, or with None any other name: an attribute, a key, a function."""

# Depths are a bit mask: 1 for a set, 2 for something that holds sets, 4 for what holds those.
_A_SET, _ANY_DEPTH = 1, 0b11111
_LOOKUPS = ("get", "pop", "popleft", "setdefault")
_ADDERS = ("add", "append", "appendleft", "insert")
_SET_METHODS = ("union", "intersection", "difference", "symmetric_difference")
_COPIES = (
    *("copy", "deepcopy", "deque", "dict", "list", "reversed", "tuple", "values"),
    *("Factory", "evolve", "field", "option", "replace"),
)
_NUMBERS = """
    ACE JACK JOKER KING QUEEN depth holds int len position previous_winner randint range rank round
    rounds seat seats other_seat value wars wars_won winner
"""
_NUMBER_NAMES = frozenset(_NUMBERS.split())
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp)
_FUNCTIONS = (ast.FunctionDef, ast.Lambda)


def called(node: ast.AST | None) -> str:
    """The name of the function or method, if this is a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


class Flow:
    """If `cautious`, anything from `game.scratch` may be a set."""

    def __init__(self, trees: Iterable[ast.Module], cautious: bool) -> None:
        self._cautious = cautious
        self.nodes = [node for tree in trees for node in ast.walk(tree)]
        self.own = {n.name: n for n in self.nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
        self._scopes = _scopes(self.nodes)
        self._values: dict[Label, list[ast.expr]] = defaultdict(list)
        for node in self.nodes:
            self._note(node)
        self._depths: dict[Label, int] = defaultdict(int)
        while self._spread():
            pass

    def may_be_set(self, node: ast.expr) -> bool:
        return bool(self._depth(node) & _A_SET) and (self._cautious or not self._is_sorted(node))

    def may_hold_sets(self, node: ast.expr) -> bool:
        return self._depth(node) > _A_SET

    def has_only_numbers(self, node: ast.expr) -> bool:
        """Whether the source shows that. The hash of a number is the same in every process."""
        return {*self._are_numbers(node, set())} == {True}

    def _spread(self) -> bool:
        before = sum(self._depths.values())
        for label, values in self._values.items():
            self._depths[label] |= self._any(values)
        return sum(self._depths.values()) != before

    def _label(self, node: ast.AST | None) -> Label | None:
        match node:
            case ast.Name(id=name) | ast.arg(arg=name):
                return self._scopes.get(node), name
            case ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(value=str(name))):
                return None, name
            case ast.Call(args=[ast.Constant(value=str(name)), *_]) if called(node) in _LOOKUPS:
                return None, name
            case ast.Call() if called(node) in self.own:
                return None, called(node)
        return None

    def _note(self, node: ast.AST) -> None:
        """Note each value that a name is given."""
        match node:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    self._give(target, value)
            case ast.AnnAssign() | ast.AugAssign() | ast.NamedExpr() if node.value:
                self._give(node.target, node.value)
            case ast.For() | ast.comprehension():
                self._give_items(node.target, node.iter)
            case ast.FunctionDef(name=name, args=args):
                returns = [each for each in ast.walk(node) if isinstance(each, ast.Return)]
                self._values[None, name] += [each.value for each in returns if each.value]
                for parameter, default in zip(args.args[::-1], args.defaults[::-1], strict=False):
                    self._give(parameter, default)
            case ast.Dict(keys=keys, values=values):
                for key, value in zip(keys, values, strict=True):
                    if isinstance(key, ast.Constant) and isinstance(key.value, str):
                        self._values[None, key.value].append(value)
            case ast.Call():
                self._note_call(node)

    def _note_call(self, call: ast.Call) -> None:
        name, owner = called(call), getattr(call.func, "value", None)
        for parameter, value in self._arguments(call):
            self._give(parameter, value)
        if owner and call.args and name in _ADDERS:
            self._give(owner, _holding(call.args[-1]))
        elif owner and call.args and name in ("update", "extend"):
            self._give(owner, _holding(_item_of(call.args[0])))
        elif name == "setdefault" and len(call.args) == 2:
            self._give(call, call.args[1])

    def _arguments(self, call: ast.Call) -> Iterator[tuple[ast.AST, ast.expr]]:
        """The parameters or fields that they go to, where the rule defines what is called."""
        named: dict[str, ast.AST] = {}
        match self.own.get(called(call)):
            case ast.FunctionDef(args=args):
                named = {a.arg: a for a in (*args.posonlyargs, *args.args, *args.kwonlyargs)}
            case ast.ClassDef(body=body):
                fields = [self._label(getattr(each, "target", None)) for each in body]
                named = {field[1]: ast.Attribute(call, field[1]) for field in fields if field}
                for init in (each for each in body if getattr(each, "name", "") == "__init__"):
                    named = {a.arg: a for a in init.args.args}  # type: ignore[attr-defined]
        in_order = [parameter for name, parameter in named.items() if name not in ("self", "cls")]
        yield from zip(in_order, call.args, strict=False)
        for keyword in call.keywords:
            if keyword.arg in named or called(call) in ("dict", "evolve", "replace", "update"):
                name = keyword.arg or ""
                yield named.get(name) or ast.Attribute(call, name), keyword.value

    def _give(self, target: ast.AST, value: ast.expr) -> None:
        if label := self._label(target):
            self._values[label].append(value)
        elif isinstance(target, ast.Tuple | ast.List):
            paired = isinstance(value, ast.Tuple) and len(value.elts) == len(target.elts)
            for place, each in enumerate(target.elts):
                self._give(each, value.elts[place] if paired else _item_of(value))  # type: ignore[attr-defined]
        elif isinstance(target, ast.Subscript | ast.Starred):
            self._give(target.value, _holding(value))
        elif isinstance(target, ast.Call) and called(target) in _LOOKUPS:
            self._give(getattr(target.func, "value", target.func), _holding(value))

    def _give_items(self, target: ast.expr, items: ast.expr) -> None:
        match target, items:
            case ast.Tuple(elts=[_, value]), ast.Call(func=ast.Attribute(value=of, attr="items")):
                self._give(value, _item_of(of))
            case _:
                self._give(target, _item_of(items))

    def _any(self, nodes: Iterable[ast.AST | None]) -> int:
        depths = 0
        for node in nodes:
            depths |= self._depth(node)
        return depths

    def _depth(self, node: ast.AST | None) -> int:
        label = self._label(node)
        return (self._depths.get(label, 0) if label else 0) | self._own_depth(node) & _ANY_DEPTH

    def _own_depth(self, node: ast.AST | None) -> int:
        match node:
            case ast.Set() | ast.SetComp():
                return _A_SET
            case ast.Attribute(attr="scratch") if self._cautious:
                return ~_A_SET
            case ast.Subscript(slice=ast.Slice()):
                return self._depth(node.value) & ~_A_SET
            case ast.Attribute() | ast.Subscript():
                return self._depth(node.value) >> 1
            case ast.List(elts=values) | ast.Tuple(elts=values) | ast.Dict(values=values):
                return self._any(values) << 1
            case ast.ListComp(elt=value) | ast.GeneratorExp(elt=value) | ast.DictComp(value=value):
                return self._depth(value) << 1
            case ast.BinOp(op=ast.BitOr() | ast.BitAnd() | ast.BitXor() | ast.Sub()):
                sides = node.left, node.right
                return self._any(sides) | any(called(side) in ("keys", "items") for side in sides)
            case ast.BinOp():
                return self._any([node.left, node.right]) & ~_A_SET
            case ast.BoolOp() | ast.IfExp() | ast.NamedExpr() | ast.Starred() | ast.Lambda():
                return self._any(ast.iter_child_nodes(node))
            case ast.Call():
                return self._call_depth(node)
        return 0

    def _call_depth(self, call: ast.Call) -> int:
        name, owner = called(call), getattr(call.func, "value", None)
        given = [*call.args, *(keyword.value for keyword in call.keywords)]
        # As in `defaultdict(set)`.
        makes_sets = any(getattr(each, "id", "") in ("set", "frozenset") for each in given)
        if name in ("set", "frozenset", *_SET_METHODS):
            return _A_SET
        if name in _LOOKUPS:
            return self._depth(owner) >> 1 | self._any(given[1:])
        if name == "defaultdict":
            return (makes_sets | self._any(given[:1])) << 1
        if name in ("deque", "dict", "list", "reversed", "sorted", "tuple", "values"):
            return self._any([owner, *given]) & ~_A_SET
        if name in ("items", "enumerate", "zip"):
            return (self._any([owner, *given]) & ~_A_SET) << 1
        if name in ("max", "min", "next", "choice"):
            return self._any(call.args) >> (len(call.args) == 1)
        return makes_sets | self._any([owner, *given]) if name in _COPIES else 0

    def _is_sorted(self, node: ast.expr) -> bool:
        """As after `suits = sorted(suits)`."""
        values = self._values.get(self._label(node) or (None, ""), [])
        earlier = [each for each in values if 0 < getattr(each, "lineno", 0) < node.lineno]
        return bool(earlier) and called(max(earlier, key=lambda each: each.lineno)) == "sorted"

    def _are_numbers(self, node: ast.AST, followed: set[Label]) -> Iterator[bool]:
        """One verdict for each value that goes into it."""
        label, parts = self._label(node), list[ast.AST]()
        if isinstance(node, ast.Constant):
            yield isinstance(node.value, int | float)
        elif (
            isinstance(node, ast.Compare) or (label[1] if label else called(node)) in _NUMBER_NAMES
        ):
            yield True
        elif label and label in self._values:
            parts += () if label in followed else self._values[label]
            followed.add(label)
        elif isinstance(node, _COMPREHENSIONS):
            parts.append(node.elt)
        elif isinstance(node, ast.IfExp):
            parts += node.body, node.orelse
        elif isinstance(node, ast.Subscript | ast.Starred):
            parts.append(node.value)
        elif isinstance(node, ast.Call) and called(node) in _LOOKUPS:
            parts += getattr(node.func, "value", node.func), *node.args[1:]
        elif isinstance(node, ast.Call) and called(node) in (
            "hash",
            "set",
            "frozenset",
            "sorted",
            *_COPIES,
        ):
            parts += node.args
        elif isinstance(node, ast.BinOp | ast.UnaryOp | ast.Set | ast.List | ast.Tuple):
            parts += (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
        else:
            yield False
        for part in parts:
            yield from self._are_numbers(part, followed)


def _holding(value: ast.expr) -> ast.expr:
    return ast.List([value], ast.Load())


def _item_of(value: ast.expr) -> ast.expr:
    return ast.Subscript(value, ast.Constant(0), ast.Load())


def _scopes(nodes: Iterable[ast.AST]) -> dict[ast.AST, ast.AST]:
    """For each mention of a local variable, its outermost function."""
    scopes: dict[ast.AST, ast.AST] = {}
    for function in (node for node in nodes if isinstance(node, _FUNCTIONS)):
        inner = list(ast.walk(function))
        names = {n: n.id for n in inner if isinstance(n, ast.Name)}
        local = {name for n, name in names.items() if not isinstance(n.ctx, ast.Load)}
        parameters = [n for n in inner if isinstance(n, ast.arg)]
        local |= {parameter.arg for parameter in parameters}
        local -= {name for n in inner if isinstance(n, ast.Global) for name in n.names}
        for mention in (*parameters, *(n for n, name in names.items() if name in local)):
            scopes.setdefault(mention, function)
    return scopes
