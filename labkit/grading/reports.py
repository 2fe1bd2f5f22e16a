"""Make grades.csv, a feedback page for each student, and the class report."""

import re
import statistics
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from labkit.grading.assignment import Assignment, Task
from labkit.grading.ledger import Ledger
from labkit.grading.result import Result, encodable
from labkit.grading.spelling import keep_word_characters
from labkit.grading.tables import new_csv, number_text
from labkit.prose import message_reader, prompt_reader

_FIRST_COLUMNS = ["student", "file", "status", "score", "out_of"]
_LAST_COLUMNS = ["reason", "run_score", "saved_score", "student_id", "late", "feedback"]
_LAST_COLUMNS += ["id_as_text"]  # A spreadsheet makes 4825 of 004825, but leaves "ID 004825".
_COUNTED_AS = {"followed": "right", "unsure": "wrong", "missing": "blank"}
_INITIALS = r"(?i)\b(r?mse|map?e|sd|auc|roc|[ab]ic|vif|cv|fpr|npv|hac|hc\d|f1)\b"


@dataclass
class Misconception:
    label: str
    messages: list[str] = field(default_factory=list)
    students: set[int] = field(default_factory=set)
    exercises: dict[str, Task] = field(default_factory=dict)

    @property
    def message(self) -> str:
        return statistics.mode(self.messages)

    @property
    def sections(self) -> list[str]:
        found = (task.reread for task in self.exercises.values())
        return list(filter(None, dict.fromkeys(found)))


def render(template: str, **values: Any) -> str:
    return encodable(_templates().get_template(template).render(**values))


def feedback_page(assignment: Assignment, result: Result, solutions: bool) -> str:
    return render("feedback.html", assignment=assignment, result=result, solutions=solutions)


def class_report(ledger: Ledger, pages: list[str], remarks: list[str]) -> str:
    assignment, results = ledger.record.assignment, list(ledger.results.values())
    work = [ledger.entries[key].page if key in ledger.entries else "" for key in ledger.results]
    return render(
        "report.html",
        assignment=assignment,
        rows=list(zip(results, pages, work, strict=True)),
        remarks=remarks,
        problems=ledger.problems,
        changes=ledger.record.changes,
        **_class_figures(assignment, results),
    )


def grades_csv(assignment: Assignment, results: list[Result], pages: list[str]) -> bytes:
    taken = _FIRST_COLUMNS + _LAST_COLUMNS
    names = [f"{name} (exercise)" if name in taken else name for name in assignment.tasks]
    rows = [[*_FIRST_COLUMNS, *names, *_LAST_COLUMNS]]
    for result, page in zip(results, pages, strict=True):
        marks = result.marks if result.status in ("graded", "incomplete") else {}
        points = {name: mark.points for name, mark in marks.items() if not mark.is_waiting}
        numbers = [result.score, assignment.out_of, *map(points.get, assignment.tasks)]
        cells = [result.student, result.file, result.status, *map(number_text, numbers)]
        cells += [result.reason, number_text(result.run_score), number_text(result.saved_score)]
        cells += [result.student_id, "yes" if result.late else "", f"feedback/{page}"]
        rows.append([*cells, f"ID {result.student_id}" if result.student_id else ""])
    return new_csv(rows)


def page_names(results: list[Result]) -> list[str]:
    """File names that are safe and distinct on every system."""
    names, used = [], Counter[str]()
    for result in results:
        name = unicodedata.normalize("NFC", result.student)
        parts = keep_word_characters(name, " ", also="-").split()
        number = keep_word_characters(result.platform_id, "_")
        parts += [number] if number not in "_".join(parts) else []
        stem = "_".join(parts).strip("_-")[:60] or "student"
        stem += "_" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem.lower()) else ""
        used[stem.casefold()] += 1
        count = used[stem.casefold()]
        names.append(f"{stem}.html" if count == 1 else f"{stem}.{count}.html")
    return names


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("labkit.grading"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(markdown=_markdown, prompt=_prompt, number=number_text)
    return templates


def _class_figures(assignment: Assignment, results: list[Result]) -> dict[str, Any]:
    """Doubtful work is not counted: a run that failed says nothing of what a student knows."""
    graded = [r for r in results if r.status in ("graded", "incomplete") and r.marks]
    scores = [result.score for result in results if result.score is not None]
    outcomes, misconceptions = [], dict[str, Misconception]()
    for name, exercise in assignment.tasks.items():
        marks = [result.marks[name] for result in graded if name in result.marks]
        if not exercise.is_written:
            statuses = (_COUNTED_AS.get(mark.status, mark.status) for mark in marks)
            outcomes.append((exercise, Counter(statuses)))
        for student, mark in enumerate(marks):
            if mark.mistake:
                # One misconception has one name in every exercise, but a letter is one question's.
                label = _label(exercise, mark.mistake)
                group = f"{name} {label}" if exercise.options else label
                found = misconceptions.setdefault(group, Misconception(label))
                found.messages.append(mark.message)
                found.students.add(student)
                found.exercises[name] = exercise
    return {
        "counts": Counter(result.status for result in results),
        "graded": len(graded),
        "scores": scores,
        "mean": round(statistics.mean(scores), 1) if scores else None,
        "median": statistics.median(scores) if scores else None,
        "bins": _histogram(scores, assignment.out_of),
        "outcomes": outcomes,
        "misconceptions": sorted(misconceptions.values(), key=lambda found: -len(found.students)),
    }


def _label(task: Task, mistake: str) -> str:
    if option := task.options.get(mistake.removeprefix("chose_")):
        return f"Chose “{option}”"
    name = mistake.partition(" ")[0]  # A second route to one mistake has a number after it.
    return re.sub(_INITIALS, lambda word: word[0].upper(), name.replace("_", " ").capitalize())


def _histogram(scores: list[float], most: float) -> list[tuple[str, int]]:
    """Bins of whole points and equal width, from the top down so that full marks close the last."""
    width = int(most // 21) + 1
    lows = range(int(most) - width + 1, -width, -width)
    return [
        (
            f"{low}" if width == 1 else f"{max(low, 0)}–{low + width - 1}",
            sum(low <= score < low + width for score in scores),
        )
        for low in reversed(lows)
    ]


@lru_cache(maxsize=512)
def _markdown(text: str) -> Markup:
    return Markup(message_reader().render(text))


@lru_cache(maxsize=512)
def _prompt(text: str) -> Markup:
    return Markup(prompt_reader().render(text))
