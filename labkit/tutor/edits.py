"""Small edits to a student's code, made from the parts of the solution."""

import ast
import copy
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from labkit.exercises.verdict import quoted
from labkit.tutor.code import text_of

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"}
_SIGNS |= {ast.Pow: "**", ast.BitXor: "^", ast.BitAnd: "&", ast.BitOr: "|", ast.Mod: "%"}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">"}
_COMPARISONS |= {ast.GtE: ">="}


@dataclass(frozen=True, eq=False)
class Edit:
    node: ast.AST
    new: ast.AST
    question: str  # It points at the node, and never says what the edit is.
    doubt: float  # 0 if it swaps something foreign to the solution for something missing
    others: tuple[tuple[ast.AST, ast.AST], ...] = ()  # One slip may stand in several places.

    @property
    def changes(self) -> dict[ast.AST, ast.AST]:
        return {self.node: self.new} | dict(self.others)


class Editor:
    """`values` are the student's variables, and `constants` the numbers that the task gives."""

    def __init__(
        self,
        statements: list[ast.stmt],
        code: str,
        solution: ast.Module,
        values: dict[str, Any],
        constants: dict[str, Any],
    ) -> None:
        self._code, self._values, self._constants = code, values, constants
        self._ours, self._text = list(ast.walk(solution)), ast.unparse(solution)
        self._yours = [node for statement in statements for node in ast.walk(statement)]
        self._checked = getattr(statements[-1], "value", None)  # what the check is given
        self._parents = {c: node for node in self._yours for c in ast.iter_child_nodes(node)}
        self._in_ours, self._in_yours = (
            Counter(map(self._token, nodes)) for nodes in (self._ours, self._yours)
        )

    def edits(self) -> list[Edit]:
        """The likeliest first."""
        makers = [self._names, self._literals, self._attributes, self._operators, self._orders]
        makers += [
            self._brackets,
            self._keywords,
            self._missing_steps,
            self._extra_steps,
            self._extra_parts,
            self._counts,
        ]
        nodes = [node for node in self._yours if isinstance(node, ast.expr) and is_read(node)]
        nodes = [
            node for node in nodes if not (isinstance(node, ast.Name) and node is self._checked)
        ]
        found = [edit for node in nodes for make in makers for edit in make(node)]
        distinct = {(id(e.node), ast.dump(e.new)): e for e in sorted(found, key=lambda e: -e.doubt)}
        single = list(distinct.values())
        return sorted([*single, *self._repeated(single), *self._exchanges()], key=lambda e: e.doubt)

    def _repeated(self, edits: list[Edit]) -> Iterator[Edit]:
        """The same swap, wherever the same piece stands."""
        alike = defaultdict(list)
        for edit in edits:
            is_word = isinstance(edit.node, ast.Name | ast.Constant | ast.Attribute)
            if is_word and edit.doubt < 1.3 and type(edit.new) is type(edit.node):
                alike[self._token(edit.node), self._token(edit.new)].append(edit)
        for first, *rest in (group for group in alike.values() if len(group) > 1):
            question = f"{first.question} It stands in {len(rest) + 1} places."
            others = tuple((edit.node, edit.new) for edit in rest)
            yield Edit(first.node, first.new, question, first.doubt - 0.05, others)

    def _exchanges(self) -> Iterator[Edit]:
        """Two of the task's numbers, each in the other's place."""
        numbers = [
            node
            for node in self._yours
            if _sort(getattr(node, "value", None)) == "number"
            and self._token(node) in self._in_ours
        ]
        for one, other in combinations(numbers[:6], 2):
            if self._token(one) != self._token(other):
                question = f"Have {self.show(one)} and {self.show(other)} changed places?"
                new, twin = (ast.Constant(node.value) for node in (other, one))  # type: ignore[attr-defined]
                yield Edit(one, new, question, 1.25, ((other, twin),))

    def show(self, node: ast.AST) -> str:
        return quoted(text_of(node, self._code))

    def _token(self, node: ast.AST) -> Any:
        """What a node adds to the code. A given constant counts as its value."""
        match node:
            case ast.Name(id=name):
                return repr(self._constants[name]) if name in self._constants else name
            case ast.Constant(value=value):
                return repr(value)
            case ast.Attribute(attr=name):
                return name if name not in self._columns else repr(name)
            case ast.keyword(arg=name):
                return f"{name}="
        return type(node)

    @cached_property
    def _columns(self) -> set[Any]:
        return {node.value for node in self._ours if isinstance(node, ast.Constant)}

    def _doubt(self, old: Any, new: Any) -> float:
        is_spare = self._in_yours[old] > self._in_ours[old]
        is_missing = (self._in_yours[new] < self._in_ours[new]) * (
            0.6 if new in self._in_yours else 1
        )
        return 2 - is_spare - is_missing - (old not in self._in_ours) / 4 + 0.25

    def _swap(self, node: ast.AST, new: ast.AST, question: str) -> Iterator[Edit]:
        if self._token(node) != self._token(new):
            yield Edit(node, new, question, self._doubt(self._token(node), self._token(new)))

    def _within(self, node: ast.AST) -> str:
        """Where a small piece stands."""
        parent = self._parents.get(node)
        while isinstance(parent, ast.keyword | ast.Attribute | ast.List | ast.Tuple):
            parent = self._parents.get(parent)
        return f" in {self.show(parent)}" if isinstance(parent, ast.expr) else " here"

    def _names(self, node: ast.expr) -> Iterator[Edit]:
        if isinstance(node, ast.Name):
            own = {n.id for n in self._yours if isinstance(n, ast.Name) and not is_read(n)}
            own |= {n.arg for n in self._yours if isinstance(n, ast.arg)}
            ours = {n.id for n in self._ours if isinstance(n, ast.Name)} & self._values.keys()
            question = f"Is {self.show(node)} the right thing to use{self._within(node)}?"
            for name in sorted(own | ours):
                if (
                    _sort(self._values.get(name)) == _sort(self._values.get(node.id))
                    or not {name, node.id} <= self._values.keys()
                ):
                    yield from self._swap(node, ast.Name(name, ast.Load()), question)

    def _literals(self, node: ast.expr) -> Iterator[Edit]:
        if not isinstance(node, ast.Constant):
            return
        given = [
            value
            for name, value in self._constants.items()
            if re.search(rf"\b{name}\b", self._text)
        ]
        ours = [n.value for n in self._ours if isinstance(n, ast.Constant)] + given
        shown, place = self.show(node), self._within(node)
        for value in (value for value in ours if _sort(value) == _sort(node.value)):
            if _sort(value) != "formula":
                what = "number" if _sort(value) == "number" else "choice"
                question = f"Is {shown} the {what} that the task calls for{place}?"
                yield from self._swap(node, ast.Constant(value), question)
                continue
            pairs = zip(str(node.value).split("~", 1), str(value).split("~", 1), strict=True)
            outcome, predictors = (
                set(re.split(r"\s*\+\s*", a.strip())) != set(re.split(r"\s*\+\s*", b.strip()))
                for a, b in pairs
            )
            ask = "Are its terms, on the right of `~`, those that the task asks for?"
            if outcome:
                ask = (
                    "Is the right column on each side of `~`?"
                    if predictors
                    else "Is the right outcome on the left of `~`?"
                )
            yield from self._swap(
                node, ast.Constant(value), f"Look at your formula, {shown}. {ask}"
            )

    def _attributes(self, node: ast.expr) -> Iterator[Edit]:
        if isinstance(node, ast.Attribute):
            question = f"Is `.{node.attr}` what you want from {self.show(node.value)}?"
            if (
                isinstance(node.value, ast.Name)
                and _sort(self._values.get(node.value.id)) == "module"
            ):
                question = f"Is {self.show(node)} the right function{self._within(node)}?"
            names = {n.attr for n in self._ours if isinstance(n, ast.Attribute)}
            for name in sorted(
                names | {c for c in self._columns if str(c).isidentifier() and isinstance(c, str)}
            ):
                yield from self._swap(node, ast.Attribute(node.value, name, ast.Load()), question)

    def _operators(self, node: ast.expr) -> Iterator[Edit]:
        is_comparison = isinstance(node, ast.Compare) and len(node.ops) == 1
        if not is_comparison and not isinstance(node, ast.BinOp):
            return
        old = type(node.ops[0] if isinstance(node, ast.Compare) else node.op)  # type: ignore[attr-defined]
        signs: dict[Any, str] = _COMPARISONS if is_comparison else _SIGNS
        question = f"Is `{signs.get(old)}` the right sign in {self.show(node)}?"
        if old is ast.BitXor:
            question = f"What does `^` do in {self.show(node)}? In Python it is not a power."
        for sign in [s for s in signs if s is not old and (is_comparison or s in self._in_ours)] * (
            old in signs
        ):
            new = _with(node, ops=[sign()]) if is_comparison else _with(node, op=sign())
            yield Edit(node, new, question, self._doubt(old, sign))

    def _orders(self, node: ast.expr) -> Iterator[Edit]:
        match node:
            case ast.BinOp(left, ast.Sub() | ast.Div(), right):
                question = f"Are the two sides of {self.show(node)} the right way round?"
                yield Edit(node, _with(node, left=right, right=left), question, 0.9)
            case ast.Call(args=[first, second, *rest]):
                question = f"Are the arguments of {self.show(node)} in the right order?"
                yield Edit(node, _with(node, args=[second, first, *rest]), question, 1.1)
            case ast.Call(keywords=[first, second, *rest]):
                words = [_with(first, value=second.value), _with(second, value=first.value), *rest]
                question = f"In {self.show(node)}, does each value go with the right name?"
                yield Edit(node, _with(node, keywords=words), question, 1.1)

    def _brackets(self, node: ast.expr) -> Iterator[Edit]:
        """The same code with its brackets elsewhere."""
        ways: list[ast.AST] = []
        if isinstance(node, ast.BinOp):
            left, right = node.left, node.right
            if isinstance(right, ast.BinOp):
                ways.append(_with(right, left=_with(node, right=right.left)))
            if isinstance(left, ast.BinOp):
                ways.append(_with(left, right=_with(node, left=left.right)))
            ways += _as_one_fraction(node)
            if inner := _stepped(right):
                ways.append(_around(right, _with(node, right=inner)))
            if inner := _stepped(left):
                ways.append(_around(left, _with(node, left=inner)))
        if isinstance(inner := _stepped(node), ast.BinOp):
            ways.append(_with(inner, left=_around(node, inner.left)))
            ways.append(_with(inner, right=_around(node, inner.right)))
        if inner and (core := _stepped(inner)):
            ways.append(_around(inner, _around(node, core)))
        question = (
            f"In {self.show(node)}, which step does Python do first? Are the brackets where you "
            "need them?"
        )
        yield from (Edit(node, way, question, 0.3) for way in ways)

    def _keywords(self, node: ast.expr) -> Iterator[Edit]:
        if not isinstance(node, ast.Call):
            return
        twins = [
            n
            for n in self._ours
            if isinstance(n, ast.Call) and self._token(n.func) == self._token(node.func)
        ]
        function, own = self.show(node.func), {word.arg: word for word in node.keywords}
        for twin in twins:
            ours = {word.arg: word for word in twin.keywords}
            for name in ours.keys() - own.keys():
                question = f"Does {function} have every setting that the task asks for?"
                yield Edit(node, _with(node, keywords=[*node.keywords, ours[name]]), question, 0.3)
            for name in own.keys() - ours.keys():
                kept = [word for word in node.keywords if word.arg != name]
                question = f"Does the task ask for {self.show(own[name])} in {function}?"
                yield Edit(node, _with(node, keywords=kept), question, 0.6)

    def _missing_steps(self, node: ast.expr) -> Iterator[Edit]:
        parent = self._parents.get(node)
        if isinstance(node, ast.Constant) or getattr(parent, "func", None) is node:
            return
        question = (
            f"{self.show(node)} needs one more "
            f"step{'' if isinstance(parent, ast.stmt) else ' before you use it'}. What is still "
            "to be done to it?"
        )
        for step in self._ours:
            if (inner := _stepped(step) or _beside_constant(step, self._constants)) is not None:
                token = self._token(_verb(step))
                doubt = 0.7 if self._in_yours[token] < self._in_ours[token] else 2.5
                yield Edit(
                    node,
                    _replacing(step, inner, node),
                    question,
                    doubt + isinstance(node, ast.Name) / 10,
                )

    def _counts(self, node: ast.expr) -> Iterator[Edit]:
        match node:
            case ast.Call(ast.Name("len"), [rows]) | ast.Call(ast.Attribute(rows, "count"), []):
                question = f"{self.show(node)} counts every row, true or false. Is that meant?"
                total = ast.Call(ast.Attribute(rows, "sum", ast.Load()), [], [])
                yield Edit(node, total, question, 1)
                if isinstance(node.func, ast.Attribute):  # type: ignore[attr-defined]
                    question = f"{self.show(node)} counts each column by itself. What counts rows?"
                    yield Edit(node, _call("len", rows), question, 1)

    def _extra_steps(self, node: ast.expr) -> Iterator[Edit]:
        """Only one step that the solution lacks. Deleting more finds answers, and not faults."""
        if (inner := _stepped(node) or _beside_constant(node, self._constants)) is not None:
            token = self._token(_verb(node))
            if self._in_yours[token] > self._in_ours[token]:
                question = (
                    f"{self.show(node)} takes one step too many. Does the task call for anything "
                    f"to be done to {self.show(inner)} there?"
                )
                yield Edit(node, inner, question, 1.2)

    def _extra_parts(self, node: ast.expr) -> Iterator[Edit]:
        """One side of a sum, a product or a pair of conditions, with something foreign in it."""
        sides = [node.left, node.right] if isinstance(node, ast.BinOp) else []
        for extra, kept in zip(sides, reversed(sides), strict=True):
            parts = [part for part in ast.walk(extra) if isinstance(part, ast.Constant | ast.Name)]
            if size(extra) <= size(kept) + 6 and {*map(self._token, parts)} - {*self._in_ours}:
                question = f"Does the task call for {self.show(extra)} in {self.show(node)}?"
                yield Edit(node, kept, question, 1.25)


