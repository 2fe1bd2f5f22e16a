"""Slips that any exercise can have: a percentage for a fraction, a flipped sign, early rounding."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from labkit.exercises.compare import Tolerance, grid, members, same
from labkit.exercises.plain import Plain, to_plain
from labkit.exercises.same_model import same_leaves, same_numbers
from labkit.exercises.verdict import Verdict, mistaken, quoted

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
SLIP_NAMES = {*_SLIPS, *_MEASUREMENT_SLIPS, "rounded_too_far", "transposed", "wrong_form"}


def changed(plain: Plain, change: Change) -> Plain:
    """`plain` with `change` applied to each of its numbers."""

    def apply(value: object) -> object:
        if isinstance(value, list):
            return [apply(item) for item in value]
        if not isinstance(value, int | float):
            return value
        result = float(change(np.float64(value)))
        return int(result) if isinstance(value, int) and result.is_integer() else result

    if plain["kind"] == "calls":
        return plain | {"results": [changed(result, change) for result in plain["results"]]}
    return plain | {key: apply(plain[key]) for key in ("value", "values", "rows") if key in plain}


def roughly(answer: Plain, expected: Plain) -> bool:
    """Whether `answer` is `expected` rounded to as few as two significant figures."""
    return same(answer, expected, Tolerance(figures=2))


def find_slip(answer: Plain, expected: Plain, tolerance: Tolerance) -> Verdict | None:
    """Name the slip that turns `expected` into `answer`, if there is one."""
    if expected["kind"] in ("model", "set"):
        return None
    if roughly(answer, expected) or same(answer, expected, replace(tolerance, decimals=2)):
        message = "That looks rounded too far. Pass the computed value itself, unrounded."
        return mistaken("rounded_too_far", message)
    sample = expected["results"][0] if expected["kind"] == "calls" else expected
    values = grid(sample).ravel()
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


def describe_difference(answer: Plain, expected: Plain, tolerance: Tolerance) -> Verdict:
    """Say how an answer of the right form differs, when no known mistake explains it."""
    if expected["kind"] == "calls":
        return mistaken(
            None,
            "Your function runs, but gives wrong results on inputs that you have not seen. "
            "Try it on two or three numbers that you can check by hand.",
        )
    if expected["kind"] == "model":
        return _model_difference(answer, expected)
    if expected["kind"] == "set":
        extra, missing = members(answer) - members(expected), members(expected) - members(answer)
        if extra and missing:
            return mistaken(None, "Something here does not belong, and something is missing.")
        if extra:
            return mistaken("too_many", "All that belongs is here, with something that does not.")
        return mistaken("too_few", "Nothing here is wrong, but something is missing.")
    return _value_difference(answer, expected, tolerance)


def _value_difference(answer: Plain, expected: Plain, tolerance: Tolerance) -> Verdict:
    given, wanted = grid(answer), grid(expected)
    if answer["kind"] == expected["kind"] == "table":
        turned = {
            "rows": given.T.tolist(),
            "labels": answer["columns"],
            "columns": answer["labels"],
        }
        if same(answer | turned, expected, tolerance):
            return mistaken("transposed", "Your rows and columns are swapped.")
        if given.shape != wanted.shape:
            shape = f"Your table has {given.shape[0]:,} rows and {given.shape[1]:,} columns"
            part = "rows" if len(given) != len(wanted) else "columns"
            return mistaken("wrong_shape", f"{shape}. Check which {part} are asked for.")
    if given.size != wanted.size:
        amount = "many" if given.size > wanted.size else "few"
        message = f"You gave {given.size:,} values, which is too {amount}. Which rows did you use?"
        return mistaken("wrong_length", message)
    if None in members(answer) - members(expected):
        message = (
            "Some values are NaN. Look for missing data, unmatched indexes or a gap in a `.map`."
        )
        return mistaken("missing_values", message)
    if same(_sorted(given), _sorted(wanted), tolerance):
        return mistaken("wrong_order", "These are the right values in the wrong places.")
    if wanted.size > 2 and members(expected) <= {0, 1} and len(members(answer)) > 2:
        return mistaken("not_classes", "This needs a class for each row. Apply a threshold.")
    if (
        1 < wanted.size <= 6
        and 1 in wanted.shape
        and (places := _wrong_places(answer, expected, tolerance))
    ):
        return mistaken("partly_right", f"Part of this is right. Look again at value {places}.")
    if same(answer, expected, Tolerance(within=0.01)):
        return mistaken(
            None,
            "That is close, but further off than rounding explains. Did you type in a rounded "
            "number along the way, or use slightly different rows or settings?",
        )
    return mistaken(None, "That is not it, and it is not a mistake that this check knows.")


def _wrong_places(answer: Plain, expected: Plain, tolerance: Tolerance) -> str:
    """Such as "2 of 3", if some values of a short list are right and others are not."""
    if answer.get("labels") not in (None, expected.get("labels")):
        return ""
    pairs = list(zip(grid(answer).ravel(), grid(expected).ravel(), strict=True))
    places = [
        str(place)
        for place, (given, wanted) in enumerate(pairs, start=1)
        if not same(to_plain(given), {"kind": "single", "value": wanted}, tolerance)
    ]
    return f"{' and '.join(places)} of {len(pairs)}" if 0 < len(places) < len(pairs) else ""


def _sorted(values: np.ndarray) -> Plain:
    ordered = sorted(
        values.ravel(), key=lambda v: (0, v) if isinstance(v, int | float) else (1, str(v))
    )
    return {"kind": "list", "values": ordered, "labels": None}


def _model_difference(answer: Plain, expected: Plain) -> Verdict:
    if answer["family"] != expected["family"]:
        message = f"You fitted a {quoted(answer['family'])} model. The task needs another kind."
        return mistaken("wrong_kind_of_model", message)
    if same_numbers(answer, expected):
        if "tree" in expected["family"] and not same_leaves(answer, expected):
            message = "Your tree has the right splits, but it predicts the opposite outcome."
            return mistaken("modelled_other_class", message)
        message = "Your model has the right numbers under the wrong names. Are two columns swapped?"
        return mistaken("swapped_columns", message)
    if same_numbers(answer, expected, sign=-1):
        message = "Every sign is flipped, so you modelled the other class. Code the outcome as 0/1."
        return mistaken("modelled_other_class", message)
    if expected.get("intercept") and not answer.get("intercept"):
        message = "Your model has no intercept. A formula adds one; `sm.OLS` and `sm.Logit` do not."
        return mistaken("no_intercept", message)
    if answer.get("rows") and expected.get("rows") and answer["rows"] != expected["rows"]:
        message = f"Your model was fitted to {answer['rows']:,} rows. Are those the rows asked for?"
        return mistaken("wrong_rows", message)
    terms = f" It uses {quoted(', '.join(answer['terms']))}." if answer["terms"] else ""
    if len(answer["numbers"]) != len(expected["numbers"]):
        amount = "many" if len(answer["numbers"]) > len(expected["numbers"]) else "few"
        if "tree" in expected["family"]:
            return mistaken(f"too_{amount}_leaves", f"Your tree has too {amount} leaves.")
        return mistaken(f"too_{amount}_terms", f"Your model has too {amount} terms.{terms}")
    if answer.get("penalised") and not expected.get("penalised"):
        message = "scikit-learn shrinks the coefficients unless you pass `C=np.inf`."
        if "fitted" in answer:
            message = "`fit_regularized` shrinks the coefficients. Use `.fit()`."
        return mistaken("penalised", message)
    return mistaken(
        None,
        f"Your model has the right size.{terms} Check its outcome, predictors, rows and options.",
    )
