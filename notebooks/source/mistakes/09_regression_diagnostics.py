"""The wrong routes to the exercises of 09_regression_diagnostics.py."""

from labkit.mistakes import diagnostics, fits, forecasts, formulas, inputs, logs, summaries

# squared_miss -------------------------------------------------------------------------------------

HOT_DAYS = {"chosen": "is_hot", "rows": "days", "outcome": "number of rentals"}
LEFT_OUT_THIRTY = summaries.left_out_the_ends({">=": ">"}, ends="the days of exactly 30 °C")
SQUARE = "I(temperature**2)"

squared_miss.knows(
    diagnostics.group_residuals(fit="squared_fit", **HOT_DAYS),
    formulas.power_without_i(
        "straight_fit.resid[is_hot].mean()",
        say="That is the straight line's miss again. Use the new fit, and check that its square is inside `I(...)`.",
    ),
    inputs.stopped_too_soon(
        "squared_fit", reached="the fitted model", then="Now average its residuals on the hot days."
    ),
    formulas.left_out_plain_term(
        {"~ temperature +": "~"},
        term="`temperature`",
        built="the square, or the curve must turn at 0 °C",
    ),
    formulas.summed_the_predictors({"temperature + I(": "I(temperature + "}),
    LEFT_OUT_THIRTY,
    formulas.added_a_predictor({SQUARE: f"{SQUARE} + I(temperature**3)"}, term="a cube"),
    formulas.added_a_predictor(
        {SQUARE: f"{SQUARE} + humidity + wind_speed"}, term="humidity and wind speed"
    ),
)

# growth_residuals -----------------------------------------------------


@growth_residuals.mistake
def plotted_the_rentals(dated):
    """That shows the rentals themselves. Plot what the model leaves unexplained."""
    return sns.scatterplot(dated, x="day", y="rentals")


@growth_residuals.mistake
def plotted_the_cubic(dated, cubic_fit):
    """Those are the cubic's residuals, from before the repair. Use `trend_fit`."""
    return sns.scatterplot(x=dated["day"], y=cubic_fit.resid)


# sound_slope ----------------------------------------------------------


def dropping(labels):
    return {'dated[dated["humidity"] > 0]': f"dated.drop({labels})"}


JANUARY_22, FEBRUARY_19, MARCH_10, MARCH_31, AUGUST_27 = 21, 49, 68, 89, 238  # row labels
FAULTY_DAY = "only the day whose record is known to be wrong"

sound_slope.knows(
    diagnostics.kept_faulty_row({"data=sound_days": "data=dated"}),
    fits.readings(fit="sound_fit", term='"humidity"', column="sound_fit.params"),
    diagnostics.dropped_other_row(
        dropping(f"[{MARCH_31}, {MARCH_10}, {JANUARY_22}, {AUGUST_27}, {FEBRUARY_19}]"),
        used="all five days, as the colleague did",
        wanted=FAULTY_DAY,
    ),
    diagnostics.dropped_other_row(
        dropping(MARCH_31),
        used="the most influential day, which is real",
        wanted=FAULTY_DAY,
    ),
    diagnostics.dropped_other_row(
        dropping(AUGUST_27),
        used="the hurricane, which is real",
        wanted=FAULTY_DAY,
    ),
    diagnostics.dropped_other_row(
        dropping(f"[{AUGUST_27}, {MARCH_10}]"),
        used="the hurricane too, which is real",
        wanted=FAULTY_DAY,
    ),
    fits.used_simple_slope(
        {"damp_formula": '"rentals ~ humidity"'},
        then="`damp_formula` also adjusts for the other predictors.",
    ),
)


# rain_errors ----------------------------------------------------------


@rain_errors.mistake
def gave_usual_twice(rain_errors):
    """Both of those are the usual error. Ask for HC3 inside `.fit(...)`."""
    return [rain_errors[0], rain_errors[0]]


@rain_errors.mistake
def read_cloudy_days(model):
    """Those errors belong to cloudy days. Find the term for rain or snow."""
    return [model.fit(cov_type=kind).bse["weather[T.cloudy]"] for kind in ("nonrobust", "HC3")]


