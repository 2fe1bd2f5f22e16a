"""Make grades.csv, a feedback page for each student, and the class report."""

import csv
import io
import re
import statistics
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from labkit.exercises import Exercise, Source
from labkit.grading.marks_folder import REPORT
from labkit.grading.result import Result
from labkit.grading.spelling import keep_word_characters
from labkit.prose import message_reader, prompt_reader

_FIRST_COLUMNS = ["student", "file", "status", "score", "out_of"]
_LAST_COLUMNS = ["reason", "run_score", "saved_score", "student_id", "late", "feedback"]
_LAST_COLUMNS += ["id_as_text"]  # A spreadsheet makes 4825 of 004825, but leaves "ID 004825".
_INITIALS = r"(?i)\b(r?mse|map?e|sd|auc|roc|[ab]ic|vif|cv|fpr|npv|hac|hc\d|f1)\b"


@dataclass
class Misconception:
    label: str
    messages: list[str] = field(default_factory=list)
    students: set[int] = field(default_factory=set)
    exercises: dict[str, Exercise] = field(default_factory=dict)

    @property
    def message(self) -> str:
        return statistics.mode(self.messages)

    @property
    def sections(self) -> list[str]:
        found = (exercise.reteach or exercise.section for exercise in self.exercises.values())
        return list(filter(None, dict.fromkeys(found)))


def out_of(source: Source) -> float:
    return round(sum(exercise.points for exercise in source.exercises.values()), 6)


def pages(source: Source, results: list[Result], remarks: list[str]) -> dict[str, bytes]:
    """The class report and each student's feedback, by their names in the marks folder."""
    templates = Environment(
        loader=PackageLoader("labkit.grading"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(markdown=_markdown, prompt=_prompt, number=_number)
    templates.globals.update(source=source, out_of=out_of(source))
    rows = list(zip(results, _page_names(results), strict=True))

    feedback = templates.get_template("feedback.html")
    texts = {f"feedback/{name}": feedback.render(result=result) for result, name in rows}
    texts[REPORT] = templates.get_template("report.html").render(
        rows=rows, remarks=remarks, **_class_figures(source, results)
    )
    return {name: text.encode("utf-8") for name, text in texts.items()}


def grades_csv(source: Source, results: list[Result]) -> bytes:
    taken = _FIRST_COLUMNS + _LAST_COLUMNS
    names = [f"{name} (exercise)" if name in taken else name for name in source.exercises]
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow([*_FIRST_COLUMNS, *names, *_LAST_COLUMNS])
    for result, page in zip(results, _page_names(results), strict=True):
        points = [
            _number(result.marks[name].points) if result.status == "graded" else ""
            for name in source.exercises
        ]
        cells = [result.student, result.file, result.status, _number(result.score)]
        cells += [_number(out_of(source)), *points, result.reason]
        cells += [_number(result.run_score), _number(result.saved_score), result.student_id]
        cells += ["yes" if result.late else "", f"feedback/{page}"]
        cells += [f"ID {result.student_id}" if result.student_id else ""]
        writer.writerow(map(_as_text, cells))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula, even if it splits lines at ";"."""
    return re.sub(r"""(^|;)(?=[\s"]*[=+\-@])""", r"\1'", cell)


def _page_names(results: list[Result]) -> list[str]:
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


def _class_figures(source: Source, results: list[Result]) -> dict[str, Any]:
    """Only graded work is counted: a run that failed says nothing of what a student knows."""
    graded = [result for result in results if result.status == "graded"]
    scores = [result.score or 0 for result in graded]
    outcomes, misconceptions = [], dict[str, Misconception]()
    for name, exercise in source.exercises.items():
        marks = [result.marks[name] for result in graded]
        if exercise.kind != "written":
            statuses = ("right" if mark.status == "followed" else mark.status for mark in marks)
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
        "scores": scores,
        "mean": round(statistics.mean(scores), 1) if scores else None,
        "median": statistics.median(scores) if scores else None,
        "bins": _histogram(scores, out_of(source)),
        "outcomes": outcomes,
        "misconceptions": sorted(misconceptions.values(), key=lambda found: -len(found.students)),
    }


def _label(exercise: Exercise, mistake: str) -> str:
    if option := exercise.options.get(mistake.removeprefix("chose_")):
        return f"Chose “{option.text}”"
    name = exercise.mistakes[mistake].name if mistake in exercise.mistakes else mistake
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


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:g}"
