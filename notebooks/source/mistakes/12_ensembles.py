"""The wrong routes to the exercises of 12_ensembles.py."""

from labkit.mistakes import inputs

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
        "list(recent_errors)", reached="the RMSE for each month", then="Take their mean."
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


# forest_errors ------------------------------------------------------------------------------------


@forest_errors.mistake
def learnt_from_spring_too(with_dummies, train, past, spring, predictors):
    """Your forest has learnt from the spring rows too. Fit it once, to `past` alone."""
    woods = RandomForestRegressor(30, max_features=0.33, random_state=1)
    model = with_dummies(woods).fit(train[predictors], train["rate"])
    return [rmse(rows["rate"], model.predict(rows[predictors])) for rows in (past, spring)]


# season_rival -------------------------------------------------------------------------------------


@season_rival.mistake
def left_out_interactions(past, spring, others):
    """That is the plain regression's score. Join `season_rate` to the others with `*`, and not
    with `+` or `:`."""
    fit = smf.ols(f"rate ~ season_rate + {others}", past).fit()
    return rmse(spring["rate"], fit.predict(spring))


@season_rival.mistake
def left_out_brackets(past, spring, others):
    """Only `lead_days` is multiplied by the season. Put brackets round all seven predictors."""
    fit = smf.ols(f"rate ~ season_rate * {others}", past).fit()
    return rmse(spring["rate"], fit.predict(spring))


@season_rival.mistake
def scored_training_rows(past, rival):
    """That is the RMSE on the rows that the model learnt from. Score it on `spring`."""
    return rmse(past["rate"], rival.predict(past))


@season_rival.mistake
def learnt_from_spring(train, spring, others):
    """Your model has learnt from the spring rows, which are part of `train`. Fit it to `past`."""
    fit = smf.ols(f"rate ~ season_rate * ({others})", train).fit()
    return rmse(spring["rate"], fit.predict(spring))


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
