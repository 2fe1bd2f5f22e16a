"""What a source holds, once it has been read."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType
from typing import Any

from labkit.exercises.exercise import Exercise
from labkit.exercises.percent import Cell
from labkit.exercises.routes import Function, Route, names_in
from labkit.exercises.verdict import joined


@dataclass(eq=False)
class Contents:
    path: Path
    folder: Path  # the notebook's home, where paths such as "data/sales.csv" start
    cells: list[Cell]  # the code cells
    imports: dict[str, Any] = field(default_factory=dict)
    exercises: dict[str, Exercise] = field(default_factory=dict)
    retired: dict[str, str] = field(default_factory=dict)  # each old exercise's name and a note
    steps: list[CodeType | Exercise] = field(default_factory=list)  # given cells and exercises
    is_homework: bool = False

    @property
    def name(self) -> str:
        return self.path.stem

    def titles(self, names: Iterable[str]) -> str:
        """Such as "Exercise 2 (`fit`) and Exercise 3 (`slope`)"."""
        return joined(f"{self.exercises[name].label} (`{name}`)" for name in names)

    def reads(
        self, name: str, route: Route | Function | None = None, stop_at: Collection[str] = ()
    ) -> set[str]:
        """The exercises that a route builds on, directly or through any that are not in `stop_at`.

        The default route is the solution.
        """
        exercise = self.exercises[name]
        route = route or exercise.solve
        if route is None or exercise.kind != "value":
            return set()
        direct = names_in(route) & self.exercises.keys()
        return direct.union(*(self.reads(other, None, stop_at) for other in direct - {*stop_at}))
