"""Decide whether a plot draws what another does. Colours, sizes, bins and extras are free."""

import numpy as np

from labkit.exercises.models import unpack
from labkit.exercises.records import Mark, Panel, Plot
from labkit.exercises.verdict import Verdict, mistaken

_KINDS = {
    "points": "a scatter plot",
    "line": "a line",
    "bars": "a bar chart",
    "histogram": "a histogram",
    "boxes": "a box plot",
    "grid": "a heat map",
}
_NEAR = 0.01  # how far two lines may part, as a share of the axes
_FEW_GROUPS = 12  # More colours than this are a scale, and no groups.


def plot_difference(answer: Plot, expected: Plot) -> Verdict | None:
    """The first thing that `expected` draws and `answer` does not."""
    if len(answer["panels"]) < len(expected["panels"]):
        return mistaken("too_few_panels", "Your figure has too few panels.")
    for wanted in expected["panels"]:
        found = [_panel_difference(given, wanted) for given in answer["panels"]]
        if all(found):
            return found[0]
    return None


def unlabelled(answer: Plot, expected: Plot) -> Verdict | None:
    """An axis that the key labels must have a label. Its words are the student's own."""
    pairs = zip(answer["panels"][0]["labels"], expected["panels"][0]["labels"], strict=True)
    if not any(wanted and not given for given, wanted in pairs):
        return None
    message = (
        "The plot shows the right thing, but an axis has no label. Say what each axis measures, "
        'as in `ax.set(xlabel="...", ylabel="...")`.'
    )
    return mistaken("unlabelled_axis", message, credit=0.5)


def _panel_difference(given: Panel, wanted: Panel) -> Verdict | None:
    lines = sum(mark["shape"] == "line" for mark in wanted["marks"])
    # Lines come last: they are more often an addition to a plot than its point.
    for mark in sorted(wanted["marks"], key=lambda mark: mark["shape"] == "line"):
        rivals = [rival for rival in given["marks"] if rival["shape"] == mark["shape"]]
        if mark["shape"] == "line" and len(rivals) < lines and len(wanted["marks"]) > 1:
            return mistaken("missing_line", "A line is missing from your plot.")
        if not rivals:
            return _other_kind(given["marks"][0])
        found = [_mark_difference(rival, mark, wanted["view"]) for rival in rivals]
        if all(found):
            return found[0]
    if given["scales"] != wanted["scales"]:
        return mistaken("wrong_scale", "Check which axis, if any, should have a log scale.")
    return None


def _other_kind(mark: Mark) -> Verdict:
    kind = _KINDS["histogram" if _is_histogram(mark) else mark["shape"]]
    return mistaken("wrong_kind_of_plot", f"You drew {kind}. The task needs another kind of plot.")


def _mark_difference(given: Mark, wanted: Mark, view: list[float]) -> Verdict | None:
    yours, ours = unpack(given["data"]), unpack(wanted["data"])
    if wanted["shape"] == "points":
        return _points_difference(yours, ours) or _groups_difference(given, wanted)
    if wanted["shape"] == "line":
        size = np.abs([view[1] - view[0], view[3] - view[2]])
        if _same_line(yours / size, ours / size):
            return None
        if _same_line(yours[:, ::-1] / size, ours / size):
            return _SWAPPED
        return mistaken("wrong_line", _line_difference(yours, ours, size))
    if wanted["shape"] == "grid":
        is_same = _same_rows(yours, ours)
        return None if is_same else mistaken("wrong_values", "Your heat map has other values.")
    if _is_histogram(wanted):
        if given["names"] and not _is_histogram(given):
            return _other_kind(given)
        if not _same_spread(yours, ours):
            return mistaken("wrong_values", "Your histogram is of another variable, or other rows.")
        is_split = len(wanted["groups"]) in (1, len(given["groups"]))
        return None if is_split else _UNGROUPED
    if _is_histogram(given) and len(yours) != len(ours):
        return _other_kind(given)
    return _categories_difference(given, wanted)


_SWAPPED = mistaken("swapped_axes", "Your axes are swapped. Which variable goes along the bottom?")
_UNGROUPED = mistaken("wrong_groups", "The values are right. Colour them by the group asked for.")


def _points_difference(yours: np.ndarray, ours: np.ndarray) -> Verdict | None:
    if _same_rows(yours, ours):
        return None
    if len(yours) != len(ours):
        message = f"You drew {len(yours):,} points. Are those the rows asked for?"
        return mistaken("wrong_rows", message)
    if _same_rows(yours[:, ::-1], ours):
        return _SWAPPED
    sides = enumerate(["horizontal", "vertical"])
    wrong = [side for k, side in sides if not _same_rows(yours[:, [k]], ours[:, [k]])]
    if not wrong:
        return mistaken("unpaired", "Both variables are right, but their rows are not paired up.")
    place = "Both axes show" if len(wrong) == 2 else f"The {wrong[0]} axis shows"
    return mistaken("wrong_variable", f"{place} something other than what is asked for.")


def _line_difference(yours: np.ndarray, ours: np.ndarray, size: np.ndarray) -> str:
    (left, low), (right, high) = yours.min(axis=0), yours.max(axis=0)
    if np.abs([left - ours[:, 0].min(), right - ours[:, 0].max()]).max() > 0.05 * size[0]:
        return (
            f"Your line runs from {left:,.4g} to {right:,.4g} along the bottom, and the task's "
            "does not: look at the horizontal values, or for a line that is missing."
        )
    if high - low < 1e-9 * size[1]:
        return "Your line is flat, so the value that you plot never changes from point to point."
    return (
        f"The horizontal values are right, and the heights are not: yours run from {low:,.4g} to "
        f"{high:,.4g}."
    )


