import re

import numpy as np
import pytest

from labkit.grading.reports import _histogram

MARKUP = "<script>alert(1)</script> [link](x) ![image](y)"


@pytest.fixture(scope="module")
def out(course, tmp_path_factory):
    def with_the_sum(student_id):
        return course.finished(
            student_id, centre=40 * course.source.key(student_id).value("centre")
        )

    files = {
        "sum_1.ipynb": with_the_sum("1"),
        "sum_2.ipynb": with_the_sum("2"),
        "=1+1;=2.ipynb": course.finished("@3", robust="a"),
        "<img src=x>.ipynb": course.finished("4", centre=MARKUP, opinion=MARKUP),
        "twin.ipynb": course.finished("5"),
        "TWIN.ipynb": course.finished("6"),
        "classmate.ipynb": course.finished("5"),
    }
    folder = tmp_path_factory.mktemp("class")
    old = '<meta name="generator" content="labkit grade">'
    course.folder(folder / "out" / "feedback", {"old.html": old, "mine.html": "My notes"})
    course.grade(course.zip(folder / "in.zip", files), folder / "out", "--saved")
    return folder / "out"


def read(path):
    return path.read_text(encoding="utf-8")


def test_grades_have_the_promised_columns_and_no_formula(course, out):
    rows = course.rows(out)
    start = "\ufeffstudent,file,status,score,out_of,centre,double,"  # Excel needs the mark.
    assert read(out / "grades.csv").startswith(start)
    assert (rows["sum_1"]["student_id"], rows["sum_1"]["id_as_text"]) == ("1", "ID 1")
    assert rows["'=1+1;'=2"]["student_id"] == "'@3"


def test_each_student_has_a_page_of_their_own_and_old_pages_go(course, out):
    pages = {row["feedback"].casefold() for row in course.rows(out).values()}
    found = {f"feedback/{path.name}".casefold() for path in (out / "feedback").iterdir()}
    assert len(pages) == 7 and found == pages | {"feedback/mine.html"}


def test_feedback_names_the_mistake_and_gives_nothing_away(course, out):
    page = read(out / "feedback" / "sum_1.html")
    assert "That is the sum." in page and "01 Start with one number" in page
    assert f"{course.source.key('1').value('centre'):.3f}"[:-1] not in page
    assert not any("KEY-" in read(path) for path in (out / "feedback").iterdir())
    assert "classmate" not in read(out / course.rows(out)["twin"]["feedback"])


def test_the_class_report_tallies_mistakes_with_the_section_to_reteach(out):
    text = " ".join(re.sub(r"<[^>]+>", " ", read(out / "report.html")).split())
    assert "2 40% of class Gave the sum That is the sum." in text
    assert "Reteach: 01 Start with one number" in text and "Reteach: Averages" in text
    assert "Chose “The mean”" in text
    assert "centre 40% 2 3 0" in text
    assert "twin ( feedback , work ) review The student ID 5 is shared" in text
    assert text.count("Mine.") == 6


def test_pages_stand_alone_and_student_text_stays_text(out):
    for path in [out / "report.html", *(out / "feedback").iterdir()]:
        assert not re.search(
            r'<(script|img|link)|href="(?!feedback/|record/work/|#)|https?:', read(path)
        )
    assert "&lt;script&gt;" in read(out / "report.html")


@pytest.mark.parametrize("most", [0, 1, 7.5, 20, 21, 45, 100])
def test_the_histogram_counts_every_score_once(most):
    scores = [0, most, *np.random.RandomState(0).uniform(0, most, 50)]
    assert sum(count for _, count in _histogram(scores, most)) == 52


def test_a_prompts_maths_is_drawn_and_a_students_is_not(course, tmp_path):
    text = read(course.path).replace("the mean of `values`", "$x^2$, for $5 or $10")
    source = course.folder(tmp_path, {"hw_tiny.py": text}) / "hw_tiny.py"
    course.folder(tmp_path / "in", {"a.ipynb": course.finished("a", centre="$y^2$")})
    course.grade(tmp_path / "in", tmp_path / "out", "--saved", source=source)
    page = read(tmp_path / "out/feedback/a.html")
    assert page.count("<msup>") == 1 and "for $5 or $10" in page and "$y^2$" in page


def test_one_misconception_is_counted_once_across_exercises(course, tmp_path):
    twin = '\n@double.mistake\ndef gave_the_sum(x):\n    """That is a sum."""\n    return 9\n'
    course.folder(tmp_path, {"hw_tiny.py": read(course.path), "mistakes/hw_tiny.py": twin})
    total = 40 * course.source.key("a").value("centre")
    files = {
        "a.ipynb": course.finished("a", centre=total, double=lambda x: 9),
        "b.ipynb": course.finished("b", double=lambda x: 9),
    }
    folder, source = course.folder(tmp_path / "in", files), tmp_path / "hw_tiny.py"
    course.grade(folder, tmp_path / "out", "--saved", source=source)
    text = " ".join(re.sub(r"<[^>]+>", " ", read(tmp_path / "out/report.html")).split())
    assert text.count("Gave the sum") == 1 and "2 100% of class" in text
    assert "In centre , double" in text
