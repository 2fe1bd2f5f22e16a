"""The `lab` of a homework handout. It holds no key, so it can confirm only an answer's form."""

from collections import Counter
from pathlib import Path
from typing import Any

from labkit import style
from labkit.exercises.forms import FORMS, wrong_form
from labkit.exercises.lineage import Lineage, Statements
from labkit.exercises.origins import file_digest
from labkit.exercises.plain import is_blank, to_plain
from labkit.exercises.records import Plain
from labkit.exercises.student import Student
from labkit.exercises.verdict import BLANK, Verdict, joined, listed
from labkit.tutor.feedback import show, show_progress
from labkit.tutor.progress import saved_statuses
from labkit.tutor.tutor import Tutor

_RERUN = "*Kernel > Restart Kernel and Run All Cells* brings everything up to date."


class Homework(Student, Tutor):
    """One student's copy of a homework. Their ID draws their data.

    >>> labkit.Homework("hw", student_id="AB 123").rng().randint(1000, size=3)
    array([481, 548, 330])
    """

    def __init__(self, name: str, student_id: str = "") -> None:
        Student.__init__(self, name, student_id)
        Tutor.__init__(self)
        self.made_with: dict[str, str] = {}  # digests of the handout's data files and given cells
        self._forms: dict[str, str] = {}
        self._inputs: dict[str, list[list[Plain]]] = {}
        self._statuses: dict[str, str] = {}
        self._made_by: dict[str, Statements] = {}
        lineage = self._kernel.lineage()
        if not self.student_id:
            show(
                "Your student ID is missing.",
                "Type it between the quotes in this cell, then run the notebook again from the "
                "top. Your ID draws your data, so answers without it cannot be marked.",
                style.ORANGE,
            )
        elif any(lineage.replaced(statements, ["lab"]) for statements in lineage.behind.values()):
            message = f"Your data must be drawn again, so every cell below must run again. {_RERUN}"
            show("Your student ID has changed.", message, style.ORANGE)

    def expect(self, forms: dict[str, str], trials: dict[str, Any] | None = None) -> None:
        """Note each answer's form, and the inputs on which to try functions and models."""
        self._forms, self._inputs = forms, trials or {}

    def check(self, name: str, value: Any) -> Verdict:
        """Save an answer in the notebook and confirm its form. This does not say if it is right."""
        self._require_forms()
        self._require(name)
        answer, form = to_plain(value, self._trials(name)), self._forms[name]
        message = (
            f"It has the form asked for: {FORMS[form]}. This check confirms only the form; "
            "whether the answer is right is decided at marking."
        )
        lineage = self._kernel.lineage()
        self._made_by[name] = lineage.checked.get(name, frozenset())
        if waiting := [n for n, by in self._made_by.items() if lineage.replaced(by, [name])]:
            message += f"\n\nIt has changed, so check {self._titles(waiting)} again too."
        verdict = BLANK if is_blank(answer) else wrong_form(answer, form)
        verdict = verdict or self._out_of_date(name, lineage) or Verdict("recorded", message)
        self._statuses[name] = verdict.status
        verdict = self._with_cause(verdict, name, value)
        return self._reply(verdict, name, answer, self._made_by[name])

    def hint(self, name: str | int | None = None) -> None:
        """Say what form the answer takes. Homework has no other hints."""
        self._require_forms()
        if found := self._find(name):
            needs = f"{self._labels[found]} needs {FORMS[self._forms[found]]}."
            show("Homework has no hints.", needs)

    def solution(self, name: str | int | None = None) -> None:
        """Explain that a handout holds no solutions."""
        show("Homework has no solutions.", "Your feedback will name any mistake after marking.")

    def progress(self) -> None:
        """Show which answers are recorded, in this kernel or in the notebook as it was saved."""
        self._require_forms()
        lineage, notebook = self._kernel.lineage(), self._notebook()
        statuses = saved_statuses(notebook, self.student_id) if notebook else {}
        statuses |= {
            name: "stale" if status == "recorded" and self._out_of_date(name, lineage) else status
            for name, status in self._statuses.items()
        }
        marks = {label: statuses.get(name, "blank") for name, label in self._labels.items()}
        counts = Counter(marks.values())
        heading = f"{counts['recorded']} of {len(marks)} answers recorded (●). "
        if counts["stale"]:
            heading += f"{counts['stale']} out of date (↻): restart the kernel and run all cells. "
        heading += "Run any cell that you edit, and save before you hand in."
        section = f"Student ID {self.student_id}" if self.student_id else "No student ID"
        show_progress(heading, {section: marks})

    @property
    def _labels(self) -> dict[str, str]:
        labels, counts = {}, Counter[str]()
        for name, form in self._forms.items():
            word = "Question" if form in ("letter", "letters", "text") else "Exercise"
            counts[word] += 1
            labels[name] = f"{word} {counts[word]}"
        return labels

    def _trials(self, name: str) -> list[list[Plain]] | None:
        return self._inputs.get(name)

    def _titles(self, names: list[str]) -> str:
        return joined(f"{self._labels[name]} (`{name}`)" for name in names)

    def _out_of_date(self, name: str, lineage: Lineage) -> Verdict | None:
        """Say so if an answer was not made from this student's data and latest answers."""
        replaced = lineage.replaced(self._made_by[name], ["lab", *self._forms.keys() - {name}])
        files = [file for file in self.made_with if file.startswith("data/")]
        if "lab" in replaced:
            cause = f"This was worked out from data drawn before you last changed your ID. {_RERUN}"
        elif replaced:
            older = self._titles(sorted(replaced))
            cause = f"This was worked out from an older answer to {older}. {_RERUN}"
        elif changed := [f for f in files if file_digest(Path(f)) != self.made_with[f]]:
            cause = (
                f"This notebook was made with another {listed(changed)}. Download the notebook "
                "and its data again, and do not save the data from a spreadsheet."
            )
        else:
            return None
        return Verdict("stale", cause)

    def _require_forms(self) -> None:
        if not self._forms:
            raise RuntimeError(
                "Run the folded cell under your student ID first, or choose Run > Run All Cells."
            )
