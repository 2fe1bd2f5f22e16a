import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from sklearn import model_selection
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from labkit import cross_validate

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "terms",
    [
        "x",
        "1",
        "x - 1",
        "x + I(x**2) + np.log1p(x)",
        "cr(x, df=4) - 1",
        "center(x) * split",
        "bend(x)",
    ],
)
def test_linear_agrees_with_statsmodels_by_hand(line, terms):
    def bend(x):
        return np.maximum(x - 4, 0)

    line = line.set_axis(np.arange(100)[::-1] // 2)  # Row labels play no part.
    cv = cross_validate(f"y ~ {terms}", line, 4, seed=3)
    assert cv.predictions.index.equals(line.index)
    for fold, (train, test) in enumerate(KFold(4, shuffle=True, random_state=3).split(line), 1):
        fit = smf.ols(f"y ~ {terms}", line.iloc[train]).fit()
        expected = fit.predict(line.iloc[test].reset_index()).to_numpy()
        assert cv.predictions.predicted.iloc[test].to_numpy() == approx(expected)
        assert cv.train_scores.rmse[fold] == approx(np.sqrt(fit.ssr / fit.nobs))


def test_raw_polynomials_keep_their_accuracy(line):
    formula = "y ~ " + " + ".join(f"I(x**{power})" for power in range(1, 13))
    cv = cross_validate(formula, line.assign(x=line.x * 100), 3)
    test = cv.predictions.fold == 1
    expected = np.polynomial.Legendre.fit(line.x[~test], line.y[~test], 12)(line.x[test])
    assert list(cv.predictions.predicted[test]) == approx(list(expected), rel=1e-5)


@pytest.mark.parametrize("terms", ["Gender", "Age + Gender * Engagement"])
def test_logistic_agrees_with_statsmodels_by_hand(purchases, terms):
    cv = cross_validate(f"Purchase ~ {terms}", purchases, 3, positive="No", threshold=0.37)
    splits = StratifiedKFold(3, shuffle=True, random_state=0).split(purchases, purchases.Purchase)
    for fold, (train, test) in enumerate(splits, 1):
        fit = smf.logit(f"I(1 - bought) ~ {terms}", purchases.iloc[train]).fit(disp=0)
        p, is_no = fit.predict(purchases.iloc[test]), purchases.bought[test] == 0
        assert list(cv.predictions.probability[test]) == approx(list(p))
        assert cv.scores.sensitivity[fold] == approx((p[is_no] > 0.37).mean())
        assert cv.scores.auc[fold] == approx(roc_auc_score(is_no, p))
    assert "Positive class: No. Threshold: 0.37" in repr(cv)


def by_scikit_learn(model, X, y, scoring):
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    return approx(list(model_selection.cross_val_score(model, X, y, cv=folds, scoring=scoring)))


@pytest.mark.parametrize(
    "model",
    [DecisionTreeClassifier(random_state=1, class_weight={"No": 3, "Yes": 1}), RidgeClassifier()],
)
def test_estimators_get_dummies(purchases, model):
    cv = cross_validate("Purchase ~ Gender + Age", purchases, 3, positive="Yes", model=model)
    X = pd.get_dummies(purchases[["Gender", "Age"]], drop_first=True)
    assert list(cv.scores.auc) == by_scikit_learn(model, X, purchases.Purchase, "roc_auc")
    assert list(cv.scores.accuracy) == by_scikit_learn(model, X, purchases.Purchase, "accuracy")
    assert not hasattr(model, "classes_")


def test_a_pipeline_that_prepares_its_columns_gets_them_raw(tiers):
    tiers.loc[::9, "spend"] = np.nan
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    prepare = make_column_transformer((OneHotEncoder(), ["region"]), remainder=numbers)
    model = make_pipeline(prepare, LogisticRegression())
    cv = cross_validate("tier ~ region + spend + visits", tiers, 3, model=model)
    X = tiers[["region", "spend", "visits"]]
    for ours, theirs in {"weighted_auc": "roc_auc_ovr_weighted", "macro_f1": "f1_macro"}.items():
        assert list(cv.scores[ours]) == by_scikit_learn(model, X, tiers.tier, theirs)


def test_estimators_take_transforms_and_are_seeded(line, purchases):
    ours = cross_validate("y ~ x + I(x**2)", line, model=LinearRegression()).scores
    assert ours.to_numpy() == approx(cross_validate("y ~ x + I(x**2)", line).scores.to_numpy())
    tree = DecisionTreeClassifier(splitter="random")
    first, second = (
        cross_validate("bought ~ Age + Income", purchases, 2, model=tree) for _ in "12"
    )
    assert first.scores.equals(second.scores)


@pytest.mark.parametrize(
    ("outcome", "options", "fitted"),
    [
        ("fold", {}, "linear"),
        ("fold", {"kind": "logistic"}, "multinomial logistic"),
        ("C(fold)", {}, "multinomial logistic"),
        ("I(fold % 2)", {}, "logistic"),
        ("I(fold % 2)", {"kind": "linear"}, "linear"),
        ("I(fold % 2 + 1)", {}, "linear"),
        ("I(fold % 2 + 1)", {"positive": 2}, "logistic"),
        ("I(tier == 'gold')", {}, "logistic"),
    ],
)
def test_says_which_model_it_chose(tiers, outcome, options, fitted):
    assert f"of {fitted} regression" in repr(
        cross_validate(f"{outcome} ~ spend", tiers, 2, **options)
    )


def test_column_types_and_names_make_no_difference(tiers):
    expected = cross_validate("tier ~ visits + region", tiers, 3).scores.to_numpy()
    categories = tiers.astype(
        {"tier": "category", "region": pd.CategoricalDtype(["east", "north", "south", "west"])}
    )
    for table in [tiers.convert_dtypes(), categories]:
        table = table.rename(columns={"tier": "the tier", "visits": "visits a year"})
        cv = cross_validate("Q('the tier') ~ Q('visits a year') + region", table, 3)
        assert cv.scores.to_numpy() == approx(expected, nan_ok=True)


def test_separation_and_undefined_scores_are_explained(line, purchases):
    cv = cross_validate("I(x > 5) ~ x", line, 3)
    assert cv.train_scores.accuracy.min() == 1
    assert "separate the classes" in repr(cv)
    assert "NPV is undefined in 2 of 2 folds" in repr(cross_validate("bought ~ 1", purchases, 2))
    assert "outcome does not vary" in repr(cross_validate("y ~ x", line[:8], 8))


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("spend ~ gappy", {}, "'gappy' is missing 1 of"),
        ("gappy ~ spend", {}, "gappy is missing 1 of"),
        ("spend ~ rare", {}, "rare is 'odd'"),
        ("spend ~ C(rare, Sum)", {}, "rare is 'odd'"),
        ("spend ~ rare", {"model": LinearRegression()}, "rare is 'odd'"),
        ("spend ~ C(visits)", {"folds": np.arange(300) < 290}, "training rows lack"),
        ("rare ~ spend", {"positive": "odd"}, "too few"),
        ("rare ~ spend", {"positive": "odd", "folds": [0, 1] * 150}, "training rows lack"),
        ("spend ~ Visits", {}, "The columns are 'visits'"),
        ("Spend ~ visits", {}, "The columns are 'visits'"),
        ("spend ~ my visits", {}, "spaces"),
        ("spend ~ .", {}, "Name each predictor"),
        ("visits", {}, "one outcome"),
        ("spend ~ I(visits - visits.mean())", {}, "depends on other rows"),
        ("visits ~ pd.qcut(spend, 4)", {}, "fixed edges"),
        ("standardize(spend) ~ visits", {}, "held-out outcomes"),
        ("visits ~ bs(spend, df=4)", {}, "lower_bound"),
        ("spend ~ np.log(fold - 1)", {}, "infinite"),
        ("spend ~ np.log(fold - 3)", {}, "negative"),
        ("tier ~ spend", {"positive": "gold"}, "two classes"),
        ("tier ~ spend", {"threshold": 0.3}, "two classes"),
        ("tier ~ spend", {"kind": "linear"}, "predicts a number"),
        ("I(fold > 2) ~ spend", {"threshold": 50}, "between 0 and 1"),
        ("spend ~ visits", {"kind": "logistic"}, "not classes"),
        ("spend ~ visits", {"folds": 1}, "from 2"),
        ("spend ~ visits", {"folds": [1, 2]}, "lengths"),
        ("spend ~ visits", {"folds": pd.Series([1, 2] * 150)[::-1]}, "indexes"),
    ],
)
def test_refuses_what_would_give_a_wrong_number(tiers, formula, options, message):
    tiers = tiers.assign(gappy=tiers.visits.shift(), rare=["odd"] + ["usual"] * 299)
    with pytest.raises(ValueError, match=message):
        cross_validate(formula, tiers, **options)
