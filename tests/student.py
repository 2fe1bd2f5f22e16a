"""A real IPython in this process, with a student at its keyboard."""

import builtins
import json
import sys
import warnings
from types import SimpleNamespace

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from labkit import worked
from labkit.course.copies import copy_lessons


class Student:
    def __init__(self, folder):
        self.folder, self._shell, self._main = folder, None, sys.modules["__main__"]
        self._path, self._labkit = sys.path[:], _labkit_modules()
        self.restart()

    def restart(self):
        self.stop()
        config = Config(HistoryManager={"enabled": False}, InteractiveShell={"colors": "nocolor"})
        self._shell = InteractiveShell.instance(config=config)
        vars(self._shell.display_formatter)["format"] = lambda *args, **kwargs: ({}, {})
        self._shell.displayhook.write_output_prompt = lambda: None
        self.variables = self._shell.user_ns

    def stop(self):
        if self._shell:
            self._shell.restore_sys_module_state()
            InteractiveShell.clear_instance()
            sys.modules["__main__"] = self._main
            if sys.modules["labkit"] is not self._labkit["labkit"]:  # A handout brought its own.
                for name in _labkit_modules():
                    del sys.modules[name]
                sys.modules.update(self._labkit)
            sys.path[:] = self._path
            for name in ("__IPYTHON__", "display"):
                vars(builtins).pop(name, None)

    def run(self, code, cell_id=None):
        with capture_output() as shown, warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            result = self._shell.run_cell(code, store_history=True, cell_id=cell_id)
        plt.close("all")
        cards = [output.data for output in shown.outputs]
        return SimpleNamespace(
            cards=cards,
            said="\n".join(card.get("text/plain", "") for card in cards),
            printed=shown.stdout,
            complaints=shown.stderr + "".join(str(w.message) for w in warned if _is_shown(w)),
            failed=not result.success,
        )

    def answer(self, name, code):
        return self.run(f'{code}\n\nlab.check("{name}", {name})')

    def open(self, lesson):
        """Their own copy of a lesson."""
        copy_lessons(self.folder)
        self.notebook = worked.read(next(self.folder.glob(f"{lesson}*.ipynb")))

    def work_up_to(self, name, answers=None, skip_figures=True):
        """Run the cells above an exercise, typing `answers` into their cells on the way."""
        for cell in self.notebook.cells:
            if cell["cell_type"] != "code":
                continue
            asked = worked.exercise_of(cell)
            if asked == name:
                return
            if asked in (answers or {}):
                cell["source"] = f'{answers[asked]}\n\nlab.check("{asked}", {asked})'
            if not (skip_figures and "alt" in cell["metadata"]):
                cards = self.run(cell["source"]).cards
                cell["outputs"] = [{"output_type": "display_data", "data": c} for c in cards]

    def save(self):
        self.notebook.path.write_text(json.dumps(self.notebook.content), encoding="utf-8")


def _is_shown(warning):
    """A notebook hides what one library tells another about deprecation."""
    is_internal = issubclass(
        warning.category, DeprecationWarning | PendingDeprecationWarning | ResourceWarning
    )
    return not is_internal or warning.filename.startswith("<ipython")


def _labkit_modules():
    return {name: m for name, m in sys.modules.items() if name.partition(".")[0] == "labkit"}
