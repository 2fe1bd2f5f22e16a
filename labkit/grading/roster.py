"""Read who is in the class from a Canvas, Moodle or Brightspace export, or from a plain list."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from labkit.errors import LabkitError
from labkit.grading.spelling import id_key, letters, name_keys, whole_number, without_copy_mark
from labkit.grading.tables import Row, cell, read_table, shown

PLAIN = "plain"
CANVAS_ASSIGNMENT = re.compile(r"(.*)\(\d+\)\s*", re.DOTALL)

# Headings are compared by their letters alone.
_FULL_NAME = "student|(student|full)?name"
_FIRST_NAME = "(first|given|fore)names?"
_LAST_NAME = "(last|family|sur)name"
_IDENTIFIER = (
    "s?id|identifier|login|(user|login)name|(student)?email(address)?|idnumber"
    "|(student|sisuser|sislogin|user|login|net|integration|orgdefined|candidate|matriculation)"
    "(id|number|no)"
)
_GROUP = "gr[ou].*"  # Group, Gruppe, groupe, grupo.
_IDENTITY = "|".join([_FULL_NAME, _FIRST_NAME, _LAST_NAME, _IDENTIFIER])
_MOODLE_ONLY = {"maximumgrade", "scale", "lastmodifiedgrade"}
_PARTICIPANT = re.compile(r"(\D{6,}|[^\d\x00-\x7f]+ ?)[1-9]\d*")


@dataclass
class Student:
    row: int  # Where the student is in `Roster.rows`.
    name: str
    identifiers: list[str]  # Logins, student numbers and addresses: what a student might type.
    internal_label: str  # The platform's own "4821" or "Participant 4821", which nobody types.
    group: str


class Roster:
    """Reads and checks the file at once, so that a wrong one is refused before any grading."""

    def __init__(self, path: Path, name: str = "") -> None:
        """`name` is what the instructor calls the file, if `path` is our copy of it."""
        self.name = name or path.name
        if not path.is_file():
            raise LabkitError(f"The gradebook {path} does not exist.")
        if not (table := read_table(path, _known_headings)):
            raise LabkitError(
                f"{self.name} is neither Canvas's, Moodle's nor Brightspace's export, and has "
                "no column headed Name, Student ID, Login or Email. Export it again, or add such "
                "a heading and save it as 'CSV UTF-8'."
            )
        self.table, self.header, self.rows = table, table.header, table.rows
        self.headings = [letters(cell) for cell in self.header]
        self.platform = _platform(self.header, self.rows)
        self._check_row_lengths()
        self.students = self._read_students()
        if not self.students:
            raise LabkitError(f"{self.name} lists no students. Export it again.")
        self._index: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for student in self.students:
            keys = {("identifier", id_key(text)) for text in student.identifiers}
            keys |= {("name", key) for key in name_keys(student.name)}
            keys |= {("number", whole_number(student.internal_label))}
            keys |= {("group", letters(student.group))}
            for kind, key in keys:
                if key:
                    self._index[kind, key].append(student)

    def with_identifier(self, text: str) -> list[Student]:
        return self._index.get(("identifier", id_key(text)), [])

    def with_name(self, name: str) -> list[Student]:
        return self._index.get(("name", letters(name)), [])

    def with_platform_id(self, number: str) -> list[Student]:
        return self._index.get(("number", number), [])

    def in_group(self, name: str) -> list[Student]:
        return self._index.get(("group", letters(name)), [])

    def named_by(self, file: str) -> list[Student]:
        """Everyone whose identifier or name is the whole name of the file, or of a folder above."""
        path = PurePosixPath(file)
        found = {
            student.row: student
            for part in [*path.parent.parts, path.stem]
            for name in (part, without_copy_mark(part)[0])
            for student in [*self.with_identifier(name), *self.with_name(name)]
        }
        return list(found.values())

    def columns(self, heading: str = _IDENTITY) -> list[int]:
        """The columns whose headings fit a pattern; by default, those that say who a row is."""
        return [i for i, text in enumerate(self.headings) if re.fullmatch(heading, text)]

    def _check_row_lengths(self) -> None:
        """A separator inside a name would shift the row, and put its mark in the wrong cell."""
        for number, row in enumerate(self.rows, start=len(self.table.preamble) + 2):
            if any(text.strip() for text in row[len(self.header) :]):
                raise LabkitError(
                    f"Row {number} of {self.name} ({shown(row[0])}) has more cells than the "
                    "header. Put quotes round any cell that holds the separator, or export again."
                )

    def _read_students(self) -> list[Student]:
        names = self.columns(_FIRST_NAME)[:1] + self.columns(_LAST_NAME)[:1]
        names = names if len(names) == 2 else self.columns(_FULL_NAME)[:1] + names
        identifiers, internal, groups = self.columns(_IDENTIFIER), [], []
        if self.platform == "Canvas":
            internal = self.columns("id")[:1]
        elif self.platform == "Moodle":
            internal, groups = self.columns("identifier")[:1] or [0], self.columns(_GROUP)[:1]
            if "identifier" not in self.headings:  # Translated, so the cells must speak.
                # The name is second, unless marking is blind and a status repeats there.
                seconds = [cell(row, 1) for row in self.rows if cell(row, 1)]
                names = [1] if 2 * len(set(seconds)) > len(seconds) else []
                identifiers += [i for i in range(5) if any("@" in cell(r, i) for r in self.rows)]
        identifiers = [i for i in dict.fromkeys(identifiers) if i not in internal]
        students = []
        for index, row in enumerate(self.rows):
            number, known_as = " ".join(_texts(row, internal)), _texts(row, identifiers)
            name = " ".join(_texts(row, names) or known_as[:1]) or number
            is_student = whole_number(number) if internal else letters(name)
            if is_student and row != self.header:
                group = " ".join(_texts(row, groups))
                students.append(Student(index, name, known_as, number, group))
        return students


def _known_headings(row: Row, below: list[Row]) -> int:
    known = sum(bool(re.fullmatch(_IDENTITY, letters(text))) for text in row)
    return known + 2 * _is_translated_moodle(row, below)


def _texts(row: list[str], columns: list[int]) -> list[str]:
    texts = [shown(cell(row, index)).removeprefix("#") for index in columns]
    return [text for text in texts if letters(text)]


def _platform(header: list[str], rows: list[list[str]]) -> str:
    headings = set(map(letters, header))
    # Anyone's list may be headed "Student, ID", so that alone does not make it Canvas's.
    has_assignment = "section" in headings and any(map(CANVAS_ASSIGNMENT.fullmatch, header))
    if "id" in headings and headings & {"student", "lastname"}:
        return "Canvas" if has_assignment or headings & {"sisloginid", "sisuserid"} else PLAIN
    if headings & {"orgdefinedid", "endoflineindicator"}:
        return "Brightspace"
    if "identifier" in headings and headings & _MOODLE_ONLY:
        return "Moodle"
    return "Moodle" if _is_translated_moodle(header, rows[:19]) else PLAIN


def _is_translated_moodle(header: list[str], rows: list[list[str]]) -> bool:
    """In any language, each row starts like "Participant 5521" and repeats the maximum grade."""
    if len(header) < 4 or not all(header[:4]) or _PARTICIPANT.fullmatch(header[0].strip()):
        return False
    first = letters(header[0])
    if first not in ("id", "identifier") and re.fullmatch(_IDENTITY, first):
        return False
    found = [(match[1], row) for row in rows if (match := _PARTICIPANT.fullmatch(cell(row, 0)))]
    columns = zip(*(row for _, row in found), strict=False)
    has_maximum = any(
        len(set(column)) == 1 and re.fullmatch(r"\d+([.,]\d+)?", column[0].strip())
        for column in columns
    )
    return has_maximum and len({word for word, _ in found}) == 1
