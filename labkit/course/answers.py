"""An exercise's right answer, as slides and the site show it."""

import io
import numbers
from collections.abc import Collection, Mapping, Set
from itertools import islice
from typing import Any

import matplotlib
import pandas as pd

from labkit.course.markup import figure_html
from labkit.exercises import Exercise, Key
from labkit.exercises.choices import reasons
from labkit.exercises.plots import figure_of
from labkit.exercises.verdict import four_figures, joined
from labkit.style import STYLE

MOST_ITEMS, MOST_ROWS = 12, 8


def answer_markdown(exercise: Exercise, key: Key) -> str:
    """The right answer and its explanation."""
    if right := {letter for letter, option in exercise.options.items() if option.is_right}:
        answer = joined(f"({letter})" for letter in sorted(right))
        return f"**Answer: {answer}.** {reasons(exercise, right)}"
    if exercise.kind == "written":
        return f"**One good answer.** {exercise.why}"
    # A function, or a model of one's own choosing, has nothing to show but its code.
    has_value = exercise.kind == "value" and not exercise.scoring
    with matplotlib.rc_context(STYLE):
        result = _value_markdown(key.value(exercise.name)) if has_value else ""
    return f"```python\n{exercise.solution}\n```\n\n{result}{exercise.why}"


def wrong_options_markdown(exercise: Exercise) -> str:
    """Why each wrong option of a question is wrong, as a list."""
    options = exercise.options.items()
    return "\n".join(
        f"- **Not ({k}).** {option.why}" for k, option in options if not option.is_right
    )


def _value_markdown(value: Any) -> str:
    if figure := figure_of(value):
        figure.savefig(png := io.BytesIO(), format="png", dpi=80)
        return f"{figure_html(png.getvalue(), 'The plot that the solution draws')}\n\n"
    if hasattr(value, "conf_int"):  # a statsmodels fit
        value = pd.Series(value.params, name="coefficient")
    if isinstance(getattr(value, "table", None), pd.DataFrame):  # a confusion matrix
        value = value.table
    if isinstance(value, pd.Series):
        value = value.to_frame("" if value.name is None else value.name)
    if isinstance(value, pd.DataFrame):
        table = value.to_html(
            max_rows=MOST_ROWS, max_cols=MOST_ROWS, float_format=_text, show_dimensions="truncate"
        )
        return f'<div class="output">{" ".join(table.split())}</div>\n\n'
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return f"**Answer: {four_figures(float(value))}.** "
    text = _text(value)
    if " at 0x" in text:
        return ""
    return f"```text\n{text}\n```\n\n" if "\n" in text else f"**Answer:** `` {text} ``. "


def _text(value: Any) -> str:
    """A value as Python would write it, but to four figures and cut short."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if not isinstance(value, list | tuple | Set | Mapping):
        return repr(value)
    members: Collection[Any] = sorted(value, key=str) if isinstance(value, Set) else value
    items = [
        f"{item!r}: {_text(value[item])}" if isinstance(value, Mapping) else _text(item)
        for item in islice(members, MOST_ITEMS)
    ]
    items += [f"... {len(value)} in all"] * (len(value) > MOST_ITEMS)
    start, end = "[]" if isinstance(value, list) else "()" if isinstance(value, tuple) else "{}"
    return f"{start}{', '.join(items)}{end}"