def edited(node: Any, edits: dict[ast.AST, ast.AST]) -> Any:
    """A copy of a tree with the edits made, and with what could run away under guard."""
    if isinstance(node, list):
        return [edited(item, edits) for item in node]
    if not isinstance(node, ast.AST):
        return node
    if node in edits:
        return edited(edits[node], {old: new for old, new in edits.items() if old is not node})
    new = type(node)(**{name: edited(value, edits) for name, value in ast.iter_fields(node)})
    match new:
        case ast.BinOp(base, ast.Pow(), exponent):
            return _call("__power__", base, exponent)
        case ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "insert"), [*_, item]):
            new.args[-1] = _call("__item__", item, ast.Name(name, ast.Load()))
        case ast.AugAssign(ast.Name(name)) | ast.Assign([ast.Subscript(ast.Name(name))]):
            new.value = _call("__item__", new.value, ast.Name(name, ast.Load()))
    return new


def _call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), [*arguments], [])


def _as_one_fraction(node: ast.BinOp) -> list[ast.AST]:
    """`a - b / c - d - e`, read as `(a - b) / (c - d - e)`."""
    chain = node
    while isinstance(chain.op, ast.Add | ast.Sub):
        if isinstance(middle := chain.right, ast.BinOp) and chain is not node:
            top = _with(chain, right=middle.left)
            return [_with(middle, left=top, right=_replacing(node, chain, middle.right))]
        if not isinstance(chain.left, ast.BinOp):
            break
        chain = chain.left
    return []