@rain_errors.mistake
def gave_the_coefficients(model, term):
    """That is the coefficient, which HC3 does not change. The standard errors are in `.bse`."""
    return [model.fit().params[term]] * 2


# percent_dearer -----------------------------------------------------------------------------------


percent_dearer.knows(
    logs.percent_changes(
        intercept='log_fit.params["Intercept"]',
        slope='log_fit.params["age"]',
        steps="extra_years",
        step="year",
    ),
    logs.used_base_ten({"np.exp": "10 ** "}),
    logs.never_logged_outcome('extra_years * dollar_fit.params["age"]', unit="dollars"),
)


@percent_dearer.mistake
def gave_coefficient_as_percent(log_fit):
    """That is the coefficient, times 100. Allow for five years, and undo the log."""
    return 100 * log_fit.params["age"]


@percent_dearer.mistake
def gave_percent_cheaper(percent_dearer):
    """That is how much *cheaper* the younger bike is. Measure from the younger bike's bill."""
    return 100 * percent_dearer / (100 + percent_dearer)


# kentucky_check -------------------------------------------------------


@kentucky_check.mistake
def kept_kentucky(kentucky_check, all_fit):
    """That elasticity still includes Kentucky. Refit to the other rows."""
    return [kentucky_check[0], all_fit.params["np.log(price)"]]


@kentucky_check.mistake
def gave_the_leverage(kentucky_check, all_fit, is_kentucky):
    """Your first number is Kentucky's leverage. Cook's distance also uses its residual."""
    return [all_fit.get_influence().hat_matrix_diag[is_kentucky][0], kentucky_check[1]]


@kentucky_check.mistake
def took_largest_distance(kentucky_check, distances):
    """That is the largest distance, which belongs to another state. Pick Kentucky's row."""
    return [distances.max(), kentucky_check[1]]


# growth_errors --------------------------------------------------------

growth_errors.knows(
    diagnostics.used_other_lags({"28": "14"}),
    diagnostics.clustered_by_other_column(
        {'dated["day"] // 7': 'dated["day"]'}, used="day", wanted="the week"
    ),
)


@growth_errors.mistake
def grouped_by_weekday(growth_errors, model, dated):
    """You put all the Mondays in one group, all the Tuesdays in another, and so on. `//` numbers
    the weeks, while `%` gives the remainder."""
    by_weekday = model.fit(cov_type="cluster", cov_kwds={"groups": dated["day"] % 7})
    return [growth_errors[0], by_weekday.bse["day"]]


@growth_errors.mistake
def gave_the_slopes(model):
    """That is the slope, which robust errors do not change. The standard errors are in `.bse`."""
    return [model.fit().params["day"]] * 2


# rentals_qq -----------------------------------------------------------


@rentals_qq.mistake
def ranked_the_rentals(dated):
    """That shows the rentals themselves. Normality is an assumption about the errors, so plot the
    residuals."""
    return sm.qqplot(dated["rentals"]).axes[0]


@rentals_qq.mistake
def ranked_the_bills(dollar_fit):
    """Those are the residuals of the bills. Use `trend_fit`."""
    return sm.qqplot(dollar_fit.resid).axes[0]


@rentals_qq.mistake
def standardised_the_residuals(trend_fit):
    """That is a sound Q-Q plot, but its residuals are in SDs. Leave them in rentals, without
    `fit=True`."""
    return sm.qqplot(trend_fit.resid, fit=True).axes[0]


# mild_interval --------------------------------------------------------

mild_interval.knows(
    forecasts.used_other_case(
        {"200": "565"}, say="That assumes that growth continues. Which `day` stands for no growth?"
    ),
    forecasts.used_other_case(
        {"25": "31"}, say="That is the interval for the heatwave. Change the temperature."
    ),
)


@mild_interval.mistake
def gave_interval_for_the_mean(row):
    """That is the confidence interval for the mean of many such days. One day varies much more, so
    use the prediction interval."""
    return [row["mean_ci_lower"], row["mean_ci_upper"]]
