"""Where a student's code parts from the task, when no small edit makes it right."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from labkit.exercises import Exercise, Key
from labkit.exercises.compare import grid, has_values, same
from labkit.exercises.lineage import step_of
from labkit.exercises.plain import to_plain
from labkit.exercises.records import Plain
from labkit.exercises.routes import parameters
from labkit.exercises.verdict import listed, quoted
from labkit.tutor.code import inputs_of, made_in, parsed, text_of
from labkit.tutor.reruns import Reruns

# Gives the statement with which the lecture made a variable, or "" if it made none.
Origin = Callable[[str], str]
_USUAL = {*range(11), 100, 1000, 0.5, 1.96}
# Words that only show another way to the same value.
_ROUTES = {"mean", "Intercept", "np", "log", "sum", "index"}


def best(
    exercise: Exercise, code: str, reruns: Reruns, origin: Origin, ours: list[Any] | None
) -> str:
    """`ours` are the values that the solution passes through. With none, less is sure."""
    typed = [node.value for node in ast.walk(reruns.solution) if isinstance(node, ast.Constant)]
    values = [*(ours or []), *reruns.inputs.values(), *typed]
    quotes = re.findall(r"`[^`]*`", exercise.prompt)
    named = set(re.findall(r"\w+", " ".join([*quotes, exercise.starter])))
    suspects = inputs_of(code) - named - inputs_of(exercise.solution)
    suspects &= suspects if ours else made_in(exercise.solution)
    for name in reversed([getattr(node, "id", "") for node in reruns.nodes]):
        # Such a variable comes of copying an example's code, and changing only half of it.
        if (
            name in suspects
            and not name.isupper()
            and origin(name)
            and not _is_among(reruns.known.get(name), values)
        ):
            return (
                f"Your code uses `{name}`, which is left from an example above: "
                f"{quoted(origin(name))}. Is that the one that this task needs?"
            )
    known = [part for value in values for part in _typable(value)]
    is_worked = bool(ours) and bool(inputs_of(code) - {"lab"})
    return (
        needless_change(exercise, code)
        or ("" if reruns.is_plot else other_setting(reruns, code))
        or (strange_parts(exercise, reruns, code, known) if is_worked else "")
    )


def last_resort(exercise: Exercise, code: str, reruns: Reruns) -> str:
    read = {n.id for n in reruns.nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}
    if read - {exercise.name}:
        return left_out(exercise, code, {*reruns.constants})
    return (
        "You typed the value in, so the check cannot see where your working went astray. Write "
        "the calculation as code, and it can."
    )


def _is_among(value: Any, ours: list[Any]) -> bool:
    """Whether a variable may be just another name for something that the solution uses."""
    tables = [table for table in ours if isinstance(table, pd.DataFrame)]
    columns = [t[value.name] for t in tables if isinstance(value, pd.Series) and value.name in t]
    plain = to_plain(value)
    return plain["kind"] == "other" or plain in map(to_plain, [*ours, *columns])


def _typable(value: Any) -> list[Any]:
    """The numbers and labels that a student may have read off a small result and typed in."""
    value = getattr(value, "params", value)
    if isinstance(value, str | dict | list | tuple | set):
        return [str(value)[:2_000]]
    if isinstance(value, pd.DataFrame | pd.Series | np.ndarray) and value.size > 20:
        return [len(value)]
    with suppress(Exception):
        labels = [label for axis in getattr(value, "axes", []) for label in axis]
        return [*labels, *(f"{number:.6f}" for number in np.asarray(value, dtype=float).flat)]
    return []


def needless_change(exercise: Exercise, code: str) -> str:
    """In an analysis to mend, a line that the student changed and our solution keeps."""
    ours, theirs = ({*map(ast.dump, parsed(text).body)} for text in (exercise.solution, code))
    starter = parsed(exercise.starter).body
    changed = [s for s in starter if ast.dump(s) in ours - theirs and isinstance(s, ast.Assign)]
    if len(changed) != 1 or not step_of(changed[0]).makes <= made_in(code):
        return ""
    line = quoted(text_of(changed[0], exercise.starter))
    return f"You changed the line {line}, which was sound as it stood. The flaw is in another."


def other_setting(reruns: Reruns, code: str) -> str:
    """An argument that the solution also gives as a plain value, and never as this one."""
    ours = defaultdict(set)
    for word in (node for node in ast.walk(reruns.solution) if isinstance(node, ast.keyword)):
        ours[word.arg].add(word.value.value if isinstance(word.value, ast.Constant) else None)
    for word in (node for node in reruns.nodes if isinstance(node, ast.keyword)):
        own = word.value.value if isinstance(word.value, ast.Constant) else None
        if type(own) in (int, float) and ours[word.arg] and not ours[word.arg] & {own, None}:
            return f"Is {quoted(text_of(word, code))} the setting that the task calls for?"
    return ""


def strange_parts(exercise: Exercise, reruns: Reruns, code: str, known: list[Any]) -> str:
    """Typed numbers and names that are neither in the task nor anywhere in our working."""
    text = " ".join([exercise.prompt, exercise.solution, exercise.starter, *map(str, known)])
    stated = [float(n) for n in re.findall(r"\d+\.?\d*", re.sub(r"(?<=\d)[,_](?=\d{3})", "", text))]
    numbers, words = stated + [number / 100 for number in stated], {*re.findall(r"\w+", text)}
    nodes = reruns.nodes
    # Settings and labels are the student's own affair.
    free = {n.value for n in nodes if isinstance(n, ast.keyword)}
    free |= {key for n in nodes if isinstance(n, ast.Dict) for key in n.keys if key}
    free |= {n.slice for n in nodes if isinstance(n, ast.Subscript) and type(n.ctx) is ast.Store}
    own = {str(getattr(node, "value", "")) for node in free}
    strange = []
    for node in (n for n in nodes if isinstance(n, ast.Constant) and n not in free):
        if isinstance(node.value, str) and not reruns.is_plot:
            if " " in node.value and "~" not in node.value:
                continue
            strange += [w for w in re.findall(r"[a-zA-Z_]\w+", node.value) if w not in words | own]
        elif isinstance(node.value, int | float) and (exercise.starter or node.value not in _USUAL):
            is_known = any(_is_rounded(node, number) for number in numbers)
            strange += [] if is_known or node.value in (0, 1) else [text_of(node, code)]
    strange = [part for part in dict.fromkeys(strange) if part not in _ROUTES]
    if not 0 < len(strange) <= 4:
        return ""
    them = "it" if len(strange) == 1 else "them"
    return f"Our solution has no use for {listed(strange)}. Does the task call for {them}?"


def _is_rounded(typed: Any, value: float) -> bool:
    places = len(repr(typed.value).partition(".")[2])
    return abs(typed.value - value) <= max(0.51 * 10**-places, 0.002 * value) and value > 0


def left_out(exercise: Exercise, code: str, constants: set[str]) -> str:
    """Something that the task names, the solution uses, and the student's code does not."""
    named = set(re.findall(r"`(\w+)`", exercise.prompt))
    unused = (named & set(re.findall(r"\w+", exercise.solution))) - constants
    unused -= set(re.findall(r"\w+", code))
    # A number may have been copied from the very thing that the task names.
    numbers = (getattr(node, "value", None) for node in ast.walk(parsed(code)))
    if not unused or sum(isinstance(number, float) for number in numbers) > 1:
        return ""
    return f"The task speaks of {listed(sorted(unused))}, which your code does not use."


