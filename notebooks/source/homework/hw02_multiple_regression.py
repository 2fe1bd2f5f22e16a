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


def split(flats):
    return train_test_split(flats, test_size=0.25, random_state=1)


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


@distance_gap.mistake
def b_minus_a(rent_fit):
    """That is B's forecast minus A's."""
    return -2 * rent_fit.params["station_km"]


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


# %% tags=["exercise"]
@exercise(points=2, reteach="02 Which predictors matter?")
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


@standardised_slopes.mistake
def standardised_rent_too(flats, rent_fit):
    """You standardised the rent as well. The answer should stay in dollars."""
    return rent_fit.params[NUMBERS] * flats[NUMBERS].std() / flats["rent"].std()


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


@district_gap.mistake
def harbour_minus_park(rent_fit):
    """That is Harbour minus Park."""
    return forecast_for(rent_fit, "Harbour") - forecast_for(rent_fit, "Park")


@district_gap.mistake
def compared_raw_means(flats):
    """That is the gap between the districts' mean rents, which holds nothing else fixed."""
    means = flats.groupby("district")["rent"].mean()
    return means["Park"] - means["Harbour"]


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


# %% tags=["exercise"]
new_reference = question(
    "You fit the model again with Park as the reference level. What changes?",
    wrong(
        "The forecasts for the flats in Park.",
        "Each district still gets its own height, so every forecast is the same.",
    ),
    wrong(
        "The slopes of area, distance and age.",
        "They still compare flats within a district, whichever one is the reference.",
    ),
    right(
        "The intercept and the district rows.",
        "The same three heights are now measured from Park.",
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


@rent_rmse.mistake
def gave_mse(flats):
    """That is the MSE. The RMSE is its square root."""
    train, test = split(flats)
    return rmse_of(ols(FULL, train), test) ** 2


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


@rent_mape.mistake
def divided_by_forecast(flats):
    """You divided by the forecast. A percent error is a share of the actual rent."""
    train, test = split(flats)
    return 100 * (test["rent"] / ols(FULL, train).predict(test) - 1).abs().mean()


@rent_mape.mistake
def mape_on_training_rows(flats):
    """That is the MAPE on the training set, which the model has seen."""
    train, _ = split(flats)
    return 100 * (ols(FULL, train).resid / train["rent"]).abs().mean()


@rent_mape.mistake
def gave_a_fraction(flats):
    """That is a fraction. The answer should be in percent."""
    train, test = split(flats)
    return (misses_of(ols(FULL, train), test) / test["rent"]).abs().mean()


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
