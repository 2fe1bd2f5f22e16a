"""Downloads as the platforms write them. `--saved` keeps these quick."""

import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from labkit.cli import main
from labkit.errors import LabkitError
from labkit.grading import notebook, submissions
from labkit.grading.notebook import Notebook


def graded(course, tmp_path, files, as_zip=True):
    place = (
        course.zip(tmp_path / "in.zip", files) if as_zip else course.folder(tmp_path / "in", files)
    )
    return course.grade(place, tmp_path / "out", "--saved")


def scores(rows):
    return {student: row["score"] or row["status"] for student, row in rows.items()}


@pytest.mark.parametrize("as_zip", [True, False])
def test_canvas(course, tmp_path, as_zip):
    rows = graded(
        course,
        tmp_path,
        {
            "studenta_4821_990017_01_2_hw.ipynb": course.finished("a"),
            "studenta_4821_990018_notes.pdf": "%PDF",
            "studentb_LATE_4822_990019_hw.ipynb": course.finished("b", centre=1),
            "studentb_LATE_4822_990230_hw-1.ipynb": course.finished("b"),
            "studentc_4823_text.html": "<p>Sorry",
            "studenté_017_late_4824_990020_hw.txt": course.finished("d"),
            "anon_x7Kp2_990021_hw.ipynb": course.finished("e"),
            "__MACOSX/._studenta_4821_990017_hw.ipynb": "",
            "index.html": "",
        },
        as_zip,
    )
    assert scores(rows) == {
        "studenta": "4",
        "studentb": "4",
        "studentc": "unreadable",
        "studenté_017": "4",
        "anon_x7Kp2": "4",
    }
    assert [rows[name]["late"] for name in ("studenta", "studentb")] == ["", "yes"]
    assert rows["studentb"]["file"].endswith("hw-1.ipynb")
    assert "index.html" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


def test_moodle(course, tmp_path):
    changed = course.notebook(course.cells("d", last=["1"]), course.saved("d"))
    files = {
        "Student A_5521_assignsubmission_file/hw.ipynb": course.finished("a"),
        "Student A_5521_assignsubmission_file/.ipynb_checkpoints/hw.ipynb": "{",
        "Student A_5521_assignsubmission_onlinetext/onlinetext.html": "",
        "Student B_5522_assignsubmission_file_/work/hw.ipynb": course.finished("b"),
        "Student B_5522_assignsubmission_file_/scratch.ipynb": course.notebook(["1"]),
        "Student C_5523_assignsubmission_file_hw.ipynb": course.finished("c"),
        "Student D_5524_assignsubmission_file/hw.ipynb": course.finished("d"),
        "Student D_5524_assignsubmission_file/hw final.ipynb": changed,
    }
    expected = {"Student A": "4", "Student B": "4", "Student C": "4", "Student D": "review"}
    assert scores(graded(course, tmp_path, files)) == expected


def test_blackboard(course, tmp_path):
    files = {
        "HW_1_s_001_attempt_2027-01-05-10-00-00_z.ipynb": course.finished("a", centre=1),
        "HW_1_s_001_attempt_2027-01-06-09-00-00_a.ipynb": course.finished("a"),
        "HW_1_s_001_attempt_2027-01-06-09-00-00.txt": "Receipt",
        "HW_1_u003_attempt_2027-01-05-10-00-00_hw.ipynb": course.finished("c"),
        "HW_1_u003_attempt_2027-01-06-10-00-00_hw.ipynb": course.finished("d"),
        "HW_1_v004_attempt_2027-01-05-10-00-00_hw.ipynb": course.finished("e"),
        "HW_1_v004_attempt_2027-01-06-10-00-00_hw.ipynb": course.finished("f"),
        "HW_1_v004_attempt_2027-01-07-10-00-00_hw.ipynb": course.finished("g"),
        "HW_1_t002_attempt_2027-01-05-10-00-00_hw.ipynb": course.finished("b"),
        "HW_1_t002_attempt_2027-01-06-10-00-00_hw.ipynb": course.finished("b")[:200],
    }
    assert scores(graded(course, tmp_path, files)) == {
        "s_001": "4",
        "t002": "review",
        "u003": "4",  # A second ID mends the first, but a third is in doubt.
        "v004": "review",
    }


