"""The code in the docs runs, from a folder outside the checkout, and their links lead somewhere."""

import contextlib
import csv
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from labkit import Lab
from labkit.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def python_in(page):
    return [code for language, file, code in blocks(page) if language == "python" and not file]


def run(*arguments, folder):
    command = [sys.executable, "-X", "utf8", *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("page", [page for page in PAGES if python_in(page)], ids=lambda p: p.name)
def test_python_blocks_run(page, tmp_path):
    script = "\n".join(["import matplotlib; matplotlib.use('agg')", *python_in(page)])
    (tmp_path / "page.py").write_text(script, encoding="utf-8")
    run("page.py", folder=tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert not [target for target in targets if not (page.parent / target).exists()]


def follow(page, folder):
    """Save each of the page's files, and run each of its commands."""
    for language, file, code in blocks(ROOT / page):
        if file:
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_text(code, encoding="utf-8")
        elif language == "sh":
            for line in code.splitlines():
                with contextlib.chdir(folder):
                    assert main(shlex.split(line)[2:]) == 0


def test_mistakes_page_builds_a_lesson_that_knows_its_family(tmp_path, monkeypatch):
    follow("docs/mistakes.md", tmp_path)
    monkeypatch.chdir(tmp_path)
    fit = np.polyfit([1, 3, 4, 7, 9, 12], [6, 9, 13, 17, 24, 28], 1)
    misses = np.abs([9, 12, 23, 38] - np.polyval(fit, [2, 5, 8, 15]))
    named = [Lab("fares").check("test_rmse", miss).mistake for miss in (misses.mean(), max(misses))]
    assert named == ["gave_mae", "gave_largest_miss"]


def test_authoring_page_from_source_to_grade(tmp_path):
    follow("docs/authoring.md", tmp_path)
    assert (tmp_path / "decks/tips.html").exists()

    # A student has the notebook and its checks folder, and nothing else.
    (tmp_path / "tips.py").unlink()
    lesson = nbformat.read(tmp_path / "tips.ipynb", as_version=4)
    cell = next(cell for cell in lesson.cells if cell.source.startswith("tip_rate"))
    cell.source = cell.source.replace("...", "(meals.tip / meals.bill).mean()")
    NotebookClient(lesson).execute(cwd=str(tmp_path))
    assert "a snack counts as much as a feast" in cell.outputs[0].data["text/plain"]

    handout = nbformat.read(tmp_path / "handout/hw_tips.ipynb", as_version=4)
    for cell in handout.cells:
        cell.source = cell.source.replace('student_id=""', 'student_id="S 001"')
        cell.source = cell.source.replace("= ...", "= meals.tip.cov(meals.bill) / meals.bill.var()")
    NotebookClient(handout).execute(cwd=str(tmp_path))
    nbformat.write(handout, tmp_path / "work.ipynb")
    run(
        "-m",
        "labkit",
        "grade",
        "hw_tips.py",
        "work.ipynb",
        "--saved",
        "--out",
        "marks",
        folder=tmp_path,
    )
    with open(tmp_path / "marks/grades.csv", encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert (row["status"], float(row["score"]), float(row["out_of"])) == ("graded", 2, 2)
