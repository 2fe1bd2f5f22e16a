"""What an instructor waits for after the grading, with a class of 100 and one of 1,000.

    python benchmarks/marking.py

Every student hands in homework 01, solved and with its figures, under their own name. Times are on
the clock. The desk's are in the kernel, and leave out the trip to the browser.
"""

import contextlib
import io
import statistics
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from labkit.cli import main
from labkit.course.cells import make_notebook, without_claims
from labkit.exercises import Source, find_source
from labkit.grading import desk as desk_module

NAME = "hw01_simple_regression"


def seconds(work):
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        work()
    return time.perf_counter() - start


def measure(notebook, size, folder):
    (folder / "class").mkdir()
    for number in range(size):
        # Each ID draws other data, so the answers are wrong and the feedback is at its longest.
        text = notebook.replace("s0000", f"s{number:04}")
        (folder / f"class/student {number}.ipynb").write_text(text, encoding="utf-8")
    (folder / "late.ipynb").write_text(notebook.replace("s0000", "late"), encoding="utf-8")
    out = folder / "marks"

    def grade(path):
        return seconds(
            lambda: main(["grade", NAME, str(folder / path), "--saved", "--out", str(out)])
        )

    print(f"{size} students\n  grade --saved: {grade('class'):.1f} s")
    rows = [f"student {n},late_by,1,Comment {n}" for n in range(size)]
    (out / "decisions.csv").write_text("\n".join(["student,exercise,points,comment", *rows]))
    print(f"  a late file: {grade('late.ipynb'):.1f} s")
    print(f"  mark --no-launch: {seconds(lambda: main(['mark', str(out), '--no-launch'])):.1f} s")
    desks = []
    print(f"  opening the desk: {seconds(lambda: desks.append(desk_module.Desk(out))):.1f} s")
    [desk] = desks
    for queue in ["Everyone", next(name for name in desk.queue.options if "written" in name)]:
        desk.queue.value = queue
        zero = "whole: 0" if queue == "Everyone" else "0"
        for label, line in [("next", ""), ("decide and next", f"{zero}; A comment.")]:
            times = [1000 * seconds(lambda line=line: desk.enter(line)) for _ in range(40)]
            assert "Not saved" not in desk.said.value, desk.said.value
            middle = statistics.median(times)
            print(f"  {queue}, {label}: median {middle:.0f} ms, slowest {max(times):.0f} ms")
    desk._timer.cancel()


if __name__ == "__main__":
    solved = make_notebook(Source(find_source(NAME)), solved=True)
    solved.cells = without_claims(solved.cells)
    for cell in solved.cells:
        cell.source = cell.source.replace('student_id=""', 'student_id="s0000"')
    NotebookClient(solved).execute()
    for size in (100, 1_000):
        with tempfile.TemporaryDirectory() as scratch:
            measure(nbformat.writes(solved), size, Path(scratch))
