"""An error in an exercise's cell is explained. Any other looks as it always did."""

import pytest

SET_UP = """
import numpy as np, pandas as pd, statsmodels.formula.api as smf, labkit
from sklearn.tree import DecisionTreeClassifier
lab = labkit.Homework("hw", student_id="s1")
lab.expect({"slope": "number", "total": "number", "pick": "letter", "half": "function"},
           {"half": [[{"kind": "list", "values": [1, 2], "labels": None}]]})
ads = pd.DataFrame({"sales": [3.0, 5, 6, 9], "youtube": [1.0, 2, 3, 4], "town": list("abab")})
x, fit, slope = ads["youtube"], smf.ols("sales ~ youtube", ads).fit(), ...
towns = smf.ols("sales ~ town", ads).fit()
"""
CASES = {
    "total = (x ^ 2).sum()": "`^` is not a power",
    "total = x.mean * 2": "`x.mean` is a method",
    "total = x.mean.round()": "only with `()`",
    "total = mean(x)": "`something.mean(...)`",
    "total = sqrt(4)": "`np.sqrt(...)`",
    'total = ads["Sales"].sum()': "Did you mean `'sales'`?",
    "total = ads.sale.sum()": "Did you mean the column `sales`?",
    'total = ads.groupby("Town").sum()': "Did you mean `'town'`?",
    'total = Ads["sales"].sum()': "did you mean `ads`?",
    'total = fit.params["Youtube"]': "Did you mean `'youtube'`?",
    "total = fit.params[1]": "`Intercept` and `youtube`",
    'total = smf.ols("sales ~ youtub", ads).fit()': "Did you mean `'youtube'`?",
    "total = ((x > 1) and (x < 4)).sum()": "write `&`",
    "total = (x > 1 & x < 4).sum()": "round brackets of its own",
    'total = smf.ols("sales = youtube", ads).fit()': "`~` where an equation has `=`",
    "total = smf.ols(sales ~ youtube, ads).fit()": "no quotes round it",
    'total = smf.ols("sales ~ youtube", ads).params': "has not been fitted",
    "total = fit.predict(5)": "gives it one number",
    'total = fit.predict(pd.DataFrame({"tv": [1]}))': "a column `youtube`",
    'total = towns.predict(pd.DataFrame({"town": ["A"]}))': "never seen the category `A`",
    "total = DecisionTreeClassifier().fit(x, ads.town)": "double brackets",
    "total = slope * 2": "Answer Exercise 1 first",
    "total = (x.mean()": "never closed",
    "total = 2x": "needs a `*`",
    "total = (x > 4,000).mean()": "with no comma",
    "total = ads[“sales”]": "curly quotes",
    "total <- 3": "`<-` assigns in R",
    "  total = 1\ntotal = 2\n  total = 3": "spaces before it",
    "totl = 3": "under the name `total`",
    'total = np.zeros((2, 2))["a"]': "by position, not by name",
    'total = ads["town"] in ["a", "b"]': "`.isin([...])`",
    "total = |x|": "`np.abs(...)`",
    "total = np.mean(1 / 2, 2 / 3)": "put them in one list",
    "total = x.iloc[: 4 / 2]": "needs a whole number",
    "total = RandomForestClassifier()": "from sklearn.ensemble import",
    'total = smf.ols("sales ~ np.log(youtube - 1)", ads).fit()': "makes of a zero",
    'total = smf.ols("sales ~ youtube" + "town", ads).fit()': "has run into the next term",
    'import seaborn as sns\ntotal = sns.boxplot(ads, x="Town")': "Did you mean `'town'`?",
    "sum = 3\ntotal = sum([1])": "`del sum`",
}


def test_each_error_is_explained_and_still_counts_as_one(student):
    student.run(SET_UP)
    replies = {code: student.answer("total", code) for code in CASES}
    assert {code: r.said for code, r in replies.items() if CASES[code] not in r.said} == {}
    for reply in replies.values():
        assert reply.failed and reply.said.startswith("✗ Your code stopped.")
        assert "<details>" in reply.cards[0]["text/html"] and "Traceback" not in reply.printed
    assert 'quotes round it: `"b"`' in student.answer("pick", "pick = b  # your letter").said


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("total += (x.mean()", "never closed"),
        ("if 5 - 1 >= 3\n    total = 1", "needs a `:`"),
        ("def f(a):\n    return a - np.mean(a, axis=0", "never closed"),
        ("total - np.mean(x) = 3", "cannot solve an equation"),
        ("if len(x) > 1:\n    total = max(x, 0)", "`max(x, 0)` needs single values"),
        ("ok = 1 and 2\nif x > 1:\n    total = 1", "`x > 1` gives one for each row"),
        ("total = [v for v in [1] if x > v]", "single"),
        ("total = 1 if x > 1 else 0", "`x > 1` gives one for each row"),
        ("total = (not x > 1).sum()", "write `~`"),
        ("total = (1 < x < 4).sum()", "chains two comparisons"),
    ],
)
def test_sound_code_beside_an_error_is_not_blamed(student, code, words):
    student.run(SET_UP)
    assert words in student.answer("total", code).said


def test_an_error_inside_a_function_is_explained_too(student):
    student.run(SET_UP)
    assert "`^` is not a power" in student.answer("half", "def half(a):\n    return a / 2 ^ 1").said


def test_errors_elsewhere_look_as_they_always_do(student):
    usual = student.run("1 / 0").printed
    student.run(SET_UP)
    student.answer("total", "total = 1 / 0")
    later = student.run("1 / 0")
    assert not later.cards and "Traceback" in usual
    assert later.printed.replace("In[4]", "In[1]") == usual


def test_an_unknown_error_names_its_place_and_stays_text(student):
    student.run(SET_UP + "def f(t):\n    raise RuntimeError('<img src=x onerror=f()>')")
    [card] = student.answer("total", "total = 1 + f(ads)").cards
    assert "stopped at `f(ads)`" in card["text/plain"] and "a whole table" in card["text/plain"]
    assert "<img" not in card["text/html"]


def test_a_cell_above_that_did_not_run_is_named(student):
    student.open("05")
    student.work_up_to("baseline_accuracy")
    said = student.answer("four_counts", "four_counts = [test_p.sum()]").said
    assert "`test_p` is made in a cell above" in said and "shop_fit = " in said


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        ("3", "Hint 1 of 2 for Exercise 3."),
        ('"Exercise 3"', "for Exercise 3."),
        ('" ex3 "', "for Exercise 3."),
        ('"Slope by hand"', "for Exercise 3."),
        ('"question 1"', "for Question 1."),
        ("mean_residuals", "for Exercise 1."),
        ("", "for Exercise 1."),
        ('"slope_byhand"', 'Did you mean `"slope_by_hand"`, which is Exercise 3?'),
        ("99", "There is no exercise"),
        ("[1, 2]", "There is no exercise"),
        ("slope_by_hand", "name in quotes"),
    ],
)
def test_a_hint_may_be_asked_for_in_any_way(student, asked, reply):
    student.run('import labkit\nlab = labkit.Lab("01_simple_regression")\nmean_residuals = 3')
    shown = student.run(f"lab.hint({asked})")
    assert reply in shown.said and "Traceback" not in shown.printed
