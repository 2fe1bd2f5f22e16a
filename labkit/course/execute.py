"""Run a notebook, and tidy its outputs so that the same source always gives the same file."""

import base64
import io
import re
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from PIL import Image

from labkit.course.cells import without_claims
from labkit.errors import LabkitError
from labkit.exercises.records import ANSWER_TYPE

SECONDS_PER_CELL = 600
_WIDGET = "application/vnd.jupyter.widget-view+json"


def execute(notebook: NotebookNode, folder: Path, name: str) -> None:
    """Run `notebook` in `folder`, then drop its claims cells."""
    client = NotebookClient(
        notebook,
        timeout=SECONDS_PER_CELL,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        client.execute(cwd=str(folder))
    except (CellExecutionError, CellTimeoutError) as error:
        trace = strip_ansi(str(error))
        raise LabkitError(f"A cell of {name} failed. Mend it and build again.\n{trace}") from error
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    notebook.cells = without_claims(notebook.cells)
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code_cells, start=1):
        cell.execution_count = count
        for output in cell.outputs:
            _tidy(output, cell)
        # Printed results and checks are the outputs that nbval compares.
        if any("text" in out or ANSWER_TYPE in out.get("data", {}) for out in cell.outputs):
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), "nbval-check-output"]


def _tidy(output: NotebookNode, cell: NotebookNode) -> None:
    if "execution_count" in output:
        output.execution_count = cell.execution_count
    if "text" in output:
        output.text = _stop_clock(output.text)
    data = output.get("data", {})
    if ANSWER_TYPE in data:
        data[ANSWER_TYPE]["made_by"] = []  # as under nbval, whose kernel keeps no history
    data.pop(_WIDGET, None)  # an explorer's still picture stays
    for kind in data.keys() & {"text/plain", "text/html", "text/latex"}:
        data[kind] = _stop_clock(data[kind])
    if "image/png" in data:
        data["image/png"] = _shrink(data["image/png"])
        output.metadata.setdefault("image/png", {})["alt"] = cell.metadata.get(
            "alt", data["text/plain"]
        )


def _shrink(png: str) -> str:
    """A figure needs few colours, and with 256 it takes a third of the space."""
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    shrunk = io.BytesIO()
    on_white.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(shrunk, "png", optimize=True)
    return base64.b64encode(shrunk.getvalue()).decode("ascii")


def _stop_clock(text: str) -> str:
    """Blank the date and time in a statsmodels summary."""
    if "Dep. Variable" not in text:
        return text
    text = re.sub(r"(?<=<td>)\d\d:\d\d:\d\d|(?<=  )\d\d:\d\d:\d\d", " " * 8, text)
    return re.sub(r"\w{3}, \d\d \w{3} \d{4}", " " * 16, text)
