"""The folder that `labkit grade` writes in, and which of its files are the grader's own."""

import csv
from contextlib import suppress
from pathlib import Path

from labkit.files import OutputFolder

GRADES, GRADEBOOK, REPORT = "grades.csv", "gradebook.csv", "report.html"
_SIGNATURE = b'<meta name="generator" content="labkit grade">'


def marks_folder(path: Path) -> OutputFolder:
    return OutputFolder(path, "grade", _is_ours)


def _is_ours(path: Path) -> bool:
    """Judge a file that the folder's list lacks, as in a folder from the first release."""
    if path.suffix == ".html":
        return _SIGNATURE in path.read_bytes()
    report = path.with_name(REPORT)
    if not (report.is_file() and _is_ours(report)):
        return False
    # One run writes all three within moments, and an edit comes later.
    is_of_that_run = abs(path.stat().st_mtime - report.stat().st_mtime) < 30
    return is_of_that_run and (path.name != GRADES or _adds_up(path))


def _adds_up(grades: Path) -> bool:
    """Copying a folder resets its dates, so look too for a mark that was typed in."""
    with suppress(ValueError, LookupError, csv.Error):
        rows = list(csv.DictReader(grades.read_text(encoding="utf-8-sig").splitlines()))
        return all(
            row["score"] in (row["run_score"], row["saved_score"])
            if row["status"] == "graded"
            else not row["score"]
            for row in rows
        )
    return False
