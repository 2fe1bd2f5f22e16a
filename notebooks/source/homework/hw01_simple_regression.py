# %% [markdown]
# # Homework 01: how long will a delivery take?
#
# A bicycle courier firm wants to tell each customer when to expect their parcel. It has simulated
# records of past deliveries, with the distance and the time that each one took. Work out what the
# firm can promise. This homework goes with lesson 01.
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

import labkit

labkit.use_style()

# %%
lab = labkit.Homework("hw01_simple_regression", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates `deliveries`, with one row for each parcel:
# `distance_km` from the depot, and `minutes` from the order to the doorstep.


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it simulates your data.
def simulate(rng):
    n = rng.randint(120, 241)
    handling, pace = rng.uniform(14, 30), rng.uniform(2, 5.5)
    distance = rng.uniform(1, 12, n).round(1)
    minutes = handling + pace * (distance + rng.normal(0, rng.uniform(1.1, 2.8), n))
    return pd.DataFrame({"distance_km": distance, "minutes": minutes.clip(5).round(1)})


deliveries = simulate(lab.rng())
deliveries.head()

# %% alt="Scatter plot of delivery time against distance."
fig, ax = plt.subplots()
ax.scatter(deliveries["distance_km"], deliveries["minutes"], alpha=0.6)
ax.set(xlabel="Distance (km)", ylabel="Time (minutes)", title="Longer trips take longer")
plt.show()

# %% [markdown]
# ## A baseline and a line


# %% tags=["exercise"]
@exercise(reteach="01 Start with one number")
def baseline_rmse(deliveries):
    """Today the firm quotes the mean time to every customer. What is the RMSE of that forecast on
    `deliveries`, in minutes?"""
    misses = deliveries["minutes"] - deliveries["minutes"].mean()
    return np.sqrt(np.mean(misses**2))


# %% tags=["exercise"]
@exercise(points=2, reteach="01 From a point to a line")
def delivery_fit(deliveries):
    """Fit a line that forecasts the time from the distance. Give the fitted model."""
    return smf.ols("minutes ~ distance_km", data=deliveries).fit()


# %% tags=["exercise"]
@exercise(reteach="01 Read the line")
def extra_minutes(delivery_fit):
    """One customer lives 3 km further from the depot than another. By how many minutes is their
    forecast longer?"""
    extra_km = 3
    return extra_km * delivery_fit.params["distance_km"]


# %% tags=["given"]
trip_km, trip_minutes = 7, 80


# %% tags=["exercise"]
@exercise(reteach="01 Start with one number")
def late_by(delivery_fit, trip_km, trip_minutes):
    """A 7 km delivery (`trip_km`) took 80 minutes (`trip_minutes`). What is its residual from your
    line, in minutes?"""
    forecast = delivery_fit.predict({"distance_km": [trip_km]})[0]
    return trip_minutes - forecast


# %% [markdown]
# ## How good is the line?


# %% tags=["exercise"]
@exercise(
    points=2,
    reteach="01 How much does the line help?",
    tried_on=[([31, 45, 52, 70], [35, 41, 58, 61]), ([12, 30, 18, 25, 40], [20, 22, 21, 30, 29])],
)
def r_squared(actual, forecast):
    """Write a function that returns R² for *any* forecasts, not only those of a fitted line.
    `actual` and `forecast` are numpy arrays of the same length, and the function may use no other
    data."""
    return 1 - np.mean((actual - forecast) ** 2) / np.mean((actual - actual.mean()) ** 2)


# %% tags=["exercise"]
@exercise(reteach="01 How much does the line help?")
def share_removed(delivery_fit):
    """What fraction of the baseline's squared error does your line remove?"""
    return delivery_fit.rsquared


# %% tags=["exercise"]
@exercise(reteach="01 How sure is the slope?")
def pace_range(delivery_fit):
    """Give the 95% confidence interval for the minutes that each extra kilometre adds, as a list:
    `[low, high]`. Take it from your fitted model, not from a rule of thumb."""
    return list(delivery_fit.conf_int().loc["distance_km"])


# %% [markdown]
# ## What can the firm promise?


# %% tags=["given"]
order_km = 9


# %% tags=["exercise"]
@exercise(points=2, reteach="01 Put a range on the forecast")
def promised_minutes(delivery_fit, order_km):
    """A customer 9 km away (`order_km`) orders one parcel. The firm will promise the upper end of
    the 95% interval that suits this case. How many minutes is that?"""
    order = pd.DataFrame({"distance_km": [order_km]})
    return delivery_fit.get_prediction(order).summary_frame().loc[0, "obs_ci_upper"]


# %% tags=["exercise"]
next_town = question(
    "The firm is asked to deliver to a town 60 km away. How far can it trust the line's 95% "
    "prediction interval for that trip?",
    wrong(
        "Fully, because the slope has a very small p-value.",
        "The p-value is about distances like those in the data. It cannot speak for longer ones.",
    ),
    right(
        "Little, because no trip in the data is nearly so long.",
        "The interval assumes that the line goes on for ever, and riders tire.",
    ),
    wrong(
        "Fully, because the interval widens to allow for the distance.",
        "It widens for doubt about the slope, but it still assumes that the relation stays straight.",
    ),
    wrong(
        "Little, because the distances are not normally distributed.",
        "No assumption concerns the shape of the predictor. Normality is about the errors.",
    ),
    reteach="01 Put a range on the forecast",
)

# %% tags=["exercise"]
advice = written(
    "In two or three sentences, tell the firm what to quote a customer 9 km away, and why that is "
    "longer than the forecast.",
    model_answer="Quote the upper end of the prediction interval. The forecast is the average "
    "time, so about half of the parcels take longer; the interval allows for how much single trips "
    "vary, and only about one parcel in forty should miss it.",
)

# %% tags=["claims"]
assert deliveries["distance_km"].min() < trip_km < order_km < deliveries["distance_km"].max() < 15
assert delivery_fit.pvalues["distance_km"] < 0.001
assert late_by > 0

# %%
lab.progress()
