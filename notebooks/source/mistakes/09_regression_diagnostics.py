"""The wrong routes to the exercises of 09_regression_diagnostics.py."""

from labkit.mistakes import (
    dependence,
    diagnostics,
    fits,
    forecasts,
    formulas,
    inputs,
    interactions,
    logs,
    outliers,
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
    interactions.summed_inside_i({"temperature + I(": "I(temperature + "}),
    LEFT_OUT_THIRTY,
    formulas.added_a_predictor({SQUARE: f"{SQUARE} + I(temperature**3)"}, term="a cube"),
    formulas.added_a_predictor(
        {SQUARE: f"{SQUARE} + humidity + wind_speed"}, term="humidity and wind speed"
    ),
)

# heat_change --------------------------------------------------------------------------------------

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
    diagnostics.spread_ratios(fit="fan_fit", chosen="is_high", top="the rows with a high `x`"),
    diagnostics.filtered_on_residual({'points["x"]': "fan_fit.resid"}, wanted="`x`"),
)

# percent_dearer -----------------------------------------------------------------------------------

LOG_LINE = {"intercept": 'log_fit.params["Intercept"]', "slope": 'log_fit.params["age"]'}

percent_dearer.knows(
    logs.percent_changes(**LOG_LINE, steps="extra_years", step="year"),
    logs.used_base_ten({"np.exp": "10 ** "}),
    logs.never_logged_outcome('extra_years * dollar_fit.params["age"]', unit="dollars"),
)

# typical_bill -------------------------------------------------------------------------------------

typical_bill.knows(
    logs.log_forecasts(
        **LOG_LINE, x="bike_age", variance="log_fit.scale", predictor="the age", outcome="the bill"
    ),
    logs.used_base_ten({"np.exp": "10 ** "}),
    logs.never_logged_outcome({"np.exp": "", "log_fit": "dollar_fit"}, unit="dollars"),
    forecasts.used_other_case(
        {"bike_age": "extra_years"}, used="a 5-year-old bike", wanted="the bike in this question"
    ),
)

# residual_echo ------------------------------------------------------------------------------------

residual_echo.knows(
    dependence.autocorrelations(fit="cubic_fit", step="day"),
    inputs.used_other_model(
        {"cubic_fit": "straight_fit"},
        used="the residuals of the straight line",
        wanted="`cubic_fit`",
    ),
    inputs.used_other_model(
        f"{SQUARED_FIT}.resid.autocorr()",
        used="the model with only the square",
        wanted="`cubic_fit`",
    ),
)

# honest_error -------------------------------------------------------------------------------------

honest_error.knows(
    dependence.robust_errors(fit="hac_fit", term='"temperature"', asked="HAC"),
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
    dependence.used_other_lags({"14": "1"}, {"14": "7"}),
    rows.used_other_rows(
        {"bikes": "pd.concat([bikes] * 4)"}, used="the four pasted copies", wanted="`bikes`"
    ),
)

# leverage -----------------------------------------------------------------------------------------

leverage.knows(outliers.leverages(x="x"))

# swaying_rows -------------------------------------------------------------------------------------

swaying_rows.knows(
    outliers.influence_measures(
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


def dropping(labels):
    return {'bikes[bikes["humidity"] > 0]': f"bikes.drop({labels})"}


FAULTY_DAY = "the day whose humidity is 0"

humidity_slope.knows(
    outliers.kept_faulty_row('humid_fit.params["humidity"]'),
    fits.readings(fit="sound_fit", term='"humidity"', column="sound_fit.params"),
    fits.read_other_row(
        'sound_fit.params["temperature"]', used="`temperature`", wanted="`humidity`"
    ),
    outliers.dropped_sound_rows(
        dropping('sway["cooks_d"].nlargest(3).index'), used="all three suspects"
    ),
    outliers.dropped_sound_rows(dropping("swaying_rows"), used="two rows"),
    outliers.dropped_other_row(dropping("0"), used="the row *labelled* 0", wanted=FAULTY_DAY),
    outliers.dropped_other_row(
        dropping('bikes.index[bikes["date"] == "2011-08-27"]'),
        used="the hurricane, which is real",
        wanted=FAULTY_DAY,
    ),
    outliers.dropped_other_row(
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


@humidity_slope.mistake
def gave_change_in_slope(humidity_slope, humid_fit):
    """That is how far the coefficient moved. Give its new value."""
    return humidity_slope - humid_fit.params["humidity"]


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
    logs.used_other_transform({"np.log": "np.log2"}, used="the log to base 2"),
    logs.used_other_transform(
        {"np.log": "np.log1p"}, used="the log of the age plus 1, although no age is zero"
    ),
    logs.used_other_transform({"np.log": "np.sqrt"}, used="the square root of the age"),
    logs.used_other_transform(
        {LOG_AGE: "age_days + I(age_days**2)"}, used="a square to bend the line"
    ),
)

# second_month -------------------------------------------------------------------------------------

second_month.knows(
    logs.log_predictor_changes(
        slope="mended_fit.params.iloc[-1]",
        start="young_age",
        end="old_age",
        predictor="the age",
        unit="day",
    ),
    logs.used_base_ten("second_month / np.log(10)"),
    inputs.used_other_model(
        '(old_age - young_age) * engineer_fit.params["age_days"]',
        used="the engineer's straight-line model",
        wanted="`mended_fit`",
    ),
)


@second_month.mistake
def compared_raw_means(concrete, young_age, old_age):
    """That compares the samples tested at each age, which are different mixes. Use the model."""
    means = concrete.groupby("age_days")["strength"].mean()
    return means[old_age] - means[young_age]


# water_error --------------------------------------------------------------------------------------

water_error.knows(
    dependence.robust_errors(fit="clustered_fit", term='"water"', asked="clustered"),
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
    dependence.used_hac_for_groups({'"cluster"': '"HAC"', "=groups": '={"maxlags": 14}'}),
    dependence.clustered_by_other_column({"recipe": "age_days"}, used="age", wanted="the recipe"),
    dependence.clustered_by_other_column(
        {"recipe": "water"}, used="their water", wanted="the whole recipe"
    ),
)


@water_error.mistake
def kept_one_row_per_recipe(concrete, formula):
    """You kept one row of each recipe. Keep them all, and change the standard error."""
    return smf.ols(formula, data=concrete.drop_duplicates("recipe")).fit().bse["water"]
