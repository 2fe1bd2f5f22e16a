"""Make a record of a marks folder that an earlier labkit wrote, which kept none."""

import html
import re
from pathlib import Path

from labkit.errors import LabkitError
from labkit.exercises import Source
from labkit.files import write_whole
from labkit.grading.assignment import Assignment
from labkit.grading.decisions import Decision, read_decisions, save_decisions
from labkit.grading.file_names import read_uploads
from labkit.grading.marks_folder import EARLIER, GRADEBOOK, GRADES, REPORT, is_our_page
from labkit.grading.record import Entry, Record, digest
from labkit.grading.result import Mark, Result, total
from labkit.grading.tables import from_text, number_in, read_table, shown

_COLUMNS = {"student", "file", "status", "score", "out_of", "reason", "run_score", "saved_score"}
_COLUMNS |= {"student_id", "late", "feedback"}
_ARTICLE = re.compile(r'(?s)<article class="(\w+)">.*?<code>(\w+)</code>(.*?)</article>')


def take_over(folder: Path, source: Source) -> Record:
    """The old files are copied to `record/earlier`, and marks typed into them become decisions."""
    record = Record(folder, Assignment.of(source))
    if not (folder / GRADES).is_file() or not is_our_page(folder / REPORT):
        return record
    table = read_table(folder / GRADES, lambda row, _: len(_COLUMNS & {*row}))
    if table is None or not _COLUMNS.issubset(table.header):
        raise LabkitError(
            f"{folder / GRADES} has lost some of its columns, so its marks cannot be taken over. "
            "Move it away, and grade the whole class again."
        )
    names = {name.removesuffix(" (exercise)") for name in {*table.header} - _COLUMNS}
    names -= {"id_as_text"}
    found = re.search("<title>(.*): class report", (folder / REPORT).read_text(encoding="utf-8"))
    title = html.unescape(found[1]) if found else ""
    is_alike = 2 * len(names & {*source.exercises, *source.retired}) > len(names)
    if not is_alike or (source.is_homework and title != source.title):
        raise another_assignment(folder, title, source)

    pages = [path for path in folder.glob("feedback/*.html") if is_our_page(path)]
    for path in [folder / GRADES, folder / GRADEBOOK, folder / REPORT, *pages]:
        if path.is_file():
            write_whole(folder / EARLIER / path.relative_to(folder), path.read_bytes())
    rows = [
        dict.fromkeys(table.header, "") | dict(zip(table.header, cells, strict=False))
        for cells in ([from_text(shown(text)) for text in row] for row in table.rows)
        if any(cells)
    ]
    uploads = read_uploads([row["file"] for row in rows], True, lambda name: b"")
    by_name, typed = {f"feedback/{path.name}": path for path in pages}, []
    for row in rows:
        page = by_name.get(row["feedback"])
        result = _result(row, page.read_text(encoding="utf-8") if page else "", record.assignment)
        if upload := uploads.get(row["file"]):
            result.platform, result.platform_id = upload.platform, upload.platform_id
        student = upload.student if upload else result.student
        who = student, result.platform, result.platform_id, result.late
        entry = Entry(digest([*row.values()]), "", *who, files=[], result=result)
        entry.page = f"{EARLIER}/{row['feedback']}" if page else ""
        record.entries.append(entry)
        if row["score"] and (result.doubts or number_in(row["score"]) != total(result.marks)):
            typed.append(Decision(result.student, points=row["score"]))
    already = read_decisions(folder)
    save_decisions(folder, [d for d in typed if d not in already], lambda decision: False)
    return record


def another_assignment(folder: Path, title: str, source: Source) -> LabkitError:
    return LabkitError(
        f"{folder} holds the marks of another assignment, {title}. Nothing was changed. Give "
        f"{source.name} a folder of its own with --out."
    )


def _result(row: dict[str, str], page: str, assignment: Assignment) -> Result:
    result = Result(row["student"], row["file"], late=bool(row["late"]))
    result.student_id, result.unreadable = row["student_id"], row["status"] == "unreadable"
    result.run_score, result.saved_score = map(number_in, (row["run_score"], row["saved_score"]))
    points = {n: number_in(row.get(f"{n} (exercise)", row.get(n, ""))) for n in assignment.tasks}
    if row["status"] != "graded" or None in points.values():
        result.doubts.append(row["reason"])
        return result
    if number_in(row["out_of"]) != assignment.out_of:
        result.doubts.append("It was marked out of another total. Grade its file again.")
    result.for_instructor.append(row["reason"])
    articles = {name: (status, body) for status, name, body in _ARTICLE.findall(page)}
    for name, task in assignment.tasks.items():
        status, body = articles.get(name, ("missing", ""))
        card = re.search(r'(?s)<div class="card">(.*?)(<p class="soft small">|</div>)', body)
        words = html.unescape(
            re.sub("<[^>]*>", "", re.sub("</?code>", "`", card[1] if card else ""))
        )
        said = {"text" if task.is_written else "message": words.strip()}
        result.marks[name] = Mark(status, points[name] or 0, **said)  # type: ignore[arg-type]
    automatic = result.saved_score if result.run_score is None else result.run_score
    if total(result.marks) not in (automatic, number_in(row["score"])):
        result.doubts.append("A mark was typed into grades.csv, and its score was not changed.")
    return result
