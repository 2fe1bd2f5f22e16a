"""Data, checks and plots for the regression and classification course."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# Each public name and its module. They load on first use, so `import labkit` is instant.
_HOMES = {
    "ConfusionMatrix": "analysis",
    "compare_models": "analysis",
    "confusion_matrix": "analysis",
    "cross_validate": "analysis",
    "plot_coefficients": "analysis",
    "plot_correlations": "analysis",
    "roc": "analysis",
    "Homework": "tutor.homework",
    "Lab": "tutor.lab",
    "use_style": "style",
}
_SUBPACKAGES = ["data", "explore"]

__all__ = [*_HOMES, *_SUBPACKAGES]


def __getattr__(name: str) -> Any:
    if name in _SUBPACKAGES:
        return import_module(f"labkit.{name}")
    if name in _HOMES:
        return getattr(import_module(f"labkit.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'labkit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
