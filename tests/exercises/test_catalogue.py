"""Shared mistakes are written once, and fitted to an exercise in a line."""

import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import labkit.mistakes
from labkit.cli import main
from labkit.course.audit import audit
from labkit.errors import LabkitError
from labkit.exercises import Source, Work
from labkit.exercises.plain import to_plain
from labkit.mistakes.catalogue import Family, Misconception, name_of

PAGE = Path(__file__).parents[2] / "docs/mistakes.md"
MARK = "<!-- The rest is written by tests/exercises/test_catalogue.py -->"
LECTURE = """# %%
import numpy as np
import labkit
lab = labkit.Lab("misses")
# %% tags=["key"]
from labkit.exercises import exercise
# %% tags=["given"]
train, test = np.array([1.0, 2, 6]), np.array([3.0, 5, 10, 0.5])
# %% tags=["exercise"]
@exercise
def level(train):
    "Forecast with the mean."
    return train.mean()
@exercise
def test_rmse(level, test):
    "What is its RMSE on `test`?"
    test_size = len(test)
    forecast = np.full(test_size, level) + np.arange(test_size) / 4
    return np.sqrt(np.mean((test - forecast) ** 2))
@exercise(tried_on=[([1, 2, 7], [2, 2, 3])])
def mse(actual, forecast):
    "Write the MSE."
    return np.mean((actual - forecast) ** 2)
"""
IMPORTS = "from labkit.mistakes import errors, inputs, rows\n"
FAMILY = 'test_rmse.knows(errors.error_measures(actual="test", forecast="forecast"{}))\n'


def source_with(tmp_path, mistakes):
    (tmp_path / "mistakes").mkdir(exist_ok=True)
    (tmp_path / "misses.py").write_text(LECTURE, encoding="utf-8")
    (tmp_path / "mistakes/misses.py").write_text(IMPORTS + mistakes, encoding="utf-8")
    return Source(tmp_path / "misses.py")


def test_one_line_teaches_an_rmse_exercise_ten_mistakes(tmp_path):
    source = source_with(tmp_path, FAMILY.format(', credit={"gave_mse": 0.5}'))
    audit(source)
    key = source.key()
    # The misses are 0, 1.75, 6.5 and -3.25, and their squares add up to 55.875.
    for answer, name in [
        (55.875 / 4, "gave_mse"),
        (11.5 / 4, "gave_mae"),
        (55.875, "gave_sum_of_squares"),
        (55.875**0.5, "root_of_sum"),
        (55.875**0.5 / 4, "divided_after_root"),
        (2.875**0.5, "root_of_mae"),
        (5 / 4, "let_misses_cancel"),
        ((49.625 / 3) ** 0.5, "gave_sd_of_misses"),
        ((49.625 / 4) ** 0.5, "gave_numpy_sd_of_misses"),
        ([0, 1.75, 6.5, 3.25], "never_averaged"),
        (1 - 55.875 / 48.6875, "gave_r_squared"),
    ]:
        verdict = key.judge("test_rmse", to_plain(answer))
        assert (verdict.mistake, verdict.credit) == (name, 0.5 * (name == "gave_mse"))


def test_an_edit_changes_whole_words_where_they_are_read(tmp_path):
    edits = '{"test": "train"}, {"test_size": "1"}, {"4": "40"}'
    source = source_with(tmp_path, f"test_rmse.knows(rows.scored_training_rows({edits}))")
    key, routes = source.key(), source.exercises["test_rmse"].mistakes.values()
    squares = [key.value("test_rmse", route) ** 2 for route in routes]
    assert squares == pytest.approx([11.8125 / 3, 59.25 / 4, 58.83375 / 4])
    assert {route.name for route in routes} == {"scored_training_rows"}


def test_a_function_exercise_takes_families_and_edits(tmp_path):
    mistakes = (
        'mse.knows(errors.error_measures(asked="MSE", actual="actual", forecast="forecast"),'
        'inputs.used_other_setting({"** 2": "** 3"}))'
    )
    key = source_with(tmp_path, mistakes).key()
    for function, name in [
        (lambda a, f: ((a - f) ** 2).sum(), "gave_sum_of_squares"),
        (lambda a, f: ((a - f) ** 3).mean(), "used_other_setting"),
    ]:
        assert (
            key.judge("mse", to_plain(function, key.source.exercises["mse"].trials)).mistake == name
        )