def loop_slip(code: str, solution: str) -> str:
    """A loop that stops after one turn, forgets its earlier turns, or ignores its own variable."""
    for loop in _loops(code):
        inside = [node for statement in loop.body for node in ast.walk(statement)]
        head = quoted(f"for {text_of(loop.target, code)} in {text_of(loop.iter, code, 30)}")
        if any(isinstance(statement, ast.Return) for statement in loop.body):
            return f"Your `return` is inside the loop {head}, which so ends on its first turn."
        for statement in loop.body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.List([]) | ast.Dict([])):
                    steps = map(step_of, loop.body)
                    is_kept = any(name in step.reads and step.changes - {name} for step in steps)
                    if not is_kept and not any(isinstance(node, ast.For) for node in inside):
                        return f"Each turn of {head} empties `{name}`. Start it before the loop."
        filled = {n.value.id for n in inside if _appends(n)}  # type: ignore[attr-defined]
        if old := sorted(filled & inputs_of(code) - made_in(code)):
            return (
                f"Your loop adds to `{old[0]}`, which holds values from before. Start a new list."
            )
        turn = {n.id for n in inside if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
        for later in (s for s in parsed(code).body if s.lineno > loop.lineno and not filled):
            if (
                isinstance(later, ast.Expr)
                and any(map(_appends, ast.walk(later)))
                and step_of(later).reads & turn
            ):
                line = quoted(text_of(later, code))
                return f"{line} stands after the loop, so it keeps only the last turn. Indent it."
        # If our own loop only repeats, as a simulation does, then theirs may too.
        if (own := _ignored(loop) - {"_"}) and not any(map(_ignored, _loops(solution))):
            return (
                f"Nothing inside {head} uses {listed(sorted(own))}. What should change from one "
                "turn to the next?"
            )
    return ""


def _loops(code: str) -> list[ast.For]:
    return [node for node in ast.walk(parsed(code)) if isinstance(node, ast.For)]


def _ignored(loop: ast.For) -> set[str]:
    """A loop's own variables, if its body uses none of them."""
    own = {node.id for node in ast.walk(loop.target) if isinstance(node, ast.Name)}
    used = {getattr(node, "id", "") for statement in loop.body for node in ast.walk(statement)}
    return set() if own & used else own


def _appends(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Attribute) and node.attr == "append" and type(node.value) is ast.Name
    )


