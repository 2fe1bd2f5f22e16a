"""Time one slider move: the shared redraw against a new figure, as `interact` makes.

Both sides calculate the same numbers, draw the same picture and encode it. Neither includes the
trip to the browser. Times are medians of CPU time.
"""

import sys
import time
from io import BytesIO
from statistics import median

import matplotlib.style
import numpy as np
from matplotlib.figure import Figure

from labkit import explore
from labkit.explore.canvas import HEIGHT, LOOK, WIDTH, add_legend
from labkit.explore.controls import Choice
from labkit.explore.panel import Panel

MOST_MS, LEAST_RATIO = 33, 5


def sweep(control, count):
    """Values across a control's range, no two in a row the same."""
    if isinstance(control, Choice):
        return list(control.options)
    steps = round((control.high - control.low) / control.step)
    stops = np.unique(np.linspace(0, steps, count).round()).astype(int).tolist()
    return [min(control.low + stop * control.step, control.high) for stop in stops]


def milliseconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return 1000 * (time.process_time() - start)


def new_figure(explorer, name, value):
    """A whole figure, saved as the notebook's inline backend saves one."""
    with matplotlib.style.context(LOOK):
        figure = Figure(figsize=(WIDTH / 100, HEIGHT / 100))
        explorer.draw(figure)(explorer.set(**{name: value}).now)
        add_legend(figure)
        figure.savefig(BytesIO(), format="png", bbox_inches="tight")


def compare(explorer):
    """The median move of the slowest control, and the median new figure."""
    panel, moves = Panel(explorer, None, None), []
    for name, control in explorer.controls.items():
        widget, times = panel.inputs[name], []
        for value in sweep(control, 25):
            if value != widget.value:
                times.append(milliseconds(setattr, widget, "value", value))
        widget.value = control.start
        moves.append(median(times))
    panel.close()
    name, control = next(iter(explorer.controls.items()))
    return max(moves), median(
        milliseconds(new_figure, explorer, name, v) for v in sweep(control, 3)
    )


def scored_rows(rows):
    random = np.random.RandomState(0)
    score = random.beta(2, 3, rows)
    return explore.threshold(actual=random.uniform(size=rows) < score, score=score)


def main():
    cases = {name: getattr(explore, name) for name in explore.__all__}
    cases["threshold, 100 rows"] = lambda: scored_rows(100)
    cases["threshold, 1,000,000 rows"] = lambda: scored_rows(1_000_000)
    print(f"{'Explorer':<26}{'Move (ms)':>10}{'New figure (ms)':>17}{'Ratio':>7}")
    missed = []
    for name, make in cases.items():
        move, figure = compare(make())
        print(f"{name:<26}{move:>10.1f}{figure:>17.0f}{figure / move:>6.0f}x")
        if move > MOST_MS or figure / move < LEAST_RATIO:
            missed.append(name)
    if missed:
        sys.exit(f"Over {MOST_MS} ms or under {LEAST_RATIO}x: {', '.join(missed)}")


if __name__ == "__main__":
    main()
