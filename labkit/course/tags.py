"""Catch a wrong or missing tag, which would hand students a solution or lose an exercise."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

import jupytext

from labkit.exercises import Source
from labkit.exercises.source import defined_name

_TAGS = ["given", "exercise", "key", "claims", "slide", "skip"]
# Text and not syntax, because a forgotten `# %%` leaves the code inside a Markdown cell.
_EXERCISE = re.compile(
    r"^(?:@(?:[\w.]+\.)?(?:exercise|mistake)\b|\w+ *= *(?:[\w.]+\.)?(?:question|written)\().*",
    re.MULTILINE,
)


def tag_faults(source: Source) -> Iterator[str]:
    """Read the cells as the notebook's builder does, since that decides what students see."""
    for cell in jupytext.reads(source.text, fmt="py:percent").cells:
        tags = cell.metadata.get("tags", [])
        for tag in tags:
            if tag not in _TAGS and (near := get_close_matches(tag.lower(), _TAGS, 1, 0.75)):
                yield f'"{tag}" is not a tag. Did you mean "{near[0]}"?'
        if "exercise" in tags and cell.cell_type == "code":
            names = {defined_name(statement) for statement in ast.parse(cell.source).body}
            if not names & source.exercises.keys() and not _EXERCISE.search(cell.source):
                yield (
                    f'{_place(source, cell.source)}: this cell is tagged "exercise" but holds '
                    "none. Put @exercise() above its function"
                )
        elif found := _EXERCISE.search(cell.source):
            yield (
                f"{_place(source, cell.source[found.start() :])}: {found[0][:50]} holds an answer, "
                'so it belongs in a cell that starts # %% tags=["exercise"]'
            )


def _place(source: Source, code: str) -> str:
    before, found, _ = source.text.partition(code)
    return f"line {len(before.splitlines()) + 1}" if found else "in a Markdown cell"
