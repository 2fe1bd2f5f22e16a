"""Every lesson meets the course's standard, and its committed notebook is up to date."""

import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from labkit.course.audit import audit
from labkit.course.build import lesson_paths
from labkit.course.cells import make_notebook, without_claims
from labkit.course.claims import unbacked_numbers
from labkit.course.slide_marks import lecture_minutes
from labkit.exercises import Source
from labkit.paths import NOTEBOOKS, SOURCES

LESSONS = {path.stem: path for path in lesson_paths()}
LECTURES = [name for name in LESSONS if name[:2] not in ("00", "10")]
WIDEST = 72  # characters that a code cell shows in a window 1024 pixels wide
every_lesson = pytest.mark.parametrize("name", LESSONS)


@cache
def source_of(name):
    return Source(LESSONS[name])


def committed(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)


def figures(notebook):
    outputs = [(cell, out) for cell in notebook.cells for out in cell.get("outputs", [])]
    return [cell for cell, out in outputs if "image/png" in out.get("data", {})]


def printed(notebook):
    cells = [cell for cell in notebook.cells if "labkit" not in cell.metadata]
    return [out.text for cell in cells for out in cell.get("outputs", []) if "text" in out]


def run_nbval(path):
    sanitiser = Path(__file__).with_name("nbval.cfg")
    options = ["--nbval-lax", "--nbval-current-env", f"--nbval-sanitize-with={sanitiser}"]
    # Other plugins, and an optional grammar of jsonschema's, would only slow its start.
    start = (
        "import sys; sys.modules['rfc3987_syntax'] = None; import pytest; sys.exit(pytest.main())"
    )
    result = subprocess.run(
        [sys.executable, "-c", start, "-q", "-p", "nbval.plugin", *options, path.name],
        cwd=path.parent,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert result.returncode == 0, result.stdout[-6000:]


@every_lesson
def test_exercises_have_mistakes_hints_and_explanations(name):
    for exercise in source_of(name).exercises.values():
        if exercise.solve:
            assert exercise.mistakes or exercise.scoring, exercise.name
            assert exercise.hints and exercise.why, exercise.name
        explanations = [option.why for option in exercise.options.values()]
        assert all(explanations) and len(set(explanations)) == len(explanations), exercise.name


@pytest.mark.parametrize("name", LECTURES)
def test_questions_cannot_be_guessed_by_letter_or_length(name):
    source = source_of(name)
    questions = [e for e in source.exercises.values() if e.options and not e.takes_several]
    letters = Counter(source.key().value(question.name) for question in questions)
    longest = [max(q.options.values(), key=lambda option: len(option.text)) for q in questions]
    assert max(letters.values()) <= len(questions) / 2
    assert sum(option.is_right for option in longest) <= len(questions) / 2


@every_lesson
def test_every_number_in_the_prose_is_backed(name):
    source = source_of(name)
    cells = make_notebook(source).cells
    prose = [c.source if c.cell_type == "markdown" else c.metadata.get("alt", "") for c in cells]
    for exercise in source.exercises.values():
        prose += [exercise.why, *(option.why for option in exercise.options.values())]
    text = re.sub(r"\*\*(Exercise|Question) \d+", "", "\n".join(prose))
    unbacked, unused = unbacked_numbers(source, text)
    assert not unbacked, "These need says(...) or supposes(...) in a claims cell."
    assert not unused, "These are claimed, but the prose does not print them."


@every_lesson
def test_committed_notebook_is_not_stale(name):
    def outline(cells):
        return [(c.id, c.source, c.metadata.slideshow, c.metadata.get("alt")) for c in cells]

    fresh = without_claims(make_notebook(source_of(name)).cells)
    assert outline(committed(name).cells) == outline(fresh), f"Run: labkit build {name}"


@every_lesson
def test_committed_notebook_reads_as_a_book(name):
    notebook, path = committed(name), NOTEBOOKS / f"{name}.ipynb"
    assert path.stat().st_size < 1_050_000
    for cell in figures(notebook):
        assert cell.metadata.get("alt"), cell.source
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            assert output.get("name") != "stderr", output.text
            assert not re.search(r" at 0x[0-9a-f]+", str(output)), cell.source
        if cell.cell_type == "code":
            assert cell.execution_count, cell.source
            if "folded" not in cell.metadata.get("tags", []):
                lines = cell.source.splitlines()
                assert len(lines) <= 25 and max(map(len, lines)) <= WIDEST, cell.source


@every_lesson
def test_each_figure_is_followed_by_words_on_what_it_shows(name):
    notebook = committed(name)
    for cell, after in pairwise(notebook.cells):
        if cell in figures(notebook):
            is_prose = after.cell_type == "markdown" and "labkit" not in after.metadata
            assert is_prose and not after.source.startswith("#"), cell.metadata["alt"]


@every_lesson
def test_the_deck_is_the_lecture_that_the_teaching_notes_plan(name):
    notes = (NOTEBOOKS.parent / f"docs/teaching/{name}.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (\d+) \|(.*)", notes.split("## Timing")[1].split("\n## ")[0])
    planned = sum(int(minutes) for minutes, _ in rows)
    source = source_of(name)
    cells = make_notebook(source).cells
    prompts = [c.metadata for c in cells if c.cell_type == "markdown" and "labkit" in c.metadata]
    in_room = {m.labkit["exercise"] for m in prompts if "for_home" not in m.slideshow}
    assert in_room == set(re.findall(r"`(\w+)`", str(rows))) & source.exercises.keys()
    minutes = lecture_minutes(cells, source)
    assert minutes == pytest.approx(planned, rel=0.1)
    assert name[:2] == "00" or (75 <= planned <= 90 and minutes <= 90)


@every_lesson
def test_student_notebook_under_nbval(name, tmp_path):
    copy = tmp_path / f"{name}.ipynb"
    copy.write_bytes((NOTEBOOKS / copy.name).read_bytes())
    run_nbval(copy)


@every_lesson
def test_solutions_pass_every_claim_holds_and_each_mistake_is_itself(name, student):
    audit(source_of(name))
    lecture = []
    for cell in make_notebook(source_of(name), solved=True).cells:
        if cell.cell_type != "code":
            continue
        reply = student.run(cell.source)
        assert not reply.failed and not reply.complaints, (cell.source, reply.printed)
        assert "variables has changed" not in reply.said, "A solution overwrites a lecture's name."
        if "labkit" in cell.metadata:
            assert reply.said.startswith(("✓ Right.", "● Recorded.")), reply.said
        elif reply.printed:
            lecture.append(reply.printed)
    clocks = re.compile(r"(?m)^(Date|Time):.{32}")
    shown, built = (clocks.sub("", "".join(texts)) for texts in (lecture, printed(committed(name))))
    assert shown == built, "A solution changed the lecture."


def test_each_lesson_has_its_homework_its_notes_and_a_link_from_the_start_page():
    for name in LECTURES:
        assert (SOURCES / f"homework/hw{name}.py").exists()
    for name in LESSONS:
        assert (NOTEBOOKS.parent / f"docs/teaching/{name}.md").exists()
        assert name[:2] == "00" or f"({name}.ipynb)" in source_of("00_start_here").text
