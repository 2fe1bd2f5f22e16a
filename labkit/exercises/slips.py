"""Slips that any exercise can have: a percentage for a fraction, a flipped sign, early rounding."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from labkit.exercises.compare import Tolerance, grid, has_values, same
from labkit.exercises.records import Plain
from labkit.exercises.verdict import Verdict, mistaken

Change = Callable[[float], float]

# Each slip is what it does to the right answer, and what the student is told.
_SLIPS: dict[str, tuple[Change, str]] = {
    "percent_for_fraction": (
        lambda x: x * 100,
        "That is 100 times too large. Is it a percentage where a fraction is wanted, or was it "
        "multiplied by 100 twice?",
    ),
    "fraction_for_percent": (
        lambda x: x / 100,
        "That is 100 times too small. Did you give a fraction where a percentage is wanted?",
    ),
    "flipped_sign": (lambda x: -x, "The sign is flipped. Is something the wrong way round?"),
    "dropped_sign": (abs, "Your values have lost their signs, and here the direction matters."),
    "complement": (
        lambda x: 1 - x if 0 <= x <= 1 else np.nan,
        "That is the share for the opposite case. Check which outcome you counted.",
    ),
    "thousand_times": (lambda x: x * 1000, "That is out by a factor of 1,000. Check the units."),
    "thousandth": (lambda x: x / 1000, "That is out by a factor of 1,000. Check the units."),
}
# Small whole numbers would match these by chance, so they are tried on measurements only.
_MEASUREMENT_SLIPS: dict[str, tuple[Change, str]] = {
    "upside_down": (lambda x: 1 / x, "Your ratio is upside down. Which quantity goes on top?"),
    "odds_for_probability": (
        lambda x: x / (1 - x) if 0 < x < 1 else np.nan,
        "Those are the odds. Turn them into a share of all cases.",
    ),
    "log_odds_for_probability": (
        lambda x: np.log(x / (1 - x)),
        "That is on the log-odds scale. One more step turns it into a probability.",
    ),
    "converted_twice": (
        lambda x: 1 / (1 + np.exp(-x)) if 0 < x < 1 else np.nan,
        "You applied the logistic function to something that was a probability already.",
    ),
    "squared": (lambda x: x * x, "That is a squared quantity. Is a square root missing?"),
    "square_root": (np.sqrt, "You have taken a square root, or left out a square."),
    "log_scale": (np.log, "That is on the log scale. The question asks for the original one."),
    "exponentiated": (np.exp, "You have undone a logarithm that this answer should keep."),
}
_ON_TOP = {
    "percent_for_fraction": "It is also multiplied by 100, as a percentage would be.",
    "fraction_for_percent": "It is also 100 times too small, as a fraction is beside a percentage.",
    "flipped_sign": "Its sign is also flipped. Is something the wrong way round?",
}
SLIP_NAMES = {*_SLIPS, *_MEASUREMENT_SLIPS, "rounded_too_far", "transposed", "wrong_form"}


def changed(plain: Plain, change: Change) -> Plain:
    """`plain` with `change` applied to each of its numbers."""

    def apply(value: Any) -> Any:
        if isinstance(value, list):
            return [apply(item) for item in value]
        if not isinstance(value, int | float):
            return value
        result = float(change(np.float64(value)))
        return int(result) if isinstance(value, int) and result.is_integer() else result

    if plain["kind"] == "calls":
        return plain | {"results": [changed(result, change) for result in plain["results"]]}
    if plain["kind"] == "single":
        return plain | {"value": apply(plain["value"])}
    if plain["kind"] == "table":
        return plain | {"rows": apply(plain["rows"])}
    return plain | {"values": apply(plain["values"])} if plain["kind"] == "list" else plain


def roughly(answer: Plain, expected: Plain) -> bool:
    """Whether `answer` is `expected` rounded to as few as two significant figures."""
    return same(answer, expected, Tolerance(figures=2))


def _sample(plain: Plain) -> list[Any]:
    """The values, or a function's on its first trial. A model or a plot has none."""
    first = plain["results"][0] if plain["kind"] == "calls" else plain
    return list(grid(first).flat) if has_values(first) else []


def find_slip(answer: Plain, expected: Plain, tolerance: Tolerance) -> Verdict | None:
    """Name the slip that turns `expected` into `answer`, if there is one."""
    if expected["kind"] in ("model", "predictions", "plot", "set"):
        return None
    if roughly(answer, expected) or same(answer, expected, replace(tolerance, decimals=2)):
        message = "That looks rounded too far. Pass the computed value itself, unrounded."
        return mistaken("rounded_too_far", message)
    values = _sample(expected)
    if all(isinstance(value, bool | str) for value in values):
        slips = {"complement": (_SLIPS["complement"][0], "Every true and false is reversed.")}
        slips = slips if len(values) > 1 else {}
    else:
        is_measured = any(isinstance(value, float) for value in values)
        slips = _SLIPS | _MEASUREMENT_SLIPS if is_measured else _SLIPS
    # Zero, or a wide tolerance, would match some slip by chance.
    for name, (change, message) in slips.items():
        if answer.get("value") != 0 and same(
            answer, changed(expected, change), Tolerance(tolerance.decimals)
        ):
            return mistaken(name, message)
    return None


def slip_on_top(answer: Plain, mistake: Plain, verdict: Verdict) -> Verdict | None:
    """Name both faults if `answer` is a known mistake in other units, or with its sign flipped."""
    # Whole numbers would match by chance.
    if not any(isinstance(value, float) and value % 1 for value in _sample(mistake)):
        return None
    for name, words in _ON_TOP.items():
        change = _SLIPS[name][0]
        tolerance = Tolerance(figures=2 if name == "percent_for_fraction" else 4, within=1e-6)
        if same(answer, changed(mistake, change), tolerance):
            return replace(verdict, message=two_slips(verdict.message, words), credit=0)
    return None


def two_slips(first: str, second: str) -> str:
    return (
        f"There are two slips here.\n\n1. {' '.join(first.split())}\n2. {' '.join(second.split())}"
    )
