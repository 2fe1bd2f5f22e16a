import copy
import csv
import html
import io
import re
import sys

import pytest

from labkit.errors import LabkitError
from labkit.grading.gradebook import Gradebook
from labkit.grading.identity import identify
from labkit.grading.result import Mark, Result
from labkit.grading.roster import Roster

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Homework 7 (12),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"001, Student",4821,00123,s001,A,4.50,{},90.00
"002, Studént",4822,00124,s002,A,,7.00,70.00
"003, Student",4823,00125,s003,A,,EX,
"004, Student",4824,00126,s004,A,=1+1,6.00,
"""
CANVAS_FILLED = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 7 (12)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"001, Student",4821,00123,s001,A,{}
"002, Studént",4822,00124,s002,A,7.00
"003, Student",4823,00125,s003,A,EX
"004, Student",4824,00126,s004,A,6.00
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Homework 7 Points Grade <Numeric MaxPoints:10 Weight:5>,\
Midterm Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator
#00123,#s001,,83,#
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback
Participant 4821,Student 001,s001@example.org,Submitted,{},10.00,-,"Two
lines"
Participant 4822,Student 002,s002@example.org,Submitted,7.00,10.00,-,
"""
FILLED = {CANVAS: CANVAS_FILLED, MOODLE: MOODLE}
NAMES = ["hw07", "hw07_tiny"]


def result(student="Student", points=3, **details):
    return Result(student, f"{student}.ipynb", marks={"only": Mark("right", points)}, **details)


def fill(tmp_path, content, results, column=None):
    (tmp_path / "in.csv").write_bytes(content)
    roster = Roster(tmp_path / "in.csv")
    gradebook = Gradebook(roster, NAMES, column)
    identify(results, roster)
    filled = gradebook.fill(results, 4)
    return filled.content, filled.remarks


SAVED_AS = {
    "plain": str.encode,
    "bom_and_crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows_1252": lambda text: text.encode("cp1252"),
    "semicolons": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "title_and_empty_rows": lambda text: f"Marks,,\n\n{text}\n,,,\n".encode(),
    "translated_points": lambda text: text.replace("Points Possible", "Mögliche Punkte").encode(),
    "capitals": lambda text: text.upper().encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(("platform", "text"), [("Canvas", CANVAS), ("Moodle", MOODLE)], ids="CM")
def test_one_cell_changes_and_other_assignments_are_left_out(tmp_path, platform, text, save):
    results = [
        result(platform=platform, platform_id="4821"),
        result(platform=platform, platform_id="4822", doubts=["A reason."]),
        result(platform=platform, platform_id="4823"),
    ]
    assert fill(tmp_path, save(text.format("")), results)[0] == save(FILLED[text].format("7.50"))


def test_what_was_not_filled_is_listed(tmp_path):
    results = [
        result(platform="Canvas", platform_id="4822"),
        result("stranger", platform="Canvas", platform_id="9", student_id="s001"),
        result(platform="Canvas", platform_id="4823"),
    ]
    assert fill(tmp_path, CANVAS.format("").encode(), results)[1] == [
        "Scaled from 4 points to the gradebook's 10",
        "Submissions with no row in the gradebook: 1",
        "No submission: 001, Student",
        "Replaced: 002, Studént had 7.00, and now has 7.50",
        "Left as it was: 003, Student is marked EX",
        "No submission: 004, Student",
    ]


@pytest.mark.parametrize("text", [CANVAS, MOODLE], ids="CM")
@pytest.mark.parametrize(
    ("results", "score"),
    [
        ([result("S001")], "7.50"),
        ([result("student_001")], "7.50"),
        ([result(student_id="s001")], ""),  # One slip from s002, who has handed in nothing.
        ([result("s001", student_id="s002")], ""),
        ([result("s001"), result("student_001")], ""),
    ],
)
def test_loose_files_match_by_login_name_or_id_unless_they_conflict(tmp_path, text, results, score):
    filled, _ = fill(tmp_path, text.format("").encode(), copy.deepcopy(results))
    assert filled == FILLED[text].format(score).encode()


def test_a_translated_worksheet_needs_its_column_named(tmp_path):
    text = 'ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in4821,Student 001,-,{},"10,00"\n'
    results = [result(platform="Moodle", platform_id="4821")]
    with pytest.raises(LabkitError, match="--column"):
        fill(tmp_path, text.format("").encode(), results)
    filled, _ = fill(tmp_path, text.format("").encode(), results, "bewertung")
    assert filled == text.format('"7,50"').encode()


@pytest.mark.parametrize("extra", ["", " \n", "Total,,,,20\n"])
def test_a_translated_worksheet_gives_groups_and_addresses_too(tmp_path, extra):
    text = (
        "ID,Vollständiger Name,E-Mail-Adresse,Gruppe,Bewertung,Bestwertung\n"
        "Teilnehmer/in1,Ada One,ada@example.edu,Rot,{0},10.00\n"
        "Teilnehmer/in2,Bo Two,bo@example.edu,Rot,{0},10.00\n"
        f"Teilnehmer/in3,Cy Three,cy@example.edu,Blau,,10.00\n{extra}"
    )
    results = [result("Rot", platform="Moodle", platform_id="3", student_id="bo")]
    filled, _ = fill(tmp_path, text.format("").encode(), results, "Bewertung")
    assert filled == text.format("7.50").encode() and not results[0].notes


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CANVAS.replace("Homework 7", "Essay").encode(), r"--column:\n  Quiz \(11\)\n  Essay"),
        (b"Student,ID,Section,Homework 6 (12)\nStudent 001,4821,A,3\n", "--column"),
        (b"Student,ID,Section,Essay (12)\nStudent 001,4821,A,3\n", "--column"),
        (b"Student,ID,Section,Quiz 7 (12)\nStudent 001,4821,A,\n", "--column"),
        (BRIGHTSPACE.replace("Homework 7", "Essay").encode(), "--column"),
        (BRIGHTSPACE.replace("MaxPoints", "Most").encode(), "not a plain number"),
        (b"Name,ID\n", "no students"),
        (b"Name,ID\nOne, Ada,1\n", "Row 2 .* more cells"),
        (CANVAS.encode("utf-16"), "CSV UTF-8"),
        (b"a,b\n1,2\n", "neither Canvas"),
        (MOODLE.replace("10.00", '"1,000"').encode(), "not a plain number"),
    ],
)
def test_a_doubtful_file_is_refused(tmp_path, content, words):
    with pytest.raises(LabkitError, match=words):
        fill(tmp_path, content, [])


