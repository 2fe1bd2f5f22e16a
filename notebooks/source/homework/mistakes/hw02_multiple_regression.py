"""The wrong routes to the exercises of hw02_multiple_regression.py."""

from labkit.mistakes import errors, fits, forecasts, formulas, inputs, rows


def ols(formula, table):
    return smf.ols(formula, data=table).fit()


TRAINING_ROWS = "train_test_split(flats, test_size=0.25, random_state=1)[0]"


# simple_slope -------------------------------------------------------------------------------------

simple_slope.knows(
    fits.simple_slopes(
        x='flats["station_km"]',
        y='flats["rent"]',
        say={
            "swapped_sides": "That forecasts distance from rent. The outcome goes on the left of `~`."
        },
    ),
    fits.used_adjusted_slope({"~ station_km": "~ station_km + area_m2 + age_years + district"}),
    fits.used_adjusted_slope({"~ station_km": "~ station_km + area_m2"}, others="area"),
    formulas.no_intercept({"~ station_km": "~ station_km - 1"}),
    formulas.used_other_predictor({"station_km": "area_m2"}),
    rows.used_other_rows({"flats": TRAINING_ROWS}, used="a training set", wanted="all the rows"),
)


# rent_fit -----------------------------------------------------------------------------------------

CODES = 'flats["district"].astype("category").cat.codes'

rent_fit.knows(
    formulas.left_out_predictor(
        {" + district": ""},
        term="the district",
        then="A formula makes the dummies for a text column.",
    ),
    formulas.numbered_the_categories(
        {"flats": f"flats.assign(district={CODES})"},
        {"flats": f"flats.assign(district={CODES} + 1)"},
        levels="the districts",
    ),
    formulas.joined_with_stars({"+": "*"}),
    formulas.swapped_sides({"rent": "area_m2", "area_m2": "rent"}),
    rows.used_other_rows({"flats": TRAINING_ROWS}, used="a training set", wanted="all the rows"),
)


# distance_gap -------------------------------------------------------------------------------------

distance_gap.knows(
    fits.used_simple_slope(
        "(km_a - km_b) * simple_slope",
        then="It lets area grow with distance, but these flats match on area.",
    ),
    fits.steps(
        gap="distance_gap",
        slope='rent_fit.params["station_km"]',
        intercept='rent_fit.params["Intercept"]',
        step="km_a - km_b",
        start="km_b",
        end="km_a",
        unit="one kilometre",
    ),
    inputs.subtracted_backwards("-distance_gap", wanted="A's forecast minus B's", credit=0.5),
    fits.read_other_row({"station_km": "area_m2"}, used="area", wanted="the slope of distance"),
    fits.read_other_row({"station_km": "age_years"}, used="age", wanted="the slope of distance"),
    fits.picked_by_position({'["station_km"]': ".iloc[2]"}, used="a district's coefficient"),
    fits.used_simple_slope("simple_slope", then="Use `rent_fit`, and the gap in distance."),
    inputs.used_other_model(
        {"rent_fit": 'ols("rent ~ station_km + area_m2", flats)'},
        used="a slope that holds only area fixed",
        wanted="`rent_fit`",
    ),
)


# age_t --------------------------------------------------------------------------------------------

age_t.knows(
    fits.readings(
        asked="t value",
        fit="rent_fit",
        term='"age_years"',
        column="rent_fit.tvalues",
        x='flats["age_years"]',
    ),
    fits.read_other_row({"age_years": "station_km"}, used="distance", wanted="the row for age"),
    fits.read_other_row({"age_years": "area_m2"}, used="area", wanted="the row for age"),
    fits.used_simple_slope(
        {"rent_fit": 'ols("rent ~ age_years", flats)'},
        then="Use the model with all four predictors.",
    ),
)


# standardised_slopes ------------------------------------------------------------------------------

standardised_slopes.knows(
    inputs.used_other_statistic(
        {"std()": "std(ddof=0)"},
        used="numpy's SD, which divides by n",
        wanted="pandas' `.std()`",
        credit=0.5,
    ),
    inputs.used_other_statistic({"std": "var"}, used="the variances", wanted="the SDs"),
    inputs.used_other_statistic(
        {"flats[numbers]": 'flats["rent"]'}, used="the SD of rent", wanted="each predictor's own SD"
    ),
    fits.used_simple_slope(
        'flats[numbers].corrwith(flats["rent"]) * flats["rent"].std()',
        then="Use the slopes of `rent_fit`.",
    ),
    inputs.stopped_too_soon(
        "flats[numbers].std()", say="Those are the SDs. Multiply each by its slope."
    ),
    fits.picked_by_position(
        {"params[numbers]": "params.to_numpy()[1:4]"},
        used="the districts' coefficients as your first two slopes",
    ),
    inputs.used_other_model(
        {"rent_fit": 'ols("rent ~ " + " + ".join(numbers), flats)'},
        used="a model without the district",
        wanted="the slopes of `rent_fit`",
    ),
)


@standardised_slopes.mistake
def gave_raw_slopes(rent_fit, numbers):
    """Those are the slopes for one unit of each predictor. Scale each to one SD."""
    return rent_fit.params[numbers]


@standardised_slopes.mistake
def divided_slopes_by_sds(flats, rent_fit, numbers):
    """You divided by the SDs. A step of one SD moves the forecast by the slope times the SD."""
    return rent_fit.params[numbers] / flats[numbers].std()


