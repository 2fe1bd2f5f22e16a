"""Choose which of a student's notebooks to grade."""

from pathlib import PurePosixPath, PureWindowsPath

from labkit.grading.notebook import Notebook, Unreadable, read_notebook
from labkit.grading.result import Result, tidy
from labkit.grading.spelling import without_copy_mark
from labkit.grading.submissions import File

MAX_NOTEBOOKS = 20  # For one student.


def choose_notebook(files: list[File], assignment: str, result: Result) -> Notebook | None:
    """Pick the latest notebook for the assignment, and tell `result` which it was and why."""
    candidates = [file for file in files if file.looks_like_a_notebook()]
    if not candidates:
        result.unreadable = True
        names = tidy(", ".join(PureWindowsPath(file.name).name for file in files))
        advice = " Unpack the zip, and grade what is in it." if ".zip" in names.lower() else ""
        result.doubts.append(f"No notebook was handed in, only: {names}.{advice}")
        return None
    read: list[tuple[File, Notebook]] = []
    damaged: list[tuple[File, str]] = []
    for file in sorted(candidates, key=lambda file: (-file.order, -_copy(file)[1]))[:MAX_NOTEBOOKS]:
        try:
            read.append((file, read_notebook(file)))
        except Unreadable as error:
            damaged.append((file, tidy(error)))
    fitting = [pair for pair in read if assignment in pair[1].assignments]
    fitting = fitting or [pair for pair in read if not pair[1].assignments]
    if not fitting and damaged:
        result.file, result.unreadable = tidy(damaged[0][0].name), True
        result.doubts.append(damaged[0][1])
        return None
    file, notebook = (fitting or read)[0]
    result.file = tidy(file.name)
    if not fitting:
        others = tidy(", ".join(sorted(notebook.assignments)))
        result.doubts.append(f"Wrong assignment: this notebook is {others}, not {assignment}.")
        return None
    for other, reason in damaged:
        if not _is_earlier(other, file):
            result.doubts.append(f"{tidy(other.name)} may be a later version. {reason}")
    typed_ids = {typed for _, rival in fitting for typed in rival.student_ids}
    if any(not _is_earlier(f, file) and rival.cells != notebook.cells for f, rival in fitting):
        result.doubts.append("There are several versions, and nothing says which is the latest.")
    elif len(typed_ids) > 2:  # Two are a slip and its mending.
        result.doubts.append("Its notebooks have different student IDs. Are they one student's?")
    elif len(candidates) > 1:
        result.notes.append(f"Of {len(candidates)} notebooks, the latest that fits was graded.")
        if typed_ids - notebook.student_ids:
            result.notes.append("An earlier one has a different student ID.")
    return notebook


def _copy(file: File) -> tuple[str, int]:
    path = PurePosixPath(file.name)
    original, number = without_copy_mark(path.stem)
    return f"{path.parent}/{original}", number


def _is_earlier(file: File, other: File) -> bool:
    """By the platform's word or, failing that, as hw.ipynb is earlier than hw (1).ipynb."""
    if file.order != other.order:
        return file.order < other.order
    (name, number), (other_name, other_number) = _copy(file), _copy(other)
    return name == other_name and number < other_number
