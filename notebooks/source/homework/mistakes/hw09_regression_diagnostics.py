"""The wrong routes to the exercises of hw09_regression_diagnostics.py."""

from labkit.mistakes import (
    diagnostics,
    fits,
    forecasts,
    formulas,
    inputs,
    interactions,
    logs,
    summaries,
)

SQUARE = "I(temperature**2)"


def fit_kwh(terms, days):
    return smf.ols(f"kwh ~ {terms}", data=days).fit()


# cold_miss ----------------------------------------------------------------------------------------

cold_miss.knows(
    diagnostics.group_residuals(
        fit="hotel_fit",
        chosen="is_cold",
        rows="days",
        outcome="use",
        credit={"forecast_minus_actual": 0.5},
    ),
    diagnostics.filtered_on_residual(
        {'days["temperature"]': "hotel_fit.resid"}, wanted="the temperature"
    ),
    formulas.left_out_predictor(
        {"hotel_fit": 'fit_kwh("temperature", days)'}, term="`guests`", then="Use `hotel_fit`."
    ),
)

# curved_fit ---------------------------------------------------------------------------------------

curved_fit.knows(
    formulas.power_without_i("hotel_fit", term="temperature"),
    formulas.left_out_plain_term(
        {"~ temperature +": "~"}, term="`temperature`", built="the square"
    ),
    formulas.left_out_predictor({" + guests": ""}, term="the number of guests"),
    formulas.doubled_for_squared({"**2": "*2"}),
    formulas.used_other_predictor(
        {f"{SQUARE} + guests": "guests + I(guests**2)"},
        say="You squared the number of guests. The curve is in the temperature.",
    ),
    formulas.summed_the_predictors({"temperature + I(": "I(temperature + "}),
    formulas.added_a_predictor({"guests": "guests + I(temperature**3)"}, term="a cube"),
)

# heat_extra ---------------------------------------------------------------------------------------

GUESTS_PART = 'usual_guests * curved_fit.params["guests"]'

heat_extra.knows(
    forecasts.gave_one_forecast("hot", used="the hot day", wanted="its gap from the mild day"),
    interactions.curve_changes(
        powers="curved_fit.params.iloc[1:3]",
        level=f'curved_fit.params["Intercept"] + {GUESTS_PART}',
        start="mild_degrees",
        end="hot_degrees",
        unit="degree",
        credit={"gave_change_per_unit": 0.5},
    ),
    inputs.used_other_model(
        {"curved_fit": "hotel_fit"}, used="the hotel's straight line", wanted="the curve"
    ),
)


@heat_extra.mistake
def added_the_coefficients(curved_fit, mild_degrees, hot_degrees):
    """You multiplied both coefficients by the gap. The square changes by more than that."""
    return (hot_degrees - mild_degrees) * curved_fit.params.iloc[1:3].sum()


@heat_extra.mistake
def counted_the_guests(curved_fit, usual_guests, heat_extra):
    """The guests are the same on both days, so their part cancels."""
    return heat_extra + usual_guests * curved_fit.params["guests"]


# largest_cooks ------------------------------------------------------------------------------------

largest_cooks.knows(
    diagnostics.influence_measures(influence="influence", then="value.max()"),
    summaries.gave_label_for_value(
        "int(influence.cooks_distance[0].argmax())", wanted="its Cook's distance"
    ),
    inputs.used_other_model(
        {"curved_fit": "hotel_fit"},
        used="the hotel's model, without the square",
        wanted="`curved_fit`",
    ),
)


# clean_fit ----------------------------------------------------------------------------------------

FAULTY = "curved_fit.get_influence().cooks_distance[0].argmax()"
SOUND_DAYS = 'days.drop(days["guests"].idxmax())'
WITHOUT_SQUARE = f'fit_kwh("temperature + guests", {SOUND_DAYS})'

