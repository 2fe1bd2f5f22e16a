"""The wrong routes to the exercises of hw12_ensembles.py."""

from labkit.mistakes import errors, inputs, rows

# pruned_errors ------------------------------------------------------------------------------------

pruned_errors.knows(
    inputs.used_other_setting({"ccp_alpha=10": "ccp_alpha=0"}),
    inputs.stopped_too_soon(
        "[error**2 for error in pruned_errors]",
        reached="the MSE on each part",
        then="Take the square roots.",
    ),
)


@pruned_errors.mistake
def fitted_to_all_rows(stays, early, spring, predictors):
    """Your tree was fitted to all of `stays`, so it has seen the spring. Fit it to `early`."""
    tree = DecisionTreeRegressor(ccp_alpha=10, random_state=1)
    tree.fit(stays[predictors], stays["rate"])
    return [rmse(part["rate"], tree.predict(part[predictors])) for part in (early, spring)]


# bagged_rmse --------------------------------------------------------------------------------------

bagged_rmse.knows(
    errors.error_measures(actual='spring["rate"]', forecast="np.mean(forecasts, axis=0)"),
    inputs.used_other_setting(
        {"replace=True": "replace=False"},
        say="Your samples only reorder the rows. A bootstrap sample is drawn with replacement.",
    ),
    inputs.used_other_model(
        'rmse(spring["rate"], forecasts[-1])',
        used="the last tree alone",
        wanted="the average of all three trees' forecasts",
    ),
)


@bagged_rmse.mistake
def averaged_the_errors(spring, forecasts):
    """That is the mean of the three trees' RMSEs. Average their forecasts, and then score those."""
    return np.mean([rmse(spring["rate"], row) for row in forecasts])


# boost_once ---------------------------------------------------------------------------------------


def leaf_means(values, goes_left):
    return np.where(goes_left == 1, values[goes_left == 1].mean(), values[goes_left == 0].mean())


@boost_once.mistake(credit=0.5)
def left_out_learning_rate(actual, so_far, goes_left, learning_rate):
    """You added the whole correction. Multiply it by the learning rate."""
    return so_far + leaf_means(actual - so_far, goes_left)


@boost_once.mistake
def added_each_residual(actual, so_far, goes_left, learning_rate):
    """You corrected each row by its own residual. A leaf forecasts the mean of its residuals."""
    return so_far + learning_rate * (actual - so_far)


@boost_once.mistake
def fitted_the_outcome(actual, so_far, goes_left, learning_rate):
    """Your stump forecasts the outcomes. In boosting it is fitted to the residuals."""
    return so_far + learning_rate * leaf_means(actual, goes_left)


# booster ------------------------------------------------------------------------------------------

booster.knows(
    rows.fitted_to_all_rows({"early": "stays"}, held_out="the spring", wanted="`early`"),
    inputs.used_other_setting({"learning_rate=0.3": "learning_rate=0.1"}),
    inputs.used_other_number({"15": "100"}, used="100, the default,", what="the number of trees"),
    inputs.used_other_model(
        {"max_depth=2": "max_depth=3"}, used="trees of depth 3, the default", wanted="`max_depth=2`"
    ),
)

# season_importance --------------------------------------------------------------------------------

season_importance.knows(
    inputs.stopped_too_soon(
        "after", reached="the RMSE after shuffling", then="Subtract the RMSE before it."
    ),
    inputs.used_other_statistic("after**2 - before**2", used="the MSE", wanted="the RMSE"),
)

# lead_plot ----------------------------------------------------------------------------------------

lead_plot.knows(rows.used_other_rows({"early": "spring"}, used="`spring`", wanted="`early`"))


@lead_plot.mistake
def grid_up_the_side(lead_grid, heights):
    """The axes are swapped. Put the days along the bottom."""
    return sns.lineplot(x=heights, y=lead_grid, orient="y")


# summer_model -------------------------------------------------------------------------------------


@summer_model.mistake(credit=0.5)
def kept_the_baseline(stays):
    """That is the lesson's baseline, a line on `season_rate` alone. Use the other predictors too."""
    from sklearn.linear_model import LinearRegression

    return LinearRegression().fit(stays[["season_rate"]], stays["rate"])
