# %% [markdown]
# # Homework 09: audit a hotel's forecasts
#
# A hotel forecasts its electricity use and its guests' spending with straight lines. You have
# simulated records of both. Find what is wrong with each model, and mend it. This homework goes
# with lesson 09.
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
lab = labkit.Homework(
    "hw09_regression_diagnostics", student_id=""
)  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates two tables.
#
# - `days` has one row for each day, in date order: the mean `temperature` (°C), the number of
#   `guests`, and the electricity used, `kwh`.
# - `stays` has one row for each business stay: its `nights`, the guest's `spend` on extras
#   (dollars), and a number for the `company` that booked it.


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it simulates your data.
def simulate_days(rng):
    n = rng.randint(400, 801)
    season = np.sin(2 * np.pi * np.arange(n) / 365)
    temperature = (15 + 13 * season + rng.normal(0, 3, n)).round(1)
    guests = (150 + 35 * np.sin(np.arange(n) / 9) + rng.normal(0, 12, n)).round()
    errors, echo = rng.normal(0, rng.uniform(40, 130), n), rng.uniform(0.35, 0.85)
    for day in range(1, n):
        errors[day] += echo * errors[day - 1]
    climate = rng.uniform(2, 6) * (temperature - rng.uniform(12, 18)) ** 2
    kwh = rng.uniform(1500, 3000) + climate + rng.uniform(6, 16) * guests + errors
    guests[rng.randint(n)] += 400  # a slip at the front desk
    return pd.DataFrame({"temperature": temperature, "guests": guests, "kwh": kwh.round()})


def simulate_stays(rng):
    n = rng.randint(300, 601)
    company = rng.randint(0, 60, n)
    nights = rng.randint(1, 7, 60)[company] + rng.randint(0, 3, n)
    luck = rng.uniform(0.6, 1.6) * (rng.normal(0, 0.3, 60)[company] + rng.normal(0, 0.3, n))
    spend = rng.uniform(20, 80) * np.exp(rng.uniform(0.15, 0.35) * nights + luck)
    return pd.DataFrame({"company": company, "nights": nights, "spend": spend.round(2)})


rng = lab.rng()
days, stays = simulate_days(rng), simulate_stays(rng)
hotel_fit = smf.ols("kwh ~ temperature + guests", data=days).fit()

# %% [markdown]
# ## Electricity
#
# `hotel_fit` is the hotel's own model, `kwh ~ temperature + guests`. Use every row of `days` unless
# an exercise says otherwise.

# %% alt="Residuals of the hotel's model against temperature form a U."
fig, ax = plt.subplots()
ax.scatter(days["temperature"], hotel_fit.resid, s=12, alpha=0.5)
ax.axhline(0, color="C7", linestyle="--")
ax.set(xlabel="Temperature (°C)", ylabel="Residual (kWh)", title="The misses follow a pattern")
plt.show()


# %% tags=["given"]
cold_below = 2.05  # °C


# %% tags=["exercise"]
@exercise(reteach="09 Look at the residuals")
def cold_miss(days, hotel_fit, cold_below):
    """What is the mean residual of `hotel_fit` on days with a `temperature` below 2.05 °C
    (`cold_below`), in kWh? Keep its sign."""
    is_cold = days["temperature"] < cold_below
    return hotel_fit.resid[is_cold].mean()


# %% tags=["exercise"]
@exercise(points=2, reteach="09 Linearity: bend the line")
def curved_fit(days):
    """Add the square of `temperature` to the hotel's model, keeping both of its predictors. Give the
    fitted model."""
    return smf.ols("kwh ~ temperature + I(temperature**2) + guests", data=days).fit()


# %% tags=["given"]
mild_degrees, hot_degrees, usual_guests = 20, 28, 150


# %% tags=["exercise"]
@exercise(reteach="09 Linearity: bend the line")
def heat_extra(curved_fit, mild_degrees, hot_degrees, usual_guests):
    """According to `curved_fit`, how many more kWh does the hotel use at 28 °C (`hot_degrees`) than
    at 20 °C (`mild_degrees`), with 150 guests (`usual_guests`) on both days?"""
    two_days = pd.DataFrame({"temperature": [mild_degrees, hot_degrees], "guests": usual_guests})
    mild, hot = curved_fit.predict(two_days)
    return hot - mild


