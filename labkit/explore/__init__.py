"""Pictures with sliders. End a cell with one, as in `labkit.explore.fit_line()`."""

from labkit.explore.gallery.assumptions import Assumptions as assumptions
from labkit.explore.gallery.base_rate import BaseRate as base_rate
from labkit.explore.gallery.boosting import Boosting as boosting
from labkit.explore.gallery.call_list import CallList as call_list
from labkit.explore.gallery.fit_line import FitLine as fit_line
from labkit.explore.gallery.flexibility import Flexibility as flexibility
from labkit.explore.gallery.folds import Folds as folds
from labkit.explore.gallery.hyperplane import Hyperplane as hyperplane
from labkit.explore.gallery.logistic_curve import LogisticCurve as logistic_curve
from labkit.explore.gallery.noise_predictors import NoisePredictors as noise_predictors
from labkit.explore.gallery.odds import Odds as odds
from labkit.explore.gallery.outlier import Outlier as outlier
from labkit.explore.gallery.plane import Plane as plane
from labkit.explore.gallery.resample import Resample as resample
from labkit.explore.gallery.shrinkage import Shrinkage as shrinkage
from labkit.explore.gallery.sign_flip import SignFlip as sign_flip
from labkit.explore.gallery.softmax import Softmax as softmax
from labkit.explore.gallery.threshold import Threshold as threshold
from labkit.explore.gallery.tree_depth import TreeDepth as tree_depth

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
    "shrinkage",
    "boosting",
    "call_list",
]
