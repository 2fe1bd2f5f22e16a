"""Find the faulty step in a student's own code, by trying small edits to it.

An edit that makes the answer right, or makes it a known mistake, shows where the fault lies. The
student is asked about that place, and is never shown the edit.
"""

import ast
import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from labkit.exercises import Key
from labkit.exercises.compare import Tolerance, grid, has_values, same
from labkit.exercises.lineage import step_of
from labkit.exercises.plain import to_plain
from labkit.exercises.records import Plain
from labkit.exercises.slips import two_slips
from labkit.exercises.verdict import four_figures
from labkit.tutor import clues, trial
from labkit.tutor.code import made_in
from labkit.tutor.edits import Edit, Editor, size
from labkit.tutor.failure import kind_of
from labkit.tutor.kernel import Run
from labkit.tutor.reruns import Reruns
from labkit.tutor.symptoms import crowded_item, first_gap, never_true, repeated_list, unmatched_rows
from labkit.tutor.syntax import comma_in_number

SECONDS = 0.8
EXACT = Tolerance(within=1e-7, figures=8)


def faulty_step(
    key: Key,
    name: str,
    run: Run,
    variables: dict[str, Any],
    answer: Plain | None,
    origin: clues.Origin,
    only_repairs: bool = False,
) -> str:
    """A question about the faulty step, or "". `answer` is None if the code raised."""
    exercise = key.source.exercises[name]
    if exercise.solve is None or exercise.scoring:
        return ""
    best = ""
    with suppress(Exception):  # This is only ever an extra, so nothing in it may stop a check.
        search = _Search(key, name, run, variables, knows_mistakes=answer is not None)
        with trial.harmlessly(SECONDS):
            findings = search.one_repair() if only_repairs else search.findings(answer, origin)
            for finding in findings:
                best = finding
    return best


