"""Decisions are read as people save them, and none is lost or guessed at."""

import json
import random

import pytest

from labkit.grading.decisions import Decision, read_decisions, save_decisions

HEADER = "student,exercise,points,comment"
ADA = {"Ada One": "6.5", "Bo Two": "incomplete", "Cy Three": "review"}
SAVED = {
    "plain": f"{HEADER}\nAda One,opinion,2.5,Good",
    "German Excel": "\ufeffStudent;Exercise;Points;Comment\r\nAda One;opinion;2,5;Good\r\n;;;\r\n",
    "tabs, another order": "Points\tComments\tSTUDENT\tExercise\n2.50\tGood\t ada one \tQuestion 2",
    "a title": f'Marks for homework 7,,,\n\n{HEADER},marker\n"One, Ada",OPINION,2.5,Good,JS',
    "a wider part below": f"{HEADER}\nAda One,opinion,2.5,\n{HEADER},rubric\nada,opinion,,Good,",
    "by login": f"{HEADER}\nada,opinion,2.5,Good\nBo Two,opinion,,",
    "pasted parts": f"{HEADER}\nAda One,opinion,2.5,\n"
    "\ufeffpoints,student,exercise,comment\n2.5,Ada One,opinion,Good",
}
FAULTY = {
    "Ada One,opinion,4": "from 0 to 3",
    "Ada One,opinion,-1": "from 0 to 3",
    "Ada One,,7.5": "from 0 to 7",
    "Ada One,opinion,01-May": "not a plain number",
    "Ada One,opinion,nan": "not a plain number",
    "Ada One,opinion,2,5": "decimal comma",
    "Ada One,opinion,accept": "no automatic mark",
    "Ada One,opinon,2": "no exercise called “opinon”",
    "Ada One,opinion,2\nAda One,Question 2,3": "conflict: 2 and 3",
    "Ada One,opinion,,,z": "no item “z”",
    "Ada One,,accept,,Bo Two": "no item “bo”",
    "Ada One,,,,,Di Five": "No one student on the roster",
    "Ada One,3": "cells are out of place",
    "Ada One,opinion,2,a,b,c,d": "more cells than the header",
}


def test_a_file_as_people_save_it_gives_the_same_marks(week):
    week.grade()
    for way, text in SAVED.items():
        (week.out / "decisions.csv").write_bytes(text.encode("utf-8"))
        assert week.update() == ADA, way
        assert "Good" in week.text("feedback/Ada_One_101.html"), way
        assert (week.out / "decisions.csv").read_bytes() == text.encode("utf-8")


