"""The wrong routes to the exercises of hw02_multiple_regression.py."""

from labkit.mistakes import errors, inputs, rows

NUMBERS = ["area_m2", "station_km", "age_years"]


FULL = "rent ~ area_m2 + station_km + age_years + district"


def ols(formula, rows):
    return smf.ols(formula, data=rows).fit()


def forecast_for(fit, district):
    flat = {"area_m2": [70], "station_km": [1.5], "age_years": [20], "district": [district]}
    return fit.predict(flat)[0]


def split(flats, test_size=0.25, seed=1):
    return train_test_split(flats, test_size=test_size, random_state=seed)


# simple_slope -------------------------------------------------------------------------------------


@simple_slope.mistake
def gave_adjusted_slope(flats):
    """That slope is adjusted for the other predictors. A simple slope has the model to itself."""
    return ols(FULL, flats).params["station_km"]


@simple_slope.mistake
def swapped_sides(flats):
    """That forecasts distance from rent. The outcome goes on the left of `~`."""
    return ols("station_km ~ rent", flats).params["rent"]


@simple_slope.mistake
def gave_correlation(flats):
    """That is the correlation, which has no units. A slope is in dollars per km."""
    return flats["rent"].corr(flats["station_km"])


@simple_slope.mistake
def gave_intercept(flats):
    """That is the intercept: the forecast for a flat at the station."""
    return ols("rent ~ station_km", flats).params["Intercept"]


@simple_slope.mistake
def slope_on_training_rows(flats):
    """You fitted to a training set. This slope uses all the rows."""
    train, _ = split(flats)
    return ols("rent ~ station_km", train).params["station_km"]


@simple_slope.mistake
def adjusted_for_area(flats):
    """That slope holds area fixed. A simple slope has the model to itself."""
    return ols("rent ~ station_km + area_m2", flats).params["station_km"]


@simple_slope.mistake
def line_through_zero(flats):
    """Your line has no intercept. A formula adds one; `sm.OLS` does not."""
    return ols("rent ~ station_km - 1", flats).params["station_km"]


@simple_slope.mistake
def gave_area_slope(flats):
    """That is the simple slope of area. Use `station_km`."""
    return ols("rent ~ area_m2", flats).params["area_m2"]


@simple_slope.mistake
def divided_the_means(flats):
    """That is mean rent over mean distance. Fit a line, and take its slope."""
    return flats["rent"].mean() / flats["station_km"].mean()


@simple_slope.mistake
def gave_r_squared(flats):
    """That is R². The slope is in `.params`."""
    return flats["rent"].corr(flats["station_km"]) ** 2


# rent_fit -----------------------------------------------------------------------------------------


@rent_fit.mistake
def left_out_district(flats):
    """You left out the district. A formula makes the dummies for a text column."""
    return ols("rent ~ area_m2 + station_km + age_years", flats)


@rent_fit.mistake
def numbered_the_districts(flats):
    """You coded the districts as numbers, which forces equal steps between them."""
    return ols(FULL, flats.assign(district=flats["district"].astype("category").cat.codes))


@rent_fit.mistake
def split_too_early(flats):
    """You fitted to a training set. This model uses all the rows."""
    return ols(FULL, split(flats)[0])


@rent_fit.mistake
def joined_with_stars(flats):
    """In a formula, `*` also adds products of the predictors. Join them with `+`."""
    return ols(FULL.replace("+", "*"), flats)


@rent_fit.mistake
def forecast_the_area(flats):
    """Your model forecasts area. The outcome, `rent`, goes on the left of `~`."""
    return ols("area_m2 ~ rent + station_km + age_years + district", flats)


@rent_fit.mistake
def districts_numbered_from_one(flats):
    """You coded the districts as numbers, which forces equal steps between them."""
    return ols(FULL, flats.assign(district=flats["district"].astype("category").cat.codes + 1))


# distance_gap -------------------------------------------------------------------------------------


@distance_gap.mistake
def used_simple_slope(simple_slope):
    """You used the simple slope, which lets area grow with distance. These flats match on area."""
    return 2 * simple_slope


