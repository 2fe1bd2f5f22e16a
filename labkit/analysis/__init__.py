"""What statsmodels and scikit-learn lack for judging and comparing models."""

from labkit.analysis.coefficients import plot_coefficients
from labkit.analysis.comparison import ModelComparison, compare_models
from labkit.analysis.confusion import confusion_matrix
from labkit.analysis.correlations import plot_correlations
from labkit.analysis.curves import MulticlassRoc, Roc
from labkit.analysis.fold_scores import CrossValidation
from labkit.analysis.matrices import ConfusionMatrix, MulticlassMatrix
from labkit.analysis.ranking import roc
from labkit.analysis.validation import cross_validate

__all__ = [
    "ConfusionMatrix",
    "CrossValidation",
    "ModelComparison",
    "MulticlassMatrix",
    "MulticlassRoc",
    "Roc",
    "compare_models",
    "confusion_matrix",
    "cross_validate",
    "plot_coefficients",
    "plot_correlations",
    "roc",
]
