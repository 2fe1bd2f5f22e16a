"""Building and starting: faults are caught, results repeat, and nobody's work is overwritten."""

import json
import shutil
import zipfile

import pytest

from labkit.cli import main
from labkit.course.claims import says, unbacked_numbers
from labkit.exercises import Source
from labkit.exercises.data_files import data_files, key_files
from labkit.paths import NOTEBOOKS

LESSON = '''# %% [markdown]
# # Sums
# The total is 15.

# %%
import matplotlib.pyplot as plt

import labkit

lab = labkit.Lab("any_name")

# %% tags=["key"]
from labkit.exercises import exercise

# %% tags=["given"]
values = [2, 4, 9]

# %% alt="A rising line."
plt.plot(values)
plt.show()

# %% tags=["exercise"]
@exercise()
def largest(values):
    """Find the largest."""
    return max(values)

@largest.mistake
def smallest(values):
    """That is the smallest."""
    return min(values)

# %% tags=["claims"]
from labkit.course.claims import says

says("15", sum(values))
'''


def build(tmp_path, text=LESSON, *options):
    (tmp_path / "sums.py").write_text(text, encoding="utf-8")
    return main(["build", str(tmp_path / "sums.py"), *options])


def test_a_build_repeats_exactly_and_keeps_edits(tmp_path, capsys):
    path = tmp_path / "sums.ipynb"
    assert build(tmp_path) == 0
    first = path.read_text(encoding="utf-8")
    assert "max(values)" not in first and "says(" not in first and "A rising line." in first
    assert build(tmp_path) == 0
    assert path.read_text(encoding="utf-8") == first

    worked = first.replace("largest = ...", "largest = 9")
    path.write_text(worked, encoding="utf-8")
    assert build(tmp_path) == 1
    assert "holds edits" in capsys.readouterr().err
    assert path.read_text(encoding="utf-8") == worked


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[2, 4, 9]", "[2, 4, 10]", "The prose says 15, but the result is 16"),
        ("min(values)", "values[-1]", "the mistake smallest passes as the right answer"),
        ("min(values)", "values[7]", "the mistake smallest failed with IndexError"),
        ("max(values)", "values[7]", "The solution of largest in sums.py failed"),
        ("def largest(values)", "def largest()", "must name it as a parameter"),
        ("[2, 4, 9]", "[2, 4, 9 / 0]", 'A "given" cell in sums.py failed at line 16'),
        ('tags=["exercise"]', "tags=[exercise]", "Line 22: put each tag in quotes"),
        ("return min(values)", "min(values)", "the mistake smallest has no return"),
        ("max(values)", "object()", "the solution cannot be checked"),
        ('# %% tags=["given"]', "# %%", 'no earlier cell tagged "given"'),
        ("plt.show()", "largest = 1", "a lecture cell uses this exercise's name"),
        ("plt.show()", "plt.show(", "sums.py, in the cell at line 18: SyntaxError"),
        ('    """Find the largest."""\n', "", "a docstring: its prompt"),
        ('lab = labkit.Lab("any_name")', "", "lab = labkit.Lab("),
    ],
)
def test_an_authors_fault_is_named(tmp_path, capsys, old, new, message):
    assert build(tmp_path, LESSON.replace(old, new)) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "sums.ipynb").exists()


def test_a_lesson_cannot_be_released_as_homework(tmp_path, capsys):
    assert main(["release", "01_simple_regression", "--out", str(tmp_path)]) == 1
    assert "is a lesson" in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "near", "far"),
    [("0.40", 0.404, 0.406), ("40%", 0.396, 0.394), ("-1,200", -1200.4, 1200)],
)
def test_says_holds_prose_to_its_last_digit(text, near, far):
    says(text, near)
    for value in (far, float("nan")):
        with pytest.raises(AssertionError):
            says(text, value)


def test_numbers_without_a_claim_are_found(tmp_path):
    (tmp_path / "sums.py").write_text(LESSON, encoding="utf-8")
    source = Source(tmp_path / "sums.py")
    assert unbacked_numbers(source, "The total is 15.") == ([], [])
    assert unbacked_numbers(source, "It is 16, or 0.3x, or 12%.") == (["0.3", "12%", "16"], ["15"])
    assert unbacked_numbers(source, "In lesson 04 it is 15, or 0.08.") == (["0.08"], [])


