"""Cross-validate a formula or a scikit-learn estimator."""

from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from labkit.analysis import inputs, learners
from labkit.analysis.fold_scores import CrossValidation, score_rows
from labkit.analysis.formulas import Formula, check_spread

SEPARATION = (
    "Some fitted probabilities are practically 0 or 1. If the predictors separate the classes "
    "perfectly, no single fit is best, and other software may give slightly different scores."
)


def cross_validate(
    formula: str,
    data: pd.DataFrame,
    folds: Any = 10,
    *,
    positive: Any = None,
    seed: int | None = 0,
    model: Any = None,
    kind: str | None = None,
    threshold: float | None = None,
) -> CrossValidation:
    """Estimate how a model does on rows that it has not seen.

    formula: the outcome and predictors, as in statsmodels: "sales ~ youtube + facebook".
    folds: how many folds, or a fold label for each row. Classes are stratified.
    positive: the class to detect, of two. It is guessed only for 0/1 and booleans.
    seed: the `random_state` of scikit-learn's shuffled KFold or StratifiedKFold.
    model: a scikit-learn estimator or pipeline, in place of linear or logistic regression.
    kind: "linear" or "logistic". By default text, booleans and 0/1 are classes, and any other
        number is a quantity.
    threshold: a row is called positive when its probability is above this. The default is 0.5,
        or with `model` its own `predict`.

    >>> markets = labkit.data.advertising()
    >>> cv = labkit.cross_validate("sales ~ youtube + facebook", markets, folds=5)
    >>> cv.summary.round(2)
          mean    sd  train_mean
    rmse  2.06  0.25        2.02
    mae   1.60  0.15        1.57
    r2    0.88  0.03        0.89
    """
    from patsy import EvalEnvironment

    if not isinstance(formula, str) or not isinstance(data, pd.DataFrame):
        raise TypeError("Give a formula and then a DataFrame: cross_validate('y ~ x', table).")
    if not data.columns.is_unique:
        twice = data.columns[data.columns.duplicated()]
        raise ValueError(f"data has two columns named {inputs.listing(twice)}. Rename or drop one.")
    terms = Formula(formula, data, EvalEnvironment.capture(1))
    estimator = None if model is None else learners.Estimator(model, terms, seed)
    outcome, classes = _read_outcome(terms, kind, estimator, positive)
    _check_threshold(threshold, classes, estimator)
    fold_of_row, fold_names = _assign_folds(folds, data, outcome, classes, seed)
    if classes:
        check_spread(terms.outcome_name, np.array(classes)[outcome], fold_of_row, fold_names)
    if not (estimator and estimator.takes_raw_columns):
        terms.check_complete(terms.columns)
        terms.check_levels(fold_of_row, fold_names)

    held_out, training, notes = [], [], []
    predicted = np.empty(len(data), dtype=int if classes else float)
    scores = np.empty((len(data), len(classes)))
    for fold in range(len(fold_names)):
        train = fold_of_row != fold
        if estimator:
            fit = estimator.predict(outcome, train, classes)
        else:
            learn = learners.logistic if classes else learners.linear
            fit = learn(terms.design(train), outcome, train)
        if fit.scores is not None:
            scores[~train] = fit.scores[~train]
            if not estimator and fit.scores[train].max() > 1 - 1e-8:
                notes = [SEPARATION]
            if threshold is not None:
                fit = fit._replace(values=(fit.scores[:, 1] > threshold).astype(int))
        predicted[~train] = fit.values[~train]
        held_out.append(score_rows(outcome, fit, ~train))
        training.append(score_rows(outcome, fit, train))

    predictions = pd.DataFrame({"fold": np.array(fold_names)[fold_of_row]}, index=data.index)
    for name, values in {"actual": outcome, "predicted": predicted}.items():
        predictions[name] = np.array(classes)[values] if classes else values
    are_probabilities = bool(classes) and (not estimator or estimator.has_probabilities)
    if len(classes) == 2:
        predictions["probability" if are_probabilities else "score"] = scores[:, 1]
    usual = {0: "linear", 2: "logistic"}.get(len(classes), "multinomial logistic") + " regression"
    index = pd.Index(fold_names, name="fold")
    return CrossValidation(
        formula=formula,
        model_name=estimator.name if estimator else usual,
        outcome=terms.outcome_name,
        classes=classes,
        threshold=0.5 if threshold is None and len(classes) == 2 and not estimator else threshold,
        scores=pd.DataFrame(held_out, index),
        train_scores=pd.DataFrame(training, index),
        predictions=predictions,
        probabilities=pd.DataFrame(scores, data.index, classes) if are_probabilities else None,
        notes=notes,
    )


