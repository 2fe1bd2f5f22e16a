"""Catch a wrong or missing tag, which would hand students a solution or lose an exercise."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

from labkit.exercises import Source
from labkit.exercises.percent import Cell
from labkit.exercises.source import defined_name

_TAGS = ["given", "exercise", "key", "claims", "slide", "skip", "folded", "home"]
# Text and not syntax, because a forgotten `# %%` leaves the code inside a Markdown cell.
_EXERCISE = re.compile(
    r"^(?:@(?:[\w.]+\.)?(?:exercise|mistake)\b|\w+ *= *(?:[\w.]+\.)?(?:question|written)\().*",
    re.MULTILINE,
)


def tag_faults(source: Source) -> Iterator[str]:
    """What is wrong with the source's tags, each with its line."""
    for cell in source.all_cells:
        yield from (f"line {cell.line - 1}: {fault}" for fault in _marker_faults(cell))
        found = _EXERCISE.search(cell.text)
        if "exercise" in cell.tags and cell.kind == "code":
            names = {defined_name(statement) for statement in ast.parse(cell.code).body}
            if not found and not names & source.exercises.keys():
                yield (
                    f'line {cell.line}: this cell is tagged "exercise", or is a sub-cell of one '
                    "that is, but holds none. Put @exercise() above its function, or start a "
                    "lecture cell with a plain # %%"
                )
        elif found:
            line = cell.line + cell.body.partition(found[0])[0].count("\n")
            yield (
                f"line {line}: {found[0][:50]} holds an answer, "
                'so it belongs in a cell that starts # %% tags=["exercise"]'
            )


def _marker_faults(cell: Cell) -> Iterator[str]:
    for tag in cell.tags:
        if tag not in _TAGS and (near := get_close_matches(tag.lower(), _TAGS, 1, 0.75)):
            yield f'"{tag}" is not a tag. Did you mean "{near[0]}"?'
    if "exercise" in cell.tags and (cell.kind != "code" or {"given", "claims"} & set(cell.tags)):
        yield 'an exercise needs a code cell of its own, tagged neither "given" nor "claims"'
    if "active" in cell.metadata or any(tag.startswith("active-") for tag in cell.tags):
        yield 'a cell cannot be switched on or off with "active". To hide it, tag it "key"'
