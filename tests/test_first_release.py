"""What people stored with the first release still opens whole.

`first_release.zip` was made once, by commit ffccbbf, and must never be made again. Its notebooks
hold saved answers in format 1; their pictures were left out.
"""

import csv
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from labkit.cli import main
from labkit.grading.sandbox import why_unavailable

ARCHIVE = Path(__file__).with_name("first_release.zip")
with zipfile.ZipFile(ARCHIVE) as archive:
    WORKED = sorted({name.split("/")[1] for name in archive.namelist() if "worked/" in name} - {""})
# Points lost when run, and from the saved checks. None is review.
LOST = {
    "right": (0, 0),
    "training_rows": (2, 2),
    "too_deep": (2, 2),
    "first_rows": (2, 2),
    "hw02 first_rows": (2, None),  # Format 1 has no rows, without which there is no t value.
    "id_typed_late": (0, None),
}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path / "instructor")
    return tmp_path


def grade(*arguments, out="new marks"):
    assert main(["grade", *map(str, arguments), "--out", out]) == 0
    with open(f"{out}/grades.csv", encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize("name", WORKED)
def test_worked_notebooks_grade_no_lower(stored, name):
    # Running takes longer, and is the same code for all, so only those with slips are run.
    is_run = not why_unavailable() and len(list((stored / "worked" / name).iterdir())) > 1
    for mode in [0, 1] if is_run else [1]:
        for student, row in grade(name, stored / "worked" / name, *["--saved"] * mode).items():
            lost = LOST.get(f"{name[:4]} {student}", LOST[student])[mode]
            assert row["score"] == ("" if lost is None else f"{float(row['out_of']) - lost:g}"), row


def test_an_earlier_edition_is_marked_on_what_it_was_asked(stored):
    path = stored / "worked/00_start_here/right.ipynb"
    notebook = nbformat.read(path, as_version=4)
    cell = next(cell for cell in notebook.cells if cell.source.startswith("complete_rows"))
    cell.source, cell.outputs = cell.source.replace("len(penguins.dropna())", "..."), []
    nbformat.write(notebook, path)
    [row] = grade("00_start_here", path, "--saved").values()
    assert float(row["score"]) == pytest.approx(float(row["out_of"]) * 7 / 8, abs=0.03), row


def test_a_marks_folder_is_taken_over_whole(stored, capsys):
    grades, gradebook = Path("marks/grades.csv"), Path("marks/gradebook.csv").read_bytes()
    grades.write_bytes(grades.read_bytes().replace(b"graded,0,", b"graded,1.5,"))
    assert main(["grade", "hw01_simple_regression", "class", "--saved", "--out", "marks"]) == 1
    assert "another assignment, Homework: tips" in capsys.readouterr().err

    late = Path("class/s1.ipynb").read_text(encoding="utf-8").replace("s1", "s3")
    Path("s3.ipynb").write_text(late, encoding="utf-8")
    for path in ["s3.ipynb", "class"]:
        rows = grade("hw_tips.py", path, "--saved", out="marks")
        assert {name: row["score"] for name, row in rows.items()} == {
            "s1": "2",
            "s2": "1.5",
            "s3": "0",
        }
        assert "forecasts the bill" in Path("marks/feedback/s2.html").read_text(encoding="utf-8")
    assert not Path("marks/gradebook.csv").exists()
    assert Path("marks/record/earlier/gradebook.csv").read_bytes() == gradebook


def test_a_lesson_with_its_checks_and_a_handout_still_work(stored):
    for path, answer, card in [
        ("lesson/tips.ipynb", "meals.tip.sum() / meals.bill.sum()", "✓ Right."),
        ("handout/hw_tips.ipynb", "0.1", "● Recorded."),
    ]:
        notebook = nbformat.read(path, as_version=4)
        cell = next(cell for cell in notebook.cells if cell.source.startswith("tip_"))
        cell.source = cell.source.replace("...", answer)
        NotebookClient(notebook).execute(cwd=str(Path(path).parent))
        assert cell.outputs[0].data["text/plain"].startswith(card)
    assert main(["build", "tips.py", "--out", "lesson"]) == 0
    assert main(["release", "hw_tips.py", "--out", "handout"]) == 0
