"""Run a student's cell again, with or without edits, and see the value of each piece of it."""

import ast
import inspect
from typing import Any

from labkit.exercises import Key
from labkit.exercises.givens import drawing_aside
from labkit.exercises.judge import is_usable
from labkit.exercises.lineage import step_of
from labkit.exercises.plain import to_plain
from labkit.exercises.records import Plain
from labkit.exercises.routes import parameters
from labkit.tutor import trial
from labkit.tutor.code import made_in, parsed
from labkit.tutor.edits import edited, is_read
from labkit.tutor.kernel import Run

MAX_NODES = 600
_ANSWER = "__answer__"


class Reruns:
    """Use it only inside `trial.harmlessly`."""

    def __init__(self, key: Key, name: str, run: Run, notebook: dict[str, Any]) -> None:
        self._exercise, self._notebook = key.source.exercises[name], notebook
        assert self._exercise.solve
        self.is_plot = key.form(name) == "plot"
        self.statements = _behind_answer(parsed(run.code).body, name, self.is_plot)
        self.nodes = [node for statement in self.statements for node in ast.walk(statement)]
        self.solution, givens = parsed(self._exercise.solution), key.givens(name)
        needs = () if self._exercise.kind == "function" else parameters(self._exercise.solve)
        self.inputs = {p: givens[p] if p in givens else key.value(p) for p in needs}
        self.constants = {n: v for n, v in self.inputs.items() if type(v) in (int, float, str)}
        # What the cell made last time, or made just now, is not there at its start.
        stale = made_in(run.code) - run.before.keys()
        self.known = self.constants | {
            n: v for n, v in (notebook | run.before).items() if n not in stale
        }
        changed = set().union(*(step_of(statement).changes for statement in self.statements))
        is_safe = not any(trial.is_shared(self.known.get(name)) for name in changed)
        self.is_possible = is_safe and len(self.nodes) <= MAX_NODES
        # The variables before each statement, so that a trial starts at the first that it edits.
        self._starts: dict[int, dict[str, Any]] = {}

    def result(
        self,
        edits: dict[ast.AST, ast.AST],
        seen: dict[ast.AST, Any] | None = None,
        ours: Any = None,
    ) -> Plain | None:
        """The answer with these edits made, or None if the code then fails."""
        touched = (
            n for n, s in enumerate(self.statements) if not edits.keys().isdisjoint(ast.walk(s))
        )
        first = next(touched, 0)
        start = max((n for n in self._starts if n <= first), default=0)
        changes = edits if seen is None else _recording(self.nodes)
        statements = edited(self.statements[start:], changes)
        names = {node.id for s in statements for node in ast.walk(s) if isinstance(node, ast.Name)}
        try:
            known = self.known | self._starts.get(start, {})
            variables = trial.copies(names, known, self._notebook)
            variables |= {
                "__ours__": ours,
                "__see__": _recorder(self.nodes, {} if seen is None else seen),
            }
            with drawing_aside():
                for number, statement in enumerate(statements):
                    if seen is not None:
                        self._keep_start(number, variables)
                    trial.run([statement], variables)
                result = to_plain(variables[_ANSWER], self._exercise.trials)
        except (Exception, SystemExit):
            return None
        return result if is_usable(result) or seen is not None else None

    def _keep_start(self, number: int, variables: dict[str, Any]) -> None:
        """Not if a later statement changes one in place, nor for the cell's own functions."""
        made = set().union(
            *(step_of(s).makes | step_of(s).changes for s in self.statements[:number])
        )
        later = set().union(*(step_of(statement).changes for statement in self.statements[number:]))
        own = {name: variables[name] for name in made & variables.keys()}
        is_plain = all(isinstance(s, ast.Assign) for s in self.statements[:number])
        is_plain &= not any(map(inspect.isfunction, own.values()))
        if is_plain and not made & later and not self.is_plot:
            self._starts[number] = own

    def solution_steps(self) -> list[Any]:
        """The values that the solution passes through."""
        nodes, seen = list(ast.walk(self.solution)), dict[ast.AST, Any]()
        assert self._exercise.solve
        variables = self._exercise.solve.__globals__ | trial.copies({*self.inputs}, self.inputs, {})
        variables["__see__"] = _recorder(nodes, seen)
        with drawing_aside():
            trial.run(edited(self.solution.body, _recording(nodes)), variables)
        if self._exercise.kind == "function":
            to_plain(variables[self._exercise.name], self._exercise.trials)
        return [
            value for node, value in seen.items() if not isinstance(node, ast.Name | ast.Constant)
        ]


def _behind_answer(body: list[ast.stmt], name: str, is_plot: bool) -> list[ast.stmt]:
    """The statements that the checked value needs. Printing and other drawing are left out."""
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
        is_setting |= is_plot and bool(step.reads & {"sns", "plt", "ax", name})
        if is_setting or (step.makes | step.changes) & needed:
            kept.insert(0, statement)
            needed |= step.reads
    return kept


def _recording(nodes: list[ast.AST]) -> dict[ast.AST, ast.AST]:
    """Edits that pass each piece's value to `__see__`."""
    kinds = (
        ast.Call | ast.BinOp | ast.Compare | ast.UnaryOp | ast.Subscript | ast.Attribute | ast.Name
    )
    return {
        node: ast.Call(ast.Name("__see__", ast.Load()), [ast.Constant(number), node], [])
        for number, node in enumerate(nodes)
        if isinstance(node, kinds) and is_read(node)
    }


def _recorder(nodes: list[ast.AST], seen: dict[ast.AST, Any]) -> Any:
    def see(number: int, value: Any) -> Any:
        if not callable(value) and not inspect.ismodule(value):
            seen.setdefault(nodes[number], value)
        return value

    return see
