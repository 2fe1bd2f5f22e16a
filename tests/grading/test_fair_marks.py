"""Students work a real handout in a real kernel, straying as people do. Both modes then mark it."""

import copy
import json
import re
from html import unescape

import nbformat
import pytest
from nbclient import NotebookClient

from labkit.course.cells import make_notebook, without_claims
from labkit.exercises import Source, find_source
from labkit.exercises.records import ANSWER_TYPE

NAME = "hw01_simple_regression"
FIT = 'delivery_fit = smf.ols("minutes ~ distance_km", data=deliveries{}).fit()'
CHECK = 'lab.check("centre", centre)'
WORDS = "Quote the upper end, as it's what one parcel needs."


class Desk:
    """One student's notebook, open in a fresh kernel."""

    def __init__(self, client, cells, student_id):
        self.client, self.count = client, 0
        client.nb = nbformat.v4.new_notebook(cells=copy.deepcopy(cells))
        self.cells = client.nb.cells
        self.type_id(student_id)

    def find(self, text):
        return next(c for c in self.cells if c.cell_type == "code" and text in c.source)

    def type_id(self, student_id):
        cell = self.find("Homework(")
        cell.source = re.sub(r'student_id="\w*"', f'student_id="{student_id}"', cell.source)

    def write(self, name, code):
        self.find(f'check("{name}"').source = f'{code}\nlab.check("{name}", {name})'

    def run(self, *texts, start=""):
        """Run the cells that hold these texts or, with none, all from `start` on."""
        cells = self.cells[self.cells.index(self.find(start)) :]
        for cell in map(self.find, texts) if texts else cells:
            self.count += cell.cell_type == "code"
            self.client.execute_cell(cell, self.cells.index(cell), execution_count=self.count)

    def card(self, text):
        return self.find(text).outputs[-1].data["text/plain"]

    def to_markdown(self, name, text=None):
        cell = self.find(f'check("{name}"')
        self.cells[self.cells.index(cell)] = nbformat.v4.new_markdown_cell(text or cell.source)


def right(desk):
    desk.run()


def first_rows(desk):
    desk.write("delivery_fit", FIT.format("[:40]"))
    desk.run()


def half_marks(desk):
    desk.write("delivery_fit", FIT.format("[:40]"))
    desk.write("late_by", 'late_by = delivery_fit.predict({"distance_km": [7]})[0] - 80')
    desk.run()


def untidy_but_sound(desk):
    desk.write("baseline_rmse", "baseline_rmse = 3")
    desk.write("late_by", "late_by = oops")
    desk.run()
    desk.write("late_by", 'late_by = 80 - delivery_fit.predict({"distance_km": [7]})[0]')
    desk.run("late_by =", "Homework(", "lab.expect", "import pandas")
    desk.find("extra_minutes =").source += "  # checked twice"
    assert not desk.find("Homework(").outputs


def id_typed_late(desk):
    desk.type_id("")
    desk.run("import pandas", "Homework(", "lab.expect", "def simulate")
    desk.type_id("late")
    desk.run("Homework(", "lab.expect")
    desk.run(start="baseline_rmse =")
    assert "Your student ID has changed" in desk.card("Homework(")
    assert "Out of date" in desk.card("late_by =") and "Recorded" in desk.card("def r_squared")
    assert "7 out of date" in desk.card("lab.progress")


def id_edited(desk):
    desk.run()
    desk.type_id("another")


def mended_and_not_run(desk):
    first_rows(desk)
    desk.write("delivery_fit", FIT.format(""))


def mended_and_run_alone(desk):
    mended_and_not_run(desk)
    desk.run("delivery_fit =", "lab.progress")
    assert "check Exercise 3 (`extra_minutes`), Exercise 4 (`late_by`)" in desk.card(
        "delivery_fit ="
    )
    assert "5 out of date" in desk.card("lab.progress")


def spoilt_and_not_run(desk):
    desk.run()
    desk.write("extra_minutes", "extra_minutes = 3")


def deleted_cell(desk):
    desk.cells.insert(0, nbformat.v4.new_code_cell("deliveries = deliveries[:50]"))
    desk.run("import pandas", "Homework(", "lab.expect", "def simulate", "[:50]")
    del desk.cells[0]
    desk.run(start="baseline_rmse =")


def edited_given(desk):
    desk.find("def simulate").source = desk.find("def simulate").source.replace("14, 30", "4, 9")
    desk.run()


def failed_fit(desk):
    desk.write("delivery_fit", FIT.format("[[["))
    desk.run()


def cannot_follow(desk):
    desk.write("delivery_fit", 'delivery_fit = smf.ols("distance_km ~ minutes", deliveries).fit()')
    desk.write("extra_minutes", 'extra_minutes = 3 * delivery_fit.params["minutes"]')
    desk.run()


def package_in_function(desk):
    desk.write("r_squared", "def r_squared(a, f):\n    import absent\n    return absent.r2(a, f)")
    desk.run()