def test_an_impossible_decision_is_named_and_gives_no_mark(week, capsys):
    week.grade()
    for lines, words in FAULTY.items():
        marks = week.decide(lines, "Bo Two,opinion,1", status=1)
        assert (marks["Ada One"], marks["Bo Two"]) == ("review", "2"), lines
        said = capsys.readouterr().out
        assert words in said and "decisions.csv, row 2" in said, said
    week.decide("Adda,opinion,1", status=1)
    assert "no one student is called “Adda”" in week.text("report.html")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("decisions.csv", f"{HEADER}\nZoë Four,,1,".encode("cp1252"), "CSV UTF-8"),
        ("decisions.csv", f"{HEADER}\nAda One,,1,".encode("utf-16"), "CSV UTF-8"),
        ("decisions.csv", b"Ada One,,1,", "needs the headings"),
        ("decisions.csv", f'{HEADER}\nBo Two,,3,"Good\nAda One,,1,'.encode(), "every quote"),
        ("decisions.csv", f"{HEADER}\nAda One;;1;".encode(), "out of place"),
        ("decisions-jo.xlsx", b"PK", "CSV UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(week, capsys, name, content, words):
    before = week.grade()
    (week.out / name).write_bytes(content)
    assert week.update(status=1) == before
    assert words in "".join(capsys.readouterr())


def test_assistants_parts_are_merged_and_their_conflicts_named(week, capsys):
    week.grade()
    week.decide("Ada One,opinion,2.5", name="decisions-jo.csv")
    assert week.decide("Bo Two,opinion,1", name="decisions (2).csv") == ADA | {"Bo Two": "2"}
    assert week.decide("Ada One,opinion,3", status=1)["Ada One"] == "review"
    assert "decisions-jo.csv, row 2 and decisions.csv, row 2" in capsys.readouterr().out


def test_each_way_to_settle_a_doubt(week):
    week.grade()
    assert week.decide("Cy Three,opinion,3")["Cy Three"] == "review"  # Her ID is still in doubt.
    assert week.decide("Cy Three,,,Seen")["Cy Three"] == "review"
    assert week.decide("Cy Three,,accept")["Cy Three"] == "incomplete"
    assert week.decide("Cy Three,,accept", "Cy Three,opinion,3")["Cy Three"] == "5"
    assert week.decide("Cy Three,,0")["Cy Three"] == "0"
    assert week.decide("Cy Three,,,,,nobody")["Cy Three (set aside)"] == "set aside"
    assert week.decide("Zoë Four,,6,On paper")["Zoë Four"] == "6"
    assert "Zoë Four,104,zoe,A,12.00" in week.text("gradebook.csv")


def test_a_mark_for_the_exercise_in_doubt_settles_it(week, course):
    saved = [record for record in course.saved("ada") if record["name"] != "centre"]
    week.files["oneada_101_50001_hw.ipynb"] = course.notebook(course.cells("ada"), saved)
    assert week.grade()["Ada One"] == "review"
    assert week.decide("Ada One,opinion,3", "Ada One,Exercise 1,2")["Ada One"] == "7"


def test_assigned_work_takes_the_place_of_the_students_upload(week, course):
    week.grade()
    late = course.folder(week.folder / "late", {"hw.ipynb": course.finished("bo")})
    assert week.grade(late)["hw"] == "review"
    week.decide("hw,,accept,,,bo")
    marks = week.decide("hw,,accept,,,bo", "Bo Two,opinion,3")
    assert (marks["Bo Two"], marks["Bo Two (set aside)"]) == ("7", "set aside")
    assert week.grade() == marks and "Bo Two,102,bo,A,14.00" in week.text("gradebook.csv")


def test_whatever_is_saved_is_read_back_and_is_no_formula(tmp_path):
    draw = random.Random(0)
    words = ["=1", "-", "+", "@", ";", ",", '"', "\n", "é", "a", "1", " "]
    decisions = [
        Decision(f"S{n}", "", "1", "".join(draw.choices(words, k=6)).strip()) for n in range(300)
    ]
    (tmp_path / "decisions.csv").write_text("Title\nstudent;exercise;points;mine\nA;;2;x", "utf-8")
    save_decisions(tmp_path, decisions, lambda decision: False)
    assert read_decisions(tmp_path) == [*decisions, Decision("A", "", "2")]
    text = (tmp_path / "decisions.csv").read_text(encoding="utf-8")
    assert text.startswith("Title") and "A;;2;x" in text and ";=" not in text


def test_saving_again_does_not_approve_a_decision_on_replaced_work(week, course):
    week.grade()
    week.decide("Bo Two,,1.5")
    week.files["twobo_102_50002_hw.ipynb"] = course.finished("bo")
    assert week.grade()["Bo Two"] == "review"
    (week.out / "decisions.csv").write_text("student;exercise;points\nBo Two;;1,50", "utf-8")
    assert week.update()["Bo Two"] == "review"


def test_a_label_keeps_its_meaning_when_the_key_loses_an_exercise(week, capsys):
    week.grade()
    week.decide("Ada One,Exercise 1,0")
    head, _, rest = week.source.read_text(encoding="utf-8").partition("@exercise(points=2")
    week.source.write_text(head + rest[rest.index("@exercise(tried_on") :], encoding="utf-8")
    assert week.grade(status=1)["Ada One"] == "review"
    assert "no exercise called “Exercise 1”" in capsys.readouterr().out


def test_namesakes_never_share_a_decision(week, course):
    export = (week.folder / "export.csv").read_text(encoding="utf-8")
    course.folder(week.folder, {"export.csv": export.replace("Zoë Four", "Ada One")})
    week.grade()
    marks = week.decide("zoe,,1", "ada,,7")
    assert (marks["Ada One (zoe)"], marks["Ada One"]) == ("1", "7")
    assert week.decide("Ada One (zoe),,2", "ada,,7") == marks | {"Ada One (zoe)": "2"}

    week.files["oneada_104_50004_hw.ipynb"] = course.finished("zoe")
    week.grade()
    assert "1" not in week.decide("Ada One,,1", status=1).values()


def test_a_mark_for_one_member_leaves_the_group_alone(week, course):
    rows = [f"Participant 55{n},{name},Red,,7" for n, name in enumerate(["Ada One", "Bo Two"])]
    header = "Identifier,Full name,Group,Grade,Maximum Grade"
    course.folder(week.folder, {"export.csv": "\n".join([header, *rows])})
    week.files = {"Red_9_assignsubmission_file/hw.ipynb": course.finished("ada")}
    week.grade()
    assert week.decide("Red,opinion,3", "Ada One,,1") == {"Red": "7", "Ada One": "1"}
    assert "Ada One,Red,1.00,7\nParticipant 551,Bo Two,Red,7.00" in week.text("gradebook.csv")


def test_names_that_differ_only_in_case_keep_their_own_decisions(week, course):
    export = (week.folder / "export.csv").read_text(encoding="utf-8")
    course.folder(week.folder, {"export.csv": export.replace("Bo Two", "ADA ONE")})
    week.grade()
    marks = week.decide("Ada One,opinion,3", "ADA ONE,opinion,3")
    assert (marks["Ada One"], marks["ADA ONE"]) == ("7", "4")


def test_a_number_that_loses_its_zeros_is_the_same_decision():
    assert Decision("004825", "", "1") == Decision("4825", "", "1.00")


def test_saving_adds_no_second_column_for_a_plural_heading(tmp_path):
    path = tmp_path / "decisions.csv"
    path.write_text("Students,Exercise,Points,Comments\n", encoding="utf-8")
    save_decisions(tmp_path, [Decision("A", "", "1", "Good")], lambda decision: False)
    header = path.read_text(encoding="utf-8").splitlines()[0]
    assert header == "Students,Exercise,Points,Comments,rubric,belongs_to"


def change_adas_marks(week, change):
    record = json.loads(week.text("record/record.json"))
    change(next(e["result"] for e in record["entries"] if e["platform_id"] == "101"))
    (week.out / "record/record.json").write_text(json.dumps(record), encoding="utf-8")


def test_marks_that_were_taken_over_may_lack_a_newer_exercise(week, capsys):
    week.grade()
    change_adas_marks(week, lambda result: result["marks"].pop("centre"))
    assert week.decide("Ada One,centre,1", status=1)["Ada One"] == "review"
    assert "no mark for that exercise" in capsys.readouterr().out


def test_work_with_a_score_leaves_nothing_for_the_instructor_to_mark(week):
    def make_unsure(result):
        result["marks"]["centre"] |= {"status": "unsure", "points": 0}
        result["doubts"].append("An earlier slip could not be followed into: centre.")

    week.grade()
    change_adas_marks(week, make_unsure)
    week.update()
    assert week.text("feedback/Ada_One_101.html").count("For your instructor to mark") == 2
    assert week.decide("Ada One,,accept", "Ada One,opinion,3", "Bo Two,,2")["Ada One"] == "5"
    for page in ["Ada_One_101", "Bo_Two_102"]:
        assert "For your instructor to mark" not in week.text(f"feedback/{page}.html")
    assert 'data-label="Wrong">2<' in week.text("report.html")
