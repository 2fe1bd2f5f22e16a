"""A simulated student works a handout, with model-written routes and slips."""

import copy
import tomllib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from classes.kernel import Kernel
from classes.marker import fair_points

SLIPS = {0: 0.35, 1: 0.4, 2: 0.25}  # the share of students who set out to make so many
LEAVES_ONE_BLANK = 0.05


@dataclass
class Student:
    number: int
    typed_id: str
    cells: list[dict]
    points: dict[str, float] = field(default_factory=dict)
    slips: dict[str, str] = field(default_factory=dict)
    accident: str = ""
    earlier_upload: list[dict] | None = None
    words: str = ""

    @property
    def fair_mark(self):
        """None for work that is not the student's own, which has no mark."""
        return None if self.accident == "copied" else round(sum(self.points.values()), 2)

    def cell(self, name):
        return next(c for c in self.cells if exercise_of(c) == name)

    def find(self, text):
        return next(c for c in self.cells if c["cell_type"] == "code" and text in c["source"])


def exercise_of(cell):
    return (
        cell["metadata"].get("labkit", {}).get("exercise") if cell["cell_type"] == "code" else None
    )


def read_routes(source):
    """For each exercise and for right or not, pairs of a description and its code."""
    routes = defaultdict(list)
    for folder in ("class_answers", "wrong_answers"):
        path = Path(__file__).parents[1] / folder / f"{source.name}.toml"
        for name, answers in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for answer in answers if source.exercises[name].solve else []:
                # Only the first folder's right routes were written to build on one another.
                if not (is_right := answer.get("right", False)) or folder == "class_answers":
                    routes[name, is_right].append((answer["thinking"], answer["code"]))
    for name, exercise in source.exercises.items():
        for letter, option in exercise.options.items():
            spellings = [letter, letter.upper(), f"({letter})", f"{letter}) {option.text}"]
            routes[name, option.is_right] += [(letter, f"{name} = {text!r}") for text in spellings]
    return routes


def checked(name, code):
    return f'{code.strip()}\n\nlab.check("{name}", {name})'


def work(source, handout, routes, number, typed_id, rng):
    """Go down the notebook. Whoever meets an error or a complaint tries another way."""
    student = Student(number, typed_id, copy.deepcopy(handout))
    opening = student.find("labkit.Homework(")
    opening["source"] = opening["source"].replace('student_id=""', f'student_id="{typed_id}"')
    full = {name: exercise.points for name, exercise in source.exercises.items()}
    marked = [name for name in full if full[name]]
    planned = rng.choice(marked, rng.choice(list(SLIPS), p=list(SLIPS.values())), replace=False)
    skipped = rng.choice(marked) if rng.rand() < LEAVES_ONE_BLANK else None
    kernel, key, slipped = Kernel(), source.key(typed_id), set()
    for cell in student.cells:
        name = exercise_of(cell)
        if name and name not in marked:
            student.words = f"These are the words of student {number}, who can't say more."
            cell["source"] = cell["source"].replace("...", student.words)
        if name not in marked or name == skipped:
            kernel.run(cell)
            student.points |= {name: 0} if name in marked else {}
            continue
        tries = [
            (is_right, *routes[name, is_right][index])
            for is_right in ([False, True] if name in planned else [True])
            for index in rng.permutation(len(routes[name, is_right]))
        ]
        for is_right, thinking, code in tries:  # noqa: B007 - the last try stays
            cell["source"] = checked(name, code)
            if kernel.run(cell):
                student.points[name] = fair_points(key, name, kernel.variables, is_right, slipped)
                break
        else:  # Right code can fail on a wrong or missing earlier answer, and is still right.
            is_excused = any(student.points[n] < full[n] for n in key.source.reads(name))
            if not is_excused:  # Their model's library cannot do this, so they start again.
                return work(source, handout, routes, number, typed_id, rng)
            student.points[name], student.accident = full[name], "stuck"
        if not is_right:
            student.slips[name] = thinking
        if student.points[name] < full[name] or key.source.reads(name) & slipped:
            slipped.add(name)
    return student
