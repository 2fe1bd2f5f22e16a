"""The default draws match the published lecture figures; other draws tell the same story."""

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from sklearn import metrics
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from labkit import data


def split(table, outcome, test_size=0.25):
    return train_test_split(table, test_size=test_size, random_state=1, stratify=table[outcome])


def logistic_accuracy(table, predictor):
    train, test = split(table, "failure")
    chance = smf.logit(f"failure ~ {predictor}", train).fit(disp=0).predict(test)
    return metrics.accuracy_score(test.failure, chance > 0.5)


def counts(transactions):
    cells = transactions.groupby(["category", "quarter", "state"]).loyal
    return cells.agg(yes="sum", rows="size").eval("no = rows - yes").reset_index()


@pytest.fixture(scope="module")
def loyalty():
    return data.loyalty()


def test_loyalty_is_balanced_and_small(loyalty):
    assert len(loyalty) == 1_039_744 == 2 * loyalty.loyal.sum()
    assert loyalty.nunique().tolist() == [20, 4, 10, 2]
    assert list(loyalty.select_dtypes("category")) == ["category", "state"]
    assert loyalty.memory_usage(deep=True).sum() < 11e6


@pytest.mark.parametrize(
    ("terms", "accuracy", "sensitivity"),
    [("category", 0.578, 0.478), ("category + C(quarter) + state", 0.595, 0.572)],
)
def test_loyalty_has_the_published_scores(loyalty, terms, accuracy, sensitivity):
    train, test = map(counts, split(loyalty, "loyal"))
    fit = smf.glm(f"yes + no ~ {terms}", train, family=sm.families.Binomial()).fit()
    flagged = fit.predict(test) > 0.5
    right = np.where(flagged, test.yes, test.no).sum()
    assert right / test.rows.sum() == approx(accuracy, abs=0.005)
    assert test.yes[flagged].sum() / test.yes.sum() == approx(sensitivity, abs=0.02)


def test_a_small_loyalty_draw_has_no_empty_level():
    few = data.loyalty(n=15)
    for name in ("category", "state"):
        assert few[name].value_counts().min() > 0


def test_pop_sits_just_under_the_threshold(loyalty):
    pop = loyalty.category == "Pop"
    assert pop.mean() == approx(0.09, abs=0.005)
    assert 0.496 < loyalty.loyal[pop].mean() < 0.5


def test_purchases_has_the_published_scores():
    customers = data.purchases()
    assert set(customers.purchase) == {"Yes", "No"}
    assert set(customers.gender) == {"Female", "Male"}
    customers["bought"] = (customers.purchase == "Yes").astype(int)
    train, test = split(customers, "purchase", test_size=0.2)
    fit = smf.logit("bought ~ age + gender + income + engagement", train).fit(disp=0)
    chance = fit.predict(test)
    # The only table of 200 with accuracy 0.695, sensitivity 0.849 and specificity 0.432.
    assert metrics.confusion_matrix(test.bought, chance > 0.5).tolist() == [[32, 42], [19, 107]]
    assert metrics.roc_auc_score(test.bought, chance) == approx(0.715, abs=0.005)


def test_shoppers_has_the_published_odds_ratio_and_a_whole_s_curve():
    shoppers = data.shoppers()
    alone = smf.logit("purchased ~ time_spent", shoppers).fit(disp=0)
    full = smf.logit(f"purchased ~ {' + '.join(shoppers.columns[:-1])}", shoppers).fit(disp=0)
    for fit in (alone, full):
        assert np.exp(fit.params["time_spent"]) == approx(0.9915, abs=0.0005)
        assert fit.pvalues.iloc[1:].max() < 0.001
    assert alone.predict().min() < 0.05 and alone.predict().max() > 0.9


@pytest.mark.parametrize(
    ("generate", "truth"),
    [
        (data.shoppers, [0.8, -0.00854, 0.25, 0.8, 0.04]),
        (data.power_grid, [-0.19 * 80, 0.19]),
        (data.posts, [-3.4, 0.25, 2.5, 0.9, -0.05]),
    ],
)
@pytest.mark.parametrize("draw", [{}, {"n": 50_000, "seed": 1}])
def test_a_logistic_fit_recovers_the_documented_model(generate, truth, draw):
    table = generate(**draw)
    fit = sm.Logit(table.iloc[:, -1], sm.add_constant(table.iloc[:, :-1])).fit(disp=0)
    assert (abs(fit.params - truth) < 3 * fit.bse).all()


@pytest.mark.parametrize(("draw", "margin"), [({}, 0.005), ({"n": 20_000, "seed": 1}, 0.02)])
def test_a_logistic_model_suits_the_grid_but_not_the_devices(draw, margin):
    assert logistic_accuracy(data.power_grid(**draw), "temperature") == approx(0.88, abs=margin)
    devices = data.devices(**draw)
    assert logistic_accuracy(devices, "daily_usage") == approx(0.60, abs=margin)
    train, test = split(devices, "failure")
    tree = DecisionTreeClassifier(max_depth=2).fit(train[["daily_usage"]], train.failure)
    assert tree.score(test[["daily_usage"]], test.failure) > 0.82
