"""An answer as a few lines of text, for a student's feedback and for the marking desk."""

from contextlib import suppress
from typing import Any

from labkit.exercises import Exercise
from labkit.exercises.choices import letter, letters
from labkit.exercises.records import Plain

_MOST = 8  # values in a line, and lines in a table


def answer_text(answer: Any, exercise: Exercise) -> str:
    """The answer may come from a tampered file, so nothing about it is assumed."""
    with suppress(Exception):
        chosen = sorted(letters(answer) or letter(answer) or "") if exercise.options else []
        words = [f"({c}) {exercise.options[c].text}" for c in chosen if c in exercise.options]
        return ("\n".join(words) or _text(answer))[:2_000]
    return ""


def _text(answer: Plain) -> str:
    match answer:
        case {"kind": "single", "value": value}:
            return _value(value)
        case {"kind": "list" | "set", "values": list(values)}:
            return _line(values, answer.get("labels"))
        case {"kind": "table", "rows": list(rows)}:
            lines = [_line(row, answer.get("columns")) for row in rows[:_MOST]]
            return "\n".join(lines + [f"… {len(rows):,} rows in all"] * (len(rows) > _MOST))
        case {"kind": "model", "family": family, "terms": list(terms), "numbers": list(numbers)}:
            fitted = f", on {answer['rows']:,} rows" if answer.get("rows") else ""  # type: ignore[typeddict-item]
            details = _line(terms) if "tree" in str(family) else _line(numbers, terms)
            return f"A fitted model ({family}{fitted}): {details}"
        case {"kind": "predictions", "values": list(values)}:
            return f"A model that predicts {_line(values)}"
        case {"kind": "calls", "results": list(results)}:
            return "A function that gives " + "; then ".join(map(_text, results[:_MOST]))
        case {"kind": "plot"}:
            return "A plot"
    return str(answer.get("what", ""))


def _line(values: list[Any], labels: Any = None) -> str:
    shown = [_value(value) for value in values[:_MOST]]
    if labels and len(labels) == len(values) and isinstance(labels[0], str):
        shown = [f"{label}: {text}" for label, text in zip(labels, shown, strict=False)]
    return ", ".join(shown + [f"… {len(values):,} values in all"] * (len(values) > _MOST))


def _value(value: Any) -> str:
    return f"{value:.6g}" if isinstance(value, float) else "NaN" if value is None else str(value)
