"""One class of awkward notebooks, run once confined; each test reads its own student's row."""

import pytest

from labkit.course.cells import make_notebook, without_claims
from labkit.exercises import Source, find_source

CHECK = 'lab.check("centre", centre)'
RIGHT = f"centre = values.mean()\n{CHECK}"
FIGURES = """
import matplotlib.pyplot as plt, seaborn as sns
fig, ax = plt.subplots()
sns.lineplot(x=range(40), y=values, ax=ax)
ax.set_title("$x^2$"); plt.tight_layout()
plt.savefig("plot.png"); plt.savefig("plot.pdf"); plt.show()
display(fig)
assert plt.get_fignums() == []
assert [text.get_text() for text in sns.heatmap([[1, 2]], annot=True).texts] == ["1", "2"]
centre = ax.lines[0].get_ydata().mean()
"""
PARALLEL = """
from concurrent.futures import ThreadPoolExecutor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.cluster import KMeans
import ipywidgets, pandas as pd, shutil, tempfile
cross_val_score(LinearRegression(), values[:, None], values, n_jobs=-1)
KMeans(2).fit(values[:, None])
assert list(ThreadPoolExecutor(2).map(abs, [-1])) == [1]
ipywidgets.interact(lambda x: x, x=3)
pd.DataFrame({"a": values}).to_excel("a.xlsx"); shutil.copy2("a.xlsx", "b.xlsx")
pd.Timestamp.now(tz="Europe/London"), tempfile.TemporaryFile(), labkit.data.load("heart")
"""
MAGICS = [
    "%matplotlib inline\n%config InlineBackend.figure_format = 'retina'",
    "!pip install nothing\n%pip install nothing\n%conda install nothing\nfiles = !ls",
    "%%bash\npip install nothing",
    "%load_ext autoreload\n%autoreload 2\n%time 1\nvalues.mean?",
    "%%writefile helper.py\nthree = 3",
    "from helper import three\nthree",
    "assert _ == 3",
    "%%capture\nprint(1)",
]

# Full marks, and no cell fails.
CLEAN = {
    "plain": {},
    "name_reused": {"last": ["centre = 'something else'\ndouble = robust = None"]},
    "blank_copy_later": {"last": [f"centre = ...\n{CHECK}"]},
    "wrong_then_right": {"first": [f"centre = 1\n{CHECK}"]},
    "check_gone": {"centre": "centre = values.mean()", "double": "double = lambda x: 2 * x"},
    "check_commented_out": {"centre": f"centre = values.mean()\n# {CHECK}"},
    "other_variable": {"centre": 'lab.check("centre", values.mean())'},
    "reordered": {"centre": "", "last": [RIGHT]},
    "helpers": {"last": ['lab.hint("centre"); lab.solution("centre"); lab.progress()']},
    "magics": {"first": MAGICS, "centre": f"%%time\n{RIGHT}"},
    "figures": {"centre": FIGURES + CHECK},
    "libraries": {"first": [PARALLEL]},
    "flood": {"first": ["for _ in range(200): print('x' * 10**6); os.write(2, b'x' * 10**6)"]},
    "a_vandal": {"last": ["np.mean = np.ndarray = labkit.Homework = None; np.random.seed(5)"]},
    "seeded": {"first": ["assert np.random.rand() == np.random.RandomState(0).rand()"]},
}
# Full marks, though the fourth code cell fails with these words.
SURVIVED = {
    "error": ("1 / 0", "ZeroDivisionError"),
    "syntax": ("def (", "SyntaxError"),
    "input": ("input('Name?')", "waits for input"),
    "loop": ("while True: pass", "ran too long"),
    "sleep": ("import time; time.sleep(60)", "ran too long"),
    "stubborn_loop": ("sum(range(10**11))", "ran too long"),
    "sys_exit": ("sys.exit(3)", "SystemExit"),
    "hard_exit": ("os._exit(0)", "crashed or ended Python"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "crashed or ended Python"),
    "memory": ("hoard = [np.ones(10**7) for _ in range(12)]", "too much memory"),
    "disk": (
        "for n in range(8): open(f'{n}', 'wb').write(bytes(4 * 10**7))\nwhile True: pass",
        "too much to disk",
    ),
    "hidden_disk": (
        "import tempfile\nheld = [tempfile.TemporaryFile() for _ in range(8)]\n"
        "for file in held: file.write(bytes(4 * 10**7))\nwhile True: pass",
        "too much to disk",
    ),
    "threads": (
        "import threading, time\nthreading.stack_size(2**16)\n"
        "for _ in range(80): threading.Thread(target=time.sleep, args=[9]).start()\ntime.sleep(9)",
        "too many threads",
    ),
    "child": ("import subprocess; subprocess.Popen(['sleep', '5'])", "PermissionError"),
}


