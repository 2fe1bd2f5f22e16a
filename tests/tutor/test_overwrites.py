"""A lesson's variable that a student overwrites is named, and one step restores it."""

import pytest
from sklearn.preprocessing import StandardScaler

from labkit.tutor.overwrites import differs

COUNTS = (
    "four_counts = [((test_actual == a) & ((test_p > 0.5) == p)).sum() "
    "for a in (0, 1) for p in (0, 1)]"
)


@pytest.fixture
def lesson(student):
    student.open("05")
    student.work_up_to("four_counts")
    return student


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("test_p = 0.5", "test_p"),
        ('test_actual = shop_train["bought"]', "test_actual"),
        ("test_p *= 100", "test_p"),
        ("mine = test_actual\nmine[:] = 1", "test_actual"),
    ],
)
def test_it_is_named_at_once_and_again_at_the_check(lesson, code, name):
    assert f"This cell changed `{name}`" in lesson.run(code).said
    number = len(lesson.variables["In"]) - 1
    said = lesson.answer("four_counts", COUNTS).said
    assert f"`{name}` no longer holds" in said and f"in cell [{number}]" in said
    assert code.splitlines()[-1] in said and "`lab.restore()`" in said
    assert name in lesson.run("lab.restore()").said
    assert lesson.answer("four_counts", COUNTS).said.startswith("✓ Right.")
    assert "Nothing to restore" in lesson.run("lab.restore()").said


def test_a_lecture_cell_that_builds_on_it_says_so_and_is_restored_too(lesson):
    lesson.run("test_predicted = 1 - test_predicted")
    cell = next(
        c["source"] for c in lesson.notebook.cells if c["source"].startswith("test_matrix =")
    )
    assert "not the lesson's" in lesson.run(cell).said
    rate = "shop_fpr = test_matrix.fp / (test_matrix.fp + test_matrix.tn)"
    assert "`test_predicted` no longer holds" in lesson.answer("shop_fpr", rate).said
    lesson.run("lab.restore()")
    assert lesson.answer("shop_fpr", rate).said.startswith("✓ Right.")


def test_harmless_changes_pass_without_a_word(lesson):
    for code in [
        'test_actual = shop_test.bought.copy()\nshop_test["mine"] = 1',
        "fig = ax = 3\nmine = test_p.sort_values()",
    ]:
        assert not lesson.run(code).cards
    assert lesson.answer("four_counts", COUNTS).said.startswith("✓ Right.")


def test_a_slip_that_reuses_a_lessons_name_is_still_diagnosed_on_a_second_run(lesson):
    code = f"test_p = shop_fit.predict(shop_test) * 0\n{COUNTS}"
    for _ in range(2):
        assert "no longer holds" not in lesson.answer("four_counts", code).said
    assert "no longer holds" in lesson.answer("four_counts", COUNTS).said


def test_a_step_that_a_pipeline_has_fitted_is_not_overwritten():
    fitted = StandardScaler().fit([[1.0], [2.0]])
    assert not differs(fitted, StandardScaler())
    assert differs(fitted, StandardScaler(with_mean=False))


def test_a_function_with_another_number_or_name_in_it_is_overwritten():
    assert differs(lambda x: x * 2, lambda x: x * 3)
    assert differs(lambda x: x.mean(), lambda x: x.median())
    assert differs(lambda xs: [x * 2 for x in xs], lambda xs: [x * 3 for x in xs])
    assert not differs(lambda xs: [x * 2 for x in xs], lambda xs: [x * 2 for x in xs])
