import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

from labkit import ConfusionMatrix, confusion_matrix

ACTUAL = np.array([1, 1, 1, 1, 1, 1, 1, 0, 0, 0])
PREDICTED = np.array([1, 1, 1, 1, 0, 0, 0, 1, 0, 0])
WORDS = np.array(["No", "Yes"])


def four(matrix):
    return matrix.tp, matrix.tn, matrix.fp, matrix.fn


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    size = 2 + seed % 4
    labels = rng.permutation(list("abcde")[:size] if seed % 3 else np.arange(size) * 7 - 3)
    actual, predicted = rng.choice(labels, (2, 200))
    positive = labels[0] if size == 2 else None
    matrix = confusion_matrix(actual=actual, predicted=predicted, positive=positive)
    assert matrix.classes == (list(labels[::-1]) if size == 2 else sorted(labels))
    expected = metrics.confusion_matrix(actual, predicted, labels=matrix.classes)
    assert (matrix.table.to_numpy() == expected).all()
    assert matrix.accuracy == approx(metrics.accuracy_score(actual, predicted))
    assert matrix.balanced_accuracy == approx(metrics.balanced_accuracy_score(actual, predicted))
    for average in ["binary"] if size == 2 else ["macro", "weighted"]:
        ours = matrix.rates if size == 2 else getattr(matrix, average)
        theirs = metrics.precision_recall_fscore_support(
            actual, predicted, average=average, pos_label=positive
        )
        assert list(ours[["precision", "sensitivity", "f1"]]) == approx(theirs[:3])


@pytest.mark.parametrize(
    "dtype", [int, float, bool, object, "Int64", "boolean", "category", "uint8"]
)
@pytest.mark.parametrize("wrap", [list, np.array, pd.DataFrame, lambda values: values == 1])
def test_zero_one_in_any_container(dtype, wrap):
    matrix = confusion_matrix(actual=pd.Series(ACTUAL).astype(dtype), predicted=wrap(PREDICTED))
    assert four(matrix) == (4, 2, 1, 3)
    assert matrix.positive == 1
    assert matrix.fpr == approx(1 / 3)


def test_true_means_the_positive_class_beside_other_labels():
    for labels in [WORDS, WORDS[::-1], np.array([2, 1]), np.array([1, 2])]:
        matrix = confusion_matrix(
            actual=labels[ACTUAL], predicted=PREDICTED == 1, positive=labels[1]
        )
        assert four(matrix) == (4, 2, 1, 3)
        assert f"True means {labels[1]}" in repr(matrix)


@pytest.mark.parametrize("labels", [[0, 1, 2], [1, 2, 3], [0, 5, 99], [3, 100, 300], [-1, 0, 1]])
def test_whole_numbers_with_gaps(labels):
    actual, predicted = np.random.default_rng(0).choice(labels, (2, 60))
    table = confusion_matrix(actual=actual, predicted=predicted).table
    assert table.to_dict() == pd.crosstab(actual, predicted).to_dict()


@pytest.mark.parametrize("dtype", [int, bool])
def test_one_class_throughout(dtype):
    ones, zeros = np.ones(3, dtype), np.zeros(3, dtype)
    assert four(confusion_matrix(actual=ones, predicted=ones)) == (3, 0, 0, 0)
    assert four(confusion_matrix(actual=zeros, predicted=zeros)) == (0, 3, 0, 0)
    assert four(confusion_matrix(actual=zeros, predicted=ones)) == (0, 0, 3, 0)


def test_zero_can_be_positive():
    assert four(confusion_matrix(actual=ACTUAL, predicted=PREDICTED, positive=0)) == (2, 4, 3, 1)


def test_table_keeps_its_shape_and_labels_when_a_class_is_never_predicted():
    matrix = confusion_matrix(actual=WORDS[ACTUAL], predicted=["No"] * 10, positive="Yes")
    assert (matrix.table.index.name, matrix.table.columns.name) == ("actual", "predicted")
    assert matrix.table.to_dict("index") == {"No": {"No": 3, "Yes": 0}, "Yes": {"No": 7, "Yes": 0}}
    assert np.isnan(matrix.precision)
    assert matrix.f1 == 0
    assert "Undefined, as no row is predicted positive" in repr(matrix)