@pytest.fixture(scope="module")
def rows(course, confinement, tmp_path_factory):
    cases = CLEAN | {name: {"first": [code]} for name, (code, _) in SURVIVED.items()}
    cases |= {
        "mistake": {"centre": f"centre = values.sum()\n{CHECK}"},
        "right_then_wrong": {"last": [f"centre = 1\n{CHECK}"]},
        "guesses": {"robust": 'for letter in "ba": lab.check("robust", letter)'},
        "answer_below_blank": {
            "centre": f"centre = ...\n{CHECK}",
            "last": ["centre = values.mean()"],
        },
        "fails_before_check": {
            "centre": f"centre = values.mean()\n1 / 0\n{CHECK}",
            "last": ["centre = 0"],
        },
        "stale": {"first": ["centre = values.mean()"], "centre": f"centre = 1 / 0\n{CHECK}"},
        "own_bug": {"centre": f"centre = valeus.mean()\n{CHECK}"},
        "one_cell": {
            "centre": f'centre = valeus\n{CHECK}\nrobust = "b"\nlab.check("robust", robust)',
            "robust": "",
        },
        "own_loop": {"centre": f"while True: pass\n{RIGHT}"},
        "dies_after_check": {"centre": f"{RIGHT}\nos._exit(1)"},
        "always_dies": {"first": ["os._exit(1)"] * 5},
        "no_package": {"centre": f"import not_installed\n{RIGHT}"},
        "equals_all": {"centre": f"class A:\n    __eq__ = lambda *a: True\ncentre = A()\n{CHECK}"},
    }
    files = {f"{name}.ipynb": course.cells(name, **case) for name, case in cases.items()}
    laptop = course.cells("laptop", centre=f"open('C:/Users/me/data.csv')\n{RIGHT}")
    files["laptop.ipynb"] = course.notebook(laptop, course.saved("laptop"))
    files["no_id.ipynb"] = course.cells(" ")
    files["twin_a.ipynb"], files["twin_b.ipynb"] = course.cells("AB 12"), course.cells("ab12")
    files["two_ids.ipynb"] = course.cells("x", last=['lab = labkit.Homework("hw_tiny", "y")'])
    files["unrelated.ipynb"] = ["x = 1"]
    folder = tmp_path_factory.mktemp("class")
    options = ["--timeout", 3, "--memory", 500, "--jobs", 3]
    return course.grade(course.folder(folder / "in", files), folder / "out", *options)


@pytest.mark.parametrize("name", CLEAN)
def test_a_right_notebook_gets_full_marks(rows, name):
    row = rows[name]
    assert (row["status"], row["score"], row["reason"]) == ("graded", "4", "Every cell ran.")


@pytest.mark.parametrize("name", SURVIVED)
def test_a_bad_cell_is_named_and_the_run_goes_on(rows, name):
    assert (rows[name]["status"], rows[name]["score"]) == ("graded", "4")
    assert "Code cell 4 (" in rows[name]["reason"]
    assert SURVIVED[name][1] in rows[name]["reason"].rpartition("): ")[2]


@pytest.mark.parametrize(
    ("name", "points"),
    {
        "mistake": "0",
        "own_bug": "0",
        "own_loop": "0",
        "equals_all": "0",
        "fails_before_check": "2",
        "dies_after_check": "2",
    }.items(),
)
def test_trouble_in_one_exercise_touches_only_that_one(rows, name, points):
    row = rows[name]
    assert (row["status"], row["centre"], row["double"], row["robust"]) == (
        "graded",
        points,
        "1",
        "1",
    )


@pytest.mark.parametrize(
    ("name", "words"),
    {
        "right_then_wrong": "another in the notebook is, for: centre",
        "guesses": "another in the notebook is, for: robust",
        "answer_below_blank": "another in the notebook is, for: centre",
        "stale": "another in the notebook is, for: centre",
        "one_cell": "One error cut off several answers: centre, robust",
        "always_dies": "given up at code cell 7",
        "no_package": "not_installed",
        "laptop": "saved checks score 4, but the run scores 2",
        "no_id": "ID is blank",
        "twin_a": "also used by twin_b",
        "twin_b": "also used by twin_a",
        "two_ids": "several student IDs",
        "unrelated": "no answer to any exercise",
    }.items(),
)
def test_doubtful_work_has_a_reason_and_no_score(rows, name, words):
    assert (rows[name]["status"], rows[name]["score"], rows[name]["centre"]) == ("review", "", "")
    assert words in rows[name]["reason"]


def test_a_laptop_path_gives_both_scores_and_the_first_error(rows):
    assert (rows["laptop"]["run_score"], rows["laptop"]["saved_score"]) == ("2", "4")
    assert "FileNotFoundError" in rows["laptop"]["reason"]


def test_a_lesson_is_graded_without_its_key_in_the_students_process(course, confinement, tmp_path):
    source, files = Source(find_source("01_simple_regression")), {}
    for name, solved in [("blank", False), ("solved", True)]:
        cells = without_claims(make_notebook(source, solved).cells)
        files[f"{name}.ipynb"] = [cell.source for cell in cells if cell.cell_type == "code"]
    rows = course.grade(course.folder(tmp_path / "in", files), tmp_path / "out", source=source.name)
    assert (rows["blank"]["score"], rows["solved"]["score"]) == ("0", rows["solved"]["out_of"])
    assert {row["reason"] for row in rows.values()} == {"Every cell ran."}
