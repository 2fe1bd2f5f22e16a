"""The form of an answer: a number, a table, a model. Knowing the form gives no key away."""

import re

from labkit.exercises.choices import letter, letters
from labkit.exercises.compare import grid, has_values, rows_of, token
from labkit.exercises.records import Oddity, Plain, Predictions
from labkit.exercises.verdict import Verdict, listed, mistaken, quoted

FORMS = {
    "number": "one number",
    "truth": "`True` or `False`",
    "label": "one name, in quotes",
    "set": "a set or list of names",
    "list": "several values, as a list, array or Series",
    "table": "a table",
    "model": "a fitted model",
    "predictions": "a fitted model",
    "plot": "a plot",
    "function": "a function",
    "letters": 'one or more letters in quotes, such as `"a, b"`',
    "letter": 'one letter in quotes, such as `"a"`',
    "text": "your own words, in quotes",
}

_ADVICE: dict[Oddity, str] = {
    "none": "`print(...)`, `inplace=True` and a function with no `return` all give `None`.",
    "function": "To call a function or a method, put `()` after its name.",
    "unfitted": "Call `.fit` on it.",
    "object": "Which step is still needed to get that from it?",
    "unreadable": "",
}
_ADVICE_BY_TYPE = {
    "SeriesGroupBy": "A `groupby` needs a last step, such as `.mean()` or `.sum()`.",
    "DataFrameGroupBy": "Choose a column after `groupby`, then a step such as `.mean()`.",
    "Roc": "Its area is `.auc`, and its interval `.ci`.",
    "CrossValidation": "Its `.scores` table has a row for each fold.",
    "Summary": "`summary()` is for reading. Leave it off, and work from the fit itself.",
}


def form_of(expected: Plain) -> str:
    """The form that answers must have when `expected` is the right one."""
    if expected["kind"] == "single":
        return {bool: "truth", str: "label"}.get(type(expected["value"]), "number")
    return "function" if expected["kind"] == "calls" else expected["kind"]


def as_series(answer: Plain) -> Plain:
    """A table of labels beside their values, as `reset_index()` leaves it, is a Series."""
    rows = answer["rows"] if answer["kind"] == "table" else []
    if rows and all(len(row) == 2 and isinstance(row[0], str) for row in rows):
        return {
            "kind": "list",
            "labels": [row[0] for row in rows],
            "values": [row[1] for row in rows],
        }
    return answer


def as_predictions(answer: Plain) -> Plain:
    """A function that takes a table and returns a value for each row is a predictor too."""
    results = answer["results"] if answer["kind"] == "calls" else []
    if len(results) != 1 or not has_values(results[0]) or grid(results[0]).shape[1] != 1:
        return answer
    values = grid(results[0]).ravel().tolist()
    return Predictions(kind="predictions", values=values, probabilities=None, model="", outcome="")


def wrong_form(answer: Plain, form: str) -> Verdict | None:
    """Say why `answer` does not have `form`, or return None if it does."""
    if answer["kind"] == "error":
        message = f"On a trial input your function stopped with {quoted(answer['what'])}."
        if form == "predictions":
            message = f"Your model could not predict for new rows: {quoted(answer['what'])}."
        lacks = answer.get("lacks_something")
        return mistaken("function_lacks_something" if lacks else "function_failed", message)
    if answer["kind"] == "calls" and any(r.get("oddity") == "none" for r in answer["results"]):
        return mistaken("no_return", "Your function gives back `None`. End it with `return`.")
    if _fits(as_predictions(answer) if form == "predictions" else answer, form):
        return None
    what, advice = _what(answer)
    if form in ("model", "predictions") and answer["kind"] != "other":
        advice = "Give what `.fit()` returns, with nothing such as `.params` after it."
    if form == "plot" and answer["kind"] == "plot":
        what = "a figure in which the check finds nothing"
        advice = (
            "After `plt.show()` the figure is gone, so take its axes before that. The check reads "
            "points, lines, bars, histograms, boxes and heat maps."
        )
    elif form == "plot":
        advice = "Give the axes that you drew on, or what the plotting function returns."
        if answer.get("oddity") == "none":
            advice = f"`plt.show()` gives back nothing. {advice}"
    return mistaken(
        "wrong_form", f"This needs {FORMS[form]}, and you gave {what}. {advice}".strip()
    )


def _fits(answer: Plain, form: str) -> bool:
    kind = answer["kind"]
    if answer["kind"] == "plot":
        return form == "plot" and bool(answer["panels"])
    if form in ("model", "predictions", "plot", "function") or not has_values(answer):
        return form == form_of(answer)
    if form == "letters":
        return bool(letters(answer))
    if form == "text":
        return answer["kind"] == "single" and isinstance(answer["value"], str)
    if form == "letter":
        return bool(letter(answer))
    values = grid(answer)
    if form == "table":
        return kind == "table"
    if form == "set":
        return 1 in values.shape
    if form == "list":
        return kind in ("list", "table") and 1 in grid(as_series(answer)).shape
    if values.size != 1:
        return False
    if form == "label":
        return isinstance(values.item(), str) or isinstance(answer.get("value"), str)
    return values.item() in (0, 1) if form == "truth" else isinstance(values.item(), int | float)


def _what(answer: Plain) -> tuple[str, str]:
    """What the answer is, and what usually causes that."""
    if answer["kind"] == "other":
        what = answer["what"]
        # The description may come from a tampered file, so only plain words go unquoted.
        is_plain = re.fullmatch(r"[a-zA-Z0-9 ,]+", what)
        advice = _ADVICE[answer.get("oddity", "unreadable")]
        advice = _ADVICE_BY_TYPE.get(answer.get("type_name", ""), advice)
        return what if is_plain else quoted(what), advice
    if not has_values(answer):
        return FORMS[form_of(answer)], "Take the part that is asked for out of it."
    rows, columns = grid(answer).shape
    if answer["kind"] == "table":
        return f"a table of {rows} by {columns}", "Pick out the part that is asked for."
    if answer["kind"] == "set":
        return "a set", "A set has no order; use square brackets for a list."
    labels = [label for label in answer.get("labels") or [] if isinstance(label, str)]  # type: ignore[attr-defined]
    if 1 < len(labels) == rows <= 8:
        return f"{rows} values, one each for {listed(labels)}", "Which one is asked for?"
    if rows != 1:
        return f"{rows:,} values", "Is there a last step to take, or one value to pick out?"
    [[value]] = rows_of(answer)
    if token(value) is None:
        return "NaN or infinity", "Look for missing values, unmatched indexes or a division by 0."
    if isinstance(value, str):
        is_number = re.fullmatch(r"[-$\d,.% ]+", value)
        advice = 'Quotes, or formatting with `f"..."`, make text of a number. Give it bare.'
        return f"the text {quoted(value[:60])}", advice if is_number else ""
    return "one number", ""
