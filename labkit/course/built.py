"""Tell what a build or a release wrote from what somebody has made or edited."""

import hashlib
import zipfile
from functools import partial
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from labkit.exercises import Source
from labkit.exercises.source import CHECKS
from labkit.files import OutputFolder

_NO_DATE = (1980, 1, 1, 0, 0, 0)


def build_folder(source: Source, folder: Path) -> OutputFolder:
    """Where the notebook of `source` goes, with the files that come with it."""
    advice = "Move or delete it, and try again. Changes to a lesson belong in its source."
    return OutputFolder(folder, "build", partial(_is_unedited, source, folder), advice)


def stamped(notebook: NotebookNode) -> bytes:
    """The notebook's file. It carries a digest of its cells, which running and saving both keep."""
    notebook.metadata["labkit"] = {"built": _digest(notebook)}
    return f"{nbformat.writes(notebook)}\n".encode()


def _digest(notebook: NotebookNode) -> str:
    cells = "\0".join(cell.source for cell in notebook.cells)
    return hashlib.sha256(cells.encode()).hexdigest()[:16]


def _is_unedited(source: Source, folder: Path, path: Path) -> bool:
    """Judge a file that the folder's list lacks. In doubt, it is somebody's work."""
    if path == folder / f"{source.name}_gradescope.zip":
        return _is_bundle(path)
    notebook_path = folder / f"{source.name}.ipynb"
    notebook = _read_built(notebook_path)
    if notebook is None or path == notebook_path:
        return notebook is not None
    # A build writes the notebook last, so a copy that is no newer is as the build left it.
    # Saving in Jupyter, which adds Python's version, loses the time of the build.
    if "version" in notebook.metadata.get("language_info", {}):
        return False
    age = notebook_path.stat().st_mtime - path.stat().st_mtime
    if path.is_relative_to(folder / CHECKS):
        return 0 <= age <= 2
    name = path.relative_to(folder).as_posix()
    is_outdated = path.stat().st_mtime < (source.folder / name).stat().st_mtime
    return age >= 0 and is_outdated and any(name in cell.source for cell in notebook.cells)


def _read_built(path: Path) -> NotebookNode | None:
    """The notebook, if its cells are those that a build gave it."""
    try:
        notebook = nbformat.read(path, as_version=4)
        return notebook if notebook.metadata["labkit"]["built"] == _digest(notebook) else None
    except (FileNotFoundError, AttributeError, KeyError, ValueError, nbformat.ValidationError):
        return None


def _is_bundle(path: Path) -> bool:
    """Our entries have no date. A zip program dates any entry that it adds or changes."""
    try:
        with zipfile.ZipFile(path) as bundle:
            is_undated = all(entry.date_time == _NO_DATE for entry in bundle.infolist())
            return is_undated and "run_autograder" in bundle.namelist()
    except zipfile.BadZipFile:
        return False
