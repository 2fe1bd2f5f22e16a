"""A route is a way to a value: a solution, a mistake, or a step that several mistakes share."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

Function = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Route:
    """`work` takes one argument for each need: a variable's name, or another route."""

    work: Function
    needs: tuple["Route | str", ...]

    def names(self) -> Iterator[str]:
        """Every variable that it reads, itself or through its steps."""
        for need in self.needs:
            yield from need.names() if isinstance(need, Route) else [need]

    def follow(self, variables: dict[str, Any]) -> Any:
        """Its value, with nothing remembered."""
        values = [n.follow(variables) if isinstance(n, Route) else variables[n] for n in self.needs]
        return self.work(*values)


@dataclass(frozen=True, eq=False)
class Mistake(Route):
    """A wrong route, and what a student who takes it is told."""

    name: str  # what the class report counts
    message: str
    credit: float = 0  # the share of the points that it still earns
    is_from_family: bool = False  # then it need not apply to every exercise

    def __post_init__(self) -> None:
        if not 0 <= self.credit < 1:
            raise ValueError("A mistake's credit is a share of the points: 0 or more, and under 1.")


@cache
def parameters(function: Function) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


def needs_of(route: Route | Function) -> tuple[Route | str, ...]:
    """A plain function, such as a solution, needs what its parameters name."""
    return route.needs if isinstance(route, Route) else parameters(route)


def names_in(route: Route | Function) -> set[str]:
    return set(route.names() if isinstance(route, Route) else parameters(route))
