"""Turn a source into the cells of a notebook, with its exercises blank or solved."""

import ast
import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterator

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from labkit.course.dollars import with_plain_dollars
from labkit.course.slide_marks import mark_slides
from labkit.exercises import Exercise, Source
from labkit.exercises.data_files import data_files
from labkit.exercises.origins import made_with
from labkit.exercises.percent import Cell
from labkit.exercises.source import defined_name
from labkit.worked import cell_id

_NEW_CELL = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}
_LAB_LINE = re.compile(
    r"""^(lab = labkit\.(?:Lab|Homework)\(\s*)["'][^"']*["'](?:, own_checks=\w+)?""", re.MULTILINE
)
_TYPED_ID = re.compile(r"""(Homework\(\s*"[^"]*",\s*(?:student_id\s*=\s*)?)[^,)]+""")
_HANDING_IN = (
    "**Where to put this file.** Anywhere, under any name. It needs no other file, and runs in "
    "JupyterLab, in VS Code, on a JupyterHub or on Google Colab (*File > Upload notebook*).\n\n"
    "**What to hand in.** This one `.ipynb` file, run from the top and saved with its outputs. On "
    "Colab, get it with *File > Download > Download .ipynb*."
)


def make_notebook(source: Source, solved: bool = False) -> NotebookNode:
    """The notebook, not yet run. Its `claims` cells are still in it."""
    cells: list[NotebookNode] = []
    # An adapted lesson must never be judged by the course's lesson of the same name.
    opening = f'"{source.name}"' + ", own_checks=True" * source.has_own_checks
    for written in source.all_cells:
        if "exercise" in written.tags:
            for exercise in _exercises_in(written, source):
                marks = {"labkit": {"exercise": exercise.name}}
                for_home = {"tags": ["home"]} if "home" in written.tags else {}
                prompt = _prompt(exercise, source.is_homework)
                answer = _solved(exercise, source) if solved else _blank(exercise)
                check = f'lab.check("{exercise.name}", {exercise.name})'
                cells.append(new_markdown_cell(prompt, metadata=marks | for_home))
                cells.append(new_code_cell(f"{answer}\n\n{check}", metadata=marks))
        elif "key" not in written.tags:
            kept = {k: v for k, v in written.metadata.items() if k in ("tags", "alt", "jupyter")}
            kept |= {"jupyter": {"source_hidden": True}} if "folded" in written.tags else {}
            cell = _NEW_CELL[written.kind](written.text, metadata=from_dict(kept))
            # The file's name is the lesson's name, so a copied source needs no editing.
            cell.source, has_lab = _LAB_LINE.subn(rf"\1{opening}", cell.source)
            # An author's trial ID would otherwise give the whole class the same data.
            cell.source = _TYPED_ID.sub(r'\1""', cell.source) if has_lab else cell.source
            cells.append(cell)
            if has_lab and source.is_homework:
                cells.append(_forms_cell(source))
    for cell in (cell for cell in cells if cell.cell_type == "markdown"):
        cell.source = with_plain_dollars(cell.source)
    if source.is_homework:
        first_code = next((n for n, cell in enumerate(cells) if cell.cell_type == "code"), 0)
        cells.insert(first_code, new_markdown_cell(_HANDING_IN))
    else:
        mark_slides(cells)
    _give_ids(cells)
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel, "title": source.title})


def without_claims(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells that a reader sees."""
    return [cell for cell in cells if "claims" not in cell.metadata.get("tags", [])]


def _exercises_in(cell: Cell, source: Source) -> Iterator[Exercise]:
    names = [defined_name(statement) for statement in ast.parse(cell.code).body]
    return (source.exercises[name] for name in names if name in source.exercises)


def _prompt(exercise: Exercise, with_points: bool) -> str:
    label = exercise.label
    if with_points and exercise.points:
        label += f" ({exercise.points:g} point{'' if exercise.points == 1 else 's'})"
    parts = [f"**{label}.** {exercise.prompt}"]
    if (places := exercise.tolerance.decimals) is not None:
        unit = f"{places} decimal place{'' if places == 1 else 's'}" if places else "a whole number"
        parts.append(f"You may round to {unit}.")
    if exercise.scoring:
        parts.append(exercise.scoring.terms)
    if exercise.takes_several:
        parts.append("More than one option is right. Choose all that are.")
    if exercise.options:
        parts.append("\n".join(f"- **({k})** {o.text}" for k, o in exercise.options.items()))
    return "\n\n".join(parts)


def _blank(exercise: Exercise) -> str:
    if exercise.kind == "function":
        signature = exercise.solution.partition(":\n")[0]
        return f"{signature}:\n" + textwrap.indent(
            f"{exercise.starter}\nreturn ...".strip(), "    "
        )
    if exercise.takes_several:
        return f'{exercise.name} = ...  # your letters in quotes, as in "a, b"'
    if exercise.kind == "question":
        return f"{exercise.name} = ...  # your letter, in quotes"
    if exercise.kind == "written":
        return f'{exercise.name} = """\n...\n"""'
    return f"{exercise.starter}\n{exercise.name} = ...".strip()


def _solved(exercise: Exercise, source: Source) -> str:
    if exercise.kind == "question":
        return f'{exercise.name} = "{source.key().value(exercise.name)}"'
    if exercise.kind == "written":
        return f'{exercise.name} = """\n{textwrap.fill(exercise.why, 90)}\n"""'
    return exercise.solution


def _forms_cell(source: Source) -> NotebookNode:
    key = source.key()
    forms = {name: key.form(name) for name in source.exercises}
    trials = {name: e.trials for name, e in source.exercises.items() if e.trials}
    code = (
        "# Run this cell as it is: it tells the checks what form each answer takes.\n"
        f"lab.made_with = {json.dumps(made_with(source, data_files(source)))}\n"
        f"lab.expect(\n    {forms!r},\n    {trials!r},\n)"
    )
    return new_code_cell(code, metadata={"jupyter": {"source_hidden": True}})


def _give_ids(cells: list[NotebookNode]) -> None:
    """Ids come from the text, so that a rebuild changes only the cells that changed."""
    seen: Counter[str] = Counter()
    for cell in cells:
        seen[cell.source] += 1
        cell.id = cell_id(cell.source, seen[cell.source])
