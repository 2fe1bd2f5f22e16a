"""`labkit grade` replaces its own files whole, and nobody else's."""

import subprocess
import sys

import pytest

from labkit.cli import main

EXPORT = "Student,ID,SIS Login ID,Section,Homework 7 (5)\nStudent 1,11,a,A,\n"


@pytest.fixture
def grade(course, tmp_path):
    course.folder(tmp_path, {"in/a.ipynb": course.finished("a"), "export.csv": EXPORT})
    words = ["grade", course.path, tmp_path / "in", "--saved", "--out", tmp_path / "out"]
    return list(map(str, words))


@pytest.mark.parametrize(
    "name", ["grades.csv", "report.html", "gradebook.csv", "feedback/Student_1.html"]
)
@pytest.mark.parametrize("is_edit", [False, True])
def test_a_file_that_is_not_ours_is_never_replaced(course, grade, tmp_path, capsys, name, is_edit):
    command = [*grade, "--gradebook", str(tmp_path / "export.csv")]
    assert not is_edit or main(command) == 0
    course.folder(tmp_path / "out", {name: "my own marks"})
    assert main(command) == 1 and "is in the way" in capsys.readouterr().err
    assert (tmp_path / "out" / name).read_text(encoding="utf-8") == "my own marks"


def test_an_earlier_runs_gradebook_is_not_left_to_be_uploaded(course, grade, tmp_path):
    assert main([*grade, "--gradebook", str(tmp_path / "export.csv")]) == 0
    assert (tmp_path / "out/gradebook.csv").read_text(encoding="utf-8").endswith("4.00\n")
    course.folder(tmp_path, {"in/a.ipynb": course.finished("a", robust="a")})
    assert main(grade) == 0
    assert (tmp_path / "out/gradebook.csv").read_text(encoding="utf-8").endswith("3.00\n")


@pytest.mark.skipif(sys.platform == "win32", reason="A file size limit stands in for a full disk")
def test_a_full_disk_leaves_the_last_marks_whole(course, grade, tmp_path):
    def contents():
        return {p: p.read_bytes() for p in (tmp_path / "out").rglob("*") if p.is_file()}

    assert main(grade) == 0
    before = contents()
    course.folder(tmp_path / "in", {"b.ipynb": course.finished("b")})
    limit = (
        "import resource, sys, labkit.cli; resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))"
    )
    command = [sys.executable, "-B", "-c", f"{limit}; sys.exit(labkit.cli.main())", *grade]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "has room" in done.stderr
    assert contents() == before
