"""The words an author uses to write exercises and questions."""

import inspect
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, Literal

import pandas as pd

from labkit.exercises.compare import Tolerance
from labkit.exercises.plain import to_plain
from labkit.exercises.records import Plain
from labkit.exercises.routes import Function, Mistake, Route, parameters
from labkit.exercises.scoring import Band, Measure, Scoring, beats_baseline, near_ours
from labkit.exercises.workings import Workings


@dataclass(frozen=True)
class Option:
    """One choice in a concept question, with what to tell a student who picks it."""

    text: str
    why: str
    is_right: bool


@dataclass
class Exercise:
    """One thing that a student is asked. Made by `exercise`, `question` or `written`."""

    kind: Literal["value", "function", "question", "written"]
    prompt: str
    points: float = 1
    hints: Sequence[str] = ()
    why: str = ""
    reteach: str = ""
    starter: str = ""
    tolerance: Tolerance = Tolerance()
    solve: Function | None = None
    mistakes: dict[str, Mistake] = field(default_factory=dict)  # in the order that they are tried
    other_routes: list[Route] = field(default_factory=list)
    part_marks: bool = False
    trials: list[list[Plain]] | None = None
    scoring: Scoring | None = None  # for a model of the student's own choosing
    options: dict[str, Option] = field(default_factory=dict)
    takes_several: bool = False
    # The source file supplies the rest.
    known_before: Collection[str] = ()  # the given variables and exercises above it
    name: str = ""
    label: str = ""  # as the notebook numbers it: "Exercise 5"
    section: str = ""
    solution: str = ""

    def mistake(self, function: Function | None = None, *, credit: float = 0) -> Any:
        """Add a known wrong route. The docstring is what a student who takes it is told.

        `credit` is the share of the points that it still earns.
        """
        if function is None:
            return lambda function: self.mistake(function, credit=credit)
        if not function.__doc__:
            raise ValueError(f"Give the mistake {function.__name__} a docstring: its message.")
        if any(m.work.__name__ == function.__name__ for m in self.mistakes.values()):
            raise ValueError(f"Two mistakes are called {function.__name__}. Rename one.")
        needs: tuple[Route | str, ...] = parameters(function)
        if self.kind == "function":
            needs = parameters(self._solve())  # Its own parameters may have other names.
        else:
            own = self._workings.variables - {*self.known_before}
            needs = tuple(
                self._workings.variable(n) if n in own else n for n in parameters(function)
            )
        message = inspect.cleandoc(function.__doc__)
        self._add(Mistake(function, needs, function.__name__, message, credit))
        return function

    def knows(self, *shared: Callable[[Workings], Iterable[Mistake]]) -> None:
        """Add mistakes from `labkit.mistakes`, which many exercises share."""
        for fitting in shared:
            for mistake in fitting(self._workings):
                self._add(mistake)

    def also(self, *lines: str) -> None:
        """Add right routes through earlier answers, so that a slip there is followed along them."""
        self.other_routes += map(self._workings.line, lines)

    @property
    def routes(self) -> list[Route | Function]:
        return [*self.right_routes, *self.mistakes.values()]

    @property
    def right_routes(self) -> list[Route | Function]:
        return [self.solve, *self.other_routes] if self.solve else []

    def _add(self, mistake: Mistake) -> None:
        if self.kind == "function":  # Its value is then a function, like the student's.
            mistake = replace(mistake, work=self._as_function(mistake), needs=())
        # One misconception may have several routes.
        twins = sum(other.name == mistake.name for other in self.mistakes.values())
        self.mistakes[f"{mistake.name} {twins + 1}" if twins else mistake.name] = mistake

    def _as_function(self, route: Route) -> Function:
        solve, needs_answer = self._solve(), self.name in route.names()

        def function(*values: Any) -> Any:
            variables = dict(zip(parameters(solve), values, strict=True))
            return route.follow(variables | ({self.name: solve(*values)} if needs_answer else {}))

        return lambda: function

    def _solve(self) -> Function:
        if self.solve is None:
            raise ValueError(f"{self.name} is not a code exercise, so it can have no mistakes.")
        return self.solve

    @cached_property
    def _workings(self) -> Workings:
        return Workings(self.name, self._solve(), self.solution, self.kind == "function")


@dataclass(frozen=True)
class Retired:
    """An exercise that notebooks of an earlier edition still check."""

    note: str


