"""Give a student's folder a copy of each lesson, in its current edition."""

import json
import os
from collections import defaultdict
from pathlib import Path
from typing import Any

from labkit import worked
from labkit.course.editions import blank_copy, carried_over, edition_of, holds_work
from labkit.course.links import mend_links
from labkit.files import OutputFolder
from labkit.paths import NOTEBOOKS
from labkit.worked import PROGRESS, Worked

ADDED, KEPT, UPDATED = "Added", "Kept as you left them", "Updated, as you had not begun them"
OFFERED = "New editions, with your work carried over. Your old files are kept"


def copy_lessons(folder: Path) -> dict[str, list[str]]:
    """Write what is missing, and never over a student's work. Return the names under each verb."""
    news, files, homes = defaultdict(list), dict[Path, dict[str, Any]](), dict[str, Path]()
    copies = copies_in(folder)
    for lesson in filter(None, map(worked.read, sorted(NOTEBOOKS.glob("*.ipynb")))):
        own, path = copies[lesson.name], folder / lesson.path.name
        current = [copy for copy in own if edition_of(copy) == edition_of(lesson)]
        begun = [copy for copy in own if holds_work(copy)]
        if current:
            verb, path = KEPT, current[-1].path
        elif begun:
            verb, path = OFFERED, _beside(begun[-1].path)
            files[path] = carried_over(begun[-1], lesson)
        elif own:
            verb, path = UPDATED, own[-1].path
            files[path] = blank_copy(lesson)
        elif os.path.lexists(path):  # It cannot be read, and may still be somebody's work.
            verb = KEPT
        else:
            verb, files[path] = ADDED, blank_copy(lesson)
        homes[lesson.name] = path
        name = path.relative_to(folder).as_posix()
        news[verb].append(
            name
            if name == lesson.path.name or verb == OFFERED
            else f"{name} (lesson {lesson.name[:2]})"
        )

    found = {copy.path: copy.content for own in copies.values() for copy in own} | files
    _write(folder, files, {copy.path for own in copies.values() for copy in own})
    mended = {
        p: content
        for p, content in found.items()
        if mend_links(content["cells"], p.parent, homes.get)
    }
    _write(folder, mended, set(mended))
    for name in (
        name for name, path in homes.items() if path in files and not copies[name]
    ):  # A blank copy starts afresh.
        (folder / PROGRESS / f"{name}.json").unlink(missing_ok=True)
    return dict(news)


def copies_in(folder: Path) -> defaultdict[str, list[Worked]]:
    """The copies of each of the course's lessons, with the one saved last at the end."""
    copies = defaultdict(list)
    for copy in sorted(worked.notebooks_in(folder), key=lambda copy: copy.saved_at):
        # A clone of the course may lie in the folder, and its notebooks are not the student's.
        if copy.is_from_course and copy.path.resolve().parent != NOTEBOOKS.resolve():
            copies[copy.name].append(copy)
    return copies


def _beside(old: Path) -> Path:
    stem = old.stem.partition(" (new edition")[0]
    names = (f"{stem} (new edition{f' {n}' * (n > 1)}).ipynb" for n in range(1, 10_000))
    return next(path for path in map(old.with_name, names) if not os.path.lexists(path))


def _write(folder: Path, notebooks: dict[Path, dict[str, Any]], replaceable: set[Path]) -> None:
    files = {}
    for path, content in notebooks.items():
        cells = [cell | {"source": cell["source"].splitlines(True)} for cell in content["cells"]]
        text = json.dumps(content | {"cells": cells}, indent=1, ensure_ascii=False)
        files[path.relative_to(folder).as_posix()] = f"{text}\n".encode(errors="backslashreplace")
    # Unlisted, they are the student's from now on.
    OutputFolder(folder, "start", replaceable.__contains__).write(files, unlisted=files)
