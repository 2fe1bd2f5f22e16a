"""Turn a submission's answers into marks, and decide whether the score can be trusted."""

import json
import re
from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any

from labkit.exercises import Source, Verdict, normalise_id
from labkit.grading.notebook import Notebook
from labkit.grading.result import Mark, Result, tidy, total
from labkit.grading.runner import Run

MAX_ANSWER_MB = 5
_EARLIER_ANSWERS = 10  # How many answers before the last are looked at, for each exercise.
_BLANK = {"kind": "blank"}

Record = dict[str, Any]


class Marker:
    """Holds the key. It lives in the grader, and sees only plain data."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._key = lru_cache(maxsize=2)(source.key)
        self._verdict = lru_cache(maxsize=64)(self._judge)
        # A key that cannot be worked out should stop the grader now, not mark everyone down.
        for name in source.exercises:
            self._key("").form(name)

    def mark(self, result: Result, notebook: Notebook, run: Run | None) -> Result:
        """Complete `result` from a run or, with no run, from the answers that the checks saved."""
        saved = [r for r in notebook.saved if r.get("lab") == self.source.name]
        saved_ids = self._ids(saved)
        saved_marks, saved_doubts = self._marks(saved_ids[-1], self._by_name(saved), {})
        result.saved_score = total(saved_marks) if saved else None
        if run is None:
            result.marks, ids = saved_marks if saved else {}, saved_ids
            result.doubts += saved_doubts + self._doubts_of_saved(notebook, saved_marks)
            result.errors += [
                notebook.describe_error(*failure) for failure in notebook.failed.items()
            ]
            result.notes.append("Marked from the saved checks; no code was run.")
        else:
            ids = self._ids([event for event in run.events if event["event"] == "lab"])
            self._mark_run(result, notebook, run, ids[-1])
            lost = [n for n, mark in saved_marks.items() if mark.points > result.marks[n].points]
            if lost:
                result.doubts.insert(
                    0,
                    f"The saved checks score {result.saved_score:g}, but the run scores "
                    f"{result.run_score:g}. Right only when saved: {', '.join(lost)}.",
                )
        result.student_id = tidy(ids[-1], 100)
        if len(set(ids) - {""}) > 1:
            result.doubts.append(
                f"It uses several student IDs: {tidy(', '.join(sorted(set(ids))))}."
            )
        elif self.source.is_homework and not ids[-1] and result.marks:
            result.doubts.append("The student ID is blank.")
        return result

    def _mark_run(self, result: Result, notebook: Notebook, run: Run, student_id: str) -> None:
        events = defaultdict(list)
        for event in run.events:
            events[event["event"]].append(event)
        checks, unreached = self._by_name(events["check"]), self._by_name(events["unreached"])
        variables = self._by_name(events["variable"])
        gone = {n: v for n, v in variables.items() if n not in checks and n not in unreached}
        # A lecture may work out an exercise's answer itself, but a handout never does.
        others = variables if self.source.is_homework else {}
        result.marks, doubts = self._marks(student_id, checks | gone, others)
        result.run_score = total(result.marks)
        result.doubts += doubts

        errors = {e["cell"]: e for e in events["error"] if 0 <= e["cell"] < len(notebook.cells)}
        result.errors += [
            notebook.describe_error(cell, e.get("text")) for cell, e in errors.items()
        ]
        missing = [
            name
            for name, mark in result.marks.items()
            if mark.status == "missing" and self.source.exercises[name].points
        ]
        # An endless loop in an exercise's own cell costs that exercise. Anything wider needs eyes.
        cut_off = {name: records[-1]["cell"] for name, records in unreached.items()}
        for name in cut_off.keys() & missing:
            result.marks[name].message = f"Code cell {cut_off[name] + 1} stopped before its check."
        cells_cut = Counter(cut_off[name] for name in missing if name in cut_off)
        causes = {cell: error.get("cause") for cell, error in errors.items()}
        wider = [name for name in missing if causes.get(cut_off.get(name)) != "limit"]
        together = [n for n in missing if n in cut_off and cells_cut[cut_off[n]] > 1]
        if run.gave_up:
            result.doubts.append(tidy(run.gave_up))
        elif all(mark.status == "missing" for mark in result.marks.values()):
            result.doubts.append("The run gave no answer to any exercise.")
        elif missing and "surroundings" in causes.values():
            result.doubts.append(
                "A file, package or command was not available to the grader, and there is no "
                f"answer to: {', '.join(missing)}."
            )
        elif wider and "limit" in causes.values():
            result.doubts.append(
                f"A cell was stopped, and there is no answer to: {', '.join(wider)}."
            )
        elif together:
            result.doubts.append(f"One error cut off several answers: {', '.join(together)}.")

    def _doubts_of_saved(self, notebook: Notebook, marks: dict[str, Mark]) -> list[str]:
        missing = [name for name, mark in marks.items() if mark.status == "missing"]
        if len(missing) == len(marks):
            return ["The notebook has no saved checks. Its outputs were cleared, or it never ran."]
        unsaved = [
            name
            for name, mark in marks.items()
            if mark.status in ("missing", "blank") and _is_written(name, notebook.code)
            if mark.status == "missing" or self.source.is_homework
            if not notebook.failed_by_itself(name)
        ]
        return [f"There is code but no saved answer for: {', '.join(unsaved)}."] if unsaved else []

    def _marks(
        self, student_id: str, answers: dict[str, list[Record]], others: dict[str, list[Record]]
    ) -> tuple[dict[str, Mark], list[str]]:
        """The last answer that is not blank counts. A right one that it displaced is a doubt."""
        marks, displaced = {}, []
        for name, exercise in self.source.exercises.items():
            texts = _distinct(answers.get(name, []))
            if name not in answers:
                marks[name] = Mark("missing")
            else:
                verdicts = [(self._verdict(student_id, name, text), text) for text in texts]
                filled = [pair for pair in verdicts if pair[0].status != "blank"]
                marks[name] = _mark(*(filled or verdicts)[-1], exercise.points)
            rivals = texts + _distinct(others.get(name, []))
            if marks[name].status != "right" and any(
                self._verdict(student_id, name, text).status == "right" for text in rivals
            ):
                displaced.append(name)
        doubt = "The answer that counts is not right, but another in the notebook is, for: "
        return marks, [f"{doubt}{', '.join(displaced)}."] if displaced else []

    def _judge(self, student_id: str, name: str, answer: str) -> Verdict:
        return self._key(student_id).judge(name, json.loads(answer))

    def _by_name(self, records: list[Record]) -> dict[str, list[Record]]:
        found: dict[str, list[Record]] = {}
        for record in records:
            if isinstance(name := record.get("name"), str) and name in self.source.exercises:
                found.setdefault(name, []).append(record)
        return found

    def _ids(self, records: list[Record]) -> list[str]:
        ids = [normalise_id(record.get("student_id")) for record in records]
        return ids if ids and self.source.is_homework else [""]


def _distinct(records: list[Record]) -> list[str]:
    """The answers as JSON: the first few different ones, then the last that is not blank."""
    answers = [record.get("answer") for record in records]
    texts = [json.dumps(answer) for answer in [a for a in answers if a != _BLANK] or answers]
    huge = json.dumps({"kind": "other", "what": "far more than any exercise asks for"})
    kept = list(dict.fromkeys(texts))[:_EARLIER_ANSWERS] + texts[-1:]
    return [text if len(text) < MAX_ANSWER_MB * 10**6 else huge for text in kept]


def _mark(verdict: Verdict, answer: str, points: float) -> Mark:
    if verdict.status == "wrong":
        return Mark("wrong", 0, verdict.mistake, _encodable(verdict.message))
    if verdict.status == "recorded":
        return Mark("recorded", text=_encodable(json.loads(answer)["value"]))
    # The message of a right answer explains the solution, so it is not passed on.
    return Mark(verdict.status, points if verdict.status == "right" else 0)


def _encodable(text: str) -> str:
    return text[:20_000].encode("utf-8", "replace").decode("utf-8")


def _is_written(name: str, code: str) -> bool:
    """Whether the code gives `name` something other than the handout's `...` or empty text."""
    stub = r"""\s*(\.\.\.|["'\s.]*["']\s*(#.*)?$)"""
    assigned = re.search(rf"^{name}\s*=(?!=|{stub})", code, re.MULTILINE)
    function = re.search(rf"^def {name}\b.*\n((?:[ \t].*\n?|\n)*)", code, re.MULTILINE)
    return bool(assigned or (function and "..." not in function[1]))
