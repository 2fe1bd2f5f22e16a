"""Routes that start from a solution: one of its variables, a further line, or an edited copy.

All the code here is the author's. Nothing that a student wrote comes near it.
"""

import ast
import builtins
import re
from collections.abc import Collection, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from labkit.exercises.routes import Function, Route, parameters


class Workings:
    """The solution of one exercise, as code that a student might have typed."""

    def __init__(self, name: str, solve: Function, code: str, is_function: bool) -> None:
        self._name, self._solve, self._code, self._is_function = name, solve, code, is_function
        # A function's variables last only as long as one call.
        own = {*solve.__code__.co_varnames, *solve.__code__.co_cellvars}
        self.variables = set() if is_function else own - {name, *parameters(solve)}
        self._lines: dict[str, Route] = {}

    def line(self, expression: str) -> Route:
        """The value of `expression`, typed after the solution."""
        if expression not in self._lines:
            tree = ast.parse(expression.strip(), mode="eval")
            code = compile(tree, f"<a mistake of {self._name}>", "eval")
            names = self._outside(tree, also=self.variables)

            def work(*values: Any) -> Any:
                return eval(code, self._solve.__globals__ | dict(zip(names, values, strict=True)))

            needs = (self.variable(name) if name in self.variables else name for name in names)
            self._lines[expression] = Route(work, tuple(needs))
        return self._lines[expression]

    def variable(self, name: str) -> Route:
        """One of the solution's own variables."""
        return Route(lambda made: made[name], (self._everything,))

    def edited(self, edits: Mapping[str, str]) -> Route:
        """What the solution gives with each piece of text in `edits` replaced."""
        body = ast.parse(_edit(self._code, edits)).body
        done = 0 if self._is_function else _same_start(body, ast.parse(self._code).body)
        run = self._run(body[done:], _stored(ast.Module(body[:done], [])))
        if self._is_function:
            arguments = parameters(self._solve)
            return Route(lambda made, *values: made[self._name](*values), (run, *arguments))
        return Route(lambda made: made[self._name], (run,))

    @cached_property
    def _everything(self) -> Route:
        return self._run(ast.parse(self._code).body)

    def _run(self, body: list[ast.stmt], made_already: Collection[str] = ()) -> Route:
        tree = ast.Module(body, [])
        code = compile(tree, f"<a mistake of {self._name}>", "exec")
        names = [*{*parameters(self._solve), *self._outside(tree, made_already)} - {self._name}]

        def work(*values: Any) -> Mapping[str, Any]:
            made = self._solve.__globals__ | dict(zip(names, values, strict=True))
            exec(code, made)
            return MappingProxyType(made)  # Unlike a dict, it is not copied for each reader.

        return Route(work, tuple(self.variable(n) if n in made_already else n for n in names))

    def _outside(self, tree: ast.AST, also: Collection[str] = ()) -> list[str]:
        """The names that code needs from the key: given variables, and exercises' answers."""
        names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - _stored(tree)
        names -= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        # Imports and helpers are at hand already. An exercise's name stands for its answer.
        at_hand = {n for n, v in self._solve.__globals__.items() if not hasattr(v, "mistakes")}
        at_hand = (at_hand | vars(builtins).keys()) - {*parameters(self._solve), *also}
        return sorted(names - at_hand)


def _stored(tree: ast.AST) -> set[str]:
    """The names that code makes."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
    return names


def _same_start(edited: list[ast.stmt], original: list[ast.stmt]) -> int:
    """How many opening statements need not run again: they are unedited, and their work stands."""
    for done, (new, old) in enumerate(zip(edited[:-1], original, strict=False)):
        later = original[done + 1 :]
        is_plain = all(isinstance(statement, ast.Assign) for statement in [old, *later])
        if not is_plain or ast.dump(new) != ast.dump(old) or _stored(old) & _touched(later):
            return done
    return min(len(edited) - 1, len(original))


def _touched(statements: list[ast.stmt]) -> set[str]:
    """The names in the targets of assignments, as `table` is in `table["x"] = 1`."""
    targets = [target for statement in statements for target in getattr(statement, "targets", [])]
    return {n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)}


def _edit(code: str, edits: Mapping[str, str]) -> str:
    """Whole words only. A name is left alone where it is assigned, or is an argument's label."""
    starts = [0, *(match.end() for match in re.finditer(b"\n", code.encode()))]
    labels = {
        starts[node.lineno - 1] + node.col_offset
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.keyword | ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    }
    unused = set(edits)

    def replace(match: re.Match[str]) -> str:
        if match[0].isidentifier() and len(code[: match.start()].encode()) in labels:
            return match[0]
        unused.discard(match[0])
        return edits[match[0]]

    edited = re.sub("|".join(map(_whole, sorted(edits, key=len, reverse=True))), replace, code)
    if unused:
        raise ValueError(f"the solution has no {min(unused)!r} to replace.")
    return edited


def _whole(text: str) -> str:
    before = r"(?<![\w.])" if text[0].isdigit() else r"(?<!\w)" * bool(re.match(r"\w", text))
    after = r"(?!\w|\.\d)" * bool(re.match(r"\w", text[-1]))
    return f"{before}{re.escape(text)}{after}"
