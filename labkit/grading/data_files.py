"""The files in a lesson's own `data` folder that its notebook needs."""

from pathlib import Path

from labkit.exercises import Source


def data_files(source: Source) -> dict[str, Path]:
    """Only files that the source names: the folder may also hold the instructor's own."""
    folder = source.folder
    found = {path.relative_to(folder).as_posix(): path for path in folder.glob("data/**/*")}
    return {
        name: path
        for name, path in found.items()
        if path.is_file() and any(f"{name}{quote}" in source.text for quote in "\"'")
    }
