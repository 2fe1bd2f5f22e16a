"""A lesson's cells with their outputs, without running it again if that can be helped."""

import nbformat
from nbformat import NotebookNode

from labkit.course.build import run_notebook
from labkit.course.cells import make_notebook, without_claims
from labkit.course.frames import add_frames
from labkit.exercises import Source


def cells_with_outputs(source: Source) -> list[NotebookNode]:
    """The lesson's cells. Outputs come from its built notebook or, if that is stale, a new run."""
    cells = without_claims(make_notebook(source).cells)
    built = _built_cells(source)
    if [cell.source for cell in built] != [cell.source for cell in cells]:
        print(f"Running {source.path.name}, which has no up-to-date notebook.", flush=True)
        built = run_notebook(source).cells
    for cell, twin in zip(cells, built, strict=True):
        if cell.cell_type == "code":
            cell.outputs = twin.outputs
    add_frames([cell for cell in cells if cell.cell_type == "code"], source.folder)
    return cells


def _built_cells(source: Source) -> list[NotebookNode]:
    """The built notebook's cells, if they ran once, in order, on today's data. Otherwise none."""
    path = source.folder / f"{source.name}.ipynb"
    try:
        cells = nbformat.read(path, as_version=4).cells
    except (OSError, ValueError, nbformat.ValidationError):
        return []
    code = [cell for cell in cells if cell.cell_type == "code"]
    in_order = all(cell.execution_count == count for count, cell in enumerate(code, start=1))
    failed = any(output.output_type == "error" for cell in code for output in cell.outputs)
    new_data = any(f.stat().st_mtime > path.stat().st_mtime for f in path.parent.glob("data/**/*"))
    return cells if in_order and not failed and not new_data else []
