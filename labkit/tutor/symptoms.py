"""Faults that show in the values of a student's code, with no solution to compare it with."""

import ast
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from labkit.exercises.verdict import listed, quoted
from labkit.tutor.code import text_of
from labkit.tutor.failure import kind_of

# Gives the value of a piece of the code, or something of no known type.
ValueOf = Callable[[ast.AST], Any]


def never_true(nodes: list[ast.AST], code: str, value_of: ValueOf) -> str:
    """A column is compared with a label that it does not hold."""
    for node in nodes:
        match node:
            case ast.Compare(column, [ast.Eq() | ast.NotEq()], [ast.Constant(label)]):
                values = value_of(column)
                held = values.drop_duplicates().tolist() if isinstance(values, pd.Series) else []
                if 0 < len(held) <= 20 and label not in held:
                    return (
                        f"No value of {quoted(text_of(column, code))} is {quoted(repr(label))}. It "
                        f"holds {listed(map(repr, held[:8]))}{', among others' * (len(held) > 8)}."
                    )
    return ""


def repeated_list(nodes: list[ast.AST], code: str, value_of: ValueOf) -> str:
    for node in nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            sides = [node.left, node.right]
            # `[0] * n` is meant to repeat.
            if any(type(value_of(s)) is list or len(getattr(s, "elts", "")) > 1 for s in sides):
                return (
                    f"{quoted(text_of(node, code))} repeats a plain list, and does not multiply "
                    "its values. Make it an array first, with `np.array(...)`."
                )
    return ""


def unmatched_rows(nodes: list[ast.AST], code: str, value_of: ValueOf) -> str:
    """pandas pairs two Series by their labels, and says nothing if those differ."""
    for node in nodes:
        sides: list[ast.AST] = [node.left, node.right] if isinstance(node, ast.BinOp) else []
        sides += [word.value for word in getattr(node, "keywords", []) if word.arg in ("x", "y")]
        first, second = map(value_of, sides if len(sides) == 2 else [node, node])
        are_series = isinstance(first, pd.Series) and isinstance(second, pd.Series)
        if are_series and len(sides) == 2 and {*first.index} != {*second.index}:
            one, other = (quoted(text_of(side, code, 50)) for side in sides)
            step = "Are they from the same rows?"
            if 1 in (len(first), len(second)):
                step = "Take the single number out of its Series first, with `.iloc[0]`."
            return (
                f"{one} is {kind_of(first)}, and {other} is {kind_of(second)} with other row "
                f"labels, so pandas cannot pair them up. {step}"
            )
    return ""


def crowded_item(nodes: list[ast.AST], code: str, value_of: ValueOf) -> str:
    """A list of single numbers is wanted, and one of its items holds many."""
    for node in nodes:
        match node:
            case ast.List(items) | ast.Call(ast.Attribute(attr="append"), items):
                for item in items:
                    value = value_of(item)
                    owner = type(value_of(item.value)) if isinstance(item, ast.Attribute) else None
                    if callable(getattr(owner, getattr(item, "attr", ""), None)):
                        return (
                            f"{quoted(text_of(item, code))} is a method, and needs `()` after it."
                        )
                    if isinstance(value, pd.Series | pd.DataFrame | np.ndarray) and value.size > 1:
                        return (
                            f"Each item of the list should be one number, and "
                            f"{quoted(text_of(item, code))} is {kind_of(value)}. What would "
                            "turn it into the number that you want?"
                        )
    return ""


def first_gap(nodes: list[ast.AST], code: str, value_of: ValueOf) -> str:
    """The step at which NaN or infinity first arises. `nodes` are in the order that they ran."""
    for node in nodes:
        if isinstance(node, ast.Call | ast.BinOp) and _has_gap(value_of(node)):
            causes = {
                "sqrt": "There is no square root of a negative number. Why is it negative?",
                "log": "Only a number above zero has a logarithm. What is it given?",
                "shift": "The first row has no row before it, so leave that one out.",
            }
            cause = causes.get(getattr(getattr(node, "func", None), "attr", "").rstrip("012"), "")
            parts = [value_of(part) for part in ast.iter_child_nodes(node)]
            if isinstance(node, ast.BinOp) and any(isinstance(p, pd.DataFrame) for p in parts):
                cause = "One side is a whole table. Is one column meant?"
            elif isinstance(node, ast.BinOp) and all(isinstance(p, pd.Series) for p in parts[::2]):
                is_paired = parts[0].index.equals(parts[2].index)
                cause = "" if is_paired else "Its two sides do not have the same rows."
            return (
                f"NaN or infinity first appears in {quoted(text_of(node, code))}. {cause}".strip()
            )
    return ""


def _has_gap(value: Any) -> bool:
    if isinstance(value, pd.DataFrame):
        return bool(value.size and value.isna().all(axis=None))
    values = np.asarray(value) if isinstance(value, float | np.ndarray | pd.Series) else np.zeros(0)
    return values.dtype.kind == "f" and not np.isfinite(values).all()
