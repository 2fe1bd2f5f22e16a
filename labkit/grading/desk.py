"""The marking desk: a view of the ledger in JupyterLab, and one line in which to decide."""

import threading
from collections.abc import Callable
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from labkit.errors import LabkitError
from labkit.files import write_whole
from labkit.grading.decisions import (
    ACCEPT,
    Decision,
    RubricItem,
    files_state,
    save_decisions,
    save_rubric_item,
)
from labkit.grading.ledger import Impossible
from labkit.grading.publish import open_ledger, update
from labkit.grading.queues import DOUBTFUL, EVERYONE, Case, in_question, queues, understand
from labkit.grading.reports import render
from labkit.grading.returns import notebook_of
from labkit.grading.spelling import without_accents
from labkit.grading.work_page import cells_of

DESK = "desk.ipynb"
PAUSE = 5  # seconds without a decision, after which the folder's other files are written


def write_desk(folder: Path) -> str:
    code = "# Press Shift+Enter to open the desk.\nfrom labkit.grading.desk import Desk\n\nDesk()"
    if not (folder / DESK).exists():
        cell: dict[str, Any] = {
            "cell_type": "code",
            "source": code,
            "execution_count": None,
            "outputs": [],
        }
        write_whole(folder / DESK, notebook_of(cell))
    return DESK


