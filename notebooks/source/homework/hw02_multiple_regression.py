# %% [markdown]
# # Homework 02: what rent should a flat fetch?
#
# A letting agency wants a model that suggests a rent for each new flat. Its simulated records hold a
# puzzle: flats far from the station seem to cost *more*. Explain that, build the model, and find how
# far off it will be. This homework goes with lesson 02.
#
# - Type your student ID below, then run every cell in order. Your ID draws your own data, so a
#   classmate's numbers will not be yours.
# - Replace each `...` with code. Give computed values, without rounding them.
# - Here a check confirms only that an answer has the right *form*, not that it is right.
# - Before you hand in, choose *Kernel > Restart Kernel and Run All Cells*, and save.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split

import labkit

labkit.use_style()

# %%
lab = labkit.Homework("hw02_multiple_regression", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

NUMBERS = ["area_m2", "station_km", "age_years"]
FULL = "rent ~ area_m2 + station_km + age_years + district"


def ols(formula, rows):
    return smf.ols(formula, data=rows).fit()


def forecast_for(fit, district):
    flat = {"area_m2": [70], "station_km": [1.5], "age_years": [20], "district": [district]}
    return fit.predict(flat)[0]


def misses_of(fit, rows):
    return rows["rent"] - fit.predict(rows)


def rmse_of(fit, rows):
    return np.sqrt(np.mean(misses_of(fit, rows) ** 2))


def mape_of(fit, rows):
    return 100 * (misses_of(fit, rows) / rows["rent"]).abs().mean()


def split(flats, test_size=0.25, seed=1):
    return train_test_split(flats, test_size=test_size, random_state=seed)


# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates `flats`, with one row for each flat: its `rent` in
# dollars a month, floor area `area_m2`, distance to the station `station_km`, `age_years` and
# `district` (Centre, Harbour or Park).


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it simulates your data.
def simulate(rng):
    n = rng.randint(240, 481)
    station = rng.uniform(0.2, 5, n).round(1)
    area = (40 + rng.uniform(9, 15) * station + rng.normal(0, 10, n)).clip(20).round()
    age = rng.randint(0, 61, n)
    district = rng.choice(3, n)
    premium = rng.permutation([0, rng.uniform(120, 250), rng.uniform(370, 600)])
    rent = rng.uniform(700, 1200) + rng.uniform(16, 26) * area - rng.uniform(45, 90) * station
    rent += premium[district] - rng.uniform(1, 6) * age + rng.normal(0, rng.uniform(70, 170), n)
    names = np.array(["Centre", "Harbour", "Park"])[district]
    columns = {"area_m2": area, "station_km": station, "age_years": age, "district": names}
    return pd.DataFrame({"rent": rent.round(), **columns})


flats = simulate(lab.rng())
flats.head()

# %% alt="Correlation matrix of rent, area, distance to the station and age."
labkit.plot_correlations(flats, title="Rent, area and distance rise together")
plt.show()

# %% [markdown]
# ## The puzzle
#
# Use all the rows of `flats` until you are told to split them.


# %% tags=["exercise"]
@exercise(reteach="02 Simple and adjusted slopes")
def simple_slope(flats):
    """Forecast `rent` from `station_km` alone. What is the slope, in dollars a month per km?"""
    return smf.ols("rent ~ station_km", data=flats).fit().params["station_km"]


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


# %% tags=["exercise"]
@exercise(points=2, reteach="02 From a line to a plane")
def rent_fit(flats):
    """Fit one model that forecasts `rent` from `area_m2`, `station_km`, `age_years` and `district`.
    Give the fitted model. The next five exercises use it."""
    return smf.ols("rent ~ area_m2 + station_km + age_years + district", data=flats).fit()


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


# %% tags=["exercise"]
@exercise(reteach="02 A slope changes sign")
def distance_gap(rent_fit):
    """Flat A is 3 km from the station and flat B is 1 km from it. They have the same area, age and
    district. Give A's forecast minus B's, in dollars a month."""
    return 2 * rent_fit.params["station_km"]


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


# %% [markdown]
# ## Read the model


# %% tags=["exercise"]
@exercise(reteach="02 Which predictors matter?")
def age_t(rent_fit):
    """How many standard errors does the slope of `age_years` lie from zero? Keep its sign."""
    return rent_fit.tvalues["age_years"]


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


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="02 Which predictors matter?")
def standardised_slopes(flats, rent_fit):
    """By how many dollars does the forecast change when a predictor rises by one standard deviation
    (pandas' `.std()`), with the others fixed? Give a list of three signed numbers, for `area_m2`,
    `station_km` and `age_years` in that order."""
    numbers = ["area_m2", "station_km", "age_years"]
    return rent_fit.params[numbers] * flats[numbers].std()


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


