"""Name each student's feedback as their platform's bulk upload wants it."""

import json
import re
from pathlib import PurePosixPath
from typing import Any

from labkit.grading.result import Result
from labkit.grading.roster import Roster
from labkit.grading.spelling import keep_word_characters, whole_number


def returned_name(result: Result, page: str, roster: Roster | None, platforms: set[str]) -> str:
    """The name in return.zip, or "" if the platform could not deliver it to the right student."""
    is_uploader = not result.is_assigned
    if result.platform == "Canvas" and is_uploader:
        # Canvas finds the upload by the numbers in its name, and reuses its first file name.
        name = PurePosixPath(result.file).name  # Feedback would not open under a PDF's name.
        would_open = not result.unreadable or name.endswith((".ipynb", ".html"))
        return name if would_open and "_question_" not in result.file else ""
    if result.platform == "Moodle" and is_uploader:
        folder = re.search(r"[^/]*?_assignsubmission_", result.file)
        return f"{folder[0]}file/feedback.html" if folder else ""
    if roster and roster.platform == "Moodle" and result.roster_rows:
        student = next(s for s in roster.students if s.row == result.roster_rows[0])
        name = " ".join(keep_word_characters(student.name, " ", also="-").split())
        number = whole_number(student.internal_label)
        return "" if student.group else f"{name}_{number}_assignsubmission_file/feedback.html"
    return "" if platforms & {"Canvas", "Moodle"} else page


def as_notebook(page: str) -> bytes:
    """One Markdown cell. On a single line, all of it is HTML and none is read as Markdown."""
    body = page.partition("<body>")[2].rpartition("</body>")[0].strip()
    parts = re.split(r"(?s)(<pre\b.*?</pre>)", body)
    body = "".join(p.replace("\n", "&#10;" if p.startswith("<pre") else " ") for p in parts)
    body = body.translate({ord(c): f"&#{ord(c)};" for c in "$\\`\r"})
    source = f'<div class="mathjax_ignore tex2jax_ignore">{body}</div>'
    return notebook_of({"cell_type": "markdown", "source": source})


def notebook_of(cell: dict[str, Any]) -> bytes:
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [cell | {"id": "only", "metadata": {}}]
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook).encode("ascii")
