"""The `lab` of a homework handout. It holds no key, so it can confirm only an answer's form."""

import hashlib
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from labkit import style
from labkit.exercises.checks import reply, require_known
from labkit.exercises.feedback import show, show_progress
from labkit.exercises.forms import FORMS, wrong_form
from labkit.exercises.lineage import Lineage, Statements, in_kernel
from labkit.exercises.origins import file_digest
from labkit.exercises.plain import is_blank, to_plain
from labkit.exercises.records import Plain
from labkit.exercises.verdict import BLANK, Verdict, listed

_RERUN = "*Kernel > Restart Kernel and Run All Cells* brings everything up to date."


def normalise_id(student_id: object) -> str:
    """The one spelling of an ID: case and spaces do not matter."""
    if student_id is None or student_id is ...:
        return ""
    return "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())


class Homework:
    """One student's copy of a homework. Their ID draws their data.

    >>> labkit.Homework("hw", student_id="AB 123").rng().randint(1000, size=3)
    array([481, 548, 330])
    """

    def __init__(self, name: str, student_id: str = "", *, quiet: bool = False) -> None:
        self.name = name
        self.student_id = normalise_id(student_id)
        self.made_with: dict[str, str] = {}  # digests of the handout's data files and given cells
        self._forms: dict[str, str] = {}
        self._trials: dict[str, list[list[Plain]]] = {}
        self._statuses: dict[str, str] = {}
        self._made_by: dict[str, Statements] = {}
        if quiet:
            return
        kernel = in_kernel()
        if not self.student_id:
            show(
                "Your student ID is missing.",
                "Type it between the quotes in this cell, then run the notebook again from the "
                "top. Your ID draws your data, so answers without it cannot be marked.",
                style.ORANGE,
            )
        elif any(kernel.replaced(statements, ["lab"]) for statements in kernel.behind.values()):
            message = f"Your data must be drawn again, so every cell below must run again. {_RERUN}"
            show("Your student ID has changed.", message, style.ORANGE)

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
        kernel = in_kernel()
        self._made_by[name] = kernel.checked.get(name, frozenset())
        if waiting := [n for n, by in self._made_by.items() if kernel.replaced(by, [name])]:
            message += f"\n\nIt has changed, so check {listed(waiting)} again too."
        verdict = BLANK if is_blank(answer) else wrong_form(answer, form)
        verdict = verdict or self._out_of_date(name, kernel) or Verdict("recorded", message)
        self._statuses[name] = verdict.status
        return reply(verdict, self.name, self.student_id, name, answer, self._made_by[name])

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
        kernel = in_kernel()
        statuses = {
            name: "stale" if status == "recorded" and self._out_of_date(name, kernel) else status
            for name, status in self._statuses.items()
        }
        counts = Counter(statuses.values())
        heading = f"{counts['recorded']} of {len(self._forms)} answers recorded (●). "
        if counts["stale"]:
            heading += f"{counts['stale']} out of date (↻): restart the kernel and run all cells. "
        heading += "Run any cell that you edit, and save before you hand in."
        section = f"Student ID {self.student_id}" if self.student_id else "No student ID"
        show_progress(heading, {section: list(self._forms)}, statuses)

    def _out_of_date(self, name: str, kernel: Lineage) -> Verdict | None:
        """Say so if an answer was not made from this student's data and latest answers."""
        replaced = kernel.replaced(self._made_by[name], ["lab", *self._forms.keys() - {name}])
        files = [file for file in self.made_with if file.startswith("data/")]
        if "lab" in replaced:
            cause = f"This was worked out from data drawn before you last changed your ID. {_RERUN}"
        elif replaced:
            cause = f"This was worked out from an older {listed(sorted(replaced))}. {_RERUN}"
        elif changed := [f for f in files if file_digest(Path(f)) != self.made_with[f]]:
            cause = (
                f"This notebook was made with another {listed(changed)}. Download the notebook "
                "and its data again, and do not save the data from a spreadsheet."
            )
        else:
            return None
        return Verdict("stale", cause)

    def _require(self, name: str) -> None:
        if not self._forms:
            raise RuntimeError(
                "Run the folded cell under your student ID first, or choose Run > Run All Cells."
            )
        require_known(name, self._forms)
