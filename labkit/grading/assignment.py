"""What the reports and the desk need of a source, so that they never have to run it."""

from dataclasses import dataclass
from typing import Any, Self

from labkit.exercises import Source


@dataclass
class Task:
    name: str
    label: str
    prompt: str
    points: float
    is_written: bool
    options: dict[str, str]  # a question's words, by letter
    reread: str
    solution: str
    why: str


@dataclass
class Assignment:
    name: str
    title: str
    tasks: dict[str, Task]

    @property
    def out_of(self) -> float:
        return round(sum(task.points for task in self.tasks.values()), 6)

    @property
    def names(self) -> list[str]:
        """What a gradebook may call it."""
        return [self.name, self.title, self.name.split("_")[0], self.title.split(":")[0]]

    @classmethod
    def of(cls, source: Source) -> Self:
        tasks = {
            name: Task(
                name,
                e.label,
                e.prompt,
                e.points,
                e.kind == "written",
                {letter: option.text for letter, option in e.options.items()},
                e.reteach or e.section,
                e.solution,
                e.why or " ".join(f"{o.text}: {o.why}" for o in e.options.values() if o.is_right),
            )
            for name, e in source.exercises.items()
        }
        return cls(source.name, source.title, tasks)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["name"], data["title"], {n: Task(**t) for n, t in data["tasks"].items()})