def never_used(code: str) -> str:
    """A variable that the cell makes, and never reads. To add to it is not to read it."""
    nodes = list(ast.walk(parsed(code)))
    filled = {
        getattr(n, "value", None)
        for n in nodes
        if _appends(n) or (type(n) is ast.Subscript and type(n.ctx) is ast.Store)
    }
    read = {
        n.id for n in nodes if type(n) is ast.Name and type(n.ctx) is ast.Load and n not in filled
    }
    made = (n.targets[0] for n in nodes if isinstance(n, ast.Assign))
    unused = [
        n.id for n in made if isinstance(n, ast.Name) and n.id not in {*read, "_", "ax", "fig"}
    ]
    if not unused or "lab" not in read:
        return ""
    return f"Your cell makes {listed(unused[:1])} and never uses it, so look there first."


def counterexample(exercise: Exercise, answer: Plain, key: Key) -> str:
    """The smallest trial on which a function goes wrong, to be followed by hand."""
    if answer["kind"] != "calls" or not exercise.solve or not exercise.trials:
        return ""
    found = []
    results = answer["results"], key.result(exercise.name, exercise.solve).get("results", [])
    for inputs, yours, ours in zip(exercise.trials, *results, strict=False):  # type: ignore[call-overload]
        if has_values(yours) and not same(yours, ours, exercise.tolerance):
            pairs = zip(parameters(exercise.solve), map(_written, inputs), strict=False)
            found.append(
                f"With {listed(f'{name} = {value}' for name, value in pairs)}, your function gives "
                f"{quoted(_written(yours))}, and should give {quoted(_written(ours))}. Follow its "
                "lines by hand with those values."
            )
    return min((text for text in found if len(text) < 500), key=len, default="")


def _written(plain: Plain) -> str:
    values = [f"{v:.4g}" if isinstance(v, float) else str(v) for v in grid(plain).ravel()]
    return values[0] if plain["kind"] == "single" else f"[{', '.join(values)}]"
