"""Read the names of a model's terms. They may be a student's text, so they are never evaluated."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from labkit.exercises.records import Model

INTERCEPT = "intercept"
_TRANSFORMS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "{}": lambda x: x,
    "I({} ** 2)": np.square,
    "I({} ** 3)": lambda x: x**3,
    "np.log({})": np.log,
    "np.sqrt({})": np.sqrt,
}


def spelling(term: str) -> str:
    """One spelling for a term: `C(city)[T.Rome]`, `city_Rome` and `cat__city_Rome` are alike."""
    factors = []
    for factor in term[:300].rpartition("__")[2].split(":"):
        factor = re.sub(r"^C\((\w+).*\)(?=\[)", r"\1", factor)
        factor = re.sub(r"\[(?:T\.)?(.*)\]$", r"_\1", factor).replace(" ", "").casefold()
        factors.append(re.sub(r"^i\((\w+)\*\*(\d)\)$", r"\1^\2", factor))
    name = ":".join(sorted(factors))
    return INTERCEPT if name in ("const", "1") else name


def coefficient_names(model: Model) -> list[str]:
    """The spelling of each coefficient's term, or "" where the fit was given no names."""
    count = len(model["numbers"])
    if "fitted" in model:  # statsmodels, which lists all of one term's coefficients together
        names, spread = [spelling(term) for term in model["terms"]], np.repeat
        slopes = [name for name in names if name != INTERCEPT]
        is_default = slopes == [f"x{number + 1}" for number in range(len(slopes))]
        if is_default and "Intercept" not in model["terms"]:
            names = [name if name == INTERCEPT else "" for name in names]
    elif "columns" not in model:  # saved in format 1
        return [""] * count
    else:
        equations = max(len(model.get("classes", [])) - 1, 1)
        blanks = [""] * (count // equations - model["intercept"])
        slopes = [spelling(column) for column in model["columns"]] or blanks
        names, spread = [INTERCEPT] * model["intercept"] + slopes, np.tile  # type: ignore[assignment]
    if not names or count % len(names):
        return [""] * count
    return spread(names, count // len(names)).tolist()


@dataclass(frozen=True)
class Factor:
    """A column of numbers that can be made from one column of a table."""

    name: str  # as a formula spells it
    column: str
    make: Callable[[pd.Series], np.ndarray]


def factors_of(table: pd.DataFrame) -> dict[str, Factor]:
    """The factors that a model of `table` is likely to use, by their spelling."""
    factors = []
    for column, values in table.items():
        if pd.api.types.is_numeric_dtype(values):
            factors += [
                Factor(name.format(column), column, lambda x, f=f: f(x.to_numpy(float)))  # type: ignore[misc]
                for name, f in _TRANSFORMS.items()
            ]
        if len(levels := values.dropna().unique()) <= 50:
            factors += [
                Factor(f"{column}[T.{level}]", column, lambda x, v=level: (x == v).to_numpy(float))  # type: ignore[misc]
                for level in levels
            ]
    return {spelling(factor.name): factor for factor in factors}
