"""Trace which statements made each variable, by reading code and never running it.

A kernel's history says what made an answer. The notebook, read from the top, says what ought to
have. Where the two differ, the answer is out of date.
"""

import ast
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

# A statement is a variable and a digest: "fit=3fa9c1d2" made `fit`, and "fit+77e0b415" changed it.
Statements = frozenset[str]

MAX_STATEMENTS = 2_000
_CHANGING_METHODS = {"fit", "append", "extend", "insert", "remove", "update", "add", "sort"}
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


@dataclass
class Step:
    """What one statement does to a notebook's variables."""

    digest: str
    reads: set[str]
    makes: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    checks: list[tuple[str, ast.expr]] = field(default_factory=list)


class Lineage:
    """The statements behind each variable, after some cells have been read in order."""

    def __init__(self, cells: Iterable[str] = ()) -> None:
        self.behind: dict[str, Statements] = {}
        self.statements: set[str] = set()
        self.checked: dict[str, Statements] = {}  # behind each answer that the last cell checked
        self.newest: set[str] = set()  # the last cell's own statements
        self._last_checked: dict[str, Statements] = {}
        self._past: dict[str, set[Statements]] = defaultdict(set)
        for code in cells:
            self.read(code)

    def read(self, code: str) -> None:
        """Take in one more cell."""
        self.checked, self.newest = {}, set()
        for step in steps_in(code):
            if len(self.statements) > MAX_STATEMENTS:
                self.behind, self.checked = {}, {}
                return
            inputs = self._of(step.reads)
            for name in step.makes | step.changes:
                is_made = name in step.makes
                statement = self._note(name, "=" if is_made else "+", step.digest)
                self.behind[name] = inputs | self._of([] if is_made else [name]) | {statement}
                self._past[name].add(self.behind[name])
            for name, value in step.checks:
                own = [] if isinstance(value, ast.Name) else [self._note(name, "=", _digest(value))]
                self.checked[name] = self._of(_loaded(value)).union(own)
        self._last_checked |= self.checked

    def behind_check(self, name: str) -> Statements:
        """The statements behind an exercise's last check or, with no check, its variable."""
        return self._last_checked.get(name, self._of([name]))

    def replaced(self, statements: Statements, names: Iterable[str]) -> list[str]:
        """Those of `names` that `statements` used, and that have since been made another way."""
        return [
            name
            for name in names
            if any(old <= statements and not old <= self._of([name]) for old in self._past[name])
        ]

    def _of(self, names: Iterable[str]) -> Statements:
        return frozenset().union(*(self.behind.get(name, ()) for name in names))

    def _note(self, name: str, sign: str, digest: str) -> str:
        self.statements.add(statement := f"{name}{sign}{digest}")
        self.newest.add(statement)
        return statement


def variables_in(statements: Iterable[str]) -> set[str]:
    """The variables that these statements made or changed."""
    return {re.split("[=+]", statement)[0] for statement in statements}


@lru_cache(maxsize=1_000)
def steps_in(code: str) -> list[Step]:
    try:
        return [step_of(statement) for statement in ast.parse(without_magics(code)).body]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []  # Such a cell runs nothing.


def without_magics(code: str) -> str:
    return re.sub(r"(?m)^(?:%time +|[%!].*)", "", code)


def step_of(statement: ast.stmt) -> Step:
    step = Step(_digest(statement), _loaded(statement))
    for node in _outside_scopes(statement):
        match node:
            case ast.Name(ctx=ast.Store()):
                step.makes.add(node.id)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                step.makes.add(node.name)
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                step.changes.update(_root(node))
            case ast.AugAssign(target=ast.Name(id=name)):
                step.reads.add(name)
            case ast.Call(
                func=ast.Attribute(attr="check"), args=[ast.Constant(str() as name), value]
            ):
                step.checks.append((name, value))
            case ast.Expr(
                value=ast.Call(func=ast.Attribute(attr=method) as called, keywords=words)
            ):
                if method in _CHANGING_METHODS or any(word.arg == "inplace" for word in words):
                    step.changes.update(_root(called))
    step.changes.discard("lab")  # Only its ID bears on an answer.
    if not isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign):
        step.reads -= step.makes  # A loop's own variables are not its inputs.
    return step


def _outside_scopes(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in () if isinstance(node, _SCOPES) else ast.iter_child_nodes(node):
        yield from _outside_scopes(child)


def _loaded(node: ast.AST) -> set[str]:
    """The names that are read, less a function's or a comprehension's own."""
    names = {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}
    for scope in (n for n in _outside_scopes(node) if isinstance(n, _SCOPES)):
        names -= {n.arg for n in ast.walk(scope) if isinstance(n, ast.arg)}
        names -= {
            n.id for n in ast.walk(scope) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store
        }
    return names


def _root(node: ast.expr) -> list[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


def _digest(node: ast.AST) -> str:
    """Comments and layout play no part. Nor does the version of Python, as it would in a dump."""
    parts = [
        (
            type(part).__name__,
            [f for _, f in ast.iter_fields(part) if isinstance(f, str | int | float)],
        )
        for part in ast.walk(node)
        if getattr(part, "value", None) != ""
    ]
    return hashlib.sha256(ascii(parts).encode("ascii")).hexdigest()[:8]
