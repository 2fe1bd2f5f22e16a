"""Find the faulty step in a student's own code, by trying small edits to it.

An edit that makes the answer right, or makes it a known mistake, shows where the fault lies. The
student is asked about that place, and is never shown the edit.
"""

import ast
import inspect
import itertools
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from labkit.exercises import Key
from labkit.exercises.compare import Tolerance, grid, has_values, same
from labkit.exercises.judge import is_usable
from labkit.exercises.lineage import step_of
from labkit.exercises.plain import to_plain
from labkit.exercises.records import Plain
from labkit.exercises.routes import parameters
from labkit.exercises.slips import two_slips
from labkit.exercises.verdict import listed
from labkit.tutor import trial
from labkit.tutor.code import made_in, parsed
from labkit.tutor.edits import Edit, Editor, edited
from labkit.tutor.kernel import Run
from labkit.tutor.symptoms import first_gap, never_true, repeated_list
from labkit.tutor.syntax import comma_in_number

SECONDS = 0.8
MAX_NODES = 600
_EXACT = Tolerance(within=1e-7, figures=8)
_ANSWER = "__answer__"


def faulty_step(
    key: Key, name: str, run: Run, variables: dict[str, Any], answer: Plain | None
) -> str:
    """A question about the faulty step, or "". `answer` is None if the code raised."""
    exercise = key.source.exercises[name]
    if exercise.solve is None or exercise.scoring or key.form(name) == "plot":
        return ""
    found = [""]
    with suppress(Exception):  # This is only ever an extra, so nothing in it may stop a check.
        search = _Search(key, name, run, variables, knows_mistakes=answer is not None)
        with trial.harmlessly(SECONDS):
            for finding in search.findings(answer):
                found.append(finding)
    return found[-1]


