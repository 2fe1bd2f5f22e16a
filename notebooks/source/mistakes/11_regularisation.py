"""The wrong routes to the exercises of 11_regularisation.py."""

from labkit.mistakes import folds as fold_mistakes
from labkit.mistakes import inputs, selection

# small_ridge ------------------------------------------------------------

small_ridge.knows(
    inputs.used_other_setting(
        {"StandardScaler()": '"passthrough"'},
        say="Your numbers are not standardised, so their units decide how much they are shrunk.",
    ),
    inputs.used_other_setting(
        {"Ridge(alpha=5)": "Ridge()"},
        {"alpha=5": "alpha=10"},
        say="Your model has another alpha. The question asks for 5.",
    ),
    inputs.used_other_setting(
        {'strategy="median"': 'strategy="mean"'},
        say="You filled the gaps with the mean, which is `SimpleImputer`'s default. Ask for the median.",
    ),
    inputs.used_other_setting(
        {"filler, StandardScaler()": "filler, FunctionTransformer(np.log), StandardScaler()"},
        say="You took logs, as `size_steps` does. This model has none.",
    ),
)

# error_parts ------------------------------------------------------------


@error_parts.mistake
def never_squared_bias(bias, variance):
    """Your first number is the bias itself. Square it, to put it in the variance's units."""
    return [bias, variance]


@error_parts.mistake
def gave_size_of_bias(bias, variance):
    """Your first number is the size of the bias. The question asks for its square."""
    return [abs(bias), variance]


@error_parts.mistake
def variance_round_the_truth(bias, variance):
    """Your second number measures distances from the true value, so it includes the bias. Measure them from the valuations' own average."""
    return [bias**2, bias**2 + variance]


@error_parts.mistake
def squared_before_averaging(bias, variance):
    """Your first number is the mean squared miss. For the bias, average the valuations first, and square last."""
    return [bias**2 + variance, variance]


@error_parts.mistake
def divided_by_one_fewer(bias, valuations):
    """Your variance divides by n - 1, as pandas does. The definition here takes a plain mean."""
    return [bias**2, valuations.var(ddof=1)]


@error_parts.mistake
def gave_sd_for_variance(bias, valuations):
    """Your second number is the standard deviation. The variance is its square."""
    return [bias**2, valuations.std()]


# lasso_slopes -----------------------------------------------------------

lasso_slopes.knows(
    inputs.used_other_setting(
        {"np.abs(slopes)": "slopes**2"},
        say="Those are ridge's slopes. The lasso's penalty uses the absolute value, and not the square.",
    ),
    inputs.stopped_too_soon(
        {"slopes[total.argmin()]": "total.argmin()"},
        reached="the position of each lowest total",
        then="Look up the slope at that position.",
    ),
    inputs.stopped_too_soon(
        {"slopes[total.argmin()]": "total.min()"},
        reached="the lowest total for each alpha",
        then="Find the slope that gives it.",
    ),
)


@lasso_slopes.mistake
def used_library_scale():
    """Those slopes are all zero, as scikit-learn's `Lasso` would give: its alpha has another scale. Add the penalty to `squared_errors` as they stand."""
    return [0.0, 0.0, 0.0]


# corrected_list ---------------------------------------------------------

corrected_list.knows(selection.selections(kept="corrected_list", candidates="offered"))


@corrected_list.mistake
def penalised_unscaled_columns(train, offered):
    """That is the colleague's list. The penalty treats every coefficient alike. Are these columns alike?"""
    fit = Lasso(alpha=0.05).fit(train[offered], train["log_price"])
    return set(np.array(offered)[fit.coef_ != 0])


# lasso_rmses ------------------------------------------------------------

lasso_rmses.knows(
    fold_mistakes.unshuffled_folds({"cv=folds": "cv=5"}, remedy="Pass `cv=folds`."),
    fold_mistakes.left_out_scoring(
        {"scoring=scoring": "scoring=None"},
        say="Those come from R², which is what you get without `scoring=`.",
    ),
)


@lasso_rmses.mistake
def kept_negative_scores(lasso_rmses):
    """Those are scikit-learn's negative RMSEs. Put a minus sign in front."""
    return [-rmse for rmse in lasso_rmses]


@lasso_rmses.mistake
def gave_only_the_best(lasso_rmses):
    """That is the winner's score alone. `cv_results_` has one for every alpha."""
    return min(lasso_rmses)


# length_plot ------------------------------------------------------------


@length_plot.mistake
def swapped_the_axes(lengths, lasso_rmses):
    """The number of predictors goes along the bottom. The error goes up the side."""
    ax = sns.lineplot(x=lasso_rmses, y=lengths, orient="y", marker="o")
    ax.set(ylabel="Predictors kept", xlabel="CV RMSE (log price)")
    return ax


@length_plot.mistake
def plotted_against_alpha(lasso_alphas, lasso_rmses):
    """You have alpha along the bottom. Count the predictors that each alpha keeps, and plot against the counts."""
    ax = sns.lineplot(x=lasso_alphas, y=lasso_rmses, marker="o")
    ax.set(xlabel="Alpha", ylabel="CV RMSE (log price)")
    return ax


# risk_interval ----------------------------------------------------------


@risk_interval.mistake
def resampled_without_replacement(risky):
    """Both ends are the test set's own share. Without `replace=True`, every resample holds the same houses."""
    return [risky.mean(), risky.mean()]


@risk_interval.mistake
def gave_share_without_interval(risky):
    """That is the share in the test set. Now resample the houses to put an interval around it."""
    return risky.mean()


@risk_interval.mistake
def took_ninety_percent(shares):
    """That leaves out 5% at each end, which makes a 90% interval."""
    return list(np.percentile(shares, [5, 95]))


@risk_interval.mistake
def percentiles_as_fractions(shares):
    """`np.percentile` counts from 0 to 100, so both of your ends come from the lowest 1%."""
    return list(np.percentile(shares, [0.025, 0.975]))


@risk_interval.mistake
def gave_whole_range(shares):
    """Those are the lowest and the highest share. A 95% interval leaves out 2.5% at each end."""
    return [min(shares), max(shares)]
