"""Decide whether two plain answers are the same, whatever route each one took."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from labkit.exercises.records import Plain, Predictions
from labkit.exercises.same_model import same_model
from labkit.exercises.same_plot import plot_difference

# Room for two libraries to differ in the fourth significant figure.
AGREEMENT = 5e-4
_TRUTH = {"true": 1, "yes": 1, "false": 0, "no": 0}


@dataclass(frozen=True)
class Tolerance:
    """How near a number must be. Rounding to three significant figures always passes."""

    decimals: int | None = None  # the answer may also be rounded to this many places
    within: float | None = None  # the share of the answer by which it may be out
    figures: int = 3


def same(answer: Plain, expected: Plain, tolerance: Tolerance) -> bool:
    """Whether `answer` says what `expected` says."""
    if expected["kind"] == "model":
        return answer["kind"] == "model" and same_model(answer, expected)
    if expected["kind"] == "plot":
        return answer["kind"] == "plot" and not plot_difference(answer, expected)
    if expected["kind"] == "predictions":
        return answer["kind"] == "predictions" and _same_predictions(answer, expected, tolerance)
    if expected["kind"] == "calls":
        return answer["kind"] == "calls" and all(
            same(given, wanted, tolerance)
            for given, wanted in zip(answer["results"], expected["results"], strict=True)
        )
    if expected["kind"] == "other":
        return answer["kind"] == "other" and answer["what"] == expected["what"]
    if not (has_values(answer) and has_values(expected)):
        return False
    if expected["kind"] == "set":
        return members(answer) == members(expected)
    if answer["kind"] == "set" and len(answer["values"]) > 1:
        return False
    wanted = grid(expected)
    return any(_same_grid(given, wanted, tolerance) for given in line_up(answer, expected))


def _same_predictions(answer: Predictions, expected: Predictions, tolerance: Tolerance) -> bool:
    """Probabilities tell two classifiers apart where their classes agree."""
    given, wanted = (
        # Of two classes, statsmodels gives only the second one's probability.
        np.array(p["probabilities"], dtype=object)[:, 1:]
        if p["probabilities"]
        else grid({"kind": "list", "values": p["values"]})
        for p in (answer, expected)
    )
    return _same_grid(given, wanted, tolerance)


def has_values(plain: Plain) -> bool:
    return plain["kind"] in ("single", "list", "set", "table")


def labels_of(plain: Plain) -> tuple[list | None, list | None]:
    """The labels of the rows and of the columns, where there are any."""
    if plain["kind"] == "table":
        return plain["labels"], plain["columns"]
    return plain.get("labels") if plain["kind"] == "list" else None, None


def token(value: Any) -> Any:
    """One spelling for a label: "Fuel share" is "fuel_share", "Yes" is True, and "2" is 2."""
    if not isinstance(value, str):
        return value
    try:
        number = float(value)
    except ValueError:
        text = re.sub(r"^c\((\w+)\)", r"\1", value.strip().casefold())
        text = re.sub(r"[\s_]+", " ", text)
        return _TRUTH.get(text, text)
    return number if np.isfinite(number) else None


def rows_of(plain: Plain) -> list[list[Any]]:
    """The values as they were given, in rows. A list is one column."""
    if plain["kind"] == "table":
        return plain["rows"]
    if plain["kind"] == "single":
        return [[plain["value"]]]
    if plain["kind"] == "list" or plain["kind"] == "set":
        return [[value] for value in plain["values"]]
    raise TypeError("Only values can be laid out in a grid.")


def grid(plain: Plain) -> np.ndarray:
    """The values as rows and columns, each in its one spelling."""
    rows = rows_of(plain)
    width = len(rows[0]) if rows else 1
    values = [[token(v) if isinstance(v, str) else v for v in row] for row in rows]
    return np.array(values, dtype=object).reshape(len(rows), width)


def members(plain: Plain) -> set:
    """The distinct values, in no order."""
    return set(map(_count, grid(plain).ravel()))


def share_right(answer: Plain, expected: Plain, tolerance: Tolerance) -> float:
    """The share of a list's values that are right, and in their right places."""
    given, wanted = line_up(answer, expected)[0], grid(expected)
    if answer["kind"] == "set" or given.shape != wanted.shape:
        return 0
    return float(
        np.mean([_same_column(*pair, tolerance) for pair in zip(given, wanted, strict=True)])
    )