def package_above_function(desk):
    code = "def r_squared(a, f):\n    return ...\nimport absent\nr_squared = absent.r2"
    desk.write("r_squared", code)
    desk.run()


def package_under_dots(desk):
    desk.write("late_by", "late_by = ...\nimport absent\nlate_by = absent.residual()")
    desk.run()


def code_in_markdown(desk):
    desk.to_markdown("late_by")
    desk.run()


def letter_in_markdown(desk):
    desk.to_markdown("next_town", "b")
    desk.run()


def letter_without_quotes(desk):
    desk.write("next_town", "next_town = b")
    desk.run()


def words_in_markdown(desk):
    desk.write("advice", 'advice = """\n...\n"""')
    desk.cells.insert(-1, nbformat.v4.new_markdown_cell(WORDS))
    desk.run()


def words_in_the_prompt(desk):
    desk.write("advice", 'advice = """\n...\n"""')
    desk.cells[-3].source += f"\n\n{WORDS}"
    desk.run()


def words_without_quotes(desk):
    desk.write("advice", f"advice = {WORDS}")
    desk.run()


def words_edited(desk):
    desk.run()
    desk.write("advice", f'advice = "{WORDS}"')


STALE = "changed after the answer was saved, for: "
# The score, or words in the reason for review: when run, and then from the saved checks.
EXPECTED = {
    right: (12, 12),
    first_rows: (10, 10),
    half_marks: (9.5, 9.5),
    untidy_but_sound: (11, 11),
    id_typed_late: (12, f"{STALE}baseline_rmse, delivery_fit"),
    id_edited: (12, "ID was changed after"),
    mended_and_not_run: (12, f"{STALE}delivery_fit"),
    mended_and_run_alone: (12, f"{STALE}extra_minutes, late_by"),
    spoilt_and_not_run: ("Worth more when saved: extra_minutes", f"{STALE}extra_minutes."),
    deleted_cell: (12, f"{STALE}baseline_rmse"),
    edited_given: ("They differ in: deliveries",) * 2,
    failed_fit: ("could not be followed into: extra_minutes (from delivery_fit)",) * 2,
    cannot_follow: ("could not be followed into: extra_minutes (from delivery_fit)",) * 2,
    package_in_function: ("not available to the function: r_squared",) * 2,
    package_above_function: ("may have cost: r_squared", "no saved answer for: r_squared"),
    package_under_dots: ("may have cost: late_by", "no saved answer for: late_by"),
    code_in_markdown: ("not code, for: late_by",) * 2,
    letter_in_markdown: ("not code, for: next_town",) * 2,
    letter_without_quotes: ("without quotes, for: next_town",) * 2,
    words_in_markdown: (12, 12),
    words_in_the_prompt: (12, 12),
    words_without_quotes: (12, 12),
    words_edited: (12, 12),
}


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    cells = without_claims(make_notebook(Source(find_source(NAME)), solved=True).cells)
    cells = [cell for cell in cells if "plt.show" not in cell.source]
    client = NotebookClient(nbformat.v4.new_notebook(), allow_errors=True, record_timing=False)
    with client.setup_kernel():
        blocking = client.km.blocking_client()
        blocking.start_channels()
        for number, student in enumerate(EXPECTED):
            blocking.execute_interactive("get_ipython().reset()", store_history=False)
            student(Desk(client, cells, f"s{number}"))
            (folder / f"{student.__name__}.ipynb").write_text(json.dumps(client.nb), "utf-8")
        blocking.stop_channels()
    return folder


@pytest.fixture(scope="module", params=[0, 1], ids=["run", "saved"])
def marked(request, course, handed_in, tmp_path_factory):
    if not request.param:
        request.getfixturevalue("confinement")
    out = tmp_path_factory.mktemp("marks")
    rows = course.grade(handed_in, out, *["--saved"] * request.param, source=NAME)
    return request.param, rows, out


def text_of(page):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", page.read_text(encoding="utf-8"))).split())


def test_each_gets_the_fair_mark_or_a_review_that_says_why(marked):
    mode, rows, _ = marked
    for student, outcomes in EXPECTED.items():
        row, expected = rows[student.__name__], outcomes[mode]
        if isinstance(expected, str):
            assert row["status"] == "review" and expected in row["reason"], row
        else:
            assert (row["status"], row["score"]) == ("graded", f"{expected:g}"), row


def test_no_written_answer_is_lost(marked):
    _, rows, out = marked
    for student in (name for name in rows if name.startswith("words_")):
        page = (out / rows[student]["feedback"]).read_text(encoding="utf-8")
        assert f'<pre class="words">{WORDS}</pre>' in unescape(page), student


