"""Pictures with sliders. End a cell with one, as in `labkit.explore.fit_line()`."""

from labkit.explore.boundary import Hyperplane as hyperplane
from labkit.explore.confounding import SignFlip as sign_flip
from labkit.explore.diagnostics import Assumptions as assumptions
from labkit.explore.influence import Outlier as outlier
from labkit.explore.likelihood import LogisticCurve as logistic_curve
from labkit.explore.line_by_hand import FitLine as fit_line
from labkit.explore.multiclass import Softmax as softmax
from labkit.explore.overfitting import Flexibility as flexibility
from labkit.explore.parsimony import NoisePredictors as noise_predictors
from labkit.explore.regression_plane import Plane as plane
from labkit.explore.rotation import Folds as folds
from labkit.explore.sampling import Resample as resample
from labkit.explore.screening import BaseRate as base_rate
from labkit.explore.three_scales import Odds as odds
from labkit.explore.thresholds import Threshold as threshold
from labkit.explore.trees import TreeDepth as tree_depth

# In the order of the lessons.
__all__ = [
    "fit_line",
    "resample",
    "sign_flip",
    "plane",
    "noise_predictors",
    "logistic_curve",
    "odds",
    "hyperplane",
    "threshold",
    "base_rate",
    "folds",
    "flexibility",
    "tree_depth",
    "softmax",
    "outlier",
    "assumptions",
]