def _stepped(node: ast.AST) -> ast.expr | None:
    """What a one-input step works on: the `x` of `x.mean()`, `np.sqrt(x)`, `x[0]` or `-x`."""
    match node:
        case ast.Call(ast.Name() | ast.Attribute(ast.Name("np" | "math")), [inner, *_]):
            return inner
        case ast.Call(ast.Attribute(inner)) | ast.UnaryOp(operand=inner):
            return inner
        case ast.Subscript(ast.Attribute(inner, "loc" | "iloc")) | ast.Subscript(inner):
            return inner
    return None


def _beside_constant(node: ast.AST, constants: dict[str, Any]) -> ast.expr | None:
    """The `x` of `x * 100`, `1 - x`, `x > 0.5` or `x.params`."""
    if isinstance(node, ast.Attribute):
        return node.value
    sides = [node.left, node.right] if isinstance(node, ast.BinOp) else []
    sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else sides
    others = [
        s
        for s in sides
        if not isinstance(s, ast.Constant) and getattr(s, "id", "") not in constants
    ]
    return others[0] if len(others) == 1 else None


def _verb(step: ast.AST) -> ast.AST:
    """The part by which a step is told from others."""
    match step:
        case ast.Call(func=verb) | ast.Subscript(slice=verb):
            return verb
        case ast.BinOp(op=sign) | ast.UnaryOp(op=sign) | ast.Compare(ops=[sign, *_]):
            return sign
    return step


def _around(step: Any, inner: ast.AST) -> ast.AST:
    return _replacing(step, _stepped(step), inner)


def _replacing(node: Any, old: Any, new: ast.AST) -> Any:
    """`node` with `new` in the place of `old`. What is off the way to `old` is not copied."""
    if node is old:
        return new
    if isinstance(node, list):
        return [_replacing(item, old, new) for item in node]
    if not isinstance(node, ast.AST) or old not in ast.walk(node):
        return node
    return _with(node, **{name: _replacing(v, old, new) for name, v in ast.iter_fields(node)})


def _with(node: Any, **fields: Any) -> Any:
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def size(node: ast.AST) -> int:
    return sum(1 for _ in ast.walk(node))


def is_read(node: ast.AST) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _sort(value: Any) -> str:
    """Only things of one sort take each other's place."""
    if isinstance(value, str):
        return "formula" if "~" in value else "text"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return "number"
    return (
        "function"
        if callable(value)
        else "model"
        if hasattr(value, "predict")
        else type(value).__name__
    )
