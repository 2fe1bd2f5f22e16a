"""The wrong routes to the exercises of 01_simple_regression.py."""

from labkit.mistakes import comparisons, errors, fits, forecasts, formulas, inputs, intervals, rows
from labkit.mistakes.r_squared import plain_r_squared

# mean_residuals -----------------------------------------------------------------------------------

mean_residuals.knows(
    forecasts.residuals(actual="revenue", forecast="revenue.mean()"),
    forecasts.used_other_baseline("revenue - revenue.median()", used="the median"),
    rows.used_other_rows(
        "mean_residuals.iloc[::47].to_numpy()",
        used="the twelve rows of the figure",
        wanted="all of `revenue`",
    ),
    inputs.stopped_too_soon(
        "np.full(len(revenue), revenue.mean())",
        reached="the forecast for each row",
        then="Now find how far each row's revenue is from it.",
    ),
    forecasts.used_other_baseline(
        "revenue - revenue.iloc[::47].mean()",
        used="the mean of the twelve rows in the figure",
        wanted="the mean of `revenue`",
    ),
)


@mean_residuals.mistake
def averaged_the_residuals(revenue):
    """You averaged or added up the residuals, and they cancelled. Keep one for each row."""
    return (revenue - revenue.mean()).mean()


# mse ----------------------------------------------------------------------------------------------

mse.knows(
    errors.error_measures(asked="MSE", actual="actual", forecast="forecast"),
)


@mse.mistake
def fixed_row_count(actual, forecast):
    """You divided by the number of store-quarters. Use the length of `actual`, whatever it is."""
    return np.sum((actual - forecast) ** 2) / 564


@mse.mistake
def squared_only_forecast(actual, forecast):
    """Only the forecast is squared. Put brackets round the difference."""
    return np.mean(actual - forecast**2)


@mse.mistake
def doubled_the_misses(actual, forecast):
    """`* 2` doubles. To square, write `** 2`."""
    return np.mean((actual - forecast) * 2)


@mse.mistake
def returned_inside_loop(actual, forecast):
    """That is the first row's squared error alone. Is your `return` inside a loop?"""
    return (actual[0] - forecast[0]) ** 2


@mse.mistake
def difference_of_squares(actual, forecast):
    """You squared each side and then subtracted. Subtract first."""
    return np.mean(actual**2 - forecast**2)


@mse.mistake
def squared_the_total(actual, forecast):
    """You added up the misses and then squared, so they cancelled first. Square each one."""
    return np.sum(actual - forecast) ** 2 / len(actual)


@mse.mistake
def ignored_the_forecast(actual, forecast):
    """You measured the misses from the mean of `actual`. Use the `forecast` that is passed in."""
    return np.var(actual)


@mse.mistake
def averaged_the_forecast(actual, forecast):
    """You averaged the forecasts first. Each row has a forecast of its own."""
    return np.mean((actual - forecast.mean()) ** 2)


@mse.mistake
def divided_without_adding(actual, forecast):
    """You divided each squared error by n, but never added them up."""
    return (actual - forecast) ** 2 / len(actual)


@mse.mistake
def kept_last_square(actual, forecast):
    """Only the last row counts. In a loop, add each square to the total with `+=`."""
    return (actual[-1] - forecast[-1]) ** 2 / len(actual)


# slope_by_hand ------------------------------------------------------------------------------------

slope_by_hand.knows(
    fits.simple_slopes(
        x="x",
        y="y",
        say={
            "swapped_sides": "That is the slope for forecasting x from y. Which SD belongs on top?",
            "used_correlation_as_slope": "That is the correlation, which has no units. The two SDs turn it into y per x.",
        },
    ),
    fits.used_true_value("2", what="slope"),
    inputs.used_other_statistic({"std": "var"}, used="the variances", wanted="the SDs"),
    inputs.used_other_statistic({"std": "mean"}, used="the means", wanted="the SDs"),
    inputs.used_other_statistic(
        {"corr": "cov"}, used="the covariance", wanted="the correlation, `x.corr(y)`"
    ),
    inputs.used_other_statistic(
        "x.corr(y) * slope_by_hand", used="the square of the correlation", wanted="r itself"
    ),
)


@slope_by_hand.mistake
def left_out_correlation(x, y):
    """That would be the slope if the points lay exactly on a line. You left out r."""
    return y.std() / x.std()


@slope_by_hand.mistake
def numpy_sd_on_top(x, y):
    """`np.std` divides by n and pandas' `.std()` by n - 1. Use the same one for both."""
    return x.corr(y) * np.std(y) / x.std()


@slope_by_hand.mistake
def numpy_sd_underneath(x, y):
    """`np.std` divides by n and pandas' `.std()` by n - 1. Use the same one for both."""
    return x.corr(y) * y.std() / np.std(x)


