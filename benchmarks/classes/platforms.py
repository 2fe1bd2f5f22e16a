"""Each platform's download and gradebook for a simulated class."""

import csv
import json
import zipfile
from dataclasses import dataclass

MARK = "Homework"


def student_id(number):
    return f"{4800 + number:06}"


def names(number):
    """A first and a last name. They are labels, with the letters that file names lose."""
    return "Étudiant", f"Número {number:03}"


@dataclass
class Platform:
    header: list[str]
    column: str
    row: object  # a student's row, from their number and the homework's total
    file: object  # the name in the zip, from their number and the upload's number
    keeps_old_uploads: bool = True
    second_row: object = None


# Internal IDs are what a classmate's own ID is without its zeros.
PLATFORMS = {
    "Canvas": Platform(
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (7)", f"{MARK} (8)"],
        f"{MARK} (8)",
        lambda n, _: ["{1}, {0}".format(*names(n)), 4807 + n, student_id(n), f"s{n}", "A", 3, ""],
        lambda n, k: f"número{n:03}étudiant_{4807 + n}_{90_000 + 2 * n + k}_homework.ipynb",
        second_row=lambda total: ["    Points Possible", "", "", "", "", 5, total],
    ),
    "Moodle": Platform(
        ["Identifier", "Full name", "ID number", "Grade", "Maximum Grade", "Last modified (grade)"],
        "Grade",
        lambda n, total: [
            f"Participant {4807 + n}",
            " ".join(names(n)),
            student_id(n),
            "",
            total,
            "-",
        ],
        lambda n, _: f"{' '.join(names(n))}_{4807 + n}_assignsubmission_file/homework.ipynb",
        keeps_old_uploads=False,
    ),
    "Brightspace": Platform(
        [
            "OrgDefinedId",
            "First Name",
            "Last Name",
            f"{MARK} Points Grade",
            "End-of-Line Indicator",
        ],
        f"{MARK} Points Grade",
        lambda n, _: [f"#{student_id(n)}", *names(n), "", "#"],
        lambda n, k: f"{4807 + n}-73 - {' '.join(names(n))} - Jan {4 + k}, 2027 915 AM - hw.ipynb",
    ),
}


def write_download(platform, students, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for student in students:
            earlier = student.earlier_upload if platform.keeps_old_uploads else None
            for upload, cells in enumerate(filter(None, [earlier, student.cells])):
                notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
                archive.writestr(
                    platform.file(student.number, upload), json.dumps(notebook, indent=1)
                )


def write_gradebook(platform, size, total, path):
    rows = [platform.row(number, total) for number in range(size)]
    with path.open("w", encoding="utf-8", newline="") as file:
        second = [platform.second_row(total)] if platform.second_row else []
        csv.writer(file).writerows([platform.header, *second, *rows])


def read_marks(platform, size, path):
    """The mark in each student's own row, or None."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    marks = {cell.lstrip("#"): row[platform.column] for row in rows for cell in row.values()}
    found = [marks[student_id(number)] for number in range(size)]
    return [float(mark) if mark else None for mark in found]
