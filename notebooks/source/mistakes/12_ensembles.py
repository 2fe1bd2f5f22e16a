"""The wrong routes to the exercises of 12_ensembles.py."""

from labkit.mistakes import folds, inputs

# recent_rmse --------------------------------------------------------------------------------------

recent_rmse.knows(
    inputs.used_other_setting(
        {"(month >= start) & (month < held)": "month < held"},
        say="That is the score from all the earlier months. Give each fold a first month too.",
    ),
    inputs.used_other_setting(
        {"month < held": "month <= held"},
        say="Each fold learns from the month that it is scored on. Stop before that month.",
    ),
    inputs.used_other_setting(
        {"month >= start": "month > start"},
        say="Each fold learns from only two months. Include its first month.",
    ),
    inputs.stopped_too_soon(
        "list(errors)", reached="the RMSE for each month", then="Take their mean."
    ),
)

# break_even_alpha ---------------------------------------------------------------------------------

break_even_alpha.knows(
    inputs.stopped_too_soon(
        "900 - 600",
        reached="the MSE that the extra leaves save",
        then="The penalty is added for each of them.",
    )
)


@break_even_alpha.mistake
def divided_by_all_leaves():
    """You shared the saving among all four leaves. The smaller tree pays for two of them too."""
    return (900 - 600) / 4


@break_even_alpha.mistake
def compared_the_larger_trees():
    """That is where the trees with 4 and 8 leaves tie. Compare those with 2 and 4."""
    return (600 - 560) / (8 - 4)


@break_even_alpha.mistake
def compared_the_totals():
    """You used the totals, which already include a penalty of 20. Start from the training MSEs."""
    return (940 - 680) / (4 - 2)


# averaging_gain -----------------------------------------------------------------------------------

averaging_gain.knows(
    inputs.subtracted_backwards(
        "rmse(actual, table.mean(axis=0)) - np.mean([rmse(actual, row) for row in table])",
        wanted="the trees' mean RMSE minus the ensemble's",
    ),
    inputs.stopped_too_soon(
        "rmse(actual, table.mean(axis=0))",
        reached="the RMSE of the average forecast",
        then="Subtract it from the mean of the trees' own RMSEs.",
    ),
)


@averaging_gain.mistake
def pooled_the_trees(table, actual):
    """You took one root over all the trees' errors. Find each tree's RMSE, and then their mean."""
    return np.sqrt(np.mean((table - actual) ** 2)) - rmse(actual, table.mean(axis=0))


@averaging_gain.mistake
def gave_mse(table, actual):
    """That is the gain in MSE. Take the square roots before you average and subtract."""
    return np.mean((table - actual) ** 2) - np.mean((table.mean(axis=0) - actual) ** 2)


# forest_errors ------------------------------------------------------------------------------------


@forest_errors.mistake
def learnt_from_spring_too(with_dummies, train, past, spring, predictors):
    """Your forest has learnt from the spring rows too. Fit it once, to `past` alone."""
    woods = RandomForestRegressor(30, max_features=0.33, random_state=1)
    model = with_dummies(woods).fit(train[predictors], train["rate"])
    return [rmse(rows["rate"], model.predict(rows[predictors])) for rows in (past, spring)]


# patient_rmse -------------------------------------------------------------------------------------

patient_rmse.knows(
    inputs.used_other_number({"300": "100"}, used="100, the default,", what="the number of trees"),
    folds.kept_default_folds(
        {"cv=time_folds": "cv=5"},
        say="Those are scikit-learn's five default folds, most of which learn from later months. "
        "Pass `cv=time_folds`.",
    ),
    inputs.stopped_too_soon(
        "list(monthly)", reached="the RMSE for each month", then="Take their mean."
    ),
)

# second_round -------------------------------------------------------------------------------------

second_round.knows(
    inputs.stopped_too_soon(
        "list(step)",
        reached="the second stump's forecast of the residuals",
        then="Add half of it to the forecasts so far.",
    )
)


@second_round.mistake
def left_out_learning_rate(so_far, step):
    """You added the whole of a correction. Use the new residuals, and add half of the stump's
    forecast of them."""
    return list(so_far + step)


@second_round.mistake
def added_each_residual(so_far, residual):
    """You added half of each booking's own residual. A stump has only two leaves, and each
    forecasts the mean of its residuals."""
    return list(so_far + 0.5 * residual)


@second_round.mistake
def restarted_from_the_mean(step):
    """Those are the forecasts that you get by adding the correction to the mean. Add it to the
    forecasts from the first round."""
    return list(110 + 0.5 * step)


# season_curve -------------------------------------------------------------------------------------


@season_curve.mistake
def varied_one_booking(small_booster, table, season_grid):
    """That is the curve for the first booking alone. Average the forecasts of all the rows."""
    heights = [small_booster.predict(table.head(1).assign(season_rate=v))[0] for v in season_grid]
    return sns.lineplot(x=season_grid, y=heights)


@season_curve.mistake
def grid_up_the_side(season_grid, heights):
    """The axes are swapped. Put the season rate along the bottom."""
    return sns.lineplot(x=heights, y=season_grid, orient="y")


# mended_importance --------------------------------------------------------------------------------


@mended_importance.mistake
def shuffled_training_rows(with_dummies, train, spring, predictors, by_rmse):
    """That is the colleague's figure, or close to it. Has the forest already seen the rows that
    are shuffled?"""
    model = with_dummies(RandomForestRegressor(15, random_state=1))
    model.fit(train[predictors], train["rate"])
    result = permutation_importance(
        model, spring[predictors], spring["rate"], scoring=by_rmse, n_repeats=3, random_state=1
    )
    return result.importances_mean[predictors.index("lead_days")]
