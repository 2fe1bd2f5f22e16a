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


# %% tags=["exercise"]
@exercise(points=2, reteach="02 From a line to a plane")
def rent_fit(flats):
    """Fit one model that forecasts `rent` from `area_m2`, `station_km`, `age_years` and `district`.
    Give the fitted model. The next five exercises use it."""
    return smf.ols("rent ~ area_m2 + station_km + age_years + district", data=flats).fit()


# %% tags=["exercise"]
@exercise(reteach="02 A slope changes sign")
def distance_gap(rent_fit):
    """Flat A is 3 km from the station and flat B is 1 km from it. They have the same area, age and
    district. Give A's forecast minus B's, in dollars a month."""
    km_a, km_b = 3, 1
    return (km_a - km_b) * rent_fit.params["station_km"]


# %% [markdown]
# ## Read the model


# %% tags=["exercise"]
@exercise(reteach="02 Reading the summary")
def age_t(rent_fit):
    """How many standard errors does the slope of `age_years` lie from zero? Keep its sign."""
    return rent_fit.tvalues["age_years"]


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="02 Reading the summary")
def standardised_slopes(flats, rent_fit):
    """By how many dollars does the forecast change when a predictor rises by one standard deviation
    (pandas' `.std()`), with the others fixed? Give a list of three signed numbers, for `area_m2`,
    `station_km` and `age_years` in that order."""
    numbers = ["area_m2", "station_km", "age_years"]
    return rent_fit.params[numbers] * flats[numbers].std()


# %% tags=["exercise"]
@exercise(reteach="02 Categories as predictors")
def district_gap(rent_fit):
    """Two flats have the same area, distance and age. One is in Park and one is in Harbour. Give the
    Park flat's forecast minus the Harbour flat's, in dollars a month."""
    return rent_fit.params["district[T.Park]"] - rent_fit.params["district[T.Harbour]"]


# %% tags=["given"]
flat_m2, flat_km, flat_years = 70, 1.5, 20


# %% tags=["exercise"]
@exercise(reteach="02 Categories as predictors")
def harbour_rent(rent_fit, flat_m2, flat_km, flat_years):
    """Forecast the rent of a flat in Harbour that has 70 square metres (`flat_m2`), is 1.5 km from
    the station (`flat_km`) and is 20 years old (`flat_years`). Answer in dollars a month."""
    flat = {"area_m2": [flat_m2], "station_km": [flat_km], "age_years": [flat_years]}
    return rent_fit.predict(pd.DataFrame(flat).assign(district="Harbour"))[0]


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


# %% tags=["exercise"]
@exercise(points=2, reteach="02 Test on new rows")
def rent_mape(flats):
    """What is its MAPE on the test set, in percent (12.5, and not 0.125)?"""
    train, test = train_test_split(flats, test_size=0.25, random_state=1)
    trained = smf.ols("rent ~ area_m2 + station_km + age_years + district", data=train).fit()
    return np.mean(np.abs(100 * (test["rent"] - trained.predict(test)) / test["rent"]))


# %% tags=["exercise"]
advice = written(
    'A landlord says: "Your own records show that tenants pay more to live far from the station." '
    "Reply in two or three sentences, with your two slopes for distance.",
    model_answer="Distant flats do cost more on average, which is the positive simple slope, but "
    "they are also larger. Among flats of the same area, age and district, each kilometre goes with "
    "a lower rent, which is the negative adjusted slope.",
)

# %% tags=["claims"]
assert simple_slope > 0 > distance_gap
assert age_t < 0 and abs(district_gap) > 30
assert flats["rent"].min() > 200
assert flats["area_m2"].corr(flats["station_km"]) > 0.5

# %%
lab.progress()