def line_up(answer: Plain, expected: Plain) -> list[np.ndarray]:
    """The ways to lay the answer over the expected one: by label where both have the same."""
    given, (labels, columns) = grid(answer), labels_of(answer)
    wanted_labels, wanted_columns = labels_of(expected)
    if len(given) == 1 and grid(expected).shape[1] == 1:
        given, labels, columns = given.T, columns, labels
    if (order := _order(columns, wanted_columns)) is not None:
        given = given[:, order]
    if (order := _order(labels, wanted_labels)) is None:
        return [given]
    # Long runs of row numbers may just have been reset, so position is allowed too.
    numbered = len(order) > 10 and labels == list(range(len(order)))
    return [given[order], given] if numbered else [given[order]]


def _order(labels: list | None, wanted: list | None) -> list[int] | None:
    if labels is None or wanted is None or len(labels) != len(wanted):
        return None
    place = {token(label): position for position, label in enumerate(labels)}
    if len(place) != len(wanted) or place.keys() != {token(label) for label in wanted}:
        return None
    return [place[token(label)] for label in wanted]


def _same_grid(given: np.ndarray, wanted: np.ndarray, tolerance: Tolerance) -> bool:
    if given.shape != wanted.shape:
        return False
    return all(_same_column(g, w, tolerance) for g, w in zip(given.T, wanted.T, strict=True))


def _same_column(given: np.ndarray, wanted: np.ndarray, tolerance: Tolerance) -> bool:
    if _is_far(given, wanted, tolerance):
        return False
    # Counts and labels must match exactly; only measurements have a tolerance.
    measured = np.array([isinstance(value, float) for value in wanted], dtype=bool)
    if [_count(value) for value in given[~measured]] != wanted[~measured].tolist():
        return False
    if not all(isinstance(value, int | float) for value in given[measured]):
        return False
    return not measured.any() or _close(
        given[measured].astype(float), wanted[measured].astype(float), tolerance
    )


def _is_far(given: np.ndarray, wanted: np.ndarray, tolerance: Tolerance) -> bool:
    """Most comparisons are with a quite different mistake, which the first value shows at once."""
    if not len(wanted) or not all(type(value) is float for value in (given[0], wanted[0])):
        return False
    size = max(abs(value) for value in wanted if type(value) is float)
    rounding = 0 if tolerance.decimals is None else 10.0**-tolerance.decimals
    share = max(tolerance.within or AGREEMENT, 10.0 ** (1 - tolerance.figures))
    return abs(given[0] - wanted[0]) > max(share * size, rounding, 1e-9)


def _count(value: Any) -> Any:
    """A count that was reached through floats, such as a rate times a total, is still a count."""
    if isinstance(value, float) and np.isfinite(value):
        return round(value) if abs(value - round(value)) <= 1e-6 + 1e-12 * abs(value) else value
    return value


def _close(given: np.ndarray, wanted: np.ndarray, tolerance: Tolerance) -> bool:
    # In a long column, such as residuals, a value near zero is held to the column's scale.
    size = np.maximum(np.abs(wanted), np.median(np.abs(wanted)) if len(wanted) > 10 else 0)
    error = np.abs(given - wanted)
    close = error <= (tolerance.within or AGREEMENT) * size
    close |= error <= 1e-9  # what is left of an exact zero after floating-point arithmetic
    places = tolerance.figures - 1 - np.floor(np.log10(np.maximum(size, 1e-15)))
    if tolerance.decimals is not None:
        places = np.minimum(places, tolerance.decimals)
    for extra in range(8):
        if close.all() or np.any(~close & (error > 10.0 ** -(places + extra))):
            break  # Rounding to more places than this can explain nothing further.
        step = 10.0 ** -(places + extra)
        is_rounded = np.abs(given / step - np.round(given / step)) < 1e-6
        close |= is_rounded & (error <= 0.500001 * step)
    return bool(close.all() and np.isfinite(wanted).all())