# %% tags=["exercise"]
@exercise(reteach="02 Categories as predictors")
def district_gap(rent_fit):
    """Two flats have the same area, distance and age. One is in Park and one is in Harbour. Give the
    Park flat's forecast minus the Harbour flat's, in dollars a month."""
    return rent_fit.params["district[T.Park]"] - rent_fit.params["district[T.Harbour]"]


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


# %% tags=["exercise"]
@exercise(reteach="02 Categories as predictors")
def harbour_rent(rent_fit):
    """Forecast the rent of a flat in Harbour that has 70 square metres, is 1.5 km from the station
    and is 20 years old. Answer in dollars a month."""
    flat = {"area_m2": [70], "station_km": [1.5], "age_years": [20], "district": ["Harbour"]}
    return rent_fit.predict(pd.DataFrame(flat))[0]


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


# %% tags=["exercise"]
new_reference = question(
    "You fit the model again with Park as the reference level. What changes?",
    wrong(
        "The forecasts for the flats in Park.",
        "Each district still gets the same line as before, so every forecast is the same.",
    ),
    wrong(
        "The slopes of area, distance and age.",
        "They still compare flats within a district, whichever one is the reference.",
    ),
    right(
        "The intercept and the district dummies.",
        "The same three lines are now measured from Park.",
    ),
    wrong(
        "R² and the F test of the whole model.",
        "Those depend on the residuals, and no residual changes.",
    ),
    reteach="02 Categories as predictors",
)

# %% [markdown]
# ## How far off will it be?
#
# Split `flats` with `train_test_split`, using `test_size=0.25, random_state=1`. Fit a model with the
# same four predictors to the training set only. Both exercises are about that new model.


# %% tags=["exercise"]
@exercise(points=2, reteach="02 Test on new rows")
def rent_rmse(flats):
    """What is its RMSE on the test set, in dollars a month?"""
    train, test = train_test_split(flats, test_size=0.25, random_state=1)
    trained = smf.ols("rent ~ area_m2 + station_km + age_years + district", data=train).fit()
    return np.sqrt(np.mean((test["rent"] - trained.predict(test)) ** 2))


@rent_rmse.mistake
def scored_training_rows(flats):
    """That is the RMSE on the training set, which the model has seen."""
    train, _ = split(flats)
    return rmse_of(ols(FULL, train), train)


@rent_rmse.mistake
def model_saw_test_rows(flats, rent_fit):
    """You scored `rent_fit`, which was fitted to every row, the test rows included."""
    return rmse_of(rent_fit, split(flats)[1])


@rent_rmse.mistake
def refitted_on_test_rows(flats):
    """You fitted the model to the test set, so it saw the answers."""
    _, test = split(flats)
    return rmse_of(ols(FULL, test), test)


@rent_rmse.mistake(credit=0.5)
def gave_mse(flats):
    """That is the MSE. The RMSE is its square root."""
    train, test = split(flats)
    return rmse_of(ols(FULL, train), test) ** 2


@rent_rmse.mistake
def gave_mean_absolute_error(flats):
    """That is the mean absolute error. For RMSE, square, average and take the root."""
    train, test = split(flats)
    return misses_of(ols(FULL, train), test).abs().mean()


@rent_rmse.mistake
def gave_sd_of_misses(flats):
    """That is the SD of the misses, which ignores any bias. RMSE is a plain mean of the squares."""
    train, test = split(flats)
    return misses_of(ols(FULL, train), test).std()


@rent_rmse.mistake
def averaged_before_squaring(flats):
    """You averaged the misses before squaring, so they cancelled."""
    train, test = split(flats)
    return abs(misses_of(ols(FULL, train), test).mean())


@rent_rmse.mistake
def summed_the_squares(flats, rent_rmse):
    """You summed the squares. Take their mean before the root."""
    _, test = split(flats)
    return rent_rmse * np.sqrt(len(test))


@rent_rmse.mistake
def rmse_without_a_split(rent_fit):
    """That is the RMSE of `rent_fit` on its own rows. Split, fit again, and score the test set."""
    return np.sqrt(np.mean(rent_fit.resid**2))


@rent_rmse.mistake
def scored_every_flat(flats):
    """You scored all the flats, and most of them trained the model."""
    train, _ = split(flats)
    return rmse_of(ols(FULL, train), flats)


@rent_rmse.mistake
def swapped_the_sets(flats):
    """You fitted to the small set and scored the large one. The training set is returned first."""
    train, test = split(flats)
    return rmse_of(ols(FULL, test), train)


@rent_rmse.mistake
def rmse_without_district(flats):
    """Your new model lacks the district. It needs the same four predictors."""
    train, test = split(flats)
    return rmse_of(ols("rent ~ " + " + ".join(NUMBERS), train), test)


@rent_rmse.mistake(credit=0.5)
def rmse_with_seed_42(flats):
    """That comes from another split. Use `random_state=1`."""
    train, test = split(flats, seed=42)
    return rmse_of(ols(FULL, train), test)


