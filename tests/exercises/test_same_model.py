"""One model by any route is right, and another model with the same numbers is not."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression, LogisticRegressionCV, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from labkit.exercises import exercise
from labkit.exercises.judge import judge
from labkit.exercises.plain import to_plain

pytestmark = pytest.mark.filterwarnings("ignore")
NUMBERS, LABELS = ["area", "age"], ["district", "floor"]
FORMULA = "area + age + district + floor"


def draw(seed):
    rng = np.random.RandomState(seed)
    rows = pd.DataFrame({"area": rng.normal(70, 15, 400), "age": rng.uniform(0, 60, 400)})
    rows["district"] = rng.choice(["Centre", "Harbour", "Park"], 400)
    rows["floor"] = rng.choice(["ground", "upper"], 400)
    rows["rent"] = 20 * rows.area - 4 * rows.age + rng.normal(0, 150, 400)
    rows["rent"] += 200 * (rows.district == "Park") + 90 * (rows.floor == "upper")
    return rows.assign(dear=(rows.rent + rng.normal(0, 300, 400) > 1400).astype(int))


def outcome(answer, expected):
    @exercise
    def task():
        """Fit it."""

    verdict = judge(task, to_plain(answer), lambda _: to_plain(expected))
    return verdict.mistake or verdict.status


def codings(rows):
    every = pd.get_dummies(rows[NUMBERS + LABELS], dtype=float)
    yield every
    for dropped in ("district_Centre", "district_Harbour", "district_Park"):
        yield every.drop(columns=[dropped, "floor_upper"]).iloc[:, ::-1]
        yield every.drop(columns=dropped).to_numpy()


def prepared(scaler, **encoding):
    return make_column_transformer((OneHotEncoder(**encoding), LABELS), (scaler, NUMBERS))


@pytest.mark.parametrize("seed", range(3))
def test_a_linear_model_passes_under_any_coding(seed):
    rows = draw(seed)
    model = smf.ols(f"rent ~ {FORMULA}", rows)
    fits = [LinearRegression().fit(table, rows.rent) for table in codings(rows)]
    fits += [sm.OLS(rows.rent, sm.add_constant(table)).fit() for table in codings(rows)]
    ones = sm.add_constant(pd.get_dummies(rows[NUMBERS + LABELS], drop_first=True, dtype=float))
    fits += [LinearRegression(fit_intercept=b).fit(ones, rows.rent) for b in (False, True)]
    fits += [LinearRegression(fit_intercept=False).fit(next(codings(rows)), rows.rent)]
    fits += [
        make_pipeline(steps, last).fit(rows[NUMBERS + LABELS], rows.rent)
        for steps, last in [
            (prepared(StandardScaler()), LinearRegression()),
            (prepared(MinMaxScaler(), drop="first"), Ridge(alpha=0)),
            (prepared("passthrough", drop=["Park", "upper"]), LinearRegression()),
        ]
    ]
    fits += [model.fit_regularized(alpha=0), smf.ols(f"rent ~ 0 + {FORMULA}", rows).fit()]
    assert [outcome(fit, model.fit()) for fit in fits] == ["right"] * len(fits)


@pytest.mark.parametrize("seed", range(3))
def test_no_coding_lets_another_model_pass(seed):
    rows = draw(seed)
    expected = smf.ols(f"rent ~ {FORMULA}", rows).fit()
    fits = [LinearRegression().fit(table, rows.rent[:300]) for table in codings(rows[:300])]
    fits += [Ridge(alpha=5).fit(table, rows.rent) for table in codings(rows)]
    fits += [LinearRegression().fit(table, rows.rent + 50) for table in codings(rows)]
    fits += [smf.ols(f"rent ~ {FORMULA}", rows).fit_regularized(alpha=1)]
    assert "right" not in [outcome(fit, expected) for fit in fits]


def test_a_logistic_model_passes_from_a_search_or_another_coding():
    rows = draw(0)
    model = smf.logit(f"dear ~ {FORMULA}", rows)
    plain = LogisticRegression(C=np.inf, solver="newton-cholesky")
    table = pd.get_dummies(rows[NUMBERS + LABELS], drop_first=True)
    for fit in [
        model.fit_regularized(alpha=0, disp=0),
        LogisticRegressionCV(Cs=[1e9], solver="newton-cholesky").fit(table, rows.dear),
        GridSearchCV(plain, {"tol": [1e-8]}).fit(table, rows.dear),
        plain.fit(list(codings(rows))[-2], rows.dear),
    ]:
        assert outcome(fit, model.fit(disp=0)) == "right"


@pytest.mark.parametrize(
    "swap",
    [
        lambda rows: rows.rename(columns={"area": "age", "age": "area"}),
        lambda rows: rows.replace({"Harbour": "Park", "Park": "Harbour"}),
    ],
)
def test_coefficients_under_the_wrong_names_fail(swap):
    rows = draw(0)
    expected, swapped = (smf.ols(f"rent ~ {FORMULA}", r).fit() for r in (rows, swap(rows)))
    assert outcome(swapped, expected) == "swapped_columns"
    for table in codings(swap(rows)):
        fit = LinearRegression().fit(table, rows.rent)
        # A bare array says nothing of which column is which.
        assert (outcome(fit, expected) == "right") == isinstance(table, np.ndarray)


def test_the_names_that_statsmodels_invents_are_not_held_against_an_array():
    rows = draw(0).rename(columns={"area": "x1", "age": "x2"})
    fit = sm.OLS(rows.rent.to_numpy(), sm.add_constant(rows[["x2", "x1"]].to_numpy())).fit()
    assert outcome(fit, smf.ols("rent ~ x1 + x2", rows).fit()) == "right"


def test_a_tree_must_predict_the_same_outcome_from_the_same_columns():
    rows = draw(0)

    def tree(labels, columns=rows[NUMBERS], kind=DecisionTreeClassifier):
        return kind(max_depth=2, random_state=0).fit(columns, labels)

    expected = tree(rows.dear)
    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [2]})
    for same in [
        search.fit(rows[NUMBERS], rows.dear),
        tree(rows.dear.map({0: "No", 1: "Yes"})),
        tree(rows.dear.map({0: "usual", 1: "dear"})),
        tree(rows.dear == 1, rows[NUMBERS[::-1]].to_numpy()),
    ]:
        assert outcome(same, expected) == "right"
    for opposite in (1 - rows.dear, rows.dear == 0, rows.dear.map({1: "No", 0: "Yes"})):
        assert outcome(tree(opposite), expected) == "modelled_other_class"
    renamed = rows[NUMBERS].set_axis(NUMBERS[::-1], axis=1)
    assert outcome(tree(rows.dear, renamed), expected) == "swapped_columns"
    shifted, right = (tree(y, kind=DecisionTreeRegressor) for y in (-rows.rent, rows.rent))
    assert outcome(shifted, right) == "modelled_other_class"
