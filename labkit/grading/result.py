"""What became of one submission."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from labkit.exercises.verdict import Status

FULL = ("right", "followed")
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
    answer: str = ""  # What the student gave, in a few lines.
    fingerprint: str = ""  # The same for identical answers.
    expected: str = ""  # The same for the key, where points were lost.
    cells: list[int] = field(default_factory=list)  # The code cells that make or check it.
    code: str = ""
    is_waiting: bool = False  # A written answer that carries points, until it is marked.
    is_decided: bool = False
    comment: str = ""

    @property
    def is_empty(self) -> bool:
        return self.status in ("blank", "missing")

    def headline(self, is_final: bool = False) -> str:
        """Once the score `is_final`, nothing is left for the instructor to mark."""
        is_open = self.is_waiting or self.status == "unsure"
        if self.is_decided or (is_open and is_final):
            return "● Marked by your instructor"
        if is_open:
            return _STATUS_WORDS["unsure"]
        is_partly = self.status == "wrong" and self.points
        return "◐ Partly right" if is_partly else _STATUS_WORDS[self.status]

    def decide(self, points: float, most: float) -> None:
        """Take the instructor's mark. What the judge said goes if the mark contradicts it."""
        is_full, was_full = points == most, self.status in FULL
        if self.status == "unsure" or (self.status != "recorded" and is_full != was_full):
            self.status, self.mistake, self.message = "right" if is_full else "wrong", None, ""
            self.follows = []
        self.points, self.is_waiting, self.is_decided = points, False, True


@dataclass
class Result:
    student: str
    file: str = ""
    platform: str = ""
    platform_id: str = ""
    late: bool = False
    student_id: str = ""  # As typed in the notebook.
    roster_rows: list[int] = field(default_factory=list)  # A group has several.
    unreadable: bool = False
    doubts: list[str] = field(default_factory=list)  # Why a person must look at it.
    notes: list[str] = field(default_factory=list)  # Worth knowing, but the score stands.
    errors: list[str] = field(default_factory=list)  # The cells that failed.
    for_instructor: list[str] = field(default_factory=list)  # These may name classmates.
    marks: dict[str, Mark] = field(default_factory=dict)
    run_score: float | None = None
    saved_score: float | None = None
    # The rest come from the instructor's decisions.
    override: float | None = None
    comment: str = ""
    is_assigned: bool = False
    is_set_aside: bool = False
    problems: list[str] = field(default_factory=list)  # Decisions that cannot be carried out.

    @property
    def status(self) -> Literal["graded", "incomplete", "review", "unreadable", "set aside"]:
        if self.is_set_aside:
            return "set aside"
        if self.doubts:
            return "unreadable" if self.unreadable else "review"
        is_waiting = any(mark.is_waiting for mark in self.marks.values())
        return "incomplete" if is_waiting and self.override is None else "graded"

    @property
    def score(self) -> float | None:
        """None unless the score can be trusted, so that doubtful work never looks like a zero."""
        if self.status != "graded":
            return None
        return total(self.marks) if self.override is None else self.override

    def copy(self) -> Self:
        """It has lists of its own. Each `Mark` is shared, so replace one to change it."""
        own = {name: v.copy() for name, v in vars(self).items() if isinstance(v, list | dict)}
        return replace(self, **own)  # type: ignore[arg-type]

    def settle(self, is_settled: Callable[[str], bool]) -> None:
        self.for_instructor += [f"Settled: {doubt}" for doubt in self.doubts if is_settled(doubt)]
        self.doubts = [doubt for doubt in self.doubts if not is_settled(doubt)]

    @property
    def reason(self) -> str:
        parts = [*self.doubts, *self.problems, *self.for_instructor, *self.notes]
        if self.status == "incomplete":
            waiting = ", ".join(name for name, mark in self.marks.items() if mark.is_waiting)
            parts.insert(0, f"{total(self.marks):g} so far. Still to be marked: {waiting}.")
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


def encodable(text: str) -> str:
    """A notebook or a file's name may hold half of a surrogate pair, which no file could take."""
    return text.encode("utf-8", "replace").decode("utf-8")


def tidy(text: object, length: int = 300) -> str:
    """Untrusted text as one printable line."""
    line = " ".join(str(text)[:length].split())
    return "".join(character if character.isprintable() else "?" for character in line)
