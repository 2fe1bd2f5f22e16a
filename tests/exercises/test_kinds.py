"""Plots, predictors, models of the student's own choosing, and questions with several answers."""

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest

from labkit.course.audit import audit
from labkit.course.cells import make_notebook
from labkit.errors import LabkitError
from labkit.exercises import Source
from labkit.exercises.forms import wrong_form
from labkit.exercises.plain import to_plain

SOURCE = """
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
import labkit
# %%
lab = labkit.Homework("kinds", student_id="")
# %% tags=["key"]
from labkit.exercises import exercise, question, right, wrong
new_ads = labkit.data.advertising(n=150, seed=9)
new_customers = labkit.data.purchases(n=400, seed=9)
new_customers["bought"] = (new_customers.pop("purchase") == "Yes").astype(int)
# %% tags=["given"]
birds = labkit.data.load("penguins").dropna()
birds = birds.rename(columns={"flipper_length_mm": "flipper", "body_mass_g": "mass"})
ads, media = labkit.data.advertising(), ["youtube", "facebook"]
customers = labkit.data.purchases()
customers["bought"] = (customers["purchase"] == "Yes").astype(int)
# %% tags=["exercise"]
@exercise
def dots(birds):
    "Label both axes."
    return sns.scatterplot(birds, x="flipper", y="mass")
@dots.mistake
def bill_for_flipper(birds):
    "That is the bill."
    return sns.scatterplot(birds, x="bill_length_mm", y="mass")
@exercise
def coloured(birds):
    "Ask."
    return sns.scatterplot(birds, x="flipper", y="mass", hue="species")
@exercise
def trend(birds):
    "Ask."
    return sns.regplot(birds, x="flipper", y="mass", ci=None)
@exercise
def level(birds):
    "Ask."
    ax = sns.scatterplot(birds, x="flipper", y="mass")
    ax.axhline(4000)
    plt.show()
    return ax
@exercise
def spread(birds):
    "Ask."
    return sns.histplot(birds, x="mass")
@exercise
def means(birds):
    "Ask."
    return sns.barplot(birds, x="species", y="mass")
@exercise
def boxes(birds):
    "Ask."
    return sns.boxplot(birds, x="species", y="mass")
@exercise
def heat(ads):
    "Ask."
    return sns.heatmap(ads.corr())
@exercise(tried_on=new_ads)
def near(ads, media):
    "Ask."
    return make_pipeline(StandardScaler(), KNeighborsRegressor(7)).fit(ads[media], ads["sales"])
@near.mistake
def unscaled(ads, media):
    "Scale first."
    return KNeighborsRegressor(7).fit(ads[media], ads["sales"])
@exercise(tried_on=new_ads, outcome="sales")
def best(ads):
    "Ask."
    return smf.ols("sales ~ youtube * facebook", ads).fit()
@exercise(tried_on=new_customers, outcome="bought")
def buyers(customers):
    "Ask."
    return smf.logit("bought ~ income + engagement + gender", customers).fit(disp=0)
which = question(
    "Ask.", right("A", "Yes."), wrong("B", "Not b."), right("C", "So."), wrong("D", "Not d."),
    part_marks=True,
)
"""
LABELS = '; plt.xlabel("a"); plt.ylabel("b")'
GROUPS = "birds.groupby('species')['mass']"
FIT = "np.polyval(np.polyfit(birds.flipper, birds.mass, 1), birds.flipper)"
SCATTER = "it = sns.scatterplot(birds, x='flipper', y='mass')"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    matplotlib.use("agg")
    path = tmp_path_factory.mktemp("kinds") / "kinds.py"
    path.write_text(SOURCE, encoding="utf-8")
    return Source(path)


def judge(source, name, code):
    variables = source.imports | source.key()._givens.all()
    plt.close("all")
    exec(code, variables)
    answer = to_plain(variables["it"], source.exercises[name].trials)
    plt.close("all")
    return source.key().judge(name, answer)