@distance_gap.mistake
def gap_for_one_km(rent_fit):
    """That is the gap for one kilometre."""
    return rent_fit.params["station_km"]


@distance_gap.mistake
def used_distance_of_a(rent_fit):
    """You multiplied by A's distance. Use the difference between the two distances."""
    return 3 * rent_fit.params["station_km"]


@distance_gap.mistake(credit=0.5)
def b_minus_a(rent_fit):
    """That is B's forecast minus A's."""
    return -2 * rent_fit.params["station_km"]


@distance_gap.mistake
def kept_the_intercept(rent_fit, distance_gap):
    """You included the intercept. Both forecasts contain it, so it drops out of their gap."""
    return rent_fit.params["Intercept"] + distance_gap


@distance_gap.mistake
def added_the_distances(distance_gap):
    """You added the two distances. Use their difference."""
    return 2 * distance_gap


@distance_gap.mistake
def used_area_slope(rent_fit):
    """You used the slope of area. The flats differ in distance."""
    return 2 * rent_fit.params["area_m2"]


@distance_gap.mistake
def used_age_slope(rent_fit):
    """You used the slope of age. The flats differ in distance."""
    return 2 * rent_fit.params["age_years"]


@distance_gap.mistake
def took_a_dummy_by_position(rent_fit):
    """You used a district's coefficient. `params` lists dummies first, so pick by name."""
    return 2 * rent_fit.params.iloc[2]


@distance_gap.mistake
def gave_simple_slope(simple_slope):
    """That is the simple slope, for one kilometre. Use `rent_fit`, and the gap in distance."""
    return simple_slope


@distance_gap.mistake
def adjusted_for_area_only(flats):
    """Your slope holds only area fixed. Use `rent_fit`."""
    return 2 * ols("rent ~ station_km + area_m2", flats).params["station_km"]


# age_t --------------------------------------------------------------------------------------------


@age_t.mistake
def gave_standard_error(rent_fit):
    """That is the standard error. Count how many of them fit into the slope."""
    return rent_fit.bse["age_years"]


@age_t.mistake
def gave_age_slope(rent_fit):
    """That is the slope, in dollars per year. Divide it by its standard error."""
    return rent_fit.params["age_years"]


@age_t.mistake
def tested_age_alone(flats):
    """That is t for the simple slope. Use the model with all four predictors."""
    return ols("rent ~ age_years", flats).tvalues["age_years"]


@age_t.mistake
def gave_p_value(rent_fit):
    """That is about zero, like the p-value. Give t, from which the p-value is worked out."""
    return rent_fit.pvalues["age_years"]


@age_t.mistake
def divided_by_sd_of_age(flats, rent_fit):
    """You divided by the SD of the ages. Use the *slope's* standard error, in `.bse`."""
    return rent_fit.params["age_years"] / flats["age_years"].std()


@age_t.mistake
def divided_by_error_of_mean(flats, rent_fit):
    """You divided by the standard error of the mean age. Use the *slope's*, in `.bse`."""
    return rent_fit.params["age_years"] / flats["age_years"].sem()


@age_t.mistake
def divided_by_root_n(flats, age_t):
    """A standard error already allows for the number of rows. Do not divide it by the root of n."""
    return age_t * np.sqrt(len(flats))


@age_t.mistake
def multiplied_by_error(rent_fit):
    """You multiplied. To count standard errors, divide."""
    return rent_fit.params["age_years"] * rent_fit.bse["age_years"]


@age_t.mistake
def read_station_row(rent_fit):
    """That is t for the distance. Use the row for age."""
    return rent_fit.tvalues["station_km"]


@age_t.mistake
def read_area_row(rent_fit):
    """That is t for the area. Use the row for age."""
    return rent_fit.tvalues["area_m2"]


# standardised_slopes ------------------------------------------------------------------------------


@standardised_slopes.mistake
def gave_raw_slopes(rent_fit):
    """Those are the slopes per square metre, kilometre and year. Scale each to one SD."""
    return rent_fit.params[NUMBERS]


@standardised_slopes.mistake
def divided_by_sd(flats, rent_fit):
    """You divided by the SDs. A step of one SD moves the forecast by the slope times the SD."""
    return rent_fit.params[NUMBERS] / flats[NUMBERS].std()


