"""The `lab` of a lesson notebook: checks, hints, solutions and progress."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from labkit import style
from labkit.errors import LabkitError
from labkit.exercises import Source, Verdict, Work
from labkit.exercises.choices import reasons
from labkit.exercises.compare import has_values, same
from labkit.exercises.forms import wrong_form
from labkit.exercises.givens import own_copy, quietly
from labkit.exercises.lineage import Statements
from labkit.exercises.plain import from_plain, to_plain
from labkit.exercises.records import Plain
from labkit.exercises.slips import SLIP_NAMES
from labkit.exercises.source import CHECKS
from labkit.exercises.verdict import listed, mistaken
from labkit.paths import PACKED, SOURCES
from labkit.tutor.clues import counterexample, never_used
from labkit.tutor.code import inputs_of
from labkit.tutor.failure import Failure
from labkit.tutor.faulty_step import EXACT, faulty_step, is_telling
from labkit.tutor.feedback import show, show_progress
from labkit.tutor.kernel import Run, kernel
from labkit.tutor.overwrites import Guard
from labkit.tutor.own_model import weakness
from labkit.tutor.page import labels_in
from labkit.tutor.progress import DONE
from labkit.tutor.tutor import Tutor
from labkit.worked import Cell, Worked

# These say how an answer is off, and the student's code may show why.
_SYMPTOMS = {None, "wrong_form", "wrong_length", "wrong_shape", "too_few", "too_many"}
_SYMPTOMS |= {"partly_right", "missing_values", "wrong_order", "not_classes"}
_SYMPTOMS |= {"wrong_variable", "wrong_values", "wrong_line", "wrong_rows", "wrong_groups"}
_SYMPTOMS |= {"wrong_kind_of_plot", "too_many_terms", "too_few_terms"}


class Lab(Tutor):
    """The exercises of one lesson. `own_checks` rules out the course's lesson of that name.

    >>> lab = labkit.Lab("01_simple_regression")
    >>> verdict = lab.check("slope_by_hand", ...)
    ○ Not attempted. Put your answer in place of the three dots, and run the cell again.
    >>> verdict.status
    'blank'
    """

    _source: Source

    def __init__(self, name: str, own_checks: bool = False) -> None:
        folders = [PACKED / CHECKS, Path(CHECKS), *([] if own_checks else [SOURCES])]
        places = [folder / f"{name}.py" for folder in folders]
        path = next((place for place in places if place.is_file()), None)
        if path is None:
            raise LabkitError(
                f'There are no checks for "{name}". If your instructor wrote this lesson, keep the '
                f'"{CHECKS}" folder that came with it beside the notebook.'
            )
        source, earlier = Source(path), kernel().follower
        super().__init__()
        if self._kernel.shell and isinstance(earlier, Lab) and earlier._source.text == source.text:
            vars(self).update(vars(earlier))  # The first cell has been run again.
            return
        self.name, self._source, self._exercises = source.name, source, source.exercises
        self._key = source.key()
        self._work, self._guard = Work(self._key), Guard(self._key, self._kernel)
        self._checked: dict[str, Plain] = {}
        self._hints_shown: Counter[str] = Counter()
        notebook = self._notebook()
        self._on_page = labels_in(notebook) if notebook else {}
        for known in self._on_page.keys() & self._exercises.keys():
            self._exercises[known].label = self._on_page[known]
        if done := sum(status in DONE for status in self._statuses(notebook).values()):
            show(
                "Welcome back.",
                f"You have done {done} of {len(self._labels)} here. To carry on where you stopped, "
                "run `lab.resume()` in a new cell.",
            )

    def check(self, name: str, value: Any) -> Verdict:
        """Say whether `value` answers the exercise and, if it does not, which mistake it is."""
        if isinstance(name, str) and name in self._source.retired:
            message = "A newer edition of this lesson has dropped this exercise, so pass it by."
            verdict = Verdict("retired", f"{message} {self._source.retired[name]}".strip())
            return self._reply(verdict, name, {"kind": "blank"}, frozenset())
        self._require(name)
        self._latest, self._checked[name] = name, to_plain(value, self._trials(name))
        made_by = self._kernel.lineage().checked.get(name, frozenset())
        verdict = self._work.accept(name, self._checked[name], made_by)
        if verdict.status == "recorded":
            verdict = replace(verdict, message=f'Compare it with ours: `lab.solution("{name}")`.')
        elif verdict.status == "blank":
            verdict = self._with_cause(verdict, name, value)
        elif verdict.status != "right" and not self._kernel.is_replaying:
            verdict = self._spoilt_input(name, made_by) or self._with_help(verdict, name, value)
        self._progress.note("statuses", name, verdict.status)
        return self._reply(verdict, name, self._checked[name], made_by)

    def hint(self, name: str | int | None = None) -> None:
        """Show the next hint for an exercise: by its name or number, or the one in hand."""
        if not (found := self._find(name)):
            return
        hints, label = self._exercises[found].hints, self._labels[found]
        solution = f'`lab.solution("{found}")` shows the answer.'
        if not hints:
            show(f"No hint for {label}.", f"Reread the text above it. {solution}")
            return
        number = self._hints_shown[found] % len(hints) + 1
        self._hints_shown[found] += not self._kernel.is_replaying
        after = "Run this again for the next hint." if number < len(hints) else solution
        show(f"Hint {number} of {len(hints)} for {label}.", f"{hints[number - 1]}\n\n{after}")

    def solution(self, name: str | int | None = None) -> None:
        """Show one right answer to an exercise."""
        if not (found := self._find(name)):
            return
        exercise, label = self._exercises[found], self._labels[found]
        if exercise.kind == "question":
            letters = self._key.value(found)
            why = reasons(exercise, set(letters.split(", ")))
            show(f"Solution to {label}.", f'`"{letters}"`. {why}')
        elif exercise.kind == "written":
            show(f"One good answer to {label}.", exercise.why)
        else:
            code = f"```python\n{exercise.solution}\n```"
            show(f"Solution to {label}.", f"\n\n{code}\n\n{exercise.why}")

    def progress(self) -> None:
        """Show the lesson at a glance."""
        sections: dict[str, dict[str, str]] = {}
        statuses = self._statuses(self._notebook())
        for name, label in self._labels.items():
            section = self._exercises[name].section or "Exercises"
            sections.setdefault(section, {})[label] = statuses[name]
        counts = Counter(statuses.values())
        done = sum(counts[status] for status in DONE)
        again = counts["wrong"] + counts["followed"] + counts["unsure"]
        heading = (
            f"{done} of {len(statuses)} done (✓), {again} to try again (✗), "
            f"{len(statuses) - done - again} not attempted (○)."
        )
        show_progress(heading, sections)

    def restore(self) -> None:
        """Give the lesson's own variables back the values that the lesson gave them."""
        if restored := self._guard.restore():
            message = f"The lesson's values are back in {listed(restored)}. Run your cell again."
            show("Restored.", message, style.GREEN)
        else:
            show("Nothing to restore.", "The lesson's variables are as the lesson made them.")

    @property
    def _labels(self) -> dict[str, str]:
        """An earlier edition's page lacks the newer exercises."""
        names = [name for name in self._on_page if name in self._exercises]
        return {name: self._exercises[name].label for name in names or self._exercises}

    def _require(self, name: str) -> None:
        if not isinstance(name, str) or name not in self._exercises:
            super()._require(name)

    def _trials(self, name: str) -> list[list[Plain]] | None:
        return self._exercises[name].trials

    def _statuses(self, notebook: Worked | None) -> dict[str, str]:
        known = self._progress.statuses(notebook)
        return {name: known.get(name, "blank") for name in self._labels}

    def _in_hand(self) -> str:
        """The exercise that was tried last or, if that is done, the next that is not."""
        statuses, names = self._statuses(self._notebook()), list(self._labels)
        start = names.index(self._latest) if self._latest in names else 0
        waiting = (name for name in names[start:] + names if statuses[name] not in DONE)
        return next(waiting, names[start])

    def _cells(self, notebook: Worked | None) -> list[Cell]:
        """With no file to read, as on Colab, the lesson's own cells stand in for it."""
        codes = (
            code or f'{name} = ...\nlab.check("{name}", {name})' for code, name in self._guard.cells
        )
        return notebook.cells if notebook else [{"cell_type": "code", "source": c} for c in codes]

    def _before_cell(self, run: Run) -> bool:
        name, variables = self._exercise_in(run.code), self._kernel.variables
        watched = self._guard.watched(run, name) | (inputs_of(run.code) if name else set())
        run.before = {v: own_copy(variables[v]) for v in watched & variables.keys()}
        return super()._before_cell(run)

    def _after_cell(self, run: Run, error: BaseException | None) -> None:
        super()._after_cell(run, error)
        name = self._exercise_in(run.code)
        if (
            error
            and name in self._exercises
            and self._progress.statuses(None).get(name) not in DONE
        ):
            self._progress.note("statuses", name, "wrong")
        if warning := self._guard.after(run, name):
            show("One of the lesson's variables has changed.", warning, style.ORANGE)

    def _cause(self, run: Run, error: Exception) -> str:
        name = self._exercise_in(run.code)
        if name in self._exercises and not isinstance(error, SyntaxError | NameError):
            made_by = self._kernel.lineage().checked.get(name, frozenset())
            if spoilt := self._spoilt_input(name, made_by):
                return spoilt.message
        return super()._cause(run, error)

    def _last_resort(self, run: Run, failure: Failure) -> str:
        name, account = self._exercise_in(run.code), super()._last_resort(run, failure)
        if name not in self._exercises:
            return account
        if slips := [n for n in self._work.slips_behind(name) if n in inputs_of(run.code)]:
            return f"{account} Mend {self._source.titles(slips)} first."
        return f"{account}\n\n{self._pointer(name, run, None)}".strip()

    def _pointer(
        self, name: str, run: Run, answer: Plain | None, only_repairs: bool = False
    ) -> str:
        variables, origin = self._kernel.variables, self._guard.origin
        return faulty_step(self._key, name, run, variables, answer, origin, only_repairs)

    def _spoilt_input(self, name: str, made_by: Statements) -> Verdict | None:
        """Right code gives a wrong answer if what it reads has changed, so look for that first."""
        if self._exercises[name].solve is None:
            return None
        run, variables = self._kernel.run, self._kernel.variables
        for other in inputs_of(run.code) & self._checked.keys() - {name} if run else ():
            assert run
            now = to_plain(run.before.get(other, variables.get(other)), self._trials(other))
            if other in variables and now != self._checked[other]:
                title = self._source.titles([other])
                message = f"Your answer to {title} has changed since it was checked. Run that cell"
                return mistaken("overwritten", f"{message} again, and then this one.")
        return self._guard.blame(name, made_by)

    def _with_help(self, verdict: Verdict, name: str, value: Any) -> Verdict:
        verdict, run = self._with_cause(verdict, name, value), self._kernel.run
        if slips := verdict.follows or self._work.slips_behind(name):
            advice = f"Mend {self._source.titles(slips)} first, and then run this cell again."
            return replace(verdict, message=f"{verdict.message} {advice}")
        answer = self._checked[name]
        if answer == {"kind": "single", "value": None}:  # Many routes lead to NaN.
            verdict = wrong_form(answer, "number") or verdict
        exercise = self._exercises[name]
        if run and (unused := never_used(run.code)) and not exercise.starter:
            message = f"{unused} {_first_sentence(verdict)}".strip()
            return replace(verdict, message=message, mistake=verdict.mistake or "faulty_step")
        if exercise.scoring and answer["kind"] == "predictions" and exercise.trials:
            with suppress(Exception), quietly():  # A student's model can be anything at all.
                advice = weakness(value, self._key.value(name), from_plain(exercise.trials[0][0]))
                if answer["outcome"] in ("", "y", exercise.scoring.outcome):
                    return replace(verdict, message=f"{verdict.message}\n\n{advice}".strip())
        if verdict.mistake in exercise.mistakes and run and self._may_be_chance(name, verdict):
            if pointer := self._pointer(name, run, answer, only_repairs=True):
                return replace(verdict, message=pointer)
            hedge = "One known slip gives this same result, so see whether it fits your working."
            return replace(verdict, message=f"{hedge}\n\n{verdict.message}")
        if verdict.mistake in exercise.mistakes or answer.get("oddity") in ("none", "unfitted"):
            return verdict
        # A slip such as "100 times too small" only guesses at its cause, which the code may show.
        is_guess = verdict.mistake in SLIP_NAMES - _SYMPTOMS - {"rounded_too_far"}
        if verdict.mistake not in _SYMPTOMS and not is_guess:
            return verdict
        if run and (pointer := self._pointer(name, run, answer, is_guess)):
            message = f"{_first_sentence(verdict)}\n\n{pointer}".strip()
            return replace(verdict, message=message, mistake=verdict.mistake or "faulty_step")
        if example := counterexample(exercise, answer, self._key):
            return replace(verdict, message=example, mistake=verdict.mistake or "faulty_step")
        advice = "" if verdict.mistake else f' Try `lab.hint("{name}")`.'
        return replace(verdict, message=verdict.message + advice)

    def _may_be_chance(self, name: str, verdict: Verdict) -> bool:
        """A rounded value, a small count or a list of names can be reached by many routes."""
        answer, exercise = self._checked[name], self._exercises[name]
        known = self._key.result(name, exercise.mistakes[verdict.mistake or ""])
        is_exact = same(answer, known, EXACT) and is_telling(answer)
        return has_values(answer) and not is_exact


def _first_sentence(verdict: Verdict) -> str:
    """It says what is amiss, and the rest only guesses at why."""
    return re.split(r"(?<=\.) ", verdict.message)[0] if verdict.mistake else ""
