"""Coefficients and their confidence intervals, as a picture."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from labkit import style
from labkit.analysis.curves import MODEL_COLOURS
from labkit.analysis.display import axes, literal
from labkit.analysis.fits import design, estimates, named_fits, scale_name
from labkit.analysis.inputs import listing
from labkit.cases import cases_per_row

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_coefficients(
    *fits: Any,
    names: Sequence[str] | None = None,
    standardise: bool = False,
    terms: Sequence[str] | None = None,
    intercept: bool = False,
    ax: "Axes | None" = None,
    title: str | None = None,
) -> "Axes":
    """Draw each coefficient of one or more statsmodels fits, with its 95% confidence interval.

    standardise: show the change per standard deviation of each predictor, so that predictors in
        different units compare. Dummies stay as the change from 0 to 1.
    terms: which terms to show, in order. By default, every predictor.
    intercept: show the intercept too.

    >>> import statsmodels.formula.api as smf
    >>> fit = smf.ols("sales ~ youtube + facebook", labkit.data.advertising()).fit()
    >>> ax = labkit.plot_coefficients(fit, standardise=True)
    >>> print(ax.get_xlabel())
    Change in sales per SD of the predictor
    (whiskers: 95% confidence interval)
    """
    models = named_fits(fits, names)
    tables = {name: estimates(fit)[["coefficient", "low", "high"]] for name, fit in models.items()}
    designs = {name: design(fit) for name, fit in models.items()}
    if standardise:
        for name, fit in models.items():
            spreads = _spreads(designs[name], cases_per_row(fit))
            tables[name] = tables[name].loc[spreads.index].mul(spreads, axis=0)
    known = list(dict.fromkeys(term for table in tables.values() for term in table.index))
    if terms is None:
        predictors = dict.fromkeys(term for columns in designs.values() for term in columns)
        terms = [term for term in predictors if intercept or term != "Intercept"]
    terms = [terms] if isinstance(terms, str) else list(terms)
    if not terms or not set(terms) <= set(known):
        raise ValueError(f"Choose the terms to draw from {listing(known, 40)}, with terms=[...].")

    ax = axes(ax, (7.5, max(2.8, 1.4 + len(terms) * (0.15 + 0.13 * len(models)))))
    ax.axvline(0, color=style.GREY, linestyle="--", linewidth=1)
    step = min(0.22, 0.7 / len(models))
    for i, (name, table) in enumerate(tables.items()):
        shown = table.reindex(terms)
        rows = np.arange(len(terms)) + step * (i - (len(models) - 1) / 2)
        whiskers = [shown.coefficient - shown.low, shown.high - shown.coefficient]
        look: dict[str, Any] = {"fmt": "os^Dv"[i % 5], "color": MODEL_COLOURS[i % 6]}
        ax.errorbar(shown.coefficient, rows, xerr=whiskers, label=literal(name), **look)
    ax.set_yticks(range(len(terms)), [literal(term) for term in terms])
    ax.set_ylim(len(terms) - 0.5, -0.5)
    scales = " or ".join(dict.fromkeys(literal(scale_name(fit)) for fit in fits))
    per = "SD of the predictor" if standardise else "unit of the predictor"
    ax.set_xlabel(f"Change in {scales} per {per}\n(whiskers: 95% confidence interval)")
    ax.set_ylabel("Term")
    ax.set_title("Coefficients" if title is None else title, wrap=True)
    if len(models) > 1 or names is not None:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def _spreads(columns: pd.DataFrame, cases: np.ndarray) -> pd.Series:
    """The SD of each column, or 1 for the intercept and for dummies."""
    centred = columns - np.average(columns, axis=0, weights=cases)
    spreads = np.sqrt(cases @ centred**2 / (cases.sum() - 1))
    return spreads.mask(columns.isin([0, 1]).all(), 1)
