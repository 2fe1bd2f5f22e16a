"""Turn a submission's answers into marks, and decide whether the score can be trusted."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import matplotlib

from labkit.exercises import Source, Verdict, Work, normalise_id
from labkit.exercises.data_files import data_files
from labkit.exercises.lineage import Lineage, variables_in
from labkit.exercises.origins import altered, given_statements, made_with
from labkit.exercises.records import ANSWER_FORMAT
from labkit.grading import doubts
from labkit.grading.answer_text import answer_text
from labkit.grading.doubts import about
from labkit.grading.editions import allow_for_edition
from labkit.grading.freshness import out_of_date
from labkit.grading.notebook import Notebook, Record
from labkit.grading.record import digest
from labkit.grading.result import FULL, Mark, Result, encodable, tidy, total
from labkit.grading.runner import Run
from labkit.grading.shortcuts import speed_up_formulas
from labkit.grading.stray_words import StrayWords

MAX_ANSWER_MB = 5
_EARLIER_ANSWERS = 10  # How many answers before the last are looked at, for each exercise.
_BLANK = {"kind": "blank"}

ByName = dict[str, list[Record]]


@dataclass
class Sheet:
    """The marks for one set of answers: a run's, or those that the checks saved."""

    student_ids: list[str]
    marks: dict[str, Mark] = field(default_factory=dict)
    counted: dict[str, Record] = field(default_factory=dict)
    displaced: list[str] = field(default_factory=list)  # Right somewhere, but not where it counts.


