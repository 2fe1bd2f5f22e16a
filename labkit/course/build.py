"""`labkit build`: write student and solution notebooks."""

import hashlib
import shutil
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from labkit.course.audit import audit
from labkit.course.cells import make_notebook, without_claims
from labkit.course.execute import execute
from labkit.errors import LabkitError
from labkit.exercises import Source
from labkit.exercises.data_files import supply_data
from labkit.exercises.feedback import ANSWER_TYPE
from labkit.exercises.plain import Plain
from labkit.exercises.source import CHECKS
from labkit.paths import SOURCES


def lesson_paths() -> list[Path]:
    """The course's own lesson sources, in lecture order."""
    return sorted(SOURCES.glob("*.py"))


def build(source: Source, folder: Path, solved: bool = False) -> Path:
    """Write the student notebook, or the solutions, into `folder`."""
    target = folder / f"{source.name}.ipynb"
    protect_edits(target)
    audit(source)
    if source.is_homework and not solved:
        notebook = make_notebook(source)
        notebook.cells = without_claims(notebook.cells)
    else:
        notebook = run_notebook(source, solved)
    folder.mkdir(parents=True, exist_ok=True)
    _supply_checks(source, folder)
    supply_data(source, folder)
    notebook.metadata["labkit"] = {"built": _digest(notebook)}
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return target


def run_notebook(source: Source, solved: bool = False) -> NotebookNode:
    """The notebook with its outputs. Every claim must hold, and every solution must pass."""
    notebook = make_notebook(source, solved)
    if source.is_homework:
        notebook.cells = without_claims(notebook.cells)  # the audit runs a homework's claims
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        supply_data(source, Path(scratch))
        _supply_checks(source, Path(scratch))
        execute(notebook, Path(scratch), source.path.name)
    key = source.key()
    for name, answer in saved_answers(notebook).items():
        verdict = key.judge(name, answer)
        if verdict.status not in (("right", "recorded") if solved else ("blank",)):
            raise LabkitError(
                f"In the {'solved' if solved else 'blank'} notebook of {source.path.name}, {name} "
                f"is judged {verdict.status}: {verdict.message} Does a cell that is not tagged "
                '"given", or an earlier solution, change a variable that it reads?'
            )
    return notebook


def saved_answers(notebook: NotebookNode) -> dict[str, Plain]:
    """The answer that each exercise cell's check saw."""
    cells = [cell for cell in notebook.cells if "labkit" in cell.metadata]
    records = [out.get("data", {}).get(ANSWER_TYPE) for c in cells for out in c.get("outputs", [])]
    return {record["name"]: record["answer"] for record in records if record}


def protect_edits(target: Path) -> None:
    """Refuse to replace a notebook that somebody has worked in."""
    if not target.exists():
        return
    try:
        notebook = nbformat.read(target, as_version=4)
        untouched = notebook.metadata["labkit"]["built"] == _digest(notebook)
    except (KeyError, ValueError, nbformat.ValidationError):
        untouched = False
    if not untouched:
        raise LabkitError(
            f"{target} holds edits that a build would overwrite. Move or delete it, and build "
            "again. Changes to a lesson belong in its source file."
        )


def _digest(notebook: NotebookNode) -> str:
    return hashlib.sha256("\0".join(cell.source for cell in notebook.cells).encode()).hexdigest()[
        :16
    ]


def _supply_checks(source: Source, folder: Path) -> None:
    """A lesson from outside the course takes its checks with it. Homework never does."""
    target = folder / CHECKS / source.path.name
    if not source.is_homework and source.path not in (SOURCES / source.path.name, target.resolve()):
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(source.path, target)
