"""Run a source's `given` cells for one student, apart from the student's notebook."""

import contextlib
import copy
import io
import sys
import traceback
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

from labkit.errors import LabkitError
from labkit.exercises.contents import Contents
from labkit.exercises.exercise import Exercise
from labkit.exercises.routes import names_in
from labkit.exercises.student import Student

_COPIES_ON_WRITE = not pd.__version__.startswith("2.")


class Givens:
    """Runs the cells only as far as they are needed."""

    def __init__(self, source: Contents, student_id: str) -> None:
        self._source = source
        self._variables = source.imports | {"lab": Student(source.name, student_id)}
        self._steps_done = 0
        self._inputs: dict[str, dict[str, Any]] = {}

    def of(self, name: str) -> dict[str, Any]:
        """The given variables that an exercise reads, as they stood when it was set."""
        while name not in self._inputs:
            self._take_step()
        return self._inputs[name]

    def all(self) -> dict[str, Any]:
        """Every given variable, as it stands at the end."""
        while self._steps_done < len(self._source.steps):
            self._take_step()
        return self._variables

    def _take_step(self) -> None:
        step = self._source.steps[self._steps_done]
        if isinstance(step, CodeType):
            try:
                with quietly(), contextlib.chdir(self._source.folder):
                    exec(step, self._variables)
            except Exception as error:
                raise fault(self._source, 'A "given" cell', error) from error
        else:
            self._inputs[step.name] = self._collect(step)
        self._steps_done += 1

    def _collect(self, exercise: Exercise) -> dict[str, Any]:
        if exercise.kind != "value" or exercise.solve is None:
            return {}
        needed = {name for route in exercise.routes for name in names_in(route)}
        # Earlier answers, and for a mistake the right one, are no given variables.
        needed -= {*self._inputs, exercise.name}
        if missing := needed - self._variables.keys():
            raise LabkitError(
                f"The exercise {exercise.name} reads {', '.join(sorted(missing))}, which no "
                'earlier cell tagged "given" makes. Tag the cell that makes it.'
            )
        return {name: own_copy(self._variables[name]) for name in needed}


def fault(source: Contents, what: str, error: Exception) -> LabkitError:
    """Tell an author where their code failed."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f" at line {f.lineno}" for f in frames if f.filename == str(source.path)]
    advice = (
        'A variable must come from a cell tagged "given", and a solution must name it as a '
        "parameter."
        if isinstance(error, NameError)
        else "Mend it and try again."
    )
    place = f"{source.path.name} failed{''.join(lines[-1:])}"
    return LabkitError(f"{what} in {place} with {type(error).__name__}: {error}. {advice}")


def own_copy(value: Any) -> Any:
    """A copy that a solution may change without harm. Fits and functions are shared."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.copy(deep=not _COPIES_ON_WRITE)
    is_generator = isinstance(value, np.random.RandomState | np.random.Generator)
    changeable = is_generator or isinstance(value, np.ndarray | list | dict | set)
    return copy.deepcopy(value) if changeable or hasattr(type(value), "get_params") else value


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    # Recording the warnings also holds back those that a library switches on as it loads.
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(record=True):
        warnings.simplefilter("ignore")
        yield


@contextlib.contextmanager
def drawing_aside() -> Iterator[None]:
    """Whatever is drawn meanwhile is never shown, and never lands on somebody's open figure."""
    plt: Any = sys.modules.get("matplotlib.pyplot")
    theirs = plt.get_fignums() if plt else []
    current, show = plt.gcf() if theirs else None, getattr(plt, "show", None)
    if plt:
        plt.show = lambda *args, **kwargs: None
    if theirs:
        plt.figure()
    try:
        yield
    finally:
        if show:
            plt.show = show
        if plt := sys.modules.get("matplotlib.pyplot"):
            for number in {*plt.get_fignums()} - {*theirs}:
                plt.close(number)
        if current and plt.fignum_exists(current.number):
            plt.figure(current)
