"""The marks folder is the assignment's record, through late files and a mended key."""

import io
import json
import zipfile

import nbformat
import pytest

from labkit.cli import main

WRITTEN = ["Ada One,opinion,3", "Bo Two,opinion,1,Say why."]
FIRST = {"Ada One": "7", "Bo Two": "2", "Cy Three": "review"}


def test_a_total_is_incomplete_and_out_of_the_gradebook_until_it_is_marked(week):
    assert week.grade() == {"Ada One": "incomplete", "Bo Two": "incomplete", "Cy Three": "review"}
    assert "Ada One,101,ada,A,\n" in week.text("gradebook.csv")
    assert "Incomplete" in week.text("feedback/Ada_One_101.html")
    assert not zipfile.ZipFile(week.out / "return.zip").namelist()
    assert week.decide(*WRITTEN) == FIRST
    assert "Ada One,101,ada,A,14.00\nBo Two,102,bo,A,4.00\n" in week.text("gradebook.csv")


def test_a_written_answer_that_is_left_blank_needs_no_marking(week, course):
    cells = course.cells("ada", opinion='opinion = ...\nlab.check("opinion", opinion)')
    week.files["oneada_101_50001_hw.ipynb"] = course.notebook(
        cells, course.saved("ada", opinion=...)
    )
    assert week.grade()["Ada One"] == "4"


def test_a_late_file_is_added_and_a_mended_key_reaches_it_too(week, course, capsys):
    week.grade()
    week.decide(*WRITTEN)
    late = course.folder(week.folder, {"zoe.ipynb": course.finished("zoe")}) / "zoe.ipynb"
    assert week.grade(late) == FIRST | {"Zoë Four": "incomplete"}
    assert "Added: Zoë Four" in capsys.readouterr().out
    assert len(list((week.out / "feedback").iterdir())) == 4
    week.decide(*WRITTEN, "Zoë Four,opinion,2")

    late.unlink()
    text = week.source.read_text(encoding="utf-8")
    swapped = text.replace('wrong("The mean"', 'right("The mean"').replace(
        'right("The med', 'wrong("The med'
    )
    week.source.write_text(swapped, encoding="utf-8")
    assert week.grade() == {"Ada One": "6", "Bo Two": "3", "Cy Three": "review", "Zoë Four": "5"}
    said = capsys.readouterr().out
    for change in ["Ada One, from 7", "Bo Two, from 2", "Zoë Four, from 6"]:
        assert f"Changed: {change}" in said and change in week.text("report.html")


@pytest.mark.parametrize("is_emailed_first", [True, False])
def test_one_file_that_is_emailed_and_uploaded_keeps_its_marks(week, course, is_emailed_first):
    work = course.finished("zoe")
    emailed = course.folder(week.folder / "mail", {"hw (1).ipynb": work}) / "hw (1).ipynb"
    week.grade()
    week.files["fourzoe_LATE_104_50004_hw.ipynb"] = work
    week.grade(emailed if is_emailed_first else None)
    week.decide(*WRITTEN, "Zoë Four,opinion,2")
    assert week.grade(None if is_emailed_first else emailed) == FIRST | {"Zoë Four": "6"}
    assert course.rows(week.out)["Zoë Four"]["late"]


def test_a_classmates_upload_of_an_emailed_file_does_not_replace_it(week, course):
    work = course.finished("zoe")
    week.grade()
    week.grade(course.folder(week.folder / "mail", {"hw (1).ipynb": work}) / "hw (1).ipynb")
    week.files["twobo_102_50009_hw.ipynb"] = work
    marks = week.grade()
    assert marks["Bo Two"] == "review" and len(marks) == 4


def test_a_path_that_is_graded_again_replaces_what_came_from_it(week, capsys):
    week.grade()
    del week.files["threecy_103_50003_hw.ipynb"]
    assert week.grade().keys() == {"Ada One", "Bo Two"}
    assert "Removed: Cy Three" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["twobo_102_50009_hw.ipynb", "bo.ipynb"])
def test_newer_work_replaces_older_and_brings_its_decisions_up_again(week, course, name):
    week.grade()
    assert week.decide(*WRITTEN, "Bo Two,centre,1") == FIRST | {"Bo Two": "3"}
    again = course.folder(week.folder / "late", {name: course.finished("bo")})
    # His written answer is the same, so its mark stands.
    assert week.grade(again) == FIRST | {"Bo Two": "review"}
    assert "replaced since a decision on Exercise 1." in week.text("grades.csv")
    assert week.grade() == FIRST | {"Bo Two": "review"}  # The first download is no newer.
    assert week.decide(*WRITTEN) == FIRST | {"Bo Two": "5"}


def test_a_second_download_doubles_nobody(week, course):
    week.grade()
    week.decide(*WRITTEN, "Cy Three,,5")
    second = course.zip(week.folder / "class (1).zip", week.files)
    assert week.grade(second) == FIRST | {"Cy Three": "5"}


def test_late_files_of_one_name_stay_apart_and_keep_their_decisions(course, tmp_path):
    out = tmp_path / "out"
    for student in "ab":
        path = course.folder(tmp_path / student, {"hw.ipynb": course.finished(student)})
        rows = course.grade(path / "hw.ipynb", out, "--saved")
        (out / "decisions.csv").write_text("student,exercise,points\nhw,,1", encoding="utf-8")
    assert {row["student_id"]: row["score"] for row in rows.values()} == {"a": "1", "b": "4"}


