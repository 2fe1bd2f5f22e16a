"""Builds submissions to a tiny homework, and grades them through the command line."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from labkit.cli import main
from labkit.exercises import Source
from labkit.exercises.plain import to_plain
from labkit.exercises.records import ANSWER_TYPE

SOURCE = Path(__file__).parent / "fixtures" / "hw_tiny.py"
ANSWERS = {
    "centre": "centre = values.mean()",
    "double": "def double(x):\n    return x + x",
    "robust": 'robust = "b"',
    "opinion": 'opinion = "The median."',
}


class Course:
    path = SOURCE
    source = Source(SOURCE)

    def cells(self, student_id, first=(), last=(), **changed):
        """A right solution. A keyword replaces an exercise's whole cell, check included."""
        return [
            "import os, sys\nimport numpy as np\nimport labkit",
            f'lab = labkit.Homework("hw_tiny", student_id="{student_id}")',
            "values = lab.rng().normal(lab.rng().uniform(100, 900), 50, 40)",
            *first,
            *(changed.get(n, f'{code}\nlab.check("{n}", {n})') for n, code in ANSWERS.items()),
            *last,
        ]

    def saved(self, student_id, **changed):
        """What the checks of a right solution save. A keyword changes an answer."""
        key = self.source.key(student_id)
        values = {name: key.value(name) for name in ANSWERS} | {"opinion": "Mine."} | changed
        return [
            {
                "format": 1,
                "lab": "hw_tiny",
                "student_id": student_id,
                "name": name,
                "answer": to_plain(value, self.source.exercises[name].trials),
                "status": "right",
            }
            for name, value in values.items()
        ]

    def notebook(self, cells, saved=()):
        code = [{"cell_type": "code", "source": c.splitlines(True), "outputs": []} for c in cells]
        code[-1]["outputs"] = [
            {"output_type": "display_data", "data": {ANSWER_TYPE: record}} for record in saved
        ]
        kernel = {"kernelspec": {"name": "conda-env-laptop"}}
        return json.dumps({"cells": code, "metadata": kernel, "nbformat": 4, "nbformat_minor": 0})

    def finished(self, student_id, **changed):
        return self.notebook(self.cells(student_id), self.saved(student_id, **changed))

    def folder(self, path, files):
        for name, content in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str) else self.notebook(content)
            (path / name).write_text(text, encoding="utf-8")
        return path

    def zip(self, path, files):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return path

    def grade(self, submissions, out, *options, source=SOURCE):
        arguments = ["grade", source, submissions, "--out", out, *options]
        assert main(list(map(str, arguments))) == 0
        return self.rows(out)

    def rows(self, out):
        with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}


class Week:
    """A Canvas class of four, on a homework of 4 automatic points and 3 written ones."""

    def __init__(self, course, folder):
        self.course, self.folder, self.out = course, folder, folder / "marks"
        self.source = folder / "private" / SOURCE.name
        text = SOURCE.read_text(encoding="utf-8").replace('ANSWER")', 'ANSWER", points=3)')
        people = {"Ada One": "ada", "Bo Two": "bo", "Cy Three": "cy", "Zoë Four": "zoe"}
        rows = [f"{name},{101 + n},{login},A," for n, (name, login) in enumerate(people.items())]
        export = ["Student,ID,SIS Login ID,Section,Homework 7 (5)", "Points Possible,,,,14", *rows]
        course.folder(folder, {"private/hw_tiny.py": text, "export.csv": "\n".join(export)})
        self.files = {
            "oneada_101_50001_hw.ipynb": course.finished("ada"),
            "twobo_102_50002_hw.ipynb": course.finished("bo", centre=42.5, robust="a"),
            "threecy_103_50003_hw.ipynb": course.finished("cyy", centre=42.5),
        }

    def grade(self, path=None, *options, status=0):
        path = path or self.course.zip(self.folder / "class.zip", self.files)
        roster = [] if self.out.exists() else ["--gradebook", self.folder / "export.csv"]
        words = ["grade", self.source, path, "--saved", "--out", self.out, *roster, *options]
        assert main(list(map(str, words))) == status
        return self.marks()

    def decide(self, *lines, name="decisions.csv", status=0):
        text = "\n".join(["student,exercise,points,comment,rubric,belongs_to", *lines])
        (self.out / name).write_text(text, encoding="utf-8")
        return self.update(status)

    def update(self, status=0):
        assert main(["mark", str(self.out), "--no-launch"]) == status
        return self.marks()

    def marks(self):
        """Each student's score or, where there is none, their status."""
        return {n: row["score"] or row["status"] for n, row in self.course.rows(self.out).items()}

    def text(self, name):
        return (self.out / name).read_text(encoding="utf-8-sig")


@pytest.fixture(scope="session")
def course():
    return Course()


@pytest.fixture
def week(course, tmp_path):
    return Week(course, tmp_path)


@pytest.fixture(scope="session")
def confinement():
    from labkit.grading.sandbox import why_unavailable

    if reason := why_unavailable():
        pytest.skip(f"Student code is not confined here: {reason}")
