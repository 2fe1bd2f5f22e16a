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


# intercept_by_hand --------------------------------------------------------------------------------

intercept_by_hand.knows(
    fits.used_true_value({"slope_by_hand": "2"}, what="slope"),
    fits.used_true_value("10", what="intercept"),
    inputs.used_other_statistic(
        {"mean": "std"}, used="the SDs", wanted="the means, which the bars mark"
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
)


@site_forecast.mistake
def used_gap_as_slope(fuel_fit, ten_point_gap, site_share):
    """You used the gap for ten points as the slope. The line needs the slope for a whole unit."""
    return fuel_fit.params["Intercept"] + ten_point_gap * site_share


# line_rmse ----------------------------------------------------------------------------------------

line_rmse.knows(
    errors.error_measures(
        actual="revenue", forecast="fuel_fit.fittedvalues", baseline="revenue.mean()"
    ),
    errors.fit_errors(fit="fuel_fit"),
)


# r_squared ----------------------------------------------------------------------------------------

r_squared.knows(
    plain_r_squared(
        actual="revenue",
        forecast="fuel_fit.fittedvalues",
        without=["divided_by_spread_of_forecasts"],
    )
)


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
)


# grams_gained -------------------------------------------------------------------------------------

grams_gained.knows(
    comparisons.score_gaps(
        first="baseline_error",
        second="line_error",
        score="RMSE",
        of_first="the baseline",
        of_second="the line",
    ),
    comparisons.rmse_gaps(first="mass - mass.mean()", second="penguin_fit.resid"),
    formulas.used_other_outcome(
        {"body_mass_g": "flipper_length_mm"},
        say="Your baseline forecasts the flipper length. It should forecast the mass.",
    ),
    inputs.used_other_model(
        "revenue.std(ddof=0) - line_error",
        used="the stores' baseline, in dollars",
        wanted="a baseline for the penguins",
    ),
    inputs.used_other_model(
        "baseline_error - line_rmse",
        used="`line_rmse`, which belongs to the stores",
        wanted="the RMSE of `penguin_fit`",
    ),
    rows.used_other_rows(
        "revenue.std(ddof=0) - line_rmse", used="the stores", wanted="the penguins"
    ),
)


@grams_gained.mistake
def gave_sd_of_misses(mass, line_error):
    """Nearly: `.std()` divides by n - 1, and an RMSE uses a plain mean of the squares."""
    return mass.std() - line_error


@grams_gained.mistake
def gave_residual_standard_error(baseline_error, penguin_fit):
    """Nearly: `mse_resid` divides by n - 2. An RMSE uses a plain mean of the squares."""
    return baseline_error - np.sqrt(penguin_fit.mse_resid)


@grams_gained.mistake
def mean_mass_for_baseline_error(mass, line_error):
    """You subtracted from the baseline's forecast. You need the RMSE of that forecast."""
    return mass.mean() - line_error
