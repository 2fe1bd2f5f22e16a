"""A nullable or categorical column gives what an ordinary one gives."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import labkit

TYPES = ["boolean", "Int64", "UInt8", "Float64", "string", "category", "intervals"]


def tables(dtype):
    """A table with an ordinary column of flags, and the same with that column in another type."""
    random = np.random.RandomState(0)
    x, noise, other = random.normal(size=(3, 90))
    plain = pd.DataFrame({"x": x, "flag": (x + other > 0) * 1, "won": (other + noise > 0) * 1})
    flag = pd.cut(plain.flag, 2) if dtype == "intervals" else plain.flag.astype(dtype)
    return plain, plain.assign(x=plain.x.astype("Float64"), flag=flag)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("model", [None, LogisticRegression()], ids=["formula", "estimator"])
@pytest.mark.parametrize(
    "formula", ["won ~ x + flag", "won ~ center(x) * C(flag) + I(x > 0)", "flag ~ x"]
)
def test_cross_validate(formula, model, dtype):
    def scores(table):
        positive = max(table.flag.dropna()) if formula.startswith("flag") else None
        return labkit.cross_validate(formula, table, 3, model=model, positive=positive).scores

    plain, typed = tables(dtype)
    pd.testing.assert_frame_equal(scores(typed), scores(plain))
    assert typed.x.dtype == "Float64"
    with pytest.raises(ValueError, match=r"flag'? is missing 1 of.*dropna"):
        scores(typed.assign(flag=typed.flag.shift()))


@pytest.mark.parametrize("dtype", TYPES)
def test_confusion_matrix_and_roc(dtype):
    def numbers(table):
        truth = {"actual": table.flag, "positive": max(table.flag.dropna())}
        matrix = labkit.confusion_matrix(predicted=table.flag.array[::-1], **truth)
        return *matrix.rates, labkit.roc(score=table.x, **truth).auc

    plain, typed = tables(dtype)
    assert numbers(typed) == numbers(plain)
    with pytest.raises(ValueError, match="actual is missing 1 of"):
        numbers(typed.assign(flag=typed.flag.shift()))


@pytest.mark.parametrize("dtype", TYPES[:-1])
def test_a_pipeline_can_fill_missing_values(dtype):
    plain, typed = (table.assign(flag=table.flag.shift(5)) for table in tables(dtype))
    fill = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder())
    columns = make_column_transformer((fill, ["flag"]), remainder="passthrough")
    model = make_pipeline(columns, LogisticRegression())
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    expected = cross_val_score(model, plain[["x", "flag"]], plain.won, cv=folds, scoring="roc_auc")
    found = labkit.cross_validate("won ~ x + flag", typed, 3, model=model).scores.auc
    assert list(found) == pytest.approx(expected)


@pytest.mark.parametrize("dtype", ["float64", "Float64"])
def test_a_comparison_does_not_turn_a_missing_outcome_into_a_class(dtype):
    table = tables("Int64")[0]
    with pytest.raises(ValueError, match="'x' is missing 1 of"):
        labkit.cross_validate("I(x > 0) ~ flag", table.assign(x=table.x.shift().astype(dtype)))


def test_a_column_of_the_wrong_type_is_explained():
    table = tables("category")[1].assign(day=pd.date_range("2020-01-01", periods=90))
    with pytest.raises(ValueError, match=r"astype\(float\)"):
        labkit.cross_validate("np.log1p(flag) ~ x", table)
    model = make_pipeline(SimpleImputer(), LogisticRegression())
    with pytest.raises(ValueError, match=r"day: datetime.*encode any text or dates"):
        labkit.cross_validate("won ~ x + day", table, model=model)
