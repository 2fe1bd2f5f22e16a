"""Follow the cells that a student runs. Only an exercise's cell ever behaves differently."""

import sys
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol

from IPython import get_ipython

from labkit.exercises.lineage import Lineage


@dataclass
class Run:
    """One run of one cell."""

    code: str
    cell_id: str | None = None
    number: int = 0  # what stands in square brackets beside the cell, once it has ended
    before: dict[str, Any] = field(default_factory=dict)  # some variables, as the cell found them


class Follower(Protocol):
    def _before_cell(self, run: Run) -> bool:
        """Whether an error in this cell is to be explained."""

    def _explain(self, run: Run, error: Exception) -> None: ...

    def _after_cell(self, run: Run, error: BaseException | None) -> None: ...


class Kernel:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.follower: Follower | None = None  # the newest `lab`
        self.run: Run | None = None
        self.is_replaying = False
        self.history: list[str] = []
        self._stored_before = 0
        self._usual_handling: tuple[Any, Any] | None = None
        if shell:
            self.history += self._stored()
            shell.events.register("pre_run_cell", self._before)
            shell.events.register("post_run_cell", self._after)

    @property
    def variables(self) -> dict[str, Any]:
        return self.shell.user_ns if self.shell else vars(sys.modules["__main__"])

    def lineage(self) -> Lineage:
        """What made each variable, up to the end of the cell that is running."""
        return Lineage(self.history)

    def _stored(self) -> list[str]:
        """IPython's own history, which lacks the cells that `lab.resume()` has run."""
        return getattr(self.shell.history_manager, "input_hist_raw", [])

    def _before(self, info: Any) -> None:
        if self.run or not info.store_history:  # A magic or a tool is running it, not a student.
            return
        if len(self._stored()) < self._stored_before:  # `%reset` has emptied the kernel.
            self.history, self.follower = [], None
        self._stored_before = len(self._stored()) + 1
        self.history.append(info.raw_cell)
        self.run = Run(info.raw_cell, getattr(info, "cell_id", None))
        self._info = info
        if self.follower and self.follower._before_cell(self.run):
            self._usual_handling = self.shell.custom_exceptions, self.shell.CustomTB
            self.shell.set_custom_exc((Exception,), self._on_error)

    def _on_error(self, shell: Any, kind: type, error: Exception, *_: Any, **__: Any) -> None:
        # If the explaining itself fails, the student still gets the usual traceback.
        with suppress(Exception):
            assert self.follower and self.run
            self.follower._explain(self.run, error)
            # The cell must still count as failed, so one line of the error stays below the card.
            last_line = f"{kind.__name__}: {str(error).strip()}".splitlines()[0][:150]
            error._render_traceback_ = lambda: [last_line]  # type: ignore[attr-defined]
        shell.showtraceback((kind, error, error.__traceback__))

    def _after(self, result: Any) -> None:
        if not self.run or (result and result.info is not self._info):
            return
        run, self.run = self.run, None
        if self._usual_handling:
            self.shell.custom_exceptions, self.shell.CustomTB = self._usual_handling
            self._usual_handling = None
        if self.follower and result:
            run.number = result.execution_count or 0
            self.follower._after_cell(run, result.error_before_exec or result.error_in_exec)


def kernel() -> Kernel:
    """The kernel that this code runs in. In a plain script it has no shell, and follows nothing."""
    return _kernel_of(get_ipython())


@cache
def _kernel_of(shell: Any) -> Kernel:
    return Kernel(shell)
