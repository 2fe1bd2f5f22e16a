"""Mark a lesson of an earlier edition on the exercises that it was asked."""

import re

from labkit.exercises import Source
from labkit.grading.notebook import Notebook
from labkit.grading.result import Mark, Result, total


def allow_for_edition(result: Result, notebook: Notebook, source: Source) -> None:
    """Give each exercise that is newer than the notebook the student's average for the others."""
    prose = {cell.text for cell in source.all_cells}
    if source.is_homework or not result.marks or prose.issuperset(notebook.built_prose):
        return
    words = set(re.findall(r"\w+", notebook.code))
    newer = [name for name, e in source.exercises.items() if e.points and name not in words]
    asked = sum(e.points for name, e in source.exercises.items() if name not in newer)
    if not newer or not asked:
        return
    share = total(result.marks) / asked
    message = "Your edition of the lesson did not have this, so it counts as your average."
    for name in newer:
        points = round(share * source.exercises[name].points, 2)
        result.marks[name] = Mark("missing", points, message=message)
    result.notes.append(
        f"This is an earlier edition, which lacks {len(newer)} of the exercises. Each of those "
        "counts as the average of the others."
    )
