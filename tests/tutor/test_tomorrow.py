"""Progress outlasts the kernel, and `lab.resume()` rebuilds what the kernel knew."""

import zipfile
from pathlib import Path

import pytest

from labkit import worked
from labkit.course.build import build
from labkit.exercises import Source, find_source
from labkit.tutor.fresh import watch

OPENING = 'import labkit\nlab = labkit.Lab("05_model_evaluation")'
SOLUTIONS = {
    name: exercise.solution
    for name, exercise in Source(find_source("05_model_evaluation")).exercises.items()
}
TYPED = {
    "baseline_accuracy": SOLUTIONS["baseline_accuracy"],
    "four_counts": "four_counts = [(test_actual ==",
    "which_error": 'which_error = "b"',
    "boxes_that_pay": SOLUTIONS["boxes_that_pay"],
}


@pytest.fixture
def yesterday(student):
    student.open("05")
    student.work_up_to("shop_fpr", TYPED)
    student.save()
    return student


def test_progress_lasts_across_kernels_and_a_second_run_of_the_first_cell(yesterday):
    yesterday.run(OPENING)
    assert "3 of " in yesterday.run("lab.progress()").said
    yesterday.restart()
    assert "You have done 3 of" in yesterday.run(OPENING).said
    said = yesterday.run("lab.progress()").said
    for part in ("3 of ", "1 to try again", "✓ Exercise 1", "✗ Exercise 2", "✓ Question 1"):
        assert part in said
    assert "for Exercise 2" in yesterday.run("lab.hint()").said


@pytest.mark.parametrize("record", ["", "{", '{"statuses": 3}'])
def test_without_its_record_progress_is_read_from_the_cards(yesterday, record):
    [path] = (yesterday.folder / worked.PROGRESS).iterdir()
    path.write_text(record, encoding="utf-8")
    yesterday.restart()
    yesterday.run(OPENING)
    assert "3 of " in yesterday.run("lab.progress()").said
    assert "up to Exercise 4" in yesterday.run("lab.resume()").said


def test_the_whole_course_is_seen_from_a_lesson_that_was_moved(yesterday, monkeypatch):
    (week := yesterday.folder / "week 5").mkdir()
    yesterday.notebook.path.rename(week / "mine.ipynb")
    monkeypatch.chdir(week)
    yesterday.restart()
    yesterday.run('import labkit\nlab = labkit.Lab("00_start_here")')
    [card] = yesterday.run("lab.course()").cards
    assert "05 Model evaluation: 3 of" in card["text/plain"]
    assert 'href="mine.ipynb"' in card["text/html"] and 'href="../00_start' in card["text/html"]


def test_resume_passes_broken_cells_shows_nothing_and_goes_no_further(yesterday):
    yesterday.run("lab.progress()")
    yesterday.restart()
    yesterday.run(OPENING)
    resumed = yesterday.run("lab.resume()")
    assert len(resumed.cards) == 1 and not resumed.printed
    assert "because of an error: Exercise 2. Next comes Exercise 5." in resumed.said
    assert "Still to mend: Exercise 2." in resumed.said and "not saved" not in resumed.said
    assert yesterday.variables["boxes_that_pay"] == 107 / 149
    assert not {"shop_fpr", "posts", "input"} & yesterday.variables.keys()
    assert yesterday.answer("shop_fpr", SOLUTIONS["shop_fpr"]).said.startswith("✓ Right.")


@pytest.mark.parametrize("has_file", [True, False])
def test_resume_has_answers_that_were_never_saved(yesterday, has_file):
    yesterday.answer("shop_fpr", SOLUTIONS["shop_fpr"])
    if not has_file:
        yesterday.notebook.path.unlink()
    yesterday.restart()
    yesterday.run(OPENING)
    said = yesterday.run("lab.resume()").said
    assert "up to Exercise 5" in said and (SOLUTIONS["shop_fpr"] in said) == has_file
    assert yesterday.variables["shop_fpr"] == 42 / 74


def test_a_fresh_kernel_says_so_and_can_resume_before_any_other_cell(yesterday, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(yesterday.notebook.path))
    yesterday.restart()
    watch(yesterday.variables["get_ipython"]())
    for code in ["test_p.mean()", 'lab.check("which_error", "b")']:
        assert "This kernel is new" in yesterday.run(code).said
    assert "Back where you stopped" in yesterday.run("lab.resume()").said
    assert "3 of " in yesterday.run("lab.progress()").said
    assert not yesterday.run("no_such_name").cards


def test_a_handout_resumes_and_its_answers_are_not_out_of_date(student):
    source = Source(find_source("hw01_simple_regression"))
    student.notebook = worked.read(build(source, student.folder))
    opening = next(c for c in student.notebook.cells if "labkit.Homework(" in c["source"])
    opening["source"] = opening["source"].replace('student_id=""', 'student_id="s1"')
    first, second, *_ = (e for e in source.exercises.values() if e.solve)
    student.work_up_to(second.name, {first.name: first.solution})
    student.save()
    student.restart()
    student.run(f"import labkit\n{opening['source']}")
    student.run("lab.resume()")
    [card] = student.answer(second.name, second.solution).cards
    assert card["text/plain"].startswith("● Recorded.")
    assert "2 of " in student.run("lab.progress()").said


with zipfile.ZipFile(Path(__file__).parents[1] / "first_release.zip") as archive:
    FIRST_EDITION = {
        name.split("/")[1]: archive.read(name)
        for name in archive.namelist()
        if name.endswith("right.ipynb") and "/hw" not in name
    }


@pytest.mark.parametrize("name", FIRST_EDITION)
def test_a_first_edition_notebook_runs_and_its_answers_are_still_right(student, name):
    (student.folder / "old.ipynb").write_bytes(FIRST_EDITION[name])
    for cell in worked.read(student.folder / "old.ipynb").cells:
        is_shown = "alt" in cell["metadata"] and "explore." in cell["source"]
        if cell["cell_type"] == "code" and not is_shown:
            reply = student.run(cell["source"], cell["id"])
            assert not reply.failed and "has changed" not in reply.said, cell["source"]
            if worked.exercise_of(cell):
                assert reply.said.startswith(("✓", "●", "– No longer checked")), reply.said
    assert "0 to try again (✗), 0 not attempted" in student.run("lab.progress()").said


def test_a_retired_exercise_says_so(student):
    (student.folder / "checks").mkdir()
    (student.folder / "checks/own.py").write_text(
        '# %% tags=["key"]\nfrom labkit.exercises import retired\nslope = retired("See the plot.")',
        encoding="utf-8",
    )
    student.run('import labkit\nlab = labkit.Lab("own")')
    said = student.answer("slope", "slope = 2").said
    assert "has dropped this exercise" in said and "See the plot." in said
