"""What the judge says of one answer."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["right", "wrong", "blank", "recorded"]


@dataclass(frozen=True)
class Verdict:
    """A status, a message in Markdown, and the name of the mistake if it was recognised."""

    status: Status
    message: str = ""
    mistake: str | None = None

    def _ipython_display_(self) -> None:
        """Show nothing at the end of a cell: `check` has already shown the feedback."""


def mistaken(name: str | None, message: str) -> Verdict:
    """The verdict on a wrong answer."""
    return Verdict("wrong", message, name)


def quoted(text: object) -> str:
    """A student's text as a Markdown code span, where it stays text."""
    return "`" + " ".join(str(text).replace("`", "'").split())[:300] + "`"


BLANK = Verdict("blank", "Put your answer in place of the three dots, and run the cell again.")