@slope_by_hand.mistake
def took_correlation_table(x, y):
    """`np.corrcoef` gives a table of four correlations. `.corr` gives the one that you need."""
    return np.corrcoef(x, y) * y.std() / x.std()


@slope_by_hand.mistake
def gave_covariance(x, y):
    """That is the covariance: r times both SDs. The slope *divides* by one of them."""
    return x.cov(y)


@slope_by_hand.mistake
def joined_the_ends(y, x):
    """That joins the first point to the last. The closed form uses every point."""
    return (y.iloc[-1] - y.iloc[0]) / (x.iloc[-1] - x.iloc[0])


# intercept_by_hand --------------------------------------------------------------------------------

intercept_by_hand.knows(
    fits.used_true_value({"slope_by_hand": "2"}, what="slope"),
    fits.used_true_value("10", what="intercept"),
    inputs.used_other_statistic(
        {"mean": "std"}, used="the SDs", wanted="the means, which the bars mark"
    ),
    inputs.used_other_statistic(
        {"slope_by_hand": "x.corr(y)"}, used="the correlation", wanted="the slope"
    ),
)


@intercept_by_hand.mistake
def walked_up_the_line(x, y, slope_by_hand):
    """You walked up the line from its centre. To reach x = 0 you must walk back."""
    return y.mean() + slope_by_hand * x.mean()


@intercept_by_hand.mistake
def swapped_the_means(x, y, slope_by_hand):
    """The two means have changed places. The intercept is a value of y."""
    return x.mean() - slope_by_hand * y.mean()


@intercept_by_hand.mistake
def subtracted_before_multiplying(x, y, slope_by_hand):
    """Check your brackets: the slope multiplies the mean of x, and then you subtract."""
    return (y.mean() - slope_by_hand) * x.mean()


@intercept_by_hand.mistake
def never_took_means(x, y, slope_by_hand):
    """That gives a value for every point. The formula uses the means of x and y."""
    return y - slope_by_hand * x


@intercept_by_hand.mistake
def gave_mean_of_y(y):
    """That is the line's height at the *mean* of x. The intercept is its height at x = 0."""
    return y.mean()


@intercept_by_hand.mistake
def left_out_slope(y, x):
    """You subtracted the mean of x as it stands. Each step of x is worth one slope of y."""
    return y.mean() - x.mean()


@intercept_by_hand.mistake
def left_out_mean_of_x(y, slope_by_hand):
    """You walked back one unit of x. The centre of the cloud is further from zero than that."""
    return y.mean() - slope_by_hand


# ten_point_gap ------------------------------------------------------------------------------------

ten_point_gap.knows(
    fits.steps(
        gap="ten_point_gap",
        slope='fuel_fit.params["fuel_share"]',
        intercept='fuel_fit.params["Intercept"]',
        step="step",
        end="higher",
        unit="a whole unit, from a share of 0 to a share of 1",
    ),
    forecasts.entered_other_units(
        {"step": "10"}, used="the step as 10, a percentage", wanted="fractions"
    ),
    inputs.used_other_number({"step": "0.01"}, used="*one* percentage point", what="the step"),
    forecasts.gave_one_forecast(
        "fuel_fit.params @ [1, higher]",
        "fuel_fit.params @ [1, lower]",
        used="one store",
        wanted="the gap between two",
    ),
    inputs.stopped_too_soon(
        "[fuel_fit.params @ [1, lower], fuel_fit.params @ [1, higher]]",
        reached="the pair of forecasts",
        then="Subtract one from the other.",
    ),
    inputs.used_other_model(
        "slope_by_hand * step", used="the practice points' slope", wanted="`fuel_fit`"
    ),
)


@ten_point_gap.mistake
def scaled_every_coefficient(fuel_fit, step):
    """You scaled both coefficients. Pick out the slope by its name."""
    return fuel_fit.params * step


@ten_point_gap.mistake
def ten_percent_of_share(ten_point_gap, lower):
    """You raised 0.60 by a tenth of itself. Percentage *points* are added to the share."""
    return ten_point_gap * lower


@ten_point_gap.mistake
def relative_gap_in_share(ten_point_gap, lower):
    """You divided the gap in shares by one of them. Percentage points are a plain difference."""
    return ten_point_gap / lower


# site_forecast ------------------------------------------------------------------------------------

