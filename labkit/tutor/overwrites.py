"""Notice when a student's code changes a variable that the lesson still needs, and undo it."""

import ast
import re
from contextlib import chdir, suppress
from dataclasses import dataclass
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd
from IPython.utils.capture import capture_output

from labkit.exercises import Key, Verdict
from labkit.exercises.givens import drawing_aside, quietly
from labkit.exercises.lineage import Statements, step_of, steps_in
from labkit.exercises.models import is_unfitted
from labkit.exercises.origins import altered, given_statements
from labkit.exercises.plain import to_plain
from labkit.exercises.routes import parameters
from labkit.exercises.source import CHECKS, defined_name
from labkit.exercises.verdict import listed, mistaken, quoted
from labkit.tutor.code import inputs_of, made_in, parsed, text_of
from labkit.tutor.kernel import Kernel, Run
from labkit.worked import is_as_built


@dataclass
class _Overwrite:
    place: str  # in words
    digest: str  # of the statement
    exercise: str  # whose cell it stands in, if any
    original: Any


class Guard:
    def __init__(self, key: Key, kernel: Kernel) -> None:
        self._key, self._source, self._kernel = key, key.source, kernel
        # The notebook's code cells: a lecture cell's code, or an exercise's name.
        self.cells: list[tuple[str, str]] = []
        for cell in self._source.cells:
            names = map(defined_name, parsed(cell.body).body) if "exercise" in cell.tags else ()
            self.cells += [("", name) for name in names if name in self._source.exercises]
            self.cells += [] if cell.is_hidden else [(cell.text, "")]
        self._lecture = {step.digest for code, _ in self.cells for step in steps_in(code)}
        self._place = 0  # the cell that the student has reached
        self._overwrites: dict[str, _Overwrite] = {}
        self._blamed: set[str] = set()

    def watched(self, run: Run, exercise: str) -> set[str]:
        """The lesson's variables that a cell could change, itself or through another name."""
        if (cell := ("", exercise) if exercise else (run.code, "")) in self.cells:
            self._place = self.cells.index(cell) + (not exercise)
        variables, named = self._kernel.variables, inputs_of(run.code) | made_in(run.code)
        objects = {id(variables[name]) for name in named & variables.keys()}
        needed = (self._needed() | self._overwrites.keys()) & variables.keys()
        return {name for name in needed if id(variables[name]) in objects}

    def after(self, run: Run, exercise: str) -> str:
        """A warning, if the cell overwrote something or is a lecture cell that built on that."""
        variables, changed = self._kernel.variables, []
        is_lecture = not exercise and (
            (run.code, "") in self.cells or is_as_built(run.code, run.cell_id)
        )
        for name in run.before.keys() & (self._needed() | self._overwrites.keys()):
            earlier = self._overwrites.get(name)
            if not differs(variables.get(name), run.before[name]):
                continue
            original = earlier.original if earlier else run.before[name]
            statement = None if is_lecture else self._culprit(run.code, name)
            self._overwrites.pop(name, None)
            if statement and differs(variables.get(name), original):
                cell = f"cell [{run.number}]" if run.number else "one of your cells"
                place = f"{quoted(text_of(statement, run.code))} in {cell}"
                self._overwrites[name] = _Overwrite(
                    place, step_of(statement).digest, exercise, original
                )
                changed.append(name)
        if changed:
            return (
                f"This cell changed {listed(sorted(changed))}, which the lesson needs further on. "
                "Run `lab.restore()` to get the lesson's back, and do your own work on a copy "
                "with another name."
            )
        if is_lecture and (used := sorted(inputs_of(run.code) & self._overwrites.keys())):
            return f"So this cell's result is not the lesson's. {self._account(used[0])}"
        return ""

    def blame(self, exercise: str, made_by: Statements) -> Verdict | None:
        """The verdict on an answer that was worked out from a changed variable."""
        run, variables = self._kernel.run, self._kernel.variables
        inputs = inputs_of(run.code) if run else set(variables)
        for name, overwrite in self._overwrites.items():
            is_behind = {f"{name}={overwrite.digest}", f"{name}+{overwrite.digest}"} & made_by
            if name in inputs or (is_behind and overwrite.exercise != exercise):
                return mistaken("overwritten", self._account(name))
        found = variables | (run.before if run else {})
        changed = sorted(
            name
            for name, value in self._key.givens(exercise).items()
            if name in inputs and name in found and differs(found[name], value)
        )
        if not changed:
            return None
        self._blamed.update(changed)
        self._place = self.cells.index(("", exercise))
        if altered(given_statements(self._source).get(exercise, {}), self._kernel.lineage()):
            return mistaken(
                "other_data",
                f"These checks were written for another {listed(changed)} than this notebook "
                "makes, so they cannot judge your answer. If you edited the lesson's own code, "
                "run `lab.restore()`. If your instructor adapted the lesson, put the "
                f"`{CHECKS}` folder that came with it beside the notebook, and restart the kernel.",
            )
        return mistaken(
            "overwritten",
            f"Your {listed(changed)} is not what it was at this point in the lesson. Cells that "
            "run out of order can do that. Run `lab.restore()`, and then this cell again.",
        )

    def origin(self, name: str) -> str:
        """The lecture's statement that last made a variable, above the cell in hand."""
        for code, _ in reversed(self.cells[: self._place]):
            for node in ast.walk(parsed(code)) if name in made_in(code) else ():
                if isinstance(node, ast.Assign) and name in step_of(node).makes:
                    return text_of(node, code)
        return ""

    def restore(self) -> list[str]:
        """Run the lecture so far apart from the notebook, and take back whatever differs."""
        wanted = self._needed() | self._overwrites.keys() | self._blamed
        given = {cell.text for cell in self._source.cells if "given" in cell.tags}
        needed, codes = set(wanted), list[str]()
        for code, _ in reversed(self.cells[: self._place]):
            if code in given or any((s.makes | s.changes) & needed for s in steps_in(code)):
                codes.insert(0, code)
                needed |= inputs_of(code)
        fresh, variables = dict(self._source.imports), self._kernel.variables
        with capture_output(), quietly(), drawing_aside(), chdir(self._source.folder):
            for statement in (s for code in codes for s in parsed(code).body):
                with suppress(Exception):
                    if defined_name(statement) != "lab":
                        exec(compile(ast.Module([statement], []), "<lesson>", "exec"), fresh)
        fresh = {name: o.original for name, o in self._overwrites.items()} | fresh
        restored = sorted(
            name
            for name in wanted & fresh.keys()
            if name in self._overwrites or differs(variables.get(name), fresh[name])
        )
        variables.update({name: fresh[name] for name in restored})
        self._overwrites, self._blamed = {}, set()
        return restored

    def _needed(self) -> set[str]:
        """The variables that the lesson has made so far, and reads again before it remakes them."""
        later: set[str] = set()
        for code, name in reversed(self.cells[self._place :]):
            later = later - made_in(code) | inputs_of(code)
            if name and (exercise := self._source.exercises[name]).kind == "value":
                later |= {*parameters(exercise.solve), *re.findall(r"`(\w+)", exercise.prompt)}
        made = set().union(*(made_in(code) for code, _ in self.cells[: self._place]))
        return later & made - {"lab", "ax", "fig"}

    def _culprit(self, code: str, name: str) -> ast.stmt | None:
        """The student's own statement that changed a variable. None if the lecture's did."""
        steps = [(statement, step_of(statement)) for statement in parsed(code).body]
        steps = (
            [pair for pair in steps if name in pair[1].makes | pair[1].changes]
            or [pair for pair in steps if pair[1].changes or isinstance(pair[0], ast.Delete)]
            or steps
        )
        return steps[-1][0] if steps and steps[-1][1].digest not in self._lecture else None

    def _account(self, name: str) -> str:
        return (
            f"`{name}` no longer holds the lesson's value: {self._overwrites[name].place} changed "
            "it. Run `lab.restore()` to get it back, and then this cell again."
        )


def differs(now: Any, original: Any) -> bool:
    """Whether a variable has changed in a way that matters. Added columns do no harm."""
    if now is original:
        return False
    if isinstance(original, pd.DataFrame):
        return not (isinstance(now, pd.DataFrame) and now.filter(original.columns).equals(original))
    if isinstance(original, pd.Series):
        return not original.equals(now)
    if isinstance(original, np.ndarray):
        return not pd.Series(original.ravel()).equals(pd.Series(np.ravel(now)))
    if hasattr(original, "__code__") and hasattr(now, "__code__"):
        theirs, ours = (_workings(f.__code__, f.__doc__) for f in (now, original))
        return theirs != ours
    if hasattr(original, "get_params") and is_unfitted(original):
        # Fitting it, as a pipeline does, leaves it the same step.
        return repr(now) != repr(original)
    return to_plain(now) != to_plain(original)


def _workings(code: CodeType, doc: str | None = None) -> tuple[Any, ...]:
    """What a function does, wherever it was compiled and whatever its docstring says."""
    constants = [_workings(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.co_code, code.co_names, [c for c in constants if c not in (doc, None)]
