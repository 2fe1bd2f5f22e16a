"""Read a submitted notebook: its code, and the answers that its checks saved."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import PureWindowsPath
from typing import Any

from labkit.exercises import normalise_id
from labkit.exercises.plain import MAX_CHARACTERS
from labkit.exercises.records import ANSWER_TYPE
from labkit.grading.result import tidy
from labkit.grading.submissions import File
from labkit.worked import is_as_built, whole, without_pack

MAX_NOTEBOOK_MB = 50
MAX_CELLS = 2_000
MAX_CODE_MB = 2

_OPENS_LAB = re.compile(r"""\b(?:Lab|Homework)\(\s*(?:\w+\s*=\s*)?r?["']([^"'\n]{1,300})["']""")

# A `SavedAnswer` with its "cell", or an `Event`. Either may have been tampered with.
Record = Mapping[str, Any]


class Unreadable(Exception):
    """The file is no notebook that can be graded. The message says why."""


@dataclass
class Notebook:
    cells: list[str]  # The code cells, in order.
    saved: list[Record]  # What each check stored in its output, in order, with its "cell".
    failed: dict[int, str]  # The error saved in a cell that was run after all those above it.
    counts: dict[int, int]  # The number that each cell was given when it last ran.
    page: list[tuple[bool, str]]  # Every cell, and whether it is code.
    # The lecture's text cells that are as a build left them, and so show the edition.
    built_prose: tuple[str, ...] = ()
    built_prompts: tuple[str, ...] = ()

    @cached_property
    def code(self) -> str:
        return "\n".join(without_comments(cell) for cell in self.cells)

    @property
    def assignments(self) -> set[str]:
        """The lessons and homeworks that the code opens."""
        return {
            PureWindowsPath(name).name.removesuffix(".py") for name in _OPENS_LAB.findall(self.code)
        }

    @property
    def student_ids(self) -> set[str]:
        """The IDs that are typed in the code. Only a run shows which one draws the data."""
        typed = re.findall(r"""student_id\s*=\s*(?:["']([^"'\n]{1,100})|(\d{1,100}))""", self.code)
        return {normalise_id(text or number) for text, number in typed} - {""}

    @property
    def made_with(self) -> dict[str, Any]:
        """What the handout says that its data was made with. An older handout says nothing."""
        with suppress(ValueError, RecursionError):
            for text in re.findall(r"^lab\.made_with = (\{[^{}]*\})", self.code, re.MULTILINE):
                return json.loads(text)
        return {}

    def attempts(self, name: str) -> bool:
        """Whether the code gives `name` something other than the handout's `...` or empty text."""
        stub = r"""\s*(\.\.\.|["'\s.]*["']\s*(#.*)?$)"""
        assigned = re.search(rf"(?m)^[ \t]*{_target(name)}(?!{stub})", self.code)
        bodies = re.findall(rf"(?m)^def {name}\b.*\n((?:[ \t].*\n?|\n)*)", self.code)
        unfilled = r"(?m)^[ \t]*(return +)?\.\.\.[ \t]*(#.*)?$"
        return bool(assigned or any(not re.search(unfilled, body) for body in bodies))

    def cells_for(self, name: str) -> list[int]:
        """The last few cells that make or check an answer."""
        uses = re.compile(
            rf"""(?m)^(def +{name}\b|{_target(name)}|[^#\n]*check\(\s*["']{name}["'])"""
        )
        return [i for i, code in enumerate(self.cells) if name in code and uses.search(code)][-3:]

    def describe_error(self, cell: int, text: object) -> str:
        line = without_comments(self.cells[cell]).strip().partition("\n")[0]
        start = tidy(line, 50) + ("…" if len(line) > 50 else "")
        return f"Code cell {cell + 1} ({start}): {tidy(text)}"


def _target(name: str) -> str:
    """A pattern for `name =`, `a, name =` or `name: float =`, in code that need not parse."""
    return rf"(?:\w+ *, *){{0,9}}{name}(?: *, *\w+){{0,9}}\s*(?::[^=\n]{{1,80}})?=(?!=)"


def without_comments(code: str) -> str:
    return "\n".join(line for line in code.splitlines() if not line.lstrip().startswith("#"))


def content_of(file: File) -> bytes:
    limit = MAX_NOTEBOOK_MB * 10**6
    if file.size > limit:
        raise Unreadable(f"The file is larger than {MAX_NOTEBOOK_MB} MB.")
    try:
        with file.open() as stream:
            return stream.read(limit)
    except Exception as error:  # A damaged or encrypted archive entry can raise anything.
        raise Unreadable(f"The file could not be opened: {error}") from error


def read_notebook(file: File) -> Notebook:
    content = content_of(file)
    if not content.strip():
        raise Unreadable("The file is empty.")
    if content.startswith(b"PK"):
        raise Unreadable("The file is a zip archive, not a notebook. Unpack it first.")
    try:
        stored = json.loads(content)
        if "worksheets" in stored:
            raise Unreadable(
                "The notebook is in Jupyter's old format 3. Open it in JupyterLab, and save it."
            )
        # The grader has its own labkit, and never runs or reads a submission's copy.
        page = [
            (cell["cell_type"] == "code", without_pack(whole(cell.get("source"))))
            for cell in stored["cells"]
        ]
        cells = [cell for cell in stored["cells"] if cell["cell_type"] == "code"]
        counts = enumerate(cell.get("execution_count") for cell in cells)
        notebook = Notebook(
            [text for is_code, text in page if is_code],
            _saved(cells),
            _failed(cells),
            {index: count for index, count in counts if isinstance(count, int)},
            # Markdown may hold pasted pictures, and an answer is never that long.
            [(is_code, text[:MAX_CHARACTERS]) for is_code, text in page[: 2 * MAX_CELLS]],
            *(_as_built(stored["cells"][: 2 * MAX_CELLS], prompts) for prompts in (False, True)),
        )
    except (ValueError, RecursionError) as error:
        raise Unreadable("The file is cut short, damaged or not a notebook.") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise Unreadable("The file is JSON, but not a Jupyter notebook.") from error
    if len(cells) > MAX_CELLS or sum(map(len, notebook.cells)) > MAX_CODE_MB * 10**6:
        raise Unreadable(f"It has more than {MAX_CELLS:,} code cells or {MAX_CODE_MB} MB of code.")
    return notebook


def _as_built(cells: list[Any], prompts: bool) -> tuple[str, ...]:
    texts = (
        (whole(cell.get("source")), cell.get("id"))
        for cell in cells
        if cell["cell_type"] == "markdown" and ("labkit" in (cell.get("metadata") or {})) == prompts
    )
    return tuple(text for text, its_id in texts if is_as_built(text, its_id))


def _saved(cells: list[Any]) -> list[Record]:
    return [
        record | {"cell": index}
        for index, cell in enumerate(cells)
        for output in cell.get("outputs") or []
        if isinstance(record := (output.get("data") or {}).get(ANSWER_TYPE), dict)
        if isinstance(record.get("name"), str)
    ]


def _failed(cells: list[Any]) -> dict[int, str]:
    """Stops where the notebook was not run in order, which may be the cause of any later error."""
    failed, latest = {}, 0
    for index, cell in enumerate(cells):
        if not without_comments(whole(cell.get("source"))).strip():
            continue
        count = cell.get("execution_count")
        errors = [out for out in cell.get("outputs") or [] if out.get("output_type") == "error"]
        if not isinstance(count, int) or (errors and count <= latest):
            break
        if errors:
            failed[index] = ": ".join(tidy(errors[0].get(part)) for part in ("ename", "evalue"))
        latest = max(latest, count)
    return failed
