"""Building and starting: faults are caught, results repeat, and nobody's work is overwritten."""

import json

import pytest

from labkit.cli import main
from labkit.course.claims import says, unbacked_numbers
from labkit.exercises import Source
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
