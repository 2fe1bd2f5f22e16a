"""The desk, driven by its one line."""

import pytest

from labkit.grading import desk as desk_module
from labkit.grading.queues import ALIKE, EVERYONE


@pytest.fixture
def open_desk(week, monkeypatch):
    monkeypatch.setattr(desk_module, "PAUSE", 1_000)
    desks = []

    def make(*lines):
        desks.append(desk := desk_module.Desk(week.out))
        type_in(desk, *lines)
        return desk

    week.grade()
    yield make
    for desk in desks:
        desk._timer.cancel()


def type_in(desk, *lines):
    for line in lines:
        desk.enter(line)
        assert "Not saved" not in desk.said.value, (line, desk.said.value)


def test_doubtful_work_is_shown_beside_the_expected_answer_and_settled(open_desk, week, course):
    desk = open_desk()
    expected = f"{course.source.key('cyy').value('centre'):.6g}"
    for words in ["Cy Three", "not the one that the roster gives", "values.mean()", expected]:
        assert words in desk.view.value
    type_in(desk, "exercise 1: 1.5; Nearly")
    assert "Cy Three" in desk.view.value  # The doubt about her ID is still open.
    type_in(desk, "ok")
    assert "The end of this queue" in desk.view.value and week.update()["Cy Three"] == "incomplete"
    type_in(desk, "<", "whole: 2; Come and see me")
    assert week.update()["Cy Three"] == "2"
    type_in(desk, "<", "undo")
    assert week.update()["Cy Three"] == "review"
    type_in(desk, "to zoe")
    assert week.update()["Zoë Four"] == "incomplete"


def test_a_rubric_item_changes_everyone_who_has_it(open_desk, week):
    desk = open_desk("ok", ">>", "names", "a = 2; Names the median", "b = -0.5; No reason")
    assert not any(name in desk.view.value for name in ["Ada", "Bo ", "Cy "])
    assert "KEY-MODEL-ANSWER" in desk.view.value and "Mine." in desk.view.value
    type_in(desk, "/ada", "a", "/bo", "ab; See me", "/cy", "1,5")
    assert week.update() == {"Ada One": "6", "Bo Two": "2.5", "Cy Three": "3.5"}
    type_in(desk, "/ada", "a = 3; Names the best one")
    assert week.update() == {"Ada One": "7", "Bo Two": "3.5", "Cy Three": "3.5"}
    assert "Names the best one\nNo reason\nSee me" in week.text("feedback/Bo_Two_102.html")
    assert "None of its 3" in open_desk("", "", "").view.value


def test_one_decision_settles_identical_wrong_answers(open_desk, week):
    desk = open_desk()
    desk.queue.value = ALIKE
    assert "2 students" in desk.view.value
    type_in(desk, "1; You used the sample's first value.")
    week.update()
    assert week.text("grades.csv").count("incomplete,,7,1,") == 1
    for page in ["Bo_Two_102", "Cy_Three_103"]:
        assert "first value" in week.text(f"feedback/{page}.html")


def test_a_line_that_cannot_be_carried_out_saves_nothing(open_desk, week):
    desk, before = open_desk(">>"), week.text("decisions.csv")
    for line in ["4", "good answer", "ok", "1 2", "a = x; words", "/nobody", ";", "."]:
        desk.line.value = line
        desk.enter(line)
        assert "Not saved" in desk.said.value and desk.line.value == line
    assert week.text("decisions.csv") == before


def test_the_desk_notices_a_spreadsheet_and_replaced_work(open_desk, week, course):
    desk = open_desk()
    week.decide("Bo Two,,5")
    desk.enter("ok")
    assert "changed meanwhile" in desk.said.value
    type_in(desk, "whole: 3")
    assert week.update() == {"Ada One": "incomplete", "Bo Two": "5", "Cy Three": "3"}

    week.files["twobo_102_50002_hw.ipynb"] = course.finished("bo", opinion="<b>$1 or $2</b>")
    assert week.grade()["Bo Two"] == "review"
    desk = open_desk()
    assert "Decided on earlier work: 5" in desk.view.value
    assert "&lt;b&gt;$1" in desk.view.value and "<b>$1" not in desk.view.value
    type_in(desk, "keep")
    assert week.update()["Bo Two"] == "5"
    desk.queue.value = EVERYONE
    type_in(desk, "/bo")
    week.decide("Ada One,,7", name="decisions-jo.csv")
    desk.enter("; Well done")
    type_in(desk, "; Well done")
    assert week.update()["Bo Two"] == "5" and "Well done" in week.text("feedback/Bo_Two_102.html")


def test_a_comment_or_an_undo_takes_no_other_mark_away(open_desk, week):
    week.decide("Cy Three,opinion,3,Great", "Cy Three,opinion,,Say more")
    desk = open_desk("ok", "<", "undo")
    assert desk.said.value == "Removed: accept"
    type_in(desk, "ok", ">>", "/cy", "; Nice")
    assert week.update()["Cy Three"] == "5"
    page = week.text("feedback/Cy_Three_103.html")
    assert all(words in page for words in ["Great", "Say more", "Nice"])


def test_keep_never_moves_a_decision_to_the_exercise_that_now_has_its_label(open_desk, week):
    week.decide("Ada One,Exercise 1,0")
    head, _, rest = week.source.read_text(encoding="utf-8").partition("@exercise(points=2")
    week.source.write_text(head + rest[rest.index("@exercise(tried_on") :], encoding="utf-8")
    week.grade(status=1)
    open_desk("/ada", "keep")
    assert week.update(status=1)["Ada One"] == "review"


def test_a_mark_for_an_answer_on_the_screen_never_becomes_the_whole_score(open_desk, week, course):
    open_desk("ok", ">>", "a = 3; Sound", "/bo", "a")
    week.files["twobo_102_50002_hw.ipynb"] = course.finished("bo", opinion="Second thoughts.")
    week.grade()
    desk = open_desk()
    for line in ["3", "a"]:
        desk.enter(line)
        assert "Not saved" in desk.said.value and f"question 2: {line}" in desk.said.value
    type_in(desk, "6")
    assert desk.said.value == "Saved. The whole score is now 6."
    assert week.update()["Bo Two"] == "6"


def test_marking_open_answers_passes_over_those_that_have_a_mark(open_desk, week):
    desk = open_desk("ok", ">>")
    first, second, third = (desk._ledger.results[case.keys[0]].student for case in desk._cases)
    week.decide("Cy Three,,accept", f"{second},opinion,1")
    desk = open_desk("3", "3")
    assert "None of its 3" in desk.view.value
    type_in(desk, f"/{second}", "2")
    assert desk.said.value == "Saved. Question 2 is now 2, and was 1."
    assert all(f"{name},opinion,3" in week.text("decisions.csv") for name in (first, third))


def test_a_name_is_found_without_its_accent(open_desk, week, course):
    week.files["fourzoe_104_50004_hw.ipynb"] = course.finished("zoe")
    week.grade()
    assert "Zoë Four" in open_desk(">>", "/zoe f").view.value
