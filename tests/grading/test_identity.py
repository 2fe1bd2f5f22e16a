"""Whose each submission is, from a download and a roster to the filled gradebook."""

import csv
import io
import time
import unicodedata

import pytest

from labkit.grading.gradebook import Gradebook
from labkit.grading.identity import identify
from labkit.grading.loose import join_loose_files
from labkit.grading.result import Mark, Result
from labkit.grading.roster import Roster
from labkit.grading.submissions import File, Submission

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 7 (501)
    Points Possible,,,,,4.00
"One, Ada",4101,004825,ada@example.edu,S1,
"Two, Bo",4825,004826,bo,S1,
"García Núñez, María José",4103,771903,maria,S1,
"नमूना, छात्र 7",4104,553104,di,S1,
"Student, Test",4199,,abc123,S1,
"""
BRIGHTSPACE = """\
OrgDefinedId,Last Name,First Name,Homework 7 Points Grade <Numeric MaxPoints:4>,End-of-Line Indicator
#900001,One,Ada,,#
#900002,Two,Bo,,#
#900003,Smith,Jo,,#
#900004,Smith,Jo,,#
"""  # noqa: E501
MOODLE = """\
Identifier,Full name,Email address,Group,Grade,Maximum Grade
Participant 41,Ada One,ada@example.edu,Team_Blue,,4.00
Participant 42,Bo Two,bo@example.edu,Team Red,,4.00
Participant 43,Cy Three,cy@example.edu,Team Red,,4.00
Participant 44,Di Four,di@example.edu,Default group,,4.00
"""
ADA, BO = "oneada_4101_88001_hw.ipynb", "twobo_4825_88002_hw.ipynb"
MARIA = "garcíanúñezmaríajosé_4103_88003_hw.ipynb"


@pytest.fixture
def grade(course, tmp_path):
    """Give each file a typed ID; a "!" after it loses 2 points. Returns the marks and the rows."""

    def grade(files, roster=CANVAS):
        notebooks = {
            name: course.notebook(
                course.cells(typed.rstrip("!"), last=[repr(typed)]),
                course.saved(typed.rstrip("!"), **({"centre": 1} if "!" in typed else {})),
            )
            for name, typed in files.items()
        }
        download, out = course.zip(tmp_path / "in.zip", notebooks), tmp_path / "out"
        if roster is None:
            return None, course.grade(download, out, "--saved")
        course.folder(tmp_path, {"roster.csv": roster})
        rows = course.grade(download, out, "--saved", "--gradebook", tmp_path / "roster.csv")
        header, *table = csv.reader(io.StringIO((out / "gradebook.csv").read_text("utf-8")))
        column = next(i for i, h in enumerate(header) if h.startswith(("Homework", "Grade", "hw")))
        return [row[column][:1] or "-" for row in table if "Possible" not in row[0]], rows

    return grade


def statuses(rows):
    return {student: row["status"] for student, row in rows.items()}


@pytest.mark.parametrize("typed", ["004825", "4825", "ADA", " a da", "ada@example.edu", "#004825"])
def test_any_spelling_of_ones_own_id_is_ones_own(grade, typed):
    marks, rows = grade({ADA: typed, BO: "004826!"})
    assert marks == list("42---")
    assert "roster" not in rows["One, Ada"]["reason"]


def test_a_classmates_notebook_is_the_uploaders_problem_alone(grade, tmp_path):
    marks, rows = grade({ADA: "004826", BO: "004826"})
    assert marks == list("-4---")
    assert statuses(rows) == {"One, Ada": "review", "Two, Bo": "graded"}
    assert "It belongs to Two, Bo" in rows["One, Ada"]["reason"]
    page = (tmp_path / "out" / rows["One, Ada"]["feedback"]).read_text("utf-8")
    assert "is another student" in page and "Two" not in page


def test_an_absent_classmates_id_moves_no_mark(grade):
    marks, rows = grade({ADA: "004826"})
    assert (marks, statuses(rows)) == (list("-----"), {"One, Ada": "review"})


def test_nobodys_id_is_doubted_only_where_classmates_typed_that_kind_rightly(grade):
    assert grade({ADA: "04877", BO: "004826"})[0] == list("-4---")
    marks, rows = grade({ADA: "17", BO: "18", MARIA: "771903"})
    assert marks == list("444--")
    assert "17 is not on the roster" in rows["One, Ada"]["reason"]
    assert grade({ADA: "x1", BO: "bo"})[0] == list("44---")


def test_an_id_that_the_roster_lacks_still_cannot_be_shared(grade):
    assert grade({ADA: "seat-9", BO: "seat-9", MARIA: "seat-3"})[0] == list("--4--")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_names_are_shown_as_the_roster_spells_them(grade, form):
    files = {MARIA: "maria", "नमूनाछात्र7_4104_88004_hw.ipynb": "di!"}
    marks, rows = grade({unicodedata.normalize(form, name): v for name, v in files.items()})
    assert marks == list("--42-")
    assert {student: row["feedback"] for student, row in rows.items()} == {
        "García Núñez, María José": "feedback/García_Núñez_María_José_4103.html",
        "नमूना, छात्र 7": "feedback/नमूना_छात्र_7_4104.html",
    }


def test_a_canvas_quiz_runs_the_name_into_the_number(grade):
    files = {
        "oneada4101_question_77001_88001_hw.ipynb": "ada",
        "नमूनाछात्र74104_question_77001_88002_hw.ipynb": "di!",
    }
    assert grade(files)[0] == list("4--2-")


def test_anonymous_canvas_work_says_why_it_has_no_row(grade, capsys):
    marks, rows = grade({"anon_aB3x9_88001_hw.ipynb": "ada", "anon_Qq7Zk_88002_hw.ipynb": "bo"})
    assert marks == list("-----") and set(statuses(rows).values()) == {"review"}
    said = capsys.readouterr().out
    assert "imports no grades while an assignment is anonymous" in said
    assert "No submission" not in said


def test_work_with_no_row_is_not_settled_and_the_test_student_is_not_missed(grade, capsys):
    marks, rows = grade({"gone_9999_88001_hw.ipynb": "ada", BO: "bo"})
    assert marks == list("-4---") and rows["gone"]["status"] == "review"
    said = capsys.readouterr().out
    assert "No submission: One, Ada" in said and "Student, Test" not in said


@pytest.mark.parametrize("given", [ADA, "."])
def test_a_single_file_with_a_canvas_name_is_a_canvas_file(course, tmp_path, given):
    course.folder(tmp_path, {f"in/{ADA}": course.finished("x"), "roster.csv": CANVAS})
    options = ["--saved", "--gradebook", tmp_path / "roster.csv"]
    rows = course.grade(tmp_path / "in" / given, tmp_path / "out", *options)
    assert statuses(rows) == {"One, Ada": "graded"}


def test_a_second_upload_with_the_id_mended_is_a_later_version(grade):
    files = {ADA: "004826!", "oneada_4101_88009_hw-1.ipynb": "004825", BO: "004826"}
    marks, rows = grade(files)
    assert marks == list("44---")
    assert "An earlier one has a different student ID" in rows["One, Ada"]["reason"]


def test_brightspace_takes_the_latest_upload_and_guesses_at_no_namesake(grade):
    files = {
        "51001-7300 - Ada One - Jan 4, 2027 1215 AM - hw.ipynb": "900001!",
        "51001-7300 - Ada One - Jan 4, 2027 115 AM - hw.ipynb": "900001",
        "51001-7300 - Ada One - Dec 30, 2026 1102 PM - hw.ipynb": "900001!",
        "51002-7300 - Bo Two - Jan 4, 2027 800 PM/hw.ipynb": "900002!",
        "51003-7300 - Jo Smith - Jan 4, 2027 800 PM - hw.ipynb": "900003",
        "51004-7300 - Jo Smith - Jan 4, 2027 800 PM - hw.ipynb": "900004",
    }
    marks, rows = grade(files, BRIGHTSPACE)
    assert marks == list("42--")
    assert rows["Jo Smith (51003)"]["status"] == rows["Jo Smith (51004)"]["status"] == "review"


def test_two_uploaders_never_share_one_row(grade):
    files = {f"5100{n}-7300 - Ada One - Jan 4, 2027 800 PM - hw.ipynb": f"x{n}" for n in (1, 2)}
    marks, rows = grade(files, BRIGHTSPACE)
    assert marks == list("----") and set(statuses(rows).values()) == {"review"}


GROUPS = {
    "Team Red_41_assignsubmission_file/hw.ipynb": "cy",
    "Team Blue_42_assignsubmission_file/hw.ipynb": "ada!",
    "Default group_assignsubmission_file/hw.ipynb": "di",
}


def test_a_moodle_groups_mark_goes_to_its_members(grade):
    assert grade(GROUPS, MOODLE)[0] == list("2444")


def test_a_groups_number_is_never_read_as_a_participants(grade):
    assert grade(GROUPS, MOODLE.replace("Group", "Notes"))[0] == list("----")


@pytest.mark.parametrize("roster", [MOODLE, None], ids=["worksheet", "alone"])
def test_members_of_one_group_may_share_an_id(grade, roster):
    files = {
        "Team Red-Bo Two_42_assignsubmission_file_/hw.ipynb": "bo",
        "Team Red-Cy Three_43_assignsubmission_file_/hw.ipynb": "bo",
    }
    assert list(statuses(grade(files, roster)[1]).values()) == ["graded"] * 2
    files["Team Blue-Ada One_41_assignsubmission_file_/hw.ipynb"] = "bo"
    assert list(statuses(grade(files, roster)[1]).values())[0] == "review"


def test_blind_marking_matches_by_the_participants_number(grade):
    worksheet = "Identifier,Status,Grade,Maximum Grade\nParticipant 41,,,4\nParticipant 42,,,4\n"
    assert grade({"Participant_42_assignsubmission_file/hw.ipynb": "x"}, worksheet)[0] == list("-4")


def test_a_platforms_number_means_nothing_on_another_roster(grade):
    roster = "Student,ID\nBo Two,4101\nMaría José García Núñez,2\nAda One,3\n"
    assert grade({ADA: "3!", MARIA: "2"}, roster)[0] == list("-42")


def test_blackboard_matches_by_username(grade):
    files = {"HW_bo_attempt_2027-01-04-09-15-00_hw.ipynb": "x"}
    assert grade(files, "Last Name,First Name,Username\nOne,Ada,ada\nTwo,Bo,bo\n")[0] == list("-4")


@pytest.mark.parametrize(
    "name", ["ADA", "4825", "Ada One", "one_ada", "ada/hw7/hw", "class/ada (1)", "004825/hw"]
)
def test_a_loose_file_belongs_to_whom_its_name_says(grade, name):
    assert grade({f"{name}.ipynb": "x"})[0] == list("4----")
    assert grade({f"{name}.ipynb": "bo"})[0] == list("-----")


@pytest.mark.parametrize(
    ("files", "marks"),
    [
        ({"hw": "771903"}, "--4--"),
        ({"hw": "4825", "hw (1)": "004826!"}, "42---"),  # Not Bo's internal number.
        ({"hw": "4103"}, "-----"),  # Nor María's.
        ({"hw": "004826"}, "-----"),  # Ada, who has handed in nothing, may have slipped.
        ({"hw": "004826", "ada": "ada!"}, "24---"),
        ({"hw7 by bo": "004826"}, "-4---"),
        ({"hw7 by maria": "di"}, "-----"),
        ({"hw": "004826!", "bo": "004826"}, "-4---"),
        ({"first": "771903", "second": "maria"}, "-----"),
        ({"ada/bo": "ada"}, "-----"),
    ],
)
def test_a_typed_id_chooses_a_row_only_where_no_slip_is_likely(grade, files, marks):
    found, rows = grade({f"{name}.ipynb": typed for name, typed in files.items()})
    assert found == list(marks)
    assert list(statuses(rows).values()).count("graded") == 5 - marks.count("-")


@pytest.mark.parametrize("roster", [CANVAS, None], ids=["roster", "alone"])
@pytest.mark.parametrize("first_id", ["004825!", "004826!", "!"])
@pytest.mark.parametrize("copy", ["hw (1)", "hw_v2", "hw_corrected"])
def test_a_corrected_copy_in_ones_own_folder_is_a_later_version(grade, roster, first_id, copy):
    files = {"ada/hw.ipynb": first_id, f"ada/{copy}.ipynb": "004825", "bo/hw.ipynb": "004826"}
    assert [row["score"] for row in grade(files, roster)[1].values()] == ["4", "4"]


def test_a_copy_that_may_be_a_backup_is_not_taken_for_the_latest(grade):
    (row,) = grade({"ada/hw.ipynb": "a", "ada/hw - Copy.ipynb": "a!"}, None)[1].values()
    assert row["status"] == "review" and "several versions" in row["reason"]


@pytest.mark.parametrize("folders", [[""], ["monday/", "friday/"]])
def test_a_browsers_numbering_does_not_merge_different_students(grade, folders):
    names = [f"{folder}hw{copy}.ipynb" for folder in folders for copy in ("", " (1)")]
    rows = grade({name: f"90000{n}" for n, name in enumerate(names)}, None)[1]
    assert list(statuses(rows).values()) == ["graded"] * len(names)


def test_two_students_in_one_folder_still_cannot_share_an_id(grade):
    rows = grade({"late/ada.ipynb": "1", "late/bo.ipynb": "1", "cy/hw.ipynb": "2"}, None)[1]
    assert statuses(rows) == {"ada": "review", "bo": "review", "cy": "graded"}


@pytest.mark.parametrize("file", ["s{}/hw.ipynb", "upload {}x.ipynb"])
def test_a_class_of_thousands_is_placed_in_moments(tmp_path, file):
    count = 3000
    lines = "".join(f"Student Number{n},{900000 + n},s{n}\n" for n in range(count))
    (tmp_path / "roster.csv").write_text(f"Name,ID,Login\n{lines}", encoding="utf-8")
    start = time.process_time()
    roster = Roster(tmp_path / "roster.csv")
    found = [Submission("", [File(file.format(n), 0, open=None)]) for n in range(count)]
    assert len(join_loose_files(found, roster)) == count
    marks = {"only": Mark("right", 1)}
    results = [
        Result("", file.format(n), student_id=str(900000 + n), marks=marks) for n in range(count)
    ]
    identify(results, roster)
    assert Gradebook(roster, ["hw"]).fill(results, 1).count == count
    assert time.process_time() - start < 5
