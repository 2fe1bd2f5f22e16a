"""Fit a model on one fold's training rows, and predict every row."""

import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from labkit.analysis.formulas import Formula
from labkit.analysis.inputs import listing, plain


class Predicted(NamedTuple):
    values: np.ndarray  # A number per row, or a position in the list of classes.
    scores: np.ndarray | None = None  # A column per class.


def _orthonormal(design: pd.DataFrame, train: np.ndarray) -> np.ndarray:
    """Equivalent predictors that are uncorrelated and of equal size on the training rows.

    The predictions are the same, but stay accurate for raw polynomials and redundant columns.
    """
    if not 0 < design.shape[1] <= train.sum():
        raise ValueError(
            f"The formula has {design.shape[1]} coefficients and a fold has {train.sum()} training "
            "rows. It needs at least one coefficient, and no more than there are rows."
        )
    matrix = design.to_numpy()
    sizes = np.abs(matrix[train]).max(axis=0)
    matrix = matrix / np.where(sizes > 0, sizes, 1)
    _, lengths, directions = np.linalg.svd(np.linalg.qr(matrix[train], mode="r"))
    keep = lengths > lengths[0] * 1e-14
    return matrix @ (directions[keep].T / lengths[keep]) * np.sqrt(train.sum())


def linear(design: pd.DataFrame, outcome: np.ndarray, train: np.ndarray) -> Predicted:
    """Least squares, as `smf.ols` fits it."""
    predictors = _orthonormal(design, train)
    return Predicted(predictors @ np.linalg.lstsq(predictors[train], outcome[train])[0])


def unpenalised(**settings: Any) -> Any:
    """Plain logistic regression. scikit-learn 1.10 asks for `alpha` where it used to take `C`."""
    from sklearn.linear_model import LogisticRegression

    has_alpha = "alpha" in LogisticRegression().get_params()
    return LogisticRegression(**({"alpha": 0} if has_alpha else {"C": np.inf}), **settings)


def logistic(design: pd.DataFrame, outcome: np.ndarray, train: np.ndarray) -> Predicted:
    """Maximum likelihood with no penalty, as `smf.logit` and `smf.mnlogit` fit it."""
    from scipy.linalg import LinAlgWarning
    from scipy.special import softmax
    from sklearn.exceptions import ConvergenceWarning

    predictors = _orthonormal(design, train)
    model = unpenalised(solver="newton-cholesky", fit_intercept=False, tol=1e-11)
    with warnings.catch_warnings():
        # Separated classes have no finite best fit. The result says so once, not once per fold.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.simplefilter("ignore", LinAlgWarning)
        model.fit(predictors[train], outcome[train])
    # Rounding keeps identical rows tied; their last digits would otherwise move the AUC.
    log_odds = (predictors @ model.coef_.T).round(10)
    if log_odds.shape[1] == 1:
        log_odds = np.column_stack([np.zeros(len(log_odds)), log_odds])
    return Predicted(log_odds.argmax(axis=1), softmax(log_odds, axis=1))


class Estimator:
    """A scikit-learn estimator or pipeline, and the columns that it should be given."""

    def __init__(self, model: Any, formula: Formula, seed: int | None) -> None:
        from sklearn.base import clone, is_classifier

        if isinstance(model, type) or not all(hasattr(model, a) for a in ["get_params", "predict"]):
            raise TypeError(
                "model must be a scikit-learn estimator or pipeline, such as "
                "DecisionTreeClassifier(), with its brackets. Leave it out for linear or logistic "
                "regression."
            )
        if not formula.columns:
            raise ValueError(
                "With model=, the formula must name at least one column of data after ~."
            )
        settings = model.get_params()
        unseeded = [k for k, v in settings.items() if k.endswith("random_state") and v is None]
        self._model = clone(model).set_params(**dict.fromkeys(unseeded, seed))
        self._formula = formula
        self.is_classifier = is_classifier(model)
        self.has_probabilities = hasattr(model, "predict_proba")
        steps = [step for _, step in getattr(model, "steps", [("", model)])]
        self.name = " + ".join(type(step).__name__ for step in steps if hasattr(step, "fit"))

        # A pipeline that picks, encodes or fills columns itself must see them as they are.
        preparers = ("ColumnTransformer", "Encoder", "Imputer", "Vectorizer")
        prepares = any(type(value).__name__.endswith(preparers) for value in settings.values())
        self.takes_raw_columns = prepares and formula.is_plain
        self._table = None
        if self.takes_raw_columns:
            given = formula.data_as_given[formula.columns]
            # scikit-learn takes nullable columns, but not always the pd.NA in them.
            self._table = given.astype(formula.data.dtypes[given.columns[given.isna().any()]])
        elif formula.is_plain:
            columns = formula.data[formula.columns]
            self._table = pd.get_dummies(columns, drop_first=True, dtype=float)

    def predict(self, outcome: np.ndarray, train: np.ndarray, classes: list[Any]) -> Predicted:
        from sklearn.base import clone

        table = self._table
        if table is None:
            table = self._formula.design(train).drop(columns="Intercept", errors="ignore")
        # It is given the labels themselves, which settings such as class_weight refer to.
        if np.array(classes).dtype == object:  # It would refuse these, such as pd.cut's intervals.
            classes = [str(label) for label in classes]
        target = np.array(classes)[outcome] if classes else outcome
        try:
            fitted = clone(self._model).fit(table[train], target[train])
            values = np.ravel(fitted.predict(table))
        except (TypeError, ValueError) as error:
            types = [f"{name}: {dtype}" for name, dtype in table.dtypes.items()]
            raise ValueError(
                f"{self.name} failed on a fold: {str(error).rstrip('.')}. It was given "
                f"{listing(types, 20)}. Check its settings, and that its steps encode any text or "
                "dates and fill any missing values."
            ) from error
        if not classes:
            return Predicted(values)
        if self.has_probabilities:
            scores = fitted.predict_proba(table)
        elif hasattr(fitted, "decision_function"):
            scores = fitted.decision_function(table)
            scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        else:
            raise TypeError("model needs predict_proba or decision_function, to give an AUC.")
        own_order = [plain(label) for label in fitted.classes_]
        scores = scores[:, [own_order.index(label) for label in classes]]
        return Predicted(pd.Index(classes).get_indexer(values), scores)
