"""Small edits find the faulty step, and leave no trace."""

import ast

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from labkit.tutor import faulty_step, trial
from labkit.tutor.clues import loop_slip
from labkit.tutor.edits import edited
from labkit.tutor.own_model import weakness

LESSON = """
# %%
import numpy as np
import pandas as pd
import labkit
lab = labkit.Lab("shop")
# %% tags=["key"]
from labkit.exercises import exercise
# %% tags=["given"]
rng = np.random.RandomState(0)
shop = pd.DataFrame({name: rng.uniform(1, 9, 30) for name in ["sales", "cost", "rent"]})
shop["town"] = ["Ayr", "Bath", "Cork"] * 10
# %% tags=["exercise"]
@exercise(hints=["Subtract first."])
def margin(shop):
    "What is the mean of profit over sales?"
    return ((shop["sales"] - shop["cost"]) / shop["sales"]).mean()
@margin.mistake
def summed(shop):
    "That is the total."
    return ((shop["sales"] - shop["cost"]) / shop["sales"]).sum()
"""
MARGIN = '((shop["sales"] - shop["cost"]) / shop["sales"])'


@pytest.fixture
def ask(student, monkeypatch):
    monkeypatch.setattr(faulty_step, "SECONDS", 20)  # A busy machine must not fail a test.
    (student.folder / "checks").mkdir()
    (student.folder / "checks/shop.py").write_text(LESSON, encoding="utf-8")
    student.run(LESSON.partition('# %% tags=["exercise"]')[0])
    return lambda code: student.answer("margin", code)


@pytest.mark.parametrize(
    ("code", "pointers"),
    [
        (MARGIN.replace("cost", "rent") + ".mean()", ['Is `"rent"`']),
        (MARGIN.replace("-", "+") + ".mean()", ["Is `+` the right sign"]),
        (MARGIN + ".median()", ["Is `.median` what you want"]),
        ('(shop["sales"] - shop["cost"] / shop["sales"]).mean()', ["brackets"]),
        ('(shop["sales"] - shop["rent"] / shop["sales"]).mean()', ["two", "brackets", '"rent"']),
        (MARGIN.replace("cost", "rent") + ".sum()", ["two slips", '"rent"', "`.sum`"]),
        (MARGIN + ".sum() * 100", ["two slips", "That is the total.", "percentage"]),
        (MARGIN, ["30 values", "one more step"]),
        ('(shop["town"] == "ayr").mean()', ["No value", "`'Ayr'`"]),
        ("0.123", ["You typed the value in"]),
        ("np.random.RandomState().rand() * len(shop)", ["`random_state`"]),
    ],
)
def test_the_students_own_step_is_pointed_at(ask, code, pointers):
    said = ask(f"margin = {code}").said
    assert [pointer for pointer in pointers if pointer not in said] == [], said
    assert '"cost"' not in said.replace(code, "") or "cost" in code


def test_nothing_of_the_students_is_touched(ask, student):
    student.run(
        "calls, log = [], open('log', 'a')\n"
        "def noted(value):\n    calls.append(1); print('called'); np.random.rand()\n"
        "    try:\n        open('file', 'a').write('x')\n    except OSError:\n        pass\n"
        "    return value\nnp.random.seed(1)"
    )
    reply = ask(
        'shop["rent"] *= 1\nown = shop.copy()\nown["rent"] += 0\n'
        'margin = noted(((own["sales"] - own["rent"]) / own["sales"]).mean())'
    )
    assert (
        'Is `"rent"`' in reply.said and reply.printed.count("called") == 1 and len(reply.cards) == 1
    )
    assert student.variables["calls"] == [1] and (student.folder / "file").read_text() == "x"
    assert np.random.rand() == np.random.RandomState(1).rand(2)[1]
    assert student.variables["own"].equals(student.variables["shop"])