class Desk:
    def __init__(self, folder: str | Path = ".") -> None:
        self._folder, self._place = Path(folder).resolve(), 0
        self._timer, self._writing = threading.Timer(0, int), threading.Lock()
        self.queue = widgets.Dropdown(description="Queue")
        self.hide_names = widgets.Checkbox(description="Hide names", indent=False)
        self.line = widgets.Text(
            placeholder="Type a decision, and press Enter", continuous_update=False
        )
        self.line.layout.width = "100%"
        self.said, self.files, self.view = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._load()
        self.queue.options = list(self._queues)
        self.queue.value = next(name for name, cases in self._queues.items() if cases)
        self._start_queue()
        self.queue.observe(lambda _: self._guarded(self._start_queue), "value")
        self.hide_names.observe(lambda _: self._show(), "value")
        # The browser sends the Enter key first, and the line a moment later if it has changed. It
        # also sends the line when the box loses the focus, which must decide nothing.
        self._is_entered, self._echo = False, widgets.Box(layout={"display": "none"})
        self.line.on_msg(self._expect_line)
        self.line.observe(self._take_line, "value")

    def _expect_line(self, *_: Any) -> None:
        """Have the browser draw something. Its report of that comes after any changed line."""
        self._is_entered = True
        for earlier in self._echo.children:
            earlier.unobserve_all()
            earlier.close()
        self._echo.children = [drawn := widgets.HTML(_view_count=0)]
        drawn.observe(self._take_line, "_view_count")

    def _take_line(self, *_: Any) -> None:
        if self._is_entered:
            self._is_entered = False
            self.enter(self.line.value)

    def _ipython_display_(self) -> None:
        buttons = []
        for words, line in [("‹ Back", "<"), ("Next ›", ""), ("Accept", "ok")]:
            buttons.append(widgets.Button(description=words, layout={"width": "6rem"}))
            buttons[-1].on_click(lambda _, line=line: self.enter(line))
        top = widgets.HBox([self.queue, *buttons, self.hide_names], layout={"flex_flow": "wrap"})
        news = widgets.HBox([self.said, self.files, self._echo])
        desk = widgets.VBox([top, self.line, news, self.view])
        # The box can take the focus only once the browser has drawn it.
        self.line._view_count = 0
        self.line.observe(lambda _: self.line.focus(), "_view_count")
        display(desk.add_class("labkit-desk"))

    def enter(self, line: str) -> None:
        """Carry out one typed line. If it cannot be, it stays there to be mended."""
        if self._guarded(lambda: self._obey(line.strip())):
            self.line.value = ""

    def _guarded(self, step: Callable[[], str | None]) -> bool:
        try:
            self.said.value = escape(step() or "")
            return True
        except (Impossible, LabkitError, OSError) as error:
            self.said.value = f'<b role="alert">Not saved. {escape(str(error))}</b>'
            return False

    @property
    def _cases(self) -> list[Case]:
        return self._queues.get(self.queue.value, [])

    def _load(self) -> None:
        self._ledger = open_ledger(self._folder)
        self._queues, self._state = queues(self._ledger), files_state(self._folder)

    def _start_queue(self) -> None:
        self._load()
        self._place = next((n for n, case in enumerate(self._cases) if self._is_open(case)), 0)
        self._show()

    def _catch_up(self) -> None:
        """Stay with the case in hand, so that a line entered again goes where it was meant."""
        in_hand = self._cases[self._place : self._place + 1]
        self._start_queue()
        if list(self.queue.options) != list(self._queues):  # A mended key may change the labels.
            self.queue.options = list(self._queues)
            self.queue.value = DOUBTFUL
        self._place = next((self._cases.index(c) for c in in_hand if c in self._cases), self._place)
        self._show()

    def _is_open(self, case: Case) -> bool:
        result = self._ledger.results[case.keys[0]]
        return not result.marks[case.exercise].is_decided if case.exercise else bool(result.doubts)

    def _obey(self, line: str) -> str:
        if files_state(self._folder) != self._state:
            self._catch_up()
            raise Impossible("The folder changed meanwhile. Look at what is shown, and try again.")
        said, names = "", list(self._queues)
        if line == ">>":
            self.queue.value = names[(names.index(self.queue.value) + 1) % len(names)]
        elif line == "names":
            self.hide_names.value = not self.hide_names.value
        elif line.startswith("/"):
            self._find(line[1:].strip())
        elif line in ("", "<"):
            self._place = min(max(self._place + (-1 if line else 1), 0), len(self._cases))
        elif self._place == len(self._cases):
            raise Impossible("This is the end of the queue. Type < to go back, or >> to go on.")
        else:
            said = self._decide(self._cases[self._place], line)
            self._state, self.files.value = files_state(self._folder), ""
            self._timer.cancel()
            self._timer = threading.Timer(PAUSE, self._write_files)
            self._timer.start()
        self._show()
        return said

    def _find(self, name: str) -> None:
        wanted, results = without_accents(name), self._ledger.results
        for place, case in enumerate(self._cases):
            if any(wanted in without_accents(results[key].student) for key in case.keys):
                self._place = place
                return
        raise Impossible(f"Nobody in this queue is called “{name}”.")

    def _decide(self, case: Case, line: str) -> str:
        ledger = self._ledger
        own = [d for key in case.keys for d in ledger.decisions[key]]
        if line == "keep":
            for key in case.keys:
                ledger.keep(key)
            return self._reload(case, "The earlier decisions stand.")
        if line == "undo":
            gone = [d for d in own if ledger.exercise_of(d) == case.exercise]
            gone = gone or ([] if case.exercise else own[:1])  # The newest is first in the file.
            save_decisions(self._folder, [], set(gone).__contains__)
            removed = "; ".join(dict.fromkeys(" ".join(filter(None, d.cells[1:])) for d in gone))
            return self._reload(case, f"Removed: {removed or 'nothing'}", moves_on=False)
        wish = understand(line, case, ledger)
        if isinstance(wish, RubricItem):
            twin = wish.exercise, wish.item
            save_rubric_item(
                self._folder, wish, lambda i: (ledger.task_of(i.exercise), i.item.lower()) == twin
            )
            return self._reload(case, f"Item {wish.item} is saved for all who have it.", False)
        return self._save(case, wish)

    def _save(self, case: Case, wish: Decision) -> str:
        ledger, new, gone = self._ledger, dict[str, Decision](), set[Decision]()
        was_open, before = self._is_open(case), self._mark_of(case, wish.exercise)
        for key in case.keys:
            decision = replace(wish, student=ledger.results[key].student)
            # A comment alone replaces nothing. A mark keeps what is not typed again.
            old = [d for d in ledger.decisions[key] if ledger.exercise_of(d) == wish.exercise]
            old = [d for d in old if wish.points or wish.rubric or d == decision]
            standing = [d for d in old if not ledger.is_stale(d, key)]
            comment = wish.comment or "\n".join(
                dict.fromkeys(d.comment for d in standing if d.comment)
            )
            owner = wish.belongs_to or max((d.belongs_to for d in standing), default="")
            decision = replace(decision, comment=comment, belongs_to=owner)
            if wish.belongs_to and decision.points == ACCEPT and not ledger.results[key].marks:
                decision = replace(decision, points="")
            ledger.check(key, decision)
            new[key] = decision
            gone.update(old)
        save_decisions(self._folder, list(new.values()), gone.__contains__)
        for key, decision in new.items():
            ledger.note([decision], key)
            ledger.decisions[key] = [decision, *(d for d in ledger.decisions[key] if d not in gone)]
            ledger.results[key] = ledger.decided(key)
        if wish.belongs_to:
            return self._reload(case, "Saved.")
        if case.exercise or not ledger.results[case.keys[0]].doubts:
            self._move_on(to_open=was_open)
        after = self._mark_of(case, wish.exercise)
        if not after or after == before:
            return "Saved."
        what = ledger.tasks[wish.exercise].label if wish.exercise else "The whole score"
        return f"Saved. {what} is now {after}{f', and was {before}' * bool(before)}."

    def _mark_of(self, case: Case, exercise: str) -> str:
        result = self._ledger.results[case.keys[0]]
        points = result.score
        if exercise:
            mark = result.marks.get(exercise)
            points = mark.points if mark and not mark.is_waiting else None
        return "" if points is None else f"{points:g}"

    def _move_on(self, to_open: bool) -> None:
        """Someone who is settling open cases does not expect to meet a settled one."""
        later = range(self._place + 1, len(self._cases))
        wanted = (n for n in later if not to_open or self._is_open(self._cases[n]))
        self._place = next(wanted, len(self._cases))

    def _reload(self, case: Case, said: str, moves_on: bool = True) -> str:
        """For a change that may reach others too. The queue in hand keeps its cases."""
        cases = self._cases
        self._load()
        kept = [c for c in cases if all(key in self._ledger.results for key in c.keys)]
        known = [c.keys for c in kept]
        more = [c for c in self._cases if self.queue.value == DOUBTFUL and c.keys not in known]
        self._queues[self.queue.value] = kept + more
        self._place = kept.index(case) if case in kept else 0
        if case in kept and moves_on and not self._is_open(case):
            self._move_on(to_open=self.queue.value != EVERYONE)
        return said

    def _show(self) -> None:
        ledger, cases = self._ledger, self._cases
        case = cases[self._place] if self._place < len(cases) else None
        key = case.keys[0] if case else ""
        cells = cells_of(ledger.record, ledger.entries[key]) if key in ledger.entries else []
        self.view.value = render(
            "desk.html",
            ledger=ledger,
            case=case,
            place=self._place + 1,
            count=len(cases),
            open=sum(map(self._is_open, cases)),
            cells=cells,
            in_question=in_question(ledger, key) if key else [],
            hides_names=self.hide_names.value,
        )

    def _write_files(self) -> None:
        with self._writing:
            try:
                update(self._folder)
                self.files.value = "The report, the gradebook and the feedback are up to date."
            except (LabkitError, OSError) as error:
                self.files.value = f"<b>The other files are out of date. {escape(str(error))}</b>"
