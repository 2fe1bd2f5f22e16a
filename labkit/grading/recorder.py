"""Stand in for `lab` while a submission runs, and write down each answer as plain data."""

import json
import re
from typing import IO, Any

import labkit
from labkit.exercises import Verdict
from labkit.exercises.plain import is_blank, to_plain
from labkit.exercises.student import Student
from labkit.grading.events import Kind
from labkit.grading.notebook import without_comments

_ABSENT = object()


class Recorder:
    def __init__(self, stream: IO[bytes], trials: dict[str, Any]) -> None:
        """`trials` has each exercise's name, with the inputs to try if it asks for a function."""
        self.cell = -1
        self._stream, self._trials = stream, trials
        self._answered: set[str] = set()
        self._checked_in_cell: set[str] = set()
        self._values: dict[str, Any] = dict.fromkeys(trials, _ABSENT)

    def report(self, event: Kind, **details: Any) -> None:
        line = json.dumps({"event": event, "cell": self.cell, **details})
        self._stream.write(line.encode("ascii") + b"\n")

    def replace_labs(self) -> None:
        """The real `Lab` would read the lesson's key, and would bring the tutor."""
        recorder = self

        class RecordingLab(Student):
            def __init__(self, name: str, student_id: str = "", **_: Any) -> None:
                super().__init__(name, student_id)
                recorder.report("lab", student_id=self.student_id)

            def check(self, name: str, value: Any) -> Verdict:
                if isinstance(name, str) and name in recorder._trials:
                    recorder._take("check", name, value)
                return Verdict("recorded")

            def hint(self, *args: Any, **kwargs: Any) -> None:
                pass

            solution = progress = expect = resume = restore = course = hint

        vars(labkit).update(Lab=RecordingLab, Homework=RecordingLab)

    def after_cell(self, code: str, variables: dict[str, Any], failed: bool) -> None:
        """Note the variables of exercises that no check has given an answer for."""
        code = without_comments(code)
        for name in self._trials:
            if name in self._answered:
                continue
            value = variables.get(name, _ABSENT)
            is_new, self._values[name] = value is not self._values[name], value
            if name in self._checked_in_cell:
                continue
            if failed and re.search(rf"""check\(\s*(name\s*=\s*)?["']{name}["']""", code):
                # An error cut the check off. A value that this cell failed to replace is stale.
                is_stale = not is_new and re.search(rf"\b{name}\s*=[^=]|def {name}\b", code)
                if value is _ABSENT or is_stale:
                    self.report("unreached", name=name)
                else:
                    self._take("check", name, value)
            elif is_new and value is not _ABSENT:
                self._take("variable", name, value)
        self._checked_in_cell.clear()

    def after_notebook(self, variables: dict[str, Any]) -> None:
        """Look once more, since a list or a table can change without being replaced."""
        for name in self._trials:
            if name in variables and name not in self._answered:
                self._take("variable", name, variables[name])

    def _take(self, event: Kind, name: str, value: Any) -> None:
        answer = to_plain(value, self._trials[name])
        self.report(event, name=name, answer=answer)
        if event == "check":
            self._checked_in_cell.add(name)
            if not is_blank(answer):
                self._answered.add(name)
