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


@pytest.fixture(scope="session")
def course():
    return Course()


@pytest.fixture(scope="session")
def confinement():
    from labkit.grading.sandbox import why_unavailable

    if reason := why_unavailable():
        pytest.skip(f"Student code is not confined here: {reason}")
