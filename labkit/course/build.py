"""`labkit build`: write student and solution notebooks."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from labkit.course.audit import audit
from labkit.course.built import build_folder, stamped
from labkit.course.cells import make_notebook, without_claims
from labkit.course.cores import on_all_cores
from labkit.course.execute import execute
from labkit.course.pack import with_pack
from labkit.errors import LabkitError
from labkit.exercises import Source
from labkit.exercises.data_files import copy_files, data_files, key_files, withheld_files
from labkit.exercises.records import ANSWER_TYPE, Plain
from labkit.exercises.source import CHECKS, MISTAKES
from labkit.paths import SOURCES
from labkit.worked import PROGRESS

# A source, the folder to write in, and whether to fill in the solutions.
Job = tuple[Source, Path, bool]


def lesson_paths() -> list[Path]:
    """The course's own lesson sources, in lecture order."""
    return sorted(SOURCES.glob("*.py"))


def build(
    source: Source, folder: Path, solved: bool = False, also: dict[str, bytes] | None = None
) -> Path:
    """Write the student notebook, or the solutions, into `folder`, and with it any `also`."""
    (path,) = build_all([(source, folder, solved)], also)
    return path


def build_all(jobs: list[Job], also: dict[str, bytes] | None = None) -> Iterator[Path]:
    """Make the notebooks on all cores, a source to each, and write them in order."""
    wanted: dict[Source, list[Job]] = defaultdict(list)
    for source, folder, solved in jobs:
        build_folder(source, folder).check([f"{source.name}.ipynb"])
        wanted[source].append((source, folder, solved))
    kinds = [[solved for _, _, solved in own] for own in wanted.values()]
    made = on_all_cores(_make, list(wanted), kinds)
    for own, notebooks in zip(wanted.values(), made, strict=True):
        for job, notebook in zip(own, notebooks, strict=True):
            yield _write(*job, notebook, also or {})


def _make(source: Source, kinds: list[bool]) -> list[bytes]:
    audit(source)
    return [
        stamped(
            _handout(source) if source.is_homework and not solved else run_notebook(source, solved)
        )
        for solved in kinds
    ]


def _handout(source: Source) -> NotebookNode:
    if withheld_files(source):
        _require_handout_runs(source)
    notebook = make_notebook(source)
    notebook.cells = without_claims(notebook.cells)
    return with_pack(notebook, source)


def _write(
    source: Source, folder: Path, solved: bool, notebook: bytes, also: dict[str, bytes]
) -> Path:
    name = f"{source.name}.ipynb"
    copies = {
        copy: original.read_bytes()
        for copy, original in _companions(source, solved).items()
        if (folder / copy).resolve() != original.resolve()
    }
    build_folder(source, folder).write(copies | also | {name: notebook}, unlisted=[name])
    (folder / name).touch()  # even if it is unchanged, its outputs are as new as the data
    return folder / name


def notes_for_author(source: Source, folder: Path) -> list[str]:
    """Point out a missing mistakes file, the files that a homework keeps back, and any leak."""
    notes = []
    coded = [
        e for e in source.exercises.values() if e.kind in ("value", "function") and not e.scoring
    ]
    if 2 * (bare := sum(not exercise.mistakes for exercise in coded)) > len(coded):
        notes.append(
            f"{source.path.name} lists no mistakes for {bare} of its {len(coded)} exercises. "
            f"If you copied it from somewhere, copy {MISTAKES}/{source.path.name} with it."
        )
    if not source.is_homework:
        return notes
    withheld = withheld_files(source)
    notes += [
        f"Kept back: {name}, which only the key reads. If students need it, name it in a prompt."
        for name in withheld
    ]
    for name, original in (withheld | {f"{CHECKS}/{source.path.name}": source.path}).items():
        if (folder / name).is_file():
            is_original = (folder / name).samefile(original)
            step = "Do not hand it out" if is_original else "Delete this copy"
            notes.append(f"Warning: {folder / name} is part of the key. {step}.")
    return notes


def run_notebook(source: Source, solved: bool = False) -> NotebookNode:
    """The notebook with its outputs. Every claim must hold, and every solution must pass."""
    notebook = make_notebook(source, solved)
    if source.is_homework:
        notebook.cells = without_claims(notebook.cells)  # the audit runs a homework's claims
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy_files(_companions(source, solved), Path(scratch))
        Path(scratch, PROGRESS).mkdir()  # or the run could find, and add to, somebody's own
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


def _companions(source: Source, solved: bool) -> dict[str, Path]:
    """The notebook's data and, for a lesson from outside the course, its checks."""
    files = key_files(source) if solved else data_files(source)
    if source.has_own_checks:
        files |= {f"{CHECKS}/{name}": path for name, path in source.files.items()}
    return files


def _require_handout_runs(source: Source) -> None:
    """A cell may put a file's name together as it runs, and only running it shows that."""
    try:
        run_notebook(source)
    except LabkitError as error:
        raise LabkitError(
            f"The handout fails when it is run without {', '.join(withheld_files(source))}. "
            f"If students need a file, name it in full in a cell that they see.\n{error}"
        ) from error
