"""The boosting explorer agrees with scikit-learn, and refuses data that it cannot use."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import root_mean_squared_error

from labkit import data, explore
from labkit.explore.gallery.boosting import RATES


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("own", [False, True])
def test_errors_and_curve_are_scikit_learns(rate, own):
    table = {"data": data.load("concrete"), "x": "age_days", "y": "strength", "seed": 2}
    explorer = explore.boosting(**table if own else {})
    # Whole numbers, since scikit-learn's float32 can move a row that lies exactly on a cut.
    x, y, train = (100 * explorer.x[:, None]).round(), explorer.y, explorer.train
    for trees in (1, 7, 300):
        model = GradientBoostingRegressor(n_estimators=trees, learning_rate=rate, max_depth=1)
        forecast = model.fit(x[train], y[train]).predict(x)
        explorer.set(trees=trees, learning_rate=rate)
        for name, rows in {"train_rmse": train, "held_out_rmse": explorer.held_out}.items():
            expected = root_mean_squared_error(y[rows], forecast[rows])
            assert explorer.numbers[name] == pytest.approx(expected)
        drawn = explorer.forecast(explorer.x[train], explorer.now)
        np.testing.assert_allclose(drawn, forecast[train], rtol=1e-6)


def test_no_trees_is_the_training_mean():
    explorer = explore.boosting().set(trees=0)
    assert explorer.numbers["train_rmse"] == pytest.approx(explorer.y[explorer.train].std())


def test_a_predictor_that_varies_only_in_held_out_rows_is_refused():
    table = pd.DataFrame({"x": np.arange(20.0), "y": np.arange(20.0)})
    rare = table.index == explore.boosting(data=table).held_out[0]
    with pytest.raises(ValueError, match="same in every training row"):
        explore.boosting(data=table.assign(x=rare.astype(int)))