def test_from_counts_shows_its_working():
    matrix = ConfusionMatrix.from_counts(tp=4, tn=2, fp=1, fn=3)
    assert repr(matrix) == repr(confusion_matrix(tp=4, tn=2, fp=1, fn=3))
    assert repr(matrix) == repr(confusion_matrix(actual=ACTUAL, predicted=PREDICTED))
    for words in ["4 / (4 + 3)", "recall", "hit", "rejection", "Type 1", "Positive class: 1"]:
        assert words in repr(matrix)
        assert words in matrix._repr_html_()


@pytest.mark.parametrize("count", [-1, 0.4, np.nan, np.inf, "3"])
def test_counts_must_be_whole(count):
    with pytest.raises(ValueError, match="tp must be a whole number"):
        confusion_matrix(tp=count, tn=1, fp=1, fn=1)


def test_many_classes():
    matrix = confusion_matrix(actual=list("aabbc"), predicted=list("abbbb"))
    assert four(matrix.one_vs_rest("b")) == (2, 1, 2, 0)
    assert np.isnan(matrix.macro.precision)
    assert "Precision is undefined for c" in repr(matrix)
    with pytest.raises(AttributeError, match="per_class"):
        _ = matrix.sensitivity


def test_a_class_with_no_rows_has_no_weight():
    matrix = confusion_matrix(actual=list("aabb"), predicted=list("acbb"), classes=list("cba"))
    assert list(matrix.per_class.support) == [0, 2, 2]
    assert matrix.weighted.sensitivity == 0.75
    assert np.isnan(matrix.balanced_accuracy)


@pytest.mark.parametrize(
    ("actual", "predicted", "positive", "message"),
    [
        ([0, 1, None], [0, 1, 1], None, "actual is missing 1 of"),
        ([0, 1], np.array([0, np.nan]), None, "predicted is missing 1 of"),
        ([0, 1], np.ma.array([0, 1], mask=[0, 1]), None, "predicted is missing 1 of"),
        ([0, 1], [0, 1, 1], None, "2 rows but predicted has 3"),
        (pd.Series([0, 1]), pd.Series([1, 0], [1, 0]), None, "different indexes"),
        ([0, 1], [0.2, 0.9], None, "choose a threshold"),
        ([0.2, 0.9], [0, 1], None, "true class"),
        ([0, 1], np.eye(2), None, "one column"),
        ([], [], None, "empty"),
        (WORDS, WORDS, None, "Which class counts as positive"),
        ([1, 2], [1, 2], None, "Which class counts as positive"),
        (WORDS, WORDS, "yes", "not one of the classes"),
        (WORDS, [0, 1], "Yes", "mix text and numbers"),
        (["0", "1"], [0, 1], 1, "mix text and numbers"),
        (WORDS, ["No", "yes "], "Yes", "capitals or spaces"),
        (["Yes", " "], ["Yes", "Yes"], "Yes", "blank"),
        ([1, 2], [0, 1], None, "same labels"),
        ([0, 1], [True, False], 0, "could mean"),
        (list("abc"), list("abc"), "a", "one_vs_rest"),
        (list("abc"), [True, False, True], "a", "3 classes"),
        (range(500), range(500), None, "limit is 100"),
    ],
)
def test_refuses_what_would_give_a_wrong_number(actual, predicted, positive, message):
    with pytest.raises(ValueError, match=message):
        confusion_matrix(actual=actual, predicted=predicted, positive=positive)


def test_arguments_cannot_be_swapped_or_mixed():
    with pytest.raises(TypeError, match="positional"):
        confusion_matrix(ACTUAL, PREDICTED)
    with pytest.raises(TypeError, match="all four"):
        confusion_matrix(actual=ACTUAL, predicted=PREDICTED, tp=1)
    with pytest.raises(TypeError, match="one value per row"):
        confusion_matrix(actual="bought", predicted="guess")