def exercise(
    function: Function | None = None,
    *,
    hints: Sequence[str] = (),
    why: str = "",
    points: float = 1,
    part_marks: bool = False,
    decimals: int | None = None,
    within: float | None = None,
    tried_on: Sequence[tuple] | pd.DataFrame | None = None,
    outcome: str = "",
    score: str | Measure | None = None,
    bands: Sequence[Band] = (beats_baseline(), near_ours()),
    starter: str = "",
    reteach: str = "",
) -> Any:
    """Turn a function into an exercise: its docstring is the prompt, its body the solution.

    Its parameters name variables of earlier `given` cells, or earlier exercises. With
    `tried_on`, the student writes the function itself, and it is called on each tuple. If
    `tried_on` is a table, the student fits a model, which must predict for it as the solution
    does or, with `outcome`, well enough for the `bands`. With `part_marks`, each value of a list
    earns its share of the points.

    >>> from labkit.exercises import exercise
    >>> @exercise(points=2)
    ... def mean_rent(flats):
    ...     "What is the mean rent?"
    ...     return flats["rent"].mean()
    >>> mean_rent.prompt, mean_rent.points
    ('What is the mean rent?', 2)
    """
    scoring, is_function = None, bool(isinstance(tried_on, Sequence) and tried_on)
    if outcome and (not isinstance(tried_on, pd.DataFrame) or outcome not in tried_on):
        raise ValueError(f"outcome={outcome!r} must name a column of the table in tried_on.")
    if isinstance(tried_on, pd.DataFrame):
        scoring = Scoring(tried_on[outcome], score, bands) if outcome else None
        # The trial rows go into a handout, so they lose their outcomes and their row numbers.
        tried_on = [(tried_on.drop(columns=outcome, errors="ignore").reset_index(drop=True),)]

    def make(function: Function) -> Exercise:
        if not function.__doc__:
            raise ValueError(f"Give the exercise {function.__name__} a docstring: its prompt.")
        return Exercise(
            kind="function" if is_function else "value",
            prompt=inspect.cleandoc(function.__doc__),
            points=points,
            part_marks=part_marks,
            hints=hints,
            why=why,
            reteach=reteach,
            starter=inspect.cleandoc(starter),
            tolerance=Tolerance(decimals, within),
            solve=function,
            scoring=scoring,
            trials=[[to_plain(arg) for arg in args] for args in tried_on] if tried_on else None,
        )

    return make(function) if function else make  # `@exercise` works without brackets too


def right(text: str, why: str) -> Option:
    """The right option of a question.

    >>> from labkit.exercises import right
    >>> right("The median", "One large value cannot drag it.").is_right
    True
    """
    return Option(text, why, is_right=True)


def wrong(text: str, why: str) -> Option:
    """A wrong option. `why` explains the misconception without naming the right option.

    >>> from labkit.exercises import wrong
    >>> wrong("The mean", "One large value drags it.").why
    'One large value drags it.'
    """
    return Option(text, why, is_right=False)


def question(
    prompt: str,
    *options: Option,
    hints: Sequence[str] = (),
    points: float = 1,
    part_marks: bool = False,
    reteach: str = "",
) -> Exercise:
    """A multiple-choice question. The options are lettered in the order given.

    If several are right, the student must choose all of those.

    >>> from labkit.exercises import question, right, wrong
    >>> sign = question("Can r be negative?", wrong("No", "That is R²."), right("Yes", "It can."))
    >>> sign.options["b"].text
    'Yes'
    """
    rights = sum(option.is_right for option in options)
    if not 0 < rights < len(options):
        raise ValueError("A question needs at least one right(...) and at least one wrong(...).")
    if rights > 1 and len(options) > 8:
        raise ValueError("A question with several right options may have up to eight in all.")
    return Exercise(
        kind="question",
        prompt=inspect.cleandoc(prompt),
        points=points,
        hints=hints,
        reteach=reteach,
        part_marks=part_marks,
        takes_several=rights > 1,
        options=dict(zip(ascii_lowercase, options, strict=False)),
    )


def written(
    prompt: str, *, model_answer: str, hints: Sequence[str] = (), points: float = 0
) -> Exercise:
    """An answer in words. It is collected for the instructor, who gives any `points` by hand.

    >>> from labkit.exercises import written
    >>> written("What should the shop do?", model_answer="Lower its threshold.").points
    0
    """
    return Exercise(
        kind="written",
        prompt=inspect.cleandoc(prompt),
        points=points,
        hints=hints,
        why=inspect.cleandoc(model_answer),
    )


def retired(note: str = "") -> Retired:
    """Keep the name of an exercise that a lesson no longer has, so that its old check says so.

    >>> from labkit.exercises import retired
    >>> old_slope = retired("The new edition asks for a plot here.")
    """
    return Retired(inspect.cleandoc(note))
