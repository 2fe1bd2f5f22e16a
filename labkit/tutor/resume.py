"""Bring a fresh kernel back to where the student stopped."""

import re

from IPython.utils.capture import capture_output

from labkit import style, worked
from labkit.exercises.givens import drawing_aside, quietly
from labkit.exercises.verdict import joined, quoted
from labkit.tutor.code import is_only_about_lab
from labkit.tutor.feedback import show
from labkit.tutor.kernel import Kernel, Run
from labkit.tutor.progress import DONE, Progress
from labkit.tutor.trial import refuse_input
from labkit.worked import Cell, Worked

_UNANSWERED = re.compile(r'(?m)(=|return) \.\.\. *(#.*)?$|= """\n\.\.\.\n"""')


def resume(
    kernel: Kernel,
    notebook: Worked | None,
    cells: list[Cell],
    progress: Progress,
    labels: dict[str, str],
) -> None:
    """Run `cells` unseen, as far as the student got. A cell that fails is passed over."""
    if kernel.is_replaying:  # The student has kept their `lab.resume()` cell.
        return
    unsaved = progress.answers(notebook)
    on_page = {worked.checked_in(cell["source"]): cell["source"] for cell in cells}
    cells = [
        cell | {"source": unsaved.get(worked.checked_in(cell["source"]), cell["source"])}
        for cell in cells
        if cell["cell_type"] == "code"
    ]
    reached = [number for number, cell in enumerate(cells, 1) if _was_reached(cell, progress)]
    to_run, outer_run, broken = cells[: max(reached, default=0)], kernel.run, []
    kernel.is_replaying = True
    try:
        for cell in to_run:
            if not _run_unseen(kernel, cell):
                broken.append(_title(cell, labels))
    finally:
        kernel.is_replaying, kernel.run = False, outer_run

    asked = [worked.checked_in(cell["source"]) for cell in cells]
    behind = [labels[name] for name in asked[: len(to_run)] if name in labels]
    ahead = [labels[name] for name in asked[len(to_run) :] if name in labels]
    message = (
        f"Your cells have run again, up to {behind[-1]}." if behind else "You are at the start."
    )
    if behind and not asked[len(to_run) - 1]:
        message = f"{message[:-1]} and the cells that you ran after it."
    if broken:
        message += f" Passed over, because of an error: {joined(broken)}."
    message += f" Next comes {ahead[0]}." if ahead else ""
    statuses = progress.statuses(notebook)
    again = [labels[name] for name in labels if statuses.get(name, "blank") not in (*DONE, "blank")]
    message += f" Still to mend: {joined(again)}." if again else ""
    if any("explore." in cell["source"] for cell in to_run):
        message += " To use a slider above, run its cell again."
    for name, code in unsaved.items():
        if notebook and name in labels and code.strip() != on_page.get(name, "").strip():
            message += (
                f"\n\nYour last answer to {labels[name]} was not saved. If its cell shows an older "
                f"one, paste this in:\n\n```python\n{code}\n```"
            )
    show("Back where you stopped.", message, style.GREEN)


def _was_reached(cell: Cell, progress: Progress) -> bool:
    code = cell["source"]
    is_answered = worked.checked_in(code) and not _UNANSWERED.search(code)
    is_opening = re.search(r"(?m)^lab *=|^lab\.expect\(", code)
    return (
        bool(is_opening)
        or not is_only_about_lab(code)
        and bool(is_answered or progress.has_run(code))
    )


def _run_unseen(kernel: Kernel, cell: Cell) -> bool:
    code = cell["source"]
    if any(output.get("ename") == "KeyboardInterrupt" for output in cell.get("outputs", [])):
        return False  # It had to be stopped last time.
    kernel.history.append(code)
    kernel.run = run = Run(code, cell.get("id"))
    if kernel.follower:
        kernel.follower._before_cell(run)
    failure = None
    with capture_output(), quietly(), drawing_aside():
        # Installing and asking are not to be repeated behind the student's back.
        python = kernel.shell.transform_cell(re.sub(r"(?m)^(!|%pip |%conda ).*", "", code))
        kernel.variables.setdefault("input", refuse_input)
        try:
            exec(compile(python, kernel.shell.compile.cache(python), "exec"), kernel.variables)
        except (Exception, SystemExit) as error:
            failure = error
        finally:
            if kernel.variables.get("input") is refuse_input:
                del kernel.variables["input"]
        if kernel.follower:
            kernel.follower._after_cell(run, failure)
    return failure is None


def _title(cell: Cell, labels: dict[str, str]) -> str:
    first_line = cell["source"].strip().partition("\n")[0][:40]
    return labels.get(
        worked.checked_in(cell["source"]), f"the cell that begins {quoted(first_line)}"
    )
