"""What became of one submission."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from labkit.exercises.verdict import Status

_STATUS_WORDS = {
    "right": "✓ Right",
    "followed": "✓ Right, given your earlier answer",
    "unsure": "? For your instructor to mark",
    "wrong": "✗ Not right",
    "blank": "○ Not attempted",
    "missing": "○ No answer found",
    "recorded": "● Recorded",
}


@dataclass
class Mark:
    """One exercise. Besides a verdict's statuses there is "missing": no answer was found."""

    status: Status | Literal["missing"]
    points: float = 0
    mistake: str | None = None
    message: str = ""
    text: str = ""  # A written answer.
    follows: list[str] = field(default_factory=list)  # The earlier slips that it builds on.

    @property
    def headline(self) -> str:
        is_partly = self.status == "wrong" and self.points
        return "◐ Partly right" if is_partly else _STATUS_WORDS[self.status]


@dataclass
class Result:
    student: str
    file: str = ""
    platform: str = ""
    platform_id: str = ""
    late: bool = False
    student_id: str = ""  # As typed in the notebook.
    roster_rows: list[int] = field(
        default_factory=list
    )  # Where the mark goes; a group has several.
    unreadable: bool = False
    doubts: list[str] = field(default_factory=list)  # Why a person must look at it.
    notes: list[str] = field(default_factory=list)  # Worth knowing, but the score stands.
    errors: list[str] = field(default_factory=list)  # The cells that failed.
    for_instructor: list[str] = field(default_factory=list)  # These may name classmates.
    marks: dict[str, Mark] = field(default_factory=dict)
    run_score: float | None = None
    saved_score: float | None = None

    @property
    def status(self) -> Literal["graded", "review", "unreadable"]:
        return "unreadable" if self.unreadable else "review" if self.doubts else "graded"

    @property
    def score(self) -> float | None:
        """None unless the score can be trusted, so that doubtful work never looks like a zero."""
        return total(self.marks) if self.status == "graded" else None

    @property
    def reason(self) -> str:
        parts = [*self.doubts, *self.for_instructor, *self.notes]
        if self.errors:
            parts.append(f"First error: {self.errors[0]}")
        if len(self.errors) > 1:
            parts.append(f"({len(self.errors)} cells failed in all.)")
        return " ".join(parts) or "Every cell ran."

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        data["marks"] = {name: Mark(**mark) for name, mark in data["marks"].items()}
        return cls(**data)


def total(marks: dict[str, Mark]) -> float:
    return round(sum(mark.points for mark in marks.values()), 6)


def tidy(text: object, length: int = 300) -> str:
    """Untrusted text as one printable line."""
    line = " ".join(str(text)[:length].split())
    return "".join(character if character.isprintable() else "?" for character in line)
