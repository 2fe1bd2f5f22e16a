"""How a shared mistake is written once, and then fitted to an exercise."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from labkit.exercises.routes import Function, Mistake, Route, parameters
from labkit.exercises.workings import Workings

# What `Exercise.knows` takes: given a solution, it yields mistakes.
Fitting = Callable[[Workings], Iterator[Mistake]]


@dataclass(frozen=True)
class Misconception:
    """One wrong idea, whose route differs from exercise to exercise.

    The message may have blanks, such as `{rows}`, which `words` fills unless the caller does.
    """

    name: str
    message: str
    words: Mapping[str, str] = field(default_factory=dict)

    def __call__(
        self, *routes: str | Mapping[str, str], credit: float = 0, say: str = "", **words: str
    ) -> Fitting:
        """Each route is a line of code, or edits to the solution: `{"test": "train"}`.

        `say` replaces the message. With edits, the blanks `{old}` and `{new}` show the first.
        """
        if not routes:
            raise TypeError(f"{self.name} needs a line of code, or edits to the solution.")

        def fit(workings: Workings) -> Iterator[Mistake]:
            for how in routes:
                route = workings.line(how) if isinstance(how, str) else workings.edited(how)
                old, new = ("", "") if isinstance(how, str) else next(iter(how.items()))
                message = say or self.message.format(
                    **{"old": old, "new": new, **self.words, **words}
                )
                yield Mistake(route.work, route.needs, self.name, message, credit)

        return fit


class Family:
    """The wrong routes to one kind of quantity, each a formula in the same few ingredients.

    `words` are the blanks in its messages, with their defaults. `asked` says what is wanted: a
    formula may take it as a parameter, and a default may be a dict with a text for each `asked`.
    """

    def __init__(self, about: str, **words: Any) -> None:
        self.__doc__, self.words = about, words
        self.members: list[tuple[Function, Collection[str]]] = []

    def member(self, function: Function | None = None, *, asked: Collection[str] = ()) -> Any:
        """Add a formula, whose docstring is its message. With `asked`, it suits only those.

        A leading underscore is no part of its name, so one module can use a name twice.
        """
        if function is None:
            return lambda function: self.member(function, asked=asked)
        self.members.append((function, asked))
        return function

    def __call__(
        self,
        *,
        then: str = "",
        without: Collection[str] = (),
        credit: Mapping[str, float] | None = None,
        say: Mapping[str, str] | None = None,
        **given: Any,
    ) -> Fitting:
        """Give each ingredient as a line of code. Members that lack one are left out.

        Lists of lines give a list of values. `then` is a line that makes the answer from `value`.
        `without`, `credit` and `say` name members to drop, to give part marks, and to reword.
        """
        credit, say = credit or {}, say or {}
        words = self.words | {word: given.pop(word) for word in self.words.keys() & given.keys()}
        for word, texts in words.items():
            if isinstance(texts, Mapping):
                words[word] = texts[words["asked"]].format(**words)
        lines = given | ({"asked": repr(words["asked"])} if "asked" in words else {})
        members = [
            function
            for function, asked in self.members
            if lines.keys() >= set(parameters(function)) and (not asked or words["asked"] in asked)
        ]
        known = {name for f in members for name in (name_of(f), *parameters(f))}
        if unknown := {*given, *without, *credit, *say} - known:
            raise ValueError(f"this family makes no use of {', '.join(sorted(unknown))}.")

        def fit(workings: Workings) -> Iterator[Mistake]:
            for function in (f for f in members if name_of(f) not in without):
                name, route = name_of(function), _formula(function, lines, workings)
                route = _followed_by(route, workings.line(then)) if then else route
                message = say.get(name) or inspect.cleandoc(function.__doc__ or "").format(**words)
                yield Mistake(route.work, route.needs, name, message, credit.get(name, 0), True)

        return fit


def name_of(member: Function) -> str:
    return member.__name__.removeprefix("_")


def _formula(function: Function, given: Mapping[str, Any], workings: Workings) -> Route:
    counts = {len(lines) for lines in given.values() if not isinstance(lines, str)}

    def work(*values: Any) -> Any:
        with np.errstate(all="ignore"):
            return function(*values)

    def at(place: int) -> Route:
        lines = [given[name] for name in parameters(function)]
        return Route(
            work, tuple(workings.line(x if isinstance(x, str) else x[place]) for x in lines)
        )

    return (
        Route(lambda *values: list(values), tuple(map(at, range(max(counts))))) if counts else at(0)
    )


def _followed_by(route: Route, line: Route) -> Route:
    return replace(line, needs=tuple(route if need == "value" else need for need in line.needs))
