"""The reasons why points that were lost may not have been the student's fault."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from labkit.exercises.lineage import Lineage
from labkit.grading.notebook import Notebook
from labkit.grading.result import Mark
from labkit.grading.runner import Run
from labkit.grading.stray_words import answers

# The marks of the exercises that lost points.
Lost = dict[str, Mark]


def about(reason: str, names: Iterable[str]) -> list[str]:
    """One doubt that lists its exercises, or none if there are none."""
    listing = ", ".join(names)
    return [f"{reason}: {listing}."] if listing else []


def exercises_in(doubt: str, known: Collection[str]) -> set[str]:
    """The exercises that `about` listed, or none if the doubt is about something else."""
    listing = re.sub(r" \(from [^)]*\)", "", doubt).rpartition(": ")[2]
    names = set(listing.removesuffix(".").split(", "))
    return names if names.issubset(known) else set()


def of_run(
    run: Run, notebook: Notebook, page: Lineage, lost: Lost, cut_off: dict[str, int]
) -> list[str]:
    """`cut_off` has the cell that stopped before each check that was never reached."""
    if run.gave_up:
        return [run.gave_up]
    causes = {event["cell"]: event.get("cause") for event in run.of_kind("error")}
    missing = [name for name, mark in lost.items() if mark.status == "missing"]
    deprived = [
        code for cell, code in enumerate(notebook.cells) if causes.get(cell) == "surroundings"
    ]
    unrun = Lineage(deprived).statements
    touched = [
        name
        for name, mark in lost.items()
        if mark.status != "blank" or notebook.attempts(name)
        if mark.status != "wrong"
        or mark.mistake == "function_failed"
        or unrun & page.behind_check(name)
    ]
    # An endless loop in an exercise's own cell costs that exercise. Anything wider needs eyes.
    wider = [name for name in missing if causes.get(cut_off.get(name, -1)) != "limit"]
    cells_cut = Counter(cut_off[name] for name in missing if name in cut_off)
    together = [name for name in missing if name in cut_off and cells_cut[cut_off[name]] > 1]
    return (
        about(
            "A file, package or command was not available to the grader, which may have cost",
            touched if deprived else [],
        )
        or about(
            "A cell was stopped, and there is no answer to",
            wider if "limit" in causes.values() else [],
        )
        or about("One error cut off several answers", together)
    )


def of_saved(notebook: Notebook, lost: Lost, is_homework: bool) -> list[str]:
    """A saved error settles nothing: the code may have been mended since it ran."""
    unsaved = [
        name
        for name, mark in lost.items()
        if mark.is_empty and notebook.attempts(name)
        if mark.status == "missing" or is_homework
    ]
    return about("There is code but no saved answer for", unsaved)


def of_answers(
    notebook: Notebook, lost: Lost, stray: dict[str, str], letters: list[str]
) -> Iterator[str]:
    """Doubts that hold however the answers were got. `letters` are the exercises that want one."""
    yield from about(
        "An earlier slip could not be followed into",
        (f"{n} (from {', '.join(mark.follows)})" for n, mark in lost.items() if mark.follows),
    )
    yield from about(
        "A file or package was not available to the function",
        (name for name, mark in lost.items() if mark.mistake == "function_lacks_something"),
    )
    yield from about(
        "An answer sits in a cell that is not code, for",
        (
            name
            for name, mark in lost.items()
            if name in stray and (mark.is_empty or answers(name, stray[name]))
        ),
    )
    yield from about(
        "A letter is written without quotes, for",
        (
            name
            for name in lost
            if name in letters and re.search(rf"(?im)^{name} *= *\(?[a-h]\)? *(#|$)", notebook.code)
        ),
    )
