"""What the judge says of one answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

# "followed" is right given the student's own earlier slip; "unsure" is where that cannot be told.
Status = Literal["right", "followed", "unsure", "wrong", "blank", "recorded", "stale", "retired"]


@dataclass(frozen=True)
class Verdict:
    """A status, a message in Markdown, and the name of the mistake if it was recognised."""

    status: Status
    message: str = ""
    mistake: str | None = None
    credit: float = 0  # the share of the points that it earns
    follows: tuple[str, ...] = ()  # the exercises whose slips it builds on

    def _ipython_display_(self) -> None:
        """Show nothing at the end of a cell: `check` has already shown the feedback."""


def correct(message: str) -> Verdict:
    """The verdict on a right answer."""
    return Verdict("right", message, credit=1)


def mistaken(name: str | None, message: str, credit: float = 0) -> Verdict:
    """The verdict on a wrong answer."""
    return Verdict("wrong", message, name, credit)


def quoted(text: object) -> str:
    """A student's text as a Markdown code span, where it stays text."""
    return "`" + " ".join(str(text).replace("`", "'").split())[:300] + "`"


def listed(names: Iterable[str]) -> str:
    """Such as "`a`, `b` and `c`"."""
    return joined(map(quoted, names))


def joined(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


BLANK = Verdict("blank", "Put your answer in place of the three dots, and run the cell again.")


def four_figures(number: float) -> str:
    """Or a whole number, if that has more."""
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.4g}"
