"""The wrong routes to the exercises of hw11_regularisation.py."""

from labkit.mistakes import errors, folds, inputs, rows, selection

UNSCALED = {"StandardScaler()": '"passthrough"'}
NOT_STANDARDISED = "Your predictors are not standardised, so their units decide what is shrunk."

# lot_plot -----------------------------------------------------------------------------------------


@lot_plot.mistake(credit=0.5)
def swapped_the_axes(houses):
    """The price is the outcome, so it goes on the vertical axis."""
    return sns.scatterplot(x=houses["log_price"], y=np.log(houses["lot_area"]))


@lot_plot.mistake
def never_took_logs(houses):
    """The lots are still in square feet. Take their log first."""
    return sns.scatterplot(houses, x="lot_area", y="log_price")


# filled_mean --------------------------------------------------------------------------------------


@filled_mean.mistake
def never_filled_gaps(later):
    """That is the mean of the known frontages. Fill the gaps first."""
    return later["lot_frontage"].mean()


@filled_mean.mistake
def imputed_from_test_rows(later):
    """You filled the gaps with the test set's own median. A pipeline learns it from `houses`."""
    return later["lot_frontage"].fillna(later["lot_frontage"].median()).mean()


@filled_mean.mistake
def filled_with_zero(later):
    """You counted each gap as a frontage of zero. Fill it with the training median."""
    return later["lot_frontage"].fillna(0).mean()


# ridge_model --------------------------------------------------------------------------------------

ridge_model.knows(
    inputs.used_other_setting(UNSCALED, say=NOT_STANDARDISED),
    inputs.used_other_setting(
        {"alpha=20": "alpha=1"}, say="You kept the default alpha of 1.", credit=0.5
    ),
    inputs.used_other_column({'"log_price"': '"price"'}),
)

# lasso_list ---------------------------------------------------------------------------------------

lasso_list.knows(
    selection.selections(kept="lasso_list", candidates="facts"),
    inputs.used_other_setting(UNSCALED, say=NOT_STANDARDISED),
)

# grid_rmses ---------------------------------------------------------------------------------------


@grid_rmses.mistake(credit=0.5)
def kept_negative_scores(grid_rmses):
    """Those are scikit-learn's negative RMSEs. Put a minus sign in front."""
    return [-rmse for rmse in grid_rmses]


grid_rmses.knows(
    folds.unshuffled_folds(
        {"KFold(3, shuffle=True, random_state=0)": "KFold(3)"},
        remedy="Pass the `KFold` that the question gives.",
        credit=0.5,
    ),
    inputs.used_other_setting(UNSCALED, say=NOT_STANDARDISED),
)

# later_rmse ---------------------------------------------------------------------------------------

later_rmse.knows(
    errors.error_measures(
        actual='later["log_price"]', forecast="forecast", credit={"gave_mse": 0.5}
    ),
    rows.scored_training_rows({"later": "houses"}),
)

# foot_interval ------------------------------------------------------------------------------------


@foot_interval.mistake
def gave_spread_of_houses(per_foot):
    """That range holds 95% of the houses. The interval is for their median, so take the percentiles
    of the resamples' medians."""
    return list(np.percentile(per_foot, [2.5, 97.5]))


@foot_interval.mistake(credit=0.5)
def took_ninety_percent(medians):
    """That leaves out 5% at each end, which makes a 90% interval."""
    return list(np.percentile(medians, [5, 95]))


@foot_interval.mistake(credit=0.5)
def resampled_the_mean(per_foot, resamples):
    """That interval is for the mean. The agent quotes the median."""
    return list(np.percentile(per_foot[resamples].mean(axis=1), [2.5, 97.5]))


# price_guide --------------------------------------------------------------------------------------


@price_guide.mistake
def forecast_dollars_for_logs(numbers, houses):
    """Your model forecasts the price in dollars. The question asks for `log_price`."""
    steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), Ridge(alpha=15))
    return steps.fit(numbers, houses["price"])