def test_blackboards_receipts_say_where_a_username_starts(course, tmp_path):
    files = {}
    for name in ("s_ada", "s_bo"):
        files[f"HW 7_{name}_attempt_2027-01-04-09-15-00.txt"] = f"Name: X (Y) ({name})\r\nMore"
        files[f"HW 7_{name}_attempt_2027-01-04-09-15-00_hw.ipynb"] = course.finished(name)
    assert scores(graded(course, tmp_path, files)) == {"s_ada": "4", "s_bo": "4"}


@pytest.mark.parametrize("layout", ["{}/hw7/hw.ipynb", "submitted/{}/hw7/hw.ipynb"])
def test_the_outermost_folder_of_ones_own_gives_the_name(course, tmp_path, layout):
    files = {layout.format(name): course.finished(name) for name in ("ada", "bo")}
    assert scores(graded(course, tmp_path, files, as_zip=False)) == {"ada": "4", "bo": "4"}


@pytest.mark.parametrize("name", ["lab_1_2027_{}.ipynb", "lab_1_2027{1}_{0}.ipynb", "{}/hw.ipynb"])
@pytest.mark.parametrize("as_zip", [True, False])
def test_files_named_by_hand_are_never_merged(course, tmp_path, name, as_zip):
    files = {name.format(who, n): course.finished(who) for n, who in enumerate("abc")}
    assert list(scores(graded(course, tmp_path, files, as_zip)).values()) == ["4"] * 3


def test_every_bad_file_gets_a_row_with_a_reason_and_no_score(course, tmp_path):
    good = course.finished("a")
    cases = {
        "truncated": (good[:300], "unreadable", "cut short"),
        "empty": ("", "unreadable", "empty"),
        "html": ("<html>", "unreadable", "not a notebook"),
        "list": ("[1]", "unreadable", "not a Jupyter notebook"),
        "deep": ("[" * 100_000, "unreadable", "damaged"),
        "many_cells": (course.notebook(["1"] * 2001), "unreadable", "2,000 code cells"),
        "other": (
            good.replace("hw_tiny", "hw_other"),
            "review",
            "Wrong assignment: this notebook is hw_other",
        ),
        "cleared": (course.notebook(course.cells("b")), "review", "no saved checks"),
        "unsaved": (
            course.notebook(course.cells("c"), course.saved("c")[1:]),
            "review",
            "no saved answer for: centre",
        ),
    }
    files = {f"{name}.ipynb": content for name, (content, _, _) in cases.items()}
    rows = graded(course, tmp_path, files | {"good.ipynb": "\ufeff" + good}, as_zip=False)
    assert rows["good"]["score"] == "4"
    for name, (_, status, words) in cases.items():
        assert (rows[name]["status"], rows[name]["score"]) == (status, "")
        assert words in rows[name]["reason"]


def test_saved_answers_are_judged_again(course, tmp_path):
    copied = [record | {"student_id": "b"} for record in course.saved("a")]
    files = {"b.ipynb": course.notebook(course.cells("b"), copied)}
    row = graded(course, tmp_path, files)["b"]
    assert (row["centre"], row["score"]) == ("0", "2")


def test_a_saved_error_is_shown_and_never_taken_for_the_answer(course, tmp_path):
    check, files = 'lab.check("centre", centre)', {}
    bug = f"centre = valeus.mean()\n{check}"
    for name, (code, error, counts) in {
        "own_bug": (bug, "NameError", {}),
        "mended_since": (f"centre = values.mean()\n{check}", "NameError", {}),
        "skipped_a_cell": (bug, "NameError", {2: None}),
        "out_of_order": (bug, "NameError", {2: 99}),
        "no_package": (f"import absent\n{bug}", "ModuleNotFoundError", {}),
        "fails_after_answer": (f"centre = values.mean()\npritn(centre)\n{check}", "NameError", {}),
    }.items():
        saved = course.saved(name)[1:]
        data = json.loads(course.notebook(course.cells(name, centre=code), saved))
        for index, cell in enumerate(data["cells"]):
            cell["execution_count"] = counts.get(index, index + 1)
        data["cells"][3]["outputs"] = [{"output_type": "error", "ename": error, "evalue": "no"}]
        files[f"{name}.ipynb"] = json.dumps(data)
    rows = graded(course, tmp_path, files)
    assert scores(rows) == dict.fromkeys(rows, "review")
    assert "Code cell 4 (centre = valeus.mean()): NameError" in rows["own_bug"]["reason"]


