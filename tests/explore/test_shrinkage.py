"""The shrinkage explorer's numbers are those of a scikit-learn pipeline."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from labkit import data, explore
from labkit.explore.gallery.shrinkage import PREDICTORS, STEPS, few_houses

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def assert_agrees(explorer, x, y, seed=0):
    numbers = explorer.numbers
    kind = {"ridge": Ridge, "lasso": Lasso}[explorer.settings["penalty"]]
    alpha = numbers["alpha"]
    model = kind(alpha, tol=1e-10, max_iter=100_000) if alpha else LinearRegression()
    steps = make_pipeline(StandardScaler(), model)
    scores = cross_validate(
        steps,
        x,
        y,
        cv=KFold(5, shuffle=True, random_state=seed),
        scoring="neg_root_mean_squared_error",
        return_train_score=True,
    )
    slopes = steps.fit(x, y)[-1].coef_
    np.testing.assert_allclose(explorer.now.slopes, slopes, atol=1e-5 * y.std())
    assert numbers["kept"] == np.count_nonzero(slopes)
    assert numbers["train_rmse"] == pytest.approx(-scores["train_score"].mean(), rel=1e-4)
    assert numbers["cv_rmse"] == pytest.approx(-scores["test_score"].mean(), rel=1e-4)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("strength", [0, 1, 12, 22, STEPS])
def test_lecture_numbers(penalty, strength):
    houses = few_houses()
    explorer = explore.shrinkage().set(penalty=penalty, strength=strength)
    assert_agrees(explorer, houses[PREDICTORS], houses["log_price"])


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("x", [["youtube"], ["youtube", "facebook", "rare"]])
def test_own_data_with_a_column_that_is_constant_in_one_fold(penalty, x):
    ads = data.advertising().assign(rare=lambda table: (table.index == 3).astype(int))
    explorer = explore.shrinkage(data=ads, x=x, y="sales", seed=4).set(penalty=penalty, strength=9)
    assert_agrees(explorer, ads[x], ads["sales"], seed=4)
    assert explorer.still().startswith(b"\x89PNG")


def test_only_the_lasso_reaches_zero():
    strongest = explore.shrinkage().set(strength=STEPS)
    assert strongest.numbers["kept"] == len(PREDICTORS)
    assert strongest.set(penalty="lasso").numbers["kept"] == 0


def test_remarks_point_towards_the_lowest_error():
    explorer = explore.shrinkage()
    assert "least squares" in explorer.remark(explorer.now)
    best = int(explorer.paths["ridge"].cv.argmin())
    for strength, word in [(1, "stronger"), (best, "Within"), (STEPS, "weaker")]:
        assert word in explorer.remark(explorer.set(strength=strength).now)


def test_too_many_predictors_are_refused():
    table = pd.DataFrame(np.random.RandomState(0).normal(size=(80, 22))).add_prefix("v")
    with pytest.raises(ValueError, match="room for 20 predictors"):
        explore.shrinkage(data=table, x=list(table)[1:], y="v0")
