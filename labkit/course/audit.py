"""The one test that every exercise must pass, run whenever a source is built or released."""

import ast
import copy
import json
from collections.abc import Iterator
from contextlib import chdir, suppress
from types import CodeType

import matplotlib

from labkit.course.tags import tag_faults
from labkit.errors import LabkitError
from labkit.exercises import Exercise, Key, Source
from labkit.exercises.forms import FORMS
from labkit.exercises.judge import is_usable


def audit(source: Source, student_ids: list[str] | None = None) -> None:
    """Raise an error that lists every fault in the source's exercises."""
    matplotlib.use("agg")  # A solution may draw, and no window should open for it.
    _refuse(source, list(tag_faults(source)))
    if not source.exercises:
        raise LabkitError(
            f'{source.path.name} has no cell tagged "exercise". See docs/authoring.md.'
        )
    if not source.is_homework and "\nlab = labkit.Lab(" not in source.text:
        raise LabkitError(
            f'{source.path.name} needs the line lab = labkit.Lab("{source.name}") or, for '
            f'homework, lab = labkit.Homework("{source.name}", student_id="").'
        )
    key = source.key()
    faults = list(_name_clashes(source))
    for exercise in source.exercises.values():
        faults += _solution_faults(exercise, key) or _mistake_faults(exercise, key)
    faults = faults or _repeat_faults(source, key)
    for student_id in student_ids or []:
        faults = faults or [
            f"with ID {student_id}, {f}" for f in variant_faults(source.key(student_id))
        ]
    _refuse(source, faults)


def _refuse(source: Source, faults: list[str]) -> None:
    if faults:
        raise LabkitError(
            f"{source.path.name} needs mending:\n" + "\n".join(f"- {f}" for f in faults)
        )


def variant_faults(key: Key) -> list[str]:
    """What goes wrong on one student's homework data: a solution, or a claim about the data."""
    faults = [f for e in key.source.exercises.values() for f in _solution_faults(e, key)]
    claims = [cell for cell in key.source.cells if "claims" in cell.tags]
    variables = key.everything() if claims else {}
    for statement in (s for cell in claims for s in ast.parse(cell.code).body):
        try:
            with chdir(key.source.folder):
                exec(compile(ast.Module([statement], []), key.source.path, "exec"), variables)
        except AssertionError:
            faults.append(f"line {statement.lineno} does not hold: {ast.unparse(statement)}")
    return faults


def _solution_faults(exercise: Exercise, key: Key) -> list[str]:
    if exercise.solve is None:
        return []
    expected = key.result(exercise.name, exercise.solve)
    results = expected["results"] if expected["kind"] == "calls" else [expected]
    can_be_checked = key.form(exercise.name) in FORMS and all(map(is_usable, results))
    if free := [n for n in key.source.reads(exercise.name) if key.source.exercises[n].scoring]:
        return [f"{exercise.name}: it builds on {free[0]}, which each student may answer otherwise"]
    if exercise.part_marks and expected["kind"] != "list":
        return [f"{exercise.name}: part_marks needs a solution that gives a list"]
    if can_be_checked and key.judge(exercise.name, expected).status == "right":
        return []
    return [f"{exercise.name}: the solution cannot be checked: {json.dumps(expected)[:200]}"]


def _mistake_faults(exercise: Exercise, key: Key) -> list[str]:
    faults = [
        f"{exercise.name}: route {number} of also(...) does not give the right answer"
        for number, route in enumerate(exercise.other_routes, start=1)
        if key.judge(exercise.name, key.result(exercise.name, route)).status != "right"
    ]
    for name, mistake in exercise.mistakes.items():
        result = key.result(exercise.name, mistake)
        verdict = key.judge(exercise.name, result)
        if result["kind"] == "error":
            faults.append(f"{exercise.name}: the mistake {name} failed with {result['what']}")
        elif result["kind"] == "other" and result["oddity"] == "none":
            faults.append(f"{exercise.name}: the mistake {name} has no return")
        elif mistake.is_from_family:
            continue  # Here it may be the same as the answer, or as another mistake.
        elif verdict.status == "right":
            faults.append(f"{exercise.name}: the mistake {name} passes as the right answer")
        elif verdict.mistake != name:
            faults.append(f"{exercise.name}: the mistake {name} is taken for {verdict.mistake}")
    return faults


def _repeat_faults(source: Source, key: Key) -> list[str]:
    """Students run cells twice. If that changes the data, their right answers are marked wrong."""
    twice = copy.copy(source)
    twice.steps = [s for step in twice.steps for s in [step] * (1 + isinstance(step, CodeType))]
    again = Key(twice)
    for name, exercise in twice.exercises.items():
        if exercise.solve is None:
            continue
        with suppress(LabkitError):  # raised if a cell fails the second time
            if key.judge(name, again.result(name, exercise.solve)).status == "right":
                continue
        seed = "lab.rng()" if twice.is_homework else "np.random.RandomState(1)"
        return [
            f'{name}: the answer changes when a "given" cell is run again. Make the generator '
            f"({seed}) in the cell that draws from it, and give changed data a new name"
        ]
    return []


def _name_clashes(source: Source) -> Iterator[str]:
    """A skipped exercise leaves `...` in its variable, so the lecture must not use that name."""
    for cell in source.cells:
        if not {"exercise", "key", "claims"} & set(cell.tags):
            names = {n.id for n in ast.walk(ast.parse(cell.code)) if isinstance(n, ast.Name)}
            for name in sorted(names & source.exercises.keys()):
                yield f"{name}: a lecture cell uses this exercise's name. Rename one of them"