def test_feedback_and_report_blame_only_the_first_slip(marked):
    _, _, out = marked
    page = text_of(out / "feedback/half_marks.html")
    assert len(re.findall(r"given your own answer to Exercise \d \( ?delivery_fit", page)) == 4
    assert "Partly right · 0.5/1" in page
    report = text_of(out / "report.html").partition("Score distribution")[0]
    assert sorted(re.findall(r" In (\w+) ·", report)) == ["delivery_fit", "late_by"]


def test_a_newer_format_is_not_guessed_at(course, handed_in, tmp_path):
    notebook = json.loads((handed_in / "right.ipynb").read_text(encoding="utf-8"))
    for output in (output for cell in notebook["cells"] for output in cell.get("outputs", [])):
        output.get("data", {}).get(ANSWER_TYPE, {})["format"] = 3
    folder = course.folder(tmp_path / "in", {"a.ipynb": json.dumps(notebook)})
    row = course.grade(folder, tmp_path / "out", "--saved", source=NAME)["a"]
    assert row["status"] == "review" and "newer labkit" in row["reason"]


@pytest.mark.parametrize(
    ("old", "new", "score"),
    [
        ("rng.uniform(14, 30)", "rng.uniform(4, 9)", ""),
        ("\ndeliveries.head()", "\ndeliveries = deliveries[1:]", ""),
        ("\ndeliveries.head()", "\n# A look:\nlongest = 12\ndeliveries.tail()", "10"),
    ],
)
def test_a_source_edited_after_release_marks_nobody_down(
    course, handed_in, tmp_path, old, new, score
):
    text = find_source(NAME).read_text(encoding="utf-8")
    assert old in text
    source = course.folder(tmp_path, {f"{NAME}.py": text.replace(old, new)}) / f"{NAME}.py"
    rows = course.grade(handed_in / "first_rows.ipynb", tmp_path / "out", "--saved", source=source)
    assert rows["first_rows"]["score"] == score
    assert score or "They differ in: deliveries" in rows["first_rows"]["reason"]


def test_an_adapted_lesson_is_never_judged_by_the_courses_own(tmp_path):
    text = find_source("01_simple_regression").read_text(encoding="utf-8")
    adapted = tmp_path / "01_simple_regression.py"
    adapted.write_text(text.replace("labkit.data.line()", "labkit.data.line(seed=5)"), "utf-8")
    cells = [c for c in make_notebook(Source(adapted), solved=True).cells if c.cell_type == "code"]
    wanted = ["labkit.Lab(", "labkit.data.line(", "slope_by_hand ="]
    cells = [next(cell for cell in cells if text in cell.source) for text in wanted]
    cells.insert(2, nbformat.v4.new_code_cell('x, y = points["x"], points["y"]'))
    notebook = nbformat.v4.new_notebook(cells=cells)
    client = NotebookClient(notebook, allow_errors=True)
    with client.setup_kernel(cwd=str(tmp_path)):
        assert '"checks" folder' in client.execute_cell(cells[0], 0).outputs[-1].evalue
        # The first release wrote no `own_checks`.
        cells[0].source = cells[0].source.replace(", own_checks=True", "")
        for index, cell in enumerate(cells):
            client.execute_cell(cell, index)
    assert "checks were written for another" in cells[-1].outputs[0].data["text/plain"]


def test_a_mended_data_file_is_noticed(course, confinement, tmp_path, monkeypatch):
    text = course.path.read_text(encoding="utf-8")
    text = re.sub(r"\nvalues = .*", '\nvalues = np.loadtxt("data/values.txt")', text)
    course.folder(tmp_path, {"hw_tiny.py": text, "data/values.txt": "1 2 6"})
    source = tmp_path / "hw_tiny.py"
    notebook = make_notebook(Source(source), solved=True)
    for cell in notebook.cells:
        cell.source = cell.source.replace('student_id=""', 'student_id="a"')
    NotebookClient(notebook).execute(cwd=str(tmp_path))
    nbformat.write(notebook, tmp_path / "a.ipynb")

    course.folder(tmp_path, {"b.ipynb": course.cells("b", centre=f"centre = 4\n{CHECK}")})
    with monkeypatch.context() as patch:  # Leave the journal behind, as Ctrl-C does.
        patch.setattr("labkit.grading.batch.Journal.remove", lambda self: None)
        assert (
            course.grade(tmp_path / "b.ipynb", tmp_path / "out", source=source)["b"]["score"] != "4"
        )
    course.folder(tmp_path, {"data/values.txt": "1 2 9"})
    for name in "ba":
        rows = course.grade(tmp_path / f"{name}.ipynb", tmp_path / "out", source=source)
        assert rows[name]["score"] == "4"
    row = course.grade(tmp_path / "a.ipynb", tmp_path / "out", "--saved", source=source)["a"]
    assert row["status"] == "review" and "They differ in: data/values.txt" in row["reason"]

    NotebookClient(notebook).execute(cwd=str(tmp_path))
    cards = [out.data["text/plain"] for cell in notebook.cells for out in cell.get("outputs", [])]
    assert "made with another `data/values.txt`" in cards[0]