@rent_rmse.mistake(credit=0.5)
def held_out_a_fifth(flats):
    """You kept back a fifth of the flats. Use `test_size=0.25`."""
    train, test = split(flats, 0.2)
    return rmse_of(ols(FULL, train), test)


# %% tags=["exercise"]
@exercise(points=2, reteach="02 Test on new rows")
def rent_mape(flats):
    """What is its MAPE on the test set, in percent (12.5, and not 0.125)?"""
    train, test = train_test_split(flats, test_size=0.25, random_state=1)
    trained = smf.ols("rent ~ area_m2 + station_km + age_years + district", data=train).fit()
    return np.mean(np.abs(100 * (test["rent"] - trained.predict(test)) / test["rent"]))


@rent_mape.mistake
def kept_the_signs(flats):
    """You averaged the percent errors with their signs, so most of them cancelled."""
    train, test = split(flats)
    return 100 * (misses_of(ols(FULL, train), test) / test["rent"]).mean()


@rent_mape.mistake(credit=0.5)
def divided_by_forecast(flats):
    """You divided by the forecast. A percent error is a share of the actual rent."""
    train, test = split(flats)
    return 100 * (test["rent"] / ols(FULL, train).predict(test) - 1).abs().mean()


@rent_mape.mistake
def mape_on_training_rows(flats):
    """That is the MAPE on the training set, which the model has seen."""
    train, _ = split(flats)
    return 100 * (ols(FULL, train).resid / train["rent"]).abs().mean()


@rent_mape.mistake(credit=0.5)
def gave_a_fraction(flats):
    """That is a fraction. The answer should be in percent."""
    train, test = split(flats)
    return (misses_of(ols(FULL, train), test) / test["rent"]).abs().mean()


@rent_mape.mistake
def mape_saw_test_rows(flats, rent_fit):
    """You scored `rent_fit`, which was fitted to every row, the test rows included."""
    _, test = split(flats)
    return mape_of(rent_fit, test)


@rent_mape.mistake
def sign_dropped_last(flats):
    """You dropped the sign after averaging, when the errors had already cancelled."""
    train, test = split(flats)
    return abs(100 * (misses_of(ols(FULL, train), test) / test["rent"]).mean())


@rent_mape.mistake
def mape_refitted_on_test(flats):
    """You fitted the model to the test set, so it saw the answers."""
    _, test = split(flats)
    return mape_of(ols(FULL, test), test)


@rent_mape.mistake
def mape_without_a_split(flats, rent_fit):
    """That is the MAPE of `rent_fit` on its own rows. Split, fit again, and score the test set."""
    return 100 * (rent_fit.resid / flats["rent"]).abs().mean()


@rent_mape.mistake
def never_divided(flats):
    """That is the mean miss in dollars. Make each miss a percentage of the actual rent."""
    train, test = split(flats)
    return misses_of(ols(FULL, train), test).abs().mean()


@rent_mape.mistake
def divided_the_totals(flats):
    """You divided the mean miss by the mean rent. Divide flat by flat, and then average."""
    train, test = split(flats)
    return 100 * misses_of(ols(FULL, train), test).abs().mean() / test["rent"].mean()


@rent_mape.mistake
def rmse_as_a_percent(flats, rent_rmse):
    """That is the RMSE as a percentage of the mean rent. Average the flats' own percent errors."""
    _, test = split(flats)
    return 100 * rent_rmse / test["rent"].mean()


@rent_mape.mistake
def summed_percent_errors(flats, rent_mape):
    """You added up the percent errors. Take their mean."""
    _, test = split(flats)
    return rent_mape * len(test)


@rent_mape.mistake(credit=0.5)
def mape_with_seed_42(flats):
    """That comes from another split. Use `random_state=1`."""
    train, test = split(flats, seed=42)
    return mape_of(ols(FULL, train), test)


@rent_mape.mistake(credit=0.5)
def mape_held_out_a_fifth(flats):
    """You kept back a fifth of the flats. Use `test_size=0.25`."""
    train, test = split(flats, 0.2)
    return mape_of(ols(FULL, train), test)


@rent_mape.mistake
def took_the_median(flats):
    """That is the median percent error. MAPE is the mean."""
    train, test = split(flats)
    return 100 * (misses_of(ols(FULL, train), test) / test["rent"]).abs().median()


# %% tags=["exercise"]
advice = written(
    'A landlord says: "Your own records show that tenants pay more to live far from the station." '
    "Reply in two or three sentences, with your two slopes for distance.",
    model_answer="Distant flats do cost more on average, which is the positive simple slope, but "
    "they are also larger. Among flats of the same area, age and district, each kilometre goes with "
    "a lower rent, which is the negative adjusted slope. Area is the confounder.",
)

# %% tags=["claims"]
assert simple_slope > 0 > distance_gap
assert age_t < 0 and abs(district_gap) > 30
assert flats["rent"].min() > 200
assert flats["area_m2"].corr(flats["station_km"]) > 0.5

# %%
lab.progress()
