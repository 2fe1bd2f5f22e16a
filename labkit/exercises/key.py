"""One student's answer key: the source's `given` cells, run apart from the student's notebook."""

import contextlib
import copy
import inspect
import io
import traceback
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from labkit.errors import LabkitError
from labkit.exercises.exercise import Exercise, Function
from labkit.exercises.forms import form_of
from labkit.exercises.homework import Homework
from labkit.exercises.judge import judge
from labkit.exercises.plain import Plain, to_plain
from labkit.exercises.verdict import Verdict

if TYPE_CHECKING:
    from labkit.exercises.source import Source


class Key:
    """Works out right and known wrong answers when they are first needed."""

    def __init__(self, source: "Source", student_id: str = "") -> None:
        self.source = source
        self._variables = source.imports | {"lab": Homework(source.name, student_id, quiet=True)}
        self._steps_done = 0
        self._inputs: dict[str, dict[str, Any]] = {}
        self._values: dict[tuple[str, Function], Any] = {}
        self._results: dict[tuple[str, Function], Plain] = {}

    def judge(self, name: str, answer: Plain) -> Verdict:
        """The verdict on a plain answer to the exercise `name`."""
        return judge(self.source.exercises[name], answer, lambda route: self.result(name, route))

    def form(self, name: str) -> str:
        """The form that an answer to `name` must have."""
        exercise = self.source.exercises[name]
        if exercise.solve is None:
            return "letter" if exercise.kind == "question" else "text"
        return form_of(self.result(name, exercise.solve))

    def result(self, name: str, route: Function) -> Plain:
        """What a solution or a mistake gives, as plain data."""
        exercise = self.source.exercises[name]
        if (name, route) not in self._results:
            try:
                with _quietly():
                    self._results[name, route] = to_plain(self.value(name, route), exercise.trials)
            except LabkitError:
                raise
            except Exception as error:
                if route is exercise.solve:
                    raise self._fault(f"The solution of {name}", error) from error
                # A wrong route may be impossible on some data; then nobody can have taken it.
                self._results[name, route] = {"kind": "other", "what": f"failed with {error!r}"}
        return self._results[name, route]

    def value(self, name: str, route: Function | None = None) -> Any:
        """What a route gives, as a Python object. The default route is the solution."""
        exercise = self.source.exercises[name]
        route = route or exercise.solve
        if route is None:
            letters = [letter for letter, option in exercise.options.items() if option.is_right]
            return letters[0] if letters else exercise.why
        if exercise.kind == "function":
            return route
        if (name, route) not in self._values:
            givens = self.givens(name)
            arguments = [
                _own_copy(givens[needed]) if needed in givens else self.value(needed)
                for needed in inspect.signature(route).parameters
            ]
            with _quietly(), contextlib.chdir(self.source.folder):
                self._values[name, route] = route(*arguments)
        return _own_copy(self._values[name, route])

    def givens(self, name: str) -> dict[str, Any]:
        """The given variables that an exercise reads, as they stood when it was set."""
        while name not in self._inputs:
            self._take_step()
        return self._inputs[name]

    def everything(self) -> dict[str, Any]:
        """All given variables and right answers, for a homework's claims to inspect."""
        answers = {name: self.value(name) for name in self.source.exercises}
        while self._steps_done < len(self.source.steps):
            self._take_step()
        return self._variables | answers

    def _take_step(self) -> None:
        step = self.source.steps[self._steps_done]
        if isinstance(step, CodeType):
            try:
                with _quietly(), contextlib.chdir(self.source.folder):
                    exec(step, self._variables)
            except Exception as error:
                raise self._fault('A "given" cell', error) from error
        else:
            self._inputs[step.name] = self._collect(step)
        self._steps_done += 1

    def _fault(self, what: str, error: Exception) -> LabkitError:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" at line {f.lineno}" for f in frames if f.filename == str(self.source.path)]
        advice = (
            'A variable must come from a cell tagged "given", and a solution must name it as a '
            "parameter."
            if isinstance(error, NameError)
            else "Mend it and try again."
        )
        place = f"{self.source.path.name} failed{''.join(lines[-1:])}"
        return LabkitError(f"{what} in {place} with {type(error).__name__}: {error}. {advice}")

    def _collect(self, exercise: Exercise) -> dict[str, Any]:
        if exercise.kind != "value" or exercise.solve is None:
            return {}
        routes = [exercise.solve, *exercise.mistakes.values()]
        needed = {name for route in routes for name in inspect.signature(route).parameters}
        # Earlier answers, and for a mistake the right one, are no given variables.
        needed -= {*self._inputs, exercise.name}
        if missing := needed - self._variables.keys():
            raise LabkitError(
                f"The exercise {exercise.name} reads {', '.join(sorted(missing))}, which no "
                'earlier cell tagged "given" makes. Tag the cell that makes it.'
            )
        return {name: _own_copy(self._variables[name]) for name in needed}


def _own_copy(value: Any) -> Any:
    """A copy that a solution may change without harm. Fits and functions are shared."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.copy(deep=False)  # pandas copies on write
    changeable = isinstance(value, np.ndarray | np.random.RandomState | list | dict | set)
    return copy.deepcopy(value) if changeable or hasattr(value, "get_params") else value


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    # Recording the warnings also holds back those that a library switches on as it loads.
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(record=True):
        warnings.simplefilter("ignore")
        yield
