"""An IPython that runs cells as Jupyter would, but shows nothing and starts no commands."""

import ast
import builtins
import getpass
import os
import random
import signal
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from IPython.core.error import StdinNotImplementedError, UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from labkit.grading.events import Cause
from labkit.grading.shortcuts import speed_up_formulas
from labkit.grading.watch import own_clock

_LIBRARIES = """
    numpy pandas matplotlib.pyplot seaborn scipy.stats statsmodels.api statsmodels.formula.api
    labkit.analysis labkit.data labkit.explore labkit.style
"""
_MORE_LIBRARIES = """
    sklearn.ensemble sklearn.linear_model sklearn.metrics sklearn.model_selection
    sklearn.naive_bayes sklearn.neighbors sklearn.pipeline sklearn.preprocessing sklearn.tree
    statsmodels.stats.outliers_influence
"""
_IDLE_MAGICS = "pip conda mamba micromamba uv matplotlib gui pdb debug bash sh script"
# Libraries do much of their loading on first use. Doing it once here saves it in every fork.
_WARM_UP = """
import numpy as np, pandas as pd, seaborn as sns, matplotlib.pyplot as plt
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
%time table = pd.DataFrame({"x": np.arange(30.0), "y": np.arange(30) % 2, "g": list("abc") * 10})
str(table.describe()), table.groupby("g").mean(), LinearRegression().fit(table[["x"]], table.y)
str(smf.ols("x ~ y + g", table).fit().summary()), smf.logit("y ~ x", table).fit(disp=0)
sns.scatterplot(table, x="x", y="y", hue="g"), sns.histplot(table, x="x"), plt.legend(["$x$"])
plt.figure(), table.plot.scatter("x", "y"), sns.heatmap(table[["x", "y"]].corr(), annot=True)
"""


class TooSlow(KeyboardInterrupt):
    """Interrupts a cell, as the stop button does."""


class Shell(InteractiveShell):
    def run_for(self, code: str, seconds: float) -> BaseException | None:
        """Run one cell, and return the error that ended it."""
        self._last_error: BaseException | None = None
        try:
            _set_alarm(seconds)
            result = self.run_cell(code, store_history=True)
            _set_alarm(0)
        except TooSlow as error:
            return error
        _close_figures()
        # Magics such as %%capture run a cell of their own, and show its error without raising it.
        errors = [result.error_before_exec, result.error_in_exec, self._last_error]
        return next((error for error in errors if error is not None), None)

    def transform_cell(self, raw_cell: str) -> str:
        """The search for magics is slow, and several lines of sound Python hold none."""
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            if len(ast.parse(raw_cell).body) > 1 and "\n" in raw_cell.strip():
                return raw_cell
        return super().transform_cell(raw_cell)

    @staticmethod
    def describe(error: BaseException) -> tuple[Cause, str]:
        """Say what went wrong, and whether the cause may lie in the grader's surroundings."""
        if isinstance(error, TooSlow):
            return "limit", "It ran too long."
        if isinstance(error, StdinNotImplementedError):
            return "limit", "It waits for input."
        text = type(error).__name__
        with suppress(Exception):
            text = f"{text}: {error}"[:300]
        outside = isinstance(error, OSError | ImportError | UsageError)
        return "surroundings" if outside else "code", text

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        self._last_error = sys.exception()

    showsyntaxerror = showtraceback

    def getoutput(self, *args: Any, **kwargs: Any) -> SList:
        return SList()

    def _do_nothing(self, *args: Any, **kwargs: Any) -> None:
        pass

    system = ask_exit = enable_gui = init_virtualenv = _do_nothing


def new_shell() -> Shell:
    config = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShell.xmode = "Minimal"  # A full traceback takes longer than most notebooks.
    shell = Shell.instance(config=config)
    # Nothing is turned into text, HTML or pixels. Figures are built, and can be read, as ever.
    vars(shell.display_formatter)["format"] = lambda *args, **kwargs: ({}, {})
    for name in _IDLE_MAGICS.split():
        shell.register_magic_function(lambda line, cell=None: None, "line_cell", name)
    builtins.input = getpass.getpass = _refuse_input
    warnings.simplefilter("ignore")
    for name in _LIBRARIES.split():
        import_module(name)
    import matplotlib.pyplot as plt

    # Laying a figure out measures all of its text, and changes nothing that an answer can read.
    plt.Figure.tight_layout = lambda *args, **kwargs: None  # type: ignore[method-assign]
    speed_up_formulas()
    return shell


def warm_up(shell: Shell) -> None:
    from IPython.utils.capture import capture_output

    for name in _MORE_LIBRARIES.split():
        import_module(name)
    with capture_output():
        if error := shell.run_for(_WARM_UP, 0):
            raise error
    shell.reset()


def seed() -> None:
    """Code that forgot its seed gets the same grade every time."""
    import numpy as np

    random.seed(0)
    np.random.seed(0)


def _close_figures() -> None:
    import matplotlib.pyplot as plt

    plt.close("all")


def _refuse_input(*args: Any, **kwargs: Any) -> NoReturn:
    raise StdinNotImplementedError


def _set_alarm(seconds: float) -> None:
    """Interrupt the cell after this long. Zero calls the alarm off."""
    if not hasattr(signal, "setitimer"):
        return  # On Windows the grader ends the process instead.
    deadline = own_clock(os.getpid()) + seconds

    def ring(*args: Any) -> None:
        if (left := deadline - own_clock(os.getpid())) < 0.01:
            raise TooSlow
        signal.setitimer(signal.ITIMER_REAL, left)

    signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
