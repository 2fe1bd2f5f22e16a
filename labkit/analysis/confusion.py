"""Count predictions against the truth."""

from collections.abc import Iterable
from typing import Any

from labkit.analysis import inputs
from labkit.analysis.inputs import is_boolean, is_zero_one, listing, recode
from labkit.analysis.matrices import ConfusionMatrix, MulticlassMatrix
from labkit.analysis.rates import count_pairs


def confusion_matrix(
    *,
    actual: Any = None,
    predicted: Any = None,
    positive: Any = None,
    classes: Iterable[Any] | None = None,
    tp: int | None = None,
    tn: int | None = None,
    fp: int | None = None,
    fn: int | None = None,
) -> Any:
    """Compare predicted classes with the actual ones. Rows are actual, columns predicted.

    actual, predicted: a class per row. `predicted` may also be a boolean such as `p > 0.5`,
        where True means the positive class.
    positive: the class to detect, of two. It is guessed only for 0/1 and booleans.
    classes: every class, in the order to show. Needed only if one never occurs in `actual`.
    tp, tn, fp, fn: the four counts, in place of `actual` and `predicted`.

    Gives a ConfusionMatrix for two classes and a MulticlassMatrix for more.

    >>> actual = ["spam", "spam", "spam", "spam", "real", "real"]
    >>> predicted = ["spam", "spam", "spam", "real", "real", "real"]
    >>> matrix = labkit.confusion_matrix(actual=actual, predicted=predicted, positive="spam")
    >>> matrix.table
    predicted  real  spam
    actual
    real          2     0
    spam          1     3
    >>> matrix.sensitivity, matrix.precision
    (0.75, 1.0)
    """
    counts: dict[str, Any] = {"tp": tp, "tn": tn, "fp": fp, "fn": fn}
    given = [count is not None for count in counts.values()]
    if all(given) and actual is None and predicted is None and classes is None:
        return ConfusionMatrix.from_counts(**counts, positive=1 if positive is None else positive)
    if any(given) or actual is None or predicted is None:
        raise TypeError("Give either actual= and predicted=, or all four of tp=, tn=, fp= and fn=.")

    truth, truth_labels = inputs.encode("actual", inputs.column("actual", actual))
    guess, guess_labels = inputs.encode("predicted", inputs.column("predicted", predicted))
    inputs.check_same_rows(actual=actual, predicted=predicted)
    known = truth_labels if classes is None else inputs.listed_classes(classes, truth_labels)
    note = ""
    if is_boolean(guess_labels) and not is_boolean(known):
        pair = _meaning_of_booleans(known, positive)
        guess_labels = [pair[flag] for flag in guess_labels]
        note = "" if is_zero_one(known) else f" (a prediction of True means {pair[1]})"
    seen = inputs.sorted_labels("actual and predicted", known + guess_labels)
    if classes is not None:
        seen = inputs.listed_classes(known, seen)
    elif len(seen) > max(2, len(known)):
        strangers = [label for label in guess_labels if label not in known]
        raise ValueError(
            f"predicted holds {listing(strangers)}, but actual holds only {listing(known)}. Use "
            "the same labels in both. If a class is just absent from these rows, list every "
            "class with classes=[...]."
        )

    if len(seen) > 2:
        inputs.refuse_positive(seen, positive, f"add .one_vs_rest({positive!r}) to the result")
    else:
        seen = inputs.negative_and_positive(seen, positive)
    truth, guess = recode(truth, truth_labels, seen), recode(guess, guess_labels, seen)
    table = count_pairs(truth, guess, len(seen))
    return MulticlassMatrix(table, seen) if len(seen) > 2 else ConfusionMatrix(table, seen, note)


def _meaning_of_booleans(classes: list[Any], positive: Any) -> list[Any]:
    """The classes that False and True stand for in `predicted`."""
    if len(classes) > 2:
        raise ValueError(
            f"predicted is True or False, but actual has {len(classes)} classes: "
            f"{listing(classes)}. Predict a class for each row, or make actual True or False "
            f"too, as in actual=labels == {classes[0]!r}."
        )
    pair = inputs.negative_and_positive(classes, positive)
    if pair == [1, 0]:
        raise ValueError(
            "With positive=0, a prediction of True could mean class 1 or the positive class. "
            "Give predicted as 0s and 1s, for example (p > 0.5).astype(int)."
        )
    return pair
