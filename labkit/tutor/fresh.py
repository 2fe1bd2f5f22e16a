"""Greet a student who runs a cell in the middle of a lesson before `lab` exists.

`labkit start` has each kernel run this file. It loads nothing heavy until it is needed.
"""

from pathlib import Path
from typing import Any


class NotStarted:
    """Stands in for `lab` until the notebook's first cell has run."""

    def __init__(self, shell: Any, name: str) -> None:
        self._shell, self._name = shell, name
        shell.user_ns["lab"] = self
        shell.events.register("post_run_cell", self._after_cell)

    def resume(self) -> None:
        from labkit import worked
        from labkit.tutor.kernel import kernel
        from labkit.tutor.page import labels_in, own_notebook
        from labkit.tutor.progress import Progress
        from labkit.tutor.resume import resume

        if notebook := own_notebook(self._shell.user_ns, self._name):
            progress = Progress(self._name, worked.course_folder(Path.cwd()))
            resume(kernel(), notebook, notebook.cells, progress, labels_in(notebook))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *args, **kwargs: self._greet()

    def _after_cell(self, result: Any) -> None:
        if self._shell.user_ns.get("lab") is self and isinstance(result.error_in_exec, NameError):
            self._greet()

    def _greet(self) -> None:
        from labkit.tutor.feedback import show

        show(
            "This kernel is new.",
            "It does not yet know the variables that the cells above make. Run `lab.resume()` in "
            "a new cell to get back to where you stopped, or run the notebook's first cell to "
            "start from the top.",
        )


def watch(shell: Any) -> None:
    from labkit.tutor.page import own_notebook
    from labkit.worked import UNPACKING

    notebook = own_notebook(shell.user_ns)
    # A packed notebook brings a labkit of its own, which this one must not get ahead of.
    if notebook and not any(UNPACKING in cell["source"] for cell in notebook.cells):
        NotStarted(shell, notebook.name)
