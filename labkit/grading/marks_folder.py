"""The folder that `labkit grade` writes in, and which of its files are the grader's own."""

from pathlib import Path

from labkit.files import OutputFolder

GRADES, GRADEBOOK, REPORT, RETURN = "grades.csv", "gradebook.csv", "report.html", "return.zip"
EARLIER = "record/earlier"
_SIGNATURE = b'<meta name="generator" content="labkit grade">'


def marks_folder(folder: Path) -> OutputFolder:
    def is_ours(path: Path) -> bool:
        """Judge a file that the folder's list lacks, as in a folder from the first release."""
        kept = folder / EARLIER / path.relative_to(folder)
        is_kept = kept.is_file() and kept.read_bytes() == path.read_bytes()
        return is_kept or path.parent == folder / "record" or is_our_page(path)

    advice = "Marks and comments go in decisions.csv. Move or delete this file, and try again."
    return OutputFolder(folder, "grade", is_ours, advice)


def is_our_page(path: Path) -> bool:
    return path.suffix == ".html" and path.is_file() and _SIGNATURE in path.read_bytes()