class _Search:
    def __init__(
        self, key: Key, name: str, run: Run, variables: dict[str, Any], knows_mistakes: bool
    ) -> None:
        self._key, self._exercise, self._notebook = key, key.source.exercises[name], variables
        assert self._exercise.solve
        self._expected = key.result(name, self._exercise.solve)
        self._variables, self._code = variables | run.before, run.code
        self._statements = _behind_answer(parsed(run.code).body, name)
        self._solution = parsed(self._exercise.solution)
        is_function = self._exercise.kind == "function"
        self._inputs = (
            {}
            if is_function
            else {
                p: key.givens(name)[p] if p in key.givens(name) else key.value(p)
                for p in parameters(self._exercise.solve)
            }
        )
        self._constants = {n: v for n, v in self._inputs.items() if type(v) in (int, float, str)}
        # What the cell made last time, or made just now, is not there at its start.
        for stale in made_in(run.code) - run.before.keys():
            self._variables.pop(stale, None)
        self._known = self._constants | self._variables
        self._editor = Editor(
            self._statements,
            run.code,
            self._solution,
            self._known | {n: variables[n] for n in made_in(run.code) & variables.keys()},
            self._constants,
        )
        self._nodes = [node for statement in self._statements for node in ast.walk(statement)]
        self._mistakes = [
            (key.result(name, mistake), mistake.message)
            for mistake in self._exercise.mistakes.values()
            if knows_mistakes
        ]

    def findings(self, answer: Plain | None) -> Iterator[str]:
        """Ever better things to say, so that the last one stands when time runs out."""
        changed = set().union(*(step_of(statement).changes for statement in self._statements))
        is_safe = not any(trial.is_shared(self._variables.get(name)) for name in changed)
        if len(self._nodes) > MAX_NODES or not is_safe:
            return
        if not any(
            isinstance(node, ast.Name)
            and isinstance(node.ctx, ast.Load)
            and node.id != self._exercise.name
            for node in self._nodes
        ):
            yield (
                "You typed the value in, so the check cannot see where your working went astray. "
                "Write the calculation as code, and it can."
            )
        if advice := comma_in_number(self._code):
            yield advice
            return
        seen: dict[ast.AST, Any] = {}
        own = self._try({}, seen)
        if answer is not None and own != answer:
            if own != self._try({}):
                yield (
                    "Your cell gives another answer each time that it runs. Does the task name a "
                    "`random_state`?"
                )
            return
        is_gap = answer is not None and has_values(answer) and None in grid(answer).ravel()
        for symptom in [never_true, repeated_list, *[first_gap] * is_gap]:
            if advice := symptom(list(seen), self._code, seen.get):
                yield advice
                if symptom is not first_gap:
                    return
                ours = self._solution_steps()
                yield from (f"{advice} {repair}" for repair in self._repairs(seen, ours))
                return
        ours = self._solution_steps()
        yield from filter(
            None, [self._left_out(), answer and self._right_so_far(seen, ours, answer)]
        )
        yield from self._repairs(seen, ours)

    def _repairs(self, seen: dict[ast.AST, Any], ours: list[Any]) -> Iterator[str]:
        edits = self._editor.edits()
        if not _is_telling(self._expected):  # A wrong edit could hit a small count by chance.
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
                if _are_apart(*pair) and pair[0].doubt + pair[1].doubt < 2
            ),
        )
        has_mistake, halfway = False, time.monotonic() + SECONDS / 2
        borrowed = self._borrowed(seen, ours)
        for tried in tries:
            if borrowed and (len(tried) == 2 or time.monotonic() > halfway) and not has_mistake:
                yield from itertools.islice(borrowed, 1)
                borrowed = None
            result = self._try({edit.node: edit.new for edit in tried})
            if result and same(result, self._expected, self._exercise.tolerance):
                questions = [edit.question for edit in tried]
                yield two_slips(*questions) if len(set(questions)) == 2 else questions[0]
                return
            if result and not has_mistake and len(tried) == 1 and tried[0].doubt <= 0.3:
                for value, message in self._mistakes:
                    if _is_telling(value) and same(result, value, _EXACT) and not has_mistake:
                        has_mistake = True
                        yield two_slips(tried[0].question, f"With that mended: {message}")
        if borrowed and not has_mistake:
            yield from itertools.islice(borrowed, 1)

    def _borrowed(self, seen: dict[ast.AST, Any], ours: list[Any]) -> Iterator[str] | None:
        """The smallest piece that mends the answer when it is given a value of the solution."""
        if self._exercise.kind == "function" or not _is_telling(self._expected):
            return None
        steps = [value for value in ours if not self._is_right(value)]
        pieces = sorted(seen, key=_size)

        def search() -> Iterator[str]:
            for piece, value in itertools.product(pieces, steps):
                if _shape(seen[piece]) == _shape(value) and not callable(value):
                    result = self._try({piece: ast.Name("__ours__", ast.Load())}, ours=value)
                    if result and same(result, self._expected, self._exercise.tolerance):
                        yield (
                            "The rest of your working is sound, and the slip is in "
                            f"{self._editor.show(piece)}. What should that piece give?"
                        )

        return search()

    def _right_so_far(self, seen: dict[ast.AST, Any], ours: list[Any], answer: Plain) -> str:
        """The last piece of the student's working that the solution also reaches."""
        steps = [plain for plain in map(to_plain, ours) if _is_telling(plain)]
        if any(same(answer, step, _EXACT) for step in steps):
            return (
                "What you have is one of the steps on the way, but not the last. Reread the task: "
                "what is still to be done with it?"
            )
        inputs = [to_plain(value) for value in self._inputs.values() if _shape(value)[1:] == ((),)]
        for piece in reversed(seen):
            does_work = any(
                isinstance(n, ast.Call | ast.BinOp | ast.Compare) for n in ast.walk(piece)
            )
            plain = to_plain(seen[piece]) if does_work else {"kind": "blank"}
            is_count = isinstance(plain.get("value"), int)  # Two different counts can be equal.
            if (
                not is_count
                and plain not in inputs
                and any(
                    same(plain, step, _EXACT) for step in steps if step["kind"] == plain["kind"]
                )
            ):
                return (
                    f"{self._editor.show(piece)} is right. The slip lies elsewhere: what do you "
                    "do with it, and what do you combine it with?"
                )
        return ""

    def _left_out(self) -> str:
        """Something that the task names, the solution uses, and the student's code does not."""
        named = set(re.findall(r"`(\w+)`", self._exercise.prompt))
        unused = (named & set(re.findall(r"\w+", self._exercise.solution))) - self._constants.keys()
        unused -= set(re.findall(r"\w+", self._code))
        # A number may have been copied from the very thing that the task names.
        numbers = (getattr(node, "value", None) for node in self._nodes)
        if any(isinstance(number, float) and number != round(number, 2) for number in numbers):
            return ""
        return (
            f"The task speaks of {listed(sorted(unused))}, which your code does not use."
            if unused
            else ""
        )

    def _try(
        self,
        edits: dict[ast.AST, ast.AST],
        seen: dict[ast.AST, Any] | None = None,
        ours: Any = None,
    ) -> Plain | None:
        """The answer with these edits made, or None if the code then fails."""
        statements = edited(self._statements, edits if seen is None else _recording(self._nodes))
        names = {node.id for s in statements for node in ast.walk(s) if isinstance(node, ast.Name)}
        try:
            variables = trial.copies(names, self._known, self._notebook)
            variables |= {
                "__ours__": ours,
                "__see__": _recorder(self._nodes, {} if seen is None else seen),
            }
            trial.run(statements, variables)
            result = to_plain(variables[_ANSWER], self._exercise.trials)
        except (Exception, SystemExit):
            return None
        return result if is_usable(result) or seen is not None else None

    def _solution_steps(self) -> list[Any]:
        """The values that the solution passes through."""
        nodes, seen = list(ast.walk(self._solution)), dict[ast.AST, Any]()
        assert self._exercise.solve
        variables = self._exercise.solve.__globals__ | trial.copies(
            {*self._inputs}, self._inputs, {}
        )
        variables["__see__"] = _recorder(nodes, seen)
        trial.run(edited(self._solution.body, _recording(nodes)), variables)
        if self._exercise.kind == "function":
            to_plain(variables[self._exercise.name], self._exercise.trials)
        return [
            value for node, value in seen.items() if not isinstance(node, ast.Name | ast.Constant)
        ]

    def _is_right(self, value: Any) -> bool:
        return same(
            to_plain(value, self._exercise.trials), self._expected, self._exercise.tolerance
        )


