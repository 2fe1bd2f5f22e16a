"""The wrong routes to the exercises of 09_regression_diagnostics.py."""

from labkit.mistakes import (
    diagnostics,
    fits,
    forecasts,
    formulas,
    inputs,
    interactions,
    intervals,
    logs,
    summaries,
)

# hot_day_miss -------------------------------------------------------------------------------------

HOT_DAYS = {"chosen": "is_hot", "rows": "days", "outcome": "number of rentals"}
LEFT_OUT_THIRTY = summaries.left_out_the_ends({">=": ">"}, ends="the days of exactly 30 °C")

hot_day_miss.knows(
    diagnostics.group_residuals(fit="straight_fit", **HOT_DAYS),
    LEFT_OUT_THIRTY,
    diagnostics.filtered_on_residual(
        {'bikes["temperature"]': "straight_fit.resid"}, wanted="the temperature"
    ),
    inputs.used_other_column(
        {"temperature": "feels_like"}, say="You picked the days by `feels_like`. Use `temperature`."
    ),
)


@hot_day_miss.mistake
def used_one_forecast(bikes, straight_fit, is_hot, hot_from):
    """You compared every hot day with the forecast at 30 °C. Each day has its own."""
    return bikes["rentals"][is_hot].mean() - straight_fit.predict({"temperature": [hot_from]})[0]


# squared_miss -------------------------------------------------------------------------------------

SQUARE = "I(temperature**2)"