@standardised_slopes.mistake(credit=0.5)
def standardised_outcome_too(flats, standardised_slopes):
    """You standardised the rent as well. The answer should stay in the rent's own units."""
    return np.array(standardised_slopes) / flats["rent"].std()


@standardised_slopes.mistake
def used_errors_for_sds(rent_fit, numbers):
    """You multiplied by the slopes' standard errors. Use the SDs of the columns."""
    return (rent_fit.params * rent_fit.bse)[numbers]


@standardised_slopes.mistake
def gave_t_values(rent_fit, numbers):
    """Those are the t values. Multiply each slope by its predictor's SD."""
    return rent_fit.tvalues[numbers]


# district_gap -------------------------------------------------------------------------------------

district_gap.knows(
    inputs.subtracted_backwards("-district_gap", wanted="Park minus Harbour", credit=0.5),
)


@district_gap.mistake
def compared_raw_means(flats):
    """That is the gap between the districts' mean rents, which holds nothing else fixed."""
    means = flats.groupby("district")["rent"].mean()
    return means["Park"] - means["Harbour"]


@district_gap.mistake
def gave_first_dummy(rent_fit):
    """That is the gap between Park and the reference level, which is Centre."""
    return rent_fit.params["district[T.Park]"]


@district_gap.mistake
def gave_second_dummy(rent_fit):
    """That is the gap between Harbour and the reference level, which is Centre."""
    return rent_fit.params["district[T.Harbour]"]


@district_gap.mistake
def added_the_dummies(rent_fit):
    """You added the two dummies. Each is a gap from Centre, so subtract one from the other."""
    return rent_fit.params["district[T.Park]"] + rent_fit.params["district[T.Harbour]"]


@district_gap.mistake
def gave_centre_minus_harbour(rent_fit):
    """That is Centre minus Harbour. The reference level is Centre, and Park has a dummy too."""
    return -rent_fit.params["district[T.Harbour]"]


@district_gap.mistake
def gap_with_intercept(rent_fit, district_gap):
    """You included the intercept. Both forecasts contain it, so it drops out of their gap."""
    return rent_fit.params["Intercept"] + district_gap


# harbour_rent -------------------------------------------------------------------------------------

harbour_rent.knows(
    forecasts.by_hand(
        params="rent_fit.params",
        case='{n: flat[n][0] for n in flat} | {"district[T.Harbour]": 1}',
        dummy='"district[T.Harbour]"',
        other_dummy='"district[T.Park]"',
        reference="Centre",
        other="Park",
    ),
    forecasts.left_out_a_term({"flat_years": "0"}, term="the flat's age"),
    forecasts.left_out_a_term({"flat_km": "0"}, term="the distance to the station"),
    forecasts.swapped_values(
        {"flat_years": "flat_km", "flat_km": "flat_years"}, values="The age and the distance"
    ),
    forecasts.swapped_values(
        {"flat_years": "flat_m2", "flat_m2": "flat_years"}, values="The area and the age"
    ),
    fits.picked_by_position("rent_fit.params @ [1, flat_m2, flat_km, flat_years, 1, 0]"),
    forecasts.entered_other_units(
        {"flat_km": "1000 * flat_km"}, used="the distance in metres", wanted="kilometres"
    ),
    forecasts.gave_the_baseline(
        'flats.loc[flats["district"] == "Harbour", "rent"].mean()',
        say="That is Harbour's mean rent. Forecast this flat with `rent_fit`.",
    ),
    fits.mixed_two_models(
        'harbour_rent + flat_km * (simple_slope - rent_fit.params["station_km"])',
        part="the slope of distance",
        used="the simple line",
        wanted="`rent_fit`",
    ),
    inputs.used_other_model(
        {"rent_fit": f'ols("rent ~ district + " + " + ".join(flat), {TRAINING_ROWS})'},
        used="a model fitted to a training set",
        wanted="`rent_fit`",
    ),
)

# rent_rmse ----------------------------------------------------------------------------------------

WRONG_ROWS = [
    rows.scored_training_rows({"test": "train"}),
    rows.fitted_to_all_rows(
        {"trained": "rent_fit"},
        say="You scored `rent_fit`, which was fitted to every row, the test rows included.",
    ),
    rows.fitted_to_test_rows({"train": "test"}),
    rows.never_split({"train": "flats", "test": "flats"}),
    rows.scored_all_rows({"test": "flats"}),
    rows.swapped_the_sets({"train": "test", "test": "train"}),
    rows.another_seed({"random_state=1": "random_state=42"}, credit=0.5),
    rows.another_test_size({"test_size=0.25": "test_size=0.2"}, credit=0.5),
]
ON_TEST = {"actual": 'test["rent"]', "forecast": "trained.predict(test)"}

rent_rmse.knows(
    *WRONG_ROWS,
    errors.error_measures(**ON_TEST, credit={"gave_mse": 0.5}),
    formulas.left_out_predictor(
        {" + district": ""}, term="the district", then="It needs the same four predictors."
    ),
)

# rent_mape ----------------------------------------------------------------------------------------

rent_mape.knows(
    *WRONG_ROWS,
    errors.percent_errors(**ON_TEST, credit={"gave_a_fraction": 0.5, "divided_by_forecast": 0.5}),
)


@rent_mape.mistake
def rmse_as_a_percent(test, rent_rmse):
    """That is the RMSE as a percentage of the mean rent. Average the flats' own percent errors."""
    return 100 * rent_rmse / test["rent"].mean()
