"""A line's slope and intercept from their formulas, and slopes for one standard deviation."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

used_other_statistic = Misconception(
    "used_other_statistic", "You used {used}. The formula needs {wanted}."
)

simple_slopes = Family(
    """For the least-squares slope of `y` on `x`, two Series.

    With `asked` = "by hand" it adds slips in the formula, r times the ratio of the SDs.
    """,
    asked="from a fit",
)
_BY_HAND = ["by hand"]


@simple_slopes.member
def used_correlation_as_slope(x: Any, y: Any) -> float:
    """That is the correlation, which has no units. A slope is in units of the outcome for each
    unit of the predictor."""
    return x.corr(y)


@simple_slopes.member
def swapped_sides(x: Any, y: Any) -> float:
    """That is the slope for forecasting the predictor from the outcome. The two have changed
    places."""
    return x.corr(y) * x.std() / y.std()


@simple_slopes.member
def used_means_as_slope(x: Any, y: Any) -> float:
    """One mean over the other is the slope of a line from zero to the centre of the cloud. The
    least-squares line need not pass through zero."""
    return y.mean() / x.mean()


@simple_slopes.member
def gave_the_intercept(x: Any, y: Any) -> float:
    """That is the intercept: the forecast where the predictor is zero. Give the slope."""
    return np.polyfit(x, y, 1)[1]


@simple_slopes.member
def gave_r_squared(x: Any, y: Any) -> float:
    """That is R², which has no units. Give the slope."""
    return x.corr(y) ** 2


@simple_slopes.member(asked=_BY_HAND)
def used_variances_for_sds(x: Any, y: Any) -> float:
    """You used variances. The formula needs their square roots, the standard deviations."""
    return x.corr(y) * y.var() / x.var()


@simple_slopes.member(asked=_BY_HAND)
def used_means_for_sds(x: Any, y: Any) -> float:
    """You used the means. The slope needs the standard deviations."""
    return x.corr(y) * y.mean() / x.mean()


@simple_slopes.member(asked=_BY_HAND)
def left_out_correlation(x: Any, y: Any) -> float:
    """That would be the slope if the points lay exactly on a line. You left out r."""
    return y.std() / x.std()


@simple_slopes.member(asked=_BY_HAND)
def numpy_sd_on_top(x: Any, y: Any) -> float:
    """`np.std` divides by n and pandas' `.std()` by n - 1. Use the same one for both."""
    return x.corr(y) * y.std(ddof=0) / x.std()


@simple_slopes.member(asked=_BY_HAND)
def numpy_sd_underneath(x: Any, y: Any) -> float:
    """`np.std` divides by n and pandas' `.std()` by n - 1. Use the same one for both."""
    return x.corr(y) * y.std() / x.std(ddof=0)


@simple_slopes.member(asked=_BY_HAND)
def used_covariance_for_r(x: Any, y: Any) -> float:
    """You used the covariance for r. The correlation comes from `.corr`."""
    return x.cov(y) * y.std() / x.std()


@simple_slopes.member(asked=_BY_HAND)
def gave_covariance(x: Any, y: Any) -> float:
    """That is the covariance: r times both SDs. The slope *divides* by one of them."""
    return x.cov(y)


@simple_slopes.member(asked=_BY_HAND)
def used_r_squared_for_r(x: Any, y: Any) -> float:
    """You squared the correlation. The formula uses r itself."""
    return x.corr(y) ** 2 * y.std() / x.std()


@simple_slopes.member(asked=_BY_HAND)
def left_out_sd_of_x(x: Any, y: Any) -> float:
    """That is the rise for one *SD* of x. Divide to get the rise for one unit."""
    return x.corr(y) * y.std()


@simple_slopes.member(asked=_BY_HAND)
def divided_by_r(x: Any, y: Any) -> float:
    """You divided by r. It multiplies the ratio of the SDs."""
    return y.std() / x.std() / x.corr(y)


@simple_slopes.member(asked=_BY_HAND)
def took_correlation_table(x: Any, y: Any) -> np.ndarray:
    """`np.corrcoef` gives a table of four correlations. `.corr` gives the one that you need."""
    return np.corrcoef(x, y) * y.std() / x.std()


