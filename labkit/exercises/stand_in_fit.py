"""A student's linear or logistic fit, rebuilt to answer as the key's statsmodels fit would."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from labkit.exercises.models import unpack
from labkit.exercises.records import Model
from labkit.exercises.terms import INTERCEPT, Factor, factors_of, spelling

_MAX_TERMS = 100


class StandInFit:
    """It forecasts from the student's coefficients, and refits their rows for anything else."""

    def __init__(self, answer: Model, right: Any, names: list[str]) -> None:
        if answer["family"] not in ("linear", "logistic") or len(names) > _MAX_TERMS:
            raise ValueError("This kind of model cannot be rebuilt.")
        self._answer, self._numbers = answer, np.array(answer["numbers"], dtype=float)
        data = right.model.data
        table = getattr(data, "frame", data.orig_exog).loc[data.row_labels]
        known = factors_of(table)
        self._terms = [_read(name, known) for name in names]

        # On the key's rows, the student's columns can be compared with the key's.
        wanted = dict(zip(right.model.exog_names, right.model.exog.T, strict=True))
        spelt = {spelling(name): column for name, column in wanted.items()}
        noise, own = np.random.RandomState(0), {}
        for place, (name, term) in enumerate(zip(names, self._terms, strict=True)):
            if term is None:  # noise is like no other column
                own[f"unknown_{place}"] = spelt.get(name, noise.normal(size=len(table)))
            else:
                own[":".join(factor.name for factor in term) or "Intercept"] = _make(term, table)
        columns = np.column_stack(list(own.values()))
        basis = _basis(columns, [*wanted.items(), *own.items()])
        self._recoding = pd.DataFrame(_solve(columns, basis.to_numpy()), columns=basis.columns)
        params = pd.Series(_solve(basis, columns @ self._numbers), index=basis.columns)
        # A term that the student left out has no effect, but an unread one may be that very term.
        absent = {} if None in self._terms else wanted
        self.params = params.reindex(list(absent | params.to_dict()), fill_value=0)

    def predict(self, exog: Any = None) -> Any:
        if exog is None:
            return self._refit.predict()
        line = self._columns(exog) @ self._numbers
        return line if self._answer["family"] == "linear" else 1 / (1 + np.exp(-line))

    def get_prediction(self, exog: Any = None) -> Any:
        rows = None if exog is None else self._columns(exog) @ self._recoding
        return self._refit.get_prediction(rows)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._refit, name)

    def _columns(self, rows: Any) -> pd.DataFrame:
        rows = pd.DataFrame(rows)
        if None in self._terms:
            raise ValueError("A term's name does not say how it is made.")
        columns = [_make(term or [], rows) for term in self._terms]
        return pd.DataFrame(np.column_stack(columns), index=rows.index)

    @cached_property
    def _refit(self) -> Any:
        from statsmodels.discrete.discrete_model import Logit
        from statsmodels.regression.linear_model import OLS

        data = unpack(self._answer["data"])
        columns = pd.DataFrame(data[:, 2:], index=data[:, 0].astype(int))
        outcome = pd.Series(data[:, 1], index=columns.index)
        is_linear = self._answer["family"] == "linear"
        kinds = {kind: kind for kind in ("nonrobust", "HC0", "HC1", "HC2", "HC3")}
        options = {"cov_type": kinds[self._answer["robust"]]} | ({} if is_linear else {"disp": 0})
        fit = (OLS if is_linear else Logit)(outcome, columns @ self._recoding).fit(**options)
        # Weights or a penalty would have made the student's fit another one.
        if not np.all(np.abs(fit.params - self.params[fit.params.index]) <= 0.05 * fit.bse):
            raise ValueError("A plain fit to these rows is not the student's.")
        return fit


def _read(name: str, known: dict[str, Factor]) -> list[Factor] | None:
    """The factors whose product is the term, or None if one is unknown."""
    parts = [] if name == INTERCEPT else name.split(":")
    return [known[part] for part in parts] if known.keys() >= set(parts) else None


def _make(term: list[Factor], rows: pd.DataFrame) -> np.ndarray:
    return np.prod([np.ones(len(rows)), *(f.make(rows[f.column]) for f in term)], axis=0)


def _basis(columns: np.ndarray, candidates: list[tuple[str, np.ndarray]]) -> pd.DataFrame:
    """The first candidates that make the same model as `columns`: the key's coding if it can be."""
    kept = pd.DataFrame(index=range(len(columns)))
    for name, column in candidates:
        if _spans(columns, column) and not _spans(kept.to_numpy(float), column):
            kept[name] = column
    return kept


def _spans(columns: np.ndarray, column: np.ndarray) -> bool:
    left_over = column - columns @ _solve(columns, column)
    return bool(np.linalg.norm(left_over) <= 1e-7 * np.linalg.norm(column))


def _solve(columns: Any, target: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(columns, target, rcond=None)[0]
