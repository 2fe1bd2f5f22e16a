"""Read a cell's code without running it."""

import ast
import re
from functools import lru_cache

from labkit.exercises.lineage import steps_in, without_magics


@lru_cache(maxsize=500)
def parsed(code: str) -> ast.Module:
    """The cell's tree, which is empty if the cell does not parse."""
    try:
        return ast.parse(without_magics(code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


@lru_cache(maxsize=500)
def made_in(code: str) -> frozenset[str]:
    """The variables that a cell makes, and the names that it imports."""
    aliases = (node for node in ast.walk(parsed(code)) if isinstance(node, ast.alias))
    imported = {alias.asname or alias.name.partition(".")[0] for alias in aliases}
    return frozenset(imported).union(*(step.makes for step in steps_in(code)))


@lru_cache(maxsize=500)
def inputs_of(code: str) -> frozenset[str]:
    """The variables that a cell reads before it makes them."""
    inputs, made = set[str](), set[str]()
    for step in steps_in(code):
        inputs |= (step.reads | step.changes) - made
        made |= step.makes
    return frozenset(inputs)


def is_only_about_lab(code: str) -> bool:
    """Whether a cell holds nothing but lines such as `lab.progress()`."""
    return all(re.match(r"\s*(lab\.|#|$)", line) for line in code.splitlines())


def text_of(node: ast.AST, code: str, most: int = 70) -> str:
    """A piece of code as it was typed, on one line, and with its middle left out if it is long."""
    typed = ast.get_source_segment(without_magics(code), node) or ast.unparse(node)
    text = " ".join(typed.split())
    return text if len(text) <= most else f"{text[: most // 2 - 5]} … {text[-most // 2 - 2 :]}"
