"""What a student sees from `Lab` and `Homework`."""

import sys

import pytest

import labkit
from labkit.errors import LabkitError
from labkit.exercises import Source, find_source
from labkit.tutor.markup import to_html

NAME = "01_simple_regression"


@pytest.fixture
def lab():
    return labkit.Lab(NAME)


def test_a_mistake_is_named_and_the_answer_is_not_given(lab, capsys):
    points = labkit.data.line()
    assert (
        lab.check("slope_by_hand", points.x.corr(points.y)).mistake == "used_correlation_as_slope"
    )
    shown = capsys.readouterr().out
    assert shown.startswith("✗ Not yet. That is the correlation") and "2.1" not in shown


@pytest.mark.parametrize(
    "answer", ["c", "C", " (c) ", "c.", ["c"], "(c) The mean.", "c: a mean is best, e.g. for MSE"]
)
def test_a_letter_may_be_written_in_any_way(lab, answer):
    assert lab.check("best_point_model", answer).status == "right"


@pytest.mark.parametrize(
    "answer",
    [
        "z",
        "abc",
        "c) or a)",
        "c or a",
        "c. or a.",
        "c: b too",
        "c. (or b)",
        ["a", "b", "c"],
        3,
        None,
    ],
)
def test_only_one_of_the_letters_answers_a_question(lab, answer):
    assert lab.check("best_point_model", answer).mistake == "wrong_form"


def test_hints_come_one_at_a_time(lab, capsys):
    lab.hint("slope_by_hand")
    first = capsys.readouterr().out
    lab.hint("slope_by_hand")
    second = capsys.readouterr().out
    assert first.startswith("Hint 1 of 2") and "goes on top" not in first
    assert second.startswith("Hint 2 of 2") and "goes on top" in second


def test_the_solution_is_code_to_type(lab, capsys):
    lab.solution("slope_by_hand")
    assert "slope_by_hand = x.corr(y) * y.std() / x.std()" in capsys.readouterr().out


def test_progress_keeps_three_states_apart(lab, capsys):
    lab.check("best_point_model", "c")
    lab.check("slope_by_hand", 99)
    lab.check("line_rmse", ...)
    capsys.readouterr()
    lab.progress()
    shown = capsys.readouterr().out
    for part in ("1 of ", "1 to try again", "✓ Question 1", "✗ Exercise 3", "○ Exercise 2"):
        assert part in shown


def test_an_overwritten_variable_is_pointed_out(lab, monkeypatch):
    points = labkit.data.line()
    monkeypatch.setattr(sys.modules["__main__"], "x", points.x, raising=False)
    assert "lab.hint" in lab.check("slope_by_hand", 17.3).message
    monkeypatch.setattr(sys.modules["__main__"], "x", points.x[:10])
    assert "Your `x` is not what it was" in lab.check("slope_by_hand", 17.3).message


def test_wrong_names_get_a_next_step(lab):
    with pytest.raises(ValueError, match='Did you mean "slope_by_hand"'):
        lab.check("slope_byhand", 1)
    with pytest.raises(TypeError, match="name comes first"):
        lab.check(1.5, "slope_by_hand")
    with pytest.raises(LabkitError, match='"checks" folder'):
        labkit.Lab("somebody_elses_lesson")
    with pytest.raises(LabkitError, match=NAME):
        find_source("01")


def test_a_students_text_stays_text(lab):
    message = lab.check("slope_by_hand", "`<img src=x onerror=f()>![a](b)").message
    assert "&lt;img" in to_html(message) and "<img" not in to_html(message)


def test_an_id_draws_the_same_numbers_however_it_is_typed():
    def draw(student_id, name="hw"):
        return labkit.Homework(name, student_id).rng().randint(10**9)

    assert draw("ab123") == draw(" AB 123\t") == draw("ＡＢ１２３") == 133390319
    assert draw(123) == draw("123") != draw("124")
    assert draw("ab123", "another_homework") != draw("ab123")


def test_a_handout_confirms_form_only(capsys):
    homework = labkit.Homework("hw", "")
    assert "student ID is missing" in capsys.readouterr().out
    with pytest.raises(RuntimeError, match="folded cell"):
        homework.check("slope", 1)
    homework.expect({"slope": "number"})
    statuses = [homework.check("slope", value).status for value in (..., [1, 2], 1.5, -99)]
    assert statuses == ["blank", "wrong", "recorded", "recorded"]
    assert "confirms only the form" in capsys.readouterr().out


def test_a_solution_that_changes_its_data_harms_no_other(tmp_path):
    path = tmp_path / "lesson.py"
    path.write_text(
        "# %%\nimport pandas as pd\nfrom labkit.exercises import exercise\n"
        '# %% tags=["given"]\nrows = pd.DataFrame({"a": [1, 2]})\n'
        '# %% tags=["exercise"]\n@exercise()\ndef first(rows):\n    "Ask."\n'
        '    rows.loc[0, "a"] = 10\n    return rows.a.sum()\n'
        '# %% tags=["exercise"]\n@exercise()\ndef second(rows):\n    "Ask."\n'
        "    return rows.a.sum()\n"
        '# %% tags=["given"]\nrows["a"] *= 100\n'
        '# %% tags=["exercise"]\n@exercise()\ndef third(rows):\n    "Ask."\n'
        "    return rows.a.sum()\n",
        encoding="utf-8",
    )
    key = Source(path).key()
    assert [key.value(name) for name in ("third", "first", "second", "first")] == [300, 12, 3, 12]


def test_a_mistake_shared_by_two_exercises_reads_each_ones_data(tmp_path):
    ask = '# %% tags=["exercise"]\n@exercise()\ndef {}(n):\n    "Ask."\n    return n\n'
    path = tmp_path / "lesson.py"
    path.write_text(
        "# %%\nfrom labkit.exercises import exercise\n"
        f'# %% tags=["given"]\nn = 3\n{ask.format("first")}'
        f'# %% tags=["given"]\nn = 5\n{ask.format("second")}'
        '@first.mistake\n@second.mistake\ndef doubled(n):\n    "No."\n    return 2 * n\n',
        encoding="utf-8",
    )
    source = Source(path)
    key, exercises = source.key(), source.exercises.values()
    assert [key.value(e.name, e.mistakes["doubled"]) for e in exercises] == [6, 10]