@standardised_slopes.mistake(credit=0.5)
def standardised_rent_too(flats, rent_fit):
    """You standardised the rent as well. The answer should stay in dollars."""
    return rent_fit.params[NUMBERS] * flats[NUMBERS].std() / flats["rent"].std()


@standardised_slopes.mistake
def used_standard_errors(rent_fit):
    """You multiplied by the slopes' standard errors. Use the SDs of the columns."""
    return rent_fit.params[NUMBERS] * rent_fit.bse[NUMBERS]


@standardised_slopes.mistake
def slopes_by_position(flats, rent_fit):
    """Your first two coefficients are the districts'. `params` lists dummies first, so pick by
    name."""
    return rent_fit.params.to_numpy()[1:4] * flats[NUMBERS].std()


@standardised_slopes.mistake(credit=0.5)
def used_numpy_sd(flats, rent_fit):
    """You used numpy's SD, which divides by n. The question asks for pandas' `.std()`."""
    return rent_fit.params[NUMBERS] * flats[NUMBERS].std(ddof=0)


@standardised_slopes.mistake
def used_variances(flats, rent_fit):
    """You multiplied by the variances. Use the SDs."""
    return rent_fit.params[NUMBERS] * flats[NUMBERS].var()


@standardised_slopes.mistake
def used_the_means(flats, rent_fit):
    """You multiplied by the means. Use the SDs."""
    return rent_fit.params[NUMBERS] * flats[NUMBERS].mean()


@standardised_slopes.mistake
def used_sd_of_rent(flats, rent_fit):
    """You multiplied by the SD of rent. Use each predictor's own SD."""
    return rent_fit.params[NUMBERS] * flats["rent"].std()


@standardised_slopes.mistake
def scaled_simple_slopes(flats):
    """You scaled the simple slopes, which hold nothing fixed. Use those of `rent_fit`."""
    return flats[NUMBERS].corrwith(flats["rent"]) * flats["rent"].std()


@standardised_slopes.mistake
def gave_t_values(rent_fit):
    """Those are the t values. Multiply each slope by its predictor's SD."""
    return rent_fit.tvalues[NUMBERS]


@standardised_slopes.mistake
def gave_the_sds(flats):
    """Those are the SDs. Multiply each by its slope."""
    return flats[NUMBERS].std()


@standardised_slopes.mistake
def refitted_without_district(flats):
    """Your slopes come from a model without the district. Use those of `rent_fit`."""
    return ols("rent ~ " + " + ".join(NUMBERS), flats).params[NUMBERS] * flats[NUMBERS].std()


# district_gap -------------------------------------------------------------------------------------


@district_gap.mistake
def gap_from_reference(rent_fit):
    """That is Park's gap from the reference level, which is Centre."""
    return rent_fit.params["district[T.Park]"]


@district_gap.mistake(credit=0.5)
def harbour_minus_park(rent_fit):
    """That is Harbour minus Park."""
    return forecast_for(rent_fit, "Harbour") - forecast_for(rent_fit, "Park")


@district_gap.mistake
def compared_raw_means(flats):
    """That is the gap between the districts' mean rents, which holds nothing else fixed."""
    means = flats.groupby("district")["rent"].mean()
    return means["Park"] - means["Harbour"]


@district_gap.mistake
def added_the_dummies(rent_fit):
    """You added the two dummies. Each is a gap from Centre, so subtract one from the other."""
    return rent_fit.params["district[T.Park]"] + rent_fit.params["district[T.Harbour]"]


@district_gap.mistake
def gave_harbour_dummy(rent_fit):
    """That is Harbour's gap from the reference level, which is Centre."""
    return rent_fit.params["district[T.Harbour]"]


@district_gap.mistake
def gave_centre_minus_harbour(rent_fit):
    """That is Centre minus Harbour. The reference level is Centre, and Park has a dummy too."""
    return -rent_fit.params["district[T.Harbour]"]


@district_gap.mistake
def gap_with_intercept(rent_fit, district_gap):
    """You included the intercept. Both forecasts contain it, so it drops out of their gap."""
    return rent_fit.params["Intercept"] + district_gap