squared_miss.knows(
    diagnostics.group_residuals(fit="squared_fit", **HOT_DAYS),
    formulas.power_without_i(
        "hot_day_miss",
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

# heat_change --------------------------------------------------------------------------------------


@heat_change.mistake
def added_the_coefficients(cubic_fit, warm_degrees, hot_degrees):
    """You multiplied every coefficient by the gap. The square and the cube change by more than
    that."""
    return cubic_fit.params.iloc[1:].sum() * (hot_degrees - warm_degrees)


SQUARED_FIT = f'smf.ols("rentals ~ temperature + {SQUARE}", data=bikes).fit()'

heat_change.knows(
    inputs.subtracted_backwards("warm - hot", wanted="the hotter day's forecast minus the other"),
    forecasts.gave_one_forecast("hot", used="the hot day", wanted="the change from the warm day"),
    forecasts.gave_one_forecast("warm", used="the warm day", wanted="the change to the hot day"),
    interactions.curve_changes(
        powers="cubic_fit.params.iloc[1:]",
        level='cubic_fit.params["Intercept"]',
        start="warm_degrees",
        end="hot_degrees",
        unit="degree",
    ),
    inputs.used_other_model(
        {"cubic_fit": "straight_fit"}, used="the straight line", wanted="the cubic"
    ),
    inputs.used_other_model(
        {"cubic_fit": SQUARED_FIT}, used="the model with only the square", wanted="the cubic"
    ),
)

# yearly_growth --------------------------------------------------------

yearly_growth.knows(
    inputs.stopped_too_soon(
        'list(robust_fit.conf_int().loc["day"])',
        reached="the interval for one day's growth",
        then="Scale it to a year.",
    ),
    inputs.used_other_setting(
        {'cov_type="HAC", cov_kwds={"maxlags": 14}': ""},
        say="That is the usual interval, which takes the days to be independent. Ask for HAC errors inside `.fit(...)`.",
    ),
    diagnostics.used_other_lags({"14": "1"}),
    inputs.used_other_model(
        {"season_formula": "trend_formula"}, used="the growth model", wanted="the season model"
    ),
    intervals.for_a_coefficient(
        fit="robust_fit",
        term='"day"',
        then="list(365 * value)",
        without=["took_lower_column", "took_upper_column"],
    ),
)


@yearly_growth.mistake
def gave_the_estimate(robust_fit):
    """That is the estimate of a year's growth. Give the two ends of its interval."""
    return 365 * robust_fit.params["day"]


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


# typical_bill -------------------------------------------------------------------------------------

typical_bill.knows(
    logs.used_base_ten({"np.exp": "10 ** "}),
    logs.never_logged_outcome({"np.exp": "", "log_fit": "dollar_fit"}, unit="dollars"),
    forecasts.used_other_case(
        {"bike_age": "extra_years"}, used="a 5-year-old bike", wanted="the bike in this question"
    ),
    forecasts.used_other_case(
        {"bike_age": "1"}, say="That is for a 1-year-old bike. Multiply the slope by the age."
    ),
    forecasts.used_other_case(
        {"bike_age": "np.log(bike_age)"},
        say="You took the log of the age. Only the bill is in logs.",
    ),
)


@typical_bill.mistake
def left_in_logs(typical_bill):
    """That is the *log* of the bill. `predict` does not undo the transform for you."""
    return np.log(typical_bill)


@typical_bill.mistake
def undid_each_coefficient(log_fit, bike_age):
    """You undid the log term by term. Make the whole forecast first, and undo it once."""
    return np.exp(log_fit.params) @ [1, bike_age]


@typical_bill.mistake
def added_undone_parts(log_fit, bike_age):
    """You undid the log of each part, and added. Parts that add in logs *multiply* once the log is
    undone."""
    return np.exp(log_fit.params * [1, bike_age]).sum()


@typical_bill.mistake
def left_out_intercept(log_fit, bike_age):
    """That is the factor for the age. The intercept gives the amount that it multiplies."""
    return np.exp(log_fit.params["age"] * bike_age)


@typical_bill.mistake
def undid_intercept_only(log_fit, bike_age):
    """You undid the log of the intercept alone. Make the whole forecast first, and undo it once."""
    return np.exp(log_fit.params["Intercept"]) + log_fit.params["age"] * bike_age


@typical_bill.mistake
def logged_twice(typical_bill):
    """You took the log again. `np.exp` undoes it."""
    return np.log(np.log(typical_bill))


# revenue_change -------------------------------------------------------


@revenue_change.mistake
def gave_change_in_packs(packs_factor):
    """That is the change in packs. Each pack also brings in more money."""
    return 100 * (packs_factor - 1)


@revenue_change.mistake
def scaled_the_elasticity(elasticity):
    """Ten times the elasticity approximates the change in *packs*. Use the power, and then allow
    for the higher price."""
    return 10 * elasticity


@revenue_change.mistake
def added_the_percentages(packs_factor):
    """You added the two percentages. Revenue is price *times* packs, so multiply their factors."""
    return 10 + 100 * (packs_factor - 1)


@revenue_change.mistake
def used_small_change_rule(elasticity):
    """That uses the rule for a very small change. For this one, raise the price's factor to the
    power of the elasticity."""
    return 100 * (1.1 * (1 + 0.1 * elasticity) - 1)


@revenue_change.mistake
def gave_the_factor(packs_factor):
    """That is the factor that multiplies revenue. Turn it into a percentage change."""
    return 1.1 * packs_factor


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


# sound_slope ----------------------------------------------------------


def dropping(labels):
    return {'dated[dated["humidity"] > 0]': f"dated.drop({labels})"}


FAULTY_DAY = "only the day whose record is known to be wrong"

sound_slope.knows(
    diagnostics.kept_faulty_row('damp_fit.params["humidity"]'),
    fits.readings(fit="sound_fit", term='"humidity"', column="sound_fit.params"),
    diagnostics.dropped_other_row(
        dropping('audit.nlargest(4, "cook").index'),
        used="all four days, as the colleague did",
        wanted=FAULTY_DAY,
    ),
    diagnostics.dropped_other_row(
        dropping('audit["cook"].idxmax()'),
        used="the most influential day, which is real",
        wanted=FAULTY_DAY,
    ),
    diagnostics.dropped_other_row(
        dropping('audit["residual"].idxmin()'),
        used="the hurricane, which is real",
        wanted=FAULTY_DAY,
    ),
    diagnostics.dropped_other_row(
        dropping('[audit["residual"].idxmin(), audit["humidity"].idxmin()]'),
        used="the hurricane too, which is real",
        wanted=FAULTY_DAY,
    ),
    fits.used_simple_slope(
        {"damp_formula": '"rentals ~ humidity"'},
        then="`damp_formula` also adjusts for the other predictors.",
    ),
)

# age_residuals --------------------------------------------------------


@age_residuals.mistake
def plotted_the_outcome(mixes):
    """That shows the strength itself. Plot what the model leaves unexplained."""
    return sns.scatterplot(mixes, x="age_days", y="strength")


@age_residuals.mistake
def plotted_against_the_fit(engineer_fit):
    """The fitted values mix all five predictors. To judge one predictor, put it on the x axis."""
    return sns.scatterplot(x=engineer_fit.fittedvalues, y=engineer_fit.resid)


@age_residuals.mistake
def forecast_minus_actual(mixes, engineer_fit):
    """Your plot is upside down. A residual is actual minus forecast."""
    return sns.scatterplot(x=mixes["age_days"], y=-engineer_fit.resid)


# growth_residuals -----------------------------------------------------


@growth_residuals.mistake
def plotted_the_rentals(dated):
    """That shows the rentals themselves. Plot what the model leaves unexplained."""
    return sns.scatterplot(dated, x="day", y="rentals")


@growth_residuals.mistake
def plotted_the_cubic(dated, cubic_fit):
    """Those are the cubic's residuals, from before the repair. Use `trend_fit`."""
    return sns.scatterplot(x=dated["day"], y=cubic_fit.resid)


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


# ordinary_chance ------------------------------------------------------


@ordinary_chance.mistake
def kept_the_heatwave(season_fit, mild, misses):
    """That is the fraction for the heatwave. Make a new forecast for the milder day."""
    return (season_fit.predict(mild.assign(temperature=31))[0] + misses > 5_000).mean()


@ordinary_chance.mistake
def gave_the_count(forecast, misses):
    """That is the number of days. Divide it by the number of clear summer days."""
    return (forecast + misses > 5_000).sum()


@ordinary_chance.mistake
def used_growth_model(trend_fit, mild, similar):
    """That is the growth model's answer. Use the season model's forecast and residuals."""
    return (trend_fit.predict(mild)[0] + trend_fit.resid[similar.index] > 5_000).mean()