def _groups_difference(given: Mark, wanted: Mark) -> Verdict | None:
    if len(wanted["groups"]) > _FEW_GROUPS:
        return None if len(given["groups"]) > _FEW_GROUPS else _UNGROUPED
    return None if len(wanted["groups"]) == 1 or given["groups"] == wanted["groups"] else _UNGROUPED


def _categories_difference(given: Mark, wanted: Mark) -> Verdict | None:
    """Bars and boxes may stand or lie, in any order, and their categories may be renamed."""
    what, columns = wanted["shape"], slice(2, None) if wanted["shape"] == "bars" else slice(None)
    yours, ours = (unpack(mark["data"])[:, columns] for mark in (given, wanted))
    if len(yours) != len(ours):
        message = f"You drew {len(yours)} {what}, and the task needs {len(ours)}."
        return mistaken("wrong_groups", message)
    if not _same_rows(yours, ours):
        message = f"Your {what} show other values. Check the column, the rows and the summary."
        return mistaken("wrong_values", message)
    if wanted["names"] and set(given["names"]) == set(wanted["names"]):
        own, right = (np.unique(m["names"], return_inverse=True)[1] for m in (given, wanted))
        if not _same_rows(np.column_stack([own, yours]), np.column_stack([right, ours])):
            return mistaken("wrong_order", f"The right {what} stand over the wrong names.")
    return None


def _same_rows(yours: np.ndarray, ours: np.ndarray) -> bool:
    """The same rows in any order."""
    if yours.shape != ours.shape:
        return False
    slack = 1e-3 * np.where(np.ptp(ours, axis=0), np.ptp(ours, axis=0), np.abs(ours[0])) + 1e-9
    # Sorting along a slant keeps near ties in one column from changing the pairs.
    slant = np.sqrt(np.arange(2, 2 + ours.shape[1])) / slack
    views = [*yours.T, yours @ slant], [*ours.T, ours @ slant], [*slack, slack @ slant]
    return all(
        np.all(np.abs(np.sort(given) - np.sort(wanted)) <= room)
        for given, wanted, room in zip(*views, strict=True)
    )


def _is_histogram(mark: Mark) -> bool:
    """Bars that touch, on an axis of numbers."""
    if mark["shape"] != "bars" or any(name[:1].isalpha() for name in mark["names"]):
        return False
    centres, widths, _ = unpack(mark["data"])[: mark["groups"][0]].T
    gaps = np.diff(centres) / ((widths[1:] + widths[:-1]) / 2)
    return len(centres) > 2 and bool(np.allclose(gaps, 1))


def _same_spread(yours: np.ndarray, ours: np.ndarray) -> bool:
    """Whether one set of values could give both histograms, whatever their bins."""
    (edges, below), (our_edges, our_below) = _shares_below(yours), _shares_below(ours)
    slack = 1e-6 * np.ptp(our_edges)
    least = our_below[(np.searchsorted(our_edges, edges - slack) - 1).clip(0)]
    most = our_below[np.searchsorted(our_edges, edges + slack).clip(max=len(our_edges) - 1)]
    # A few wide bins would fit almost any values.
    return bool(np.all((least - 1e-6 <= below) & (below <= most + 1e-6))) and (
        np.diff(below).max() <= max(0.75, np.diff(our_below).max() + 0.15)
    )


def _shares_below(bars: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The edges of a histogram's bins, and the share of the values below each."""
    centres, first, place = np.unique(bars[:, 0], return_index=True, return_inverse=True)
    widths = bars[first, 1]
    if len(centres) > 1 and np.allclose(widths, widths[0]):
        widths = np.full(len(centres), np.diff(centres).min())  # The bars may have gaps.
    counts = np.bincount(place, weights=bars[:, 2])
    edges = np.append(centres - widths / 2, centres[-1] + widths[-1] / 2)
    return edges, np.append(0, counts.cumsum()) / counts.sum()


def _same_line(yours: np.ndarray, ours: np.ndarray) -> bool:
    """Each stays near the other over the stretch that both cover, which is most of the key's."""
    along = int(np.ptp(ours[:, 0]) < _NEAR)
    low = max(yours[:, along].min(), ours[:, along].min())
    high = min(yours[:, along].max(), ours[:, along].max())
    if high - low < 0.6 * np.ptp(ours[:, along]):
        return False
    for line, other in [(yours, ours), (ours, yours)]:
        travelled = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
        stops = np.linspace(0, travelled[-1], 100)
        points = np.column_stack([np.interp(stops, travelled, column) for column in line.T])
        shared = points[(low <= points[:, along]) & (points[:, along] <= high)]
        if any(_distance(point, other) > _NEAR for point in shared):
            return False
    return True


def _distance(point: np.ndarray, line: np.ndarray) -> float:
    steps, offsets = np.diff(line, axis=0), point - line[:-1]
    share = ((offsets * steps).sum(axis=1) / (steps**2).sum(axis=1).clip(1e-18)).clip(0, 1)
    return float(np.hypot(*(offsets - share[:, None] * steps).T).min())