# %% tags=["exercise"]
@exercise(reteach="09 Rows that sway the fit")
def largest_cooks(curved_fit):
    """What is the largest Cook's distance of any row in `curved_fit`? Give the distance itself."""
    influence = curved_fit.get_influence()
    return influence.cooks_distance[0].max()


# %% tags=["exercise"]
@exercise(points=2, reteach="09 Rows that sway the fit")
def clean_fit(curved_fit):
    """The front desk confirms that the row with that largest Cook's distance has a mistyped number
    of guests. Refit the model of `curved_fit` without that one row. Give the fitted model."""
    import statsmodels.api as sm

    faulty = curved_fit.get_influence().cooks_distance[0].argmax()
    design = pd.DataFrame(curved_fit.model.exog, columns=curved_fit.model.exog_names)
    outcome = pd.Series(curved_fit.model.endog)
    return sm.OLS(outcome.drop(faulty), design.drop(faulty)).fit()


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="09 Independence: rows that echo")
def guest_errors(clean_fit):
    """Take the model and rows of `clean_fit`. Give two standard errors for the coefficient of
    `guests`, as a list: `[usual, HAC]`. For the HAC error, use `maxlags` of 10 and keep
    statsmodels' other defaults."""
    robust = clean_fit.model.fit(cov_type="HAC", cov_kwds={"maxlags": 10})
    return [clean_fit.bse["guests"], robust.bse["guests"]]


# %% tags=["exercise"]
after_hac = question(
    "After you switch to HAC standard errors, what happens to the runs in the residuals?",
    wrong("They vanish, since each day is now independent.", "The days are as alike as before."),
    wrong("They shrink, since the coefficients have moved.", "Compare the two sets of `params`."),
    wrong("They grow, since the standard errors are larger.", "A residual uses no standard error."),
    right(
        "They stay, since the fitted curve is the same.", "HAC mends only our claim to precision."
    ),
    reteach="09 Independence: rows that echo",
)

# %% [markdown]
# ## Spending
#
# Now turn to `stays`. Guests' spending varies by a percentage, so its errors are skewed and fan out.


# %% tags=["exercise"]
@exercise(reteach="09 Equal spread: robust standard errors")
def robust_error(stays):
    """Fit `spend ~ nights`. What is the HC3 standard error of its slope?"""
    spend_fit = smf.ols("spend ~ nights", data=stays).fit(cov_type="HC3")
    return spend_fit.bse["nights"]


# %% tags=["given"]
extra_nights = 3


# %% tags=["exercise"]
@exercise(points=2, reteach="09 Two more repairs")
def percent_more(stays, extra_nights):
    """Fit a line to the natural log of `spend`, with `nights` as the only predictor. By what
    percentage does the forecast spend, in dollars, rise with 3 more nights (`extra_nights`)? Give
    30 for 30%."""
    log_fit = smf.ols("np.log(spend) ~ nights", data=stays).fit()
    return 100 * (np.exp(extra_nights * log_fit.params["nights"]) - 1)


# %% tags=["exercise"]
@exercise(points=2, reteach="09 Independence: rows that echo")
def company_error(stays):
    """Guests from one `company` spend alike. In the same log model, what is the standard error of
    the slope, clustered by company? Keep statsmodels' other defaults."""
    line = smf.ols("np.log(spend) ~ nights", data=stays)
    clustered_fit = line.fit(cov_type="cluster", cov_kwds={"groups": stays["company"]})
    return clustered_fit.bse["nights"]


# %% tags=["exercise"]
advice = written(
    "You dropped one row of `days`. The manager now wants to drop the twenty days with the largest "
    "residuals too. In two or three sentences, say how the two cases differ.",
    model_answer="The first row was confirmed as a recording error, so it describes no real day. "
    "The twenty are real days that the model forecasts badly. Dropping them would flatter the RMSE "
    "and narrow the intervals, and such days would still occur.",
)

# %% tags=["claims"]
assert (days["temperature"] < 2.05).sum() >= 5 and days["temperature"].max() > 28
assert cold_miss > 0 and heat_extra > 0 and percent_more > 0
assert largest_cooks > 1 and clean_fit.nobs == len(days) - 1
assert curved_fit.get_influence().cooks_distance[0].argmax() == days["guests"].idxmax()
assert clean_fit.resid.autocorr() > 0.15

# %%
lab.progress()