def _behind_answer(body: list[ast.stmt], name: str) -> list[ast.stmt]:
    """The statements that the checked value needs. Printing and plotting are left out."""
    steps = [(statement, step_of(statement)) for statement in body]
    ends = [
        (i, value) for i, (_, step) in enumerate(steps) for n, value in step.checks if n == name
    ]
    end, value = ends[-1] if ends else (len(steps), ast.Name(name, ast.Load()))
    kept: list[ast.stmt] = [ast.Assign([ast.Name(_ANSWER, ast.Store())], value)]
    needed = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}
    for statement, step in reversed(steps[:end]):
        is_setting = isinstance(statement, ast.Import | ast.ImportFrom) or ".seed(" in ast.unparse(
            statement
        )
        if is_setting or (step.makes | step.changes) & needed:
            kept.insert(0, statement)
            needed |= step.reads
    return kept


def _are_apart(first: Edit, second: Edit) -> bool:
    """A step added on top of an edited one may only undo it. Brackets can hold another slip."""
    inner, outer = sorted([first, second], key=lambda edit: _size(edit.node))
    is_added = outer.node in ast.walk(outer.new) and inner.node in ast.walk(outer.node)
    return first.node is not second.node and not is_added


def _recording(nodes: list[ast.AST]) -> dict[ast.AST, ast.AST]:
    """Edits that pass each piece's value to `__see__`."""
    kinds = (
        ast.Call | ast.BinOp | ast.Compare | ast.UnaryOp | ast.Subscript | ast.Attribute | ast.Name
    )
    return {
        node: ast.Call(ast.Name("__see__", ast.Load()), [ast.Constant(number), node], [])
        for number, node in enumerate(nodes)
        if isinstance(node, kinds)
        and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    }


def _recorder(nodes: list[ast.AST], seen: dict[ast.AST, Any]) -> Any:
    def see(number: int, value: Any) -> Any:
        if not callable(value) and not inspect.ismodule(value):
            seen.setdefault(nodes[number], value)
        return value

    return see


def _is_telling(plain: Plain) -> bool:
    """Whether a value is too particular to be reached by chance."""
    if plain["kind"] == "calls":
        return any(map(_is_telling, plain["results"]))
    if not has_values(plain):
        return plain["kind"] in ("model", "predictions")
    values = grid(plain).ravel()
    return len(values) > 3 or any(
        isinstance(v, int | float) and (abs(v) > 20 or v * 4 % 1) for v in values
    )


def _size(node: ast.AST) -> int:
    return sum(1 for _ in ast.walk(node))


def _shape(value: Any) -> tuple[Any, ...]:
    """Only a value of the same build can stand in for another."""
    if isinstance(value, int | float) or getattr(value, "shape", None) == ():
        return "number", ()
    return ("values", len(value.shape)) if hasattr(value, "shape") else (type(value), None)