def test_start_clears_outputs_and_keeps_work(tmp_path, capsys):
    folder = tmp_path / "my course é"
    assert main(["start", str(folder), "--no-launch"]) == 0
    lessons = sorted(folder.iterdir())
    assert [p.name for p in lessons] == sorted(p.name for p in NOTEBOOKS.glob("*.ipynb"))
    for lesson in lessons:
        cells = json.loads(lesson.read_text(encoding="utf-8"))["cells"]
        assert cells and not any(c.get("outputs") or c.get("execution_count") for c in cells)

    lessons[0].write_text("my work", encoding="utf-8")
    lessons[-1].unlink()
    capsys.readouterr()
    assert main(["start", str(folder), "--no-launch"]) == 0
    assert lessons[0].read_text(encoding="utf-8") == "my work" and lessons[-1].exists()
    report = capsys.readouterr().out
    assert f"Added: {lessons[-1].name}\n" in report and f"left them: {lessons[0].name}" in report


def test_a_lesson_reads_its_own_data_folder_from_anywhere(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/values.txt").write_text("2 4 9", encoding="utf-8")
    reads = 'list(map(int, open("data/values.txt").read().split()))'
    assert (
        build(tmp_path, LESSON.replace("[2, 4, 9]", reads), "--solutions", str(tmp_path / "s")) == 0
    )


HOMEWORK = (
    LESSON.replace('Lab("any_name")', 'Homework("sums", student_id="trial")')
    .replace("[2, 4, 9]", 'list(map(int, open("data/values.txt").read().split()))')
    .replace(
        '# %% tags=["claims"]',
        '# %% tags=["exercise"]\n'
        'sure = question("Sure?", right("Yes", "So."), wrong("No", "Hm."))\n\n# %% tags=["claims"]',
    )
    .replace("import exercise", "import exercise, question, right, wrong")
)


def release(tmp_path, text=HOMEWORK):
    (tmp_path / "data").mkdir(exist_ok=True)
    for name in ("data/values.txt", "data/private.txt", "beside.txt"):
        (tmp_path / name).write_text("2 4 9", encoding="utf-8")
    (tmp_path / "sums.py").write_text(text, encoding="utf-8")
    return main(["release", str(tmp_path / "sums.py"), "--out", str(tmp_path / "out")])


def test_a_handout_comes_with_its_data_and_without_the_authors_id(tmp_path, capsys):
    assert release(tmp_path) == release(tmp_path) == 0
    assert [path.name for path in (tmp_path / "out/data").iterdir()] == ["values.txt"]
    assert "values.txt" in capsys.readouterr().out
    assert 'student_id=\\"\\")' in (tmp_path / "out/sums.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('# %% tags=["exercise"]\n@', "# %%\n@", "line 23: @exercise() holds an answer"),
        ('# %% tags=["exercise"]\n@', "@", "@exercise() holds an answer"),
        ('# %% tags=["exercise"]\n@', "# %% [markdown]\n# Next.\n\n@", "holds an answer"),
        ('# %% tags=["exercise"]\n@', '# %% tags=["key"]\n@', "holds an answer"),
        ('# %% tags=["exercise"]\nsure', "# %%\nsure", "sure = question("),
        ("@largest.mistake", "# %%\n@largest.mistake", "@largest.mistake holds an answer"),
        ('tags=["claims"]', 'tags=["Claim"]', 'Did you mean "claims"?'),
        ("# %% alt", '# %% tags=["exercise"]\ndef f(): return 1\n# %% alt', "but holds none"),
        ("# %% alt", '# %% tags=["given"]\nvalues[2] += 1\n# %% alt', "is run again"),
        ("# %% alt", '# %% tags=["given"]\nvalues.remove(4)\n# %% alt', "is run again"),
        (
            "# %% alt",
            "import os\nvalues += [int.from_bytes(os.urandom(6))]\n# %% alt",
            "is run again",
        ),
        ("data/values.txt", "beside.txt", "beside.txt, which students and the grader"),
        ('"data/values.txt"', '"data/" + "values.txt"', "name it in full"),
        ("data/values.txt", "HERE/data/values.txt", "which only you have"),
    ],
)
def test_no_handout_leaks_its_key_or_marks_right_answers_wrong(tmp_path, capsys, old, new, message):
    assert release(tmp_path, HOMEWORK.replace(old, new.replace("HERE", tmp_path.as_posix()))) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def handout(tmp_path):
    return (tmp_path / "out/sums.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "marker",
    ['# %%% tags=["exercise"]', '#  %% Title tags = ["exercise"]', '# %% {"tags": ["exercise"]}'],
)
def test_an_exercise_survives_any_spelling_of_its_marker(tmp_path, marker):
    assert release(tmp_path, HOMEWORK.replace('# %% tags=["exercise"]', marker)) == 0
    assert list(Source(tmp_path / "sums.py").exercises) == ["largest", "sure"]
    assert "largest = ..." in handout(tmp_path) and "max(values)" not in handout(tmp_path)