def test_shared_mistakes_and_other_routes_follow_an_earlier_slip(tmp_path):
    peculiar = '@test_rmse.mistake\ndef gave_forecast(forecast):\n    "No."\n    return forecast[1]'
    work = Work(source_with(tmp_path, FAMILY.format("") + peculiar).key())
    work.accept("level", to_plain(2))
    # The misses are now 1, 2.75, 7.5 and -2.25.
    assert work.judge("test_rmse", to_plain(13.5 / 4)).mistake == "gave_mae"
    assert work.judge("test_rmse", to_plain(2.25)).mistake in ("gave_forecast", "let_misses_cancel")

    work = Work(source_with(tmp_path, 'test_rmse.also("test_rmse * level / 3")').key())
    work.accept("level", to_plain(2))
    assert work.judge("test_rmse", to_plain((69.875 / 4) ** 0.5 * 2 / 3)).status == "followed"


@pytest.mark.parametrize(
    ("mistakes", "message"),
    [
        ("rmse.knows()", r"mistakes/misses.py, line 2: NameError"),
        (FAMILY.format(', forcast="x"'), "makes no use of forcast"),
        (FAMILY.format(', credit={"gave_msd": 0.5}'), "makes no use of gave_msd"),
        (FAMILY.format(', credit={"gave_mse": 2}'), "a share of the points"),
        (FAMILY.format("").replace('"test"', '"tset"'), "reads tset, which no earlier cell"),
        (FAMILY.format("").replace('"test"', '"test[:2]"'), "gave_mse failed with ValueError"),
        ('test_rmse.knows(rows.never_split({"tests": "train"}))', "has no 'tests' to replace"),
        ('test_rmse.knows(rows.never_split({"level": "3"}))', "passes as the right answer"),
        ('test_rmse.also("level")', "does not give the right answer"),
    ],
)
def test_an_authors_fault_is_named(tmp_path, mistakes, message):
    with pytest.raises(LabkitError, match=message):
        audit(source_with(tmp_path, mistakes))


def test_a_lesson_takes_its_mistakes_with_it(tmp_path, monkeypatch):
    source = source_with(tmp_path, FAMILY.format(""))
    assert main(["build", str(source.path), "--out", str(tmp_path / "out")]) == 0
    monkeypatch.chdir(tmp_path / "out")
    assert labkit.Lab("misses").check("test_rmse", 55.875).mistake == "gave_sum_of_squares"


def catalogue():
    """Each module's entries, as Markdown."""
    for found in pkgutil.iter_modules(labkit.mistakes.__path__):
        module = importlib.import_module(f"labkit.mistakes.{found.name}")
        families = {n: entry for n, entry in vars(module).items() if isinstance(entry, Family)}
        singles = [entry for entry in vars(module).values() if isinstance(entry, Misconception)]
        if families or singles:
            yield f"### `{found.name}`\n\n{' '.join(module.__doc__.split())}"
        for name, family in families.items():
            members = ", ".join(dict.fromkeys(f"`{name_of(f)}`" for f, _ in family.members))
            yield f"- **`{name}`**. {' '.join(family.__doc__.split())} Members: {members}."
        if singles:
            yield f"- Misconceptions: {', '.join(map(signature, singles))}."


def signature(entry):
    """Its name, with the blanks that the caller must fill."""
    blanks = dict.fromkeys(re.findall(r"{(\w+)}", entry.message))
    needed = [blank for blank in blanks if blank not in {*entry.words, "old", "new"}]
    return f"`{entry.name}`" + (f" ({', '.join(needed)})" if needed else "")


def page():
    guide = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return "\n\n".join([guide + MARK, *catalogue()]) + "\n"


def test_the_docs_list_the_catalogue():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run this file as a script."
    assert "`gave_mse`" in page().partition(MARK)[2]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
