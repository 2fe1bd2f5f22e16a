"""The call list's numbers are scikit-learn's precision and recall for the top of a ranking."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from sklearn.metrics import precision_score, recall_score

from labkit import data, explore
from labkit.explore.gallery.call_list import bank_scores

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@pytest.mark.parametrize("budget", [0.01, 0.1, 0.29, 0.57, 1])
@pytest.mark.parametrize(("cost", "value"), [(8, 50), (0, 50), (24, 10), (0, 0)])
def test_numbers_agree_with_scikit_learn(budget, cost, value):
    actual, score = bank_scores()
    calls = round(budget * len(actual))
    called = score >= np.sort(score)[-calls]
    precision = precision_score(actual, called)
    profits = np.append(0, np.cumsum(value * actual[np.argsort(-score)] - cost))[: calls + 1]

    numbers = explore.call_list().set(budget=budget, call_cost=cost, sale_value=value).numbers
    assert numbers == pytest.approx(
        {
            "calls": called.sum(),
            "buyers": actual[called].sum(),
            "gain": recall_score(actual, called),
            "precision": precision,
            "lift": precision / actual.mean(),
            "profit": profits[-1],
            "random_profit": calls * (value * actual.mean() - cost),
            "best_calls": profits.argmax(),
            "best_profit": profits.max(),
        }
    )


def test_tied_scores_share_their_buyers_whatever_the_order_of_the_rows():
    for actual in (["yes", "no", "no", "no"], ["no", "no", "no", "yes"]):
        tied = explore.call_list(actual=actual, score=[0.3] * 4, positive="yes").set(budget=0.5)
        assert (tied.numbers["buyers"], tied.numbers["lift"]) == (0.5, 1)


def test_a_budget_too_small_for_one_call_still_draws():
    nobody = explore.call_list(actual=[1, 0, 0], score=[0.9, 0.2, 0.1])
    assert nobody.numbers["calls"] == nobody.numbers["profit"] == 0
    assert np.isnan(nobody.numbers["lift"]) and nobody.still()


def test_a_fit_is_scored_on_its_own_rows():
    bank = data.load("bank")
    fit = smf.logit("bought ~ age + balance", bank).fit(disp=0)
    by_hand = explore.call_list(actual=bank["bought"], score=fit.predict(bank))
    assert explore.call_list(fit=fit).numbers == pytest.approx(by_hand.numbers)


@pytest.mark.parametrize("price", [-1, "8", np.nan])
def test_a_bad_price_is_named(price):
    with pytest.raises(ValueError, match="call_cost must be a number"):
        explore.call_list(call_cost=price)


def test_a_percentage_for_the_budget_is_explained():
    with pytest.raises(ValueError, match="budget must be a fraction"):
        explore.call_list().set(budget=10)
