"""Fill the scores into a copy of the instructor's export, ready for the platform to import."""

import html
import re
from collections import Counter
from dataclasses import dataclass

from labkit.errors import LabkitError
from labkit.grading.result import Result
from labkit.grading.roster import CANVAS_ASSIGNMENT, PLAIN, Roster, Student
from labkit.grading.spelling import letters
from labkit.grading.tables import cell, number_in, shown

_ASSIGNMENT = {
    "Canvas": CANVAS_ASSIGNMENT,
    "Brightspace": re.compile(r"(.*)Points\s+Grade\s*(<Numeric.*)?", re.DOTALL | re.IGNORECASE),
}
_MOODLE_DATE = re.compile(r"-|.*\d{4}.*")  # "-" stands for never.
_SEE_THE_FILE = "Your feedback file goes through each exercise."
_NEEDED_BY_IMPORT = "section|rootaccount|endoflineindicator"


@dataclass
class Filled:
    content: bytes
    count: int
    remarks: list[str]


class Gradebook:
    """Finds the column and its maximum at once, so that a doubt stops us before any grading."""

    def __init__(self, roster: Roster, names: list[str], column: str | None = None) -> None:
        """`names` are what the assignment may be called, in case no `column` is given."""
        self._roster, self._header = roster, list(roster.header)
        self._column = self._find_column(names, column)
        self.column = shown(self._header[self._column])
        # Canvas's "Points Possible" row is the one with a number here, and no student.
        listed = {student.row for student in roster.students}
        others = [cell(row, self._column) for i, row in enumerate(roster.rows) if i not in listed]
        self._points_possible = next((text for text in others if re.search(r"\d", text)), "")
        for student in roster.students:
            self._maximum(roster.rows[student.row])
        self._comment_columns = self._find_comment_columns()

    def fill(self, results: list[Result], total: float) -> Filled:
        """A copy that holds each graded score, as a share of the column's own maximum."""
        rows = [list(row) for row in self._roster.rows]
        results = [result for result in results if not result.is_set_aside]
        # What the instructor gave to one member takes that row from the group.
        given = {row for result in results if result.is_assigned for row in result.roster_rows}
        pairs = [
            (row, result)
            for result in results
            for row in result.roster_rows
            if len(result.roster_rows) == 1 or row not in given
        ]
        work, claims = dict(pairs), Counter(row for row, _ in pairs)
        remarks, count, ungraded, maxima = [], 0, 0, set()
        for student in self._roster.students:
            row = rows[student.row]
            old = shown(cell(row, self._column))
            if student.row not in work:
                # While no work has a row, as in anonymous grading, nobody is known to be missing.
                if work and not self._is_test_student(student):
                    remarks.append(f"No submission: {student.name}")
            elif (score := work[student.row].score) is None:
                ungraded += 1
            elif claims[student.row] > 1:
                remarks.append(f"Left as it was: {student.name} has two submissions. Set one aside")
            elif old.upper() in ("EX", "N/A"):
                remarks.append(f"Left as it was: {student.name} is marked {old}")
            else:
                maximum = self._maximum(row) or total
                maxima.add(maximum)
                new = f"{score * maximum / (total or 1):.2f}"
                if old and number_in(old) != float(new):
                    remarks.append(f"Replaced: {student.name} had {old}, and now has {new}")
                row += [""] * (self._column + 1 - len(row))
                row[self._column] = new.replace(".", self._decimal_mark(row))
                remarks += self._comment(row, work[student.row], student)
                count += 1
        # The rest are named elsewhere, and here would bury the other remarks.
        first = [f"Scaled from {total:g} points to the gradebook's {m:g}" for m in maxima - {total}]
        if ungraded:
            first.append(f"Rows left as they were, for work that is not graded: {ungraded}")
        if unplaced := sum(not result.roster_rows for result in results):
            first.append(f"Submissions with no row in the gradebook: {unplaced}")
        if not work:
            first.append(
                f"Nothing fits a row of {self._roster.name}. Is it this assignment's export, "
                "with the students' names and its columns in their first order?"
            )
        if any("\ufffd" in student.name for student in self._roster.students):
            first.append(f"Some names are garbled. Save {self._roster.name} as 'CSV UTF-8'.")
        return Filled(self._as_bytes(rows), count, first + remarks)

    def _comment(self, row: list[str], result: Result, student: Student) -> list[str]:
        """Moodle shows this cell as HTML. A comment that is there gives way only to a marker's."""
        remarks = []
        for index in self._comment_columns:
            row += [""] * (index + 1 - len(row))
            comments = filter(None, [result.comment, *(m.comment for m in result.marks.values())])
            new = _as_html("\n".join(comments))
            if new and shown(row[index]) not in ("", new, _SEE_THE_FILE):
                remarks.append(f"Replaced the comment for {student.name}: {shown(row[index])}")
            row[index] = new or row[index] or _SEE_THE_FILE
        return remarks

    def _as_bytes(self, rows: list[list[str]]) -> bytes:
        roster, table = self._roster, [self._header, *rows]
        # An import applies every column, so a stale one would undo later changes to its marks.
        if roster.platform != "Moodle":  # Its worksheet is one assignment's already.
            kept = sorted({*roster.columns(), *roster.columns(_NEEDED_BY_IMPORT), self._column})
            table = [[cell(row, index) for index in kept] if any(row) else row for row in table]
        return roster.table.with_rows(table)

    def _find_column(self, names: list[str], wanted: str | None) -> int:
        roster, titles = self._roster, self._titles()
        if wanted:
            exact = [i for i in titles if wanted.strip() in (shown(self._header[i]), titles[i])]
            chosen = exact or [
                i
                for i, title in titles.items()
                if letters(wanted)
                in (roster.headings[i], letters(title), letters(f"{title} Points Grade"))
            ]
        elif roster.platform == "Moodle":
            chosen = roster.columns("grade")
        elif roster.platform == PLAIN:
            chosen = []
        else:
            chosen = [i for i in titles if _spelling(titles[i]) in map(_spelling, names)]
        is_taken = wanted and letters(wanted) in roster.headings
        if roster.platform == PLAIN and not chosen and not is_taken:
            self._header.append(wanted or names[0])
            return len(self._header) - 1
        if len(chosen) != 1:
            choices = "".join(f"\n  {shown(self._header[i])}" for i in titles)
            raise LabkitError(
                f"Which column of {roster.name} takes the scores? Name one with --column:"
                + (choices or " it has no assignment yet, so create one and export again.")
            )
        return chosen[0]

    def _find_comment_columns(self) -> list[int]:
        roster = self._roster
        if roster.platform != "Moodle":
            return []
        if (named := roster.columns("feedbackcomments")) or "identifier" in roster.headings:
            return named
        # In a translated worksheet, the comments follow the last column of dates.
        rows = [roster.rows[student.row] for student in roster.students]
        for index in range(len(roster.header) - 1, self._column + 1, -1):
            if all(_MOODLE_DATE.fullmatch(shown(cell(row, index))) for row in rows):
                return [index + 1] if cell(roster.header, index + 1) else []
        return []

    def _titles(self) -> dict[int, str]:
        """The columns that could take scores, without what the platform adds to their titles."""
        pattern = _ASSIGNMENT.get(self._roster.platform, re.compile("(.+)", re.DOTALL))
        identity = self._roster.columns()
        found = {i: pattern.fullmatch(shown(text)) for i, text in enumerate(self._header)}
        return {i: match[1].strip() for i, match in found.items() if match and i not in identity}

    def _maximum_cell(self, row: list[str]) -> str:
        platform, headings = self._roster.platform, self._roster.headings
        if platform == "Canvas":
            return self._points_possible
        if platform == "Brightspace":
            stated = re.search(r"<.*Max\s*Points\W*([^\s>]*)", self.column, re.IGNORECASE)
            return stated[1] if stated else "missing" if "<" in self.column else ""
        if platform == PLAIN or (
            "grade" in headings and not {"maximumgrade", "scale"} & {*headings}
        ):
            return ""
        # A translated worksheet keeps its order, in which the maximum follows the grade.
        index = headings.index("maximumgrade") if "maximumgrade" in headings else self._column + 1
        return cell(row, index) or "empty"

    def _maximum(self, row: list[str]) -> float | None:
        text = shown(self._maximum_cell(row))
        if text and number_in(text) is None:
            raise LabkitError(
                f"In {self._roster.name} the maximum for {self.column} is {text!r}, "
                "which is not a plain number. Grade the assignment in points, and export again."
            )
        return number_in(text)

    def _decimal_mark(self, row: list[str]) -> str:
        """As the maximum has it. Failing that, semicolons mean that the comma is in use."""
        written = re.search("[.,]", self._maximum_cell(row))
        return written[0] if written else "," if self._roster.table.delimiter == ";" else "."

    def _is_test_student(self, student: Student) -> bool:
        is_canvas = self._roster.platform == "Canvas"
        return is_canvas and letters(student.name) in ("studenttest", "teststudent")


def _as_html(text: str) -> str:
    """A sign that could start a formula becomes an entity, as `as_text`'s apostrophe would show."""
    text = html.escape(text, quote=False).replace("\n", "<br>")
    entities = {ord(sign): f"&#{ord(sign)};" for sign in "=+-@"}
    return re.sub(r"""(^|;)[\s"=+\-@]+""", lambda signs: signs[0].translate(entities), text)


def _spelling(title: str) -> str:
    """Make "Homework 1" and "hw01" the same, but not "Homework 1.1" and "hw11"."""
    title = re.sub(r"(?<=\d)\W+(?=\d)", "point", title)
    return re.sub(r"(?<!\d)0+(?=\d)", "", letters(title).replace("homework", "hw"))
