"""An error, with the piece of the student's code at which it arose and the values there."""

import ast
import inspect
import linecache
import re
import traceback
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from labkit.exercises.models import is_unfitted
from labkit.exercises.verdict import quoted
from labkit.tutor.code import parsed, text_of

UNKNOWN: Any = object()


class Failure:
    def __init__(self, error: BaseException, cell: str, variables: dict[str, Any]) -> None:
        self.error, self.cell, self.code, self.variables = error, cell, cell, variables
        self.text = f"{type(error).__name__}: {error}"[:5_000]
        self.node: ast.AST | None = None
        self.inner: list[Any] = []  # the frames of what the failing piece called
        steps, step = [], error.__traceback__
        while step:
            steps.append(step)
            step = step.tb_next
        self.frames = [s.tb_frame for s in steps if s.tb_frame.f_globals is variables]
        if not self.frames:
            return
        # The last step in the student's own cell, though it may have called a lecture's function.
        file = self.frames[0].f_code.co_filename
        own = [s for s in steps if s.tb_frame.f_code.co_filename == file][-1]
        self.inner = [s.tb_frame for s in steps[steps.index(own) + 1 :]]
        self.code = "".join(linecache.getlines(file)) or cell
        self.variables = variables | dict(own.tb_frame.f_locals)
        span = next(islice(own.tb_frame.f_code.co_positions(), own.tb_lasti // 2, None))
        # Python gives a method call's place from the method's name on, if it is on a later line.
        ending = [
            node
            for node in ast.walk(parsed(self.code))
            if (getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0)) == span[1::2]
            and (node.lineno, node.col_offset) <= span[::2]  # type: ignore[attr-defined]
        ]
        self.node = ending[-1] if ending else None

    @property
    def part(self) -> str:
        return self.show(self.node) if self.node else "your code"

    def show(self, node: ast.AST) -> str:
        return quoted(text_of(node, self.code))

    @cached_property
    def names(self) -> set[str]:
        """The variables in the failing piece."""
        nodes = ast.walk(self.node) if self.node else ()
        return {node.id for node in nodes if isinstance(node, ast.Name)}

    @property
    def missing_name(self) -> str:
        """The variable that does not exist, in Python's sense and not a formula's."""
        is_own = type(self.error) is NameError
        return getattr(self.error, "name", None) or "" if is_own else ""

    @property
    def operands(self) -> list[ast.expr]:
        """What the failing piece was working on."""
        match self.node:
            case ast.Call(func=function, args=args, keywords=keywords):
                owner = [function.value] if isinstance(function, ast.Attribute) else []
                owner = [o for o in owner if not inspect.ismodule(self.value(o))]
                return [*owner, *args, *(keyword.value for keyword in keywords)]
            case ast.AST():
                return [c for c in ast.iter_child_nodes(self.node) if isinstance(c, ast.expr)]
        return []

    @property
    def target(self) -> Any:
        """The object that was asked for an item, an attribute or a method."""
        if isinstance(self.error, AttributeError) and isinstance(self.node, ast.Attribute):
            if (found := self.value(self.node.value)) is not UNKNOWN:
                return found
            if not self.inner:
                return self.error.obj
        elif isinstance(self.node, ast.Subscript) and not self.inner:
            return self.value(self.node.value)
        found = self.inner[0].f_locals.get("self", UNKNOWN) if self.inner else UNKNOWN
        return found.obj if type(found).__name__.endswith("Indexer") else found

    def value(self, node: ast.AST) -> Any:
        """What a piece of code gives, if finding out calls nothing."""
        if any(
            isinstance(part, ast.Call | ast.NamedExpr | ast.comprehension)
            for part in ast.walk(node)
        ):
            return UNKNOWN
        try:
            return eval(ast.unparse(node), dict(self.variables))
        except Exception:
            return UNKNOWN

    def tables(self) -> dict[str, pd.DataFrame]:
        """The notebook's tables: first those that this cell names, and then the newest."""
        tables = {
            name: value
            for name, value in reversed(self.variables.items())
            if isinstance(value, pd.DataFrame) and not name.startswith("_")
        }
        words = set(re.findall(r"\w+", self.cell))
        return dict(
            sorted(tables.items(), key=lambda t: (t[0] not in self.names, t[0] not in words))
        )

    def inner_local(self, name: str) -> Any:
        """A variable of the library code that was called, such as a formula's `data`."""
        return next((f.f_locals[name] for f in self.inner if name in f.f_locals), UNKNOWN)

    @property
    def last_line(self) -> str:
        return traceback.format_exception_only(self.error)[-1].strip().partition("\n")[0]


def kind_of(value: Any) -> str:
    """What a value is, in a beginner's words."""
    if isinstance(value, pd.DataFrame):
        return (
            f"a whole table, of {_count(len(value), 'row')} and {_count(value.shape[1], 'column')}"
        )
    if isinstance(value, pd.Series | np.ndarray) and value.ndim == 1:
        what = {"b": "true-or-false value", "O": "text value", "U": "text value"}
        whole = "a Series" if isinstance(value, pd.Series) else "a numpy array"
        return f"{whole} of {_count(len(value), what.get(value.dtype.kind, 'number'))}"
    if isinstance(value, np.ndarray) and value.ndim == 2:
        return (
            f"a numpy array of {_count(len(value), 'row')} and {_count(value.shape[1], 'column')}"
        )
    if isinstance(value, list | tuple | set | dict):
        return f"a plain {type(value).__name__} of {_count(len(value), 'item')}"
    if is_unfitted(value):
        return "a model that has not been fitted"
    if hasattr(value, "predict") and not isinstance(value, type):
        return "a fitted model"
    kinds = [
        (value is None, "`None`"),
        (value is ..., "still `...`"),
        (isinstance(value, bool | np.bool_), "one true-or-false value"),
        (isinstance(value, int | float | np.number), "one number"),
        (isinstance(value, str), "a piece of text"),
        (inspect.ismodule(value), "a library"),
        (isinstance(value, type), "a kind of object, with no `()` after it"),
        (inspect.isroutine(value), "a function that has not been called"),
    ]
    return next((words for fits, words in kinds if fits), f"a `{type(value).__name__}`")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
