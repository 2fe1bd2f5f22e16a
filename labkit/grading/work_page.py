"""A student's notebook as text and pictures. None of it is run, or read as markup."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from labkit.grading.notebook import MAX_CELLS
from labkit.grading.record import Entry, KeptFile, Record
from labkit.grading.result import tidy
from labkit.worked import whole, without_pack

_MOST_CHARACTERS = 20_000
_MOST_OUTPUTS = 20


@dataclass
class Cell:
    is_code: bool
    source: str
    texts: list[str]
    pictures: list[str]  # PNG, in base 64


def graded_file(entry: Entry) -> KeptFile | None:
    return next((f for f in entry.files if f.digest and tidy(f.name) == entry.result.file), None)


def cells_of(record: Record, entry: Entry) -> list[Cell]:
    """Empty if the file is no notebook."""
    if file := graded_file(entry):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            cells = json.loads(record.copy_of(file).read_bytes())["cells"]
            return [_cell(cell) for cell in cells[: 2 * MAX_CELLS]]
    return []


def _cell(cell: dict[str, Any]) -> Cell:
    source = without_pack(whole(cell.get("source")))
    shown = Cell(cell["cell_type"] == "code", source[:_MOST_CHARACTERS], [], [])
    for output in (cell.get("outputs") or [])[:_MOST_OUTPUTS]:
        data = output.get("data") or {}
        picture = "".join(whole(data.get("image/png")).split())
        if re.fullmatch("[A-Za-z0-9+/=]+", picture):
            shown.pictures.append(picture)
        elif "ename" in output:
            shown.texts.append(tidy(f"{output['ename']}: {output.get('evalue')}", 2_000))
        elif text := whole(output.get("text") or data.get("text/plain")):
            shown.texts.append(text[:_MOST_CHARACTERS])
    return shown
