"""Write all that people read, from the marks as they stand."""

from dataclasses import dataclass
from pathlib import Path

from labkit.errors import LabkitError
from labkit.files import write_whole, zipped
from labkit.grading.decisions import DECISIONS, blank_decisions
from labkit.grading.gradebook import Gradebook
from labkit.grading.ledger import Ledger
from labkit.grading.marks_folder import GRADEBOOK, GRADES, REPORT, RETURN, marks_folder
from labkit.grading.record import RECORD, Record
from labkit.grading.reports import class_report, feedback_page, grades_csv, page_names
from labkit.grading.returns import as_notebook, returned_name


@dataclass
class Published:
    remarks: list[str]
    paths: list[str]  # each with any word on what it holds


def open_ledger(folder: Path) -> Ledger:
    if not (record := Record.read(folder)):
        raise LabkitError(
            f"{folder} holds no record of an assignment. Run `labkit grade` with --out {folder} "
            "first; that also takes over a folder from an earlier labkit."
        )
    return Ledger(record, record.roster())


def update(folder: Path, solutions: bool | None = None) -> tuple[Ledger, Published]:
    """Bring the folder's files up to date with the decisions. No notebook is run."""
    ledger = open_ledger(folder)
    if solutions is None:
        return ledger, publish(ledger)
    ledger.record.shows_solutions = solutions
    return ledger, publish(ledger, {RECORD: ledger.record.as_bytes()})


def publish(ledger: Ledger, record_files: dict[str, bytes] | None = None) -> Published:
    """`record_files` are written with the rest, so that all change together or none does."""
    record, roster, results = ledger.record, ledger.roster, list(ledger.results.values())
    assignment, folder, pages = record.assignment, record.folder, page_names(results)
    files = (record_files or {}) | {GRADES: grades_csv(assignment, results, pages)}
    paths, remarks = [str(folder / name) for name in (REPORT, GRADES, DECISIONS)], []
    if roster:
        gradebook = Gradebook(roster, assignment.names, record.column)
        filled = gradebook.fill(results, assignment.out_of)
        files[GRADEBOOK], remarks = filled.content, filled.remarks
        paths.append(f"{folder / GRADEBOOK}: {filled.count} scores in {gradebook.column}")

    returned, platforms = {}, {result.platform for result in results}
    for result, page in zip(results, pages, strict=True):
        text = feedback_page(assignment, result, record.shows_solutions)
        files[f"feedback/{page}"] = content = text.encode("utf-8")
        if result.status != "graded":
            continue
        if name := returned_name(result, page, roster, platforms):
            returned[name] = content if name.endswith(".html") else as_notebook(text)
        else:
            remarks.append(f"Not in {RETURN}, so send it yourself: feedback/{page}")
    files[RETURN] = zipped(returned)
    paths.append(f"{folder / RETURN}: feedback for {len(returned)}")

    if old := sum(not entry.files for entry in ledger.entries.values()):
        remarks.append(
            f"{old} marks come from an earlier labkit, which kept no notebooks. To apply a mended "
            "key to them, grade their files again."
        )
    strays = (name for names in record.strays.values() for name in names)
    remarks += [f"Ignored, as it is no notebook and belongs to nobody: {name}" for name in strays]
    files[REPORT] = class_report(ledger, pages, remarks).encode("utf-8")
    # What an earlier run left could be uploaded or sent out by mistake.
    left = marks_folder(folder).write(files, tidy=[GRADEBOOK, "feedback/*.html"])
    if not (folder / DECISIONS).exists():
        write_whole(folder / DECISIONS, blank_decisions())
    return Published(remarks + [f"Not ours, and left as it is: {path}" for path in left], paths)