def test_another_assignments_folder_is_refused(week, capsys):
    week.grade()
    before = week.text("grades.csv")
    words = ["grade", "hw01_simple_regression", str(week.folder / "class.zip"), "--saved"]
    assert main([*words, "--out", str(week.out)]) == 1
    assert "another assignment, hw_tiny" in capsys.readouterr().err
    assert week.text("grades.csv") == before


def test_trusting_one_file_never_runs_the_others_unconfined(week, course):
    trace = week.folder / "trace"
    cells = course.cells("ada", first=[f"open({str(trace)!r}, 'w')"])
    week.files["oneada_101_50001_hw.ipynb"] = course.notebook(cells, course.saved("ada"))
    week.grade()
    week.source.write_text(week.source.read_text(encoding="utf-8") + "# Mended.\n", "utf-8")
    late = course.folder(week.folder / "late", {"zoe.ipynb": course.cells("zoe")})
    rows = course.grade(late, week.out, "--no-sandbox", source=week.source)
    assert (rows["Zoë Four"]["run_score"], rows["Ada One"]["saved_score"]) == ("4", "4")
    assert not trace.exists()


def test_canvas_gets_a_notebook_under_each_uploads_name_with_no_solution(week, course):
    week.files["twobo_102_50002_hw.ipynb"] = course.finished(
        "bo", centre=42.5, robust="a", opinion="<img src=x>\n\n# Costs $4 or $6"
    )
    week.grade()
    week.decide(*WRITTEN)
    with zipfile.ZipFile(week.out / "return.zip") as archive:
        assert sorted(archive.namelist()) == [*week.files][:2]
        notebook = nbformat.reads(archive.read("twobo_102_50002_hw.ipynb").decode(), as_version=4)
    nbformat.validate(notebook)
    [text] = [cell.source for cell in notebook.cells]
    for words in [
        "Exercise 1",
        "42.5",
        "(a) The mean",
        "One large value",
        "Say why.",
        "Start with",
    ]:
        assert words in text
    assert not any(part in text for part in ["<img", "\n", "$", "KEY-", "np.mean"])
    assert f"{course.source.key('bo').value('centre'):.6g}" not in text

    assert main(["mark", str(week.out), "--no-launch", "--solutions"]) == 0
    week.update()
    page = week.text("feedback/Bo_Two_102.html")
    assert "KEY-MODEL-ANSWER" in page and "np.mean(values)" in page


def test_moodle_gets_a_page_for_each_participant_and_a_comment(week, course):
    header = "Identifier,Full name,Email address,Grade,Maximum Grade,Feedback comments"
    rows = [
        f"Participant 55{n},{name},{name.lower()[:3].strip()}@x.org,,7,"
        for n, name in enumerate(["Ada One", "Bo Two"])
    ]
    course.folder(week.folder, {"export.csv": "\n".join([header, *rows])})
    week.files = {"Ada One_550_assignsubmission_file_/hw.ipynb": course.finished("ada")}
    week.grade()
    week.grade(course.folder(week.folder / "late", {"bo.ipynb": course.finished("bo")}))
    week.decide("Ada One,opinion,3,=1<2", "Bo Two,opinion,0")
    assert ",7.00,7,&#61;1&lt;2\n" in week.text("gradebook.csv")
    assert ",4.00,7,Your feedback file" in week.text("gradebook.csv")
    assert zipfile.ZipFile(io.BytesIO((week.out / "return.zip").read_bytes())).namelist() == [
        "Ada One_550_assignsubmission_file/feedback.html",
        "Bo Two_551_assignsubmission_file/feedback.html",
    ]


def test_the_work_page_shows_a_notebook_as_text(week, course):
    notebook = json.loads(course.finished("ada"))
    markup = {"text/html": "<script>1</script>", "text/plain": "<b>shown</b>", "image/png": '"><i>'}
    notebook["cells"][0]["outputs"] = [{"output_type": "display_data", "data": markup}]
    week.files = {"oneada_101_50001_hw.ipynb": json.dumps(notebook)}
    week.grade()
    [page] = week.out.glob("record/work/*.html")
    text = page.read_text(encoding="utf-8")
    assert page.name in week.text("report.html") and "&lt;b&gt;shown" in text
    assert not any(tag in text for tag in ["<script", "<b>", "<i>"])


def test_another_students_file_at_the_same_path_inherits_nothing(week, course, capsys):
    del week.files["threecy_103_50003_hw.ipynb"]
    week.grade()
    path = week.folder / "downloads/hw_tiny.ipynb"
    course.folder(path.parent, {path.name: course.finished("zoe")})
    week.grade(path)
    week.decide("Zoë Four,,,See me")
    course.folder(path.parent, {path.name: course.finished("cy")})
    assert week.grade(path)["Zoë Four"] == "review"
    assert "Changed: Zoë Four" in capsys.readouterr().out
    assert "See me" not in week.text("feedback/Cy_Three.html")


def test_a_student_may_go_back_to_an_earlier_version(week, course):
    week.grade()
    for number, answer in enumerate("bab"):
        folder = week.folder / str(number)
        week.grade(course.folder(folder, {"zoe.ipynb": course.finished("zoe", robust=answer)}))
    assert week.decide("Zoë Four,opinion,3")["Zoë Four"] == "7"


def test_feedback_never_goes_back_under_the_name_of_a_pdf(week, capsys):
    week.files["fourzoe_104_50004_hw.pdf"] = "%PDF-1.7"
    week.grade()
    week.decide("Zoë Four,,3")
    assert not zipfile.ZipFile(week.out / "return.zip").namelist()
    assert "send it yourself: feedback/Zoë_Four" in capsys.readouterr().out
