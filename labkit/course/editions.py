"""Carry a student's answers and own cells over to a new edition of a lesson."""

import hashlib
import re
import secrets
from collections import defaultdict
from typing import Any

from labkit.course.links import as_built
from labkit.worked import UNPACKING, Cell, Worked, checked_in, exercise_of, is_as_built

EDITION = "labkit_edition"  # in a copy's metadata


def edition_of(notebook: Worked) -> str:
    """A digest of the cells that it came with. A student's copy notes it, as cells get deleted."""
    ids = " ".join(cell["id"] for cell in notebook.cells if _is_built(cell))
    digest = hashlib.sha256(ids.encode()).hexdigest()[:16]
    return str(notebook.content.get("metadata", {}).get(EDITION, digest))


def holds_work(notebook: Worked) -> bool:
    """Whether anything in it was typed or run."""
    return any(cell.get("execution_count") or not _is_untouched(cell) for cell in notebook.cells)


def blank_copy(lesson: Worked) -> dict[str, Any]:
    """The lesson without its outputs."""
    # Without the build's mark, `labkit build` will never replace a student's copy either.
    metadata = {name: v for name, v in lesson.content["metadata"].items() if name != "labkit"}
    cells: list[Cell] = [
        _not_run(cell) | ({"outputs": []} if _is_code(cell) else {}) for cell in lesson.cells
    ]
    return lesson.content | {"cells": cells, "metadata": metadata | {EDITION: edition_of(lesson)}}


def carried_over(old: Worked, lesson: Worked) -> dict[str, Any]:
    """The new edition, with all that the student typed in the old one."""
    new = blank_copy(lesson)
    cells: list[Cell] = new["cells"]
    places = {_identity(cell): place for place, cell in enumerate(cells)}
    own, place = defaultdict(list), 0
    for cell in old.cells:
        # Each place is taken once, so that a second copy of a cell is the student's own.
        if (twin := places.pop(_identity(cell), None)) is not None:
            place = twin
        if _is_untouched(cell):
            continue
        if twin is not None and (_is_code(cell) or not exercise_of(cell)):
            cells[twin] = _not_run(cell) | {"id": cells[twin]["id"]}
        else:
            # A note under a prompt goes after the answer, so that the two stay together.
            is_prompt = exercise_of(cells[place]) and not _is_code(cells[place])
            own[place + bool(is_prompt)].append(_kept(cell, lesson))
    new["cells"] = [each for place, cell in enumerate(cells) for each in [cell, *own[place]]]
    return new


def _kept(cell: Cell, lesson: Worked) -> Cell:
    """A cell of the student's that has no place of its own in the new edition."""
    asked = exercise_of(cell) or checked_in(cell["source"])
    is_gone = asked and asked not in map(exercise_of, lesson.cells)
    if not _is_built(cell) and not is_gone:
        return _not_run(cell) | {"id": secrets.token_hex(4), "metadata": {}}
    # Old lecture code could undo the new lecture's, so it is kept as text.
    note = (
        "Your answer to an exercise that this edition has dropped"
        if is_gone
        else "A cell that you edited in the earlier edition"
    )
    fence = "`" * (3 + max(map(len, re.findall("`+", cell["source"])), default=0))
    body = f"{fence}python\n{cell['source']}\n{fence}" if _is_code(cell) else cell["source"]
    text = f"*{note}:*\n\n{body}"
    kept = {"cell_type": "markdown", "id": secrets.token_hex(4), "metadata": {}, "source": text}
    return kept | {name: cell[name] for name in cell.keys() & {"attachments"}}


def _identity(cell: Cell) -> tuple[str, str]:
    """An exercise's cells are known by its name, and any other by its id."""
    name = exercise_of(cell) or (checked_in(cell["source"]) if _is_code(cell) else "")
    return cell["cell_type"], name or str(cell.get("id"))


def _is_built(cell: Cell) -> bool:
    """Editors give the cells that a student adds ids of other lengths."""
    return bool(re.fullmatch("[0-9a-f]{10}", str(cell.get("id"))))


def _is_untouched(cell: Cell) -> bool:
    is_pack = f"def {UNPACKING}(" in cell["source"]
    return (
        is_pack
        or not cell["source"].strip()
        or is_as_built(as_built(cell["source"]), cell.get("id"))
    )


def _is_code(cell: Cell) -> bool:
    return cell["cell_type"] == "code"


def _not_run(cell: Cell) -> Cell:
    return cell | ({"execution_count": None} if _is_code(cell) else {})
