"""Make a notebook run alone, by giving it a cell that holds all that it needs."""

import base64
import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from labkit.exercises import Source
from labkit.exercises.data_files import data_files, what_students_see
from labkit.exercises.source import CHECKS
from labkit.files import zipped
from labkit.paths import DATASETS, PACKED
from labkit.worked import UNPACKING

_PACKAGE = Path(__file__).resolve().parents[1]
_FOR_STUDENTS = ["analysis", "data", "exercises", "explore", "tutor"]
_SHARED = ["__init__", "cases", "errors", "paths", "style", "worked"]


def with_pack(notebook: NotebookNode, source: Source) -> NotebookNode:
    """The notebook with that cell, folded, above its first code."""
    loader = Path(__file__).with_name("assets").joinpath("unpack.py").read_text(encoding="utf-8")
    content = base64.b64encode(zipped(_contents(source))).decode("ascii")
    cell = new_code_cell(
        # Colab folds a cell by its title and `cellView`, and Jupyter by `source_hidden`.
        "#@title Run this cell first. It holds the course's checks and data.\n"
        f'{loader[loader.index(f"def {UNPACKING}") :]}\n\n{UNPACKING}("{content}")',
        id="labkit-pack",
        metadata={
            "cellView": "form",
            "jupyter": {"source_hidden": True},
            "slideshow": {"slide_type": "skip"},
        },
    )
    first = next(place for place, c in enumerate(notebook.cells) if c.cell_type == "code")
    # If that cell is passed over, Python's error quotes this line, and nothing else can speak.
    advice = "import labkit  # not found? Run the folded cell above, and not pip"
    opening = notebook.cells[first]
    opening.source = re.sub(r"(?m)^import labkit$", advice, opening.source)
    notebook.cells.insert(first, cell)
    return notebook


def _contents(source: Source) -> dict[str, bytes]:
    """A lesson brings its checks. A handout brings only what its own cells name."""
    parts = _FOR_STUDENTS + ["mistakes"] * (not source.is_homework)
    own = [path for part in parts for path in sorted((_PACKAGE / part).rglob("*"))]
    own = [path for path in own if path.suffix in (".py", ".csv")]
    own += [_PACKAGE / f"{name}.py" for name in _SHARED]
    files = {path.relative_to(_PACKAGE).as_posix(): path for path in own}

    text = what_students_see(source) if source.is_homework else source.whole_text
    for explorer in re.findall(r"explore\.(\w+)", text):  # It may have a data set of its own.
        code = files.get(f"explore/gallery/{explorer}.py")
        text += code.read_text(encoding="utf-8") if code else ""
    for table in sorted(DATASETS.glob("*.csv")):
        if re.search(rf"""["']{table.stem}["']""", text):
            card = table.with_suffix(".md")  # Its licence and credit go wherever it goes.
            files |= {f"datasets/{path.name}": path for path in (table, card)}
    extras = data_files(source)
    if not source.is_homework:
        extras |= {f"{CHECKS}/{name}": path for name, path in source.files.items()}
    files |= {f"{PACKED.name}/{name}": path for name, path in extras.items()}
    contents = {f"labkit/{name}": path.read_bytes() for name, path in files.items()}
    return contents | {"labkit/datasets/README": _NOTICE}


_NOTICE = (
    b"labkit is under the MIT licence, and lesson text under CC BY 4.0. Data: see each card.\n"
)
