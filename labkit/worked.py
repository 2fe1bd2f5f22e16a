"""Find and read the notebooks in a student's folder, under whatever names they now have."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote

# The folder that holds progress. It also marks the top of a student's course.
PROGRESS = ".labkit-progress"
UNPACKING = "_unpack_labkit"  # the function in a packed notebook's first cell
MAX_FOLDERS = 500
MAX_NOTEBOOK_MB = 50

Cell = dict[str, Any]  # as a notebook's file has it, but with its source in one piece

_LAB_LINE = re.compile(r"""(?m)^lab *= *labkit\.(Lab|Homework)\(\s*["']([^"']+)["'](.*)""")
_CHECK = re.compile(r"""(?m)^[^#\n]*\blab\.check\(\s*["'](\w+)["']""")


@dataclass
class Worked:
    """A lesson or a handout, as it was last saved."""

    path: Path
    name: str
    is_from_course: bool  # and so neither a handout nor an instructor's own lesson
    content: dict[str, Any]

    @property
    def cells(self) -> list[Cell]:
        return self.content["cells"]

    @property
    def saved_at(self) -> float:
        return self.path.stat().st_mtime


def read(path: Path) -> Worked | None:
    """The notebook, or None if it is no lesson or handout, or cannot be read."""
    try:
        if path.stat().st_size > MAX_NOTEBOOK_MB * 10**6:
            return None
        content = json.loads(path.read_bytes())
        for cell in content["cells"]:
            cell["source"] = whole(cell["source"])
            cell.setdefault("metadata", {})
        code = "\n".join(c["source"] for c in content["cells"] if c["cell_type"] == "code")
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    if not (line := _LAB_LINE.search(code)):
        return None
    return Worked(path, line[2], line[1] == "Lab" and "own_checks=True" not in line[3], content)


def whole(text: Any) -> str:
    """A notebook stores text either in one piece or as a list of lines."""
    return text if isinstance(text, str) else "".join(text or "")


def notebooks_in(folder: Path) -> Iterator[Worked]:
    """Every lesson and handout in a folder or below it. Hidden folders hold none that count."""
    for place, folders, files in islice(os.walk(folder), MAX_FOLDERS):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "site-packages")
        paths = (Path(place, name) for name in sorted(files) if name.lower().endswith(".ipynb"))
        yield from filter(None, map(read, paths))


def course_folder(inside: Path) -> Path:
    """The top of the course that a folder belongs to, or else that folder."""
    inside = inside.resolve()
    return next((f for f in [inside, *inside.parents] if (f / PROGRESS).is_dir()), inside)


def link(target: Path, folder: Path) -> str:
    """The address of `target` for a notebook in `folder`."""
    return quote(Path(os.path.relpath(target, folder)).as_posix())


def without_pack(code: str) -> str:
    """A cell's code without the copy of labkit that it may carry."""
    start, call = code.find(f"def {UNPACKING}("), code.find(f"\n{UNPACKING}(")
    return code[:start] + code[call + 1 :].partition("\n")[2] if 0 <= start < call else code


def checked_in(code: str) -> str:
    """The exercise that a cell checks, or "" if it checks none. The cell need not parse."""
    return next(iter(_CHECK.findall(code)), "")


def exercise_of(cell: Cell) -> str:
    """The exercise whose prompt or answer this cell was made for."""
    marks = cell["metadata"].get("labkit")
    return str(marks.get("exercise", "")) if isinstance(marks, dict) else ""


def cell_id(source: str, occurrence: int = 1) -> str:
    """A built cell's id comes from its text. An edit leaves the id alone, and so can be seen."""
    return hashlib.sha256(f"{occurrence}{source}".encode(errors="replace")).hexdigest()[:10]


def is_as_built(source: str, its_id: object) -> bool:
    return any(cell_id(source, occurrence) == its_id for occurrence in range(1, 6))
