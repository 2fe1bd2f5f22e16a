"""The `lab` of a homework handout. It holds no key, so it can confirm only an answer's form."""

import hashlib
import unicodedata
from typing import Any

import numpy as np

from labkit import style
from labkit.exercises.feedback import require_known, show, show_progress, show_verdict
from labkit.exercises.forms import FORMS, wrong_form
from labkit.exercises.plain import Plain, is_blank, to_plain
from labkit.exercises.verdict import BLANK, Verdict


def normalise_id(student_id: object) -> str:
    """The one spelling of an ID: case and spaces do not matter."""
    if student_id is None or student_id is ...:
        return ""
    return "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())


class Homework:
    """One student's copy of a homework."""

    def __init__(self, name: str, student_id: str = "", *, quiet: bool = False) -> None:
        self.name = name
        self.student_id = normalise_id(student_id)
        self._forms: dict[str, str] = {}
        self._trials: dict[str, list[list[Plain]]] = {}
        self._statuses: dict[str, str] = {}
        if not (self.student_id or quiet):
            show(
                "Your student ID is missing.",
                "Type it between the quotes in this cell, then run the notebook again from the "
                "top. Your ID draws your data, so answers without it cannot be marked.",
                style.ORANGE,
            )

    def rng(self) -> np.random.RandomState:
        """A new random generator that gives this student the same numbers on every computer."""
        digest = hashlib.sha256(f"{self.name}/{self.student_id}".encode()).digest()
        return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))

    def expect(self, forms: dict[str, str], trials: dict[str, Any] | None = None) -> None:
        """Note each answer's form, and the inputs on which to try answers that are functions."""
        self._forms, self._trials = forms, trials or {}

    def check(self, name: str, value: Any) -> Verdict:
        """Save an answer in the notebook and confirm its form. This does not say if it is right."""
        self._require(name)
        answer, form = to_plain(value, self._trials.get(name)), self._forms[name]
        message = (
            f"It has the form asked for: {FORMS[form]}. This check confirms only the form; "
            "whether the answer is right is decided at marking."
        )
        verdict = BLANK if is_blank(answer) else wrong_form(answer, form)
        verdict = verdict or Verdict("recorded", message)
        self._statuses[name] = verdict.status
        show_verdict(verdict, self.name, self.student_id, name, answer)
        return verdict

    def hint(self, name: str) -> None:
        """Say what form the answer takes. Homework has no other hints."""
        self._require(name)
        show("Homework has no hints.", f"This one needs {FORMS[self._forms[name]]}.")

    def solution(self, name: str) -> None:
        """Explain that a handout holds no solutions."""
        self._require(name)
        show("Homework has no solutions.", "Your feedback will name any mistake after marking.")

    def progress(self) -> None:
        """Show which answers are recorded."""
        done = list(self._statuses.values()).count("recorded")
        heading = f"{done} of {len(self._forms)} answers recorded (●). Save before you hand in."
        section = f"Student ID {self.student_id}" if self.student_id else "No student ID"
        show_progress(heading, {section: list(self._forms)}, self._statuses)

    def _require(self, name: str) -> None:
        if not self._forms:
            raise RuntimeError(
                "Run the folded cell under your student ID first, or choose Run > Run All Cells."
            )
        require_known(name, self._forms)
