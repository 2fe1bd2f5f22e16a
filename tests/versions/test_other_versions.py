"""Packed notebooks work, and agree with this Python, on other versions of the libraries.

OTHER_PYTHON names a Python that has no labkit. `.ci/run` makes one from `colab.txt`.
"""

import csv
import inspect
import os
import re

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from labkit import worked
from labkit.cli import main
from labkit.course.build import lesson_paths, saved_answers
from labkit.course.cells import make_notebook
from labkit.course.claims import says, supposes
from labkit.course.pack import with_pack
from labkit.exercises import Source, find_source
from labkit.exercises.source import own_sources
from labkit.grading.sandbox import why_unavailable

PYTHON = os.environ.get("OTHER_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="OTHER_PYTHON names no Python")
WIDGET = "application/vnd.jupyter.widget-view+json"


def run(notebook, folder, **options):
    manager = AsyncKernelManager()
    manager.kernel_spec.argv[0] = PYTHON
    client = NotebookClient(notebook, km=manager, store_widget_state=False, **options)
    alone = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    client.execute(cwd=str(folder), env=alone, cleanup_kc=True)
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_lesson_runs_alone_its_claims_hold_and_its_answers_agree(path, tmp_path):
    source = Source(path)
    notebook = with_pack(make_notebook(source, solved=True), source)
    claims = inspect.getsource(says) + inspect.getsource(supposes)
    for cell in notebook.cells:
        cell.source = re.sub(
            r"(?m)^from labkit.course.claims import .*", lambda _: claims, cell.source
        )
    outputs = run(notebook, tmp_path)
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        shown = [output.get("data", {}) for output in cell.outputs]
        if worked.exercise_of(cell):
            cards = [data["text/plain"] for data in shown if "text/html" in data]
            assert cards[-1].startswith(("✓", "●")), cards
        elif re.search(r"(?m)^labkit\.explore\.", cell.source):
            assert {WIDGET, "image/png"} <= shown[-1].keys()
    verdicts = {name: source.key().judge(name, a) for name, a in saved_answers(notebook).items()}
    assert {n: v for n, v in verdicts.items() if v.status not in ("right", "recorded")} == {}


def test_the_tutor_helps(tmp_path):
    source = Source(find_source("00_start_here"))
    notebook = with_pack(make_notebook(source), source)
    end = next(n for n, cell in enumerate(notebook.cells) if worked.exercise_of(cell))
    check = '\nlab.check("daily_rentals", daily_rentals)'
    replies = {
        f'daily_rentals = bikes["Rentals"].mean(){check}': "Did you mean `'rentals'`?",
        f'daily_rentals = (bikes["rentals"]{check}': "never closed",
        f'daily_rentals = bikes["rentals"].sem(){check}': "Is `.sem` what you want",
        'bikes["rentals"] = 0': "This cell changed `bikes`",
        "lab.restore()": "Restored",
        f'daily_rentals = bikes["rentals"].mean(){check}': "Right",
        "lab.resume()": "Back where you stopped",
    }
    notebook.cells[end:] = map(new_code_cell, replies)
    run(notebook, tmp_path, allow_errors=True)
    for cell, words in zip(notebook.cells[end:], replies.values(), strict=True):
        assert words in cell.outputs[0].data["text/plain"]


def test_handouts_solved_there_get_full_marks_here(tmp_path):
    """One kernel works them all, with its variables cleared in between."""
    sources = [Source(path) for path in own_sources() if path.parent.name == "homework"]
    assert main(["release", sources[0].name, "--out", str(tmp_path)]) == 0
    handouts = [nbformat.read(tmp_path / f"{sources[0].name}.ipynb", as_version=4)]
    handouts += [with_pack(make_notebook(source), source) for source in sources[1:]]
    for source, handout in zip(sources, handouts, strict=True):
        solved = make_notebook(source, solved=True).cells
        answers = {worked.exercise_of(cell): cell.source for cell in solved}
        handout.cells = [c for c in handout.cells if "claims" not in c.metadata.get("tags", [])]
        for cell in (cell for cell in handout.cells if cell.cell_type == "code"):
            cell.source = cell.source.replace('student_id=""', 'student_id="S 42"')
            cell.source = answers[name] if (name := worked.exercise_of(cell)) else cell.source
    cells = [cell for handout in handouts for cell in [new_code_cell("%reset -f"), *handout.cells]]
    everything = nbformat.v4.new_notebook()
    everything.cells = cells
    run(everything, tmp_path)

    for source, handout in zip(sources, handouts, strict=True):
        nbformat.write(handout, tmp_path / "work.ipynb")
        is_run = source is sources[0] and not why_unavailable()
        for mode in [["--saved"], []][: 1 + is_run]:
            out = tmp_path / f"{source.name}{len(mode)}"
            assert (
                main(["grade", source.name, str(tmp_path / "work.ipynb"), "--out", str(out), *mode])
                == 0
            )
            with open(out / "grades.csv", encoding="utf-8-sig") as file:
                [row] = csv.DictReader(file)
            assert (row["status"], row["score"]) == ("graded", row["out_of"]), row
