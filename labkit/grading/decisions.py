"""The instructor's word: `decisions.csv`, any assistants' parts beside it, and `rubric.csv`."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from labkit.errors import LabkitError
from labkit.files import write_whole
from labkit.grading.record import RECORD
from labkit.grading.spelling import id_key, letters
from labkit.grading.tables import (
    Row,
    Table,
    as_text,
    cell,
    from_text,
    new_csv,
    number_in,
    number_text,
    read_table,
    shown,
)

DECISIONS, RUBRIC, HISTORY = "decisions.csv", "rubric.csv", "record/decided.jsonl"
ACCEPT, NOBODY = "accept", "nobody"
_COLUMNS = {
    DECISIONS: ["student", "exercise", "points", "comment", "rubric", "belongs_to"],
    RUBRIC: ["exercise", "item", "points", "comment"],
}


@dataclass(frozen=True, eq=False)
class Decision:
    student: str
    exercise: str = ""  # empty for the whole score
    points: str = ""
    comment: str = ""
    rubric: str = ""
    belongs_to: str = ""
    place: str = ""  # its file and row
    fault: str = ""

    @cached_property
    def _gist(self) -> tuple[str, ...]:
        """What stays the same when a spreadsheet saves it again."""
        points = number_text(number_in(self.points)) or self.points
        words = [self.exercise, self.comment, self.rubric, self.belongs_to]
        # It rewrites a number, but never a name: Wei Li and WEI LI may be two students.
        student = self.student if any(map(str.isalpha, self.student)) else id_key(self.student)
        return points, *(" ".join(text.split()) for text in [student, *words])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and self._gist == other._gist

    def __hash__(self) -> int:
        return hash(self._gist)

    @property
    def cells(self) -> Row:
        return [getattr(self, column) for column in _COLUMNS[DECISIONS]]


@dataclass(frozen=True)
class RubricItem:
    exercise: str
    item: str
    points: str
    comment: str
    place: str = field(default="", compare=False)
    fault: str = field(default="", compare=False)


class Basis(NamedTuple):
    """The work that a decision was made on."""

    key: str
    version: str
    doubts: list[str]
    exercise: str  # by name, since a mended key may give its label to another


def blank_decisions() -> bytes:
    return new_csv([_COLUMNS[DECISIONS]])


def read_decisions(folder: Path) -> list[Decision]:
    for path in _parts(folder):
        if path.suffix.lower() != ".csv" and not path.with_suffix(".csv").exists():
            raise LabkitError(f"{path.name} cannot be read. Save it as 'CSV UTF-8', beside it.")
    sheets = (_Sheet(path, DECISIONS) for path in _parts(folder) if path.suffix.lower() == ".csv")
    return [Decision(*cells) for sheet in sheets for cells in sheet.read().values()]


def read_rubric(folder: Path) -> list[RubricItem]:
    return [RubricItem(*cells) for cells in _Sheet(folder / RUBRIC, RUBRIC).read().values()]


def save_decisions(folder: Path, new: list[Decision], replaces: Callable[[Decision], bool]) -> None:
    """Add `new` to decisions.csv, and take what they replace out of whichever part holds it."""
    paths = [folder / DECISIONS, *(p for p in _parts(folder) if p.suffix.lower() == ".csv")]
    for path in dict.fromkeys(paths):
        rows = [decision.cells for decision in new] if path == paths[0] else []
        _Sheet(path, DECISIONS).save(rows, lambda cells: replaces(Decision(*cells)))


def save_rubric_item(folder: Path, new: RubricItem, replaces: Callable[[RubricItem], bool]) -> None:
    sheet = _Sheet(folder / RUBRIC, RUBRIC)
    sheet.save([[*astuple(new)[:4]]], lambda cells: replaces(RubricItem(*cells)))


def files_state(folder: Path) -> list[tuple[Path, int]]:
    """This changes when the record, the rubric or any decision does."""
    paths = [folder / RECORD, folder / RUBRIC, *_parts(folder)]
    return [(path, path.stat().st_mtime_ns) for path in paths if path.exists()]


class History:
    """Every decision ever seen, with its basis. Lines are only ever added to its file."""

    def __init__(self, folder: Path) -> None:
        self._path, self.bases = folder / HISTORY, dict[Decision, Basis]()
        for line in self._path.read_bytes().splitlines() if self._path.exists() else []:
            with suppress(ValueError, TypeError):  # a line that was cut short
                cells, basis = json.loads(line)
                self.bases[Decision(*cells)] = Basis(*basis)

    def note(self, bases: dict[Decision, Basis]) -> None:
        if bases:
            self.bases |= bases
            self._path.parent.mkdir(exist_ok=True)
            with self._path.open("a", encoding="ascii") as file:
                file.writelines(f"\n{json.dumps([d.cells, basis])}" for d, basis in bases.items())


def _parts(folder: Path) -> list[Path]:
    named = re.compile(r"(?i)decisions.*\.(csv|xlsx?|ods|numbers)")
    return sorted(path for path in folder.glob("*") if named.fullmatch(path.name))


class _Sheet:
    """One file. What is not ours in it, such as a title or a column of notes, is left as it is."""

    def __init__(self, path: Path, kind: str) -> None:
        self._path, self._columns = path, _COLUMNS[kind]
        self._headings = [*map(_heading, self._columns)]
        found: Table | None = Table([*self._columns], [], [])
        if path.exists() and path.stat().st_size > 5:
            found = read_table(path, lambda row, _: self._is_header(row), strict=True)
        if found is None:
            raise LabkitError(
                f"{path.name} needs the headings {', '.join(self._columns[:4])} above its rows, "
                "and an end to every quote. Mend it, and save it as 'CSV UTF-8'."
            )
        self._table = found

    def read(self) -> dict[int, Row]:
        """Each row's cells in our own order, and then its place and any fault in it."""
        table, found = self._table, {}
        header, places = table.header, self._places(table.header)
        for index, row in enumerate(table.rows):
            if self._is_header(row):  # Parts that were pasted together each bring their own.
                header, places = row, self._places(row)
                continue
            cells = [from_text(shown(cell(row, place))) for place in places]
            fault = ""
            if any(text.strip() for text in row[len(header) :]):
                fault = "It has more cells than the header. Put quotes round any with a comma."
            elif "\ufffd" in "".join(cells):
                fault = "Some letters are garbled. Save the file as 'CSV UTF-8'."
            elif not any(cells[2:]) and (
                number_in(cells[1]) is not None or re.search(r"[;\t]|,.*,", row[0] if row else "")
            ):
                fault = "Its cells are out of place. Give it the header's separator and columns."
            if fault or any(cells[2:]):
                number = len(table.preamble) + index + 2
                found[index] = [*cells, f"{self._path.name}, row {number}", fault]
        return found

    def save(self, new: Iterable[Row], replaces: Callable[[Row], bool]) -> None:
        table, kept = self._table, self.read()
        gone = {index for index, cells in kept.items() if replaces(cells)}
        if not gone and not new:
            return
        present = {*map(_heading, table.header)}
        header = table.header + [c for c in self._columns if _heading(c) not in present]
        added = []
        for cells in new:
            by_place = dict(zip(self._places(header), cells, strict=True))
            added.append([as_text(by_place.get(place, "")) for place in range(len(header))])
        # New rows go first, where no other part's header can come between them and ours.
        rows = added + [row for index, row in enumerate(table.rows) if index not in gone]
        write_whole(self._path, table.with_rows([header, *rows]))

    def _is_header(self, row: Row) -> bool:
        # The quick test spares most rows the slow one.
        return any("oint" in text.lower() for text in row) and max(self._places(row)[:3]) < len(row)

    def _places(self, header: Row) -> list[int]:
        found = [*map(_heading, header)]
        return [found.index(heading) if heading in found else 10**6 for heading in self._headings]


def _heading(text: str) -> str:
    return letters(text).removesuffix("s")