def test_from_a_download_to_the_gradebook(course, tmp_path):
    download = course.zip(tmp_path / "in.zip", {"a_4821_77_hw.ipynb": course.finished("a")})
    course.folder(tmp_path, {"export.csv": CANVAS.format("")})
    course.grade(download, tmp_path / "out", "--saved", "--gradebook", tmp_path / "export.csv")
    filled = (tmp_path / "out" / "gradebook.csv").read_text(encoding="utf-8")
    assert filled == CANVAS_FILLED.format("10.00")


@pytest.mark.parametrize(
    "column", [None, "homework 7", "Homework 7 Points Grade", BRIGHTSPACE.split(",")[2]]
)
def test_brightspace_is_scaled_to_the_maximum_in_its_heading(tmp_path, column):
    assert fill(tmp_path, BRIGHTSPACE.encode(), [result("s001")], column)[0] == (
        b"OrgDefinedId,Username,Homework 7 Points Grade <Numeric MaxPoints:10 Weight:5>,"
        b"End-of-Line Indicator\n#00123,#s001,7.50,#\n"
    )


@pytest.mark.parametrize("first", ["Login", "ID", "Identifier", "Student number"])
@pytest.mark.parametrize(("column", "heading"), [(None, "hw07"), ("grade", "Grade"), ("A", "A")])
def test_a_plain_roster_gets_a_new_column_unless_one_is_named(tmp_path, first, column, heading):
    text = f"{first},Student,Grade,Midterm\ns001,Ada One,,83\ns002,Bo Two,,83\n"
    filled, _ = fill(tmp_path, text.encode(), [result("s001")], column)
    assert filled.decode() == f"{first},Student,{heading}\ns001,Ada One,3.00\ns002,Bo Two,\n"


def test_scores_never_replace_a_column_of_identities(tmp_path):
    with pytest.raises(LabkitError, match="--column"):
        fill(tmp_path, b"Name,ID\nAda One,1\n", [], "ID")


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252"])
def test_any_console_can_show_the_summary(course, tmp_path, monkeypatch, encoding):
    console = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    download = course.zip(tmp_path / "in.zip", {"a_4821_77_hw.ipynb": course.finished("a")})
    export = tmp_path / "export.csv"
    export.write_bytes(CANVAS.format("").replace("Homework", "Übung").encode("cp1252"))
    course.grade(
        download, tmp_path / "点", "--saved", "--gradebook", export, "--column", "\ufffdbung 7 (12)"
    )
    assert b"1 scores in" in console.buffer.getvalue()
    assert b"Some names are garbled" in console.buffer.getvalue()


@pytest.mark.parametrize("comment", ["Use p <= 0.05, and b > -1.", "- One\n- Two", "=-1; =2"])
def test_moodle_shows_a_comment_as_it_was_typed(tmp_path, comment):
    text = MOODLE.format("").replace(",Feedback", ",Feedback comments")
    results = [result(platform="Moodle", platform_id="4821", comment=comment)]
    filled, _ = fill(tmp_path, text.encode(), results)
    written = list(csv.reader(io.StringIO(filled.decode())))[1][-1]
    assert html.unescape(written.replace("<br>", "\n")) == comment
    assert not re.search(r"(^|;)\s*[=+\-@]", written)


@pytest.mark.parametrize("last", [",Feedback als Kommentar", ""])
def test_a_translated_worksheet_has_any_comments_after_its_last_date(tmp_path, last):
    text = (
        f"ID,Name,Status,Bewertung,Bestwertung,Abgabe,Texteingabe,Zuletzt geändert{last}\n"
        'Teilnehmer/in1,Ada One,-,{},10.00,"Montag, 4. Januar 2027, 23:02",Hallo,-{}\n'
        'Teilnehmer/in2,Bo Two,-,,10.00,-,,"Dienstag, 5. Januar 2027, 08:00"\n'
    )
    results = [result("Ada One", platform="Moodle", platform_id="1", comment="Gut")]
    filled, _ = fill(tmp_path, text.format("", "").encode(), results, "Bewertung")
    assert filled.decode() == text.format("7.50", ",Gut" if last else "")
