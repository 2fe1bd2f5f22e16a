"""The files in a lesson's own `data` folder that its notebook needs."""

from pathlib import Path

from labkit.exercises import Source


def lesson_folder(source: Source) -> Path:
    """Where the notebook is built, and so where paths such as "data/sales.csv" start."""
    folder = source.path.parent
    return folder.parent if folder.name == "source" else folder


def data_files(source: Source) -> dict[str, Path]:
    """Only files that the source names: the folder may also hold the instructor's own."""
    folder = lesson_folder(source)
    found = {path.relative_to(folder).as_posix(): path for path in folder.glob("data/**/*")}
    return {
        name: path
        for name, path in found.items()
        if path.is_file() and any(f"{name}{quote}" in source.text for quote in "\"'")
    }