site_forecast.knows(
    forecasts.by_hand(params="fuel_fit.params", case='{"fuel_share": site_share}'),
    forecasts.entered_other_units(
        {"site_share": "100 * site_share"}, used="the share as a percentage", wanted="fractions"
    ),
    *(
        forecasts.used_other_case(
            {"site_share": share}, used=f"a share of {share}", wanted="the site"
        )
        for share in ["0.50", "0.60", "0.70"]
    ),
    forecasts.forecast_old_rows(
        "fuel_fit.fittedvalues", used="the existing stores", wanted="only the site"
    ),
    forecasts.gave_the_baseline("revenue.mean()", used="the baseline", wanted="the line"),
    inputs.used_other_model(
        "intercept_by_hand + slope_by_hand * site_share",
        used="the practice points' line",
        wanted="`fuel_fit`",
    ),
    forecasts.gave_the_baseline(
        {'fuel_fit.params["Intercept"]': "revenue.mean()"},
        say="You started from the mean revenue. The line starts from its intercept.",
    ),
)


@site_forecast.mistake
def used_gap_as_slope(fuel_fit, ten_point_gap, site_share):
    """You used the gap for ten points as the slope. The line needs the slope for a whole unit."""
    return fuel_fit.params["Intercept"] + ten_point_gap * site_share


@site_forecast.mistake
def scaled_intercept_too(fuel_fit, site_share):
    """You multiplied the intercept by the share too. Only the slope is multiplied."""
    return fuel_fit.params.sum() * site_share


# line_rmse ----------------------------------------------------------------------------------------

line_rmse.knows(
    errors.error_measures(
        actual="revenue", forecast="fuel_fit.fittedvalues", baseline="revenue.mean()"
    ),
    errors.fit_errors(fit="fuel_fit"),
    inputs.used_other_model(
        {"fuel_fit.resid": "(y - intercept_by_hand - slope_by_hand * x)"},
        used="the practice points' line",
        wanted="`fuel_fit`",
    ),
)


@line_rmse.mistake
def one_forecast_for_all(revenue, site_forecast):
    """You gave every store the site's forecast. Each row has its own miss, in `fuel_fit.resid`."""
    return np.sqrt(np.mean((revenue - site_forecast) ** 2))


@line_rmse.mistake
def gave_mse_resid(fuel_fit):
    """`mse_resid` is in dollars squared, and divides by n - 2. Work from `fuel_fit.resid`."""
    return fuel_fit.mse_resid


@line_rmse.mistake
def gave_slope_error(fuel_fit):
    """That is the standard error of the slope. The RMSE measures the misses of the forecasts."""
    return fuel_fit.bse["fuel_share"]


# r_squared ----------------------------------------------------------------------------------------

r_squared.knows(
    plain_r_squared(
        actual="revenue",
        forecast="fuel_fit.fittedvalues",
        without=["divided_by_spread_of_forecasts"],
    )
)


@r_squared.mistake
def mse_over_rmse(error_left, error_at_start):
    """The baseline's error underneath is an RMSE. Both parts must be MSEs."""
    return 1 - error_left / np.sqrt(error_at_start)


@r_squared.mistake
def baseline_forecast_for_error(error_left, revenue):
    """You divided by the baseline's forecast. You need the MSE of that forecast."""
    return 1 - error_left / revenue.mean()


@r_squared.mistake
def scored_residuals_as_forecasts(revenue, fuel_fit, error_at_start):
    """You scored the residuals as if they were forecasts. They are the misses already."""
    return 1 - np.mean((revenue - fuel_fit.resid) ** 2) / error_at_start


@r_squared.mistake
def subtracted_before_dividing(error_left, error_at_start):
    """Check your brackets: divide first, and then subtract from 1."""
    return (1 - error_left) / error_at_start


@r_squared.mistake
def ratio_of_rmses(error_left, error_at_start):
    """That is a ratio of RMSEs. Use MSEs, and subtract their ratio from 1."""
    return np.sqrt(error_left / error_at_start)


@r_squared.mistake
def squared_r_squared(r_squared):
    """You squared once too often. The formula gives R² as it stands."""
    return r_squared**2


# site_low -----------------------------------------------------------------------------------------

AT_SITE = "fuel_fit.get_prediction(site)"

site_low.knows(
    intervals.ends(
        asked="lower end",
        interval=f"{AT_SITE}.conf_int(obs=True)[0]",
        estimate="fuel_fit.predict(site)[0]",
    ),
    intervals.for_one_case(
        prediction=AT_SITE, fit="fuel_fit", x="site_share", case="store", then="value[0]"
    ),
    intervals.levels(at=f"lambda alpha: {AT_SITE}.conf_int(True, alpha)[0, 0]"),
    intervals.interval_for_slope('fuel_fit.conf_int().loc["fuel_share", 0]'),
    forecasts.used_other_case({"site_share": "0.60"}, used="the example store", wanted="the site"),
    forecasts.entered_other_units(
        {"site_share": "100 * site_share"}, used="the share as a percentage", wanted="fractions"
    ),
    forecasts.used_other_case(
        {"site_share": "0.60", "obs_ci_lower": "mean_ci_lower"},
        say="That is for the *average* of stores like the example. Change the share and the "
        "column.",
    ),
)


