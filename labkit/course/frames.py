"""Give an exported explorer a slider, over frames of its main control that are drawn here."""

import ast
import base64
import contextlib
from html import escape
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from labkit.course.markup import SLIDER
from labkit.exercises.givens import drawing_aside, quietly
from labkit.exercises.lineage import step_of, without_magics
from labkit.explore.canvas import WIDTH
from labkit.explore.controls import Slider
from labkit.explore.picture import Picture

MOST_STEPS = 30


def add_frames(cells: list[NotebookNode], folder: Path) -> None:
    """Add frames to the output of each of these code cells that ends in an explorer."""
    for place, cell in enumerate(cells):
        for output in cell.outputs:
            readout = output.get("metadata", {}).get("image/png", {}).get("readout")
            if readout is not None and output.output_type == "execute_result":
                code = [c.source for c in cells[: place + 1] if "labkit" not in c.metadata]
                with contextlib.chdir(folder), quietly(), drawing_aside():
                    explorer = _made_again(code, readout)
                    if explorer:
                        output.data[SLIDER] = _frames_html(explorer, cell.metadata.get("alt"))


def _made_again(cells: list[str], readout: list[str]) -> Picture | None:
    """A notebook holds only a picture, so the code runs again. It must give the same numbers."""
    # A shortcut misses what acts unseen, such as a random seed, and then all of it has to run.
    for choose in (_leading_to_last, list):
        with contextlib.suppress(Exception):
            *earlier, last = choose([s for c in cells for s in ast.parse(without_magics(c)).body])
            variables: dict[str, Any] = {"__name__": "__main__"}
            exec(compile(ast.Module(earlier, []), "<lesson>", "exec"), variables)
            explorer = eval(ast.unparse(last), variables)
            if [text for _, text in explorer.readout()] == readout:
                return explorer
    return None


def _leading_to_last(statements: list[ast.stmt]) -> list[ast.stmt]:
    kept, needed = statements[-1:], step_of(statements[-1]).reads
    for statement in reversed(statements[:-1]):
        step = step_of(statement)
        if isinstance(statement, ast.Import | ast.ImportFrom) or needed & (
            step.makes | step.changes
        ):
            kept.insert(0, statement)
            needed |= step.reads
    return kept


def _frames_html(explorer: Picture, alt: str | None) -> str:
    name, settings = explorer.main or next(iter(explorer.controls)), explorer.settings
    control, start = explorer.controls[name], settings[name]
    values = list(explorer.main_stops or control.spread(MOST_STEPS))
    if isinstance(control, Slider):
        values = sorted({*values, start})
    pictures, frames = {}, []
    for value in values:
        webp = explorer.set(**{name: value}).canvas.small_frame(explorer.now)
        pictures[value] = f"data:image/webp;base64,{base64.b64encode(webp).decode('ascii')}"
        frames.append(
            f'<div class="{"chosen" * (value == start)}" data-picture="{pictures[value]}" '
            f'data-setting="{escape(control.show(value))}">{explorer.readout_html()}</div>'
        )
    # A tick box that is off says nothing about the picture.
    fixed = "; ".join(
        f"{other.label}: {other.show(settings[key])}"
        for key, other in explorer.controls.items()
        if key != name and settings[key] is not False
    )
    return (
        f'<figure class="frames" data-prevent-swipe><label>{escape(control.label)} '
        f'<input type="range" autocomplete="off" max="{len(values) - 1}" '
        f'value="{values.index(start)}"> <output>{escape(control.show(start))}</output>'
        f"{f'<small>Fixed here. {escape(fixed)}</small>' if fixed else ''}</label>"
        f'<img src="{pictures[start]}" alt="{escape(alt or explorer.description)}" '
        f'style="--width:{WIDTH}px"><figcaption>{"".join(frames)}</figcaption></figure>'
    )
