"""Hold a lesson's prose to its results. These run in `claims` cells, which students never see."""

import ast
import re

from labkit.exercises import Source

_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?")
# Numbers that are conventions, and so claim nothing about the data.
_CONVENTIONS = {"0.5", "0.05", "1.96", "5%", "50%", "95%", "100%", "100", "1,000"}


def says(text: str, value: float, nearest: float | None = None) -> None:
    """Assert that `value` rounds to the number that the prose prints as `text`.

    `says("0.40", r2)`, `says("40%", r2)`, `says("11,800", mean, nearest=100)`.
    """
    digits = text.replace(",", "").replace("−", "-").removesuffix("%")
    shown = float(value) * (100 if text.endswith("%") else 1)
    step = nearest or 10.0 ** -len(digits.partition(".")[2])
    if not abs(shown - float(digits)) <= 0.500001 * step:
        raise AssertionError(f"The prose says {text}, but the result is {shown:.6g}.")


def supposes(*texts: str) -> None:
    """Mark numbers that the prose takes as given, such as a price or a year, and does not find."""


def unbacked_numbers(source: Source, prose: str) -> tuple[list[str], list[str]]:
    """Numbers in `prose` that no claim or code backs, and claims that the prose no longer makes."""
    claimed: set[str] = set()
    literals: set[float] = set()
    for cell in source.cells:
        for node in ast.walk(ast.parse(cell.code)):
            match node:
                case ast.Call(func=ast.Name(id="says" | "supposes"), args=arguments):
                    texts = [a.value for a in arguments if isinstance(a, ast.Constant)]
                    claimed.update(t.lstrip("+-−") for t in texts if isinstance(t, str))
                case ast.Constant(value=int() | float() as number) if "claims" not in cell.tags:
                    literals.add(float(number))
    # Links, step numbers and lesson numbers are not results.
    prose = re.sub(
        r"\]\([^)]*\)|(?<![\w.,])0\d\b", "", prose.replace("{,}", ",").replace("\\%", "%")
    )
    printed = set(_NUMBER.findall(prose))
    unbacked = [
        text
        for text in printed - claimed - _CONVENTIONS
        if not (text.isdigit() and int(text) <= 10) and _value(text) not in literals
    ]
    return sorted(unbacked), sorted(claimed - printed)


def _value(text: str) -> float:
    number = float(text.replace(",", "").removesuffix("%"))
    return round(number / 100, 10) if text.endswith("%") else number