def test_no_damage_to_a_notebook_stops_the_batch(course, tmp_path):
    rng = np.random.RandomState(0)
    junk = [None, 1, 1e400, "", "\ud800", [], [[]], {}, {"kind": "single"}, {"kind": []}, True]
    files = {}
    for number in range(300):
        data = node = json.loads(course.finished(f"s{number}"))
        if number % 3:
            node = data["cells"][-1]["outputs"][rng.randint(4)]["data"]
        while True:
            keys = list(node) if isinstance(node, dict) else range(len(node))
            key = keys[rng.randint(len(keys))]
            if not (isinstance(node[key], dict | list) and node[key] and rng.rand() < 0.75):
                break
            node = node[key]
        node[key] = junk[rng.randint(len(junk))]
        files[f"s{number}.ipynb"] = json.dumps(data)
    rows = graded(course, tmp_path, files)
    assert len(rows) == 300
    assert all((row["status"] == "graded") == bool(row["score"]) for row in rows.values())


def test_archive_paths_lead_nowhere(course, tmp_path):
    (tmp_path / "deep").mkdir()
    files = {"../up.ipynb": course.finished("a"), f"{tmp_path}/b.ipynb": course.finished("b")}
    assert list(scores(graded(course, tmp_path / "deep", files)).values()) == ["4", "4"]
    assert [path.name for path in tmp_path.iterdir()] == ["deep"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_ENTRIES", 2), ("MAX_ARCHIVE_GB", 0.001)])
def test_an_archive_past_a_limit_is_refused(course, tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(submissions, limit, value)
    path = course.zip(tmp_path / "in.zip", {f"{n}.ipynb": " " * 10**6 for n in range(3)})
    with pytest.raises(LabkitError, match="more than"), submissions.collect(path, tmp_path):
        pass


def test_a_notebook_past_the_limit_is_not_opened():
    with pytest.raises(notebook.Unreadable, match="larger than 50 MB"):
        notebook.read_notebook(submissions.File("a.ipynb", 50_000_001, open=None))


@pytest.mark.parametrize(
    ("name", "words"), [("gone", "does not exist"), ("cut.zip", "again"), ("none", "no notebooks")]
)
def test_bad_input_names_the_cause(course, tmp_path, capsys, name, words):
    course.folder(tmp_path, {"cut.zip": "PK", "none/a.txt": ""})
    arguments = [course.path, tmp_path / name, "--out", tmp_path / "out", "--saved"]
    assert main(["grade", *map(str, arguments)]) == 1
    assert words in capsys.readouterr().err


def test_ctrl_c_keeps_what_is_done_and_the_same_command_goes_on(course, confinement, tmp_path):
    clock = 'import time\nlab.check("opinion", f"at {time.time()}")'
    files = {
        "a.ipynb": course.cells("a", opinion=clock),
        "b.ipynb": course.cells("b", last=["import time; time.sleep(25)"]),
        "c.ipynb": course.cells("c"),
    }
    folder, out = course.folder(tmp_path / "in", files), tmp_path / "out"
    start = "import signal, sys, labkit.cli; signal.signal(2, signal.default_int_handler)"
    command = [sys.executable, "-c", f"{start}; sys.exit(labkit.cli.main())", "grade"]
    with subprocess.Popen(
        [*command, course.path, folder, "--out", out, "--jobs", "1"], stderr=subprocess.PIPE
    ) as grader:
        assert grader.stderr.readline() == b"Graded 1 of 3\n"
        time.sleep(0.2)
        grader.send_signal(signal.SIGINT)
        assert grader.wait(20) == 130
    assert scores(course.rows(out)) == {"a": "4", "b": "review", "c": "review"}
    page = (out / "feedback" / "a.html").read_bytes()

    course.folder(folder, {"b.ipynb": course.cells("b")})
    assert scores(course.grade(folder, out)) == {"a": "4", "b": "4", "c": "4"}
    assert (out / "feedback" / "a.html").read_bytes() == page
    assert not (out / "unfinished.jsonl").exists()


@pytest.mark.parametrize(
    ("code", "is_attempt"),
    [
        ("a, x = fit.params", True),
        ("x, b = fit.params", True),
        ("x: float = 3", True),
        ("def x(v):\n    return v[..., 0]", True),
        ("x = ...", False),
        ("x == 3", False),
        ("max = 3", False),
        ("def x(v):\n    return ...  # later", False),
    ],
)
def test_an_attempt_is_seen_however_it_is_assigned(code, is_attempt):
    notebook = Notebook([code, "lab = labkit.Homework('a', student_id=123)"], [], {}, {}, [])
    assert notebook.attempts("x") == is_attempt
    assert notebook.cells_for("x") == [0] or not is_attempt
    assert notebook.student_ids == {"123"}
