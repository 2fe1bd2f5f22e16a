"""The form of an answer: a number, a table, a model. Knowing the form gives no key away."""

import re
from collections.abc import Mapping

from labkit.exercises.compare import grid, has_values, token
from labkit.exercises.exercise import Option
from labkit.exercises.records import Oddity, Plain
from labkit.exercises.verdict import Verdict, mistaken, quoted

FORMS = {
    "number": "one number",
    "truth": "`True` or `False`",
    "label": "one name, in quotes",
    "set": "a set or list of names",
    "list": "several values, as a list, array or Series",
    "table": "a table",
    "model": "a fitted model",
    "function": "a function",
    "letter": 'one letter in quotes, such as `"a"`',
    "text": "your own words, in quotes",
}

_ADVICE: dict[Oddity, str] = {
    "none": "`print(...)`, `inplace=True` and a function with no `return` all give `None`.",
    "function": "To call a function or a method, put `()` after its name.",
    "unfitted": "Call `.fit` on it.",
    "object": "Is the answer one of its parts?",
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


def letter(answer: Plain, options: Mapping[str, Option] | None = None) -> str:
    """The letter chosen, however it is written: "b", "B", "(b)" or "b) and its text"."""
    if answer["kind"] not in ("single", "list", "set") or grid(answer).size != 1:
        return ""
    found = re.fullmatch(r"\(?([a-z])(?:[).:](.*))?", str(grid(answer).item()))
    if not found:
        return ""
    chosen, words = found[1], _bare(found[2] or "")
    texts = {choice: _bare(option.text) for choice, option in (options or {}).items()}
    if words in (texts.get(chosen), ""):
        return chosen
    # A second option, as in "b. or c.", is no choice at all. But "a" is also a word.
    rest = (found[2] or "").replace(texts.get(chosen, ""), "")
    others = re.findall(r"(?<![\w'’-])(?:[b-h](?![\w'’-])|a(?![\w'’-]| (?!or |and |is )\w))", rest)
    is_hedged = set(others) & set(texts or "abcde") - {chosen} or words in texts.values()
    return "" if is_hedged else chosen


def _bare(text: str) -> str:
    return str(token(re.sub(r"[`*$]", "", text).strip(" .")))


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


def wrong_form(answer: Plain, form: str) -> Verdict | None:
    """Say why `answer` does not have `form`, or return None if it does."""
    if answer["kind"] == "error":
        message = f"On a trial input your function stopped with {quoted(answer['what'])}."
        lacks = answer.get("lacks_something")
        return mistaken("function_lacks_something" if lacks else "function_failed", message)
    if answer["kind"] == "calls" and any(r.get("oddity") == "none" for r in answer["results"]):
        return mistaken("no_return", "Your function gives back `None`. End it with `return`.")
    if _fits(answer, form):
        return None
    what, advice = _what(answer)
    if form == "model" and answer["kind"] != "other":
        advice = "Give what `.fit()` returns, with nothing such as `.params` after it."
    return mistaken(
        "wrong_form", f"This needs {FORMS[form]}, and you gave {what}. {advice}".strip()
    )


def _fits(answer: Plain, form: str) -> bool:
    kind = answer["kind"]
    if form in ("model", "function") or kind in ("model", "calls", "other"):
        return form == form_of(answer)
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
    if answer["kind"] != "single":
        return f"{rows:,} values", "Is there a last step to take, or one value to pick out?"
    if token(answer["value"]) is None:
        return "NaN or infinity", "Look for missing values, unmatched indexes or a division by 0."
    if isinstance(answer["value"], str):
        return f"the text {quoted(answer['value'][:60])}", ""
    return "one number", ""
