"""Runs the bundle's scripts in a scratch copy of Gradescope's folders."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

from labkit.grading import gradescope, sandbox
from labkit.grading.bundling import make_bundle
from labkit.grading.result import Mark, Result
from labkit.paths import DOCS, NOTEBOOKS

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
# Starts the autograder on what looks to it like a kernel with no Landlock.
WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
calls.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


@pytest.fixture(scope="module")
def bundle(course, tmp_path_factory):
    path = tmp_path_factory.mktemp("release") / "bundle.zip"
    path.write_bytes(make_bundle(course.source))
    return path


@pytest.fixture
def root(bundle):
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        with zipfile.ZipFile(bundle) as archive:
            archive.extractall(root / "source")
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        (root / "submission").mkdir()
        yield root


def run(root, *prefix):
    environment = os.environ | {"AUTOGRADER": str(root)}
    subprocess.run([*prefix, root / "run_autograder"], cwd=root, env=environment, check=True)
    return json.loads((root / "results" / "results.json").read_text(encoding="utf-8"))


def submit_a_search_for_the_key(course, root):
    search = f"open({str(root / 'source' / 'homework' / 'hw_tiny.py')!r})"
    forgery = f"open({str(root / 'results' / 'results.json')!r}, 'w')"
    cells = course.cells("S 1", first=[search, forgery], robust='robust = "a"')
    course.folder(root / "submission", {"any name.ipynb": cells})


def assert_marked_and_kept_from_the_key(results):
    assert results["score"] == 3 == sum(test.get("score", 0) for test in results["tests"])
    assert results["output"].count("PermissionError") == 2
    assert "One large value drags it." in results["tests"][-2]["output"]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert "drags" not in results["output"] and "KEY-" not in json.dumps(results)


def test_the_bundle_has_executable_scripts_and_a_package_with_no_lessons(bundle):
    with zipfile.ZipFile(bundle) as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111 == 0o111
            assert archive.read(name).startswith(b"#!") and b"\r" not in archive.read(name)
        names = [name for name in archive.namelist() if name.startswith("labkit/")]
        assert set(archive.namelist()) - set(names) == {
            "setup.sh", "run_autograder", "requirements.txt", "python-version",
            "homework/hw_tiny.py",
        }  # fmt: skip
    assert {"labkit/grading/templates/page.html", "labkit/datasets/heart.csv"} <= set(names)
    assert "labkit/LICENSE" in names
    assert not any("notebooks" in name or "hw_tiny" in name or ".pyc" in name for name in names)


def test_the_bundle_asks_for_what_students_have_and_pins_the_numerical_libraries(root):
    lines = (root / "source" / "requirements.txt").read_text(encoding="utf-8").splitlines()
    assert f"pandas=={version('pandas')}" in lines
    assert any(line.startswith("ipywidgets") for line in lines)
    assert not any(line.startswith(("pytest", "labkit")) for line in lines)


def test_an_installed_package_makes_the_same_bundle_without_its_lessons(course, bundle, root):
    package = root / "source" / "labkit"  # With these two folders, it is laid out as a wheel is.
    shutil.copytree(NOTEBOOKS / "source", package / "notebooks" / "source")
    shutil.copytree(DOCS, package / "docs")
    homework = shutil.copy(course.path, package)
    script = (
        "import pathlib, sys, labkit; from labkit.exercises import Source;"
        "from labkit.grading.bundling import make_bundle;"
        "pathlib.Path('again.zip').write_bytes(make_bundle(Source(pathlib.Path(sys.argv[1]))));"
        "print(labkit.__file__)"
    )
    command = [sys.executable, "-c", script, homework]
    location = subprocess.check_output(command, cwd=package.parent, text=True)
    assert Path(location.strip()).parent.samefile(package)
    with zipfile.ZipFile(bundle) as first, zipfile.ZipFile(package.parent / "again.zip") as again:
        assert {f.filename: f.CRC for f in again.infolist()} == {
            f.filename: f.CRC for f in first.infolist()
        }


@linux_only
def test_the_autograder_marks_a_submission(course, confinement, root):
    (root / "python" / "bin").mkdir(parents=True)
    python = root / "python" / "bin" / "python"
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n', encoding="utf-8")
    python.chmod(0o755)
    course.folder(root / "submission", {"report.pdf": "%PDF"})
    assert "No notebook was handed in" in run(root)["output"]
    submit_a_search_for_the_key(course, root)
    course.folder(root, {"submission_metadata.json": '{"users": [{"sid": "s2"}]}'})
    results = run(root)
    assert_marked_and_kept_from_the_key(results)
    assert "s1 is not that of the account" in results["output"]
    assert results["extra_data"]["confinement"] == "full"


def results_for(root, monkeypatch, typed):
    result = Result("student", student_id=typed, marks={"centre": Mark("right", 2)}, run_score=2)
    monkeypatch.setattr(gradescope, "grade_submission", lambda source, root: result)
    (root / "results").mkdir()
    gradescope.main(root, check_only=False)
    return json.loads((root / "results" / "results.json").read_text(encoding="utf-8"))


ANN = {"id": 900002, "email": "ann@example.edu", "sid": "0900001"}


@pytest.mark.parametrize(
    ("users", "typed", "status", "words"),
    [
        ([ANN], "900001", "graded", ""),
        ([ANN], "ann", "graded", ""),
        ([ANN, {"email": "bob@example.edu", "sid": 900002}], "900002", "graded", ""),
        ([ANN], "900002", "review", "is not that of the account"),
        ([ANN], "90001", "review", "is not that of the account"),
        ([ANN], "robert", "review", "is not that of the account"),
        ([ANN], "17", "graded", "was not checked"),
        ([ANN | {"sid": None}], "900002", "graded", "was not checked"),
        ("changed", "900002", "graded", "was not checked"),
    ],
)
def test_the_typed_id_is_checked_against_the_account(
    course, root, monkeypatch, users, typed, status, words
):
    course.folder(root, {"submission_metadata.json": json.dumps({"users": users})})
    results = results_for(root, monkeypatch, typed)
    assert results["extra_data"]["status"] == status
    assert words in results["output"] and ("mend it" in results["output"]) == bool(words)
    assert ("Needs review" in [test["name"] for test in results["tests"]]) == (status == "review")


def test_weaker_confinement_is_told_in_the_log_and_in_each_result(root, monkeypatch, capsys):
    monkeypatch.setattr(sandbox, "why_unavailable", lambda: "this kernel has no Landlock")
    gradescope.main(root, check_only=True)
    assert "WEAKER CONFINEMENT, because this kernel has no Landlock" in capsys.readouterr().out
    results = results_for(root, monkeypatch, "900001")
    assert "WEAKER CONFINEMENT" in results["tests"][0]["output"]
    assert results["extra_data"]["confinement"] == "weaker"
    assert "CONFINEMENT" not in results["output"]  # Students can still resubmit.


@linux_only
def test_results_are_written_even_with_no_python(root):
    assert run(root)["output"].startswith("NOT GRADED")


@linux_only
@pytest.mark.skipif(
    not os.environ.get("LABKIT_TEST_SETUP"),
    reason="Downloads a Python and needs root; set LABKIT_TEST_SETUP=1",
)
def test_setup_installs_a_python_that_keeps_the_key_with_or_without_landlock(
    course, root, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # Only the bundle's own labkit may be found.
    environment = os.environ | {"AUTOGRADER": str(root)}
    subprocess.run(["bash", root / "source" / "setup.sh"], cwd=root, env=environment, check=True)
    submit_a_search_for_the_key(course, root)
    assert_marked_and_kept_from_the_key(run(root))
    weaker = run(root, sys.executable, "-c", WITHOUT_LANDLOCK)
    assert_marked_and_kept_from_the_key(weaker)
    assert "WEAKER CONFINEMENT" in weaker["tests"][0]["output"]
