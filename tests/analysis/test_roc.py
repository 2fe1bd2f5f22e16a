import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

from labkit import roc


@pytest.mark.parametrize("seed", range(9))
def test_tied_scores_agree_with_scikit_learn_and_with_comparing_every_pair(seed):
    rng = np.random.default_rng(seed)
    actual = rng.random(80) < 0.3
    score = (rng.normal(size=80) + actual * (seed - 4) / 4).round(seed % 3)
    result = roc(actual=actual, score=score)
    assert result.auc == approx(metrics.roc_auc_score(actual, score))
    expected = metrics.roc_curve(actual, score, drop_intermediate=False)
    assert approx(np.array(expected)) == result.curve[["fpr", "tpr", "threshold"]].to_numpy().T
    wins = (np.sign(score[actual, None] - score[~actual]) + 1) / 2
    variance = sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in [0, 1])
    assert result.se**2 == approx(variance)


def test_edges_are_reported_as_they_are():
    backwards = roc(actual=[0, 0, 1, 1], score=[0.9, 0.8, 0.2, 0.1])
    assert backwards.auc == 0
    assert "other class" in repr(backwards)
    assert "too narrow" in repr(backwards)
    assert roc(actual=[0, 1, 1], score=[3, 3, 3]).auc == 0.5
    assert "only one row" in repr(roc(actual=[0, 1, 1], score=[0.1, 0.2, 0.3]))


def test_columns_are_matched_to_classes_by_name():
    rng = np.random.default_rng(0)
    actual, p = rng.choice(list("abc"), 90, p=[0.6, 0.3, 0.1]), rng.dirichlet([1, 1, 1], 90)
    table = pd.DataFrame(p, columns=list("abc"))
    for result in [
        roc(actual=actual, score=table[list("cab")]),
        roc(actual=actual, score=p[:, ::-1], classes=list("cba")),
    ]:
        for average in ["macro", "weighted"]:
            expected = metrics.roc_auc_score(actual, p, multi_class="ovr", average=average)
            assert getattr(result, average) == approx(expected)
    two = pd.DataFrame({"Yes": [0.9, 0.2], "No": [0.1, 0.8]})
    assert roc(actual=["Yes", "No"], score=two, positive="No").auc == 1


@pytest.mark.parametrize(
    ("actual", "score", "options", "message"),
    [
        ([1, 1], [0.1, 0.2], {}, "only one class"),
        ([0, 1], [0.1, np.nan], {}, "missing"),
        ([0, 1], [0.1, 0.2, 0.3], {}, "lengths"),
        (pd.Series([0, 1]), pd.Series([0.1, 0.2], [5, 6]), {}, "indexes"),
        ([0, 1], [0, 1], {}, "look like classes"),
        ([0, 1], [False, True], {}, "look like classes"),
        ([0, 1], ["No", "Yes"], {}, "look like classes"),
        (["No", "Yes"], [0.1, 0.2], {}, "positive"),
        ([0, 1], np.eye(2), {}, "classes="),
        (list("abc"), [0.1, 0.2, 0.3], {}, "a column for each"),
        (list("abc"), [0.1, 0.2, 0.3], {"positive": "a"}, "two classes"),
        (list("abc"), pd.DataFrame(np.eye(3)), {}, "named 0, 1, 2"),
        (list("abc"), np.eye(3), {"classes": list("ab")}, "leaves out 'c'"),
        (
            list("abc"),
            pd.DataFrame(np.eye(3), columns=list("abc")),
            {"classes": list("cba")},
            "disagrees",
        ),
    ],
)
def test_refuses_what_would_give_a_wrong_number(actual, score, options, message):
    with pytest.raises(ValueError, match=message):
        roc(actual=actual, score=score, **options)


@pytest.mark.parametrize("ends", [(0, 1), (-np.inf, np.inf)])
def test_the_curve_runs_from_flagging_nothing_to_flagging_everything(ends):
    random = np.random.RandomState(0)
    actual, score = random.uniform(size=60) < 0.4, random.choice([*ends, 0.3, 0.6], 60)
    curve = roc(actual=actual, score=score).curve
    flags = score >= curve.threshold.to_numpy()[:, None]
    assert list(curve.tpr) == list(flags[:, actual].mean(axis=1))
    assert list(curve.fpr) == list(flags[:, ~actual].mean(axis=1))
    assert flags[-1].all() and not flags[0].any()