def test_an_edit_that_never_ends_is_stopped(ask, monkeypatch):
    monkeypatch.setattr(faulty_step, "SECONDS", 0.3)
    code = "n = 0\nwhile n != 3:\n    n = n + 1\nmargin = n * len(shop) ** 2 / 7"
    assert ask(code).said.startswith("✗ Not yet.")  # With `n - 1`, the loop would go on for ever.
    assert ask(f"margin = {MARGIN}.mean()").said.startswith("✓ Right.")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ('margin = (shop["sales"].head(9) - shop["cost"]).mean()', "cannot pair them up"),
        ('margin = ((shop["sales"] - 7.25) / shop["sales"].max()).sum()', "no use for `7.25`"),
        ('margin = shop[["sales", "cost"]].mean()', "one each for `sales` and `cost`"),
        ('margin = 0\nfor n in range(3):\n    margin += shop["cost"].mean()', "uses `n`"),
        (f"gaps = []\ngaps.append({MARGIN})\nmargin = len(shop)", "makes `gaps` and never uses"),
        (f"margin = {MARGIN}.mean() / 100", "/ 100`"),
        (f"margin = ...\nmine = {MARGIN}.mean()", "The cell also makes `mine`"),
    ],
)
def test_with_no_repair_there_is_still_a_clue(ask, code, words):
    assert words in ask(code).said


def test_a_loop_that_draws_samples_is_asked_about_its_unused_seed(ask):
    code = 'for seed in range(3):\n    margin = shop["cost"].sample(9, random_state=1).mean()'
    assert "uses `seed`" in ask(code).said


def test_a_loop_may_only_repeat_if_the_solutions_does():
    code = "for i in range(9):\n    total += rng.normal()"
    assert not loop_slip(code, code.replace("for i", "for _"))


def test_a_list_that_is_kept_on_each_turn_may_start_afresh(ask):
    code = (
        'rows = []\nfor name in ["sales", "cost"]:\n    row = []\n'
        "    row.append(shop[name].mean())\n    rows.append(row)\nmargin = np.mean(rows)"
    )
    assert "empties" not in ask(code).said
    code = "for name in shop:\n    row = []\n    row.append(name)\nmargin = len(row)"
    assert "empties `row`" in ask(code).said


@pytest.mark.parametrize(
    "line", ["rows.append({})", "rows += [{}]", "rows[0] = {}", "rows.insert(0, [1, {}])"]
)
def test_no_trial_puts_a_list_inside_itself(line):
    variables = trial.copies({"rows"}, {"rows": [1]}, {})
    trial.run(edited(ast.parse(line.format("[2]")).body, {}), variables)
    with pytest.raises(RecursionError):
        trial.run(edited(ast.parse(line.format("rows")).body, {}), variables)


def test_a_cell_that_cannot_be_rerun_is_not_called_random(ask):
    code = (
        "costs = []\ndef fill():\n    costs.extend(shop.cost)\nfill()\n"
        "margin = pd.Series(costs, dtype=float).mean()"
    )
    assert "each time" not in ask(code).said


def test_a_timed_line_is_quoted_as_it_was_typed(ask):
    assert 'Is `"rent"`' in ask(f"%time margin = {MARGIN.replace('cost', 'rent')}.mean()").said


def test_a_weak_model_is_told_what_holds_it_back():
    rows = pd.DataFrame(np.random.RandomState(0).uniform(1, 9, (80, 3)), columns=[*"abc"])
    rows["y"] = np.log(rows["a"]) + rows["b"] * rows["c"]
    ours = smf.ols("y ~ np.log(a) + b * c", rows).fit()
    for formula, words in {
        "y ~ 1": "same for every row",
        "y ~ a": "uses only `a`",
        "y ~ a + b * c": "straight lines",
        "y ~ np.log(a) + b + c": "no interaction",
    }.items():
        assert words in weakness(smf.ols(formula, rows).fit(), ours, rows.drop(columns="y"))
