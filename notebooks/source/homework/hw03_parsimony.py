# %% [markdown]
# # Homework 03: how many bookings will a hotel group take?
#
# A hotel group forecasts each day's bookings, and pays for every data feed that its model uses. From
# its simulated records, find out which feeds it needs. This homework goes with lesson 03.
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
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split
from statsmodels.stats.outliers_influence import variance_inflation_factor

import labkit

labkit.use_style()

# %%
lab = labkit.Homework("hw03_parsimony", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates one row for each day, with that day's `bookings` and
# seven numeric feeds, whose names are in the list `feeds`:
#
# | Feed | Meaning |
# |---|---|
# | `searches`, `page_views` | web searches for the group and views of its site, in thousands |
# | `discount` | the discount on offer, in percent: 10 means 10% |
# | `rain_mm`, `events` | the rain forecast, and the number of events nearby |
# | `rival_price`, `review_score` | a rival's price in dollars, and the latest reviews out of 10 |
#
# The days are already split into `train` and `test`. **Fit every model to `train`.** The cell also
# defines the lesson's `backward(rows, outcome, candidates)`.


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it simulates your data.
def simulate(rng):
    n = rng.randint(200, 481)
    days = pd.DataFrame({"searches": rng.uniform(10, 90, n).round(1)})
    days["discount"] = rng.randint(0, 31, n)
    days["page_views"] = (40 + 3 * days["searches"] + rng.normal(0, rng.uniform(5, 14), n)).round(1)
    days["rain_mm"] = rng.exponential(4, n).round(1)
    days["events"] = rng.poisson(3, n)
    days["rival_price"] = rng.normal(140, 20, n).round()
    days["review_score"] = rng.uniform(6, 10, n).round(1)
    spread = rng.uniform(15, 40)
    slope = rng.uniform(1.5, 4) + spread * rng.uniform(0.004, 0.008) * days["discount"]
    bookings = rng.uniform(250, 500) + slope * days["searches"] + rng.normal(0, spread, n)
    for feed in rng.permutation(list(days.columns[3:]))[: rng.randint(1, 4)]:
        size = spread * rng.uniform(0.4, 0.7) * (-1 if feed == "rain_mm" else 1)
        bookings += size * (days[feed] - days[feed].mean()) / days[feed].std()
    return days.assign(bookings=bookings.round())


def backward(rows, outcome, candidates):
    """Return the numeric columns that survive backward selection."""
    kept = list(candidates)
    while kept:
        p_values = sm.OLS(rows[outcome], sm.add_constant(rows[kept])).fit().pvalues[kept]
        if p_values.max() < 0.05:
            break
        kept.remove(p_values.idxmax())
    return kept


train, test = train_test_split(simulate(lab.rng()), test_size=0.25, random_state=1)
feeds = list(train.columns.drop("bookings"))
train.head()

# %% alt="Correlation matrix of bookings and the seven feeds."
labkit.plot_correlations(train, title="Two of the feeds say nearly the same thing")
plt.show()

# %% [markdown]
# ## Small or big?
#
# The **small model** forecasts `bookings` from `searches` and `discount`. The **big model** uses all
# seven feeds. Neither has an interaction.


# %% tags=["exercise"]
@exercise(reteach="03 The vendor's demonstration")
def big_fit(train, feeds):
    """Fit the big model to `train`. Give the fitted model."""
    return smf.ols("bookings ~ " + " + ".join(feeds), data=train).fit()


# %% tags=["exercise"]
@exercise(reteach="03 Scores with a penalty")
def adjusted_gain(train, big_fit):
    """Give the big model's adjusted R² minus the small model's. Keep both on the scale of 0 to 1."""
    small_fit = smf.ols("bookings ~ searches + discount", data=train).fit()
    return big_fit.rsquared_adj - small_fit.rsquared_adj


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="03 Scores with a penalty")
def criteria_gaps(train, big_fit):
    """Subtract the small model's AIC from the big model's, and do the same for BIC. Give a list:
    `[AIC gap, BIC gap]`."""
    small_fit = smf.ols("bookings ~ searches + discount", data=train).fit()
    return [big_fit.aic - small_fit.aic, big_fit.bic - small_fit.bic]