@pytest.mark.parametrize(
    ("name", "code", "outcome"),
    [
        ("dots", "it = plt.scatter(birds.flipper, birds.mass)" + LABELS, "right"),
        ("dots", "it = plt.plot(birds.flipper, birds.mass, 'o')" + LABELS, "right"),
        ("dots", "it = birds.sample(frac=1).plot.scatter('flipper', 'mass')", "right"),
        ("dots", "it = sns.lmplot(birds, x='flipper', y='mass', hue='sex', ci=None)", "right"),
        ("dots", "it = plt.scatter(birds.flipper, birds.mass)", "unlabelled_axis"),
        ("dots", "it = sns.scatterplot(x=birds.flipper, y=birds.mass.rename())", "unlabelled_axis"),
        ("dots", "it = birds.plot.scatter('mass', 'flipper')", "swapped_axes"),
        ("dots", "it = birds.plot.scatter('bill_length_mm', 'mass')", "bill_for_flipper"),
        ("dots", "it = birds.plot.scatter('flipper', 'year')", "wrong_variable"),
        ("dots", "it = birds.head(50).plot.scatter('flipper', 'mass')", "wrong_rows"),
        ("dots", "it = plt.scatter(birds.flipper, sorted(birds.mass))", "unpaired"),
        ("dots", "it = birds.plot('flipper', 'mass')", "wrong_kind_of_plot"),
        ("dots", "it = birds.plot.scatter('flipper', 'mass', logy=True)", "wrong_scale"),
        ("dots", "it = plt.gca()", "wrong_form"),
        ("dots", "it = None", "wrong_form"),
        ("coloured", "it = [plt.scatter(g.flipper, g.mass) for _, g in birds.groupby('species')]" + LABELS, "right"),
        ("coloured", SCATTER.replace("')", "', hue='island')"), "wrong_groups"),
        ("coloured", SCATTER, "wrong_groups"),
        ("trend", f"{SCATTER}; it.plot(birds.flipper, {FIT})", "right"),
        ("trend", f"{SCATTER}; it.plot(birds.flipper, {FIT} + 150)", "wrong_line"),
        ("trend", SCATTER, "missing_line"),
        ("level", f"{SCATTER}; it.plot([172, 231], [4000, 4000])", "right"),
        ("level", f"{SCATTER}; it.axhline(4300)", "wrong_line"),
        ("spread", "it = plt.hist(birds.mass, bins=30, density=True)" + LABELS, "right"),
        ("spread", "it = plt.hist(birds.mass, rwidth=0.8)" + LABELS, "right"),
        ("spread", "it = birds.mass.plot.hist()" + LABELS, "right"),
        ("spread", "it = sns.displot(birds, y='mass', binwidth=250, kde=True)", "right"),
        ("spread", "it = sns.histplot(birds, x='mass', hue='sex', multiple='stack')", "right"),
        ("spread", "it = sns.histplot(birds, x='flipper')", "wrong_values"),
        ("spread", "it = sns.histplot(birds[birds.sex == 'male'], x='mass')", "wrong_values"),
        ("spread", "it = sns.countplot(birds, x='species')", "wrong_kind_of_plot"),
        ("means", f"it = {GROUPS}.mean().sort_values().plot.barh()" + LABELS, "right"),
        ("means", f"it = plt.bar(['A', 'C', 'G'], {GROUPS}.mean())" + LABELS, "right"),
        ("means", f"it = plt.bar(birds.species.unique(), {GROUPS}.mean())", "wrong_order"),
        ("means", f"it = {GROUPS}.median().plot.bar()", "wrong_values"),
        ("means", "it = sns.barplot(birds, x='sex', y='mass')", "wrong_groups"),
        ("boxes", "it = birds.boxplot('mass', by='species')" + LABELS, "right"),
        ("boxes", "it = sns.boxplot(birds, y='species', x='mass', hue='species')", "right"),
        ("boxes", f"it = plt.boxplot([g for _, g in {GROUPS}])" + LABELS, "right"),
        ("boxes", "it = sns.boxplot(birds, x='island', y='mass')", "wrong_values"),
        ("heat", "it = plt.imshow(ads.corr()); plt.colorbar()", "right"),
        ("heat", "it = sns.heatmap(ads.cov())", "wrong_values"),
        ("near", "it = make_pipeline(StandardScaler(), KNeighborsRegressor(7)).fit(ads[media[::-1]], ads.sales)", "right"),
        ("near", "it = KNeighborsRegressor(7).fit(ads[media], ads.sales)", "unscaled"),
        ("near", "it = LinearRegression().fit(ads[media], ads.sales)", "wrong_kind_of_model"),
        ("near", "it = make_pipeline(StandardScaler(), KNeighborsRegressor(8)).fit(ads[media], ads.sales)", None),
        ("near", "it = KNeighborsRegressor(7)", "wrong_form"),
        ("best", "it = smf.ols('sales ~ youtube * facebook + newspaper', ads).fit()", "right"),
        ("best", "f = smf.ols('I(sales / 2) ~ youtube * facebook', ads).fit()\ndef it(rows): return 2 * f.predict(rows)", "right"),
        ("best", "it = sm.OLS(ads.sales, sm.add_constant(ads[media])).fit()", "short_of_the_top_band"),
        ("best", "it = DummyRegressor().fit(ads[media], ads.sales)", "no_better_than_baseline"),
        ("best", "it = LinearRegression().fit(ads, ads.sales)", "function_failed"),
        ("best", "def it(rows): return rows.youtube * np.nan", "unusable_predictions"),
        ("best", "def it(rows): return rows.youtube[:3]", "unusable_predictions"),
        ("best", "it = 1.2", "wrong_form"),
        ("buyers", "X = pd.get_dummies(customers[['income', 'engagement', 'gender']])\nit = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, customers.purchase)", "right"),
        ("buyers", "it = smf.logit('I(1 - bought) ~ engagement', customers).fit(disp=0)", "no_better_than_baseline"),
        *[("which", f"it = {x!r}", "right") for x in ["ac", "C, A", "(a) and (c)", ["a", "c"]]],
        ("which", "it = {'c', 'a'}", "right"),
        ("which", "it = 'a'", "too_few"),
        ("which", "it = 'abcd'", "chose_b"),
        ("which", "it = 'a or c'", "wrong_form"),
        ("which", "it = 'ae'", "wrong_form"),
    ],
)  # fmt: skip
def test_each_route_gets_its_verdict(source, name, code, outcome):
    verdict = judge(source, name, code)
    assert (verdict.mistake if verdict.status == "wrong" else verdict.status) == outcome, verdict


