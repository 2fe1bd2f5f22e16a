"""One week's homework, from its release to the upload, with the desk worked by keyboard."""

import csv
import zipfile
from pathlib import Path

import nbformat
import pytest
from jupyter_lab import jupyter_lab, look
from playwright.sync_api import expect

from labkit.cli import main

SOURCE = Path(__file__).parents[1] / "grading/fixtures/hw_tiny.py"
HOSTILE = "<img src=x onerror=alert(1)> It costs $4 or $6.\\n\\n# A heading" + " and so on" * 150
EXPORT = """Student,ID,SIS Login ID,Section,Homework 7 (5)
    Points Possible,,,,7
"One, Ada",101,ada,A,
"Two, Bo",102,bo,A,
"Three, Cy",103,cy,A,
"Four, Di",104,di,A,
"""


def worked(student, student_id, centre="values.mean()", robust="b", opinion="The median."):
    """The handout, as a student fills it in, runs it and saves it."""
    notebook = nbformat.read(student.folder / "release/hw_tiny.ipynb", as_version=4)
    typed = {
        'student_id=""': f'student_id="{student_id}"',
        "centre = ...": f"centre = {centre}",
        "return ...": "return 2 * x",
        "robust = ...": f'robust = "{robust}"',
        'opinion = """': f'opinion = """{opinion}',
    }
    student.restart()
    for count, cell in enumerate((c for c in notebook.cells if c.cell_type == "code"), start=1):
        for blank, answer in typed.items():
            cell.source = cell.source.replace(blank, answer)
        cards = student.run(cell.source).cards
        cell.outputs = [nbformat.v4.new_output("display_data", card) for card in cards]
        cell.execution_count = count
    student.stop()
    return nbformat.writes(notebook)


def grade(path, *options):
    assert main(["grade", "hw_tiny.py", path, "--saved", "--out", "marks", *options]) == 0


def uploaded_scores():
    with open("marks/gradebook.csv", encoding="utf-8-sig") as file:
        return {row[2]: row[-1] for row in [*csv.reader(file)][2:]}


@pytest.fixture
def graded(student):
    text = SOURCE.read_text(encoding="utf-8").replace('ANSWER")', 'ANSWER", points=3)')
    Path("hw_tiny.py").write_text(text, encoding="utf-8")
    Path("export.csv").write_text(EXPORT, encoding="utf-8")
    assert main(["release", "hw_tiny.py", "--out", "release"]) == 0
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.writestr("oneada_101_50001_hw.ipynb", worked(student, "ada", opinion=HOSTILE))
        archive.writestr("twobo_102_50002_hw.ipynb", worked(student, "bo", "values[0]", "a"))
        archive.writestr("threecy_103_50003_hw.ipynb", worked(student, "cyy", "values[0]"))
    grade("class.zip", "--gradebook", "export.csv")


def test_a_week(graded, student, page):
    with jupyter_lab(student.folder, "labkit", "mark", "marks") as server:
        page.goto(f"{server.url}lab?token={server.token}".replace("lab?", "?"))
        expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
        page.locator(".cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        desk, line = page.locator(".labkit-desk"), page.locator(".labkit-desk input[type=text]")
        expect(desk).to_contain_text("not the one that the roster gives")
        expect(line).to_be_focused()
        look(page, "desk_doubt")

        def enter(text, then):
            page.keyboard.type(text)
            page.keyboard.press("Enter")
            expect(desk).to_contain_text(then)
            expect(line).to_have_value("")

        enter("ok", "The end of this queue")
        enter(">>", "KEY-MODEL-ANSWER")
        enter("a = 2; Names the median", "+2 Names the median")
        enter("/ada", "It costs $4 or $6.")
        look(page, "desk_written")
        assert not desk.locator("img, mjx-container, h1").count()
        enter("a; Shorter, please", "Saved")
        enter("/bo", "Two, Bo")
        enter("a", "Saved")
        enter("/cy", "Three, Cy")
        enter("0.5", "Saved")
        enter(">>", "2 students")
        enter("1; That is the first value.", "The end of this queue")
        expect(desk).to_contain_text("are up to date")
        assert uploaded_scores() == {"ada": "6.00", "bo": "4.00", "cy": "3.50", "di": ""}

        Path("di.ipynb").write_text(worked(student, "di", robust="a"), encoding="utf-8")
        grade("di.ipynb")
        page.keyboard.press("Enter")
        expect(desk).to_contain_text("changed meanwhile")
        enter(">>", "1 of 4")
        enter("/di", "Four, Di")
        enter("question 2: 3", "Saved")

        text = Path("hw_tiny.py").read_text(encoding="utf-8")
        text = text.replace('wrong("The mean"', 'right("The mean"')
        Path("hw_tiny.py").write_text(text.replace('right("The med', 'wrong("The med'), "utf-8")
        expect(desk).to_contain_text("are up to date")
        grade("class.zip")
        assert uploaded_scores() == {"ada": "5.00", "bo": "5.00", "cy": "2.50", "di": "7.00"}

        with zipfile.ZipFile("marks/return.zip") as archive:
            assert len(archive.namelist()) == 3
            archive.extract("oneada_101_50001_hw.ipynb", "marks")
        page.goto(f"{server.url}lab/workspaces/ada/tree/oneada_101_50001_hw.ipynb")
        feedback = page.locator(".jp-MarkdownOutput", has_text="Feedback for One, Ada")
        expect(feedback).to_contain_text("Shorter, please")
        expect(feedback).to_contain_text("It costs $4 or $6.")
        assert not feedback.locator("img, mjx-container").count()
        look(page, "returned")


def test_the_report_opens_work_and_reads_on_a_phone_and_on_paper(graded, page):
    page.set_viewport_size({"width": 360, "height": 2400})
    page.goto(Path("marks/report.html").resolve().as_uri())
    page.get_by_text("3 submissions").click()
    look(page, "report_phone")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert min(cell.bounding_box()["width"] for cell in page.locator("td.why").all()) > 300
    is_cut = "cards => cards.some(card => card.scrollHeight > card.clientHeight + 1)"
    assert page.locator(".answers .card").evaluate_all(is_cut)
    page.emulate_media(media="print")
    assert not page.locator(".answers .card").evaluate_all(is_cut)

    page.get_by_role("link", name="work").first.click()
    expect(page.locator("body")).to_contain_text("centre = values[0]")
    page.go_back()
    page.get_by_role("link", name="feedback").first.click()
    expect(page.locator("body")).to_contain_text("Feedback for Three, Cy")
    look(page, "feedback_phone")