@simple_slopes.member(asked=_BY_HAND)
def joined_the_end_points(x: Any, y: Any) -> float:
    """That joins the first point to the last. The closed form uses every point."""
    return (y.iloc[-1] - y.iloc[0]) / (x.iloc[-1] - x.iloc[0])


intercepts = Family("For a line's intercept by hand, from its `slope` and the Series `x` and `y`.")


@intercepts.member
def walked_up_the_line(x: Any, y: Any, slope: float) -> float:
    """You walked up the line from its centre. To reach x = 0 you must walk back."""
    return y.mean() + slope * x.mean()


@intercepts.member
def swapped_the_means(x: Any, y: Any, slope: float) -> float:
    """The two means have changed places. The intercept is a value of y."""
    return x.mean() - slope * y.mean()


@intercepts.member
def gave_mean_of_y(y: Any) -> float:
    """That is the line's height at the *mean* of x. The intercept is its height at x = 0."""
    return y.mean()


@intercepts.member
def left_out_slope(x: Any, y: Any) -> float:
    """You subtracted the mean of x as it stands. Each step of x is worth one slope of y."""
    return y.mean() - x.mean()


@intercepts.member
def left_out_mean_of_x(y: Any, slope: float) -> float:
    """You walked back one unit of x. Walk all the way from the mean of x to zero."""
    return y.mean() - slope


@intercepts.member
def subtracted_before_multiplying(x: Any, y: Any, slope: float) -> float:
    """Check your brackets: the slope multiplies the mean of x, and then you subtract."""
    return (y.mean() - slope) * x.mean()


@intercepts.member
def scaled_both_means(x: Any, y: Any, slope: float) -> float:
    """The slope multiplies only the mean of x. Check your brackets."""
    return slope * (y.mean() - x.mean())


@intercepts.member
def divided_by_slope(x: Any, y: Any, slope: float) -> float:
    """You divided by the slope. It multiplies the mean of x."""
    return y.mean() - x.mean() / slope


@intercepts.member
def never_took_means(x: Any, y: Any, slope: float) -> Any:
    """That gives a value for every point. The formula uses the means of x and y."""
    return y - slope * x


@intercepts.member
def gave_first_point(y: Any) -> float:
    """That is the first point's y, noise and all. The intercept is the height of the *line*."""
    return y.iloc[0]


@intercepts.member
def gave_the_slope(slope: float) -> float:
    """That is the slope again. Put it in the formula for the intercept."""
    return slope


standardised = Family(
    """For the change in the forecast for one SD of each predictor, in the outcome's units.

    `fit` is the model, `x` a table of those predictors, and `y` the outcome.
    """
)


@standardised.member
def gave_raw_slopes(fit: Any, x: Any) -> Any:
    """Those are the slopes for one unit of each predictor. Scale each to one SD."""
    return fit.params[x.columns]


@standardised.member
def divided_slopes_by_sds(fit: Any, x: Any) -> Any:
    """You divided by the SDs. A step of one SD moves the forecast by the slope times the SD."""
    return fit.params[x.columns] / x.std()


@standardised.member
def standardised_outcome_too(fit: Any, x: Any, y: Any) -> Any:
    """You standardised the outcome as well. The answer should stay in the outcome's own units."""
    return fit.params[x.columns] * x.std() / y.std()


@standardised.member
def used_errors_for_sds(fit: Any, x: Any) -> Any:
    """You multiplied by the slopes' standard errors. Use the SDs of the columns."""
    return (fit.params * fit.bse)[x.columns]


@standardised.member
def used_sd_of_outcome(fit: Any, x: Any, y: Any) -> Any:
    """You multiplied by the SD of the outcome. Use each predictor's own SD."""
    return fit.params[x.columns] * y.std()


@standardised.member
def used_simple_slope(x: Any, y: Any) -> Any:
    """You scaled the simple slopes, which hold nothing fixed. Use those of the full model."""
    return x.corrwith(y) * y.std()


@standardised.member
def gave_t_value(fit: Any, x: Any) -> Any:
    """Those are the t values. Multiply each slope by its predictor's SD."""
    return fit.tvalues[x.columns]


@standardised.member
def took_the_sd(x: Any) -> Any:
    """Those are the SDs. Multiply each by its slope."""
    return x.std()
