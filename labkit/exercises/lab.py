"""The `lab` of a lesson notebook: checks, hints, solutions and progress."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from labkit.errors import LabkitError
from labkit.exercises.checks import reply, require_known
from labkit.exercises.feedback import show, show_progress
from labkit.exercises.lineage import in_kernel, variables_in
from labkit.exercises.origins import altered, given_statements
from labkit.exercises.plain import to_plain
from labkit.exercises.source import CHECKS, Source
from labkit.exercises.verdict import Verdict, listed, mistaken
from labkit.exercises.work import Work
from labkit.paths import SOURCES


class Lab:
    """The exercises of one lesson. `own_checks` rules out the course's lesson of that name.

    >>> lab = labkit.Lab("01_simple_regression")
    >>> verdict = lab.check("slope_by_hand", ...)
    ○ Not attempted. Put your answer in place of the three dots, and run the cell again.
    >>> verdict.status
    'blank'
    """

    def __init__(self, name: str, own_checks: bool = False) -> None:
        places = [Path(CHECKS) / f"{name}.py", *([] if own_checks else [SOURCES / f"{name}.py"])]
        path = next((place for place in places if place.is_file()), None)
        if path is None:
            raise LabkitError(
                f'There are no checks for "{name}". If your instructor wrote this lesson, keep the '
                f'"{CHECKS}" folder that came with it beside the notebook.'
            )
        self._source = Source(path)
        self._exercises = self._source.exercises
        self._key = self._source.key()
        self._work = Work(self._key)
        self._statuses: dict[str, str] = {}
        self._hints_shown: Counter[str] = Counter()

    def check(self, name: str, value: Any) -> Verdict:
        """Say whether `value` answers the exercise and, if it does not, which mistake it is."""
        require_known(name, self._exercises)
        exercise = self._exercises[name]
        answer = to_plain(value, exercise.trials)
        made_by = in_kernel().checked.get(name, frozenset())
        verdict = self._work.accept(name, answer, variables_in(made_by))
        if verdict.status in ("wrong", "unsure") and verdict.mistake != "wrong_form":
            verdict = self._other_data(name) or verdict
        self._statuses[name] = verdict.status
        if verdict.status == "recorded":
            message = f'Compare it with ours: `lab.solution("{name}")`.'
            verdict = replace(verdict, message=message)
        elif verdict.status != "right" and (advice := self._next_step(name, verdict)):
            verdict = replace(verdict, message=f"{verdict.message} {advice}")
        return reply(verdict, self._source.name, "", name, answer, made_by)

    def hint(self, name: str) -> None:
        """Show the next hint for an exercise."""
        require_known(name, self._exercises)
        hints = self._exercises[name].hints
        solution = f'`lab.solution("{name}")` shows the answer.'
        if not hints:
            show("No hint for this one.", f"Reread the text above it. {solution}")
            return
        number = self._hints_shown[name] % len(hints) + 1
        self._hints_shown[name] += 1
        after = "Run this again for the next hint." if number < len(hints) else solution
        show(f"Hint {number} of {len(hints)}.", f"{hints[number - 1]}\n\n{after}")

    def solution(self, name: str) -> None:
        """Show one right answer to an exercise."""
        require_known(name, self._exercises)
        exercise = self._exercises[name]
        if exercise.kind == "question":
            letter = self._key.value(name)
            show("Solution.", f'`"{letter}"`. {exercise.options[letter].why}')
        elif exercise.kind == "written":
            show("One good answer.", exercise.why)
        else:
            show("Solution.", f"\n\n```python\n{exercise.solution}\n```\n\n{exercise.why}")

    def progress(self) -> None:
        """Show the lesson at a glance, as of the checks run since the kernel started."""
        sections: dict[str, list[str]] = {}
        for name, exercise in self._exercises.items():
            sections.setdefault(exercise.section or "Exercises", []).append(name)
        counts = Counter(self._statuses.values())
        done = counts["right"] + counts["recorded"]
        again = counts["wrong"] + counts["followed"] + counts["unsure"]
        heading = (
            f"{done} of {len(self._exercises)} done (✓), {again} to try again (✗), "
            f"{len(self._exercises) - done - again} not attempted (○)."
        )
        show_progress(heading, sections, self._statuses)

    def _other_data(self, name: str) -> Verdict | None:
        """No diagnosis can be trusted if the notebook's data is not the checks' data."""
        variables = altered(given_statements(self._source).get(name, {}), in_kernel())
        if not variables:
            return None
        return mistaken(
            "other_data",
            f"These checks were written for another {listed(variables)} than this notebook makes, "
            "so they cannot judge your answer. Run every cell above, and undo any change to the "
            f"lesson's own code. If your instructor adapted the lesson, put the `{CHECKS}` folder "
            "that came with it beside the notebook, and restart the kernel.",
        )

    def _next_step(self, name: str, verdict: Verdict) -> str:
        if verdict.status == "blank" or verdict.mistake == "other_data":
            return ""
        if slips := verdict.follows or self._work.slips_behind(name):
            return f"Mend {listed(slips)} first, and then run this cell again."
        if verdict.mistake:
            return ""
        # Right code gives a wrong answer if a variable was overwritten, so look for that.
        notebook = vars(sys.modules["__main__"])
        for variable, original in sorted(self._key.givens(name).items()):
            current = notebook.get(variable, original)
            if isinstance(current, pd.DataFrame) and isinstance(original, pd.DataFrame):
                current = current.filter(original.columns)  # added columns do no harm
            if to_plain(current) != to_plain(original):
                return (
                    f"Your `{variable}` is not what it was at this point in the lesson. Choose "
                    "*Kernel > Restart Kernel and Run up to Selected Cell*, and check again."
                )
        return f'Try `lab.hint("{name}")`.'
