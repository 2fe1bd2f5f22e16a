"""What the `lab` of a lesson and the `lab` of a handout have in common."""

import re
import time
import traceback
import warnings
from abc import ABC, abstractmethod
from collections.abc import Set
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

from labkit import style, worked
from labkit.exercises.lineage import Statements
from labkit.exercises.plain import from_plain, is_blank, to_plain
from labkit.exercises.records import ANSWER_FORMAT, Plain, SavedAnswer
from labkit.exercises.verdict import Verdict, listed, quoted
from labkit.tutor.code import inputs_of, is_only_about_lab, made_in
from labkit.tutor.errors import explain, in_general, why_no_prediction
from labkit.tutor.failure import Failure
from labkit.tutor.feedback import show, show_course, show_verdict
from labkit.tutor.kernel import Run, kernel
from labkit.tutor.page import own_notebook
from labkit.tutor.progress import Progress, whole_course
from labkit.tutor.resume import resume
from labkit.tutor.syntax import explain_syntax
from labkit.worked import Cell, Worked


class Tutor(ABC):
    name: str
    student_id = ""

    def __init__(self) -> None:
        self._kernel, self._folder = kernel(), Path.cwd()
        self._kernel.follower = self
        # The lessons write `C=np.inf`, which is the one spelling that Colab's version knows too.
        warnings.filterwarnings("ignore", "'C' was deprecated in version 1.10", FutureWarning)
        self._latest = ""  # the exercise whose cell ran last

    def resume(self) -> None:
        """Rebuild your variables as far as you got, without showing anything that comes later."""
        if not self._kernel.shell:
            raise RuntimeError("lab.resume() works only in a notebook.")
        notebook = self._notebook()
        if not (cells := self._cells(notebook)):
            message = "Save it, and try again. Or choose *Run > Run All Above Selected Cell*."
            show("This notebook's file was not found.", message, style.ORANGE)
            return
        resume(self._kernel, notebook, cells, self._progress, self._labels)

    def course(self) -> None:
        """Show how far you are with every lesson."""
        show_course(whole_course(self._folder))

    @property
    @abstractmethod
    def _labels(self) -> dict[str, str]:
        """Each exercise's name, with its label in the notebook."""

    @abstractmethod
    def _trials(self, name: str) -> list[list[Plain]] | None: ...

    @cached_property
    def _progress(self) -> Progress:
        folder = worked.course_folder(self._folder) if self._kernel.shell else None
        return Progress(self.name, folder)

    def _notebook(self) -> Worked | None:
        return own_notebook(self._kernel.variables, self.name) if self._kernel.shell else None

    def _cells(self, notebook: Worked | None) -> list[Cell]:
        return notebook.cells if notebook else []

    def _find(self, which: Any) -> str | None:
        """The exercise that a student means by a name, a label, a number or nothing at all."""
        run, labels = self._kernel.run, self._labels
        unquoted = re.findall(r"\.(?:hint|solution)\(\s*(\w+)\s*\)", run.code if run else "")
        if not isinstance(which, str) or which not in labels:
            which = unquoted[0] if len(unquoted) == 1 and unquoted[0] in labels else which
        if which is None:
            return self._in_hand()
        text = str(which).strip().casefold()[:100]
        names = {name.casefold(): name for name in labels}
        if number := re.fullmatch(r"(?:(q)[a-z]*|e[a-z]*)?[\s._#]*0*(\d+)\.?", text):
            is_in_hand = text.isdigit() and labels.get(self._latest) == f"Question {text}"
            wanted = f"{'Question' if number[1] or is_in_hand else 'Exercise'} {number[2]}"
            text = next((name for name in names if labels[names[name]] == wanted), text)
        if found := names.get(text.replace(" ", "_")):
            return found
        nearest = [names[name] for name in get_close_matches(text, names, n=1)]
        advice = 'Give its number, as in `3` or `"Question 2"`. `lab.progress()` lists them.'
        if nearest:
            advice = f'Did you mean `"{nearest[0]}"`, which is {labels[nearest[0]]}?'
        show(f"There is no exercise {quoted(text[:40])} here.", advice, style.ORANGE)
        return None

    def _in_hand(self) -> str:
        return self._latest or next(iter(self._labels))

    def _require(self, name: str) -> None:
        """Refuse to check a name that is no exercise's, suggesting the nearest."""
        if not isinstance(name, str):
            raise TypeError(
                'The exercise\'s name comes first, in quotes: lab.check("slope", slope).'
            )
        if name not in self._labels:
            nearest = get_close_matches(name, list(self._labels), n=1)
            advice = f'Did you mean "{nearest[0]}"?' if nearest else "Undo your edit of that line."
            raise ValueError(f'There is no exercise called "{name}". {advice}')

    def _reply(self, verdict: Verdict, name: str, answer: Plain, made_by: Statements) -> Verdict:
        """Show the verdict, and save the answer in the notebook with what made it."""
        saved = SavedAnswer(
            format=ANSWER_FORMAT,
            lab=self.name,
            student_id=self.student_id,
            name=name,
            answer=answer,
            status=verdict.status,
            made_by=sorted(made_by),
        )
        show_verdict(verdict, saved)
        return verdict

    def _with_cause(self, verdict: Verdict, name: str, function: Any) -> Verdict:
        """Explain a function that stopped inside the check, or a blank that came from above."""
        if verdict.status == "blank" and self._kernel.run:
            code = self._kernel.run.code
            advice = self._unanswered(inputs_of(code) - {name})
            # What stands above the dots may be the exercise's own starter.
            below = re.split(rf"(?m)^{name} *= *\.\.\..*", code)[1:]
            if own := sorted(made_in("".join(below)) - {name}):
                advice = advice or (
                    f"`{name}` is still `...`, and that is what the check reads. The cell also "
                    f"makes {listed(own[:4])}. Put your result in place of the dots."
                )
            return replace(verdict, message=advice or verdict.message)
        run, is_failed = self._kernel.run, (verdict.mistake or "").startswith("function_")
        if is_failed and hasattr(function, "predict"):
            return replace(verdict, message=why_no_prediction(verdict.message))
        for arguments in (
            self._trials(name) or [] if run and is_failed and callable(function) else []
        ):
            try:
                function(*map(from_plain, arguments))
            except Exception as error:
                assert run
                cause = self._cause(run, error)
                return replace(verdict, message=f"Your function stopped on a trial input. {cause}")
        return verdict

    def _exercise_in(self, code: str) -> str:
        if name := worked.checked_in(code):
            return name
        made = re.findall(r"(?m)^(?:def +(\w+)|(\w+) *(?:=[^=]|<-))", code)
        return next((a or b for a, b in made if (a or b) in self._labels), "")

    def _before_cell(self, run: Run) -> bool:
        name = self._exercise_in(run.code)
        self._latest = name if name in self._labels else self._latest
        return bool(name) or ("lab." in run.code and is_only_about_lab(run.code))

    def _after_cell(self, run: Run, error: BaseException | None) -> None:
        if self._kernel.is_replaying:
            return
        if error is None:
            self._progress.note("ran", worked.cell_id(run.code), True)
        name = worked.checked_in(run.code)
        if name in self._labels and not isinstance(error, KeyboardInterrupt):
            self._progress.note("answers", name, [run.code, time.time()])

    def _explain(self, run: Run, error: Exception) -> None:
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        frames = None if isinstance(error, SyntaxError) else frames
        report = "".join(traceback.format_exception(type(error), error, frames, chain=False))
        show("✗ Your code stopped.", self._cause(run, error), style.RED, folded=report[-20_000:])

    def _cause(self, run: Run, error: Exception) -> str:
        failure = Failure(error, run.code, self._kernel.variables)
        if isinstance(error, SyntaxError) and not failure.frames:
            return explain_syntax(error, run.code)
        return (
            self._missing_input(run, failure) or explain(failure) or self._last_resort(run, failure)
        )

    def _last_resort(self, run: Run, failure: Failure) -> str:
        return in_general(failure)

    def _unanswered(self, names: Set[str]) -> str:
        variables = self._kernel.variables
        for name in (name for name in self._labels if name in names & variables.keys()):
            if is_blank(to_plain(variables[name], self._trials(name))):
                return f"It uses `{name}`, which is still `...`. Answer {self._labels[name]} first."
        return ""

    def _missing_input(self, run: Run, failure: Failure) -> str:
        """The fault may lie above this cell: in an unanswered exercise, or a cell not yet run."""
        own = self._exercise_in(run.code)
        involved = inputs_of(run.code) if "'ellipsis'" in str(failure.error) else failure.names
        if advice := self._unanswered(involved & inputs_of(run.code) - {own}):
            return advice
        if not (missing := failure.missing_name) or missing in made_in(run.code):
            return ""
        if missing == own and "<-" not in run.code:
            return (
                f"The check needs your answer under the name `{own}`, and nothing has that name. "
                f"Begin your last line with `{own} = `."
            )
        if missing in self._labels and own:
            is_above = list(self._labels).index(missing) < [*self._labels, own].index(own)
            if is_above:
                return (
                    f"`{missing}` is your answer to {self._labels[missing]}, and that cell has not "
                    "run to its end in this kernel. Run it first."
                )
        if missing in self._labels and not own:
            return f'Put the exercise\'s name in quotes: `"{missing}"`.'
        for cell in self._cells(self._notebook()):
            code = cell["source"] if cell["cell_type"] == "code" else ""
            if own and worked.checked_in(code) == own:
                break
            if missing in made_in(code) and not worked.checked_in(code):
                first_line = quoted(code.strip().partition("\n")[0][:50])
                return (
                    f"`{missing}` is made in a cell above, which has not run in this kernel. It "
                    f"begins {first_line}. Run that cell, or `lab.resume()` to run them all."
                )
        return ""
