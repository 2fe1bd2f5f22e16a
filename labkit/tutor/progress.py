"""What a student has done, kept in their folder so that it outlasts the kernel."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from labkit import worked
from labkit.exercises.records import ANSWER_TYPE
from labkit.paths import NOTEBOOKS
from labkit.worked import PROGRESS, Worked

DONE = ("right", "recorded")
_MOST_CELLS = 500


class Progress:
    """One lesson's record: each check's status, the cells that have run, and the latest answers."""

    def __init__(self, name: str, folder: Path | None) -> None:
        """With no folder, or one that cannot be written, the record lasts as long as the kernel."""
        self._path = folder / PROGRESS / f"{Path(name).name}.json" if folder else None
        self._record: dict[str, dict[str, Any]] = {"statuses": {}, "ran": {}, "answers": {}}
        self._read()

    def statuses(self, notebook: Worked | None) -> dict[str, str]:
        """The newer of this record and the notebook's own cards has the last word."""
        own, shown = self._record["statuses"], saved_statuses(notebook) if notebook else {}
        return own | shown if notebook and not self._is_newer_than(notebook) else shown | own

    def has_run(self, code: str) -> bool:
        return worked.cell_id(code) in self._record["ran"]

    def answers(self, notebook: Worked | None) -> dict[str, str]:
        """The code that was run for each exercise since the notebook was saved."""
        since = notebook.saved_at if notebook else 0
        return {name: code for name, (code, at) in self._record["answers"].items() if at > since}

    def note(self, part: str, key: str, value: Any) -> None:
        self._read()  # Another kernel may have the same lesson open.
        if self._record[part].get(key) == value:
            return
        entries = self._record[part] | {key: value}
        self._record[part] = dict(list(entries.items())[-_MOST_CELLS:])
        if self._path:
            draft = self._path.with_suffix(f".{os.getpid()}.draft")
            try:
                self._path.parent.mkdir(exist_ok=True)
                draft.write_text(json.dumps({"format": 1, **self._record}), encoding="utf-8")
                draft.replace(self._path)
            except OSError:
                self._path = None

    def _read(self) -> None:
        # A damaged record is started afresh: the notebook's cards still show what was done.
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            saved = json.loads(self._path.read_bytes())  # type: ignore[union-attr]
            self._record = {
                "statuses": {name: str(status) for name, status in saved["statuses"].items()},
                "ran": dict(saved["ran"]),
                "answers": {n: [str(c), float(at)] for n, (c, at) in saved["answers"].items()},
            }

    def _is_newer_than(self, notebook: Worked) -> bool:
        path = self._path
        return not (path and path.exists()) or path.stat().st_mtime >= notebook.saved_at


def saved_statuses(notebook: Worked, student_id: str = "") -> dict[str, str]:
    """What the cards in a notebook's outputs say."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    records = (output.get("data", {}).get(ANSWER_TYPE, {}) for output in outputs)
    return {
        str(record.get("name")): str(record.get("status"))
        for record in records
        if (record.get("lab"), record.get("student_id")) == (notebook.name, student_id)
    }


def whole_course(here: Path) -> list[tuple[str, str, int, int]]:
    """Each lesson's title and link, and how many of how many exercises are done."""
    folder, rows = worked.course_folder(here), []
    copies = sorted(worked.notebooks_in(folder), key=lambda notebook: notebook.saved_at)
    newest = {copy.name: copy for copy in copies if copy.is_from_course}
    installed = list(filter(None, map(worked.read, sorted(NOTEBOOKS.glob("*.ipynb")))))
    # A packed notebook knows only the lessons that lie beside it.
    for lesson in installed or [newest[name] for name in sorted(newest)]:
        own = newest.get(lesson.name)
        names = {worked.exercise_of(cell) for cell in (own or lesson).cells}
        names &= {worked.exercise_of(cell) for cell in lesson.cells} - {""}
        statuses = Progress(lesson.name, folder).statuses(own)
        done = sum(statuses.get(name) in DONE for name in names)
        link = worked.link(own.path, here.resolve()) if own else ""
        rows.append(
            (str(lesson.content["metadata"].get("title", lesson.name)), link, done, len(names))
        )
    return rows
