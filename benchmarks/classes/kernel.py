"""A stand-in for a student's Jupyter: it runs cells and saves their outputs, but draws nothing."""

import sys
import types
import warnings

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from labkit.exercises.records import ANSWER_TYPE
from labkit.grading.shortcuts import speed_up_formulas
from labkit.worked import without_pack

LAPTOP_ONLY = "laptop_only"  # a package that students have and the grader has not


class Kernel:
    def __init__(self):
        """There is one shell to a process, so making a kernel restarts the last one."""
        plt.switch_backend("module://labkit.grading.backend")
        speed_up_formulas()
        warnings.simplefilter("ignore")
        sys.modules[LAPTOP_ONLY] = types.ModuleType(LAPTOP_ONLY)
        config = Config(HistoryManager={"enabled": False}, InteractiveShell={"xmode": "Minimal"})
        self._shell = InteractiveShell.instance(config=config)
        self._shell.showtraceback = self._shell.showsyntaxerror = lambda *args, **kwargs: None
        self._shell.ast_node_interactivity = "none"
        self._shell.reset()
        self.variables = self._shell.user_ns

    def run(self, cell):
        """Run a notebook's cell. Return whether it showed neither an error nor a complaint."""
        if cell["cell_type"] != "code":
            return True
        cell["execution_count"] = self._shell.execution_count
        with capture_output() as shown:
            result = self._shell.run_cell(without_pack(cell["source"]), store_history=True)
        plt.close("all")
        cell["outputs"] = [
            {"output_type": "display_data", "data": output.data, "metadata": {}}
            for output in shown.outputs
        ]
        if error := result.error_before_exec or result.error_in_exec:
            details = {"ename": type(error).__name__, "evalue": str(error), "traceback": []}
            cell["outputs"].append({"output_type": "error", **details})
        statuses = [output.data.get(ANSWER_TYPE, {}).get("status") for output in shown.outputs]
        return not error and "wrong" not in statuses
