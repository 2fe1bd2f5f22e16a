"""The files in a lesson's own `data` folder that its notebook needs."""

import ast
import copy
import filecmp
import os
import shutil
import tempfile
from pathlib import Path

from labkit.errors import LabkitError
from labkit.exercises.source import Source


def data_files(source: Source) -> dict[str, Path]:
    """Only files that the source names: the folder may also hold the instructor's own."""
    folder = source.folder
    found = {path.relative_to(folder).as_posix(): path for path in folder.glob("data/**/*")}
    return {
        name: path
        for name, path in found.items()
        if path.is_file() and any(f"{name}{quote}" in source.text for quote in "\"'")
    }


def supply_data(source: Source, folder: Path) -> None:
    """Copy the files to where a notebook in `folder` looks for them."""
    for name, path in data_files(source).items():
        target = folder / name
        if target.exists() and filecmp.cmp(path, target, shallow=False):
            continue
        if target.exists() and target.stat().st_mtime > path.stat().st_mtime:
            raise LabkitError(f"{target} is newer than {path}, and differs. Move or delete it.")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, target)


def require_portable(source: Source) -> None:
    """Refuse a source that reads a file which students and the grader will not have."""
    advice = (
        "Put the file in a folder called data beside the source, and name it in full, as in "
        'pd.read_csv("data/sales.csv").'
    )
    for node in (node for cell in source.cells for node in ast.walk(ast.parse(cell.code))):
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(text, str):
            path = os.path.expanduser(text)
            if os.path.isabs(path) and os.path.isfile(path):
                raise LabkitError(f"{source.path.name} reads {text}, which only you have. {advice}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        supply_data(source, Path(scratch))
        elsewhere = copy.copy(source)
        elsewhere.folder = Path(scratch)
        try:
            elsewhere.key().everything()
        except (LabkitError, OSError) as error:
            missing = getattr(error.__cause__ or error, "filename", None) or "a file"
            raise LabkitError(
                f"{source.path.name} reads {missing}, which students and the "
                f"grader would not have. {advice}"
            ) from error
