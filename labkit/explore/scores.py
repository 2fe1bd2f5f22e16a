"""Turn a student's scores or fitted classifier into what the threshold explorer works on."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

import labkit.data
from labkit.analysis import Roc, inputs, roc
from labkit.analysis.fits import is_a
from labkit.explore.fitting import logistic
from labkit.explore.inputs import class_codes, class_names, table_of


def lecture_scores() -> tuple[Any, np.ndarray, str]:
    """A logistic regression fitted to the lecture's posts, scoring 1,000 new ones."""
    old, new = labkit.data.posts(), labkit.data.posts(seed=1000)
    x_old, x_new = (posts.drop(columns="liked").to_numpy(dtype=float) for posts in (old, new))
    (intercept,), (slopes,) = logistic(x_old, old.liked.to_numpy())
    return new.liked.map({0: "Ignored", 1: "Liked"}), expit(intercept + x_new @ slopes), "Liked"


def read_scores(actual: Any, score: Any, positive: Any, fit: Any) -> tuple[Roc, list[str]]:
    """The ROC curve of the student's scores, their fit's or the lecture's, and its two classes."""
    if fit is not None:
        if any(argument is not None for argument in (actual, score, positive)):
            raise TypeError(
                "Give fit= alone, or else actual= and score=. A fit has its own classes."
            )
        data, _, name = table_of(fit)
        if not inputs.is_zero_one(data[name]) or is_a(fit.model, "ConditionalLogit"):
            raise ValueError(
                f"This fit does not score each row's chance that {name!r} is 1 rather than 0. "
                "Give a fit such as smf.logit's, or else actual= and score=."
            )
        return roc(actual=data[name], score=fit.predict(), positive=1), class_names(name, [0, 1])
    if actual is None and score is None and positive is None:
        actual, score, positive = lecture_scores()
    elif actual is None or score is None:
        raise TypeError("Give both actual= (each row's true class) and score= (its probability).")
    if np.ndim(score) == 2 and np.shape(score)[1] > 1 and not isinstance(score, pd.DataFrame):
        # `roc` would ask for classes=, which no explorer takes.
        raise ValueError(
            f"score has {np.shape(score)[1]} columns. Give only the positive class's, such as "
            "model.predict_proba(X)[:, 1]."
        )
    labels = class_codes("actual", inputs.column("actual", actual), most=2)[1]
    curve = roc(actual=actual, score=score, positive=positive)
    if np.isinf(curve.curve.threshold[1:]).any():
        raise ValueError("score is infinite in some rows. Give probabilities instead of log-odds.")
    return curve, [str(label) for label in inputs.negative_and_positive(labels, positive)]
