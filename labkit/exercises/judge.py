"""The one judge, used by the notebook, the batch grader and Gradescope alike."""

import zlib
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from labkit.exercises.choices import judge_choice
from labkit.exercises.compare import Tolerance, same, share_right
from labkit.exercises.differences import describe_difference
from labkit.exercises.exercise import Exercise
from labkit.exercises.forms import as_predictions, as_series, form_of, wrong_form
from labkit.exercises.plain import is_blank
from labkit.exercises.records import Plain, Predictions
from labkit.exercises.routes import Function, Route
from labkit.exercises.same_model import recoded
from labkit.exercises.same_plot import unlabelled
from labkit.exercises.slips import find_slip, roughly, slip_on_top
from labkit.exercises.verdict import BLANK, Verdict, correct, mistaken, quoted

# Gives the result of a solution or a mistake on this student's data.
Result = Callable[[Route | Function], Plain]
_UNROUNDED = Tolerance(within=1e-9, figures=10)
_UNREADABLE = (
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError, RecursionError),
    zlib.error,
)


def judge(exercise: Exercise, answer: Plain, result: Result) -> Verdict:
    """Judge a plain answer. It may come from a tampered file, so nothing about it is assumed."""
    if answer == {"kind": "blank"}:
        return BLANK  # before the key is worked out, so that an untouched lesson runs quickly
    # Outside the try: a fault in the key must stop the grader, and never cost a student a mark.
    expected: Plain = result(exercise.solve) if exercise.solve else {"kind": "blank"}
    try:
        with np.errstate(all="ignore"):
            if is_blank(answer):
                return BLANK
            if exercise.kind == "written":
                return wrong_form(answer, "text") or Verdict("recorded", "Your answer is saved.")
            if exercise.kind == "question":
                return judge_choice(exercise, answer)
            if expected["kind"] == "list" and not wrong_form(answer, "list"):
                answer = as_series(answer)
            if expected["kind"] == "predictions":
                answer = as_predictions(answer)
                if exercise.scoring and answer["kind"] == "predictions":
                    return _judge_score(exercise, answer, expected, result)
            verdict = _judge_value(exercise, answer, expected, result)
            if verdict.credit == 1 and answer["kind"] == "plot" and expected["kind"] == "plot":
                # seaborn labels its axes unasked, so only the prompt can show that labels matter.
                is_asked = "label" in exercise.prompt.casefold()
                return (unlabelled(answer, expected) if is_asked else None) or verdict
            if exercise.part_marks and verdict.status == "wrong" and not wrong_form(answer, "list"):
                share = share_right(answer, expected, exercise.tolerance)
                # A wrong route may land within tolerance on every value, and is still wrong.
                return replace(verdict, credit=max(verdict.credit, share if share < 1 else 0.5))
            return verdict
    except _UNREADABLE:
        return mistaken(
            "wrong_form", "This answer could not be read. Check what kind is asked for."
        )


def _judge_score(
    exercise: Exercise, answer: Predictions, expected: Predictions, result: Result
) -> Verdict:
    assert exercise.scoring
    verdict = exercise.scoring.judge(answer, expected, exercise.why)
    for name, mistake in exercise.mistakes.items() if verdict.status == "wrong" else ():
        if same(answer, result(mistake), exercise.tolerance):
            return replace(verdict, mistake=name, message=f"{mistake.message} {verdict.message}")
    return verdict


def _judge_value(exercise: Exercise, answer: Plain, expected: Plain, result: Result) -> Verdict:
    tolerance = exercise.tolerance
    exactly = replace(tolerance, within=1e-9)
    if same(answer, expected, exactly):
        return correct(exercise.why)

    # On some data a wrong route lands within tolerance. Its exact result still gives it away.
    known: list[tuple[Plain, Verdict]] = []
    is_near = same(answer, expected, tolerance)
    for name, mistake in exercise.mistakes.items():
        if mistake.is_from_family and (
            not is_usable(result(mistake)) or same(result(mistake), expected, _UNROUNDED)
        ):
            continue
        known.append((result(mistake), mistaken(name, mistake.message, mistake.credit)))
        if same(answer, result(mistake), _UNROUNDED):
            return known[-1][1]
    if is_near:
        return correct(exercise.why)
    for value, verdict in known:
        if same(answer, value, tolerance):
            return verdict

    if reads := answer.get("reads"):
        return mistaken(
            "read_notebook_variable",
            f"Your function reads {quoted(reads)} from the notebook. To work on any "
            "input, it must use only its own parameters.",
        )
    if problem := wrong_form(answer, form_of(expected)):
        return problem
    if expected["kind"] == "model" and answer["kind"] == "model":
        models = [(model, verdict) for model, verdict in known if model["kind"] == "model"]
        # Another dummy coding is a right route, unless the coding is what the exercise tests.
        rivals = (model for model, _ in models if len(model["numbers"]) == len(expected["numbers"]))
        if recoded(answer, expected) and not any(recoded(rival, expected) for rival in rivals):
            return correct(exercise.why)
        for model, verdict in models:
            if recoded(answer, model) and not recoded(model, expected):
                return verdict
    if slip := find_slip(answer, expected, tolerance):
        return slip
    for value, verdict in known:
        if roughly(answer, value):
            return replace(verdict, credit=0)  # a likely cause, but too loose a match for marks
        if both := slip_on_top(answer, value, verdict):
            return both
    return describe_difference(answer, expected, tolerance)


def is_usable(result: Plain) -> bool:
    """A route may have no value on some data: it may divide by zero, say."""
    return result["kind"] not in ("other", "error") and result.get("value", 0) is not None