def _read_outcome(
    terms: Formula, kind: str | None, estimator: learners.Estimator | None, positive: Any
) -> tuple[np.ndarray, list[Any]]:
    """Numbers and an empty list, or positions in a list of classes whose last is the positive."""
    if kind not in (None, "linear", "logistic"):
        raise ValueError(f"kind must be 'linear' or 'logistic', not {kind!r}.")
    if kind and estimator:
        raise ValueError("Give kind= or model=, not both: the estimator settles what is fitted.")
    values, marked = terms.outcome()
    name = f"The outcome {terms.outcome_name}"
    is_numeric = values.dtype.kind in "biuf" and not marked
    if estimator:
        has_classes = estimator.is_classifier
    elif kind:
        has_classes = kind == "logistic"
    else:
        has_classes = not is_numeric or positive is not None or inputs.is_zero_one(values.unique())

    if not has_classes:
        if not is_numeric or positive is not None:
            raise ValueError(
                f"{name} is given as classes, by its labels or by positive=, but this model "
                "predicts a number. Use a classifier, or a numeric outcome with no positive=."
            )
        if np.isinf(numbers := values.to_numpy(dtype=float)).any():
            raise ValueError(f"{name} is infinite in some rows. Is there a log or ratio of 0?")
        return numbers, []
    codes, labels = inputs.encode(name, values)
    if len(labels) < 2:
        raise ValueError(f"{name} is {labels[0]!r} in every row, so there is nothing to predict.")
    if len(labels) > 2:
        inputs.refuse_positive(labels, positive, f"write I({terms.outcome_name} == {positive!r}) ~")
        return codes, labels
    classes = inputs.negative_and_positive(labels, positive)
    return inputs.recode(codes, labels, classes), classes


def _check_threshold(
    threshold: float | None, classes: list[Any], estimator: learners.Estimator | None
) -> None:
    if threshold is None:
        return
    if len(classes) != 2 or (estimator and not estimator.has_probabilities):
        raise ValueError("threshold= needs two classes and a model that gives probabilities.")
    if not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1:
        raise ValueError(f"threshold must be a probability between 0 and 1, not {threshold!r}.")


def _assign_folds(
    folds: Any, data: pd.DataFrame, outcome: np.ndarray, classes: list[Any], seed: int | None
) -> tuple[np.ndarray, list[Any]]:
    """Each row's fold, numbered from 0, and the names of the folds."""
    from sklearn.model_selection import KFold, StratifiedKFold

    if pd.api.types.is_list_like(folds):
        labels = inputs.column("folds", folds)
        inputs.check_same_rows(data=data, folds=folds)
        codes, names = pd.factorize(labels, sort=True)
        if len(names) < 2:
            raise ValueError("folds gives every row the same label. It needs at least two.")
        return codes, list(names)
    if not isinstance(folds, Integral) or not 2 <= int(folds) <= len(data):
        raise ValueError(
            f"folds must be a whole number from 2 to the number of rows ({len(data):,}), or a "
            f"fold label for each row, not {folds!r}."
        )
    count = int(folds)
    if classes and (sizes := np.bincount(outcome)).min() < count:
        raise ValueError(
            f"The class {classes[sizes.argmin()]!r} has only {sizes.min()} of the rows, too few "
            f"for each of {count} folds to hold one. Use fewer folds, or merge rare classes. If "
            "the outcome is a quantity stored as text, convert it with pd.to_numeric."
        )
    splitter = (StratifiedKFold if classes else KFold)(count, shuffle=True, random_state=seed)
    codes = np.empty(len(data), dtype=int)
    for fold, (_, rows) in enumerate(splitter.split(outcome, outcome)):
        codes[rows] = fold
    return codes, list(range(1, count + 1))
