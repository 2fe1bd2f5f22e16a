"""Say how an answer of the right form differs from the right one, when no mistake explains it."""

import numpy as np

from labkit.exercises.compare import Tolerance, grid, labels_of, members, same
from labkit.exercises.plain import to_plain
from labkit.exercises.records import Model, Plain, Table
from labkit.exercises.same_model import same_leaves, same_numbers
from labkit.exercises.same_plot import plot_difference
from labkit.exercises.verdict import Verdict, mistaken, quoted


def describe_difference(answer: Plain, expected: Plain, tolerance: Tolerance) -> Verdict:
    """Say how an answer of the right form differs, when no known mistake explains it."""
    if expected["kind"] == "calls":
        return mistaken(
            None,
            "Your function runs, but gives wrong results on inputs that you have not seen. "
            "Try it on two or three numbers that you can check by hand.",
        )
    if expected["kind"] == "model" and answer["kind"] == "model":
        return _model_difference(answer, expected)
    if expected["kind"] == "plot" and answer["kind"] == "plot":
        return plot_difference(answer, expected) or mistaken(None, "That is another plot.")
    if expected["kind"] == "predictions" and answer["kind"] == "predictions":
        if answer["model"] not in ("", expected["model"]):
            message = f"You fitted a {quoted(answer['model'])}. The task needs another kind."
            return mistaken("wrong_kind_of_model", message)
        return mistaken(
            None, "Your model predicts otherwise than ours. Check its columns, rows and settings."
        )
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
    if answer["kind"] == "table" and expected["kind"] == "table":
        columns, labels = labels_of(answer)
        turned = Table(kind="table", rows=given.T.tolist(), labels=labels, columns=columns)
        if same(turned, expected, tolerance):
            return mistaken("transposed", "Your rows and columns are swapped.")
        if given.shape != wanted.shape:
            rows, width = len(answer["rows"]), len(columns or given.T)
            shape = f"Your table has {rows:,} rows" + f" and {width:,} columns" * bool(rows)
            part = "rows" if len(given) != len(wanted) else "columns"
            return mistaken("wrong_shape", f"{shape}. Check which {part} are asked for.")
    if given.size != wanted.size:
        amount = "many" if given.size > wanted.size else "few"
        message = f"You gave {given.size:,} value{'s' * (given.size != 1)}, which is too {amount}."
        message += " Which rows did you use?" * (wanted.size > 20)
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
        return mistaken("partly_right", f"Part of this is right, so look again at value {places}.")
    if same(answer, expected, Tolerance(within=0.01)):
        return mistaken(
            None,
            "That is close, but further off than rounding explains. Did you type in a rounded "
            "number along the way, or use slightly different rows or settings?",
        )
    return mistaken(None, "That is not it, and it is not a mistake that this check knows.")


def _wrong_places(answer: Plain, expected: Plain, tolerance: Tolerance) -> str:
    """Such as "2 of 3", if some values of a short list are right and others are not."""
    if labels_of(answer)[0] not in (None, labels_of(expected)[0]):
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


def _model_difference(answer: Model, expected: Model) -> Verdict:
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
