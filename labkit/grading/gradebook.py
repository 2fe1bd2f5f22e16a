"""Fill the scores into the instructor's own Canvas export or Moodle worksheet."""

import csv
import io
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from labkit.errors import LabkitError
from labkit.exercises import normalise_id
from labkit.grading.result import Result

MAX_GRADEBOOK_MB = 50
_BOM = "\ufeff"
_NAMES = {"student", "fullname"}
_LOGINS = {"sisuserid", "sisloginid", "integrationid", "idnumber", "username", "emailaddress"}
_ASSIGNMENT = re.compile(r"(.*)\(\d+\)\s*", re.DOTALL)


@dataclass
class Filled:
    count: int
    remarks: list[str]


class Gradebook:
    """Reads and checks the file at once, so that a wrong one is refused before any grading."""

    def __init__(self, path: Path, names: list[str], column: str | None = None) -> None:
        """`names` are what the assignment may be called, in case no `column` is given."""
        self.path = path
        if not path.is_file():
            raise LabkitError(f"The gradebook {path} does not exist.")
        if path.stat().st_size > MAX_GRADEBOOK_MB * 10**6:
            raise LabkitError(f"{path.name} is larger than {MAX_GRADEBOOK_MB} MB.")
        # With surrogateescape, bytes that are not UTF-8 are written back as they came.
        self._text = path.read_bytes().decode("utf-8", "surrogateescape")
        self._delimiter, self._rows, top = self._find_table()
        self._header = self._rows[top]
        self._keys = [_letters(cell) for cell in self._header]
        self.platform = "Canvas" if _is_canvas(self._keys) else "Moodle"
        named = [i for i, key in enumerate(self._keys) if key]
        id_key = "id" if self.platform == "Canvas" else "identifier"
        self._id = self._keys.index(id_key) if id_key in self._keys else named[0]
        self._column = self._find_column(names, column)
        self.column = self._header[self._column].strip()
        body = self._rows[top + 1 :]
        self._students = [row for row in body if _platform_id(_cell(row, self._id))]
        # Canvas's "Points Possible" row is the one with a number here, and no student.
        others = [
            _cell(row, self._column) for row in body if not _platform_id(_cell(row, self._id))
        ]
        self._points = next((cell for cell in others if _numbers(cell)), "")
        for row in self._students:
            self._maximum(row)

    def fill(self, results: list[Result], total: float, target: Path) -> Filled:
        """Write a copy that holds each graded score, as a share of the column's own maximum."""
        matches, remarks = self._match(results)
        count, ungraded, maxima = 0, 0, set()
        for index, row in enumerate(self._students):
            found, old = matches.get(index, []), _cell(row, self._column).strip()
            if not found:
                remarks.append(f"No submission: {self._name(row)}")
            elif len(found) > 1:
                remarks.append(f"Left as it was: {self._name(row)} matches several submissions")
            elif (score := found[0].score) is None:
                ungraded += 1
            elif old.upper() in ("EX", "N/A"):
                remarks.append(f"Left as it was: {self._name(row)} is marked {old}")
            else:
                maximum = self._maximum(row) or total
                maxima.add(maximum)
                new = f"{score * maximum / (total or 1):.2f}"
                if old and _number(old) != float(new):
                    remarks.append(f"Replaced: {self._name(row)} had {old}, and now has {new}")
                row += [""] * (self._column + 1 - len(row))
                row[self._column] = new.replace(".", ",") if "," in self._maximum_cell(row) else new
                count += 1
        scaled = [
            f"Scaled from {total:g} points to the gradebook's {m:g}" for m in maxima - {total}
        ]
        if ungraded:  # They are named elsewhere, and here would bury the other remarks.
            remarks.insert(0, f"Rows left as they were, for work that is not graded: {ungraded}")
        with target.open("w", encoding="utf-8", errors="surrogateescape", newline="") as file:
            file.write(_BOM if self._text.startswith(_BOM) else "")
            ending = "\r\n" if "\r\n" in self._text else "\n"
            csv.writer(file, delimiter=self._delimiter, lineterminator=ending).writerows(self._rows)
        return Filled(count, scaled + remarks)

    def _find_table(self) -> tuple[str, list[list[str]], int]:
        for delimiter in "" if "\0" in self._text else ",;\t|":  # Not a workbook, nor UTF-16.
            lines = io.StringIO(self._text.removeprefix(_BOM), newline="")
            try:
                rows = list(csv.reader(lines, delimiter=delimiter))
            except csv.Error:
                continue
            for top, row in enumerate(rows[:50]):
                keys = [_letters(cell) for cell in row]
                # Moodle translates its headers, but "Participant 5521" keeps its shape.
                below = _cell(rows[top + 1], 0) if top + 1 < len(rows) else ""
                translated = all(keys) and re.fullmatch(r"[^\d,;\t|]+[1-9]\d*", below)
                if _is_canvas(keys) or (len(row) > 3 and ("identifier" in keys or translated)):
                    return delimiter, rows, top
        raise LabkitError(
            f"{self.path.name} has neither Canvas's columns (Student, ID) nor Moodle's "
            "(Identifier, Grade). Export it again, or save it as 'CSV UTF-8'."
        )

    def _find_column(self, names: list[str], wanted: str | None) -> int:
        titles = dict(enumerate(self._header))
        if self.platform == "Canvas":
            found = {i: _ASSIGNMENT.fullmatch(cell) for i, cell in titles.items()}
            titles = {i: match[1] for i, match in found.items() if match}
        if wanted:
            chosen = [i for i, key in enumerate(self._keys) if key == _letters(wanted)]
            chosen = chosen or [i for i in titles if _letters(titles[i]) == _letters(wanted)]
        elif self.platform == "Moodle":
            chosen = [i for i in titles if self._keys[i] == "grade"]
        else:
            chosen = [i for i in titles if _spelling(titles[i]) in map(_spelling, names)]
            if not chosen and len(titles) == 1:  # The only one will do, unless its number is wrong.
                chosen = [i for i in titles if _numbers(titles[i]) <= _numbers(" ".join(names))]
        if len(chosen) != 1:
            choices = "".join(f"\n  {_shown(self._header[i])}" for i in titles)
            raise LabkitError(
                f"Which column of {self.path.name} takes the scores? Name one with --column:"
                + (choices or " it has no assignment yet, so create one and export again.")
            )
        return chosen[0]

    def _maximum_cell(self, row: list[str]) -> str:
        if self.platform == "Canvas":
            return self._points
        if "maximumgrade" in self._keys:
            return _cell(row, self._keys.index("maximumgrade")) or "empty"
        return (
            ""
            if "grade" in self._keys and "scale" not in self._keys
            else _cell(row, self._column + 1)
        )

    def _maximum(self, row: list[str]) -> float | None:
        text = self._maximum_cell(row).strip()
        if text and _number(text) is None:
            raise LabkitError(
                f"In {self.path.name} the maximum for {_shown(self.column)} is {_shown(text)!r}, "
                "which is not a plain number. Grade the assignment in points, and export again."
            )
        return _number(text)

    def _match(self, results: list[Result]) -> tuple[dict[int, list[Result]], list[str]]:
        by_id, by_login, by_name = defaultdict(set), defaultdict(set), defaultdict(set)
        for index, row in enumerate(self._students):
            by_id[_platform_id(_cell(row, self._id))].add(index)
            by_name[_words(self._name(row))].add(index)
            for key, cell in zip(self._keys, row, strict=False):
                if key in _LOGINS and cell.strip():
                    by_login[normalise_id(cell)].add(index)
                    by_login[normalise_id(cell.partition("@")[0])].add(index)
        matches, remarks = defaultdict(list), []
        for result in results:
            if result.platform == self.platform:
                found = by_id[result.platform_id]
            else:
                named = by_login[normalise_id(result.student)] or by_name[_words(result.student)]
                typed = by_login[normalise_id(result.student_id)] or by_id[result.student_id]
                found = (named & typed) if named and typed else (named or typed)
            if len(found) == 1:
                matches[min(found)].append(result)
            else:
                remarks.append(f"Not matched to a row: {result.student} ({result.file})")
        return matches, remarks

    def _name(self, row: list[str]) -> str:
        wanted = _NAMES | {"lastname", "firstname"}
        parts = [cell for key, cell in zip(self._keys, row, strict=False) if key in wanted]
        return _shown(" ".join(parts) or _cell(row, self._id))


def _is_canvas(keys: list[str]) -> bool:
    return "id" in keys and ("student" in keys or "lastname" in keys)


def _cell(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"[^\W_]+", name.casefold())))


def _spelling(title: str) -> str:
    """Make "Homework 1" and "hw01" the same."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", _letters(title).replace("homework", "hw"))


def _numbers(title: str) -> set[str]:
    return {digits.lstrip("0") for digits in re.findall(r"\d+", title)}


def _shown(text: str) -> str:
    return text.strip().encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _platform_id(cell: str) -> str:
    """The digits of "4821" or "Participant 4821", or of "4,821.00" after a spreadsheet."""
    return re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", cell.strip()))


def _number(text: str) -> float | None:
    """None if it is no number, or is like 1,000, which could be one or a thousand."""
    plain = re.fullmatch(r"(?!\d+[.,]\d{3}$)\d+([.,]\d+)?(E[+-]\d\d)?", text)
    return float(text.replace(",", ".")) if plain else None