class _Search:
    def __init__(
        self, key: Key, name: str, run: Run, variables: dict[str, Any], knows_mistakes: bool
    ) -> None:
        self._exercise, self._notebook, self._code = key.source.exercises[name], variables, run.code
        assert self._exercise.solve
        self._expected = key.result(name, self._exercise.solve)
        self._reruns = reruns = Reruns(key, name, run, variables)
        made = {n: variables[n] for n in made_in(run.code) & variables.keys()}
        self._editor = Editor(
            reruns.statements, run.code, reruns.solution, reruns.known | made, reruns.constants
        )
        self._mistakes = [
            (key.result(name, mistake), mistake.message)
            for mistake in self._exercise.mistakes.values()
            if knows_mistakes
        ]

    def findings(self, answer: Plain | None, origin: clues.Origin) -> Iterator[str]:
        """Ever better things to say, so that the last one stands when time runs out."""
        code = self._code
        if advice := comma_in_number(code) or clues.loop_slip(code, self._exercise.solution):
            yield advice
            return
        if answer is None:  # The error's own account says more than a clue could.
            yield from self.one_repair()
            return
        for symptom in self._symptoms():  # The notebook's variables may show one already.
            if advice := symptom(
                self._reruns.nodes, code, lambda n: self._notebook.get(getattr(n, "id", ""))
            ):
                yield advice
                break
        else:
            clue = clues.best(self._exercise, code, self._reruns, origin, None)
            yield clue or clues.last_resort(self._exercise, code, self._reruns)
        if not self._reruns.is_possible:
            return
        seen: dict[ast.AST, Any] = {}
        own = self._reruns.result({}, seen)
        if own != answer and self._expected["kind"] != "plot":
            if own != self._reruns.result({}, {}):
                yield (
                    "Your cell gives another answer each time that it runs. Does the task name a "
                    "`random_state`?"
                )
            return
        is_gap = has_values(answer) and None in grid(answer).ravel()
        for symptom in [*self._symptoms(), *[first_gap] * is_gap]:
            if advice := symptom([*seen, *self._reruns.nodes], code, seen.get):
                yield advice
                if symptom not in (never_true, repeated_list):
                    yield from (f"{advice} {repair}" for repair in self._repairs(seen, []))
                return
        ours = self._reruns.solution_steps()
        steps = [to_plain(value) for value in ours]
        clue = clues.best(self._exercise, code, self._reruns, origin, ours)
        if any(same(answer, step, EXACT) for step in steps if is_telling(step)):
            clue = (
                "What you have is one of the steps on the way, but not the last. Reread the task: "
                "what is still to be done with it?"
            )
        yield (
            clue
            or self._astray(seen, steps)
            or clues.last_resort(self._exercise, code, self._reruns)
        )
        yield from self._repairs(seen, [] if clue else ours)

    def _symptoms(self) -> list[Callable[..., str]]:
        is_list = self._expected["kind"] == "list"
        return [never_true, repeated_list, unmatched_rows, *[crowded_item] * is_list]

    def one_repair(self) -> Iterator[str]:
        """A likely single edit that makes the answer right."""
        for edit in self._editor.edits() if self._reruns.is_possible else ():
            if edit.doubt <= 1.2 and self._is_repair(self._reruns.result(edit.changes)):
                yield edit.question
                return

    def _is_repair(self, result: Plain | None) -> bool:
        return bool(result and same(result, self._expected, self._exercise.tolerance))

    def _repairs(self, seen: dict[ast.AST, Any], ours: list[Any]) -> Iterator[str]:
        edits = self._editor.edits()
        if not is_telling(self._expected):  # A wrong edit could hit a small count by chance.
            edits = [edit for edit in edits if edit.doubt <= 1]
        likely = [edit for edit in edits if edit.doubt <= 1.3]
        pairs = sorted(
            itertools.combinations(likely[:40], 2), key=lambda p: p[0].doubt + p[1].doubt
        )
        tries: Iterator[tuple[Edit, ...]] = itertools.chain(
            ((edit,) for edit in likely),
            ((edit,) for edit in edits[len(likely) :][:150]),
            (
                pair
                for pair in pairs[:150]
                if _are_apart(*pair) and pair[0].doubt + pair[1].doubt < 1.7
            ),
        )
        has_mistake, halfway = False, time.monotonic() + SECONDS / 2
        borrowed = self._borrowed(seen, ours)
        for tried in tries:
            if borrowed and (len(tried) == 2 or time.monotonic() > halfway) and not has_mistake:
                yield from itertools.islice(borrowed, 1)
                borrowed = None
            result = self._reruns.result(
                {old: new for edit in tried for old, new in edit.changes.items()}
            )
            if self._is_repair(result):
                questions = [edit.question for edit in tried]
                yield two_slips(*questions) if len(set(questions)) == 2 else questions[0]
                return
            if result and not has_mistake and len(tried) == 1 and _is_plain_slip(tried[0]):
                for value, message in self._mistakes:
                    if is_telling(value) and same(result, value, EXACT):
                        has_mistake = True
                        yield two_slips(tried[0].question, f"With that mended: {message}")
                        break
        if borrowed and not has_mistake:
            yield from itertools.islice(borrowed, 1)

    def _borrowed(self, seen: dict[ast.AST, Any], ours: list[Any]) -> Iterator[str] | None:
        """The smallest piece that mends the answer when it is given a value of the solution."""
        if self._exercise.kind == "function" or not is_telling(self._expected):
            return None
        steps = [value for value in ours if _is_data(value) and not self._is_right(value)]
        pieces = sorted((p for p in seen if getattr(p, "id", "") != self._exercise.name), key=size)

        def search() -> Iterator[str]:
            for piece, value in itertools.product(pieces, steps):
                if _shape(seen[piece]) == _shape(value):
                    result = self._reruns.result(
                        {piece: ast.Name("__ours__", ast.Load())}, ours=value
                    )
                    if self._is_repair(result):
                        yield (
                            f"The slip is in {self._editor.show(piece)}, which gives "
                            f"{_described(seen[piece])}. With the right value there, the rest of "
                            "your working would be sound. What does the task need at that place?"
                        )

        return search()

    def _astray(self, seen: dict[ast.AST, Any], steps: list[Plain]) -> str:
        """The first step that takes a value of the solution's, and leads away from it."""
        steps = [step for step in steps if is_telling(step)]
        right = [
            piece
            for piece, value in seen.items()
            if is_telling(plain := to_plain(value))
            if any(same(plain, step, EXACT) for step in steps if step["kind"] == plain["kind"])
        ]
        names = {n.id for n in right if isinstance(n, ast.Name)} & made_in(self._code)
        sound = {part for piece in right for part in ast.walk(piece)}
        # A line that feeds a right piece is sound too, though we may have no such step.
        behind = {part.id for part in sound if isinstance(part, ast.Name)}
        wrong: list[ast.stmt] = []
        for statement in reversed(self._reruns.statements[:-1]):
            step, value = step_of(statement), getattr(statement, "value", None)
            if value in sound or (step.makes and step.makes <= behind):
                behind |= step.reads
            elif not isinstance(statement, ast.Import | ast.ImportFrom):
                wrong.insert(0, statement)
        wrong = [s for s in wrong if not isinstance(getattr(s, "value", None), ast.Name | ast.List)]
        # Of several, the first may be only another way to a value that we do not work out.
        if len(wrong) != 1 or not isinstance(first := wrong[0], ast.Assign):
            return ""
        inside = [p for p in ast.walk(first.value) if p in right and size(p) > 5]
        inside += [p for p in ast.walk(first.value) if getattr(p, "id", "") in names]
        if not inside or self._expected["kind"] == "plot":
            return ""
        line, part = self._editor.show(first), self._editor.show(inside[0])
        gives = f" It gives {_described(seen[first.value])}." if first.value in seen else ""
        return (
            f"Your working agrees with ours as far as {part}, and parts from it in the line "
            f"{line}.{gives} What should that line do with {part}?"
        )

    def _is_right(self, value: Any) -> bool:
        return same(
            to_plain(value, self._exercise.trials), self._expected, self._exercise.tolerance
        )