clean_fit.knows(
    diagnostics.kept_faulty_row("curved_fit"),
    formulas.left_out_predictor(
        WITHOUT_SQUARE, term="the square", then="You dropped the right row, but changed the model."
    ),
    formulas.left_out_predictor(
        f'fit_kwh("temperature + {SQUARE}", {SOUND_DAYS})',
        term="the number of guests",
        then="Drop the row, and keep the predictor.",
    ),
    diagnostics.dropped_other_row(
        {FAULTY: "curved_fit.resid.argmax()"},
        used="the row with the highest residual",
        wanted="the most influential one",
    ),
    diagnostics.dropped_other_row(
        {FAULTY: 'days["kwh"].argmax()'},
        used="the day with the highest use",
        wanted="the most influential one",
    ),
)

# guest_errors -------------------------------------------------------------------------------------

SECOND = "[guest_errors[0], value]"

guest_errors.knows(
    diagnostics.robust_errors(
        fit="robust",
        term='"guests"',
        asked="HAC",
        then=SECOND,
        say={
            "gave_usual_error": "Both are the usual error. The HAC settings go inside `.fit(...)`."
        },
    ),
    fits.readings(fit=["clean_fit", "robust"], term='"guests"', asked="standard error"),
    fits.read_other_row({"guests": "temperature"}, used="`temperature`", wanted="`guests`"),
    fits.read_other_row(
        "[clean_fit.bse.iloc[2], robust.bse.iloc[2]]", used="the square", wanted="`guests`"
    ),
    diagnostics.used_other_lags({"10": "14"}, credit=0.5),
    diagnostics.used_other_lags({"10": "1"}),
    diagnostics.kept_faulty_row({"clean_fit": "curved_fit"}, where=" both of your models"),
    diagnostics.kept_faulty_row(
        {"clean_fit.model": "curved_fit.model"}, where=" the model for your HAC error"
    ),
    inputs.used_other_model(
        {"clean_fit.model": f"{WITHOUT_SQUARE}.model"},
        used="a model without the square",
        wanted="the model of `clean_fit` for the HAC error too",
    ),
)


@guest_errors.mistake
def gave_hac_error_twice(guest_errors):
    """Both are the HAC error. The usual one comes from a plain `.fit()`."""
    return [guest_errors[1]] * 2


# robust_error -------------------------------------------------------------------------------------

robust_error.knows(
    diagnostics.robust_errors(
        fit="spend_fit", term='"nights"', credit={"used_hc0": 0.5, "used_hc1": 0.5}
    ),
    fits.readings(fit="spend_fit", term='"nights"', column="spend_fit.bse", asked="standard error"),
    logs.logged_the_outcome({"spend": "np.log(spend)"}, outcome="`spend`", unit="dollars"),
    formulas.swapped_sides({"spend": "nights", "nights": "spend"}),
)

# percent_more -------------------------------------------------------------------------------------

percent_more.knows(
    logs.percent_changes(
        intercept='log_fit.params["Intercept"]',
        slope='log_fit.params["nights"]',
        steps="extra_nights",
        step="night",
        credit={"did_not_subtract_one": 0.5, "gave_the_factor": 0.5, "gave_one_step": 0.5},
    ),
    logs.never_logged_outcome(
        'extra_nights * smf.ols("spend ~ nights", data=stays).fit().params["nights"]',
        unit="dollars",
    ),
)

# company_error ------------------------------------------------------------------------------------

company_error.knows(
    diagnostics.robust_errors(fit="clustered_fit", term='"nights"', asked="clustered"),
    fits.readings(
        fit="clustered_fit", term='"nights"', column="clustered_fit.bse", asked="standard error"
    ),
    diagnostics.clustered_by_other_column(
        {"company": "nights"}, used="the length of the stay", wanted="the company"
    ),
    logs.never_logged_outcome({"np.log(spend)": "spend"}, unit="dollars"),
    diagnostics.used_hac_for_groups(
        {'"cluster"': '"HAC"', '"groups": stays["company"]': '"maxlags": 10'}, rows="stays"
    ),
)


@company_error.mistake
def added_company_dummies(stays):
    """You made `company` a predictor, which changes the model. Change only the standard error."""
    return smf.ols("np.log(spend) ~ nights + C(company)", data=stays).fit().bse["nights"]