class Marker:
    """Holds the key. It lives in the grader, and sees only plain data."""

    def __init__(self, source: Source) -> None:
        speed_up_formulas()
        matplotlib.use("agg")  # A solution may draw, and no window should open for it.
        self.source = source
        self._key = lru_cache(maxsize=2)(source.key)
        # A key that cannot be worked out should stop the grader now, not mark everyone down.
        for name in source.exercises:
            self._key("").form(name)
        self._given = given_statements(source)
        self._files = data_files(source)
        self._made_with = made_with(source, self._files)
        self._stray_words = StrayWords(source)

    def mark(self, result: Result, notebook: Notebook, run: Run | None) -> Result:
        """Complete `result` from a run or, with no run, from the answers that the checks saved."""
        page = Lineage(notebook.cells)
        records = [r for r in notebook.saved if r.get("lab") == self.source.name]
        known = [r for r in records if r.get("format", 1) in range(1, ANSWER_FORMAT + 1)]
        sheet = saved = self._sheet(self._ids(known), self._by_name(known), {}, notebook, page)
        result.saved_score = total(saved.marks) if known else None
        stray = self._stray_words.find(notebook)
        if run:
            sheet = self._mark_run(result, notebook, run, saved, page)
        elif len(known) < len(records):
            result.doubts.append("A newer labkit saved its answers. Update yours, and grade again.")
            return result
        else:
            self._mark_saved(result, notebook, saved, stray)

        lost = self._lost(sheet)
        questions = [name for name, exercise in self.source.exercises.items() if exercise.options]
        result.doubts += [
            *about(
                "The answer that counts is not right, but another in the notebook is, for",
                sheet.displaced,
            ),
            *self._other_data(notebook, page, sheet, saved),
            *doubts.of_answers(notebook, lost, stray, questions),
        ]
        for name in result.marks:
            self._show_work(result, name, notebook, sheet, stray.get(name, ""))
        allow_for_edition(result, notebook, self.source)
        ids = sheet.student_ids
        result.student_id = tidy(ids[-1], 100)
        if len(set(ids) - {""}) > 1:
            result.doubts += about("It uses several student IDs", map(tidy, sorted(set(ids))[:5]))
        elif self.source.is_homework and not ids[-1] and result.marks:
            result.doubts.append("The student ID is blank.")
        return result

    def _show_work(
        self, result: Result, name: str, notebook: Notebook, sheet: Sheet, stray: str
    ) -> None:
        """Add what the student's feedback and the marking desk show of one answer."""
        exercise, mark = self.source.exercises[name], result.marks[name]
        if exercise.kind == "written":
            if stray and not mark.text:
                mark = result.marks[name] = Mark("recorded", text=_encodable(stray))
            is_tried = not mark.is_empty or notebook.attempts(name)
            mark.is_waiting = bool(exercise.points and is_tried)
        elif name in sheet.counted:
            answer = sheet.counted[name]["answer"]
            mark.answer = _encodable(answer_text(answer, exercise))
            mark.fingerprint = digest(answer) if mark.status == "wrong" else ""
        mark.cells = notebook.cells_for(name)
        mark.code = _encodable("\n\n".join(notebook.cells[cell] for cell in mark.cells))[:4_000]
        # An untouched exercise's key is not worth the time that it takes.
        if exercise.solve and mark.status not in FULL and (result.doubts or mark.answer):
            key = self._key(sheet.student_ids[-1])
            mark.expected = answer_text(key.result(name, exercise.solve), exercise)

    def _mark_saved(
        self, result: Result, notebook: Notebook, sheet: Sheet, stray: dict[str, str]
    ) -> None:
        result.errors += [notebook.describe_error(cell, e) for cell, e in notebook.failed.items()]
        result.notes.append("Marked from the saved checks; no code was run.")
        if not sheet.counted:
            result.doubts.append(
                "The notebook has no saved checks. Its outputs were cleared, or it never ran."
            )
            return
        result.marks, lost, student_id = sheet.marks, self._lost(sheet), sheet.student_ids[-1]
        stale = out_of_date(notebook, sheet.counted, sheet.counted.keys() - lost.keys())
        for name, record in sheet.counted.items():
            if self.source.exercises[name].kind == "written" and name in stale and name in stray:
                sheet.marks[name].text = ""  # The words in the cell are the later ones.
            if name in lost and name not in stale and self._ids([record]) != [student_id]:
                stale.append(name)
        if self.source.is_homework and student_id not in (notebook.student_ids or [student_id]):
            result.doubts.append("The student ID was changed after the answers were saved.")
        result.doubts += doubts.of_saved(notebook, lost, self.source.is_homework)
        result.doubts += about(
            "The code, data or ID changed after the answer was saved, for",
            (name for name in stale if self.source.exercises[name].points),
        )

    def _mark_run(
        self, result: Result, notebook: Notebook, run: Run, saved: Sheet, page: Lineage
    ) -> Sheet:
        checks = self._by_name(run.of_kind("check"))
        unreached = self._by_name(run.of_kind("unreached"))
        variables = self._by_name(run.of_kind("variable"))
        gone = {n: v for n, v in variables.items() if n not in checks and n not in unreached}
        # A lecture may work out an exercise's answer itself, but a handout never does.
        others = variables if self.source.is_homework else {}
        sheet = self._sheet(self._ids(run.of_kind("lab")), checks | gone, others, notebook, page)
        result.marks, result.run_score = sheet.marks, total(sheet.marks)
        errors = {
            e["cell"]: e for e in run.of_kind("error") if 0 <= e["cell"] < len(notebook.cells)
        }
        result.errors += [
            notebook.describe_error(cell, e.get("text")) for cell, e in errors.items()
        ]

        lost = self._lost(sheet)
        cut_off = {name: records[-1]["cell"] for name, records in unreached.items()}
        for name in cut_off.keys() & lost.keys() - sheet.counted.keys():
            stopped = f"Code cell {cut_off[name] + 1} stopped before its check."
            sheet.marks[name].message = f"{stopped} {sheet.marks[name].message}".strip()
        result.doubts += about(
            f"The saved checks score {total(saved.marks):g}, but the run scores "
            f"{result.run_score:g}. Worth more when saved",
            (name for name in lost if saved.marks[name].points > lost[name].points),
        )
        if sheet.counted or run.gave_up:
            result.doubts += map(tidy, doubts.of_run(run, notebook, page, lost, cut_off))
        else:
            result.doubts.append("The run gave no answer to any exercise.")
        return sheet

    def _other_data(
        self, notebook: Notebook, page: Lineage, sheet: Sheet, saved: Sheet
    ) -> list[str]:
        """Wrong answers are not to be trusted if the notebook's data is not the key's."""
        stamp, found = notebook.made_with, set[str]()
        changed = {
            name for name, digest in self._made_with.items() if stamp.get(name, digest) != digest
        }
        for name, mark in self._lost(sheet).items():
            if mark.status != "blank" and name in sheet.counted.keys() & self._given:
                found.update(altered(self._given[name], page), changed & self._given[name].keys())
                # A run reads today's files, so an old file matters only to a number typed in.
                if sheet.counted[name].get("answer") == saved.counted.get(name, {}).get("answer"):
                    found.update(changed & self._files.keys())
        return about(
            "The notebook and the source do not make the same data. Was one of them edited after "
            "the release? They differ in",
            sorted(found),
        )

    def _sheet(
        self, ids: list[str], answers: ByName, others: ByName, notebook: Notebook, page: Lineage
    ) -> Sheet:
        """The last answer that is not blank counts. A right one that it displaced is a doubt."""
        sheet, work = Sheet(ids), Work(self._key(ids[-1]))
        for name, exercise in self.source.exercises.items():
            records = _distinct(answers.get(name, []))
            filled = [r for r in records[:-1] if r["answer"] != records[-1]["answer"]]
            sheet.marks[name], made_by = Mark("missing"), page.behind_check(name)
            for record in reversed(records):
                verdict = work.accept(name, record["answer"], made_by)
                sheet.counted[name] = record
                sheet.marks[name] = _mark(verdict, record, exercise.points)
                if verdict.status != "blank":
                    break
            uses = variables_in(made_by)
            is_empty = sheet.marks[name].is_empty and exercise.points
            if is_empty and notebook.attempts(name) and (unsure := work.fails_with(name, uses)):
                # The status stays, as Gradescope shows it at once and must give no key away.
                sheet.marks[name].message = unsure.message
                sheet.marks[name].follows = [*unsure.follows]
            if sheet.marks[name].status not in FULL and any(
                work.judge(name, rival["answer"]).status in FULL
                for rival in filled + _distinct(others.get(name, []))
            ):
                sheet.displaced.append(name)
        return sheet

    def _lost(self, sheet: Sheet) -> doubts.Lost:
        automatic = {n: e.points for n, e in self.source.exercises.items() if e.kind != "written"}
        return {name: m for name, m in sheet.marks.items() if m.points < automatic.get(name, 0)}

    def _by_name(self, records: Sequence[Record]) -> ByName:
        found: ByName = {}
        for record in records:
            if isinstance(name := record.get("name"), str) and name in self.source.exercises:
                found.setdefault(name, []).append(record)
        return found

    def _ids(self, records: Sequence[Record]) -> list[str]:
        ids = [normalise_id(record.get("student_id")) for record in records]
        return ids if ids and self.source.is_homework else [""]


def _distinct(records: Sequence[Record]) -> list[Record]:
    """The first few records with different answers, then the last that is not blank."""
    records = [record for record in records if record.get("answer") != _BLANK] or records
    texts = [json.dumps(record.get("answer")) for record in records]
    pairs = list(dict(zip(texts[:-1], records, strict=False)).items())[:_EARLIER_ANSWERS]
    huge = {"kind": "other", "what": "far more than any exercise asks for"}
    return [
        {**record, "answer": record.get("answer") if len(text) < MAX_ANSWER_MB * 10**6 else huge}
        for text, record in [*pairs, *zip(texts[-1:], records[-1:], strict=True)]
    ]


def _mark(verdict: Verdict, record: Record, points: float) -> Mark:
    if verdict.status == "recorded":
        return Mark("recorded", text=_encodable(record["answer"]["value"]))
    earned = points if verdict.credit == 1 else round(points * verdict.credit, 2)
    # The message of a right answer explains the solution, so it is not passed on.
    message = "" if verdict.status in ("right", "blank") else _encodable(verdict.message)
    return Mark(verdict.status, earned, verdict.mistake, message, follows=list(verdict.follows))


def _encodable(text: str) -> str:
    return encodable(text[:20_000])