@district_gap.mistake
def gave_park_intercept(rent_fit):
    """That is the intercept of Park's line. Subtract Harbour's."""
    return rent_fit.params["Intercept"] + rent_fit.params["district[T.Park]"]


# harbour_rent -------------------------------------------------------------------------------------


@harbour_rent.mistake
def left_out_the_dummy(rent_fit):
    """That is the forecast for Centre, the reference level. Add Harbour's gap from it."""
    return forecast_for(rent_fit, "Centre")


@harbour_rent.mistake
def forgot_intercept(rent_fit):
    """You left out the intercept. A dummy's coefficient is added to it, and does not replace it."""
    return forecast_for(rent_fit, "Harbour") - rent_fit.params["Intercept"]


@harbour_rent.mistake
def added_both_dummies(rent_fit):
    """You added both dummies. A flat is in one district, so the other dummy is 0."""
    return forecast_for(rent_fit, "Harbour") + rent_fit.params["district[T.Park]"]


@harbour_rent.mistake
def used_park_dummy(district_gap, harbour_rent):
    """That is the forecast for Park. Pick the dummy by its name."""
    return harbour_rent + district_gap


@harbour_rent.mistake
def left_out_age(rent_fit, harbour_rent):
    """You left out the flat's age."""
    return harbour_rent - 20 * rent_fit.params["age_years"]


@harbour_rent.mistake
def left_out_distance(rent_fit, harbour_rent):
    """You left out the distance to the station."""
    return harbour_rent - 1.5 * rent_fit.params["station_km"]


@harbour_rent.mistake
def swapped_age_and_distance(rent_fit):
    """The age and the distance have changed places. Pick each slope by its name."""
    return rent_fit.params @ [1, 1, 0, 70, 20, 1.5]


@harbour_rent.mistake
def swapped_area_and_age(rent_fit):
    """The area and the age have changed places. Pick each slope by its name."""
    return rent_fit.params @ [1, 1, 0, 20, 1.5, 70]


@harbour_rent.mistake
def values_in_formula_order(rent_fit):
    """Your values follow the formula's order, but `params` lists dummies first. Pick by name."""
    return rent_fit.params @ [1, 70, 1.5, 20, 1, 0]


@harbour_rent.mistake
def forecast_with_simple_slope(rent_fit, simple_slope, harbour_rent):
    """You used the simple slope for distance. Take every coefficient from `rent_fit`."""
    return harbour_rent + 1.5 * (simple_slope - rent_fit.params["station_km"])


@harbour_rent.mistake
def subtracted_negative_slopes(rent_fit):
    """You subtracted slopes that are negative already. Add every term, with its own sign."""
    return rent_fit.params @ [1, 1, 0, 70, -1.5, -20]


@harbour_rent.mistake
def distance_in_metres(rent_fit):
    """You entered the distance in metres. The model learnt from kilometres."""
    return rent_fit.params @ [1, 1, 0, 70, 1500, 20]


@harbour_rent.mistake
def gave_harbour_mean(flats):
    """That is Harbour's mean rent. Forecast this flat with `rent_fit`."""
    return flats.loc[flats["district"] == "Harbour", "rent"].mean()


@harbour_rent.mistake
def forecast_from_training_fit(flats):
    """That comes from a model fitted to a training set. Use `rent_fit`."""
    train, _ = split(flats)
    return forecast_for(ols(FULL, train), "Harbour")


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

rent_rmse.knows(*WRONG_ROWS, errors.error_measures(**ON_TEST, credit={"gave_mse": 0.5}))


@rent_rmse.mistake
def rmse_without_district(train, test):
    """Your new model lacks the district. It needs the same four predictors."""
    fit = smf.ols("rent ~ area_m2 + station_km + age_years", train).fit()
    return np.sqrt(np.mean((test["rent"] - fit.predict(test)) ** 2))


# rent_mape ----------------------------------------------------------------------------------------

rent_mape.knows(
    *WRONG_ROWS,
    errors.percent_errors(**ON_TEST, credit={"gave_a_fraction": 0.5, "divided_by_forecast": 0.5}),
)