def test_a_helper_below_an_odd_marker_stays_in_the_key(tmp_path):
    helper = '#  %% helper\ndef secret(v):\n    return max(v)\n\n# %% tags=["given"]'
    text = HOMEWORK.replace('# %% tags=["given"]', helper).replace("max(values)", "secret(values)")
    assert release(tmp_path, text) == 0
    assert "secret" not in handout(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["exercise"]', '["exercise", "given"]', "line 22: an exercise needs a code cell"),
        (
            "@largest.mistake",
            "# %%% Lecture\nprint(1)\n# %%% Slips\n@largest.mistake",
            "a plain # %%",
        ),
        ("# %% alt", '# %% active="py" alt', "line 18: a cell cannot be switched"),
    ],
)
def test_no_cell_vanishes_in_silence(tmp_path, capsys, old, new, message):
    assert release(tmp_path, HOMEWORK.replace(old, new, 1)) == 1
    assert message in capsys.readouterr().err


READ = 'len(open("data/private.txt").read())'
SECRET = HOMEWORK.replace("max(values)", f"max(values) + {READ}")


@pytest.mark.parametrize(
    "text",
    [
        SECRET,
        HOMEWORK.replace("min(values)", f"min(values) - {READ}"),
        HOMEWORK.replace("right, wrong", f"right, wrong\nsize = {READ}"),
        f"{HOMEWORK}assert {READ} == 5\n",
    ],
    ids=["solution", "mistake", "key", "claims"],
)
def test_a_file_that_only_the_key_reads_is_kept_back(tmp_path, capsys, text):
    assert release(tmp_path, text) == 0
    assert [path.name for path in (tmp_path / "out/data").iterdir()] == ["values.txt"]
    assert "Kept back: data/private.txt" in capsys.readouterr().out
    source = Source(tmp_path / "sums.py")
    assert list(data_files(source)) == ["data/values.txt"]
    assert list(key_files(source)) == ["data/private.txt", "data/values.txt"]


@pytest.mark.parametrize(
    ("old", "new", "is_given"),
    [
        ("Find the largest.", "Add the length of data/private.txt.", True),
        ("@exercise()", "@exercise(starter='open(\"./data/private.txt\")')", True),
        ("# The total", "# See `data/private.txt`. The total", True),
        ('Homework("sums", student_id="trial")', 'Lab("sums")', True),
        ("@exercise()", "@exercise(hints=['See data/private.txt'], why='data/private.txt')", False),
        ("# The total", "# Not data/private.txt.gz or old_data/private.txt. The total", False),
    ],
)
def test_students_get_the_files_that_they_are_told_of(tmp_path, old, new, is_given):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/private.txt").touch()
    (tmp_path / "sums.py").write_text(SECRET.replace(old, new), encoding="utf-8")
    assert ("data/private.txt" in data_files(Source(tmp_path / "sums.py"))) == is_given


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Find the largest.", "Open private.txt.", "write data/private.txt there"),
        ('"data/values.txt"', '"data/priv" + "ate.txt"', "name it in full"),
        ("plt.show()", 'open("data/priv" + "ate.txt")', "run without data/private.txt"),
        (
            "# %% alt",
            'import os\nvalues = [0, 15] if os.listdir("data")[1:] else values\n# %% alt',
            "depends on",
        ),
    ],
)
def test_a_handout_that_needs_a_withheld_file_is_refused(tmp_path, capsys, old, new, message):
    assert release(tmp_path, SECRET.replace(old, new)) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_the_key_reads_a_withheld_file_and_a_students_code_does_not(tmp_path):
    assert release(tmp_path, SECRET) == 0
    (tmp_path / "class").mkdir()
    for student, answer in (("ann", "14"), ("bob", f"9 + {READ}".replace('"', "'"))):
        work = handout(tmp_path).replace('student_id=\\"\\"', f"student_id='{student}'")
        work = work.replace("largest = ...", f"largest = {answer}")
        (tmp_path / f"class/{student}.ipynb").write_text(work, encoding="utf-8")
    paths = [str(tmp_path / name) for name in ("sums.py", "class", "marks")]
    assert main(["grade", *paths[:2], "--no-sandbox", "--out", paths[2]]) == 0
    ann, bob = (tmp_path / "marks/grades.csv").read_text(encoding="utf-8").splitlines()[1:]
    assert ",graded,1," in ann and "FileNotFoundError" in bob


