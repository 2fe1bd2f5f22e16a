"""A student's own data and models, and the messages for input that cannot be drawn."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

import labkit
from labkit import data, explore

STORES, PURCHASES, LINE, GRID = data.stores(), data.purchases(), data.line(), data.power_grid()
TWO = ["fuel_share", "juice_share"]


@pytest.mark.parametrize(
    ("name", "x"),
    [
        ("fit_line", TWO[:1]),
        ("outlier", TWO[:1]),
        ("plane", TWO),
        ("sign_flip", TWO),
        ("noise_predictors", TWO),
    ],
)
def test_a_fit_gives_the_same_as_its_columns(name, x):
    make = getattr(explore, name)
    expected = make(data=STORES, x=x, y="total_revenue").numbers
    by_formula = smf.ols("total_revenue ~ " + " + ".join(x), STORES).fit()
    by_arrays = sm.OLS(STORES.total_revenue.to_numpy(), sm.add_constant(STORES[x].to_numpy())).fit()
    assert make(fit=by_formula).numbers == pytest.approx(expected)
    assert make(fit=by_arrays).numbers == pytest.approx(expected)


def test_a_fits_extra_parameter_is_not_taken_for_a_column():
    counts = LINE.assign(y=np.random.RandomState(0).negative_binomial(2, 0.3, len(LINE)))
    fit = smf.negativebinomial("y ~ x", counts).fit(disp=0)
    assert explore.fit_line(fit=fit).numbers == explore.fit_line(data=counts).numbers


def test_positive_picks_the_class_whose_probability_is_drawn():
    yes, no = (
        explore.logistic_curve(data=PURCHASES, x="engagement", y="purchase", positive=label)
        for label in ("Yes", "No")
    )
    assert (yes.classes, no.classes) == (["No", "Yes"], ["Yes", "No"])
    assert yes.best_slope == pytest.approx(-no.best_slope) and yes.best_slope > 0


def test_a_glm_on_text_is_labelled_with_the_class_that_it_models():
    fit = smf.glm("purchase ~ engagement", PURCHASES, family=sm.families.Binomial()).fit()
    explorer = explore.threshold(fit=fit)
    assert explorer.classes[1] == "purchase[No] = 1"
    assert explorer.numbers["tp"] == ((fit.predict() > 0.5) & (PURCHASES.purchase == "No")).sum()
    assert explore.logistic_curve(fit=fit).best_slope == pytest.approx(
        fit.params["engagement"], 1e-5
    )


def test_threshold_uses_a_logits_probabilities_and_the_costs_given():
    fit = smf.logit("failure ~ temperature", GRID).fit(disp=False)
    numbers = explore.threshold(fit=fit, fp_cost=0.25, fn_cost=300).numbers
    (_, fp), (fn, _) = fit.pred_table()
    assert numbers["cost"] == 0.25 * fp + 300 * fn


def awkward_table(rows):
    """Tiny and huge units, whole numbers, nullable columns and a shuffled index."""
    random = np.random.RandomState(rows)
    a, b, noise = random.normal(size=(3, rows))
    table = pd.DataFrame(
        {"tiny": 1e-6 * a, "big year": (2e6 + 1e4 * b).round(), "y": 1e8 * (a + noise)}
    )
    return table.assign(won=a + 2 * noise > 0).convert_dtypes().sample(frac=1, random_state=0)


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
@pytest.mark.parametrize(
    ("name", "x", "y", "rows"),
    [
        ("fit_line", "big year", "y", 5000),
        ("outlier", "tiny", "y", 5),
        ("flexibility", "big year", "y", 10),
        ("noise_predictors", "tiny", "y", 12),
        ("sign_flip", ["tiny", "big year"], "y", 7),
        ("plane", ["tiny", "big year"], "y", 5000),
        ("logistic_curve", "big year", "won", 5000),
        ("hyperplane", ["tiny", "big year"], "won", 30),
        ("tree_depth", ["tiny", "big year"], "won", 20),
        ("softmax", ["tiny", "big year"], "won", 5000),
    ],
)
def test_awkward_tables_draw_at_both_ends(name, x, y, rows):
    explorer = getattr(explore, name)(data=awkward_table(rows), x=x, y=y)
    frames = set()
    for end in (0, 1):
        explorer.set(**{key: control.ends[end] for key, control in explorer.controls.items()})
        assert np.isfinite(list(explorer.numbers.values())).all()
        frames.add(explorer.canvas.frame(explorer.now))
    assert len(frames) == 2


MISTAKES = {
    "must be a pandas DataFrame": lambda: explore.fit_line(data="stores.csv"),
    "no column 'x'.*'fuel_share'": lambda: explore.fit_line(data=STORES),
    "x= takes a column's name": lambda: explore.fit_line(x=LINE.x, y=LINE.y),
    "y= takes a column's name": lambda: explore.fit_line(data=LINE, y=LINE.y),
    "name in quotes": lambda: explore.fit_line(x=LINE.x.to_numpy(), y=LINE.y.to_numpy()),
    "draws 2 predictors, and you gave 1": lambda: explore.plane(x="youtube"),
    "both a predictor and the outcome": lambda: explore.fit_line(x="y"),
    "at least 5 rows": lambda: explore.fit_line(data=LINE.head(2)),
    "missing 1 of": lambda: explore.fit_line(data=LINE.assign(x=LINE.x.shift())),
    "infinite": lambda: explore.fit_line(data=LINE.replace(0, np.inf)),
    "same in every row": lambda: explore.outlier(data=LINE.assign(x=1)),
    "numbers are needed": lambda: explore.fit_line(data=STORES, x="region", y="total_revenue"),
    "cannot be told apart": lambda: explore.plane(
        data=LINE.assign(z=2 * LINE.x), x=["x", "z"], y="y"
    ),
    "Add .fit": lambda: explore.fit_line(fit=smf.ols("y ~ x", LINE)),
    "but not both": lambda: explore.fit_line(data=LINE, fit=smf.ols("y ~ x", LINE).fit()),
    "has weights": lambda: explore.fit_line(fit=smf.wls("y ~ x", LINE, weights=1 + LINE.x).fit()),
    "fit has weights or": lambda: explore.fit_line(
        fit=smf.gls("y ~ x", LINE, sigma=1 + LINE.x).fit()
    ),
    "chance that 'y' is 1": lambda: explore.threshold(fit=smf.ols("y ~ x", LINE).fit()),
    "no intercept": lambda: explore.fit_line(fit=smf.ols("y ~ x - 1", LINE).fit()),
    "Which class counts as positive": lambda: explore.logistic_curve(
        data=PURCHASES, x="age", y="purchase"
    ),
    "not classes": lambda: explore.logistic_curve(data=LINE, x="x", y="y"),
    "separates the two classes": lambda: explore.logistic_curve(
        data=GRID.assign(failure=GRID.temperature > 80)
    ),
    "draws 2 classes, but 'region' has 4": lambda: explore.hyperplane(
        data=STORES, x=TWO, y="region"
    ),
    "2 to 6 classes": lambda: explore.softmax(data=STORES.head(40), x=TWO, y="store_id"),
    "too few different values": lambda: explore.flexibility(data=LINE.assign(x=LINE.x > 5)),
    "Give both actual=": lambda: explore.threshold(actual=GRID.failure),
    "look like classes": lambda: explore.threshold(actual=GRID.failure, score=GRID.failure),
    "lengths must match": lambda: explore.threshold(actual=[0, 1], score=[0.1, 0.2, 0.3]),
    "only the positive class's": lambda: explore.threshold(
        actual=[0, 1], score=np.array([[0.8, 0.2], [0.3, 0.7]])
    ),
    "score is infinite": lambda: explore.threshold(actual=[0, 1], score=[0.1, np.inf]),
    "fn_cost must be": lambda: explore.threshold(fn_cost=-1),
    "sensitivity must be a fraction.*not 90": lambda: explore.base_rate(sensitivity=90),
    "result of labkit.cross_validate": lambda: explore.folds(5),
    "Choose from 'rmse'": lambda: explore.folds(labkit.cross_validate("y ~ x", LINE), metric="auc"),
    "seed must be": lambda: explore.resample(seed=-1),
    "Choose from slope, intercept": lambda: explore.fit_line().set(gradient=2),
    "slope must be a number from": lambda: explore.fit_line().set(slope=float("nan")),
    "n must be a whole number": lambda: explore.resample().set(n=20.5),
    "broken must be one of": lambda: explore.assumptions().set(broken="curve"),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named(message):
    with pytest.raises((TypeError, ValueError), match=message):
        MISTAKES[message]()


def test_a_refused_setting_changes_nothing():
    explorer = explore.resample()
    before = explorer.settings
    with pytest.raises(ValueError):
        explorer.set(n=50, noise=-1)
    assert explorer.settings == before
