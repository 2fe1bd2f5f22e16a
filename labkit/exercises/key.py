"""One student's answer key: what each solution and each mistake gives on their data."""

import contextlib
import copy
from typing import Any

from labkit.errors import LabkitError
from labkit.exercises.contents import Contents
from labkit.exercises.forms import form_of
from labkit.exercises.givens import Givens, drawing_aside, fault, own_copy, quietly
from labkit.exercises.judge import is_usable, judge
from labkit.exercises.plain import failure, to_plain
from labkit.exercises.records import Plain
from labkit.exercises.routes import Function, Route, needs_of
from labkit.exercises.verdict import Verdict


class Key:
    """Works out right and known wrong answers when they are first needed."""

    def __init__(self, source: Contents, student_id: str = "") -> None:
        self.source = source
        self._givens = Givens(source, student_id)
        self._assumed: dict[str, Any] = {}
        self._values: dict[tuple[str, Route | Function], Any] = {}
        self._results: dict[tuple[str, Route | Function], Plain] = {}

    def judge(self, name: str, answer: Plain) -> Verdict:
        """The verdict on a plain answer to the exercise `name`."""
        return judge(self.source.exercises[name], answer, lambda route: self.result(name, route))

    def form(self, name: str) -> str:
        """The form that an answer to `name` must have."""
        exercise = self.source.exercises[name]
        if exercise.solve is None:
            return "letter" + "s" * exercise.takes_several if exercise.options else "text"
        return form_of(self.result(name, exercise.solve))

    def result(self, name: str, route: Route | Function) -> Plain:
        """What a solution or a mistake gives, as plain data."""
        exercise = self.source.exercises[name]
        if (name, route) not in self._results:
            try:
                with quietly():
                    self._results[name, route] = to_plain(self.value(name, route), exercise.trials)
            except LabkitError:
                raise
            except Exception as error:
                if route is exercise.solve:
                    raise fault(self.source, f"The solution of {name}", error) from error
                # A wrong route may be impossible on some data; then nobody can have taken it.
                self._results[name, route] = failure(error)
        return self._results[name, route]

    def value(self, name: str, route: Route | Function | None = None) -> Any:
        """What a route gives, as a Python object. The default route is the solution."""
        if route is None and name in self._assumed:
            return own_copy(self._assumed[name])
        exercise = self.source.exercises[name]
        route = route or exercise.solve
        if route is None:
            letters = [letter for letter, option in exercise.options.items() if option.is_right]
            return ", ".join(letters) or exercise.why
        if exercise.kind == "function":
            return route.work() if isinstance(route, Route) else route
        if (name, route) not in self._values:
            arguments = [self._argument(name, need) for need in needs_of(route)]
            with quietly(), drawing_aside(), contextlib.chdir(self.source.folder):
                work = route.work if isinstance(route, Route) else route
                self._values[name, route] = work(*arguments)
        return own_copy(self._values[name, route])

    def _argument(self, name: str, need: Route | str) -> Any:
        if isinstance(need, Route):
            return self.value(name, need)
        givens = self.givens(name)
        return own_copy(givens[need]) if need in givens else self.value(need)

    def givens(self, name: str) -> dict[str, Any]:
        """The given variables that an exercise reads, as they stood when it was set."""
        return self._givens.of(name)

    def everything(self) -> dict[str, Any]:
        """All given variables and right answers, for a homework's claims to inspect."""
        answers = {name: self.value(name) for name in self.source.exercises}
        return self._givens.all() | answers

    def assuming(self, answers: dict[str, Any]) -> "Key":
        """The key that would be right if these were the answers to earlier exercises."""
        other = copy.copy(self)
        other._assumed = answers
        kept = {task for task in self._values if not self.source.reads(*task) & answers.keys()}
        other._values = {task: self._values[task] for task in kept}
        other._results = {task: result for task, result in self._results.items() if task in kept}
        return other

    def leads_to(self, name: str, route: Route | Function, answer: Plain) -> bool:
        """Whether `answer` would be right if `route` were the solution."""
        exercise = self.source.exercises[name]

        def result(other: Route | Function) -> Plain:
            return self.result(name, route if other is exercise.solve else other)

        try:
            return (
                is_usable(self.result(name, route))
                and judge(exercise, answer, result).status == "right"
            )
        except LabkitError:
            return False

    def can_solve(self, name: str) -> bool:
        """Whether the solution gives a value. On assumed answers it may not."""
        solve = self.source.exercises[name].solve
        try:
            return solve is not None and is_usable(self.result(name, solve))
        except LabkitError:
            return False