def test_a_secret_left_beside_the_handout_is_pointed_out(tmp_path, capsys):
    left = tmp_path / "out/data/private.txt"
    left.parent.mkdir(parents=True)
    left.write_text("2 4 9", encoding="utf-8")
    assert release(tmp_path, SECRET) == 0
    assert f"{left} is part of the key. Delete this copy" in capsys.readouterr().out
    assert build(tmp_path, SECRET, "--solutions", str(tmp_path / "solved")) == 0
    assert "private.txt is part of the key. Do not hand it out" in capsys.readouterr().out
    assert (tmp_path / "solved/data/private.txt").exists()


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_release_replaces_its_own_bundle_unless_it_was_edited(tmp_path, capsys, is_listed):
    def release_again(prompt):
        if not is_listed:
            (tmp_path / "out/.labkit-build").unlink()
        return release(tmp_path, HOMEWORK.replace("Find the largest.", prompt))

    assert release(tmp_path) == release_again("Second.") == 0
    with zipfile.ZipFile(tmp_path / "out/sums_gradescope.zip", "a") as bundle:
        assert b"Second." in bundle.read("homework/sums.py")
        bundle.writestr("mine.txt", "mine")
    assert release_again("Third.") == 1
    assert "sums_gradescope.zip is in the way" in capsys.readouterr().err
    assert "Second." in handout(tmp_path)


@pytest.fixture(scope="module")
def built_lesson(tmp_path_factory):
    home = tmp_path_factory.mktemp("lesson")
    (home / "data").mkdir()
    (home / "data/values.txt").write_text("2 4 9", encoding="utf-8")
    text = LESSON.replace("[2, 4, 9]", 'list(map(int, open("data/values.txt").read().split()))')
    assert build(home, text, "--out", str(home / "out")) == 0
    return home


def rebuild(built_lesson, tmp_path, is_listed, change):
    """Build a mended source into a copy of its folder, after `change` has been at the copy."""
    shutil.copytree(built_lesson, tmp_path, dirs_exist_ok=True)
    if not is_listed:
        (tmp_path / "out/.labkit-build").unlink()
    change(tmp_path / "out")
    (tmp_path / "data/values.txt").write_text("1 5 9", encoding="utf-8")
    text = (tmp_path / "sums.py").read_text(encoding="utf-8") + "# Mended.\n"
    return build(tmp_path, text, "--out", str(tmp_path / "out"))


def save_in_jupyter(out):
    notebook = json.loads((out / "sums.ipynb").read_text(encoding="utf-8"))
    notebook["metadata"]["language_info"]["version"] = "3.11"
    (out / "sums.ipynb").write_text(json.dumps(notebook), encoding="utf-8")


@pytest.mark.parametrize(
    ("is_listed", "change"), [(True, save_in_jupyter), (False, lambda _: None)]
)
def test_unedited_copies_are_replaced(built_lesson, tmp_path, is_listed, change):
    assert rebuild(built_lesson, tmp_path, is_listed, change) == 0
    assert (tmp_path / "out/checks/sums.py").read_bytes() == (tmp_path / "sums.py").read_bytes()
    assert (tmp_path / "out/data/values.txt").read_text(encoding="utf-8") == "1 5 9"


@pytest.mark.parametrize(("is_listed", "is_saved"), [(True, False), (False, False), (False, True)])
@pytest.mark.parametrize("name", ["checks/sums.py", "data/values.txt"])
def test_edited_copies_are_kept(built_lesson, tmp_path, capsys, name, is_listed, is_saved):
    def edit(out):
        (out / name).write_text("# mine", encoding="utf-8")
        if is_saved:  # which makes the edit older than the notebook
            save_in_jupyter(out)

    assert rebuild(built_lesson, tmp_path, is_listed, edit) == 1
    assert "is in the way" in capsys.readouterr().err
    assert (tmp_path / "out" / name).read_text(encoding="utf-8") == "# mine"
