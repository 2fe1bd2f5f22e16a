"""The fits behind the pictures, on bare arrays: a formula alone would use up a frame's time."""

import numpy as np

from labkit.analysis.learners import unpenalised


def least_squares(x: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The intercept, and a slope for each column of x."""
    x = x.reshape(len(y), -1)
    slopes = np.linalg.lstsq(standardised(x), y - y.mean())[0] / x.std(axis=0)
    return y.mean() - x.mean(axis=0) @ slopes, slopes


def logistic(x: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Unpenalised intercepts and rows of slopes: one for two classes, otherwise one per class."""
    model = unpenalised(tol=1e-8, max_iter=1000).fit(standardised(x), classes)
    slopes = model.coef_ / x.std(axis=0)
    return model.intercept_ - slopes @ x.mean(axis=0), slopes


def standardised(x: np.ndarray) -> np.ndarray:
    return (x - x.mean(axis=0)) / x.std(axis=0)