def _is_plain_slip(edit: Edit) -> bool:
    """A 0 in a number's place, or two steps in another order, give some mistake or other."""
    is_number = isinstance(getattr(edit.node, "value", None), int | float)
    return edit.doubt <= 0.3 and not is_number and not isinstance(edit.node, ast.Call)


def _are_apart(first: Edit, second: Edit) -> bool:
    """A step added on top of an edited one may only undo it. Brackets can hold another slip."""
    inner, outer = sorted([first, second], key=lambda edit: size(edit.node))
    is_added = outer.node in ast.walk(outer.new) and inner.node in ast.walk(outer.node)
    return first.changes.keys().isdisjoint(second.changes) and not is_added


def is_telling(plain: Plain) -> bool:
    """Whether a value is too particular to be reached by chance."""
    if plain["kind"] == "calls":
        return any(map(is_telling, plain["results"]))
    if not has_values(plain):
        return plain["kind"] in ("model", "predictions")
    values = grid(plain).ravel()
    return len(values) > 3 or any(
        isinstance(v, int | float) and (abs(v) > 20 or v * 4 % 1) for v in values
    )


def _described(value: Any) -> str:
    is_number = isinstance(value, int | float | np.number)
    return four_figures(float(value)) if is_number else kind_of(value)


def _is_data(value: Any) -> bool:
    return to_plain(value)["kind"] != "other"


def _shape(value: Any) -> tuple[Any, ...]:
    """Only a value of the same build can stand in for another."""
    if isinstance(value, int | float) or getattr(value, "shape", None) == ():
        return "number", ()
    return ("values", len(value.shape)) if hasattr(value, "shape") else (type(value), None)