# penguin_fit --------------------------------------------------------------------------------------

penguin_fit.knows(
    formulas.swapped_sides(
        {"body_mass_g": "flipper_length_mm", "flipper_length_mm": "body_mass_g"}
    ),
    formulas.no_intercept({"flipper_length_mm": "flipper_length_mm - 1"}),
    formulas.used_other_predictor(
        {"flipper_length_mm": "bill_length_mm"}, {"flipper_length_mm": "bill_depth_mm"}
    ),
    inputs.used_other_model(
        "fuel_fit", used="the stores' line", wanted="a new one, fitted to `penguins`"
    ),
)


# bird_range ---------------------------------------------------------------------------------------

AT_BIRD = "penguin_fit.get_prediction(bird)"

bird_range.knows(
    intervals.for_one_case(
        prediction=AT_BIRD,
        fit="penguin_fit",
        x="flipper_mm",
        case="penguin",
    ),
    intervals.levels(at=f"lambda alpha: {AT_BIRD}.conf_int(True, alpha)[0]"),
    intervals.ends(estimate='frame.loc[0, "mean"]'),
    intervals.interval_for_slope('penguin_fit.conf_int().loc["flipper_length_mm"]'),
    forecasts.forecast_old_rows(
        "penguin_fit.get_prediction().conf_int(obs=True)[0]",
        used="the first bird in `penguins`",
        method="get_prediction",
        wanted="the new bird",
    ),
    forecasts.entered_other_units(
        {"flipper_mm": "flipper_mm / 10"}, used="the flipper in centimetres", wanted="millimetres"
    ),
    forecasts.used_other_case(
        {"flipper_mm": "site_share"},
        say="You kept the site's fuel share as the flipper length. Enter this bird's.",
    ),
)


@bird_range.mistake
def mixed_interval_ends(bird_range, frame):
    """Your upper end is for the *average* penguin. Take both ends from the same interval."""
    return [bird_range[0], frame.loc[0, "mean_ci_upper"]]


@bird_range.mistake
def mixed_interval_starts(frame, bird_range):
    """Your lower end is for the *average* penguin. Take both ends from the same interval."""
    return [frame.loc[0, "mean_ci_lower"], bird_range[1]]


@bird_range.mistake
def range_of_matching_birds(penguins, flipper_mm):
    """Those are the lightest and heaviest of a few such birds. Ask the line for a 95% interval."""
    return (
        penguins.loc[penguins["flipper_length_mm"] == flipper_mm, "body_mass_g"]
        .agg(["min", "max"])
        .tolist()
    )


# mended_r_squared ---------------------------------------------------------------------------------


@mended_r_squared.mistake
def scored_the_averages(tidy_fit):
    """That is the colleague's figure. Which rows was it scored on, and is the new site like them?"""
    return tidy_fit.rsquared


@mended_r_squared.mistake
def baseline_from_averages(actual, forecast, tidy):
    """You score single stores now, but the baseline's MSE still comes from the ten averages."""
    return 1 - np.mean((actual - forecast) ** 2) / np.var(tidy["total_revenue"])


# penguin_plot -------------------------------------------------------------------------------------


@penguin_plot.mistake
def outcome_along_the_bottom(penguins):
    """The team wants to forecast the mass, so that is the outcome. It goes on the vertical axis."""
    return sns.regplot(penguins, x="body_mass_g", y="flipper_length_mm", ci=None)


# shortfall_share ----------------------------------------------------------------------------------


@shortfall_share.mistake
def counted_the_quarters(similar):
    """That is the number of such quarters. The question asks for their share."""
    return (similar < 10_000).sum()


@shortfall_share.mistake
def used_every_store(revenue):
    """That is the share among all the rows. Use only the `similar` ones."""
    return (revenue < 10_000).mean()


# centimetre_gain ----------------------------------------------------------------------------------


@centimetre_gain.mistake
def for_one_millimetre(centimetre_gain):
    """That is the interval for one millimetre. How many of those make a centimetre?"""
    return centimetre_gain / 10


@centimetre_gain.mistake
def interval_for_intercept(penguin_fit):
    """That comes from the intercept's row. The question is about the slope."""
    return 10 * penguin_fit.conf_int().loc["Intercept"]


# penguin_residuals --------------------------------------------------------------------------------


@penguin_residuals.mistake
def against_the_outcome(penguin_fit):
    """That has the actual masses along the bottom, which gives a slope even to a good model. Use
    the forecasts."""
    return sns.scatterplot(x=penguin_fit.fittedvalues + penguin_fit.resid, y=penguin_fit.resid)
