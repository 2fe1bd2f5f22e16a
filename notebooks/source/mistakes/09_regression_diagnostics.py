"""The wrong routes to the exercises of 09_regression_diagnostics.py."""

from labkit.mistakes import (
    diagnostics,
    fits,
    forecasts,
    formulas,
    inputs,
    interactions,
    logs,
    rows,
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

# spread_ratio -------------------------------------------------------------------------------------

spread_ratio.knows(
    diagnostics.filtered_on_residual({'points["x"]': "fan_fit.resid"}, wanted="`x`"),
    inputs.stopped_too_soon(
        "fan_fit.resid[is_high].std()",
        reached="the standard deviation for the high rows",
        then="Now divide.",
    ),
    inputs.used_other_column(
        {"fan_fit.resid": "fan_fit.fittedvalues"},
        say="That is the spread of `x`, or of the forecasts. Use the residuals.",
    ),
    inputs.used_other_statistic(
        {"resid": "resid.abs()"},
        used="the residuals without their signs",
        wanted="them as they are",
    ),
)


@spread_ratio.mistake
def upside_down(spread_ratio):
    """The ratio is upside down. Put the rows with a high `x` on top."""
    return 1 / spread_ratio


@spread_ratio.mistake
def compared_variances(spread_ratio):
    """That is a ratio of variances. Use standard deviations."""
    return spread_ratio**2


@spread_ratio.mistake
def used_outcome_for_residuals(points, is_high):
    """That is the spread of the outcome, which includes the trend. The assumption is about the
    errors."""
    return points["y"][is_high].std() / points["y"][~is_high].std()


@spread_ratio.mistake
def divided_by_overall_spread(fan_fit, is_high):
    """You divided by the spread of all the rows. Use only the other rows."""
    return fan_fit.resid[is_high].std() / fan_fit.resid.std()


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


# residual_echo ------------------------------------------------------------------------------------


@residual_echo.mistake
def gave_durbin_watson(cubic_fit):
    """That is the Durbin-Watson statistic, which is on another scale. Give the correlation."""
    return (cubic_fit.resid.diff() ** 2).sum() / cubic_fit.ssr


residual_echo.knows(
    inputs.used_other_model(
        {"cubic_fit": "straight_fit"},
        used="the residuals of the straight line",
        wanted="`cubic_fit`",
    ),
    inputs.used_other_column(
        {"resid": "fittedvalues"},
        say="That is for the forecasts, which follow the weather. Use the residuals.",
    ),
    inputs.used_other_column(
        'cubic_fit.resid.corr(bikes["rentals"].shift())',
        say="You paired each residual with yesterday's *rentals*. Use yesterday's residual.",
    ),
    inputs.used_other_model(
        f"{SQUARED_FIT}.resid.autocorr()",
        used="the model with only the square",
        wanted="`cubic_fit`",
    ),
)


@residual_echo.mistake
def used_rentals_for_residuals(bikes):
    """That is for the rentals, which follow the temperature through the year. The assumption is
    about the errors."""
    return bikes["rentals"].autocorr()


@residual_echo.mistake
def never_shifted():
    """Each residual was paired with itself. pandas lines Series up by row label, even after
    slicing, so use `.shift`."""
    return 1.0


@residual_echo.mistake
def paired_with_change(cubic_fit):
    """`.diff()` gives the change since the previous day. You need that residual itself."""
    return cubic_fit.resid.corr(cubic_fit.resid.diff())


# honest_error -------------------------------------------------------------------------------------

honest_error.knows(
    diagnostics.robust_errors(fit="hac_fit", term='"temperature"', asked="HAC"),
    fits.readings(
        fit="hac_fit", term='"temperature"', column="hac_fit.bse", asked="standard error"
    ),
    inputs.used_other_model(
        'cubic_fit.bse["temperature"]',
        used="the cubic, with its usual standard error",
        wanted="the straight line, refitted with HAC",
    ),
    inputs.used_other_model(
        {'"rentals ~ temperature"': "cubic_formula"}, used="the cubic", wanted="the straight line"
    ),
    diagnostics.used_other_lags({"14": "1"}, {"14": "7"}),
    rows.used_other_rows(
        {"bikes": "pd.concat([bikes] * 4)"}, used="the four pasted copies", wanted="`bikes`"
    ),
)

# leverage -----------------------------------------------------------------------------------------


@leverage.mistake
def left_out_one_over_n(x):
    """You left out 1/n. Even a row at the centre can lift the whole line a little."""
    return (x - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)


@leverage.mistake
def divided_by_mean_square(x):
    """You divided by the *mean* of the squares. The formula has their sum."""
    return 1 / len(x) + (x - x.mean()) ** 2 / np.var(x)


@leverage.mistake
def never_centred(x):
    """You measured from zero. The line balances at the mean, like a see-saw."""
    return 1 / len(x) + x**2 / np.sum(x**2)


@leverage.mistake
def top_not_squared(x):
    """The distance on top needs squaring too. Leverage is never negative."""
    return 1 / len(x) + (x - x.mean()) / np.sum((x - x.mean()) ** 2)


@leverage.mistake
def bottom_not_summed(x):
    """The bottom of the fraction is one number: the *sum* over all the rows."""
    return np.full(len(x), 1 / len(x) + 1)


@leverage.mistake
def divided_by_sample_variance(x):
    """You divided by the variance. The formula has the sum of the squares."""
    return 1 / len(x) + (x - x.mean()) ** 2 / np.var(x, ddof=1)


@leverage.mistake
def bottom_not_centred(x):
    """The squares below are measured from zero. Measure them from the mean too."""
    return 1 / len(x) + (x - x.mean()) ** 2 / np.sum(x**2)


@leverage.mistake
def divided_both_terms(x):
    """Only the squared distance is divided by the sum. Add 1/n afterwards."""
    return (1 / len(x) + (x - x.mean()) ** 2) / np.sum((x - x.mean()) ** 2)


@leverage.mistake
def summed_the_top(x):
    """You summed the top as well. Each row keeps its own squared distance."""
    return 1 / len(x) + 1


# swaying_rows -------------------------------------------------------------------------------------

swaying_rows.knows(
    diagnostics.influence_measures(
        influence="influence",
        then="list(pd.Series(value).nlargest(2).index)",
        without=["read_cooks_p_values"],
    ),
    summaries.gave_value_for_label(
        'list(sway["cooks_d"].nlargest(2))',
        say="Those are the largest Cook's distances. Which rows do they belong to?",
    ),
    summaries.took_other_extreme(
        {"nlargest": "nsmallest"},
        say="Those days have the *least* influence. Look at the other end.",
    ),
    inputs.stopped_too_soon(
        "swaying_rows[0]", reached="the most influential row", then="Add the runner-up."
    ),
)


@swaying_rows.mistake
def counted_from_one(swaying_rows):
    """Those are their days of the year. The row labels start at 0."""
    return [row + 1 for row in swaying_rows]


@swaying_rows.mistake
def put_second_first(swaying_rows):
    """Those are the rows, but the more influential goes first."""
    return swaying_rows[::-1]


@swaying_rows.mistake
def took_first_rows():
    """Those are just the first rows. Sort by influence, keep the result, and read its labels."""
    return [0, 1]


# humidity_slope -----------------------------------------------------------------------------------


@humidity_slope.mistake
def gave_change_in_slope(humid_fit, humidity_slope):
    """That is how far the coefficient moved. Give its new value."""
    return humidity_slope - humid_fit.params["humidity"]


def dropping(labels):
    return {'bikes[bikes["humidity"] > 0]': f"bikes.drop({labels})"}


FAULTY_DAY = "the day whose humidity is 0"

humidity_slope.knows(
    diagnostics.kept_faulty_row('humid_fit.params["humidity"]'),
    fits.readings(fit="sound_fit", term='"humidity"', column="sound_fit.params"),
    fits.read_other_row(
        'sound_fit.params["temperature"]', used="`temperature`", wanted="`humidity`"
    ),
    diagnostics.dropped_other_row(
        dropping('sway["cooks_d"].nlargest(3).index'),
        used="all three suspects",
        wanted="only the one that is known to be an error",
    ),
    diagnostics.dropped_other_row(
        dropping("swaying_rows"),
        used="two rows",
        wanted="only the one that is known to be an error",
    ),
    diagnostics.dropped_other_row(dropping("0"), used="the row *labelled* 0", wanted=FAULTY_DAY),
    diagnostics.dropped_other_row(
        dropping('bikes.index[bikes["date"] == "2011-08-27"]'),
        used="the hurricane, which is real",
        wanted=FAULTY_DAY,
    ),
    diagnostics.dropped_other_row(
        dropping('bikes["humidity"].idxmin() + 1'),
        used="the day after the faulty one (row labels start at 0)",
        wanted=FAULTY_DAY,
    ),
    fits.used_simple_slope(
        {"humid_formula": '"rentals ~ humidity"'},
        then="`humid_formula` also adjusts for temperature.",
    ),
    formulas.left_out_predictor(
        {"humid_formula": '"rentals ~ temperature + humidity"'},
        term="the square and the cube",
        then="Use `humid_formula`.",
    ),
)


# mended_fit ---------------------------------------------------------------------------------------

LOG_AGE = "np.log(age_days)"

mended_fit.knows(
    inputs.used_other_model(
        "engineer_fit",
        used="the engineer's formula as it stood",
        wanted="the log in the formula, and fit anew",
    ),
    logs.logged_the_outcome(
        {"strength": "np.log(strength)", LOG_AGE: "age_days"},
        outcome="the strength, and not of the age",
        unit="MPa",
    ),
    logs.logged_the_outcome(
        {"strength": "np.log(strength)"}, outcome="the strength as well", unit="MPa"
    ),
    formulas.added_a_predictor(
        {LOG_AGE: f"age_days + {LOG_AGE}"},
        say="The plain age is still there. Its log should replace it.",
    ),
    formulas.left_out_predictor(
        {"cement + slag + fly_ash + water + ": ""},
        term="the engineer's four ingredients",
        then="Keep them beside the age.",
    ),
    logs.used_base_ten({"np.log": "np.log10"}),
    formulas.used_other_predictor({LOG_AGE: "np.log1p(age_days)"}, {LOG_AGE: "np.sqrt(age_days)"}),
    formulas.used_other_predictor(
        {LOG_AGE: "age_days + I(age_days**2)"},
        say="You bent the line with a square. This time use a log.",
    ),
)

# second_month -------------------------------------------------------------------------------------

second_month.knows(
    logs.used_base_ten("second_month / np.log(10)"),
    inputs.used_other_model(
        '(old_age - young_age) * engineer_fit.params["age_days"]',
        used="the engineer's straight-line model",
        wanted="`mended_fit`",
    ),
    inputs.stopped_too_soon(
        "mended_fit.params.iloc[-1] * np.log(old_age)",
        reached="the age's term at 56 days",
        then="Subtract its term at 28.",
    ),
    inputs.stopped_too_soon(
        "np.log(old_age / young_age)",
        reached="the change in the log of the age",
        then="Multiply it by the coefficient.",
    ),
)


@second_month.mistake
def compared_raw_means(concrete, young_age, old_age):
    """That compares the samples tested at each age, which are different mixes. Use the model."""
    means = concrete.groupby("age_days")["strength"].mean()
    return means[old_age] - means[young_age]


@second_month.mistake
def gave_whole_slope(mended_fit):
    """That is the gain when the *log* of the age rises by 1. How much does it rise here?"""
    return mended_fit.params.iloc[-1]


@second_month.mistake
def ignored_the_log(mended_fit, young_age, old_age):
    """That coefficient is per unit of the *log* of the age, and not per day."""
    return mended_fit.params.iloc[-1] * (old_age - young_age)


@second_month.mistake
def logged_the_gap(mended_fit, young_age, old_age):
    """You took the log of the gap. Take the log at each end, and then subtract."""
    return mended_fit.params.iloc[-1] * np.log(old_age - young_age)


@second_month.mistake
def passed_logs_to_predict(mended_fit, young_age, old_age):
    """You passed logs to `predict`. It takes days, and applies the log itself."""
    return mended_fit.params.iloc[-1] * np.log(np.log(old_age) / np.log(young_age))


@second_month.mistake
def undid_absent_log(second_month):
    """Only the age is in logs. The strength is in MPa, so there is nothing to undo."""
    return np.exp(second_month)


@second_month.mistake
def gave_gain_as_percent(second_month):
    """The strength is not in logs, so the gain is in MPa, and not a percentage."""
    return 100 * (np.exp(second_month) - 1)


@second_month.mistake
def divided_the_logs(mended_fit, young_age, old_age):
    """You divided one log by the other. Subtract them."""
    return mended_fit.params.iloc[-1] * np.log(old_age) / np.log(young_age)


@second_month.mistake
def multiplied_by_ratio(mended_fit, young_age, old_age):
    """The age doubles, but the model sees the *log* of that ratio."""
    return mended_fit.params.iloc[-1] * old_age / young_age


# water_error --------------------------------------------------------------------------------------

water_error.knows(
    diagnostics.robust_errors(fit="clustered_fit", term='"water"', asked="clustered"),
    fits.readings(
        fit="clustered_fit", term='"water"', column="clustered_fit.bse", asked="standard error"
    ),
    fits.read_other_row("clustered_fit.bse.iloc[-1]", used="the age", wanted="`water`"),
    inputs.used_other_model(
        'engineer_fit.bse["water"]',
        used="the engineer's model, with its usual standard error",
        wanted="the mended model, and allow for the recipes",
    ),
    inputs.used_other_model(
        {LOG_AGE: "age_days"},
        used="the model without the log, although it is the right kind of standard error",
        wanted="the mended model",
    ),
    diagnostics.used_hac_for_groups({'"cluster"': '"HAC"', "=groups": '={"maxlags": 14}'}),
    diagnostics.clustered_by_other_column({"recipe": "age_days"}, used="age", wanted="the recipe"),
    diagnostics.clustered_by_other_column(
        {"recipe": "water"}, used="their water", wanted="the whole recipe"
    ),
    rows.used_other_rows(
        'smf.ols(formula, concrete.drop_duplicates("recipe")).fit().bse["water"]',
        used="one row of each recipe",
        wanted="every row, and another kind of standard error",
    ),
)