# %% tags=["exercise"]
@exercise(points=2, reteach="03 Testing a group of terms")
def extra_feeds_f(train, big_fit):
    """Test whether the five extra feeds, as a group, add anything to the small model. Give the F
    statistic, and not its p-value."""
    small_fit = smf.ols("bookings ~ searches + discount", data=train).fit()
    return big_fit.compare_f_test(small_fit)[0]


# %% [markdown]
# ## Prune


# %% tags=["exercise"]
@exercise(points=2, reteach="03 Collinearity")
def searches_vif(train):
    """What is the VIF of `searches` among the seven feeds, on `train`?"""
    others = "discount + page_views + rain_mm + events + rival_price + review_score"
    overlap = smf.ols("searches ~ " + others, data=train).fit()
    return 1 / (1 - overlap.rsquared)


# %% tags=["exercise"]
@exercise(reteach="03 Backward selection")
def survivors(train, feeds, backward):
    """Run backward selection for `bookings` on `train`, from all seven feeds, at the lesson's 0.05.
    Give the list of names that survive."""
    return set(backward(train, "bookings", feeds))


# %% tags=["exercise"]
honest_report = question(
    "Which number best tells the group how well the selected model will forecast?",
    wrong(
        "Its adjusted R² on the training days.",
        "That charges for the terms that stayed, and not for the search that found them.",
    ),
    wrong(
        "The p-value of its F test on the training days.",
        "The same rows chose the terms and tested them. Nor is a p-value the size of a miss.",
    ),
    wrong(
        "The lowest test RMSE of any model that you tried.",
        "Then the test days have helped to choose, and that score is flattered too.",
    ),
    right(
        "Its RMSE on days that had no say in the choice.",
        "Only rows that neither fitted nor chose the model give it a fair exam.",
    ),
    reteach="03 Backward selection",
)

# %% [markdown]
# ## Does a discount work better on days with many searches?


# %% tags=["exercise"]
@exercise(reteach="03 Interactions")
def joint_fit(train):
    """Add the interaction of `searches` and `discount` to the small model, and fit it to `train`.
    Give the fitted model."""
    return smf.ols("bookings ~ searches * discount", data=train).fit()


# %% tags=["given"]
day_searches, old_discount, new_discount = 70, 10, 15


# %% tags=["exercise"]
@exercise(points=2, reteach="03 Interactions")
def discount_gain(joint_fit, day_searches, old_discount, new_discount):
    """On a day with `searches` = 70 (`day_searches`), the group raises `discount` from 10
    (`old_discount`) to 15 (`new_discount`). By how many bookings does the forecast of `joint_fit`
    rise?"""
    slope = joint_fit.params["discount"] + joint_fit.params["searches:discount"] * day_searches
    rise = new_discount - old_discount
    return rise * slope


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="03 Interactions")
def rmse_pair(test, big_fit, joint_fit):
    """Score `big_fit` and `joint_fit` on `test`. Give their RMSEs, in bookings, as a list:
    `[big, joint]`."""
    return [
        np.sqrt(np.mean((test["bookings"] - f.predict(test)) ** 2)) for f in (big_fit, joint_fit)
    ]


# %% tags=["exercise"]
advice = written(
    "In three or four sentences, tell the group which feeds to keep paying for, and which model you "
    "would try next. Give your evidence.",
    model_answer="Keep the feeds that survived selection, but only one of searches and page views, "
    "since the high VIF shows that they duplicate each other. A discount gains more bookings on busy "
    "days, so try the survivors together with the interaction. Compare the models by BIC on the "
    "training days, and quote a test RMSE and not the survivors' p-values.",
)

# %% tags=["claims"]
assert searches_vif > 10
assert "discount" in survivors and survivors & {"searches", "page_views"}
assert joint_fit.pvalues["searches:discount"] < 0.001 and discount_gain > 0
assert train["bookings"].min() > 0 and test["bookings"].min() > 0

# %%
lab.progress()
