"""The words an author uses to write exercises and questions."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any, Literal

from labkit.exercises.compare import Tolerance
from labkit.exercises.plain import Plain, to_plain

Function = Callable[..., Any]


def parameters(route: Function) -> list[str]:
    """The given variables and earlier answers that a solution or a mistake reads."""
    return list(inspect.signature(route).parameters)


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
    mistakes: dict[str, Function] = field(default_factory=dict)
    credits: dict[str, float] = field(default_factory=dict)
    part_marks: bool = False
    trials: list[list[Plain]] | None = None
    options: dict[str, Option] = field(default_factory=dict)
    # The source file supplies these three.
    name: str = ""
    section: str = ""
    solution: str = ""

    def mistake(self, function: Function | None = None, *, credit: float = 0) -> Any:
        """Add a known wrong route. The docstring is what a student who takes it is told.

        `credit` is the share of the points that it still earns.
        """
        if not 0 <= credit < 1:
            raise ValueError("A mistake's credit is a share of the points: 0 or more, and under 1.")
        if function is None:
            return lambda function: self.mistake(function, credit=credit)
        if not function.__doc__:
            raise ValueError(f"Give the mistake {function.__name__} a docstring: its message.")
        if function.__name__ in self.mistakes:
            raise ValueError(f"Two mistakes are called {function.__name__}. Rename one.")
        self.mistakes[function.__name__], self.credits[function.__name__] = function, credit
        return function


def exercise(
    function: Function | None = None,
    *,
    hints: Sequence[str] = (),
    why: str = "",
    points: float = 1,
    part_marks: bool = False,
    decimals: int | None = None,
    within: float | None = None,
    tried_on: Sequence[tuple] | None = None,
    starter: str = "",
    reteach: str = "",
) -> Any:
    """Turn a function into an exercise: its docstring is the prompt, its body the solution.

    Its parameters name variables of earlier `given` cells, or earlier exercises. With
    `tried_on`, the student writes the function itself, and it is called on each tuple. With
    `part_marks`, each value of a list earns its share of the points.
    """

    def make(function: Function) -> Exercise:
        if not function.__doc__:
            raise ValueError(f"Give the exercise {function.__name__} a docstring: its prompt.")
        return Exercise(
            kind="function" if tried_on else "value",
            prompt=inspect.cleandoc(function.__doc__),
            points=points,
            part_marks=part_marks,
            hints=hints,
            why=why,
            reteach=reteach,
            starter=inspect.cleandoc(starter),
            tolerance=Tolerance(decimals, within),
            solve=function,
            trials=[[to_plain(arg) for arg in args] for args in tried_on] if tried_on else None,
        )

    return make(function) if function else make  # `@exercise` works without brackets too


def right(text: str, why: str) -> Option:
    """The right option of a question."""
    return Option(text, why, is_right=True)


def wrong(text: str, why: str) -> Option:
    """A wrong option. `why` explains the misconception without naming the right option."""
    return Option(text, why, is_right=False)


def question(
    prompt: str, *options: Option, hints: Sequence[str] = (), points: float = 1, reteach: str = ""
) -> Exercise:
    """A multiple-choice question. The options are lettered in the order given."""
    if len(options) < 2 or sum(option.is_right for option in options) != 1:
        raise ValueError("A question needs exactly one right(...) and at least one wrong(...).")
    return Exercise(
        kind="question",
        prompt=inspect.cleandoc(prompt),
        points=points,
        hints=hints,
        reteach=reteach,
        options=dict(zip(ascii_lowercase, options, strict=False)),
    )


def written(prompt: str, *, model_answer: str, hints: Sequence[str] = ()) -> Exercise:
    """An answer in words. It is collected for the instructor to read, and carries no points."""
    return Exercise(
        kind="written",
        prompt=inspect.cleandoc(prompt),
        points=0,
        hints=hints,
        why=inspect.cleandoc(model_answer),
    )
