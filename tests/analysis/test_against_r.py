"""Every number agrees with R to 1e-6."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx

import labkit

PREDICTORS = "Age + Gender + Income + Engagement"
RATES = ["accuracy", "sensitivity", "specificity", "precision", "npv", "f1", "balanced_accuracy"]


def in_r_spelling(values):
    return values.rename({"Intercept": "(Intercept)", "Gender[T.Male]": "GenderMale"}).to_dict()


@pytest.mark.parametrize(("split", "key"), [("train", "in_sample"), ("test", "test")])
def test_confusion_matrix_and_roc(r, purchases, split, key):
    fit = smf.logit(f"bought ~ {PREDICTORS}", purchases.query("split == 'train'")).fit(disp=0)
    rows, expected = purchases[purchases.split == split], r["purchases"]["glm"][key]
    p = fit.predict(rows)
    matrix = labkit.confusion_matrix(actual=rows.Purchase, predicted=p > 0.5, positive="Yes")
    assert {name: getattr(matrix, name) for name in expected["confusion"]} == expected["confusion"]
    assert [getattr(matrix, name) for name in RATES] == approx([expected[name] for name in RATES])
    curve = labkit.roc(actual=rows.Purchase, score=p, positive="Yes")
    assert curve.auc == approx(expected["auc"])
    assert curve.ci == approx(expected["auc_delong_ci95"])
    assert curve.se**2 == approx(expected["auc_delong_var"])


def test_logistic_folds_match_caret(r, purchases):
    expected = r["purchases"]["cv10_same_folds_positive_yes"]
    fold_of = {row: name for name, rows in expected["held_out_row0"].items() for row in rows}
    train = purchases.query("split == 'train'")
    cv = labkit.cross_validate(
        f"Purchase ~ {PREDICTORS}", train, train.index.map(fold_of), positive="Yes"
    )
    per_fold = pd.DataFrame(expected["per_fold"])
    assert cv.scores[per_fold.columns].to_numpy() == approx(per_fold.to_numpy())
    assert cv.summary.sd[per_fold.columns].to_dict() == approx(expected["sd"])


def test_linear_folds_match_lm(r, line):
    cv = labkit.cross_validate("y ~ x", line, np.arange(100) % 5)
    assert cv.scores.to_dict("records") == [approx(fold) for fold in r["line_folds"]]


def test_three_classes_match_nnet_caret_and_proc(r, tiers):
    cv = labkit.cross_validate("tier ~ visits + spend + region", tiers, tiers.fold)
    assert cv.model_name == "multinomial logistic regression"
    assert cv.notes == []
    for fold, expected in enumerate(r["tier_folds"], start=1):
        rows, p = cv.predictions[tiers.fold == fold], cv.probabilities[tiers.fold == fold]
        assert p.to_numpy() == approx(np.array(expected["probabilities"]), abs=1e-6)
        matrix = labkit.confusion_matrix(actual=rows.actual, predicted=rows.predicted)
        assert matrix.table.to_numpy().tolist() == expected["table"]
        for name, values in expected["rates"].items():
            assert list(matrix.per_class[name]) == approx(values)
        curves = labkit.roc(actual=rows.actual, score=p)
        for name in ["auc", "low", "high"]:
            assert list(curves.per_class[name]) == approx(expected[name])
        assert cv.scores.accuracy[fold] == approx(expected["accuracy"])
        assert cv.scores.macro_auc[fold] == approx(np.mean(expected["auc"]))
        assert cv.scores.macro_f1[fold] == approx(np.mean(expected["rates"]["f1"]))


def test_linear_table(r, line):
    table, expected = labkit.compare_models(smf.ols("y ~ x", line).fit(), names=["m"]), r["line"]
    assert in_r_spelling(table.coefficients.m) == approx(expected["coef"])
    assert in_r_spelling(table.std_errors.m) == approx(expected["se"])
    # R counts the residual SD as one more parameter.
    in_r = table.statistics.m.add(pd.Series({"aic": 2, "bic": np.log(100)}), fill_value=0)
    assert in_r.to_dict() == approx({name: expected[name] for name in in_r.index})


@pytest.mark.parametrize("kind", ["logit", "glm"])
def test_logistic_table_and_whiskers(r, purchases, kind):
    train, expected = purchases.query("split == 'train'"), r["purchases"]["glm"]
    if kind == "logit":
        fit = smf.logit(f"bought ~ {PREDICTORS}", train).fit(disp=0)
    else:
        fit = smf.glm(f"bought ~ {PREDICTORS}", train, family=sm.families.Binomial()).fit(tol=1e-13)
    table = labkit.compare_models(fit, names=["m"])
    assert in_r_spelling(table.coefficients.m) == approx(expected["coef"])
    assert in_r_spelling(table.p_values.m) == approx(expected["p"], abs=1e-6)
    pseudo_r2 = 1 - expected["deviance"] / expected["null_deviance"]
    assert table.statistics.m.to_dict() == approx(
        {"n": 800, "pseudo_r2": pseudo_r2, "aic": expected["aic"], "bic": expected["bic"]}
    )
    ax = labkit.plot_coefficients(fit, terms=["Engagement"])
    whisker = ax.collections[0].get_segments()[0][:, 0]
    assert list(whisker) == approx(
        [expected[end]["Engagement"] for end in ["ci95_low", "ci95_high"]]
    )