def test_the_score_is_scikit_learns_and_the_bands_give_credit(source):
    rows, fit = (
        source.exercises["best"].solve.__globals__["new_ads"],
        "smf.ols('sales ~ youtube', ads).fit()",
    )
    verdict = judge(source, "best", f"it = {fit}")
    forecast = eval(fit, source.imports | source.key().givens("best")).predict(rows)
    assert f"your RMSE is {np.sqrt(np.mean((rows.sales - forecast) ** 2)):.4g}." in verdict.message
    assert f"baseline's is {rows.sales.std(ddof=0):.4g}," in verdict.message
    assert verdict.credit == 0.5
    credits = [judge(source, "which", f"it = {x!r}").credit for x in ("a", "abc", "ab", "abcd")]
    assert credits == [0.5, 0.5, 0, 0]


def test_a_handout_has_the_forms_and_bands_but_no_outcome(source):
    audit(source)
    text = "\n".join(cell.source for cell in make_notebook(source).cells)
    assert "It passes if it scores at most 5% worse than our own model." in text
    assert "One that only beats the baseline earns 50% of the points." in text
    [forms] = [cell for cell in text.split("lab.expect(") if "'dots': 'plot'" in cell]
    assert "'sales'" not in forms.split("'best': [")[1] and "'bought'" not in forms
    assert wrong_form(to_plain("a, c"), "letters") is None


def test_the_key_never_draws_on_a_students_figure(source):
    ax = plt.gca()
    source.key("someone").form("level")
    assert plt.get_fignums() == [ax.figure.number] and plt.gca() is ax and not ax.has_data()
    plt.close("all")


def test_a_tampered_answer_is_never_right(source):
    for name in ("dots", "spread", "near", "best"):
        plain = source.key().result(name, source.exercises[name].solve)
        for field in plain.keys() & {"panels", "values"}:
            for junk in (None, [], [[]], [{"marks": [{"shape": "points"}]}], "x", [1e308]):
                assert source.key().judge(name, plain | {field: junk}).credit == 0


def test_no_exercise_may_build_on_a_free_choice(source, tmp_path):
    more = '@exercise\ndef r2(best):\n    "Ask."\n    return best.rsquared\n'
    (tmp_path / "kinds.py").write_text(SOURCE + more, encoding="utf-8")
    with pytest.raises(LabkitError, match="r2: it builds on best"):
        audit(Source(tmp_path / "kinds.py"))
